"""`_namespace`: the live view of an object's attributes that is its `__dict__`."""

from typing import Any

from _support import get_own, load, own, set_own

_ABSENT: Any = object()


class of(dict[str, Any]):
    """It counts as a `dict` but holds none, so every method is its own."""

    __slots__ = ("_owner",)

    def __new__(cls, owner: object) -> Any:
        return object.__new__(cls)

    def __init__(self, owner: object) -> None:
        self._owner = owner

    def __getitem__(self, name: str) -> Any:
        value = get_own(self._owner, name, _ABSENT)
        if value is _ABSENT:
            raise KeyError(name)
        return value

    def __setitem__(self, name: str, value: object) -> None:
        set_own(self._owner, name, value)

    def __delitem__(self, name: str) -> None:
        self.pop(name)

    def __contains__(self, name: object) -> bool:
        return get_own(self._owner, name, _ABSENT) is not _ABSENT

    def __iter__(self) -> Any:
        return iter(self.copy())

    def __reversed__(self) -> Any:
        return reversed(self.copy())

    def __len__(self) -> int:
        return len(self.copy())

    def __repr__(self) -> str:
        return repr(self.copy())

    def __eq__(self, other: object) -> bool:
        return self.copy() == (other.copy() if isinstance(other, of) else other)

    __ne__ = object.__ne__

    def __or__(self, other: Any) -> Any:
        return {**self, **other}

    def __ror__(self, other: Any) -> Any:
        return {**other, **self}

    def __ior__(self, other: Any) -> Any:
        self.update(other)
        return self

    def __deepcopy__(self, memo: object) -> Any:
        return load("copy").deepcopy(self.copy(), memo)

    def copy(self) -> dict[str, Any]:
        return own(self._owner)

    __copy__ = copy

    def keys(self) -> Any:
        return self.copy().keys()

    def values(self) -> Any:
        return self.copy().values()

    def items(self) -> Any:
        return self.copy().items()

    def get(self, name: str, default: object = None) -> Any:
        return get_own(self._owner, name, default)

    def pop(self, name: str, default: object = _ABSENT) -> Any:
        if name not in self and default is not _ABSENT:
            return default
        value = self[name]
        set_own(self._owner, name)
        return value

    def popitem(self) -> Any:
        name = self.copy().popitem()[0]
        return name, self.pop(name)

    def setdefault(self, name: str, default: object = None) -> Any:
        if name not in self:
            self[name] = default
        return self[name]

    def update(self, other: Any = (), /, **more: object) -> None:
        for name, value in dict(other, **more).items():
            set_own(self._owner, name, value)

    def clear(self) -> None:
        for name in self:
            set_own(self._owner, name)
