"""Cross between figure and ground.

Goal: collect every gem.
Actions: the arrows move the walker, which lives on light cells or on dark ones. It pushes a single cell of the other
shade if its own shade lies beyond. On a gate, interact changes its shade, so walls become floor. Undo takes back a
move.
Endings: a level is lost when the bar of actions runs out.

Cells that hold a gem or a rivet cannot be pushed, nor can anything be pushed onto them. An orange gate works once and
then stays the walker's new shade.
"""

from typing import NamedTuple

import numpy as np
from arcengine import ARCBaseGame, Camera, GameAction, Level, Sprite

Cell = tuple[int, int]

WHITE, GREY, CHARCOAL, BLACK = 0, 2, 4, 5
PINK, RED, BLUE, ORANGE, GREEN, PURPLE = 7, 8, 9, 12, 14, 15
INTERACT = (0, 0)
KEYS = {
    GameAction.ACTION1: (0, -1),
    GameAction.ACTION2: (0, 1),
    GameAction.ACTION3: (-1, 0),
    GameAction.ACTION4: (1, 0),
    GameAction.ACTION5: INTERACT,
}
BAR = PINK
TILE = 8

# In a plan: # outside, @ the walker (on a light cell), G gate, 1 gate that works once. Each pair is light, then dark.
PLAIN, GEMS, RIVETS = ".x", "o*", "-+"
DARK = "x*+"


class State(NamedTuple):
    cell: Cell
    in_dark: bool
    dark: frozenset[Cell]
    gems: tuple[Cell, ...]
    gates: tuple[Cell, ...]


class Stage(NamedTuple):
    budget: int
    tiles: dict[Cell, str]
    origin: Cell
    start: State


def parse(budget: int, plan: str) -> Stage:
    rows = plan.split()
    tiles = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "#"}

    def find(marks: str) -> tuple[Cell, ...]:
        return tuple(cell for cell, mark in tiles.items() if mark in marks)

    origin = (64 - TILE * len(rows[0])) // 2, (62 - TILE * len(rows)) // 2
    return Stage(budget, tiles, origin, State(find("@")[0], False, frozenset(find(DARK)), find(GEMS), find("G1")))


STAGES: list[Stage] = [
    # A gate leads from light into dark.
    parse(
        30,
        """
        @..#xx*
        ...#xxx
        ...Gxxx
        """,
    ),
    # A pushed cell becomes floor on the other side.
    parse(
        60,
        """
        ..Gx.x*
        ..#..##
        @..x.##
        #....##
        """,
    ),
    # Push from the dark side too.
    parse(
        70,
        """
        .*x.oG.
        xx.x.@x
        xx.x.xx
        x.xx.x.
        """,
    ),
    # Rivets.
    parse(
        70,
        """
        .x++x-x
        @..x.*.
        -xxxo.x
        xG..xxx
        """,
    ),
    # Gates that work once.
    parse(
        80,
        """
        1.x..xx
        x.+#.*x
        x.xxxxx
        ..@x.o1
        """,
    ),
    # Everything together.
    parse(
        100,
        """
        1x+x-..
        ..#.*x-
        .xxG#+x
        .xx@#o.
        *x.xx.x
        """,
    ),
]


def is_loose(stage: Stage, state: State, cell: Cell) -> bool:
    return stage.tiles.get(cell, "-") not in RIVETS and cell not in state.gems and cell not in state.gates


def play(stage: Stage, state: State, way: Cell) -> list[State]:
    cell, in_dark, dark, gems, gates = state
    if way == INTERACT:
        if cell not in gates:
            return [state]
        if stage.tiles[cell] == "1":
            gates = tuple(gate for gate in gates if gate != cell)
            dark = dark if in_dark else dark | {cell}
        return [State(cell, not in_dark, dark, gems, gates)]
    ahead = cell[0] + way[0], cell[1] + way[1]
    if ahead not in stage.tiles:
        return [state]
    if ahead not in gates and (ahead in dark) != in_dark:
        beyond = ahead[0] + way[0], ahead[1] + way[1]
        if not (is_loose(stage, state, ahead) and is_loose(stage, state, beyond) and (beyond in dark) == in_dark):
            return [state]
        dark = dark ^ {ahead, beyond}
    return [State(ahead, in_dark, dark, tuple(gem for gem in gems if gem != ahead), gates)]


def is_won(stage: Stage, state: State) -> bool:
    return not state.gems


def shape(rows: str) -> np.ndarray:
    return np.array([[mark == "#" for mark in row] for row in rows.split()])


def paint(board: np.ndarray, x: int, y: int, mask: np.ndarray, colour: int) -> None:
    height, width = mask.shape
    board[y : y + height, x : x + width][mask] = colour


WALKER = shape("........ ..####.. .######. .#.##.#. .######. .######. .#.##.#. ........")
GEM = shape("........ ...##... ..####.. .######. .######. ..####.. ...##... ........")
RIVET = shape("........ .##..##. .##..##. ........ ........ .##..##. .##..##. ........")
HALF = shape("........ ......#. .....##. ....###. ...####. ..#####. .######. ........")


def corner(stage: Stage, cell: Cell) -> Cell:
    return stage.origin[0] + TILE * cell[0], stage.origin[1] + TILE * cell[1]


def backdrop(stage: Stage) -> np.ndarray:
    board = np.full((64, 64), PURPLE, dtype=np.int8)
    for cell, tile in stage.tiles.items():
        x, y = corner(stage, cell)
        board[y : y + TILE, x : x + TILE] = BLACK if tile == "+" else WHITE
        if tile in RIVETS:
            paint(board, x, y, RIVET, GREY)
    return board


def draw(board: np.ndarray, stage: Stage, state: State) -> None:
    for cell in state.dark:
        if stage.tiles[cell] != "+":
            x, y = corner(stage, cell)
            board[y : y + TILE, x : x + TILE] = BLACK
    for cell in state.gems:
        x, y = corner(stage, cell)
        paint(board, x, y, GEM, GREEN)
    for cell in state.gates:
        x, y = corner(stage, cell)
        board[y : y + TILE, x : x + TILE] = ORANGE if stage.tiles[cell] == "1" else BLUE
        if cell != state.cell:
            board[y + 1 : y + 7, x + 1 : x + 7] = WHITE
            paint(board, x, y, HALF, BLACK)
    x, y = corner(stage, state.cell)
    paint(board, x, y, WALKER, WHITE if state.in_dark else BLACK)


class Yn58(ARCBaseGame):
    def __init__(self) -> None:
        self.backdrops = [backdrop(stage) for stage in STAGES]
        levels = [Level(sprites=[Sprite(pixels=board.copy(), name="board")]) for board in self.backdrops]
        super().__init__(game_id="yn58", levels=levels, camera=Camera(), available_actions=[1, 2, 3, 4, 5, 7])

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
        if self.action.id in KEYS:
            return play(self.stage, self.now, KEYS[self.action.id])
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
