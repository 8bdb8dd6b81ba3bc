"""Seeded calls on every part of the engine. It prints each result, so that two engines can be compared."""

import copy
import random
import zlib

import numpy as np
from arcengine import (
    ActionInput,
    ARCBaseGame,
    BlockingMode,
    Camera,
    GameAction,
    GameState,
    InteractionMode,
    Level,
    PlaceableArea,
    Sprite,
    ToggleableUserDisplay,
)

R = random.Random(7)
TAGS = ["a", "b", "sys_static", "sys_click", "sys_every_pixel"]


class Blinking(Sprite):
    def render(self):
        return np.where(super().render() == 3, 9, super().render())


class Lifted(Sprite):
    @property
    def y(self):
        return self._y - 2

    @property
    def is_visible(self):
        return self._x % 3 > 0

    @property
    def width(self):
        return 1


class Shy(Sprite):
    def collides_with(self, other, ignoreMode=False):
        return other.x > self.x and super().collides_with(other, ignoreMode)

    def set_scale(self, scale):
        return super().set_scale(abs(scale))


class Painted(Camera):
    def _raw_render(self, sprites):
        return super()._raw_render(sprites[::-1]).astype(np.int32)[::-1] + 1


class Game(ARCBaseGame):
    def step(self):
        self.waited = getattr(self, "waited", 0) + 1
        if self.action.id == GameAction.ACTION1:
            self.next_level()
        elif self.action.id == GameAction.ACTION2:
            self.lose()
        elif self.action.id == GameAction.ACTION3 and self.waited % 3:
            self.camera.move(1, 0)
            return
        self.complete_action()


def show(value):
    if isinstance(value, Sprite):
        names = "name x y layer scale rotation mirror_ud mirror_lr blocking interaction is_visible is_collidable"
        return [getattr(value, name) for name in names.split()] + [sorted(value.tags), show(value.pixels)]
    if isinstance(value, np.ndarray):
        return value.shape, str(value.dtype), zlib.crc32(value.astype(np.int8).tobytes())
    if isinstance(value, Level):
        return value.name, value.grid_size, value.get_data("k"), show(value.get_sprites())
    if isinstance(value, ActionInput):
        return value.id, value.data
    if isinstance(value, (list, tuple)):
        return [show(each) for each in value]
    if hasattr(value, "levels_completed"):
        boards = [np.array(board) for board in value.frame]
        return value.state, value.levels_completed, value.win_levels, value.full_reset, show(boards)
    return sorted(value) if isinstance(value, set) else value


def near():
    return R.choice([R.randint(-4, 12)] * 6 + [np.int64(R.randint(0, 9)), R.randint(0, 20) / 2])


def pixels():
    height, width = R.choice([1, 2, 4, 6]), R.choice([1, 2, 3, 6])
    cells = [[R.choice([-1, -1, 1, 3, 3, 7, 12] + [-2] * (R.random() < 0.1)) for _ in range(width)] for _ in range(height)]
    return R.choice([cells, cells, np.array(cells), np.array(cells, np.int8).T, np.array(cells, np.int8)[::-1]])


def new_sprite():
    return R.choice([Sprite] * 6 + [Blinking, Lifted, Shy])(
        pixels(),
        name=R.choice("pqr"),
        x=near(),
        y=near(),
        layer=R.randint(-1, 2),
        scale=R.choice([1, 1, 1, 2, 3]),
        rotation=R.choice([0, 0, 90, 180, 270, -90, 450]),
        mirror_ud=R.random() < 0.3,
        mirror_lr=R.random() < 0.3,
        blocking=R.choice([*BlockingMode, BlockingMode.PIXEL_PERFECT]),
        visible=R.random() < 0.9,
        collidable=R.random() < 0.9,
        tags=R.sample(TAGS, R.randint(0, 2)),
    )


def new_game():
    def level(name):
        size = R.choice([None, (16, 16), (21, 13), (64, 64), (9, 40)])
        areas = [PlaceableArea(1, 2, 4, 3, 2)]
        return Level([new_sprite() for _ in range(7)], size, {"k": [name]}, name, areas)

    display = ToggleableUserDisplay([(new_sprite(), new_sprite()) for _ in range(2)])
    camera = R.choice([Camera, Camera, Painted])(R.randint(-2, 2), 0, R.randint(8, 64), 20, 4, 2, [display])
    return Game("test", [level("one"), level("two")], camera, win_score=R.randint(1, 3)), display


def calls(game, display):
    level, camera = game.current_level, game.camera
    everyone = level.get_sprites() or [new_sprite()]
    a, b, tag = R.choice(everyone), R.choice(everyone), R.choice(TAGS)
    return [
        (a, "render"),
        (a, "clone", R.choice([None, "z"])),
        (a, "merge", b),
        (a, "collides_with", b, R.random() < 0.3),
        (a, "move", near(), near()),
        (a, "set_position", near(), near()),
        (a, "rotate", R.choice([90, -90, 180, -540, 45])),
        (a, "set_rotation", R.choice([0, 90.0, 270, -180, 10])),
        (a, "set_scale", R.choice([-2, -1, -1, 0, 1, 1, 2.5])),
        (a, "adjust_scale", R.choice([-2, 0, 1]) if a.scale > 0 else 3),
        (a, "set_layer", near()),
        (a, "set_name", R.choice(["", "p", "s"])),
        (a, "set_blocking", R.choice([*BlockingMode, True])),
        (a, "set_interaction", R.choice([*InteractionMode, None])),
        (a, R.choice(["set_visible", "set_collidable", "set_mirror_ud", "set_mirror_lr"]), R.random() < 0.7),
        (a, "color_remap", R.choice([None, 3, -1, np.int8(1), 300]), R.choice([5, -1, np.int64(8), np.int8(2)])),
        (a, "__setattr__", "pixels", np.array(pixels())),
        (a, "__setattr__", "rotation", R.choice([90, 45, -90, 360])),
        (a, "__getattribute__", R.choice(["width", "height"])),
        (a.pixels, "__setitem__", (0, 0), 11),
        (copy, "deepcopy", a),
        (level, "clone"),
        (level, "add_sprite", new_sprite()),
        (level, "remove_sprite", R.choice([a, new_sprite()])),
        (level, "get_sprites_by_name", R.choice("pqrs")),
        (level, "get_sprites_by_tag", tag),
        (level, R.choice(["get_sprites_by_tags", "get_sprites_by_any_tag"]), R.sample(TAGS, R.randint(0, 2))),
        (level, "get_all_tags"),
        *[(level, "get_sprite_at", a.x + R.randint(0, 2), near(), R.choice([None, None, tag]), R.random() < 0.5)] * 3,
        (level, "collides_with", a, R.random() < 0.3),
        (camera, "display_to_grid", R.randint(-2, 66), R.randint(-2, 66)),
        (camera, "resize", R.randint(1, 70), R.randint(1, 64)),
        (camera, "move", R.randint(-1, 1), R.randint(-1, 1)),
        (camera, "__setattr__", R.choice(["x", "y", "background", "letter_box"]), R.randint(0, 3)),
        *[(camera, R.choice(["render", "_raw_render"]), everyone)] * 3,
        (display, R.choice(["enable", "disable", "is_enabled"]), R.randint(-1, 2)),
        (display, R.choice(["enable_all", "disabled_all", "enable_first", "disabled_first"]) + "_by_tag", tag),
        (display, "draw_sprite", np.zeros((64, 64), np.int8), a, R.randint(-8, 66), R.randint(-8, 66)),
        (game, "try_move", R.choice("pqrs"), R.randint(-1, 1), R.randint(-1, 1)),
        (game, "get_pixels_at_sprite", a),
        (game, "set_level_by_name", R.choice(["one", "two", "three"])),
        (game, "set_level", R.randint(-1, 2)),
        (game, "_get_valid_clickable_actions"),
        (game, "_get_valid_placeble_actions"),
        *[(game, "perform_action", ActionInput(id=GameAction.from_id(R.randint(0, 4))), R.random() < 0.9)] * 3,
    ]


print(GameState.WIN, f"{GameState.WIN}", GameState.WIN == "WIN", GameAction.from_name("action6").is_complex())
print([action.value for action in GameAction.all_simple()], GameAction.ACTION6.set_data({"x": 3}).x, ActionInput())
print(Sprite([[1]]).tags is Sprite([[2]]).tags, Sprite([[1]]).name != Sprite([[1]]).name)
print(1 in GameAction, repr(GameAction.from_id(1)), copy.deepcopy(GameAction.ACTION6).value)
for _ in range(40):
    made = new_game()
    for _ in range(60):
        target, method, *args = R.choice(calls(*made))
        try:
            print(method, show(getattr(target, method)(*args)))
        except (ValueError, IndexError, OverflowError) as error:
            print(method, type(error).__name__)
