"""Displays that draw on the finished screen."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

import numpy as np
from arcengine.enums import InteractionMode
from arcengine.sprites import Sprite

if TYPE_CHECKING:
    Screen = np.ndarray[Any, Any]
    Pair = tuple[Sprite, Sprite]


def _switch(pair: "Pair", on: bool) -> None:
    """Shows the first of a pair when on, and the second when off."""
    for sprite, shown in ((pair[0], on), (pair[1], not on)):
        sprite.set_interaction(InteractionMode.INTANGIBLE if shown else InteractionMode.REMOVED)


class RenderableUserDisplay(ABC):
    @abstractmethod
    def render_interface(self, frame: "Screen") -> "Screen":
        return frame

    def draw_sprite(self, frame: "Screen", sprite: Sprite, start_x: int, start_y: int) -> "Screen":
        cells = sprite.render()
        top, bottom = max(start_y, 0), min(start_y + cells.shape[0], 64)
        left, right = max(start_x, 0), min(start_x + cells.shape[1], 64)
        if top < bottom and left < right:
            shown = cells[top - start_y : bottom - start_y, left - start_x : right - start_x]
            frame[top:bottom, left:right] = np.where(shown < 0, frame[top:bottom, left:right], shown)
        return frame


class ToggleableUserDisplay(RenderableUserDisplay):
    def __init__(self, sprite_pairs: "list[Pair] | None" = None) -> None:
        self._sprite_pairs = [(pair[0].clone(), pair[1].clone()) for pair in sprite_pairs or ()]

    def clone(self) -> "ToggleableUserDisplay":
        return ToggleableUserDisplay(self._sprite_pairs)

    def __pair(self, index: int) -> "Pair":
        if not 0 <= index < len(self._sprite_pairs):
            raise ValueError(f"Index {index} is out of bounds")
        return self._sprite_pairs[index]

    def __first(self, tag: str, mode: InteractionMode) -> "Pair | None":
        return next((pair for pair in self._find_sprites_by_tag(tag) if pair[0].interaction == mode), None)

    def _find_sprites_by_tag(self, tag: str) -> "list[Pair]":
        return [pair for pair in self._sprite_pairs if tag in pair[0].tags]

    def _enable_sprite_pair(self, sprite_pair: "Pair") -> None:
        _switch(sprite_pair, True)

    def _disable_sprite_pair(self, sprite_pair: "Pair") -> None:
        _switch(sprite_pair, False)

    def is_enabled(self, index: int) -> bool:
        return self.__pair(index)[0].interaction != InteractionMode.REMOVED

    def enable(self, index: int) -> None:
        self._enable_sprite_pair(self.__pair(index))

    def disable(self, index: int) -> None:
        self._disable_sprite_pair(self.__pair(index))

    def enable_all_by_tag(self, tag: str) -> None:
        for pair in self._find_sprites_by_tag(tag):
            self._enable_sprite_pair(pair)

    def disabled_all_by_tag(self, tag: str) -> None:
        for pair in self._find_sprites_by_tag(tag):
            self._disable_sprite_pair(pair)

    def enable_first_by_tag(self, tag: str) -> bool:
        if pair := self.__first(tag, InteractionMode.REMOVED):
            self._enable_sprite_pair(pair)
        return pair is not None

    def disabled_first_by_tag(self, tag: str) -> bool:
        if pair := self.__first(tag, InteractionMode.INTANGIBLE):
            self._disable_sprite_pair(pair)
        return pair is not None

    def render_interface(self, frame: "Screen") -> "Screen":
        for sprite in [sprite for pair in self._sprite_pairs for sprite in pair]:
            if sprite.interaction != InteractionMode.REMOVED:
                frame = self.draw_sprite(frame, sprite, sprite.x, sprite.y)
        return frame
