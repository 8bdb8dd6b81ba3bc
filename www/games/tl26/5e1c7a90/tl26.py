"""Tilt a tray of balls.

Goal: bring every coloured ball to rest in a ring of its colour, all at once.
Actions: the arrows tilt the tray, and every ball rolls until something stops it. Undo takes back a tilt.
Endings: a level is lost when a coloured ball drops into a pit or the bar of actions runs out.

Grey stones roll too, and plug the pit that they drop into. Sand stops whatever rolls onto it. A gate lets only its own
colour through. A pool dyes the balls that cross it.
"""

from typing import NamedTuple

import numpy as np
from arcengine import ARCBaseGame, Camera, GameAction, Level, Sprite

Cell = tuple[int, int]

WHITE, SILVER, GREY, SLATE, CHARCOAL, BLACK = 0, 1, 2, 3, 4, 5
RED, BLUE, YELLOW, GREEN = 8, 9, 11, 14
KEYS = {
    GameAction.ACTION1: (0, -1),
    GameAction.ACTION2: (0, 1),
    GameAction.ACTION3: (-1, 0),
    GameAction.ACTION4: (1, 0),
}
BAR = YELLOW
TILE = 7

# In a plan: # wall, O pit, : sand, s stone, and these.
BALLS = {"r": RED, "b": BLUE, "s": GREY}
RINGS = {"R": RED, "B": BLUE, "G": GREEN}
GATES = {"1": RED, "2": BLUE}
POOLS = {"~": GREEN}


class State(NamedTuple):
    balls: tuple[tuple[Cell, int], ...]  # Each with its colour, in order of cell.
    plugged: tuple[Cell, ...]
    dropped: bool


class Stage(NamedTuple):
    budget: int
    tiles: dict[Cell, str]
    rings: list[tuple[Cell, int]]
    origin: Cell
    start: State


def parse(budget: int, plan: str) -> Stage:
    rows = plan.split()
    tiles = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "#"}
    balls = sorted((cell, BALLS[mark]) for cell, mark in tiles.items() if mark in BALLS)
    rings = [(cell, RINGS[mark]) for cell, mark in tiles.items() if mark in RINGS]
    origin = (64 - TILE * len(rows[0])) // 2, (62 - TILE * len(rows)) // 2
    return Stage(budget, tiles, rings, origin, State(tuple(balls), (), False))


STAGES: list[Stage] = [
    # A ball rolls until it meets a wall.
    parse(
        30,
        """
        r...##
        ###.##
        #....#
        #.####
        #....R
        """,
    ),
    # Two balls, which stop each other, and pits.
    parse(
        40,
        """
        #.b#.O
        O.r...
        ......
        ......
        .R#..#
        ..B#O.
        """,
    ),
    # A stone plugs a pit.
    parse(
        45,
        """
        #....#
        s..#..
        ...r##
        #.O...
        ...R#.
        .O.O..
        """,
    ),
    # Sand.
    parse(
        50,
        """
        ....#..
        ...:.#O
        RB..:..
        ...#...
        ....#.#
        :r..b..
        """,
    ),
    # Gates.
    parse(
        55,
        """
        ...R2.O
        1......
        B...#.#
        2...#.1
        ..#...b
        .#...r.
        """,
    ),
    # A pool: one ball must cross it, and the other must not.
    parse(
        60,
        """
        ..G##R.
        .#.....
        ..:..~#
        ......r
        .......
        ..r#...
        #...O..
        """,
    ),
    # Everything together.
    parse(
        70,
        """
        sr....#
        .bO1...
        #..#..:
        .......
        ...2...
        ..B#..~
        ...##.G
        """,
    ),
]


def play(stage: Stage, state: State, way: Cell) -> list[State]:
    """Rolls all balls together, a cell a frame."""
    dx, dy = way
    film: list[State] = []
    stuck: list[Cell] = []
    while not state.dropped:
        balls: dict[Cell, int] = {}
        plugged, dropped, rolled = state.plugged, False, False
        # The leading ball goes first, to make room for those behind it.
        for cell, colour in state.balls[::-1] if dx + dy > 0 else state.balls:
            ahead = cell[0] + dx, cell[1] + dy
            tile = stage.tiles.get(ahead)
            if tile is None or ahead in balls or cell in stuck or GATES.get(tile, colour) != colour:
                balls[cell] = colour
                continue
            rolled = True
            if tile == ":":
                stuck.append(ahead)
            if tile != "O" or ahead in plugged:
                balls[ahead] = colour if colour == GREY else POOLS.get(tile, colour)
            elif colour == GREY:
                plugged = (*plugged, ahead)
            else:
                dropped = True
        if not rolled:
            break
        state = State(tuple(sorted(balls.items())), plugged, dropped)
        film.append(state)
    return film or [state]


def is_won(stage: Stage, state: State) -> bool:
    return not state.dropped and all(ring in state.balls for ring in stage.rings)


def is_lost(stage: Stage, state: State) -> bool:
    return state.dropped


def shape(rows: str) -> np.ndarray:
    return np.array([[mark == "#" for mark in row] for row in rows.split()])


def paint(board: np.ndarray, x: int, y: int, mask: np.ndarray, colour: int) -> None:
    height, width = mask.shape
    board[y : y + height, x : x + width][mask] = colour


BALL = shape("....... ..###.. .#####. .#####. .#####. ..###.. .......")
SHINE = shape("... ... ..#")
RING = shape(".#####. #.....# #.....# #.....# #.....# #.....# .#####.")
PIT = shape(".#####. ####### ####### ####### ####### ####### .#####.")
SAND = shape("#.#.#.# .#.#.#. #.#.#.# .#.#.#. #.#.#.# .#.#.#. #.#.#.#")
GATE = shape(".#.#.#. ####### .#.#.#. ####### .#.#.#. ####### .#.#.#.")
POOL = shape("####### #..#### ####..# ####### #..#### ####..# #######")


def corner(stage: Stage, cell: Cell) -> Cell:
    return stage.origin[0] + TILE * cell[0], stage.origin[1] + TILE * cell[1]


def backdrop(stage: Stage) -> np.ndarray:
    board = np.full((64, 64), SLATE, dtype=np.int8)
    for cell in stage.tiles:
        x, y = corner(stage, cell)
        board[y - 1 : y + TILE + 1, x - 1 : x + TILE + 1] = CHARCOAL
    for cell, tile in stage.tiles.items():
        x, y = corner(stage, cell)
        board[y : y + TILE, x : x + TILE] = WHITE
        board[y + 3, x + 3] = SILVER
        for colours, mask in (RINGS, RING), (GATES, GATE), (POOLS, POOL), ({"O": BLACK}, PIT), ({":": YELLOW}, SAND):
            if tile in colours:
                paint(board, x, y, mask, colours[tile])
    return board


def draw(board: np.ndarray, stage: Stage, state: State) -> None:
    for cell in state.plugged:
        x, y = corner(stage, cell)
        paint(board, x, y, PIT, SILVER)
    for cell, colour in state.balls:
        x, y = corner(stage, cell)
        paint(board, x, y, BALL, colour)
        paint(board, x, y, SHINE, WHITE)


class Tl26(ARCBaseGame):
    def __init__(self) -> None:
        self.backdrops = [backdrop(stage) for stage in STAGES]
        levels = [Level(sprites=[Sprite(pixels=board.copy(), name="board")]) for board in self.backdrops]
        super().__init__(game_id="tl26", levels=levels, camera=Camera(), available_actions=[1, 2, 3, 4, 7])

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
