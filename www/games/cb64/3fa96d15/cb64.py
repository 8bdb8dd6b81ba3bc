"""Roll a painted cube.

Goal: fill every socket by rolling the face of its colour down onto it.
Actions: the arrows roll the cube. Its top and four sides can be seen; the face underneath must be remembered.
Endings: a level is lost when the cube rolls off the floor or the bar of actions runs out.

A puddle paints the face that lands in it. A cracked tile falls once the cube has left it. A turntable gives the cube a
quarter turn clockwise. On ice the cube slides on without turning over.
"""

from typing import NamedTuple

import numpy as np
from arcengine import ARCBaseGame, Camera, GameAction, Level, Sprite

Cell = tuple[int, int]

WHITE, SILVER, SLATE, CHARCOAL, BLACK = 0, 1, 3, 4, 5
PINK, RED, BLUE, SKY, YELLOW, GREEN, PURPLE = 7, 8, 9, 10, 11, 14, 15
KEYS = {
    GameAction.ACTION1: (0, -1),
    GameAction.ACTION2: (0, 1),
    GameAction.ACTION3: (-1, 0),
    GameAction.ACTION4: (1, 0),
}
BAR = WHITE
TILE = 8

# In a plan: # nothing, @ the cube, x cracked tile, t turntable, = ice, and these.
SOCKETS = {"R": RED, "Y": YELLOW, "G": GREEN}
PUDDLES = {"r": RED, "y": YELLOW, "g": GREEN}

# Faces are kept in the order top, bottom, north, south, west, east. A turn says where each comes from.
ROLLS = {
    (0, -1): (3, 2, 0, 1, 4, 5),
    (0, 1): (2, 3, 1, 0, 4, 5),
    (-1, 0): (5, 4, 2, 3, 0, 1),
    (1, 0): (4, 5, 2, 3, 1, 0),
}
SPIN = (0, 1, 4, 5, 3, 2)


class State(NamedTuple):
    cell: Cell
    faces: tuple[int, ...]
    filled: frozenset[Cell]
    fallen: frozenset[Cell]
    lean: Cell = (0, 0)  # Between two cells, the way that it is going.


class Stage(NamedTuple):
    budget: int
    tiles: dict[Cell, str]
    sockets: list[Cell]
    origin: Cell
    start: State


def parse(budget: int, plan: str) -> Stage:
    """A plan's first line is the cube's six faces."""
    faces, *rows = plan.split()
    tiles = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "#"}
    cube = next(cell for cell, mark in tiles.items() if mark == "@")
    start = State(cube, tuple(PUDDLES.get(mark, WHITE) for mark in faces), frozenset(), frozenset())
    origin = (64 - TILE * len(rows[0])) // 2, (61 - TILE * len(rows)) // 2
    return Stage(budget, tiles, [cell for cell, mark in tiles.items() if mark in SOCKETS], origin, start)


STAGES: list[Stage] = [
    # The red face comes down on the socket, but not by the straight way.
    parse(
        30,
        """
        r.....
        .....
        @...R
        .....
        """,
    ),
    # Two faces, two sockets.
    parse(
        45,
        """
        r....y
        #Y..#
        .....
        ..#..
        ..@..
        #..R#
        """,
    ),
    # A blank cube, and puddles.
    parse(
        50,
        """
        ......
        #...#
        .....
        ..#.@
        yrRY.
        #...#
        """,
    ),
    # Cracked tiles.
    parse(
        50,
        """
        g.r...
        ......
        @#.x.R
        .xG#x.
        ...x..
        """,
    ),
    # Turntables.
    parse(
        55,
        """
        y...g.
        ##.####
        .....t.
        ##Y#.##
        G.t@.##
        """,
    ),
    # Ice.
    parse(
        55,
        """
        r..y..
        ......#
        .@....R
        =.#=#..
        ...=.#.
        .....Y=
        """,
    ),
    # Everything together.
    parse(
        80,
        """
        g.....
        #r.x.#.
        .#x...@
        ..R..=.
        .t.#=..
        .....G.
        """,
    ),
]


def play(stage: Stage, state: State, way: Cell) -> list[State]:
    cell, faces, filled, fallen, _ = state
    film = [State(cell, faces, filled, fallen, way)]
    if stage.tiles[cell] == "x":
        fallen = fallen | {cell}
    cell = cell[0] + way[0], cell[1] + way[1]
    faces = tuple(faces[face] for face in ROLLS[way])
    while stage.tiles.get(cell) == "=":
        film.append(State(cell, faces, filled, fallen))
        cell = cell[0] + way[0], cell[1] + way[1]
    tile = stage.tiles.get(cell, "#")
    if tile == "t":
        film += [State(cell, faces, filled, fallen)] * 3
        faces = tuple(faces[face] for face in SPIN)
    elif tile in PUDDLES:
        faces = (faces[0], PUDDLES[tile], *faces[2:])
    elif SOCKETS.get(tile) == faces[1]:
        filled = filled | {cell}
    return [*film, State(cell, faces, filled, fallen)]


def is_won(stage: Stage, state: State) -> bool:
    return len(state.filled) == len(stage.sockets)


def is_lost(stage: Stage, state: State) -> bool:
    return state.cell not in stage.tiles or state.cell in state.fallen


def shape(rows: str) -> np.ndarray:
    return np.array([[mark == "#" for mark in row] for row in rows.split()])


def paint(board: np.ndarray, x: int, y: int, mask: np.ndarray, colour: int) -> None:
    height, width = mask.shape
    board[y : y + height, x : x + width][mask] = colour


SOCKET = shape("........ .######. .#....#. .#....#. .#....#. .#....#. .######. ........")
FLOORS = {
    "x": (shape("...#.... ...#.... ....#..# ##..###. ..##.... ...#.... ..#.#... ..#..#.."), BLACK),
    "t": (shape("........ .####.#. ......#. .#....#. .#....#. .#...... .#.####. ........"), PINK),
    "=": (shape("######## ###.#### ##.##### #.###.## ####.### ###.#### ######## ########"), SKY),
}
PUDDLE = shape("........ ...##.#. .####... .#####.. ..#####. ...###.. .#...... ........")


def corner(stage: Stage, cell: Cell) -> Cell:
    return stage.origin[0] + TILE * cell[0], stage.origin[1] + TILE * cell[1]


def backdrop(stage: Stage) -> np.ndarray:
    board = np.full((64, 64), BLUE, dtype=np.int8)
    for cell, tile in stage.tiles.items():
        x, y = corner(stage, cell)
        board[y : y + TILE + 2, x : x + TILE] = BLACK
        board[y : y + TILE, x : x + TILE] = SLATE if sum(cell) % 2 else CHARCOAL
        if tile in SOCKETS:
            paint(board, x, y, SOCKET, SOCKETS[tile])
        elif tile in PUDDLES:
            paint(board, x, y, PUDDLE, PUDDLES[tile])
        elif tile in FLOORS:
            if tile == "x":
                board[y : y + TILE, x : x + TILE] = PURPLE
            paint(board, x, y, *FLOORS[tile])
    return board


def draw(board: np.ndarray, stage: Stage, state: State) -> None:
    for cell in state.filled:
        x, y = corner(stage, cell)
        board[y + 1 : y + 7, x + 1 : x + 7] = SOCKETS[stage.tiles[cell]]
    for cell in state.fallen:
        x, y = corner(stage, cell)
        above, below = (cell[0], cell[1] - 1), (cell[0], cell[1] + 1)
        board[y : y + TILE + (0 if below in stage.tiles else 2), x : x + TILE] = BLUE
        if above in stage.tiles and above not in state.fallen:
            board[y : y + 2, x : x + TILE] = BLACK
    x, y = corner(stage, state.cell)
    x, y = min(max(x + 4 * state.lean[0], 0), 64 - TILE), min(max(y + 4 * state.lean[1], 0), 62 - TILE)
    if is_lost(stage, state):
        paint(board, x, y, PUDDLE, WHITE)  # A splash.
        return
    top, _, north, south, west, east = [SILVER if face == WHITE else face for face in state.faces]
    board[y : y + TILE, x : x + TILE] = BLACK
    board[y : y + 2, x + 2 : x + 6] = north
    board[y + 6 : y + 8, x + 2 : x + 6] = south
    board[y + 2 : y + 6, x : x + 2] = west
    board[y + 2 : y + 6, x + 6 : x + 8] = east
    board[y + 2 : y + 6, x + 2 : x + 6] = WHITE if top == SILVER else top


class Cb64(ARCBaseGame):
    def __init__(self) -> None:
        self.backdrops = [backdrop(stage) for stage in STAGES]
        levels = [Level(sprites=[Sprite(pixels=board.copy(), name="board")]) for board in self.backdrops]
        super().__init__(game_id="cb64", levels=levels, camera=Camera(), available_actions=[1, 2, 3, 4])

    def on_set_level(self, level: Level) -> None:
        self.stage = STAGES[self.level_index]
        self.now = self.stage.start
        self.film: list[State] = []
        self.actions_left = self.stage.budget
        self.show(self.now, BAR)

    def respond(self) -> list[State]:
        """The states that the action passes through, one a frame."""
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
