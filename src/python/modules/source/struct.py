"""Values as packed bytes. The native layout is that of 64-bit Linux."""

from typing import Any

from _support import bits_float, float_bits
from _vm import refuse

_SIZES = dict(zip("xcbB?shHiIlLqQfd", (1, 1, 1, 1, 1, 1, 2, 2, 4, 4, 4, 4, 8, 8, 4, 8), strict=True))


class error(Exception):
    pass


class Struct:
    def __init__(self, format: Any) -> None:
        self.format = format if isinstance(format, str) else str(format, "ascii")
        native = self.format[:1] not in ("<", ">", "!", "=")
        self._order: Any = "big" if self.format[:1] in (">", "!") else "little"
        # Each value's code, offset and size.
        self._fields: list[tuple[str, int, int]] = []
        self.size, digits = 0, ""
        for code in "".join((self.format.removeprefix("@") if native else self.format[1:]).split()):
            if code.isdigit():
                digits += code
                continue
            if code in "enNpP":
                refuse(f"the struct code {code!r}")
            if code not in _SIZES:
                raise error("bad char in struct format")
            size, count, digits = 8 if native and code in "lL" else _SIZES[code], int(digits or 1), ""
            self.size += -self.size % size if native else 0
            for width in [count] if code in "xs" else [size] * count:
                self._fields += [(code, self.size, width)] * (code != "x")
                self.size += width
        if digits:
            raise error("repeat count given without format specifier")

    def _encode(self, code: str, size: int, value: Any) -> Any:
        if code in "cs":
            if not isinstance(value, (bytes, bytearray)) or code == "c" and len(value) != 1:
                raise error(f"argument for {code!r} must be a bytes object of the right length")
            return value[:size].ljust(size, b"\0")
        if code != "?" and not hasattr(value, "__float__" if code in "fd" else "__index__"):
            raise error("required argument is not a number of the right kind")
        if code in "fd" and abs(value) >= (2**128 - 2**103 if code == "f" else 2**1024) and abs(value) != 1e999:
            refuse("packing a float that is too large for its format")
        bits = float_bits(value, size) if code in "fd" else bool(value) if code == "?" else value.__index__()
        try:
            return bits.to_bytes(size, self._order, signed=code in "bhilq")
        except OverflowError:
            raise error(f"argument out of range for {code!r}") from None

    def _decode(self, code: str, data: bytes) -> Any:
        if code in "cs":
            return bytes(data)
        bits = int.from_bytes(data, self._order, signed=code in "bhilq")
        return bits_float(bits, len(data)) if code in "fd" else bool(bits) if code == "?" else bits

    def pack(self, *values: Any) -> bytes:
        if len(values) != len(self._fields):
            raise error(f"pack expected {len(self._fields)} items for packing (got {len(values)})")
        packed = bytearray(self.size)
        for (code, offset, size), value in zip(self._fields, values, strict=True):
            packed[offset : offset + size] = self._encode(code, size, value)
        return bytes(packed)

    def unpack(self, buffer: Any, /) -> tuple[Any, ...]:
        if len(buffer) != self.size:
            raise error(f"unpack requires a buffer of {self.size} bytes")
        return tuple(self._decode(code, buffer[offset : offset + size]) for code, offset, size in self._fields)

    def unpack_from(self, buffer: Any, offset: int = 0) -> tuple[Any, ...]:
        return self.unpack(buffer[offset : offset + self.size if offset + self.size or offset >= 0 else None])

    def iter_unpack(self, buffer: Any, /) -> Any:
        return iter([self.unpack_from(buffer, offset) for offset in range(0, len(buffer), self.size)])


def calcsize(format: Any, /) -> int:
    return Struct(format).size


def pack(format: Any, /, *values: Any) -> bytes:
    return Struct(format).pack(*values)


def unpack(format: Any, buffer: Any, /) -> tuple[Any, ...]:
    return Struct(format).unpack(buffer)


def unpack_from(format: Any, /, buffer: Any, offset: int = 0) -> tuple[Any, ...]:
    return Struct(format).unpack_from(buffer, offset)


def iter_unpack(format: Any, buffer: Any, /) -> Any:
    return Struct(format).iter_unpack(buffer)
