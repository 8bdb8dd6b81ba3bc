"""The interpreter, which presents itself as CPython 3.12 on 64-bit Linux."""

from typing import Any

from _support import load, loaded, set_recursion_limit, write
from _vm import refuse

argv = [""]
path: list[str] = []
byteorder = "little"
maxsize = 2**63 - 1
maxunicode = 0x10FFFF
platform = "linux"
version = "3.12.0"
_recursion_limit = 1000


class _Version(tuple[Any, ...]):
    major, minor, micro = 3, 12, 0


class float_info:
    max, min, epsilon, dig, mant_dig = 1.7976931348623157e308, 2.0**-1022, 2.0**-52, 15, 53


class _Console:
    encoding = "utf-8"

    def write(self, text: str) -> int:
        write(text)
        return len(text)

    def flush(self) -> None:
        pass

    def isatty(self) -> bool:
        return False


class _Modules:
    """The modules that have been imported, to be looked up by name."""

    def __contains__(self, name: str) -> bool:
        return loaded(name) is not None

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            raise KeyError(name)
        return loaded(name)

    def get(self, name: str, default: object = None) -> Any:
        return loaded(name) or default

    def __getattr__(self, *args: object) -> Any:
        refuse("listing or changing sys.modules")

    __setitem__ = __delitem__ = __iter__ = __len__ = __getattr__


version_info = _Version((3, 12, 0, "final", 0))
stdout = __stdout__ = stderr = __stderr__ = _Console()
modules = _Modules()


def exit(status: object = None, /) -> None:
    raise SystemExit(status)


def intern(string: str, /) -> str:
    return string


def getrecursionlimit() -> int:
    return _recursion_limit


def setrecursionlimit(limit: int, /) -> None:
    if limit < 1:
        raise ValueError("recursion limit must be greater or equal than 1")
    set_recursion_limit(limit)
    load("sys")._recursion_limit = limit
