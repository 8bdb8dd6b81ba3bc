"""A world model of the built-in game tl26, in arc-skill's rules.py contract.

The arrows tilt a tray of 7×7 tiles, and every ball rolls until something stops it.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

Tile = tuple[int, int]

WHITE, SILVER, GREY, SLATE, CHARCOAL, BLACK, YELLOW = 0, 1, 2, 3, 4, 5, 11
WAYS = {"ACTION1": (0, -1), "ACTION2": (0, 1), "ACTION3": (-1, 0), "ACTION4": (1, 0)}
BUDGETS = [30, 40, 45, 50, 55, 60, 70]
ART = {
    "ball": "0000000 0011100 0111110 0111110 0111110 0011100 0000000",
    "floor": "0000000 0000000 0000000 0001000 0000000 0000000 0000000",
    "ring": "0111110 1000001 1000001 1000001 1000001 1000001 0111110",
    "pit": "0111110 1111111 1111111 1111111 1111111 1111111 0111110",
    "sand": "1010101 0101010 1010101 0101010 1010101 0101010 1010101",
    "gate": "0101010 1111111 0101010 1111111 0101010 1111111 0101010",
    "pool": "1111111 1001111 1111001 1111111 1001111 1111001 1111111",
}
MASKS = {name: np.array([[bit == "1" for bit in row] for row in art.split()]) for name, art in ART.items()}


@dataclass(frozen=True)
class State:
    tiles: dict[Tile, tuple[str, int]]  # A kind and a colour, by top left cell. Walls are left out.
    backdrop: np.ndarray
    budget: int
    used: int
    balls: tuple[tuple[Tile, int], ...]
    plugs: frozenset[Tile]
    fallen: bool = False
    previous: "State | None" = None


def paint(board: np.ndarray, tile: Tile, art: str, colour: int) -> None:
    x, y = tile
    board[y : y + 7, x : x + 7][MASKS[art]] = colour


def read_tile(rim: list[int]) -> tuple[str, int]:
    """Tells a tile by its top row, which no ball covers."""
    if rim[0] != WHITE:
        return ("sand" if rim[0] == YELLOW else "pool"), rim[0]
    if rim[1] == WHITE:
        return "floor", SILVER
    if rim[1] in (BLACK, SILVER):
        return "pit", rim[1]
    return ("gate" if rim[2] == WHITE else "ring"), rim[1]


def initial(grid: np.ndarray, context: dict[str, Any]) -> State:
    rows, columns = np.nonzero(grid[:62] == CHARCOAL)
    cells, backdrop = grid.tolist(), grid.copy()
    tiles, balls = {}, []
    for y in range(int(rows.min()) + 1, int(rows.max()), 7):
        for x in range(int(columns.min()) + 1, int(columns.max()), 7):
            if cells[y + 3][x + 3] == SLATE:
                continue
            tiles[x, y] = read_tile(cells[y][x : x + 3])
            if cells[y + 2][x + 2] == WHITE and cells[y + 2][x + 4] != WHITE:
                balls.append(((x, y), cells[y + 3][x + 3]))
            backdrop[y : y + 7, x : x + 7] = WHITE
            paint(backdrop, (x, y), "floor", SILVER)
            paint(backdrop, (x, y), *tiles[x, y])
    plugs = frozenset(tile for tile, look in tiles.items() if look == ("pit", SILVER))
    budget = BUDGETS[min(context["level"], len(BUDGETS)) - 1]
    return State(tiles, backdrop, budget, context["event"] - context["segment_start"], tuple(sorted(balls)), plugs)


def tilt(state: State, dx: int, dy: int) -> State:
    balls, plugs, fallen = dict(state.balls), set(state.plugs), False
    rolling = sorted(balls, reverse=dx + dy > 0)  # The leading ball makes room for those behind it.
    while rolling and not fallen:
        still_rolling = []
        for tile in rolling:
            ahead = tile[0] + 7 * dx, tile[1] + 7 * dy
            kind, colour = state.tiles.get(ahead, ("wall", SLATE))
            if kind == "wall" or ahead in balls or (kind == "gate" and colour != balls[tile]):
                continue
            ball = balls.pop(tile)
            if kind == "pit" and ahead not in plugs:
                if ball == GREY:
                    plugs.add(ahead)
                else:
                    fallen = True
                continue
            balls[ahead] = colour if kind == "pool" and ball != GREY else ball
            if kind != "sand":  # Sand stops a ball.
                still_rolling.append(ahead)
        rolling = still_rolling
    return replace(state, balls=tuple(sorted(balls.items())), plugs=frozenset(plugs), fallen=fallen)


def step(state: State, action: str) -> State:
    if action not in WAYS:
        undone = state.previous if action == "ACTION7" and state.previous else state
        return replace(undone, used=state.used + 1)
    after = tilt(state, *WAYS[action])
    return replace(after, used=state.used + 1, previous=state.previous if key(after) == key(state) else state)


def actions(state: State) -> list[str]:
    return list(WAYS)


def goal(state: State) -> bool:
    rings = [(tile, colour) for tile, (kind, colour) in state.tiles.items() if kind == "ring"]
    return not state.fallen and all(ring in state.balls for ring in rings)


def dead(state: State) -> bool:
    return state.fallen or (state.used >= state.budget and not goal(state))


def key(state: State) -> object:
    return state.balls, state.plugs


def observe(state: State) -> object:
    return {"balls": state.balls, "plugs": state.plugs}


def render(state: State) -> np.ndarray:
    board = state.backdrop.copy()
    for tile in state.plugs:
        paint(board, tile, "pit", SILVER)
    for (x, y), colour in state.balls:
        paint(board, (x, y), "ball", colour)
        board[y + 2, x + 2] = WHITE
    board[62:] = CHARCOAL
    board[62:, : -(-64 * (state.budget - state.used) // state.budget)] = YELLOW
    return board
