"""Container types. `deque` is in Rust."""

from typing import Any

from _support import caller, generate, load, tuple_field

_KEYWORDS = """False None True and as assert async await break class continue def del elif else except finally for from
    global if import in is lambda nonlocal not or pass raise return try while with yield""".split()


class _Dict(dict[Any, Any]):
    """A dict whose copies and unions keep its class."""

    __slots__ = ()

    def _like(self, items: Any) -> Any:
        return type(self)(items)

    def copy(self) -> Any:
        return self._like(self)

    def __or__(self, other: Any) -> Any:
        return self._like({**self, **other}) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return self._like({**other, **self}) if isinstance(other, dict) else NotImplemented


class defaultdict(_Dict):
    def __init__(self, factory: Any = None, /, *args: Any, **named: Any) -> None:
        if factory is not None and not callable(factory):
            raise TypeError("first argument must be callable or None")
        self.default_factory = factory
        dict.__init__(self, *args, **named)

    def _like(self, items: Any) -> Any:
        return type(self)(self.default_factory, items)

    def __missing__(self, key: object) -> Any:
        if self.default_factory is None:
            raise KeyError(key)
        value = self[key] = self.default_factory()
        return value

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.default_factory!r}, {dict.__repr__(self)})"


class OrderedDict(_Dict):
    def __init__(self, other: Any = (), /, **named: Any) -> None:
        self.update(other, **named)

    def update(self, other: Any = (), /, **named: Any) -> None:
        for key, value in dict(other, **named).items():
            self[key] = value

    @classmethod
    def fromkeys(cls, iterable: Any, value: object = None) -> Any:
        return super().fromkeys(iterable, value)

    def setdefault(self, key: object, default: object = None) -> Any:
        return super().setdefault(key, default)

    def move_to_end(self, key: object, last: bool = True) -> None:
        entries = {key: dict.pop(self, key)}
        if not last:
            entries.update(dict.items(self))
            dict.clear(self)
        dict.update(self, entries)

    def popitem(self, last: bool = True) -> Any:
        if last or not self:
            return dict.popitem(self)
        key = next(iter(self))
        return key, dict.pop(self, key)

    def __eq__(self, other: object) -> Any:
        if isinstance(other, OrderedDict):
            return list(self.items()) == list(other.items())
        return dict.__eq__(self, other)

    __ne__ = object.__ne__

    def __repr__(self) -> str:
        return f"{type(self).__name__}({dict.__repr__(self) if self else ''})"


class Counter(dict[Any, Any]):
    def __init__(self, iterable: Any = None, /, **named: Any) -> None:
        self.update(iterable, **named)

    @classmethod
    def fromkeys(cls, iterable: Any, v: object = None) -> Any:
        raise NotImplementedError("a Counter is made from an iterable, not from keys")

    def __missing__(self, key: object) -> int:
        return 0

    def __delitem__(self, key: object) -> None:
        self.pop(key, None)

    def _count(self, source: Any, sign: int) -> None:
        if isinstance(source, dict) and sign > 0 and not self:
            dict.update(self, source)
        elif hasattr(source, "keys") and hasattr(source, "items"):
            for key, count in list(source.items()):
                self[key] = self[key] + count if sign > 0 else self[key] - count
        elif source is not None:
            for key in source:
                self[key] = self.get(key, 0) + sign

    def update(self, iterable: Any = None, /, **named: Any) -> None:
        self._count(iterable, 1)
        self._count(named, 1)

    def subtract(self, iterable: Any = None, /, **named: Any) -> None:
        self._count(iterable, -1)
        self._count(named, -1)

    def total(self) -> Any:
        return sum(self.values())

    def most_common(self, n: int | None = None) -> list[Any]:
        ranked = sorted(self.items(), key=lambda item: item[1], reverse=True)
        return ranked if n is None else ranked[: max(n, 0)]

    def elements(self) -> Any:
        return (key for key, count in self.items() for _ in range(count))

    def copy(self) -> Any:
        return type(self)(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({dict(self.most_common()) if self else ''})"

    def __pos__(self: Any) -> Any:
        return Counter() + self

    def __neg__(self: Any) -> Any:
        return Counter() - self


def _define_counter_arithmetic(name: str, combine: Any) -> None:
    def operator(self: Counter, other: object) -> Any:
        if not isinstance(other, Counter):
            return NotImplemented
        return Counter({key: count for key in {**self, **other} if (count := combine(self[key], other[key])) > 0})

    def in_place(self: Counter, other: Any) -> Any:
        result = operator(self, Counter(other))
        self.clear()
        self.update(result)
        return self

    setattr(Counter, f"__{name}__", operator)
    setattr(Counter, f"__i{name}__", in_place)


def _define_counter_comparison(name: str, holds: Any) -> None:
    def compare(self: Counter, other: object) -> Any:
        if not isinstance(other, Counter):
            return NotImplemented
        differences = [self[key] - other[key] for key in {**self, **other}]
        return holds(any(gap < 0 for gap in differences), any(gap > 0 for gap in differences))

    setattr(Counter, f"__{name}__", compare)


_define_counter_arithmetic("add", lambda a, b: a + b)
_define_counter_arithmetic("sub", lambda a, b: a - b)
_define_counter_arithmetic("or", max)
_define_counter_arithmetic("and", min)
_define_counter_comparison("eq", lambda fewer, more: not fewer and not more)
_define_counter_comparison("ne", lambda fewer, more: fewer or more)
_define_counter_comparison("le", lambda fewer, more: not more)
_define_counter_comparison("lt", lambda fewer, more: fewer and not more)
_define_counter_comparison("ge", lambda fewer, more: not fewer)
_define_counter_comparison("gt", lambda fewer, more: more and not fewer)


def _make(cls: Any, iterable: Any) -> Any:
    made = tuple.__new__(cls, iterable)
    if len(made) != len(cls._fields):
        raise TypeError(f"Expected {len(cls._fields)} arguments, got {len(made)}")
    return made


def _asdict(self: Any) -> Any:
    return dict(zip(self._fields, self, strict=True))


def _replace(self: Any, /, **changes: object) -> Any:
    values = _asdict(self) | changes
    if len(values) > len(self):
        raise ValueError(f"Got unexpected field names: {list(values)[len(self) :]!r}")
    return self._make(values.values())


def _show_fields(self: Any) -> str:
    return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in _asdict(self).items())})"


def namedtuple(
    typename: str, field_names: Any, *, rename: bool = False, defaults: Any = None, module: Any = None
) -> Any:
    fields: list[str] = []
    for name in map(str, field_names.replace(",", " ").split() if isinstance(field_names, str) else field_names):
        if not name.isidentifier() or name in _KEYWORDS or name.startswith("_") or name in fields:
            if not rename:
                raise ValueError(f"Field names must be distinct identifiers without a leading underscore: {name!r}")
            name = f"_{len(fields)}"
        fields.append(name)
    defaults = tuple(() if defaults is None else defaults)
    if len(defaults) > len(fields):
        raise TypeError("Got more default values than field names")
    given = dict(zip(fields[len(fields) - len(defaults) :], defaults, strict=True))
    parameters = ", ".join(f"{name}=_given[{name!r}]" if name in given else name for name in fields)
    values = "".join(f"{name}, " for name in fields)
    new = generate(f"def make(_new, _given): return lambda _cls, {parameters}: _new(_cls, ({values}))")
    body = {
        "__module__": module or caller(1),
        "__slots__": (),
        "__new__": new(tuple.__new__, given),
        "__repr__": _show_fields,
        "__match_args__": tuple(fields),
        "_fields": tuple(fields),
        "_field_defaults": given,
        "_make": classmethod(_make),
        "_asdict": _asdict,
        "_replace": _replace,
    }
    return type(typename, (tuple,), body | {name: tuple_field(index) for index, name in enumerate(fields)})


def __getattr__(name: str) -> Any:
    """The containers that need `collections.abc` are made when they are first wanted."""
    if name not in ("ChainMap", "UserDict", "UserList", "UserString"):
        raise AttributeError(name)
    return getattr(load("_containers"), name)
