"""Iterator tools. `chain` and the combinatoric ones are in Rust."""

from typing import Any

_ABSENT: Any = object()


def count(start: Any = 0, step: Any = 1) -> Any:
    while True:
        yield start
        start = start + step


def cycle(iterable: Any, /) -> Any:
    seen = []
    for item in iterable:
        seen.append(item)
        yield item
    while seen:
        yield from seen


def repeat(object: Any, times: int = _ABSENT) -> Any:
    return (object for _ in (count() if times is _ABSENT else range(times)))


def accumulate(iterable: Any, func: Any = None, *, initial: Any = None) -> Any:
    total = _ABSENT
    if initial is not None:
        yield (total := initial)
    for item in iterable:
        total = item if total is _ABSENT else total + item if func is None else func(total, item)
        yield total


def compress(data: Any, selectors: Any) -> Any:
    return (item for item, wanted in zip(data, selectors, strict=False) if wanted)


def dropwhile(predicate: Any, iterable: Any, /) -> Any:
    dropping = True
    for item in iterable:
        dropping = dropping and predicate(item)
        if not dropping:
            yield item


def takewhile(predicate: Any, iterable: Any, /) -> Any:
    for item in iterable:
        if not predicate(item):
            return
        yield item


def filterfalse(predicate: Any, iterable: Any, /) -> Any:
    return (item for item in iterable if not (item if predicate is None else predicate(item)))


def starmap(function: Any, iterable: Any, /) -> Any:
    return (function(*args) for args in iterable)


def islice(iterable: Any, /, *bounds: Any) -> Any:
    span = slice(*bounds)
    start, stop, step = span.start or 0, span.stop, 1 if span.step is None else span.step
    if not all(hasattr(bound, "__index__") and bound >= 0 for bound in (start, stop or 0, step - 1)):
        raise ValueError("Indices for islice() must be None or integers that are not negative")
    places = count() if stop is None else range(max(start, stop))
    return (item for at, item in zip(places, iterable, strict=False) if at >= start and (at - start) % step == 0)


def pairwise(iterable: Any, /) -> Any:
    previous = _ABSENT
    for item in iterable:
        if previous is not _ABSENT:
            yield previous, item
        previous = item


def batched(iterable: Any, n: int) -> Any:
    if n < 1:
        raise ValueError("n must be at least one")
    source = iter(iterable)
    return iter(lambda: tuple(islice(source, n)), ())


def zip_longest(*iterables: Any, fillvalue: Any = None) -> Any:
    sources = [iter(iterable) for iterable in iterables]
    while True:
        row = [next(source, _ABSENT) for source in sources]
        if all(item is _ABSENT for item in row):
            return
        yield tuple(fillvalue if item is _ABSENT else item for item in row)


def tee(iterable: Any, n: int = 2, /) -> Any:
    def branch(link: list[Any]) -> Any:
        """Follows a chain of [item, next link], which the branch in the lead extends."""
        while link or (item := next(source, _ABSENT)) is not _ABSENT:
            link += () if link else (item, [])
            value, link = link
            yield value

    if n < 0:
        raise ValueError("n must be >= 0")
    source = iter(iterable)
    return tuple(map(branch, [[]] * n))


class groupby:
    def __init__(self, iterable: Any, key: Any = None) -> None:
        self._entries = ((item if key is None else key(item), item) for item in iterable)
        self._waiting: Any = None
        self._group: list[Any] = []

    def __iter__(self) -> Any:
        return self

    def _peek(self) -> Any:
        self._waiting = self._waiting or next(self._entries, None)
        return self._waiting

    def _members(self, group: list[Any]) -> Any:
        while self._group is group and self._peek() and self._waiting[0] in group:
            (_, item), self._waiting = self._waiting, None
            yield item

    def __next__(self) -> Any:
        for _ in self._members(self._group):
            pass
        if not self._peek():
            raise StopIteration
        self._group = [self._waiting[0]]
        return self._group[0], self._members(self._group)
