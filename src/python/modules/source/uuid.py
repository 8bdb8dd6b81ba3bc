"""Random identifiers, which follow from the run's seed."""

import builtins
from dataclasses import dataclass
from random import Random
from typing import Any

_source = Random()


@dataclass(order=True, unsafe_hash=True)
class UUID:
    int: builtins.int

    def __init__(self, hex: str = "", *, int: Any = None) -> None:
        self.int = builtins.int(hex.strip("{}").replace("-", ""), 16) if int is None else int
        self.hex, self.bytes = f"{self.int:032x}", self.int.to_bytes(16)

    def __str__(self) -> str:
        return "-".join(self.hex[start:end] for start, end in [(0, 8), (8, 12), (12, 16), (16, 20), (20, 32)])

    def __repr__(self) -> str:
        return f"UUID('{self}')"


def uuid4() -> UUID:
    # Four bits give the version, and two the variant.
    return UUID(int=_source.getrandbits(128) & ~(0xF << 76 | 3 << 62) | 4 << 76 | 2 << 62)
