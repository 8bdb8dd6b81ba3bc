"""A world model in arc-skill's contract. As it stands, it says that nothing ever changes."""

from typing import Any

from arc_skill import Unknown


def initial(grid: Any, context: dict[str, Any]) -> Any:
    """Reads a state off a board, which is a numpy array indexed [y, x]."""
    return grid


def step(state: Any, action: str) -> Any:
    """The state after an action such as "ACTION1" or "ACTION6:12,5", or Unknown where you cannot say."""
    if action == "ACTION7":
        return Unknown("undo is not modelled")
    return state


def actions(state: Any) -> list[str]:
    """What a search should try."""
    return ["ACTION1", "ACTION2", "ACTION3", "ACTION4"]


def goal(state: Any) -> bool:
    """Whether the level is finished."""
    return False


def observe(state: Any) -> Any:
    """A summary to compare with the real board's. It is used only if there is no render()."""
    return state


def render(state: Any) -> Any:
    """The whole board."""
    return state
