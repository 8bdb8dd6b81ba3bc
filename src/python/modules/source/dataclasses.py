"""Data classes. Their methods are compiled from source, so they run as fast as ones written by hand."""

from typing import Any

from _support import caller, generate, get_own, load, loaded, own


class FrozenInstanceError(AttributeError):
    pass


class _MISSING_TYPE:
    def __deepcopy__(self, memo: object) -> Any:
        return self


MISSING: Any = _MISSING_TYPE()
KW_ONLY: Any = object()


class InitVar:
    def __class_getitem__(cls, hint: object) -> Any:
        return cls


class Field:
    name: str
    type: str
    # "field", or the annotation that makes it something else: "ClassVar" or "InitVar".
    _kind: str

    def __init__(
        self,
        *,
        default: Any = MISSING,
        default_factory: Any = MISSING,
        init: bool = True,
        repr: bool = True,
        hash: bool | None = None,
        compare: bool = True,
        metadata: Any = None,
        kw_only: Any = MISSING,
    ) -> None:
        if default is not MISSING and default_factory is not MISSING:
            raise ValueError("cannot specify both default and default_factory")
        self.default, self.default_factory, self.metadata = default, default_factory, metadata or {}
        self.init, self.repr, self.hash, self.compare, self.kw_only = init, repr, hash, compare, kw_only


field = Field


def _head(cls: Any, hint: object) -> str:
    """The name that an annotation's text begins with, or the marker that the class's module has under that name."""
    name = str(hint).strip("'\"").split("[")[0].split(".")[-1].strip()
    held = get_own(loaded(cls.__module__), name, None)
    markers = {"ClassVar": get_own(loaded("typing"), "ClassVar", MISSING), "InitVar": InitVar, "KW_ONLY": KW_ONLY}
    return next((marker for marker in markers if markers[marker] is held), name)


def _gather(cls: Any, kw_only: bool) -> dict[str, Field]:
    """A class's fields, inherited ones first. Its `field()` attributes give way to their defaults."""
    found: dict[str, Field] = {}
    for base in cls.__mro__[:0:-1]:
        found |= getattr(base, "__dataclass_fields__", {})
    for name, hint in get_own(cls, "__annotations__", {}).items():
        kind = _head(cls, hint)
        if kind == "KW_ONLY":
            kw_only = True
            continue
        made = getattr(cls, name, MISSING)
        if not isinstance(made, Field):
            made = Field(default=made)
        elif made.default is MISSING:
            delattr(cls, name)
        else:
            setattr(cls, name, made.default)
        made.name, made.type, made._kind = name, hint, kind if kind in ("ClassVar", "InitVar") else "field"
        if made._kind == "field" and type(made.default).__hash__ is None:
            raise ValueError(
                f"mutable default {type(made.default)} for field {name} is not allowed: use default_factory"
            )
        made.kw_only = kw_only if made.kw_only is MISSING else made.kw_only
        found[name] = made
    for name, value in own(cls).items():
        if isinstance(value, Field):
            raise TypeError(f"{name!r} is a field but has no type annotation")
    return found


def _initialiser(cls: Any, every: dict[str, Field], frozen: bool) -> Any:
    positional: list[str] = []
    by_name: list[str] = []
    lines = []
    for name, each in every.items():
        default = None if each.default is MISSING else f"__fields[{name!r}].default"
        value = name if each.init else default
        if each.default_factory is not MISSING:
            default, value = "__missing", f"__fields[{name!r}].default_factory()"
            value += f" if {name} is __missing else {name}" if each.init else ""
        if each.init and each._kind != "ClassVar":
            if not (default or each.kw_only) and positional and "=" in positional[-1]:
                raise TypeError(f"non-default argument {name!r} follows default argument")
            (by_name if each.kw_only else positional).append(f"{name}={default}" if default else name)
        if value and each._kind == "field":
            lines.append(f"__set(__self, {name!r}, {value})" if frozen else f"__self.{name} = {value}")
    if hasattr(cls, "__post_init__"):
        lines.append(f"__self.__post_init__({', '.join(name for name in every if every[name]._kind == 'InitVar')})")
    parameters = ", ".join(["__self", *positional, *(["*", *by_name] if by_name else ())])
    method = f" def __init__({parameters}): {'; '.join(lines) or 'pass'}"
    source = f"def make(__fields, __missing, __set):\n{method}\n return __init__"
    return generate(source)(every, object(), object.__setattr__)


_being_shown: set[int] = set()


def _show(self: Any) -> str:
    if id(self) in _being_shown:
        return "..."
    _being_shown.add(id(self))
    try:
        shown = [f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr]
    finally:
        _being_shown.discard(id(self))
    return f"{type(self).__qualname__}({', '.join(shown)})"


def _row(owner: str, chosen: Any) -> str:
    return f"({''.join(f'{owner}.{each.name}, ' for each in chosen)})"


def _comparison(sign: str, chosen: list[Field]) -> Any:
    test = f"{_row('self', chosen)} {sign} {_row('other', chosen)}"
    return generate(f"def make(self, other): return {test} if type(self) is type(other) else NotImplemented")


def _freeze(cls: Any) -> None:
    def guard(hook: str) -> Any:
        def change(self: object, name: str, *value: object) -> None:
            if type(self) is cls or name in cls.__dataclass_fields__:
                raise FrozenInstanceError(f"cannot {'assign to' if value else 'delete'} field {name!r}")
            getattr(super(cls, self), hook)(name, *value)

        return change

    cls.__setattr__, cls.__delattr__ = guard("__setattr__"), guard("__delattr__")


def dataclass(
    cls: Any = None,
    /,
    *,
    init: bool = True,
    repr: bool = True,
    eq: bool = True,
    order: bool = False,
    unsafe_hash: bool = False,
    frozen: bool = False,
    match_args: bool = True,
    kw_only: bool = False,
    slots: bool = False,
    weakref_slot: bool = False,
) -> Any:
    def decorate(cls: Any) -> Any:
        if getattr(cls, "__dataclass_frozen__", frozen) != frozen:
            raise TypeError("cannot mix frozen and non-frozen dataclasses by inheritance")
        if order and not eq:
            raise ValueError("eq must be true if order is true")
        every = cls.__dataclass_fields__ = _gather(cls, kw_only)
        cls.__dataclass_frozen__ = frozen
        written, compared = own(cls), [each for each in fields(cls) if each.compare]
        added: dict[str, object] = {}
        if init:
            added["__init__"] = _initialiser(cls, every, frozen)
        if repr:
            added["__repr__"] = _show
        if eq:
            added["__eq__"] = _comparison("==", compared)
        for name, sign in {"__lt__": "<", "__le__": "<=", "__gt__": ">", "__ge__": ">="}.items() if order else ():
            if name in written:
                raise TypeError(f"Cannot overwrite attribute {name} in class {cls.__name__}")
            added[name] = _comparison(sign, compared)
        if match_args:
            given = [each for each in every.values() if each.init and not each.kw_only and each._kind != "ClassVar"]
            added["__match_args__"] = tuple(each.name for each in given)
        for name, method in added.items():
            if name not in written:
                setattr(cls, name, method)
        if (eq or unsafe_hash) and not written.get("__hash__"):
            hashed = _row("self", [each for each in fields(cls) if (each.compare if each.hash is None else each.hash)])
            cls.__hash__ = generate(f"def make(self): return hash({hashed})") if frozen or unsafe_hash else None
        if slots:
            names = tuple(each.name for each in fields(cls))
            body = {name: value for name, value in own(cls).items() if name not in names}
            cls = type(cls)(cls.__name__, cls.__bases__, {**body, "__slots__": names})
        if frozen:
            _freeze(cls)
        return load("abc").update_abstractmethods(cls) if hasattr(cls, "__abstractmethods__") else cls

    return decorate if cls is None else decorate(cls)


def make_dataclass(cls_name: str, fields: Any, *, bases: Any = (), namespace: Any = None, **options: Any) -> Any:
    entries: list[Any] = [(entry, "Any") if isinstance(entry, str) else entry for entry in fields]
    if not all(entry[0].isidentifier() for entry in entries):
        raise TypeError("Field names must be valid identifiers")
    body = {"__module__": caller(1), "__annotations__": {entry[0]: entry[1] for entry in entries}, **(namespace or {})}
    return dataclass(type(cls_name, bases, body | {entry[0]: entry[2] for entry in entries if entry[2:]}), **options)


def is_dataclass(obj: object) -> bool:
    return hasattr(obj if isinstance(obj, type) else type(obj), "__dataclass_fields__")


def fields(class_or_instance: Any) -> tuple[Field, ...]:
    if not is_dataclass(class_or_instance):
        raise TypeError("must be called with a dataclass type or instance")
    return tuple([each for each in class_or_instance.__dataclass_fields__.values() if each._kind == "field"])


def _unpack(value: Any, build: Any) -> Any:
    """A deep copy in which `build` has remade each data class from its (name, value) pairs."""
    cls = type(value)
    if is_dataclass(cls):
        return build([(each.name, _unpack(getattr(value, each.name), build)) for each in fields(cls)])
    if isinstance(value, (list, tuple)):
        return getattr(cls, "_make", cls)(_unpack(item, build) for item in value)
    if isinstance(value, dict):
        entries = {_unpack(key, build): _unpack(item, build) for key, item in value.items()}
        return cls(*([vars(value)["default_factory"]] if hasattr(value, "default_factory") else ()), entries)
    return load("copy").deepcopy(value)


def asdict(obj: object, *, dict_factory: Any = dict) -> Any:
    fields(type(obj))
    return _unpack(obj, dict_factory)


def astuple(obj: object, *, tuple_factory: Any = tuple) -> Any:
    return asdict(obj, dict_factory=lambda pairs: tuple_factory([value for _, value in pairs]))


def replace(obj: object, /, **changes: object) -> Any:
    every = getattr(type(obj), "__dataclass_fields__", None)
    if every is None:
        raise TypeError("replace() should be called on dataclass instances")
    for name, each in every.items():
        if name not in changes:
            if each.init and each._kind == "field":
                changes[name] = getattr(obj, name)
        elif not each.init:
            raise ValueError(f"field {name} is declared with init=False, it cannot be specified with replace()")
    return type(obj)(**changes)
