"""The names that `arcengine` exports."""

from arcengine.base_game import ARCBaseGame
from arcengine.camera import Camera
from arcengine.enums import (
    MAX_REASONING_BYTES,
    ActionInput,
    BlockingMode,
    ComplexAction,
    FrameData,
    FrameDataRaw,
    GameAction,
    GameState,
    InteractionMode,
    PlaceableArea,
    SimpleAction,
)
from arcengine.interfaces import RenderableUserDisplay, ToggleableUserDisplay
from arcengine.level import Level
from arcengine.sprites import Sprite

__all__ = [
    "MAX_REASONING_BYTES",
    "ARCBaseGame",
    "ActionInput",
    "BlockingMode",
    "Camera",
    "ComplexAction",
    "FrameData",
    "FrameDataRaw",
    "GameAction",
    "GameState",
    "InteractionMode",
    "Level",
    "PlaceableArea",
    "RenderableUserDisplay",
    "SimpleAction",
    "Sprite",
    "ToggleableUserDisplay",
]
