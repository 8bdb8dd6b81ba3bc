"""Sort marbles through a run of rockers.

Goal: drop every marble in the queue into a cup of its colour.
Actions: a click on a funnel drops the next marble there.
Endings: a level is lost when a marble lands in a cup of another colour or the bar of actions runs out.

A ramp sends a marble one column aside. So does a rocker, which then tips the other way. A marble that misses the cups
returns to the head of the queue. Pink rockers tip together. A rocker in a box works as any other, but cannot be seen. A
ring dyes the marble that falls through it, until it lands.
"""

from typing import NamedTuple

import numpy as np
from arcengine import ARCBaseGame, Camera, GameAction, Level, Sprite

Cell = tuple[int, int]
Box = tuple[int, int, int, int]  # Left, top, width and height on the board.

WHITE, SILVER, SLATE, CHARCOAL, BLACK = 0, 1, 3, 4, 5
MAGENTA, RED, BLUE, ORANGE, GREEN = 6, 8, 9, 12, 14
BAR = ORANGE
WIDTH, HEIGHT = 8, 7
LEFT, TOP = 4, 9

# A plan is the queue, a row with v for each funnel, the run, and a row of cups. Each pair below sends left, then right.
RAMPS, ROCKERS, LINKED, BOXED = "/`", "<>", "()", "[]"
MARBLES = {"r": RED, "b": BLUE, "g": GREEN}
CUPS = {"R": RED, "B": BLUE, "G": GREEN}


class State(NamedTuple):
    landed: tuple[int, ...]  # The column of each marble that is in its cup.
    rightward: frozenset[Cell]  # The rockers that send right.
    marble: tuple[int, int, int] | None = None  # Column, row and colour, while it falls or lies in the wrong cup.


class Stage(NamedTuple):
    budget: int
    queue: list[int]
    tiles: dict[Cell, str]
    funnels: list[int]
    rockers: list[Cell]
    floor: int
    buttons: list[Box]
    start: State


def corner(cell: Cell) -> Cell:
    return LEFT + WIDTH * cell[0], TOP + HEIGHT * cell[1]


def parse(budget: int, plan: str) -> Stage:
    queue, *rows = plan.split()
    tiles = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "."}
    funnels = [x for x, mark in enumerate(rows[0]) if mark == "v"]
    rockers = [cell for cell, mark in tiles.items() if mark in ROCKERS + LINKED + BOXED]
    buttons = [(*corner((x, 0)), WIDTH, HEIGHT) for x in funnels]
    start = State((), frozenset(cell for cell in rockers if tiles[cell] in ">)]"))
    return Stage(budget, [MARBLES[mark] for mark in queue], tiles, funnels, rockers, len(rows) - 1, buttons, start)


STAGES: list[Stage] = [
    # Ramps.
    parse(
        12,
        """
        rbr
        .v...v.
        .......
        .`.....
        ...../.
        ..`....
        .......
        ...BR..
        """,
    ),
    # Rockers.
    parse(
        20,
        """
        rbbgrg
        .v.v.v.
        .......
        ...<...
        .<..>..
        .......
        .....<.
        R.B.G.R
        """,
    ),
    # Spend a drop to set a rocker.
    parse(
        30,
        """
        rrbbr
        .v.v.v.
        .....<.
        ...>...
        .......
        ....>..
        .<.../.
        ..R.B..
        """,
    ),
    # Linked rockers.
    parse(
        30,
        """
        bgbbg
        .v.v.v.
        .......
        .......
        .(.)...
        ....<..
        .....).
        ..G.B..
        """,
    ),
    # Rockers in boxes.
    parse(
        40,
        """
        rggrr
        .v.v.v.
        .......
        .......
        .[.>...
        .......
        ....[[.
        ..R.G..
        """,
    ),
    # Rings of dye.
    parse(
        45,
        """
        rbrbr
        .v.v.v.
        .r.)...
        .<..b..
        .......
        .......
        ..(..].
        ..R.B..
        """,
    ),
]


def play(stage: Stage, state: State, button: int) -> list[State]:
    landed, rightward, _ = state
    x, colour = stage.funnels[button], stage.queue[len(landed)]
    film = []
    for y in range(stage.floor):
        cell = x, y
        tile = stage.tiles.get(cell, ".")
        colour = MARBLES.get(tile, colour)
        film.append(State(landed, rightward, (x, y, colour)))
        if tile in RAMPS:
            x += -1 if tile == "/" else 1
        elif cell in stage.rockers:
            x += 1 if cell in rightward else -1
            tipped = [rocker for rocker in stage.rockers if stage.tiles[rocker] in LINKED] if tile in LINKED else [cell]
            rightward = rightward ^ frozenset(tipped)
    film.append(State(landed, rightward, (x, stage.floor, colour)))
    cup = stage.tiles.get((x, stage.floor))
    if cup is None:
        film.append(State(landed, rightward))
    elif CUPS[cup] == colour:
        film.append(State((*landed, x), rightward))
    return film


def is_won(stage: Stage, state: State) -> bool:
    return len(state.landed) == len(stage.queue)


def is_lost(stage: Stage, state: State) -> bool:
    return state.marble is not None


def shape(rows: str) -> np.ndarray:
    return np.array([[mark == "#" for mark in row] for row in rows.split()])


def paint(board: np.ndarray, x: int, y: int, mask: np.ndarray, colour: int) -> None:
    height, width = mask.shape
    board[y : y + height, x : x + width][mask] = colour


MARBLE = shape(".##. #### #### .##.")
FUNNEL = shape("##....## ##....## ###..### .##..##. ..#..#.. ..#..#..")
CUP = shape("#......# #......# #......# #......# #......# ##....## .######.")
RING = shape("........ ..####.. .#....#. #......# .#....#. ..####..")
SLOPES = (
    shape("........ ......## ....###. ..###... ###..... ........"),
    shape("........ ##...... .###.... ...###.. .....### ........"),
)
PIVOT = shape("........ ........ ........ ........ ...##... ..####..")


def backdrop(stage: Stage) -> np.ndarray:
    board = np.full((64, 64), SILVER, dtype=np.int8)
    board[TOP + HEIGHT : 61, 2:62] = WHITE
    board[TOP + HEIGHT + 1 : TOP + HEIGHT * stage.floor : 2, LEFT + 4 :: WIDTH] = SILVER
    board[:7] = CHARCOAL
    board[:7, 3:10] = WHITE
    for cell, tile in stage.tiles.items():
        x, y = corner(cell)
        if tile == "v":
            paint(board, x, y, FUNNEL, BLACK)
        elif tile in CUPS:
            paint(board, x, y, CUP, CUPS[tile])
        elif tile in MARBLES:
            paint(board, x, y, RING, MARBLES[tile])
        elif tile in RAMPS:
            paint(board, x, y, SLOPES[RAMPS.index(tile)], SLATE)
        elif tile in BOXED:
            board[y : y + HEIGHT, x : x + WIDTH] = SLATE
            paint(board, x, y, PIVOT, ORANGE)
        else:
            paint(board, x, y, PIVOT, BLACK)
    return board


def draw(board: np.ndarray, stage: Stage, state: State) -> None:
    for cell in stage.rockers:
        tile = stage.tiles[cell]
        if tile not in BOXED:
            x, y = corner(cell)
            paint(board, x, y, SLOPES[int(cell in state.rightward)], MAGENTA if tile in LINKED else ORANGE)
    for place, colour in enumerate(stage.queue[len(state.landed) :]):
        if place or state.marble is None:
            paint(board, 5 + 7 * place, 2, MARBLE, colour)
    for column in state.landed:
        x, y = corner((column, stage.floor))
        board[y + 6 - state.landed.count(column) : y + 6, x + 2 : x + 6] = CUPS[stage.tiles[column, stage.floor]]
    if state.marble:
        column, row, colour = state.marble
        x, y = corner((column, row))
        paint(board, min(max(x + 2, 0), 60), y + (1 if row == stage.floor else -2), MARBLE, colour)


class Mb45(ARCBaseGame):
    def __init__(self) -> None:
        self.backdrops = [backdrop(stage) for stage in STAGES]
        levels = [Level(sprites=[Sprite(pixels=board.copy(), name="board")]) for board in self.backdrops]
        super().__init__(game_id="mb45", levels=levels, camera=Camera(), available_actions=[6])

    def on_set_level(self, level: Level) -> None:
        self.stage = STAGES[self.level_index]
        self.now = self.stage.start
        self.film: list[State] = []
        self.actions_left = self.stage.budget
        self.show(self.now, BAR)

    def respond(self) -> list[State]:
        """The states that the action passes through, one a frame."""
        if self.action.id == GameAction.ACTION6:
            x, y = self.action.data.get("x", -1), self.action.data.get("y", -1)
            for button, (left, top, width, height) in enumerate(self.stage.buttons):
                if left <= x < left + width and top <= y < top + height:
                    return play(self.stage, self.now, button)
        return [self.now]

    def step(self) -> None:
        if self.action.id == GameAction.RESET:
            self.complete_action()
            return
        if not self.film:
            self.actions_left -= 1
            self.film = self.respond()
            self.now = self.film[-1]
            if is_won(self.stage, self.now):
                self.film += [self.now] * 8  # Long enough to see what won.
        state = self.film.pop(0)
        won = state == self.now and is_won(self.stage, state)
        lost = not self.film and not won and (is_lost(self.stage, self.now) or self.actions_left == 0)
        self.show(state, GREEN if won else BAR)
        if lost:
            board = self.current_level.get_sprites()[0].pixels
            board[:2] = board[62:] = board[:, :2] = board[:, 62:] = RED
            self.lose()
        if not self.film:
            if won:
                self.next_level()
            self.complete_action()

    def show(self, state: State, bar: int) -> None:
        board = self.current_level.get_sprites()[0].pixels
        board[:] = self.backdrops[self.level_index]
        draw(board, self.stage, state)
        board[62:] = CHARCOAL
        board[62:, : -(-64 * self.actions_left // self.stage.budget)] = bar
