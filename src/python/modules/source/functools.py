"""Functions on functions."""

from typing import Any

from _support import get_own, load, own, set_own
from _vm import refuse

_ABSENT: Any = object()
WRAPPER_ASSIGNMENTS = ("__module__", "__name__", "__qualname__", "__doc__")
WRAPPER_UPDATES = ("__dict__",)


def reduce(function: Any, iterable: Any, initial: Any = _ABSENT, /) -> Any:
    for item in iterable:
        initial = item if initial is _ABSENT else function(initial, item)
    if initial is _ABSENT:
        raise TypeError("reduce() of empty iterable with no initial value")
    return initial


reduce.__module__ = "_functools"


def update_wrapper(
    wrapper: Any, wrapped: Any, assigned: Any = WRAPPER_ASSIGNMENTS, updated: Any = WRAPPER_UPDATES
) -> Any:
    for name in assigned:
        if hasattr(wrapped, name):
            setattr(wrapper, name, getattr(wrapped, name))
    for part in updated:
        if part != "__dict__":
            getattr(wrapper, part).update(getattr(wrapped, part, {}))
            continue
        for name, value in own(wrapped).items():
            set_own(wrapper, name, value)
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(wrapped: Any, assigned: Any = WRAPPER_ASSIGNMENTS, updated: Any = WRAPPER_UPDATES) -> Any:
    return lambda wrapper: update_wrapper(wrapper, wrapped, assigned, updated)


class partial:
    def __init__(self, func: Any, /, *args: object, **keywords: object) -> None:
        if not callable(func):
            raise TypeError("the first argument must be callable")
        self.func, self.args, self.keywords = func, args, keywords

    def __call__(self, /, *args: object, **keywords: object) -> Any:
        return self.func(*self.args, *args, **self.keywords | keywords)

    def __class_getitem__(cls, item: object) -> Any:
        return cls


class partialmethod(partial):
    def __get__(self, instance: object, owner: object = None) -> Any:
        if instance is None:
            return lambda instance, /, *args, **keywords: self.__get__(instance)(*args, **keywords)
        return partial(self.func, instance, *self.args, **self.keywords)


def lru_cache(maxsize: Any = 128, typed: bool = False) -> Any:
    if callable(maxsize):
        return lru_cache(128, typed)(maxsize)

    def decorate(function: Any) -> Any:
        results: dict[object, object] = {}
        hits = misses = 0

        def cached(*args: object, **named: object) -> object:
            nonlocal hits, misses
            # As in CPython, a lone int or str is its own key, so f(1) and f(1.0) are cached apart.
            key: Any = args[0] if len(args) == 1 and type(args[0]) in (int, str) else args
            if named or typed:
                key = (_ABSENT, args, *named.items(), *(map(type, (*args, *named.values())) if typed else ()))
            result = results.get(key, _ABSENT) if maxsize is None else results.pop(key, _ABSENT)
            if result is _ABSENT:
                misses += 1
                result = function(*args, **named)
            else:
                hits += 1
            results[key] = result
            if maxsize is not None and len(results) > maxsize:
                del results[next(iter(results))]
            return result

        def cache_info() -> Any:
            info = load("collections").namedtuple("CacheInfo", "hits misses maxsize currsize")
            return info(hits, misses, maxsize, len(results))

        def cache_clear() -> None:
            nonlocal hits, misses
            hits = misses = 0
            results.clear()

        wrapper = update_wrapper(cached, function)
        wrapper.cache_info, wrapper.cache_clear = cache_info, cache_clear
        return wrapper

    return decorate


def cache(user_function: Any, /) -> Any:
    return lru_cache(None)(user_function)


class cached_property:
    def __init__(self, func: Any) -> None:
        self.func = func

    def __set_name__(self, owner: type, name: str) -> None:
        self.attrname = name

    def __get__(self, instance: object, owner: object = None) -> Any:
        if instance is None:
            return self
        return vars(instance).setdefault(self.attrname, self.func(instance))


def _derived_order(known: str, wanted: str) -> Any:
    """A comparison such as `__ge__`, made of a known one such as `__lt__` and of equality."""

    def compare(self: object, other: object) -> Any:
        holds = getattr(type(self), known)(self, other)
        if holds is NotImplemented:
            return holds
        if known[2] != wanted[2] and known[3] != wanted[3]:
            return not holds
        if known[2] != wanted[2]:
            holds = not holds
        return holds or self == other if wanted[3] == "e" else holds and self != other

    return compare


def total_ordering(cls: Any) -> Any:
    orders = ("__lt__", "__le__", "__gt__", "__ge__")
    known = [name for name in orders if any(get_own(base, name, None) for base in cls.__mro__[:-1])]
    if not known:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    for name in orders:
        if name not in known:
            setattr(cls, name, _derived_order(known[0], name))
    return cls


def cmp_to_key(mycmp: Any) -> Any:
    @total_ordering
    class Key:
        def __init__(self, obj: object) -> None:
            self.obj = obj

        def __lt__(self, other: Any) -> Any:
            return mycmp(self.obj, other.obj) < 0

        def __eq__(self, other: Any) -> Any:
            return mycmp(self.obj, other.obj) == 0

    return Key


def singledispatch(func: Any) -> Any:
    registry = {object: func}

    def dispatch(cls: Any) -> Any:
        fitting = [known for known in registry if issubclass(cls, known)]
        if cls in registry or all(known in cls.__mro__ for known in fitting):
            return registry[min(fitting, key=lambda known: (*cls.__mro__, known).index(known))]
        closest = [known for known in fitting if all(issubclass(known, other) for other in fitting)]
        return registry[closest[0]] if closest else refuse("singledispatch between unrelated abstract classes")

    def register(cls: Any, func: Any = None) -> Any:
        classes = getattr(cls, "__args__", [cls])
        if not all(isinstance(one, type) for one in classes) or not isinstance(cls, (type, type(int | str))):
            refuse("singledispatch by an annotation or a type hint")
        if func is None:
            return lambda func: register(cls, func)
        registry.update(dict.fromkeys(classes, func))
        return func

    def choose(*args: object, **named: object) -> Any:
        if not args:
            raise TypeError("at least one positional argument is required")
        return dispatch(args[0].__class__)(*args, **named)

    wrapper = update_wrapper(choose, func)
    wrapper.dispatch, wrapper.register, wrapper.registry = dispatch, register, registry
    return wrapper


class singledispatchmethod:
    def __init__(self, func: Any) -> None:
        self.dispatcher, self.func = singledispatch(func), func
        self.register = self.dispatcher.register

    def __get__(self, obj: object, cls: object = None) -> Any:
        def choose(*args: object, **named: object) -> Any:
            return self.dispatcher.dispatch(args[0].__class__).__get__(obj, cls)(*args, **named)

        method = update_wrapper(choose, self.func)
        method.register = self.register
        return method
