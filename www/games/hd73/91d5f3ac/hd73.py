"""Herd animals with a dog.

Goal: get an animal onto every bed of straw, where it lies down for good.
Actions: the arrows move the dog. A sheep that then sees it within two cells, along a row or column, steps away.
Interact barks: every animal that sees the dog, however far off, bolts until something stops it.
Endings: a level is lost when an animal runs into water or the bar of actions runs out.

A pig is curious, and steps towards the dog instead, from any distance. The dog jumps hurdles, which stop animals but
not their sight. Trees and other animals block both.
"""

from typing import NamedTuple

import numpy as np
from arcengine import ARCBaseGame, Camera, GameAction, Level, Sprite

Cell = tuple[int, int]

WHITE, GREY, SLATE, CHARCOAL, BLACK = 0, 2, 3, 4, 5
MAGENTA, PINK, RED, BLUE, SKY, YELLOW, ORANGE, MAROON, GREEN = 6, 7, 8, 9, 10, 11, 12, 13, 14
INTERACT = (0, 0)
KEYS = {
    GameAction.ACTION1: (0, -1),
    GameAction.ACTION2: (0, 1),
    GameAction.ACTION3: (-1, 0),
    GameAction.ACTION4: (1, 0),
    GameAction.ACTION5: INTERACT,
}
BAR = YELLOW
TILE = 7
WAYS = [(0, -1), (0, 1), (-1, 0), (1, 0)]

# In a plan: # tree, ~ water, = hurdle, B bed, @ the dog, s sheep, p pig.


class State(NamedTuple):
    dog: Cell
    animals: tuple[tuple[Cell, str], ...]  # Each with its kind, in order of cell.
    barking: bool = False


class Stage(NamedTuple):
    budget: int
    tiles: dict[Cell, str]
    size: Cell
    start: State


def parse(budget: int, plan: str) -> Stage:
    rows = plan.split()
    tiles = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    dog = next(cell for cell, mark in tiles.items() if mark == "@")
    animals = sorted((cell, mark) for cell, mark in tiles.items() if mark in "sp")
    return Stage(budget, tiles, (len(rows[0]), len(rows)), State(dog, tuple(animals)))


STAGES: list[Stage] = [
    # A sheep walks away from the dog.
    parse(
        30,
        """
        #....B#
        .......
        @..s..#
        #.....#
        """,
    ),
    # Two sheep, and water.
    parse(
        55,
        """
        ~~....~
        ..B....
        ...#...
        @...ss.
        ~......
        ~~.B..~
        """,
    ),
    # Only a bark carries across the river.
    parse(
        50,
        """
        ...~.B.@
        ...~....
        B.s~.#s.
        ...~....
        ...~..#.
        """,
    ),
    # A pig follows.
    parse(
        55,
        """
        #.~p..#
        .@...s.
        .~.B.B.
        .......
        .......
        """,
    ),
    # Hurdles.
    parse(
        65,
        """
        BB.....
        ....==.
        s.@....
        .=...s=
        ~......
        ~~.=...
        """,
    ),
    # Everything together.
    parse(
        80,
        """
        ~=p..~.
        ....s.B
        B.=....
        ~..#..=
        .Bs.~.@
        ..~....
        """,
    ),
]


def watchers(stage: Stage, dog: Cell, animals: dict[Cell, str]) -> list[tuple[Cell, Cell, int]]:
    """The animals that see the dog: each one's cell, the way that leads from the dog, and the distance."""
    found = []
    for dx, dy in WAYS:
        for distance in range(1, 9):
            cell = dog[0] + dx * distance, dog[1] + dy * distance
            if cell in animals:
                found.append((cell, (dx, dy), distance))
            if cell in animals or stage.tiles.get(cell, "#") == "#":
                break
    return found


def play(stage: Stage, state: State, way: Cell) -> list[State]:
    animals = dict(state.animals)
    barking = way == INTERACT
    dog = state.dog[0] + way[0], state.dog[1] + way[1]
    if stage.tiles.get(dog, "#") in "#~" or dog in animals:
        return [state]
    runners: list[tuple[Cell, Cell]] = []
    for cell, (dx, dy), distance in watchers(stage, dog, animals):
        if animals[cell] == "p" and not barking:
            runners.append((cell, (-dx, -dy)))
        elif barking or distance <= 2:
            runners.append((cell, (dx, dy)))
    film = [State(dog, state.animals, barking)]
    while runners:
        moved = []
        for cell, (dx, dy) in runners:
            ahead = cell[0] + dx, cell[1] + dy
            free = stage.tiles.get(ahead, "#") not in "#=" and ahead not in animals and ahead != dog
            if free and stage.tiles[cell] not in "B~":
                animals[ahead] = animals.pop(cell)
                moved.append((ahead, (dx, dy)))
        if moved or barking:
            film.append(State(dog, tuple(sorted(animals.items())), barking))
        runners = moved if barking else []
    return [*film, State(dog, film[-1].animals)] if barking else film


def is_won(stage: Stage, state: State) -> bool:
    return all(stage.tiles[cell] == "B" for cell, _ in state.animals)


def is_lost(stage: Stage, state: State) -> bool:
    return any(stage.tiles[cell] == "~" for cell, _ in state.animals)


def shape(rows: str) -> np.ndarray:
    return np.array([[mark == "#" for mark in row] for row in rows.split()])


def paint(board: np.ndarray, x: int, y: int, mask: np.ndarray, colour: int) -> None:
    height, width = mask.shape
    board[y : y + height, x : x + width][mask] = colour


TREE = shape("..###.. .#####. ####### ####### .#####. ....... .......")
TRUNK = shape("....... ....... ....... ....... ....... ...#... ..###..")
HURDLE = shape("....... .#...#. ####### .#...#. ####### .#...#. .......")
STRAW = shape(".#####. ##.#### #####.# #.##### ####.## ####### .#####.")
WAVE = shape("....... .##.... ....... ....... ...###. ....... .......")
BODY = shape("....... ..###.. .#####. ######. ######. .####.. .......")
HEAD = shape("....... ....... .....## .....## ....... ....... .#..#..")
DOG = shape("....#.# #...### #...### .#####. .#####. .#...#. .#...#.")
BIB = shape("....... ....... .....#. ....##. ....... ....... .......")


def corner(stage: Stage, cell: Cell) -> Cell:
    return (64 - TILE * stage.size[0]) // 2 + TILE * cell[0], (62 - TILE * stage.size[1]) // 2 + TILE * cell[1]


def backdrop(stage: Stage) -> np.ndarray:
    board = np.full((64, 64), SLATE, dtype=np.int8)
    (left, top), (right, bottom) = corner(stage, (0, 0)), corner(stage, stage.size)
    board[top - 1 : bottom + 1, left - 1 : right + 1] = MAROON
    for cell, tile in stage.tiles.items():
        x, y = corner(stage, cell)
        board[y : y + TILE, x : x + TILE] = BLUE if tile == "~" else GREEN
        if tile == "#":
            paint(board, x, y, TREE, CHARCOAL)
            paint(board, x, y, TRUNK, MAROON)
        elif tile == "~":
            paint(board, x, y, WAVE, SKY)
        elif tile == "=":
            paint(board, x, y, HURDLE, MAROON)
        elif tile == "B":
            board[y + 1 : y + 6, x + 1 : x + 6] = ORANGE
            paint(board, x, y, STRAW, YELLOW)
        else:
            board[y + 3, x + 3] = GREY
    return board


def draw(board: np.ndarray, stage: Stage, state: State) -> None:
    if state.barking:
        x, y = corner(stage, state.dog)
        (left, top), (right, bottom) = corner(stage, (0, 0)), corner(stage, stage.size)
        board[y + 3, left:right:2] = WHITE
        board[top:bottom:2, x + 3] = WHITE
    for cell, kind in state.animals:
        x, y = corner(stage, cell)
        paint(board, x, y, BODY, WHITE if kind == "s" else PINK)
        paint(board, x, y, HEAD, BLACK if kind == "s" else MAGENTA)
    x, y = corner(stage, state.dog)
    paint(board, x, y, DOG, BLACK)
    paint(board, x, y, BIB, WHITE)


class Hd73(ARCBaseGame):
    def __init__(self) -> None:
        self.backdrops = [backdrop(stage) for stage in STAGES]
        levels = [Level(sprites=[Sprite(pixels=board.copy(), name="board")]) for board in self.backdrops]
        super().__init__(game_id="hd73", levels=levels, camera=Camera(), available_actions=[1, 2, 3, 4, 5])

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
