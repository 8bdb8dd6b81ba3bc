"""Type hints. Annotations are never evaluated, so these matter only in aliases, casts and base classes."""

from _support import get_own, load
from _vm import refuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as Dynamic


class _Hint:
    """Anything that can stand where a type does."""

    def __or__(self, other: object) -> Dynamic:
        return _union(self, other)

    def __ror__(self, other: object) -> Dynamic:
        return _union(other, self)

    def __deepcopy__(self, memo: object) -> Dynamic:
        return self

    def __iter__(self) -> Dynamic:
        refuse("unpacking a type hint")


def _show(hint: Dynamic) -> str:
    if isinstance(hint, type):
        return hint.__qualname__ if hint.__module__ == "builtins" else f"{hint.__module__}.{hint.__qualname__}"
    return "..." if hint is ... else repr(hint)


class _Form(_Hint):
    """A name such as `Optional`, or such as `List`, which stands for a class in some module."""

    def __init__(self, name: str, module: str = "", target: str = "") -> None:
        self.__name__ = name
        self._module = module
        self._target = target or name

    @property
    def __origin__(self) -> Dynamic:
        return getattr(load(self._module), self._target) if self._module else self

    def __repr__(self) -> str:
        return f"typing.{self.__name__}"

    def __getitem__(self, args: Dynamic) -> Dynamic:
        if self is Optional:
            return _union(args, None)
        if self is Union:
            return _union(*args) if isinstance(args, tuple) else args
        return _Alias(self, args)

    def __call__(self, *args: object, **named: object) -> Dynamic:
        if self._module == "collections":
            return self.__origin__(*args, **named)
        raise TypeError(f"Cannot instantiate {self!r}")

    def __mro_entries__(self, bases: object) -> Dynamic:
        return (self.__origin__,)

    def __instancecheck__(self, value: object) -> bool:
        return self.__subclasscheck__(type(value))

    def __subclasscheck__(self, cls: type) -> bool:
        if not self._module:
            raise TypeError(f"{self!r} cannot be used with isinstance()")
        return issubclass(cls, self.__origin__)


class _Alias(_Hint):
    """A subscripted hint, such as `list[int]`."""

    def __init__(self, base: Dynamic, args: Dynamic) -> None:
        self._base = base
        self.__args__ = args if isinstance(args, tuple) else (args,)

    @property
    def __origin__(self) -> Dynamic:
        return self._base.__origin__ if isinstance(self._base, _Form) else self._base

    def __repr__(self) -> str:
        return f"{_show(self._base)}[{', '.join(map(_show, self.__args__))}]"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Alias) and (self._base, self.__args__) == (other._base, other.__args__)

    def __hash__(self) -> int:
        return hash(self._base)

    def __getitem__(self, args: object) -> Dynamic:
        return self

    def __getattr__(self, name: str) -> Dynamic:
        if name.startswith("__") and name != "__name__":
            raise AttributeError(name)
        return getattr(self._base, name)

    def __call__(self, *args: object, **named: object) -> Dynamic:
        return self._base(*args, **named)

    def __mro_entries__(self, bases: Dynamic) -> Dynamic:
        if self._base is Generic and any(isinstance(base, _Alias) and base is not self for base in bases):
            return ()
        return (self.__origin__,)


class _Union(_Alias):
    def __repr__(self) -> str:
        return " | ".join("None" if arg is type(None) else _show(arg) for arg in self.__args__)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Union) and set(self.__args__) == set(other.__args__)

    def __hash__(self) -> int:
        return len(self.__args__)

    def __instancecheck__(self, value: object) -> bool:
        return isinstance(value, self.__args__)

    def __subclasscheck__(self, cls: type) -> bool:
        return issubclass(cls, self.__args__)


def _union(*hints: Dynamic) -> Dynamic:
    members = {}
    for hint in hints:
        for member in hint.__args__ if isinstance(hint, _Union) else (type(None) if hint is None else hint,):
            members[id(member)] = member
    return _Union(Union, tuple(members.values())) if len(members) > 1 else members.popitem()[1]


Any, Optional, Union = _Form("Any"), _Form("Optional"), _Form("Union")

_FORMS = """Annotated ClassVar Concatenate Final Literal LiteralString Never NoReturn NotRequired Required Self
    TypeAlias TypeGuard Unpack AnyStr IO TextIO BinaryIO SupportsAbs SupportsBytes SupportsFloat SupportsIndex
    SupportsInt SupportsRound Pattern Match Awaitable Coroutine AsyncIterable AsyncIterator AsyncGenerator
    ContextManager""".split()
_ABSTRACT = """Callable Collection Container Generator Hashable ItemsView Iterable Iterator KeysView Mapping
    MutableMapping MutableSequence MutableSet Reversible Sequence Sized ValuesView""".split()
_HOMES = {
    **{name: ("builtins", name.lower()) for name in ("List", "Dict", "Set", "FrozenSet", "Tuple", "Type")},
    **{name: ("collections", name.lower()) for name in ("Deque", "DefaultDict")},
    **dict.fromkeys(("Counter", "OrderedDict", "ChainMap"), ("collections", "")),
    **dict.fromkeys(_ABSTRACT, ("collections.abc", "")),
    **dict.fromkeys(_FORMS, ("", "")),
    "AbstractSet": ("collections.abc", "Set"),
}
for _name, _home in _HOMES.items():
    setattr(load("typing"), _name, _Form(_name, *_home))
Text = str


class TypeVar(_Hint):
    def __init__(self, name: str, *constraints: object, bound: object = None, **variance: object) -> None:
        self.__name__ = name
        self.__constraints__ = constraints
        self.__bound__ = bound

    def __repr__(self) -> str:
        return f"~{self.__name__}"


class ParamSpec(TypeVar):
    args = kwargs = Any


class TypeVarTuple(TypeVar):
    def __iter__(self) -> Dynamic:
        yield self


class TypeAliasType(_Hint):
    def __init__(self, name: str, value: object, *, type_params: object = ()) -> None:
        self.__name__ = name

    def __repr__(self) -> str:
        return self.__name__

    def __getitem__(self, args: object) -> Dynamic:
        return _Alias(self, args)

    @property
    def __value__(self) -> Dynamic:
        refuse("the value of a type alias")


class NewType(_Hint):
    def __init__(self, name: str, tp: object) -> None:
        self.__name__ = name
        self.__supertype__ = tp

    def __call__(self, value: object) -> object:
        return value


class Generic:
    __slots__ = ()

    def __class_getitem__(cls, args: object) -> Dynamic:
        return _Alias(cls, args)


class _NamedTupleType(type):
    def __new__(cls, name: str, bases: Dynamic, body: Dynamic) -> Dynamic:
        if not bases:
            return super().__new__(cls, name, bases, body)
        fields = list(body.get("__annotations__", ()))
        defaults = [body[field] for field in fields if field in body]
        if any(field not in body for field in fields[len(fields) - len(defaults) :]):
            raise TypeError("Non-default namedtuple field cannot follow default field")
        made = load("collections").namedtuple(name, fields, defaults=defaults, module=body.get("__module__"))
        for key, value in body.items():
            if key in ("__new__", "__init__", "__slots__", "_fields", "_make", "_replace", "_asdict"):
                raise AttributeError(f"Cannot overwrite NamedTuple attribute {key}")
            if key not in fields:
                setattr(made, key, value)
        return made

    def __call__(cls, name: str, fields: Dynamic = (), /, **named: object) -> Dynamic:
        return type(cls)(name, (cls,), {"__annotations__": dict(fields, **named)})


class NamedTuple(metaclass=_NamedTupleType):
    pass


class _TypedDictType(type):
    def __new__(cls, name: str, bases: Dynamic, body: Dynamic, total: bool = True) -> Dynamic:
        hints = {}
        for attributes in [*(vars(base) for base in bases), body]:
            hints.update(attributes.get("__annotations__", {}))
        return super().__new__(cls, name, (dict, Generic), {**body, "__annotations__": hints, "__total__": total})

    def __call__(cls, /, *args: Dynamic, **named: Dynamic) -> Dynamic:
        if cls is TypedDict:
            return _TypedDictType(args[0], (), {"__annotations__": dict(*args[1:])}, **named)
        return dict(*args, **named)

    def __instancecheck__(cls, value: object) -> bool:
        raise TypeError("TypedDict does not support instance and class checks")


class TypedDict(metaclass=_TypedDictType):
    pass


def __getattr__(name: str) -> Dynamic:
    """`Protocol` is made when it is first wanted, since it needs `abc`."""
    if name != "Protocol":
        raise AttributeError(name)
    protocol = load("_protocol").Protocol
    load("typing").Protocol = protocol
    return protocol


def runtime_checkable(cls: Dynamic) -> Dynamic:
    if not get_own(cls, "_is_protocol", False):
        raise TypeError("@runtime_checkable can be only applied to protocol classes")
    cls._is_runtime_protocol = True
    return cls


def cast(typ: object, val: object) -> object:
    return val


def final(f: object) -> object:
    return f


overload = override = no_type_check = reveal_type = final


def dataclass_transform(**options: object) -> object:
    return final


def assert_type(val: object, typ: object, /) -> object:
    return val


def assert_never(arg: object, /) -> None:
    raise AssertionError(f"Expected code to be unreachable, but got: {arg!r}")


def get_args(tp: object) -> Dynamic:
    return tp.__args__ if isinstance(tp, _Alias) else ()


def get_origin(tp: object) -> Dynamic:
    return tp.__origin__ if isinstance(tp, _Alias) or isinstance(tp, _Form) and tp._module else None


def is_typeddict(tp: object) -> bool:
    return isinstance(tp, _TypedDictType) and tp is not TypedDict
