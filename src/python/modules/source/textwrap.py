"""Indenting and wrapping text."""

from itertools import groupby
from typing import Any

from _vm import refuse


def dedent(text: str) -> str:
    lines = [line if line.strip(" \t") else "" for line in text.split("\n")]
    margins = [line[: len(line) - len(line.lstrip(" \t"))] for line in lines if line]
    margin = min(margins, default="")
    while not all(other.startswith(margin) for other in margins):
        margin = margin[:-1]
    return "\n".join(line.removeprefix(margin) for line in lines)


def indent(text: str, prefix: str, predicate: Any = None) -> str:
    return "".join(prefix + line if (predicate or str.strip)(line) else line for line in text.splitlines(True))


def wrap(text: str, width: int = 70, **options: object) -> list[str]:
    if options or "-" in text:
        refuse("wrapping text with hyphens or with options")
    if width <= 0:
        raise ValueError(f"invalid width {width!r} (must be > 0)")
    spaced = text.expandtabs().translate(dict.fromkeys(b"\n\v\f\r", " "))
    # Words and the gaps between them, last first.
    pieces = ["".join(run) for _, run in groupby(spaced, " ".__eq__)][::-1]
    lines: list[str] = []
    while pieces:
        if lines and pieces[-1].isspace():
            pieces.pop()
        line: list[str] = []
        room = width
        while pieces and len(pieces[-1]) <= room:
            line.append(pieces.pop())
            room -= len(line[-1])
        if pieces and len(pieces[-1]) > width:
            line.append(pieces[-1][:room])
            pieces[-1] = pieces[-1][room:]
        if line and not line[-1].strip():
            line.pop()
        if line:
            lines.append("".join(line))
    return lines


def fill(text: str, width: int = 70, **options: object) -> str:
    return "\n".join(wrap(text, width, **options))
