"""Copying through the pickling protocol, for classes that change it. All other copying is in Rust."""

from typing import Any

from _support import get_own, load, own, set_own


class Error(Exception):
    pass


def _hook(value: object, name: str) -> Any:
    """A method that a class other than `object` defines."""
    defined = any(get_own(cls, name, None) for cls in type(value).__mro__[:-1])
    return getattr(value, name) if defined else None


def _recipe(value: Any) -> Any:
    if reduce := _hook(value, "__reduce_ex__"):
        return reduce(4)
    if reduce := _hook(value, "__reduce__"):
        return reduce()
    cls = type(value)
    new_args, get_state = _hook(value, "__getnewargs__"), _hook(value, "__getstate__")
    immutable: Any = (tuple, frozenset, int, float, str)
    whole = [base(value) for base in immutable if isinstance(value, base)]
    return (
        cls.__new__,
        (cls, *(new_args() if new_args else whole)),
        get_state() if get_state else own(value) or None,
        value if isinstance(value, list) else None,
        value.items() if isinstance(value, dict) else None,
    )


def _rebuild(value: object, memo: Any) -> Any:
    def part(item: object) -> Any:
        return item if memo is None else load("copy").deepcopy(item, memo)

    recipe = _recipe(value)
    if isinstance(recipe, str):
        return value
    make, args, state, items, entries = recipe + (None,) * (5 - len(recipe))
    made = make(*map(part, args))
    if memo is not None:
        memo[id(value)] = made
    if state is not None:
        if set_state := _hook(made, "__setstate__"):
            set_state(part(state))
        else:
            for name, field in part(state).items():
                set_own(made, name, field)
    for item in items or ():
        made.append(part(item))
    for key, item in entries or ():
        made[part(key)] = part(item)
    return made
