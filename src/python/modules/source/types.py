"""Names for built-in types, and `SimpleNamespace`."""

from typing import Any

from _support import bind, load, own

_typing = load("typing")
GenericAlias = _typing._Alias
UnionType = _typing._Union


def _union(left: object, right: object) -> Any:
    for hint in (left, right):
        if not (hint is None or isinstance(hint, (type, _typing._Hint))):
            return NotImplemented
    return _typing._union(left, right)


NoneType = type(None)
EllipsisType = type(...)
NotImplementedType = type(NotImplemented)
FunctionType = LambdaType = type(_union)
BuiltinFunctionType = BuiltinMethodType = type(len)
MethodType = type(bind(_union, 0))
ModuleType = type(_typing)
GeneratorType = type(item for item in "")


class SimpleNamespace:
    def __init__(self, /, **named: object) -> None:
        for name, value in named.items():
            setattr(self, name, value)

    def __repr__(self) -> str:
        name = "namespace" if type(self) is SimpleNamespace else type(self).__name__
        return f"{name}({', '.join(f'{key}={value!r}' for key, value in own(self).items())})"

    def __eq__(self, other: object) -> Any:
        return own(self) == own(other) if isinstance(other, SimpleNamespace) else NotImplemented


class MappingProxyType:
    __slots__ = ("_mapping",)

    def __init__(self, mapping: Any) -> None:
        self._mapping = mapping

    def __getitem__(self, key: object) -> Any:
        return self._mapping[key]

    def __contains__(self, key: object) -> bool:
        return key in self._mapping

    def __iter__(self) -> Any:
        return iter(self._mapping)

    def __reversed__(self) -> Any:
        return reversed(self._mapping)

    def __len__(self) -> int:
        return len(self._mapping)

    def __eq__(self, other: object) -> Any:
        return self._mapping == other

    def __or__(self, other: object) -> Any:
        return self._mapping | other

    def __ror__(self, other: object) -> Any:
        return other | self._mapping

    def __str__(self) -> str:
        return str(self._mapping)

    def __repr__(self) -> str:
        return f"mappingproxy({self._mapping!r})"

    def __getattr__(self, name: str) -> Any:
        if name not in ("get", "keys", "values", "items", "copy"):
            raise AttributeError(f"'mappingproxy' object has no attribute {name!r}")
        return getattr(self._mapping, name)
