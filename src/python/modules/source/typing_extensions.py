"""The names of `typing`."""

from typing import Any

from _support import load


def __getattr__(name: str) -> Any:
    return getattr(load("typing"), name)
