"""`_protocol`: `typing.Protocol`."""

from abc import ABCMeta
from typing import Any

from _support import get_own, load, own

_BOOKKEEPING = """__module__ __qualname__ __doc__ __annotations__ __orig_bases__ __abstractmethods__ __slots__ __init__
    __type_params__ _is_protocol _is_runtime_protocol""".split()


def _members(protocol: Any) -> list[str]:
    if not getattr(protocol, "_is_runtime_protocol", False):
        raise TypeError("Instance and class checks can only be used with @runtime_checkable protocols")
    bodies = [own(cls) for cls in protocol.__mro__ if get_own(cls, "_is_protocol", False)]
    return [name for body in bodies for name in [*body, *body.get("__annotations__", ())] if name not in _BOOKKEEPING]


class _ProtocolType(ABCMeta):
    _is_protocol: bool

    def __init__(cls, name: str, bases: Any, body: object, **named: object) -> None:
        cls._is_protocol = any(base.__name__ == "Protocol" for base in bases)

    def __instancecheck__(cls, value: object) -> bool:
        if cls._is_protocol and all(hasattr(value, name) for name in _members(cls)):
            return True
        return cls in type(value).__mro__

    def __subclasscheck__(cls, other: type) -> bool:
        return cls._is_protocol and all(hasattr(other, name) for name in _members(cls)) or cls in other.__mro__


Protocol = _ProtocolType("Protocol", (load("typing").Generic,), {"__slots__": (), "__module__": "typing"})
