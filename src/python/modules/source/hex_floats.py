"""`float.hex` and `float.fromhex`."""

import re

from _support import float_bits


def write(value: float) -> str:
    if value - value != 0:
        return repr(value)
    sign, bits = divmod(float_bits(value, 8), 1 << 63)
    exponent, fraction = divmod(bits, 1 << 52)
    return "-" * sign + (f"0x{min(exponent, 1)}.{fraction:013x}p{max(exponent, 1) - 1023:+}" if bits else "0x0.0p+0")


def read(text: str) -> float:
    found = re.fullmatch(
        r"(?ai)\s*([+-]?)(?:(inf|infinity|nan)|(?:0x)?([\da-f]*)\.?([\da-f]*)(?:p([+-]?\d+))?)\s*", text
    )
    if not found or not any(found.group(2, 3, 4)):
        raise ValueError("invalid hexadecimal floating-point string")
    sign, word, whole, fraction, power = found.groups("")
    if word:
        return float(sign + word)
    digits = int(whole + fraction, 16)
    # Past these, the result is zero or too large whatever the digits are.
    shift = max(-1100 - digits.bit_length(), min(int(power or 0) - 4 * len(fraction), 1100))
    size = (digits << max(shift, 0)) / (1 << max(-shift, 0))
    return -size if sign == "-" else size
