# ruff: noqa: UP006, UP007, UP013, UP014, UP035, UP040, UP045, UP046
from __future__ import annotations

import abc
import collections.abc as shapes
import types
import typing
from typing import Any, Callable, Dict, Generic, List, Literal, NamedTuple, Optional, Protocol, Tuple, TypedDict, Union

T = typing.TypeVar("T", bound="Box")
Grid = List[List[int]]
Cell: typing.TypeAlias = Optional[Tuple[int, int]]
Handler = Callable[[int, str], Union[int, None]] | Dict[str, Any] | Literal["a"]
type Pair[K] = tuple[K, K]
Id = typing.NewType("Id", int)
print(Grid, list[int], dict[str, list[int]], int | None, typing.cast(Grid, 3), Id(4), typing.TYPE_CHECKING)
print(isinstance(1, int | str), isinstance(None, Optional[int]), isinstance([], List), list[int]((1, 2)))
print(typing.get_args(Dict[str, int]), typing.get_origin(List[int]))


class Box(Generic[T]):
    def __init__(self, item: T) -> None:
        self.item = item


class IntBox(Box[int]):
    pass


class Stack[V](list[V]):
    pass


class Point(NamedTuple):
    """A place."""

    x: int
    y: int = 5

    def total(self) -> int:
        return self.x + self.y


class Options(TypedDict, total=False):
    speed: int


class More(Options):
    size: int


@typing.runtime_checkable
class Sized(Protocol):
    def size(self) -> int: ...


class Thing(Sized):
    def size(self):
        return 1


print(Box[int](3).item, IntBox(4).item, Stack([1]), [cls.__name__ for cls in IntBox.__mro__])
print(Point(1), Point(y=2, x=1).total(), Point._fields, Point(1)._replace(y=0), Point(1) == (1, 5), Point.__doc__)
print(More(speed=1, size=2), type(Options()), list(More.__annotations__), TypedDict("D", {"a": int})(a=1))
print(NamedTuple("N", [("a", int)])(3), isinstance(Thing(), Sized), isinstance(3, Sized), isinstance(3, Thing))


class Shape(abc.ABC):
    @abc.abstractmethod
    def area(self): ...

    @property
    @abc.abstractmethod
    def name(self): ...

    @classmethod
    @abc.abstractmethod
    def make(cls): ...


class Half(Shape):
    def area(self):
        return 1


class Whole(Half):
    name = "whole"

    @classmethod
    def make(cls):
        return cls()


for cls in (Shape, Half, Whole):
    try:
        print(cls().area(), isinstance(cls.make(), Shape), issubclass(cls, Half), isinstance(3, cls))
    except TypeError as error:
        print(error)
Shape.register(int)
print(isinstance(True, Shape), isinstance(1, Half))

kinds = "Hashable Callable Sized Container Iterable Reversible Iterator Generator Collection Sequence MutableSequence"
for value in [1, "a", b"", (), [], {}, set(), frozenset(), range(2), iter([]), (x for x in ""), len, {}.keys(), Box(1)]:
    names = (kinds + " Set MutableSet Mapping MutableMapping KeysView").split()
    print([name for name in names if isinstance(value, getattr(shapes, name))])


class Table(shapes.MutableMapping):
    def __init__(self):
        self.data = {}

    def __getitem__(self, key):
        return self.data[key]

    def __setitem__(self, key, value):
        self.data[key] = value

    def __delitem__(self, key):
        del self.data[key]

    def __iter__(self):
        return iter(self.data)

    def __len__(self):
        return len(self.data)


table = Table()
table.update(a=1, b=2)
print(table.pop("a"), table.setdefault("c", 3), list(table.items()), table == {"b": 2, "c": 3}, table.keys() & {"b"})
space = types.SimpleNamespace(a=1)
space.b = 2
vars(space)["c"] = 3
print(space, space.__dict__, space == types.SimpleNamespace(**vars(space)), dict(types.MappingProxyType({1: 2})))
