"""Bytes as ASCII text."""

from typing import Any

from _support import from_base64, load, to_base64
from _vm import refuse

crc32 = load("zlib").crc32


class Error(ValueError):
    pass


def _text(data: Any) -> str:
    if isinstance(data, str) and not data.isascii():
        raise ValueError("string argument should contain only ASCII characters")
    return data if isinstance(data, str) else str(data, "latin-1")


def hexlify(data: bytes, *grouping: Any) -> bytes:
    return (b"" + data).hex(*grouping).encode()


def unhexlify(hexstr: Any, /) -> bytes:
    text = _text(hexstr)
    if len(text) % 2 or text.strip("0123456789abcdefABCDEF"):
        raise Error("Odd-length string, or a non-hexadecimal digit")
    return bytes.fromhex(text)


b2a_hex, a2b_hex = hexlify, unhexlify


def b2a_base64(data: bytes, /, *, newline: bool = True) -> bytes:
    return to_base64(data) + b"\n" * newline


def a2b_base64(data: Any, /, *, strict_mode: bool = False) -> bytes:
    text = _text(data)
    kept = "".join(mark for mark in text if mark.isascii() and mark.isalnum() or mark in "+/=")
    digits = kept.rstrip("=")
    padding = -len(digits) % 4
    if "=" in digits:
        refuse("base64 with padding in the middle")
    if padding == 3 or len(kept) < len(digits) + padding or strict_mode and text != digits + "=" * padding:
        raise Error("Incorrect padding, or a character that is not base64")
    decoded = from_base64((digits + "A" * padding).encode()) or b""
    return decoded[: len(decoded) - padding]
