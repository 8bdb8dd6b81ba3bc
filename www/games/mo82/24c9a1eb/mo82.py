"""Balance a hanging mobile.

Goal: hang up every load in the tray so that every beam is level.
Actions: a click on a free hook hangs the tray's first load there. A click on a hanging load returns it to the tray's
head.
Endings: a level is lost when the bar of actions runs out.

A load turns its beam by its weight times its distance from the pivot. A stack weighs as many as it has bricks, and
beams weigh nothing. Grey stacks cannot be moved. A balloon pulls up by one. A sack's weight cannot be seen, but sacks
of one colour always weigh the same.
"""

from typing import NamedTuple

import numpy as np
from arcengine import ARCBaseGame, Camera, GameAction, Level, Sprite

Cell = tuple[int, int]
Box = tuple[int, int, int, int]  # Left, top, width and height on the board.

WHITE, GREY, SLATE, CHARCOAL, BLACK = 0, 2, 3, 4, 5
MAGENTA, PINK, RED, BLUE, SKY, YELLOW, ORANGE, MAROON, GREEN, PURPLE = 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
BAR = PINK
STEP = 6  # Between hooks.
DROP = 19  # Between a beam and the one that hangs from it.

# A plan is the tray, then a line for each beam: ^ its pivot, o a hook, = no hook, a digit a grey stack, and | the
# cord of the beam on the next line.
WEIGHTS = {"1": 1, "2": 2, "3": 3, "4": 4, "b": -1, "P": 3, "G": 5}
COLOURS = {"1": YELLOW, "2": ORANGE, "3": RED, "4": BLUE, "b": MAGENTA, "P": PURPLE, "G": GREEN}


class State(NamedTuple):
    tray: str
    hung: str  # A mark for each hook, with o for a free one.


class Stage(NamedTuple):
    budget: int
    beams: list[str]
    pivots: list[int]  # The column of each beam's pivot.
    hooks: list[Cell]  # The place along its beam, and the beam.
    buttons: list[Box]
    start: State


def spot(beams: list[str], place: int, beam: int) -> Cell:
    """Where a place on a beam is drawn while the beam is level."""
    return 32 + STEP * place - STEP * (len(beams[0]) - 1) // 2, (18 if len(beams) == 1 else 9) + DROP * beam


def parse(budget: int, plan: str) -> Stage:
    tray, *beams = plan.split()
    hooks = [(place, beam) for beam, marks in enumerate(beams) for place, mark in enumerate(marks) if mark == "o"]
    buttons = [(x - 3, y - 2, STEP, 16) for x, y in [spot(beams, *hook) for hook in hooks]]
    return Stage(budget, beams, [marks.index("^") for marks in beams], hooks, buttons, State(tray, "o" * len(hooks)))


STAGES: list[Stage] = [
    # One load against another.
    parse(
        12,
        """
        2
        2oo^ooo
        """,
    ),
    # Weight times distance.
    parse(
        15,
        """
        12131
        4ooo^oooo
        """,
    ),
    # A beam that hangs from a beam.
    parse(
        30,
        """
        2131
        oooo^o|o.
        ....oo^o1
        """,
    ),
    # Balloons.
    parse(
        30,
        """
        b2b3
        ooo4^oooo
        """,
    ),
    # Sacks of unknown weight.
    parse(
        36,
        """
        GP1P
        o=oo^o=o4
        """,
    ),
    # Everything together.
    parse(
        50,
        """
        GPb21
        oo|o^oooo
        o1^oo....
        """,
    ),
]


def loads(stage: Stage, state: State) -> list[str]:
    """The beams, with the loads that hang from them written in."""
    hung = iter(state.hung)
    return ["".join([next(hung) if mark == "o" else mark for mark in marks]) for marks in stage.beams]


def torques(stage: Stage, state: State) -> list[int]:
    """How hard each beam is turned clockwise."""
    turning: list[int] = []
    below = 0
    for marks, pivot in zip(loads(stage, state)[::-1], stage.pivots[::-1], strict=True):
        weights = [below if mark == "|" else WEIGHTS.get(mark, 0) for mark in marks]
        turning.insert(0, sum([weight * (place - pivot) for place, weight in enumerate(weights)]))
        below = sum(weights)
    return turning


def play(stage: Stage, state: State, button: int) -> list[State]:
    tray, hung = state
    if hung[button] != "o":
        return [State(hung[button] + tray, hung[:button] + "o" + hung[button + 1 :])]
    return [State(tray[1:], hung[:button] + tray[0] + hung[button + 1 :]) if tray else state]


def is_won(stage: Stage, state: State) -> bool:
    return not state.tray and not any(torques(stage, state))


def shape(rows: str) -> np.ndarray:
    return np.array([[mark == "#" for mark in row] for row in rows.split()])


def paint(board: np.ndarray, x: int, y: int, mask: np.ndarray, colour: int) -> None:
    height, width = mask.shape
    board[y : y + height, x : x + width][mask] = colour


HOOK = shape(".#. #.# .#.")
SACK = shape(".#.#. ..#.. .###. ##### ##### .###.")
BALLOON = shape(".###. ##### ##### ##### .###. ..#..")


def backdrop(stage: Stage) -> np.ndarray:
    board = np.full((64, 64), SKY, dtype=np.int8)
    board[:2] = board[49:] = CHARCOAL
    board[50:61, 3:12] = WHITE
    return board


def draw_load(board: np.ndarray, x: int, y: int, mark: str, colour: int) -> None:
    """Draws a load downwards from the middle of its top."""
    if mark.isdigit():
        board[y : y + 2 * int(mark) + 1, x - 2 : x + 3] = BLACK
        board[y + 1 : y + 2 * int(mark) : 2, x - 2 : x + 3] = colour
    else:
        paint(board, x - 2, y, BALLOON if mark == "b" else SACK, colour)


def draw(board: np.ndarray, stage: Stage, state: State) -> None:
    for place, mark in enumerate(state.tray):
        draw_load(board, 7 + 9 * place, 51, mark, COLOURS[mark])
    cord_top = 2
    for beam, (marks, torque) in enumerate(zip(loads(stage, state), torques(stage, state), strict=True)):
        pivot = stage.pivots[beam]
        middle, level = spot(stage.beams, pivot, beam)
        # Any imbalance shows, and a greater one shows more.
        tilt = min((abs(torque) + 4) // 3, 4) * (1 if torque > 0 else -1) if torque else 0
        reach = max(pivot, len(marks) - 1 - pivot)
        board[cord_top:level, middle] = SLATE
        for place, mark in enumerate(marks):
            if mark == ".":
                continue
            x, y = middle + STEP * (place - pivot), level + round(tilt * (place - pivot) / reach)
            board[y : y + 2, x - 3 : x + 3] = MAROON if torque else GREEN
            board[y, x] = WHITE
            if mark == "^":
                board[y - 1 : y + 2, x - 1 : x + 2] = BLACK
            elif mark == "|":
                cord_top = y + 2
            elif mark == "o":
                paint(board, x - 1, y + 2, HOOK, SLATE)
            elif mark == "b":
                draw_load(board, x, max(y - 6, 0), mark, COLOURS[mark])
            elif mark in WEIGHTS:
                board[y + 2, x] = SLATE
                draw_load(board, x, y + 3, mark, COLOURS[mark] if stage.beams[beam][place] == "o" else GREY)


class Mo82(ARCBaseGame):
    def __init__(self) -> None:
        self.backdrops = [backdrop(stage) for stage in STAGES]
        levels = [Level(sprites=[Sprite(pixels=board.copy(), name="board")]) for board in self.backdrops]
        super().__init__(game_id="mo82", levels=levels, camera=Camera(), available_actions=[6])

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
