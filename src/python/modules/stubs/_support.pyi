"""The Rust helpers of the modules that are written in Python."""

from collections.abc import Sequence
from typing import Any

def own(obj: object) -> dict[str, Any]:
    """A copy of an object's own attributes."""

def get_own(obj: object, name: object, default: object) -> Any: ...
def set_own(obj: object, name: str, value: object = ...) -> None:
    """Sets an own attribute past any descriptor, or removes it if no value is given."""

def generate(source: str) -> Any:
    """Runs source code, and gives the `make` that it defines."""

def tuple_field(index: int) -> Any:
    """A property that gives one item of a tuple."""

def alias(name: str) -> Any:
    """A read-only property that gives another field, at the speed of that field."""

def bind(function: object, receiver: object) -> Any: ...
def caller(depth: int) -> str | None:
    """The module of the code that is so many calls up."""

def load(name: str) -> Any:
    """Imports a module by its dotted name."""

def loaded(name: str) -> Any:
    """A module, if it has been imported."""

def read(path: str) -> bytes | None:
    """One of the program's files, by its path without the leading slash."""

def files() -> list[str]: ...
def run_seed() -> int: ...
def json_string(text: str, ascii: bool) -> str: ...
def read_json(text: str, fail: Any, pairs: Any, floats: Any, ints: Any, constants: Any) -> Any: ...

# Methods, for classes to adopt.
itself: Any
is_virtual_subclass: Any
is_virtual_instance: Any

class Twister:
    def _seed(self, a: object = ..., version: int = ...) -> None: ...
    def _get_words(self) -> tuple[int, ...]: ...
    def _set_words(self, words: Sequence[int]) -> None: ...
    def random(self) -> float: ...
    def getrandbits(self, k: int, /) -> int: ...
    def randrange(self, start: int, stop: int | None = ..., step: int = ...) -> int: ...
    def randint(self, a: int, b: int) -> int: ...
    def choice(self, seq: Any) -> Any: ...
    def shuffle(self, x: Any) -> None: ...
