"""Abstract base classes."""

from typing import Any

from _support import get_own, is_virtual_instance, is_virtual_subclass, own


def abstractmethod(funcobj: Any) -> Any:
    funcobj.__isabstractmethod__ = True
    return funcobj


def abstractproperty(function: Any) -> Any:
    return property(abstractmethod(function))


def update_abstractmethods(cls: Any) -> Any:
    candidates = own(cls)
    for base in cls.__bases__:
        for name in get_own(base, "__abstractmethods__", ()):
            candidates.setdefault(name, getattr(cls, name, None))
    abstract = [name for name, value in candidates.items() if getattr(value, "__isabstractmethod__", False)]
    cls.__abstractmethods__ = frozenset(abstract)
    return cls


class ABCMeta(type):
    def __new__(cls, name: str, bases: Any, body: Any, /, **named: object) -> Any:
        return update_abstractmethods(super().__new__(cls, name, bases, body, **named))

    __instancecheck__ = is_virtual_instance
    __subclasscheck__ = is_virtual_subclass

    def register(cls, subclass: type) -> type:
        if not issubclass(subclass, cls):
            cls._abc_registry = (*get_own(cls, "_abc_registry", ()), subclass)
        return subclass


class ABC(metaclass=ABCMeta):
    __slots__ = ()
