"""The engine's modes, states and actions, and the records that carry them in and out."""

from enum import Enum
from typing import Any, ClassVar, Self

from _vm import refuse

MAX_REASONING_BYTES = 16384


class BlockingMode(Enum):
    NOT_BLOCKED = 1
    BOUNDING_BOX = 2
    PIXEL_PERFECT = 3


class InteractionMode(Enum):
    TANGIBLE = 1
    INTANGIBLE = 2
    INVISIBLE = 3
    REMOVED = 4


class GameState(str, Enum):  # noqa: UP042 - it must print as the official one does
    NOT_PLAYED = "NOT_PLAYED"
    NOT_FINISHED = "NOT_FINISHED"
    WIN = "WIN"
    GAME_OVER = "GAME_OVER"


class _Record:
    """What games use of a pydantic model. The rest of pydantic is refused."""

    _fields: ClassVar[tuple[str, ...]] = ()

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and all(getattr(self, name) == getattr(other, name) for name in self._fields)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in self._fields)})"

    def __str__(self) -> str:
        return " ".join(f"{name}={getattr(self, name)!r}" for name in self._fields)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("model_") or name in ("dict", "json", "copy"):
            refuse(f"{type(self).__name__}.{name}")
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")


class SimpleAction(_Record):
    _fields: ClassVar[tuple[str, ...]] = ("game_id",)

    def __init__(self, *, game_id: str = "", **_: object) -> None:
        self.game_id = game_id


class ComplexAction(_Record):
    _fields = ("game_id", "x", "y")

    def __init__(self, *, game_id: str = "", x: int = 0, y: int = 0, **_: object) -> None:
        self.game_id, self.x, self.y = game_id, int(x), int(y)
        if self.x not in range(64) or self.y not in range(64) or (self.x, self.y) != (float(x), float(y)):
            raise ValueError("x and y must be whole numbers from 0 to 63")


class GameAction(Enum):
    # As in the official engine, a member is not found by its number: `GameAction(1)` is an error.
    RESET = 0, SimpleAction
    ACTION1 = 1, SimpleAction
    ACTION2 = 2, SimpleAction
    ACTION3 = 3, SimpleAction
    ACTION4 = 4, SimpleAction
    ACTION5 = 5, SimpleAction
    ACTION6 = 6, ComplexAction
    ACTION7 = 7, SimpleAction

    def __init__(self, number: Any, action_type: type[SimpleAction | ComplexAction]) -> None:
        self._value_, self.action_type, self.action_data = number, action_type, action_type()

    def is_simple(self) -> bool:
        return not self.is_complex()

    def is_complex(self) -> bool:
        return self.action_type is ComplexAction

    def validate_data(self, data: dict[str, Any]) -> bool:
        return self.action_type(**data) is not None

    def set_data(self, data: dict[str, Any]) -> SimpleAction | ComplexAction:
        self.action_data = made = self.action_type(**data)
        return made

    @classmethod
    def from_id(cls, action_id: int) -> Self:
        if action_id not in range(8):
            raise ValueError(f"No GameAction with id {action_id}")
        return list(cls)[int(action_id)]

    @classmethod
    def from_name(cls, name: str) -> Self:
        if name.upper() not in cls.__members__:
            raise ValueError(f"No GameAction with name '{name}'")
        return cls[name.upper()]

    @classmethod
    def all_simple(cls) -> list[Self]:
        return list(filter(cls.is_simple, cls))

    @classmethod
    def all_complex(cls) -> list[Self]:
        return list(filter(cls.is_complex, cls))


class ActionInput(_Record):
    _fields = ("id", "data", "reasoning")

    def __init__(
        self,
        *,
        id: GameAction | int = GameAction.RESET,
        data: dict[str, Any] | None = None,
        reasoning: object = None,
        **_: object,
    ) -> None:
        self.id = id if isinstance(id, GameAction) else GameAction.from_id(id)
        self.data = {**data} if data else {}
        self.reasoning = reasoning


class _Answer(_Record):
    _fields: ClassVar[tuple[str, ...]] = (
        "game_id",
        "frame",
        "state",
        "levels_completed",
        "win_levels",
        "action_input",
        "guid",
        "full_reset",
        "available_actions",
    )

    def __init__(
        self,
        *,
        game_id: str = "",
        frame: list[Any] | None = None,
        state: GameState = GameState.NOT_PLAYED,
        levels_completed: int = 0,
        win_levels: int = 0,
        action_input: ActionInput | None = None,
        guid: str | None = None,
        full_reset: bool = False,
        available_actions: list[int] | None = None,
        **_: object,
    ) -> None:
        self.game_id = game_id
        self.frame = frame or []
        self.state = state
        self.levels_completed = levels_completed
        self.win_levels = win_levels
        self.action_input = ActionInput() if action_input is None else action_input
        self.guid = guid
        self.full_reset = full_reset
        self.available_actions = [*available_actions] if available_actions else []

    def is_empty(self) -> bool:
        return not self.frame


class FrameData(_Answer):
    """The answer to an action, with boards as lists."""


class FrameDataRaw(_Answer):
    """The answer to an action, with boards as arrays."""


class PlaceableArea:
    def __init__(self, x: int, y: int, width: int, height: int, x_scale: int = 1, y_scale: int = 1) -> None:
        self.x, self.y, self.width, self.height = x, y, width, height
        self.x_scale, self.y_scale = x_scale, y_scale
