"""The containers of `collections` that are built on `collections.abc`."""

import operator
from collections.abc import Mapping, MutableMapping, MutableSequence, Sequence
from typing import Any

from _vm import refuse


class _Holder:
    """A container that keeps a built-in one as `data`, and hands most of its work to that."""

    data: Any

    def __init_subclass__(cls, passes: str = "", remakes: str = "", unwraps: str = "") -> None:
        """These name the methods that are those of `data`, that give a new container, and that take another."""
        for name in f"{passes} {remakes}".split():
            setattr(cls, name, _delegate(name, name in remakes.split(), cls if name in unwraps.split() else ()))

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return repr(self.data)

    def __copy__(self) -> Any:
        made = object.__new__(type(self))
        vars(made).update(vars(self), data=self.data.copy() if hasattr(self.data, "copy") else self.data)
        return made


def _delegate(name: str, remakes: bool, own: Any) -> Any:
    def method(self: Any, /, *args: Any, **named: object) -> Any:
        work = getattr(
            operator if name in _OPERATORS else type(self.data), name.strip("_") if name in _OPERATORS else name
        )
        result = work(self.data, *(arg.data if isinstance(arg, own) else arg for arg in args), **named)
        return type(self)(result) if remakes else result

    return method


_COMPARE = "__eq__ __lt__ __le__ __gt__ __ge__ "
_OPERATORS = f"{_COMPARE} __mul__ __mod__".split()


class UserDict(_Holder, MutableMapping[Any, Any], passes="__setitem__ __delitem__ __contains__ __iter__"):
    def __init__(self, dict: Any = None, /, **named: object) -> None:
        self.data = {}
        self.update(() if dict is None else dict, **named)

    def __getitem__(self: Any, key: object) -> Any:
        return self.__missing__(key) if key not in self.data and hasattr(self, "__missing__") else self.data[key]

    def get(self, key: object, default: object = None) -> Any:
        return self[key] if key in self else default

    def copy(self) -> Any:
        made = self.__copy__()
        made.data = {}
        made.update(self.data if type(self) is UserDict else self)
        return made

    @classmethod
    def fromkeys(cls: Any, iterable: Any, value: object = None) -> Any:
        made = cls()
        made.update((key, value) for key in iterable)
        return made

    def __or__(self, other: Any) -> Any:
        other = other.data if isinstance(other, UserDict) else other
        return type(self)(self.data | other) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return type(self)(other | self.data) if isinstance(other, dict) else NotImplemented

    def __ior__(self, other: Any) -> Any:
        self.data |= other.data if isinstance(other, UserDict) else other
        return self


class UserList(
    _Holder,
    MutableSequence[Any],
    passes=_COMPARE
    + "__contains__ __setitem__ __delitem__ append insert pop remove clear count index reverse sort extend",
    remakes="__mul__",
    unwraps=_COMPARE + "extend",
):
    __hash__: Any = None

    def __init__(self, initlist: Any = None) -> None:
        self.data = [] if initlist is None else _items(initlist)

    def __getitem__(self: Any, i: Any) -> Any:
        return type(self)(self.data[i]) if isinstance(i, slice) else self.data[i]

    def __add__(self: Any, other: Any) -> Any:
        return type(self)(self.data + _items(other))

    def __radd__(self: Any, other: Any) -> Any:
        return type(self)(_items(other) + self.data)

    def __iadd__(self, other: Any) -> Any:
        self.data += _items(other)
        return self

    def __rmul__(self: Any, n: int) -> Any:
        return type(self)(self.data * n)

    def __imul__(self, n: int) -> Any:
        self.data *= n
        return self

    def copy(self: Any) -> Any:
        return type(self)(self)


def _items(source: Any) -> list[Any]:
    return list(source.data if isinstance(source, UserList) else source)


class UserString(
    _Holder,
    Sequence[Any],
    passes=_COMPARE
    + """__contains__ __hash__ count encode endswith find format format_map index isalnum isalpha isascii isdecimal
    isdigit isidentifier islower isnumeric isprintable isspace istitle isupper join partition rfind rindex rpartition
    rsplit split splitlines startswith""",
    remakes="""__getitem__ __mul__ __mod__ capitalize casefold center expandtabs ljust lower lstrip removeprefix
    removesuffix replace rjust rstrip strip swapcase title translate upper zfill""",
    unwraps=_COMPARE + "__contains__ count find rfind rindex removeprefix removesuffix replace",
):
    maketrans = staticmethod(str.maketrans)

    def __init__(self, seq: object) -> None:
        self.data = seq if isinstance(seq, str) else str(seq)

    def __str__(self) -> str:
        return str(self.data)

    def __int__(self) -> int:
        return int(self.data)

    def __float__(self) -> float:
        return float(self.data)

    def __add__(self: Any, other: object) -> Any:
        return type(self)(self.data + str(other))

    def __radd__(self: Any, other: object) -> Any:
        return type(self)(str(other) + self.data)

    def __rmul__(self: Any, n: int) -> Any:
        return type(self)(self.data * n)

    def __rmod__(self, template: object) -> Any:
        refuse("% with a UserString on its right")


class ChainMap(MutableMapping[Any, Any]):
    def __init__(self, *maps: Any) -> None:
        self.maps = list(maps) or [{}]

    def __missing__(self, key: object) -> Any:
        raise KeyError(key)

    def __getitem__(self, key: object) -> Any:
        for layer in self.maps:
            try:
                return layer[key]
            except KeyError:
                pass
        return self.__missing__(key)

    def __contains__(self, key: object) -> bool:
        return any(key in layer for layer in self.maps)

    def __setitem__(self, key: object, value: object) -> None:
        self.maps[0][key] = value

    def __delitem__(self, key: object) -> None:
        del self.maps[0][key]

    def __iter__(self) -> Any:
        return iter({key: None for layer in reversed(self.maps) for key in layer})

    def __len__(self) -> int:
        return len(set().union(*self.maps))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self.maps))})"

    get = UserDict.get

    def pop(self, key: object, *default: object) -> Any:
        return self.maps[0].pop(key, *default)

    def popitem(self) -> Any:
        return self.maps[0].popitem()

    def clear(self) -> None:
        self.maps[0].clear()

    def copy(self) -> Any:
        return type(self)(self.maps[0].copy(), *self.maps[1:])

    __copy__ = copy

    @classmethod
    def fromkeys(cls, iterable: Any, value: object = None, /) -> Any:
        return cls(dict.fromkeys(iterable, value))

    def new_child(self, m: Any = None, **named: object) -> Any:
        if m is not None and named:
            m.update(named)
        return type(self)(named if m is None else m, *self.maps)

    @property
    def parents(self) -> Any:
        return type(self)(*self.maps[1:])

    def __ior__(self, other: Any) -> Any:
        self.maps[0].update(other)
        return self

    def __or__(self, other: Any) -> Any:
        return self.copy().__ior__(other) if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return type(self)({**other, **self}) if isinstance(other, Mapping) else NotImplemented
