"""The part of `heapq` that is in Python."""

from typing import Any

_ABSENT: Any = object()


def nsmallest(n: int, iterable: Any, key: Any = None) -> list[Any]:
    return sorted(iterable, key=key)[: max(n, 0)]


def nlargest(n: int, iterable: Any, key: Any = None) -> list[Any]:
    return sorted(iterable, key=key, reverse=True)[: max(n, 0)]


def merge(*iterables: Any, key: Any = None, reverse: bool = False) -> Any:
    heads = {}
    for source in map(iter, iterables):
        if (item := next(source, _ABSENT)) is not _ABSENT:
            heads[source] = item
    while heads:
        source = (max if reverse else min)(heads, key=lambda source: key(heads[source]) if key else heads[source])
        yield heads[source]
        heads[source] = next(source, _ABSENT)
        if heads[source] is _ABSENT:
            del heads[source]
