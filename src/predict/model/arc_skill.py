"""The part of arc-skill's package that a rules.py needs."""

from dataclasses import dataclass
from typing import Any

Cell = tuple[int, int]

SIGNATURE_CELLS = 40


@dataclass(frozen=True)
class Unknown:
    """A model's admission that it does not know a state or a transition."""

    reason: str = "unspecified transition"


def _describe(colour: int, cells: list[Cell]) -> dict[str, Any]:
    """An area in arc-skill's fields. Its cells are sorted, and like all pairs here have the row first."""
    ys, xs = zip(*cells, strict=True)
    top, bottom, left, right = ys[0], ys[-1], min(xs), max(xs)
    mid_y, mid_x = sum(ys) / len(cells), sum(xs) / len(cells)
    height, width, shape = bottom - top + 1, right - left + 1, tuple((y - top, x - left) for y, x in cells)
    listed = [f"{y},{x}" for y, x in shape[:SIGNATURE_CELLS]] + ["..."] * (len(shape) > SIGNATURE_CELLS)
    return {
        "color": colour,
        "size": len(cells),
        "bbox": [top, bottom, left, right],
        "center": [round(mid_y, 3), round(mid_x, 3)],
        "representative": list(min(cells, key=lambda cell: abs(cell[0] - mid_y) + abs(cell[1] - mid_x))),
        "signature": f"{height}x{width}:{';'.join(listed)}",
        "shape_key": [height, width, shape],
    }


def connected_components(grid: Any, *, min_size: int = 1) -> list[dict[str, Any]]:
    """The 4-connected areas of one colour, the smallest first."""
    rows = grid.tolist() if hasattr(grid, "tolist") else grid
    unvisited = {(y, x): int(colour) for y, row in enumerate(rows) for x, colour in enumerate(row)}
    areas = []
    for start in list(unvisited):
        if start not in unvisited:
            continue
        colour, cells = unvisited.pop(start), [start]
        for y, x in cells:
            for near in (y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1):
                if unvisited.get(near) == colour:
                    del unvisited[near]
                    cells.append(near)
        if len(cells) >= min_size:
            areas.append(_describe(colour, sorted(cells)))
    return sorted(areas, key=lambda area: (area["size"], area["color"], area["bbox"]))
