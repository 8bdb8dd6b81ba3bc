"""The abstract base classes of containers."""

from abc import ABCMeta, abstractmethod
from collections import deque
from typing import Any

from _support import get_own, load

_ABSENT: Any = object()


class _Interface(metaclass=ABCMeta):  # noqa: B024
    """A class that names `_methods` counts any class that has them as a subclass."""

    __slots__ = ()

    def __init_subclass__(cls, needs: str = "", by_methods: bool = False) -> None:
        for name in needs.split():
            setattr(cls, name, abstractmethod(lambda *args: None))
        if by_methods:
            inherited = [name for base in cls.__bases__ for name in get_own(base, "_methods", ())]
            type.__setattr__(cls, "_methods", inherited + needs.split())

    @classmethod
    def __subclasshook__(cls, other: type) -> Any:
        def has(name: str) -> bool:
            found = (get_own(base, name, _ABSENT) for base in other.__mro__)
            return next((method for method in found if method is not _ABSENT), None) is not None

        methods = get_own(cls, "_methods", None)
        return True if methods and all(map(has, methods)) else NotImplemented

    def __class_getitem__(cls, args: object) -> Any:
        return load("types").GenericAlias(cls, args)


class Hashable(_Interface, needs="__hash__", by_methods=True):
    __slots__ = ()


class Callable(_Interface, needs="__call__", by_methods=True):
    __slots__ = ()


class Sized(_Interface, needs="__len__", by_methods=True):
    __slots__ = ()


class Container(_Interface, needs="__contains__", by_methods=True):
    __slots__ = ()


class Iterable(_Interface, needs="__iter__", by_methods=True):
    __slots__ = ()


class Reversible(Iterable, needs="__reversed__", by_methods=True):
    __slots__ = ()


class Iterator(Iterable, needs="__next__", by_methods=True):
    __slots__ = ()

    def __iter__(self) -> Any:
        return self


class Generator(Iterator, needs="send throw close", by_methods=True):
    __slots__ = ()


class Collection(Sized, Iterable, Container, by_methods=True):
    __slots__ = ()


class Sequence(Reversible, Collection, needs="__getitem__"):
    __slots__ = ()

    def __iter__(self: Any) -> Any:
        at = 0
        while True:
            try:
                item = self[at]
            except IndexError:
                return
            yield item
            at += 1

    def __contains__(self, value: object) -> bool:
        return value in iter(self)

    def __reversed__(self: Any) -> Any:
        return (self[at] for at in reversed(range(len(self))))

    def index(self, value: object, start: int = 0, stop: int | None = None) -> int:
        items = list(self)
        return items.index(value, start, len(items) if stop is None else stop)

    def count(self, value: object) -> int:
        return list(self).count(value)


class MutableSequence(Sequence, needs="__setitem__ __delitem__ insert"):
    __slots__ = ()

    def append(self: Any, value: object) -> None:
        self.insert(len(self), value)

    def extend(self, values: Any) -> None:
        for value in list(values):
            self.append(value)

    def __iadd__(self, values: Any) -> Any:
        self.extend(values)
        return self

    def pop(self: Any, index: int = -1) -> Any:
        value = self[index]
        del self[index]
        return value

    def remove(self: Any, value: object) -> None:
        del self[self.index(value)]

    def clear(self: Any) -> None:
        while len(self):
            self.pop()

    def reverse(self: Any) -> None:
        for at, value in enumerate(list(self)[::-1]):
            self[at] = value


class Set(Collection):
    __slots__ = ()

    @classmethod
    def _from_iterable(cls: Any, items: Any) -> Any:
        return cls(items)

    def __le__(self: Any, other: Any) -> Any:
        return all(item in other for item in self) if issubclass(type(other), Set) else NotImplemented

    def __ge__(self: Any, other: Any) -> Any:
        return Set.__le__(other, self) if isinstance(other, Set) else NotImplemented

    def __lt__(self: Any, other: Any) -> Any:
        return self <= other and len(self) < len(other)

    def __gt__(self: Any, other: Any) -> Any:
        return self >= other and len(self) > len(other)

    def __eq__(self: Any, other: Any) -> Any:
        return self <= other <= self if isinstance(other, Set) else NotImplemented

    def __and__(self: Any, other: Any) -> Any:
        return self._from_iterable(item for item in other if item in self)

    def __or__(self: Any, other: Any) -> Any:
        return self._from_iterable(item for part in (self, other) for item in part)

    def __sub__(self: Any, other: Any) -> Any:
        other = self._from_iterable(other)
        return self._from_iterable(item for item in self if item not in other)

    def __rsub__(self: Any, other: Any) -> Any:
        return self._from_iterable(item for item in other if item not in self)

    def __xor__(self: Any, other: Any) -> Any:
        other = self._from_iterable(other)
        return (self - other) | (other - self)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def isdisjoint(self: Any, other: Any) -> bool:
        return not any(item in self for item in other)


class MutableSet(Set, needs="add discard"):
    __slots__ = ()

    def remove(self: Any, value: object) -> None:
        if value not in self:
            raise KeyError(value)
        self.discard(value)

    def pop(self: Any) -> Any:
        for value in self:
            self.discard(value)
            return value
        raise KeyError

    def _change(self: Any, added: Any, removed: Any) -> Any:
        added = list(added)
        for value in list(removed):
            self.discard(value)
        for value in added:
            self.add(value)
        return self

    def clear(self) -> None:
        self._change((), self)

    def __ior__(self, other: Any) -> Any:
        return self._change(other, ())

    def __isub__(self, other: Any) -> Any:
        return self._change((), other)

    def __iand__(self, other: Any) -> Any:
        return self._change((), self - other)

    def __ixor__(self, other: Any) -> Any:
        other = self._from_iterable(other)
        return self._change(other - self, other)


class MappingView(Sized):
    def __init__(self, mapping: Any) -> None:
        self._mapping = mapping

    def __len__(self) -> int:
        return len(self._mapping)

    def __contains__(self: Any, item: object) -> bool:
        return item in iter(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._mapping!r})"

    @classmethod
    def _from_iterable(cls, items: Any) -> Any:
        return set(items)


class KeysView(MappingView, Set):
    def __iter__(self) -> Any:
        return iter(self._mapping)


class ItemsView(MappingView, Set):
    def __iter__(self) -> Any:
        return ((key, self._mapping[key]) for key in self._mapping)


class ValuesView(MappingView, Collection):
    def __iter__(self) -> Any:
        return (self._mapping[key] for key in self._mapping)


class Mapping(Collection, needs="__getitem__"):
    __slots__ = ()
    __reversed__ = None

    def get(self: Any, key: object, default: object = None) -> Any:
        try:
            return self[key]
        except KeyError:
            return default

    def __contains__(self, key: object) -> bool:
        return Mapping.get(self, key, _ABSENT) is not _ABSENT

    def keys(self) -> Any:
        return KeysView(self)

    def items(self) -> Any:
        return ItemsView(self)

    def values(self) -> Any:
        return ValuesView(self)

    def __eq__(self, other: object) -> Any:
        return dict(self.items()) == dict(other.items()) if isinstance(other, Mapping) else NotImplemented


class MutableMapping(Mapping, needs="__setitem__ __delitem__"):
    __slots__ = ()

    def pop(self: Any, key: object, default: object = _ABSENT) -> Any:
        if default is not _ABSENT and not Mapping.__contains__(self, key):
            return default
        value = self[key]
        del self[key]
        return value

    def popitem(self: Any) -> Any:
        for key in self:
            return key, self.pop(key)
        raise KeyError

    def clear(self: Any) -> None:
        for key in list(self):
            del self[key]

    def update(self: Any, other: Any = (), /, **named: object) -> None:
        for key, value in dict(other, **named).items():
            self[key] = value

    def setdefault(self: Any, key: object, default: object = None) -> Any:
        if (value := Mapping.get(self, key, _ABSENT)) is not _ABSENT:
            return value
        self[key] = default
        return default


for _interface, _classes in [
    (Sequence, (tuple, str, range, bytes)),
    (MutableSequence, (list, bytearray, deque)),
    (Set, (frozenset,)),
    (MutableSet, (set,)),
    (Mapping, (load("types").MappingProxyType,)),
    (MutableMapping, (dict,)),
    (KeysView, (type({}.keys()),)),
    (ItemsView, (type({}.items()),)),
    (ValuesView, (type({}.values()),)),
]:
    type.__setattr__(_interface, "_abc_registry", _classes)
