"""Compression and checksums. What `compress` gives is valid, but need not be the same bytes as CPython's."""

import _support
from _vm import refuse

MAX_WBITS = 15
Z_DEFAULT_COMPRESSION, Z_NO_COMPRESSION, Z_BEST_SPEED, Z_BEST_COMPRESSION = -1, 0, 1, 9


class error(Exception):
    pass


def crc32(data: bytes, value: int = 0, /) -> int:
    return _support.crc32(data, value & 0xFFFFFFFF)


def adler32(data: bytes, value: int = 1, /) -> int:
    low, high = value & 0xFFFF, value >> 16 & 0xFFFF
    for byte in b"" + data:
        low += byte
        high += low
    return high % 65521 << 16 | low % 65521


def _check_window(wbits: int) -> None:
    if wbits != MAX_WBITS:
        refuse("zlib with wbits other than 15")


def compress(data: bytes, /, level: int = -1, wbits: int = MAX_WBITS) -> bytes:
    _check_window(wbits)
    if not -1 <= level <= 9:
        raise error("Bad compression level")
    return _support.deflate(data, 6 if level < 0 else level)


def decompress(data: bytes, /, wbits: int = MAX_WBITS, bufsize: int = 0) -> bytes:
    _check_window(wbits)
    output = _support.inflate(data)
    if output is None or not data:
        raise error("Error while decompressing data")
    return output
