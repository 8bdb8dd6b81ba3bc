"""Enumerations. A member is a plain instance that compares and hashes by identity, and its class holds it directly."""

from typing import Any

from _support import alias, get_own, itself, load, set_own, stands_for_builtin

_ABSENT: Any = object()
_SETTINGS = ("_generate_next_value_", "_missing_", "_ignore_", "_order_")


class auto:
    def __init__(self, value: object = _ABSENT) -> None:
        self.value = value


class member:
    def __init__(self, value: object) -> None:
        self.value = value


class nonmember:
    def __init__(self, value: object) -> None:
        self.value = value


def _is_descriptor(value: object) -> bool:
    return hasattr(value, "__get__") and not stands_for_builtin(value)


class _Body(dict[str, Any]):
    """The namespace of a class body, which tells members from other attributes as they are defined."""

    def __init__(self, name: str, next_value: Any) -> None:
        self.private = f"_{name.lstrip('_')}__"
        self.next_value = next_value
        self.members: dict[str, Any] = {}
        self.values_so_far: list[object] = []
        self.ignored: Any = ()

    def __setitem__(self, name: str, value: Any) -> None:
        if name[0] == "_" and name[-1] == "_" and len(name) > 2:
            if name == "_generate_next_value_":
                self.next_value = value
            elif name == "_ignore_":
                self.ignored = value.replace(",", " ").split() if isinstance(value, str) else value
            elif name[1] != "_" != name[-2] and name not in _SETTINGS:
                raise ValueError(f"_sunder_ names, such as {name!r}, are reserved for future Enum use")
        elif name in self.members:
            raise TypeError(f"{name!r} already defined as {self[name]!r}")
        elif isinstance(value, nonmember):
            value = value.value
        elif not (_is_descriptor(value) or name.startswith(self.private) or name in self.ignored):
            if isinstance(value, member):
                value = value.value
            if isinstance(value, auto):
                value = self._resolve(name, value)
            elif type(value) is tuple and any(isinstance(part, auto) for part in value):
                value = tuple(self._resolve(name, part) if isinstance(part, auto) else part for part in value)
            else:
                self.values_so_far.append(value)
            self.members[name] = value
        dict.__setitem__(self, name, value)

    def _resolve(self, name: str, mark: auto) -> object:
        if mark.value is _ABSENT:
            mark.value = self.next_value(name, 1, len(self.members), self.values_so_far[:])
        self.values_so_far.append(mark.value)
        return mark.value


def _data_type(cls: type) -> Any:
    """The class mixed in to hold members' data, such as `int`."""
    for base in cls.__mro__:
        if not isinstance(base, EnumType) and (get_own(base, "__new__", None) or hasattr(base, "__dataclass_fields__")):
            return base


def _find(cls: Any, value: object) -> Any:
    try:
        return cls._value2member_map_.get(value)
    except TypeError:
        return next((found for found in cls if found._value_ == value), None)


def _add_member(cls: Any, name: str, value: Any) -> None:
    data_type = cls._member_type_
    args = value if isinstance(value, tuple) and data_type is not tuple else (value,)
    made = cls.__new__(cls, *args)
    if get_own(made, "_value_", _ABSENT) is _ABSENT:
        made._value_ = value if data_type is object else data_type(*args)
    value = made._value_
    made._name_ = name
    made.__init__(*args)
    found = _find(cls, value)
    if found is None:
        found = made
        if cls._is_listed(value):
            cls._member_names_.append(name)
        if _can_hash(value):
            cls._value2member_map_[value] = made
    type.__setattr__(cls, name, found)
    cls._member_map_[name] = found


def _can_hash(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


class EnumType(type):
    _member_map_: dict[str, Any]
    _member_names_: list[str]

    @classmethod
    def __prepare__(cls, name: str, bases: Any, /, **named: object) -> Any:
        if any(get_own(base, "_member_map_", None) for base in bases):
            raise TypeError(f"<enum {name!r}> cannot extend an enum that has members")
        return _Body(name, getattr(bases[-1], "_generate_next_value_", None) if bases else None)

    def __new__(cls, name: str, bases: Any, body: Any) -> Any:
        attributes = {key: value for key, value in body.items() if key not in body.members and key not in body.ignored}
        attributes.update(_member_map_={}, _member_names_=[], _value2member_map_={})
        made: Any = super().__new__(cls, name, bases, attributes)
        made._member_type_ = _data_type(made)
        for method in ("__repr__", "__str__", "__format__") if len(bases) > 1 else ():
            if method not in body and getattr(made, method) is getattr(made._member_type_, method):
                setattr(made, method, getattr(bases[-1], method))
        if bases and bases[-1].__name__ == "ReprEnum" or name == "IntFlag":
            shown_as = made._member_type_
            made.__str__ = body.get("__str__", shown_as.__str__ if shown_as is str else shown_as.__repr__)
            made.__format__ = body.get("__format__", shown_as.__format__)
        for key, value in body.members.items():
            _add_member(made, key, value)
        # A member with one of these names hides the property that the others need.
        for hidden in ("name", "value"):
            for each in made._member_map_.values() if hidden in body.members else ():
                set_own(each, hidden, getattr(each, f"_{hidden}_"))
        return made

    def __call__(cls: Any, value: Any, *more: Any, **options: Any) -> Any:
        if not cls._member_map_:
            return cls._create(value, *more, **options)
        if more:
            value = (value, *more)
        if type(value) is cls:
            return value
        found = _find(cls, value)
        if found is None:
            found = cls._missing_(value)
        if found is None:
            raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
        if not isinstance(found, cls):
            raise TypeError(f"error in {cls.__name__}._missing_: returned {found!r} instead of None or a valid member")
        return found

    def _create(cls: Any, name: str, names: Any, *, start: int = 1, type: Any = None, module: object = None) -> Any:
        bases = (type, cls) if type else (cls,)
        body = cls.__class__.__prepare__(name, bases)
        for item in names.replace(",", " ").split() if isinstance(names, str) else names:
            if isinstance(names, dict):
                item = item, names[item]
            elif isinstance(item, str):
                item = item, body.next_value(item, start, len(body.members), body.values_so_far[:])
            body[item[0]] = item[1]
        return cls.__class__(name, bases, body)

    def __iter__(cls) -> Any:
        return iter([cls._member_map_[name] for name in cls._member_names_])

    def __dir__(cls: Any) -> list[str]:
        special = "class contains doc getitem iter len members module name qualname init_subclass".split()
        mixed_in = () if cls._member_type_ is object else dir(cls._member_type_)
        return list({*cls._member_names_, *mixed_in, *(f"__{name}__" for name in special)})

    def __reversed__(cls) -> Any:
        return reversed(list(cls))

    def __len__(cls) -> int:
        return len(cls._member_names_)

    def __bool__(cls) -> bool:
        return True

    def __contains__(cls, value: object) -> bool:
        return isinstance(value, cls) or _find(cls, value) is not None

    def __getitem__(cls, name: str) -> Any:
        return cls._member_map_[name]

    def __repr__(cls) -> str:
        return f"<{'flag' if issubclass(cls, Flag) else 'enum'} {cls.__name__!r}>"

    def __setattr__(cls, name: str, value: object) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"cannot reassign member {name!r}")
        super().__setattr__(name, value)

    def __delattr__(cls, name: str) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"cannot delete member {name!r}")
        super().__delattr__(name)

    @property
    def __members__(cls) -> Any:
        return load("types").MappingProxyType(cls._member_map_)


EnumMeta = EnumType


class Enum(metaclass=EnumType):
    _name_: Any
    _value_: Any
    name = alias("_name_")
    value = alias("_value_")
    __copy__ = __deepcopy__ = itself

    def __init__(self, *args: object) -> None:
        pass

    def __repr__(self) -> str:
        return f"<{type(self).__name__}.{self._name_}: {self._value_!r}>"

    def __str__(self) -> str:
        return f"{type(self).__name__}.{self._name_}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: Any) -> Any:
        return max(last_values) + 1 if last_values else start

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        return None

    @staticmethod
    def _is_listed(value: Any) -> bool:
        return True


class ReprEnum(Enum):
    pass


class IntEnum(int, ReprEnum):
    pass


class StrEnum(str, ReprEnum):
    def __new__(cls, value: object) -> Any:
        if not isinstance(value, str):
            raise TypeError(f"{value!r} is not a string")
        return str.__new__(cls, value)

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: Any) -> Any:
        return name.lower()


class Flag(Enum):
    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: Any) -> Any:
        return 1 << max(last_values).bit_length() if last_values else start

    @staticmethod
    def _is_listed(value: Any) -> bool:
        return bool(value > 0 and value & (value - 1) == 0)

    @classmethod
    def _mask(cls) -> int:
        mask = 0
        for flag in cls._member_map_.values():
            mask |= flag._value_
        return mask

    @classmethod
    def _missing_(cls: Any, value: Any) -> Any:
        """Makes the member that stands for a combination. Only an `IntFlag` keeps bits that have no name."""
        if not isinstance(value, int):
            return None
        if value < 0:
            return cls(value % (1 << max(cls._mask().bit_length(), (~value).bit_length() and value.bit_length())))
        unknown = value & ~cls._mask()
        if unknown and not issubclass(cls, IntFlag):
            return None
        made = cls._member_type_.__new__(cls, value)
        made._value_ = value
        names = [flag._name_ for flag in made]
        made._name_ = "|".join(names + [str(unknown)] * bool(unknown)) if names else None
        cls._value2member_map_[value] = made
        return made

    def _with(self, other: Any, operation: Any) -> Any:
        if isinstance(other, type(self)):
            other = other._value_
        elif not (isinstance(self, int) and isinstance(other, int)):
            return NotImplemented
        return type(self)(operation(self._value_, other))

    def __or__(self, other: Any) -> Any:
        return self._with(other, int.__or__)

    def __and__(self, other: Any) -> Any:
        return self._with(other, int.__and__)

    def __xor__(self, other: Any) -> Any:
        return self._with(other, int.__xor__)

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__

    def __invert__(self) -> Any:
        return type(self)(~self._value_ if isinstance(self, IntFlag) else self._mask() & ~self._value_)

    def __contains__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            raise TypeError(f"unsupported operand type(s) for 'in': {type(other).__name__!r} and a flag")
        return bool(other._value_ & self._value_ == other._value_)

    def __iter__(self: Any) -> Any:
        return (flag for flag in type(self) if flag._value_ & self._value_)

    def __len__(self) -> int:
        return int.bit_count(self._value_)

    def __bool__(self) -> bool:
        return bool(self._value_)

    def __repr__(self) -> str:
        return Enum.__repr__(self) if self._name_ else f"<{type(self).__name__}: {self._value_!r}>"

    def __str__(self) -> str:
        return Enum.__str__(self) if self._name_ else f"{type(self).__name__}({self._value_!r})"


class IntFlag(int, Flag):
    __or__ = __ror__ = Flag.__or__
    __and__ = __rand__ = Flag.__and__
    __xor__ = __rxor__ = Flag.__xor__
    __invert__ = Flag.__invert__


def unique(enumeration: Any) -> Any:
    if any(name != found._name_ for name, found in enumeration._member_map_.items()):
        raise ValueError(f"duplicate values found in {enumeration!r}")
    return enumeration
