"""Steer beams of light with mirrors.

Goal: light every bulb in its own colour, all at once.
Actions: a click turns a mirror. Mirrors on pink mounts turn together.
Endings: a level is lost when a beam touches a mine or the bar of actions runs out.

A prism splits a beam to both sides. A pane tints the beam that crosses it. Beams that meet in a bulb mix like paint.
"""

from typing import NamedTuple

import numpy as np
from arcengine import ARCBaseGame, Camera, GameAction, Level, Sprite

Cell = tuple[int, int]
Box = tuple[int, int, int, int]  # Left, top, width and height on the board.

WHITE, GREY, SLATE, CHARCOAL, BLACK = 0, 2, 3, 4, 5
PINK, RED, BLUE, SKY, YELLOW, ORANGE, MAROON, GREEN, PURPLE = 7, 8, 9, 10, 11, 12, 13, 14, 15
BAR = SKY
TILE = 7
LEFT, TOP = 4, 3

# Light is a set of primaries, as bits: 1 red, 2 yellow, 4 blue.
LIGHT = [CHARCOAL, RED, YELLOW, ORANGE, BLUE, PURPLE, GREEN, WHITE]

# In a plan: # wall, * mine, + prism, and these. A mirror is true when it rises to the right.
LAMPS = {">": ((1, 0), 2), "<": ((-1, 0), 4), "v": ((0, 1), 1)}
BULBS = {"R": 1, "Y": 2, "O": 3, "B": 4, "P": 5, "G": 6}
PANES = {"r": 1, "b": 4}
MIRRORS = {"/": True, "`": False, "1": True, "0": False}
LINKED = "01"

State = tuple[bool, ...]  # How each mirror stands.
Ray = tuple[Cell, Cell, int]  # The cell that it leaves, its way and its light.


class Stage(NamedTuple):
    budget: int
    tiles: dict[Cell, str]
    mirrors: dict[Cell, int]
    lamps: list[Ray]
    bulbs: dict[Cell, int]
    buttons: list[Box]
    start: State


def corner(cell: Cell) -> Cell:
    return LEFT + TILE * cell[0], TOP + TILE * cell[1]


def parse(budget: int, plan: str) -> Stage:
    tiles = {(x, y): mark for y, row in enumerate(plan.split()) for x, mark in enumerate(row) if mark != "#"}
    mirrors = [cell for cell, mark in tiles.items() if mark in MIRRORS]
    return Stage(
        budget,
        tiles,
        {cell: number for number, cell in enumerate(mirrors)},
        [(cell, *LAMPS[mark]) for cell, mark in tiles.items() if mark in LAMPS],
        {cell: BULBS[mark] for cell, mark in tiles.items() if mark in BULBS},
        [(*corner(cell), TILE, TILE) for cell in mirrors],
        tuple(MIRRORS[tiles[cell]] for cell in mirrors),
    )


STAGES: list[Stage] = [
    # A click turns a mirror.
    parse(
        20,
        """
        ########
        #......#
        #>../..#
        #......#
        #......#
        #.../.Y#
        #......#
        ########
        """,
    ),
    # A prism feeds two bulbs.
    parse(
        30,
        """
        #......#
        .Y..Y./.
        ........
        >./.....
        ./..+.`.
        ........
        ../.`./.
        #......#
        """,
    ),
    # Mines: prepare the path before letting the light in.
    parse(
        30,
        """
        ......##
        >.../.##
        ........
        .`..`..*
        ......Y.
        ..##....
        */....`.
        ......*.
        """,
    ),
    # Panes tint the light.
    parse(
        35,
        """
        #......#
        ...`.r/.
        .`.../..
        ......R.
        >..+....
        ........
        ./b`.B..
        #......#
        """,
    ),
    # Two lamps, one bulb.
    parse(
        35,
        """
        ........
        ........
        /`.../..
        >../....
        ........
        .G.`...<
        .......*
        .../.`..
        """,
    ),
    # Linked mirrors.
    parse(
        45,
        """
        ...v.`/.
        ........
        *`.1.0`.
        >.O.....
        ..1..../
        ........
        ...../.`
        ........
        """,
    ),
]


class Glow(NamedTuple):
    beams: list[tuple[Cell, Cell, int]]  # Straight stretches: from, to and light.
    lit: dict[Cell, int]
    mines: list[Cell]


def shine(stage: Stage, state: State) -> Glow:
    """Follows the light from every lamp."""
    glow = Glow([], {}, [])
    rays = list(stage.lamps)
    for source, (dx, dy), light in rays:  # The list grows as rays bend and split.
        x, y = source
        while stage.tiles.get((x + dx, y + dy)) == ".":
            x, y = x + dx, y + dy
        cell = x + dx, y + dy
        tile = stage.tiles.get(cell, "#")
        glow.beams.append((source, cell, light))
        onward: list[Ray] = []
        if tile in MIRRORS:
            onward = [(cell, (-dy, -dx) if state[stage.mirrors[cell]] else (dy, dx), light)]
        elif tile == "+":
            onward = [(cell, (dy, dx), light), (cell, (-dy, -dx), light)]
        elif tile in PANES:
            onward = [(cell, (dx, dy), PANES[tile])]
        elif tile in BULBS:
            glow.lit[cell] = glow.lit.get(cell, 0) | light
        elif tile == "*":
            glow.mines.append(cell)
        for ray in onward:
            if ray not in rays:
                rays.append(ray)
    return glow


def play(stage: Stage, state: State, button: int) -> list[State]:
    linked = [number for cell, number in stage.mirrors.items() if stage.tiles[cell] in LINKED]
    turned = linked if button in linked else [button]
    return [tuple(rises != (number in turned) for number, rises in enumerate(state))]


def is_won(stage: Stage, state: State) -> bool:
    glow = shine(stage, state)
    return glow.lit == stage.bulbs and not glow.mines


def is_lost(stage: Stage, state: State) -> bool:
    return bool(shine(stage, state).mines)


def shape(rows: str) -> np.ndarray:
    return np.array([[mark == "#" for mark in row] for row in rows.split()])


def paint(board: np.ndarray, x: int, y: int, mask: np.ndarray, colour: int) -> None:
    height, width = mask.shape
    board[y : y + height, x : x + width][mask] = colour


MOUNT = shape(".#####. #.....# #.....# #.....# #.....# #.....# .#####.")
RISING = shape("....... .....#. ....#.. ...#... ..#.... .#..... .......")
FALLING = shape("....... .#..... ..#.... ...#... ....#.. .....#. .......")
BULB = shape("..###.. .#####. ####### ####### ####### .#####. ..###..")
CORE = shape("....... ..###.. .#####. .#####. .#####. ..###.. .......")
PRISM = shape("...#... ..#.#.. .#...#. #..#..# .#...#. ..#.#.. ...#...")
MINE = shape("#..#..# .#####. .##.##. ##...## .##.##. .#####. #..#..#")
PANE = shape("....... .#.#.#. ..#.#.. .#.#.#. ..#.#.. .#.#.#. .......")


def backdrop(stage: Stage) -> np.ndarray:
    board = np.full((64, 64), CHARCOAL, dtype=np.int8)
    for cell, tile in stage.tiles.items():
        x, y = corner(cell)
        board[y : y + TILE, x : x + TILE] = BLACK
        board[y + 3, x + 3] = CHARCOAL
        if tile in MIRRORS:
            paint(board, x, y, MOUNT, PINK if tile in LINKED else SLATE)
        elif tile in PANES:
            paint(board, x, y, PANE, LIGHT[PANES[tile]])
        elif tile in LAMPS:
            board[y : y + TILE, x : x + TILE] = GREY
            board[y + 2 : y + 5, x + 2 : x + 5] = LIGHT[LAMPS[tile][1]]
        elif tile == "+":
            paint(board, x, y, PRISM, SKY)
        elif tile == "*":
            paint(board, x, y, MINE, MAROON)
    return board


def draw(board: np.ndarray, stage: Stage, state: State) -> None:
    glow = shine(stage, state)
    for source, end, light in glow.beams:
        (x1, y1), (x2, y2) = corner(source), corner(end)
        if end not in stage.tiles:  # Stop at the face of the wall.
            x2 += 4 * ((x1 > x2) - (x1 < x2))
            y2 += 4 * ((y1 > y2) - (y1 < y2))
        board[min(y1, y2) + 3 : max(y1, y2) + 4, min(x1, x2) + 3 : max(x1, x2) + 4] = LIGHT[light]
    for (x, y, _, _), rises in zip(stage.buttons, state, strict=True):
        paint(board, x, y, RISING if rises else FALLING, WHITE)
    for cell, wanted in stage.bulbs.items():
        x, y = corner(cell)
        paint(board, x, y, BULB, LIGHT[wanted])
        paint(board, x, y, CORE, LIGHT[glow.lit.get(cell, 0)])
    for cell in glow.mines:
        x, y = corner(cell)
        paint(board, x, y, MINE, RED)


class Pr31(ARCBaseGame):
    def __init__(self) -> None:
        self.backdrops = [backdrop(stage) for stage in STAGES]
        levels = [Level(sprites=[Sprite(pixels=board.copy(), name="board")]) for board in self.backdrops]
        super().__init__(game_id="pr31", levels=levels, camera=Camera(), available_actions=[6])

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
