"""The operators as functions."""

from typing import Any

from _support import bind, generate, load, pick

_BINARY = {
    **{"add": "+", "sub": "-", "mul": "*", "matmul": "@", "truediv": "/", "floordiv": "//", "mod": "%", "pow": "**"},
    **{"lshift": "<<", "rshift": ">>", "and_": "&", "or_": "|", "xor": "^", "concat": "+"},
}
_TESTS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">=", "is_": "is", "is_not": "is not"}
_DEFINITIONS = {
    **{name: f"(a, b, /): return a {sign} b" for name, sign in (_BINARY | _TESTS).items()},
    **{f"i{name.rstrip('_')}": f"(a, b, /): a {sign}= b; return a" for name, sign in _BINARY.items()},
    **{name: f"(a, /): return {sign} a" for name, sign in {"neg": "-", "pos": "+", "not_": "not"}.items()},
    **dict.fromkeys(("inv", "invert"), "(a, /): return ~a"),
    "abs": "(a, /): return abs(a)",
    "truth": "(a, /): return bool(a)",
    "index": "(a, /): return int(hex(a), 16)",
    "contains": "(a, b, /): return b in a",
    "countOf": "(a, b, /): return list(a).count(b)",
    "indexOf": "(a, b, /): return list(a).index(b)",
    "getitem": "(a, b, /): return a[b]",
    "setitem": "(a, b, c, /): a[b] = c",
    "delitem": "(a, b, /): del a[b]",
    "call": "(obj, /, *args, **named): return obj(*args, **named)",
}
for _name, _definition in _DEFINITIONS.items():
    _function = generate(f"def make{_definition}")
    _function.__name__, _function.__module__ = _name, "operator"
    setattr(load("operator"), _name, _function)
    setattr(load("operator"), f"__{_name.rstrip('_')}__", _function)


def itemgetter(item: object, /, *items: object) -> Any:
    """Like the two below, this gives something that a class that holds it does not bind."""
    if items:
        return staticmethod(lambda obj: tuple(obj[each] for each in (item, *items)))
    return bind(pick, item)


def attrgetter(attr: str, /, *attrs: str) -> Any:
    paths = [str.split(name, ".") for name in (attr, *attrs)]

    def follow(obj: object, path: list[str]) -> object:
        for name in path:
            obj = getattr(obj, name)
        return obj

    return staticmethod(lambda obj: tuple(follow(obj, path) for path in paths) if attrs else follow(obj, paths[0]))


def methodcaller(name: str, /, *args: object, **named: object) -> Any:
    return staticmethod(lambda obj: getattr(obj, name)(*args, **named))
