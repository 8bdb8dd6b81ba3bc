"""Fold a sheet of tracing paper.

Goal: fold the sheet until it looks like the picture beside it.
Actions: a click on a tab folds the paper along that tab's crease. Tabs above fold the left part over, those below the
right part, those on the left the upper part and those on the right the lower part. Undo unfolds.
Endings: a level is lost when the bar of actions runs out.

Inks that come to lie on each other mix. A black patch hides whatever it is folded onto, and is itself hidden by ink
folded onto it. The part that holds a pin cannot be lifted, and no fold may reach past the edge of the mat.
"""

from typing import NamedTuple

import numpy as np
from arcengine import ARCBaseGame, Camera, GameAction, Level, Sprite

Cell = tuple[int, int]
Box = tuple[int, int, int, int]  # Left, top, width and height on the board.

WHITE, SILVER, SLATE, CHARCOAL, BLACK = 0, 1, 3, 4, 5
MAGENTA, RED, BLUE, SKY, YELLOW, ORANGE, MAROON, GREEN, PURPLE = 6, 8, 9, 10, 11, 12, 13, 14, 15
BAR = ORANGE
TILE = 6
SIDE = 6  # The mat is this many cells each way.
LEFT, TOP = 7, 13

# Ink is a set of primaries, as bits: 1 red, 2 yellow, 4 blue.
INKS = [WHITE, RED, YELLOW, ORANGE, BLUE, PURPLE, GREEN, MAROON, BLACK]
MARKS = ".ryobpgm#"
PATCH = 8

# A plan is the sheet, with + for a pin, then a line of dashes, then the picture.
Sheet = tuple[tuple[int, ...], ...]
Fold = tuple[bool, bool, int]  # Whether the crease is upright, whether the part before it is lifted, and where it is.
FOLDS = [(upright, first, line) for upright in (True, False) for first in (True, False) for line in range(1, SIDE)]


class State(NamedTuple):
    origin: Cell
    sheet: Sheet
    crease: Fold | None = None  # Shown while the fold is being tried.


class Stage(NamedTuple):
    budget: int
    picture: Sheet
    pins: list[Cell]
    buttons: list[Box]
    start: State


def tab(fold: Fold) -> Box:
    upright, first, line = fold
    along, across = TILE * line - 3, -7 if first else TILE * SIDE + 1
    return (LEFT + along, TOP + across, 6, 6) if upright else (LEFT + across, TOP + along, 6, 6)


def parse(budget: int, plan: str) -> Stage:
    rows, picture = [part.split() for part in plan.split("---")]

    def inks(lines: list[str]) -> Sheet:
        return tuple(tuple(max(MARKS.find(mark), 0) for mark in line) for line in lines)

    left, top = (SIDE - len(rows[0])) // 2, (SIDE - len(rows)) // 2
    pins = [(left + x, top + y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "+"]
    return Stage(budget, inks(picture), pins, [tab(fold) for fold in FOLDS], State((left, top), inks(rows)))


STAGES: list[Stage] = [
    # Two halves make a ring.
    parse(
        12,
        """
        rr.r..
        r..r..
        ...rrr
        ---
        rrr
        r.r
        rrr
        """,
    ),
    # Folds both ways.
    parse(
        16,
        """
        b.....
        ....b.
        ......
        .b....
        ......
        ...b.b
        ---
        .bb
        ..b
        ...
        b.b
        """,
    ),
    # Inks mix.
    parse(
        24,
        """
        r....y
        ......
        ..b...
        y....b
        ......
        .r..y.
        ---
        g.b
        .o.
        o..
        """,
    ),
    # A pin.
    parse(
        24,
        """
        .y..b.
        ......
        r....y
        ...+..
        b.....
        ...r..
        ---
        ob.
        p.y
        """,
    ),
    # Patches: now it matters which part lies on top.
    parse(
        30,
        """
        r..#..
        ....b.
        .#....
        ...y.#
        b.....
        ..r...
        ---
        b.
        ##
        .b
        r.
        """,
    ),
    # Everything together.
    parse(
        36,
        """
        y..#.r
        b.....
        ..+..y
        .#....
        ....b.
        r.y..#
        ---
        o#
        b.
        y.
        py
        """,
    ),
]


def overlay(upper: int, lower: int) -> int:
    return (upper or lower) if PATCH in (upper, lower) else upper | lower


def fold_line(cells: tuple[int, ...], first: bool, at: int) -> tuple[int, ...]:
    """Folds one row or column before its cell `at`."""
    before, after = cells[:at][::-1], cells[at:]  # Both run away from the crease.
    upper, lower = (before, after) if first else (after, before)
    folded = (*map(overlay, upper, lower), *upper[len(lower) :], *lower[len(upper) :])
    return folded if first else folded[::-1]


def play(stage: Stage, state: State, button: int) -> list[State]:
    upright, first, line = FOLDS[button]
    axis = 0 if upright else 1
    lines = state.sheet if upright else tuple(zip(*state.sheet, strict=True))
    at = line - state.origin[axis]
    if not 0 < at < len(lines[0]):
        return [state]
    film = [State(state.origin, state.sheet, FOLDS[button])] * 4
    length = max(at, len(lines[0]) - at)
    start = line if first else line - length
    if start < 0 or start + length > SIDE or any((pin[axis] < line) == first for pin in stage.pins):
        return [*film, state]
    lines = tuple(fold_line(cells, first, at) for cells in lines)
    if upright:
        return [*film, State((start, state.origin[1]), lines)]
    return [*film, State((state.origin[0], start), tuple(zip(*lines, strict=True)))]


def is_won(stage: Stage, state: State) -> bool:
    return state.sheet == stage.picture


def shape(rows: str) -> np.ndarray:
    return np.array([[mark == "#" for mark in row] for row in rows.split()])


def paint(board: np.ndarray, x: int, y: int, mask: np.ndarray, colour: int) -> None:
    height, width = mask.shape
    board[y : y + height, x : x + width][mask] = colour


# Each points the way that its fold carries the paper. In the order of FOLDS: right, left, down, up.
TABS = [
    shape(".##... .###.. .####. .####. .###.. .##..."),
    shape("...##. ..###. .####. .####. ..###. ...##."),
    shape("...... ###### ###### .####. ..##.. ......"),
    shape("...... ..##.. .####. ###### ###### ......"),
]
PIN = shape("...... ..##.. .#..#. .#..#. ..##.. ......")
PAPER = np.full((TILE * SIDE, TILE * SIDE), WHITE, dtype=np.int8)
PAPER[::TILE, ::2] = PAPER[::2, ::TILE] = SILVER


def backdrop(stage: Stage) -> np.ndarray:
    board = np.full((64, 64), CHARCOAL, dtype=np.int8)
    board[TOP : TOP + TILE * SIDE, LEFT : LEFT + TILE * SIDE] = SLATE
    width, height = 3 * len(stage.picture[0]) + 2, 3 * len(stage.picture) + 2
    left, top = 62 - width, 2
    board[top - 1 : top + height + 1, left - 1 : left + width + 1] = SKY
    board[top : top + height, left : left + width] = WHITE
    for y, row in enumerate(stage.picture):
        for x, ink in enumerate(row):
            cell = board[top + 1 + 3 * y : top + 4 + 3 * y, left + 1 + 3 * x : left + 4 + 3 * x]
            cell[1, 1] = SILVER
            if ink:
                cell[:] = INKS[ink]
    return board


def draw(board: np.ndarray, stage: Stage, state: State) -> None:
    size = len(state.sheet[0]), len(state.sheet)
    left, top = LEFT + TILE * state.origin[0], TOP + TILE * state.origin[1]
    right, bottom = left + TILE * size[0], top + TILE * size[1]
    board[top:bottom, left:right] = PAPER[: bottom - top, : right - left]
    if state.crease:
        upright, first, line = state.crease
        if upright:
            x = LEFT + TILE * line
            board[top:bottom, left if first else x : x if first else right] = SKY
        else:
            y = TOP + TILE * line
            board[top if first else y : y if first else bottom, left:right] = SKY
    for row_number, row in enumerate(state.sheet):
        for column, ink in enumerate(row):
            if ink:
                x, y = left + TILE * column, top + TILE * row_number
                board[y + 1 : y + TILE, x + 1 : x + TILE] = INKS[ink]
    for pin_x, pin_y in stage.pins:
        paint(board, LEFT + TILE * pin_x, TOP + TILE * pin_y, PIN, MAGENTA)
    for side, axis in enumerate((0, 0, 1, 1)):
        for line in range(state.origin[axis] + 1, state.origin[axis] + size[axis]):
            x, y, _, _ = stage.buttons[side * (SIDE - 1) + line - 1]
            paint(board, x, y, TABS[side], SKY)


class Fd19(ARCBaseGame):
    def __init__(self) -> None:
        self.backdrops = [backdrop(stage) for stage in STAGES]
        levels = [Level(sprites=[Sprite(pixels=board.copy(), name="board")]) for board in self.backdrops]
        super().__init__(game_id="fd19", levels=levels, camera=Camera(), available_actions=[6, 7])

    def on_set_level(self, level: Level) -> None:
        self.stage = STAGES[self.level_index]
        self.now = self.stage.start
        self.past: list[State] = []
        self.film: list[State] = []
        self.actions_left = self.stage.budget
        self.show(self.now, BAR)

    def respond(self) -> list[State]:
        """The states that the action passes through, one a frame."""
        if self.action.id == GameAction.ACTION7 and self.past:
            return [self.past.pop()]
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
            if self.film[-1] != self.now and self.action.id != GameAction.ACTION7:
                self.past.append(self.now)
            self.now = self.film[-1]
            if is_won(self.stage, self.now):
                self.film += [self.now] * 8  # Long enough to see what won.
        state = self.film.pop(0)
        won = state == self.now and is_won(self.stage, state)
        lost = not self.film and not won and self.actions_left == 0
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
