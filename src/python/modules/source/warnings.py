"""Warnings, each printed once to the console."""

from _support import write
from _vm import refuse

_shown: set[str] = set()


def warn(message: object, category: type | None = None, stacklevel: int = 1, source: object = None) -> None:
    text = f"{(type(message) if isinstance(message, Warning) else category or UserWarning).__name__}: {message}\n"
    if text not in _shown:
        _shown.add(text)
        write(text)


def filterwarnings(action: str, *args: object, **named: object) -> None:
    if action == "error":
        refuse("turning warnings into errors")


simplefilter = filterwarnings


class catch_warnings:
    def __init__(self, *, record: bool = False, action: str = "default", category: object = None) -> None:
        if record:
            refuse("recording warnings")
        filterwarnings(action)

    def __enter__(self) -> None:
        pass

    def __exit__(self, *error: object) -> None:
        pass
