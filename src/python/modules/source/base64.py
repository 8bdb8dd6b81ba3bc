"""Base64 and base16."""

from typing import Any

from _support import load

_binascii = load("binascii")


def _swap(data: Any, old: bytes, new: bytes) -> bytes:
    text: str = _binascii._text(data)
    return text.translate(dict(zip(old, new, strict=True))).encode("latin-1")


def b64encode(s: bytes, altchars: bytes | None = None) -> bytes:
    return _swap(_binascii.b2a_base64(s, newline=False), b"+/", altchars or b"+/")


def b64decode(s: Any, altchars: bytes | None = None, validate: bool = False) -> Any:
    return _binascii.a2b_base64(_swap(s, altchars, b"+/") if altchars else s, strict_mode=validate)


standard_b64encode, standard_b64decode, decodebytes = b64encode, b64decode, b64decode


def urlsafe_b64encode(s: bytes) -> bytes:
    return b64encode(s, b"-_")


def urlsafe_b64decode(s: Any) -> Any:
    return b64decode(s, b"-_")


def b16encode(s: bytes) -> Any:
    return _binascii.hexlify(s).upper()


def b16decode(s: Any, casefold: bool = False) -> Any:
    if not casefold and s != s.upper():
        raise _binascii.Error("Non-base16 digit found")
    return _binascii.unhexlify(s)
