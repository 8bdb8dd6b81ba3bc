"""The class that games derive from: levels, resets, and the loop that turns an action into boards.

Games read and write its private fields and override its private methods, so those have the official names.
"""

from abc import ABC
from typing import Any

import numpy as np
from _vm import environ
from arcengine.camera import Camera
from arcengine.enums import ActionInput, FrameData, FrameDataRaw, GameAction, GameState
from arcengine.level import Level
from arcengine.sprites import Sprite

MAX_FRAME_PER_ACTION = 1000

_ACTIONS = list(GameAction)
# As in the official engine, games that name no actions share one list.
_USUAL_ACTIONS = [1, 2, 3, 4, 5, 6]


def _perform(game: "ARCBaseGame", action: int, x: int, y: int) -> tuple[object, ...]:
    """The simulator's way in: what the official toolkit does with one action."""
    data = {"x": x, "y": y} if action == 6 else {}
    answer = game.perform_action(ActionInput(id=_ACTIONS[action], data=data), raw=True)
    state = getattr(answer.state, "name", answer.state)
    offered = [each.value if isinstance(each, GameAction) else each for each in answer.available_actions]
    return answer.frame, state, answer.levels_completed, answer.win_levels, answer.full_reset, offered


def _copies(levels: list[Level]) -> list[Level]:
    return [level.clone() for level in levels]


class ARCBaseGame(ABC):  # noqa: B024 - games may add abstract methods
    def __init__(
        self,
        game_id: str,
        levels: list[Level],
        camera: Camera | None = None,
        debug: bool = False,
        win_score: int = 1,
        available_actions: list[int] = _USUAL_ACTIONS,
        seed: int = 0,
    ) -> None:
        if not levels:
            raise ValueError("Game must have at least one level")
        self._game_id, self._debug = game_id, debug
        self._levels, self._clean_levels = _copies(levels), _copies(levels)
        self._camera = Camera() if camera is None else camera
        self._state, self._action = GameState.NOT_PLAYED, ActionInput()
        self._current_level_index = self._score = self._action_count = 0
        self._next_level = self._action_complete = self._full_reset = False
        self._win_score = len(levels) if win_score <= 1 else win_score
        self.set_level(0)
        # The first `on_set_level` comes before these, and what it puts in them is lost.
        self._available_actions, self._seed = available_actions, seed
        self._placeable_sprite: Sprite | None = None

    @property
    def current_level(self) -> Level:
        return self._levels[self._current_level_index]

    @property
    def camera(self) -> Camera:
        return self._camera

    @property
    def game_id(self) -> str:
        return self._game_id

    @property
    def win_score(self) -> int:
        return self._win_score

    @property
    def level_index(self) -> int:
        return self._current_level_index

    @property
    def action(self) -> ActionInput:
        return self._action

    def debug(self, message: str) -> None:
        if self._debug:
            print(message)

    # Actions

    def perform_action(self, action_input: ActionInput, raw: bool = False) -> FrameData | FrameDataRaw:
        self._full_reset = False
        if action_input.id == GameAction.RESET:
            self.handle_reset()
        elif self._state in (GameState.GAME_OVER, GameState.WIN):
            # A refusal has no boards, and says 0 for both counts of levels.
            refusal = FrameData(game_id=self._game_id, levels_completed=0, win_levels=0, action_input=action_input)
            refusal.state, refusal.available_actions = self._state, list(self._available_actions)
            return refusal
        self._set_action(action_input)
        boards: list[Any] = []
        while not self.is_action_complete():
            if len(boards) > MAX_FRAME_PER_ACTION:
                raise ValueError("Action took too many frames")
            if self._next_level:
                self._really_set_next_level()
            else:
                self.step()
            board = self.camera.render(self.current_level.get_sprites())
            boards.append(board if raw else board.tolist())
        kind = FrameDataRaw if raw else FrameData
        answer = kind(action_input=action_input, levels_completed=self._score, win_levels=self._win_score)
        answer.game_id, answer.frame, answer.state = self._game_id, boards, self._state
        answer.full_reset, answer.available_actions = self._full_reset, self._available_actions
        return answer

    def _set_action(self, action_input: ActionInput) -> None:
        self._state, self._action, self._action_complete = GameState.NOT_FINISHED, action_input, False
        self._action_count += action_input.id != GameAction.RESET

    def step(self) -> None:
        self.complete_action()

    def complete_action(self) -> None:
        self._action_complete = True

    def is_action_complete(self) -> bool:
        return False if self._next_level else self._action_complete

    def win(self) -> None:
        self._state = GameState.WIN

    def lose(self) -> None:
        self._state = GameState.GAME_OVER

    # Levels

    def set_level(self, index: int) -> None:
        if index < 0 or index >= len(self._levels):
            raise IndexError(f"Level index {index} out of range [0, {len(self._levels)})")
        self._current_level_index, self._action_count = index, 0
        level = self.current_level
        if size := level.grid_size:
            self.camera.resize(size[0], size[1])
        self.on_set_level(level)

    def set_level_by_name(self, name: str) -> None:
        names = [level.name for level in self._levels]
        if name not in names:
            raise ValueError(f"Level with name {name} not found")
        self.set_level(names.index(name))

    def on_set_level(self, level: Level) -> None:  # noqa: B027 - a hook
        """Called whenever a level starts or restarts."""

    def is_last_level(self) -> bool:
        return self._current_level_index + 1 == len(self._levels)

    def next_level(self) -> None:
        self._score += 1
        if self.is_last_level():
            self.win()
        else:
            self._next_level = True

    def _really_set_next_level(self) -> None:
        self.set_level(self._current_level_index + 1)
        self._next_level = False

    def handle_reset(self) -> None:
        if self._state == GameState.WIN or (self._action_count == 0 and environ.get("ONLY_RESET_LEVELS") != "true"):
            self.full_reset()
        else:
            self.level_reset()

    def full_reset(self) -> None:
        self._levels, self._full_reset = _copies(self._clean_levels), True
        self._score = self._action_count = 0
        self.set_level(0)
        self._state = GameState.NOT_FINISHED

    def level_reset(self) -> None:
        index = self._current_level_index
        self._levels[index] = self._clean_levels[index].clone()
        self.set_level(index)
        self._state = GameState.NOT_FINISHED

    # Sprites

    def try_move(self, sprite_name: str, dx: int, dy: int) -> list[Sprite]:
        for sprite in self.current_level.get_sprites_by_name(sprite_name):
            return self.try_move_sprite(sprite, dx, dy)
        raise ValueError(f"No sprite found with name: {sprite_name}")

    def try_move_sprite(self, sprite: Sprite, dx: int, dy: int) -> list[Sprite]:
        start = sprite.x, sprite.y
        sprite.move(dx, dy)
        if met := [other for other in self.current_level.get_sprites() if sprite.collides_with(other)]:
            sprite.set_position(*start)
        return met

    def get_pixels(self, x: int, y: int, width: int, height: int) -> Any:
        return self.camera._raw_render(self.current_level.get_sprites())[y : y + height, x : x + width]

    def get_pixels_at_sprite(self, sprite: Sprite) -> Any:
        camera = self.camera
        return self.get_pixels(sprite.x - camera.x, sprite.y - camera.y, sprite.width, sprite.height)

    # What search tools ask of a game

    def set_placeable_sprite(self, sprite: Sprite | None) -> None:
        self._placeable_sprite = sprite

    def _get_graph_location(self) -> tuple[float, float, float] | None:
        return None

    def _get_hidden_state(self) -> Any:
        return np.zeros((4, 4), np.int8)

    def _is_sprite_clickable_now(self, sprite: Sprite) -> bool:
        return True

    def _get_valid_actions(self) -> list[ActionInput]:
        valid: list[ActionInput] = []
        for action in self._available_actions:
            if action == 6:
                placing = self._placeable_sprite
                valid += self._get_valid_placeble_actions() if placing else self._get_valid_clickable_actions()
            elif action in (1, 2, 3, 4, 5):
                valid.append(ActionInput(id=GameAction.from_id(action)))
        return valid

    def __clicks(self, cells: list[tuple[int, int]]) -> list[ActionInput]:
        scale, left, top = self.camera._calculate_scale_and_offset()
        return [ActionInput(id=GameAction.ACTION6, data={"x": x * scale + left, "y": y * scale + top}) for x, y in cells]

    def _get_valid_placeble_actions(self) -> list[ActionInput]:
        return self.__clicks(
            [
                (x, y)
                for area in self.current_level.placeable_areas
                for y in range(area.y, area.y + area.height, area.y_scale)
                for x in range(area.x, area.x + area.width, area.x_scale)
            ]
        )

    def _get_valid_clickable_actions(self) -> list[ActionInput]:
        level = self.current_level
        cells: list[tuple[int, int]] = []
        for sprite in level.get_sprites_by_tag("sys_click") + level.get_sprites_by_tag("sys_place"):
            if self._is_sprite_clickable_now(sprite):
                solid = [(sprite._x + x, sprite._y + y) for y, x in np.argwhere(sprite.render() >= 0).tolist()]
                cells += solid if "sys_every_pixel" in sprite._tags else solid[:1]
        return self.__clicks(cells)
