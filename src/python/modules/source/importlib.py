"""Importing a module by name."""

from typing import Any

from _support import load
from _vm import refuse


def import_module(name: str, package: str | None = None) -> Any:
    if name.startswith("."):
        refuse("a relative import by name")
    return load(name)


def __import__(name: str, globals: object = None, locals: object = None, fromlist: object = (), level: int = 0) -> Any:
    module = import_module("." * level + name)
    return module if fromlist else load(name.partition(".")[0])
