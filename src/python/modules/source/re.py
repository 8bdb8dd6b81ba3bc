"""Regular expressions. A search that might not give CPython's result is refused."""

from enum import IntFlag
from functools import lru_cache
from typing import Any

from _regex import Engine
from _support import itself, load
from _vm import refuse

_syntax = load("_re_syntax")
error = _syntax.error
_ALL = 2**63 - 1


class RegexFlag(IntFlag):
    NOFLAG = 0
    ASCII = A = 256
    IGNORECASE = I = 2  # noqa: E741
    LOCALE = L = 4
    UNICODE = U = 32
    MULTILINE = M = 8
    DOTALL = S = 16
    VERBOSE = X = 64

    def __repr__(self) -> str:
        return "|".join(f"re.{name}" for name in str(self._name_).split("|"))

    __str__ = __repr__


NOFLAG = RegexFlag.NOFLAG
ASCII, IGNORECASE, LOCALE, UNICODE, MULTILINE, DOTALL, VERBOSE = A, I, L, U, M, S, X = list(RegexFlag)  # noqa: E741


def _text(value: Any, like: Any) -> Any:
    if not isinstance(value, str if isinstance(like, str) else (bytes, bytearray)):
        raise TypeError(f"expected {type(like).__name__}, got {type(value).__name__!r}")
    return value if isinstance(value, str) else value.decode("latin-1")


def _like(text: str, like: Any) -> Any:
    return text if isinstance(like, str) else text.encode("latin-1")


class _Shared:
    __copy__ = __deepcopy__ = itself

    def __class_getitem__(cls, item: object) -> Any:
        return cls

    def __getattr__(self, name: str) -> Any:
        if name == "scanner":
            refuse("re.Pattern.scanner")
        raise AttributeError(name)


class Pattern(_Shared):
    def __init__(self, pattern: Any, flags: int) -> None:
        self._form = form = _syntax.Translation(_text(pattern, pattern), flags, not isinstance(pattern, str))
        self.pattern, self.groups, self.groupindex = pattern, form.groups, form.names
        self.flags = form.flags | (32 if isinstance(pattern, str) and not form.flags & 256 else 0)
        self._engines: dict[object, Engine] = {}
        self._checked = ""

    def _find(self, string: Any, pos: Any, endpos: Any, most: int, anchor: str | None = None) -> list["Match"]:
        """With an `anchor`, a match must begin at `pos` and be followed by that."""
        text, form = _text(string, self.pattern), self._form
        pos, endpos = (max(0, min(range(at).stop, len(text))) for at in (pos, endpos))
        if pos > endpos:
            return refuse("matching from past endpos") if anchor is not None else []
        if form.needs_tables and text is not self._checked and not text.isascii():
            if any(c > "\x7f" and (c.isalnum() or c.lower() != c.upper()) for c in set(text)):
                refuse("\\w, \\d, \\b or IGNORECASE on letters or digits past ASCII, without re.ASCII,")
        self._checked = text
        # The engine has no search that stays in one place, so it is shown the text from the character before.
        lead = int(anchor is not None and pos > 0)
        by_line = text[endpos - 1 : endpos] == "\n" and _syntax.END in form.source
        if by_line and text.find("\n", pos, endpos - 1) >= 0 or not endpos and "\\B" in form.source:
            refuse("$ in several lines that end with a line feed, without re.MULTILINE, or \\B in no text")
        if (engine := self._engines.get((anchor, lead, by_line))) is None:
            source = form.source.replace(_syntax.END, "(?m:$)" if by_line else "\\z")
            source = source if anchor is None else f"\\A{'(?s:.)' * lead}(?:{source}){anchor}"
            engine = self._engines[anchor, lead, by_line] = Engine(source, "|".join(form.atoms), form.states + 4)
        found = engine.find(text, (pos - 1) * lead, pos - lead, endpos, most, anchor is not None)
        if form.shy and any(spans[0] == spans[1] < endpos for spans in found[: most - 1]):
            refuse("searching on after an empty match that the pattern preferred to a longer one")
        unused = (-1, -1) * self.groups
        return [Match(self, string, pos, endpos, (spans[0] + lead, *spans[1:], *unused)) for spans in found]

    def search(self, string: Any, pos: int = 0, endpos: int = _ALL) -> Any:
        return next(iter(self._find(string, pos, endpos, 1)), None)

    def match(self, string: Any, pos: int = 0, endpos: int = _ALL) -> Any:
        return next(iter(self._find(string, pos, endpos, 1, "")), None)

    def fullmatch(self, string: Any, pos: int = 0, endpos: int = _ALL) -> Any:
        return next(iter(self._find(string, pos, endpos, 1, "\\z")), None)

    def finditer(self, string: Any, pos: int = 0, endpos: int = _ALL) -> Any:
        return iter(self._find(string, pos, endpos, _ALL))

    def findall(self, string: Any, pos: int = 0, endpos: int = _ALL) -> list[Any]:
        found, empty = self._find(string, pos, endpos, _ALL), self.pattern[:0]
        return [one.groups(empty) if self.groups > 1 else one[self.groups] or empty for one in found]

    def _pieces(self, string: Any, most: int, between: Any) -> list[Any]:
        pieces, at = [], 0
        for found in self._find(string, 0, _ALL, max(most, 0) if most else _ALL):
            pieces += [_cut(string, at, found.start()), *between(found)]
            at = found.end()
        return [*pieces, _cut(string, at, _ALL)]

    def split(self, string: Any, maxsplit: int = 0) -> list[Any]:
        return self._pieces(string, maxsplit, Match.groups)

    def subn(self, repl: Any, string: Any, count: int = 0) -> tuple[Any, int]:
        replace = repl if callable(repl) else self._template(repl)
        pieces = self._pieces(string, count, lambda found: [replace(found)])
        return self.pattern[:0].join(piece for piece in pieces if piece is not None), len(pieces) // 2

    def sub(self, repl: Any, string: Any, count: int = 0) -> Any:
        return self.subn(repl, string, count)[0]

    def _template(self, template: Any) -> Any:
        """A function that fills in a template from a match."""
        text, empty = _text(template, self.pattern), self.pattern[:0]
        escapes = r"(?s)\\(?:g<([^>]*)>|(0[0-7]{0,2}|[0-7]{3})|([0-9]{1,2})|(.?))"
        parts = (
            compile(escapes)._pieces(text, 0, lambda found: [self._escaped(*found.groups())])
            if "\\" in text
            else [text]
        )
        parts = [part if type(part) is int else _like(part, empty) for part in parts]
        return lambda found: empty.join(found[part] or empty if type(part) is int else part for part in parts)

    def _escaped(self, name: Any, octal: Any, number: Any, other: Any) -> Any:
        """The number of the group that an escape in a template stands for, or else its text."""
        if name and name.isidentifier():
            return self._number(name)
        if (number := number or name) and number.isascii() and number.isdigit() and int(number) <= self.groups:
            return int(number)
        if octal and int(octal, 8) < 256:
            return chr(int(octal, 8))
        if not other or other.isascii() and other.isalpha() and other not in _syntax.CONTROLS:
            raise error("bad escape or group reference in the template")
        return _syntax.CONTROLS.get(other, "\\" + other)

    def _number(self, group: Any) -> Any:
        number = group.__index__() if hasattr(group, "__index__") else self.groupindex.get(group, -1)
        if not 0 <= number <= self.groups:
            raise IndexError("no such group")
        return number

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pattern) and (self.pattern, self.flags) == (other.pattern, other.flags)

    def __hash__(self) -> int:
        return hash((self.pattern, self.flags))

    def __repr__(self) -> str:
        flags = [f"re.{flag.name}" for flag in sorted(RegexFlag) if flag & self.flags & ~32]
        return f"re.compile({self.pattern!r:.200}{', ' * bool(flags)}{'|'.join(flags)})"


def _cut(string: Any, start: int, end: int) -> Any:
    return str.__getitem__(string, slice(start, end)) if isinstance(string, str) else bytes(string[start:end])


class Match(_Shared):
    def __init__(self, pattern: Pattern, string: Any, pos: int, endpos: int, spans: tuple[int, ...]) -> None:
        self.re, self.string, self.pos, self.endpos, self._spans = pattern, string, pos, endpos, spans

    def span(self, group: Any = 0, /) -> Any:
        at = 2 * self.re._number(group)
        return self._spans[at : at + 2]

    def start(self, group: Any = 0, /) -> Any:
        return self.span(group)[0]

    def end(self, group: Any = 0, /) -> Any:
        return self.span(group)[1]

    def __getitem__(self, group: Any, default: object = None) -> Any:
        start, end = self.span(group)
        return default if start < 0 else _cut(self.string, start, end)

    __iter__ = None

    def group(self, *groups: Any) -> Any:
        return tuple(self[group] for group in groups) if len(groups) > 1 else self[groups[0] if groups else 0]

    def groups(self, default: object = None) -> tuple[Any, ...]:
        return tuple(self.__getitem__(group + 1, default) for group in range(self.re.groups))

    def groupdict(self, default: object = None) -> dict[str, Any]:
        return {name: self.__getitem__(name, default) for name in self.re.groupindex}

    def expand(self, template: Any) -> Any:
        return self.re._template(template)(self)

    @property
    def regs(self) -> tuple[Any, ...]:
        return tuple(map(self.span, range(self.re.groups + 1)))

    @property
    def lastindex(self) -> Any:
        end = max([0, *self._spans[3::2]])
        last = [group for group in self.re._form.closed if self.end(group) == end]
        if len(last) > 1 and self.re._form.looped:
            refuse("lastindex among repeated groups that end together")
        return last[-1] if last else None

    @property
    def lastgroup(self) -> Any:
        return {number: name for name, number in self.re.groupindex.items()}.get(self.lastindex)

    def __repr__(self) -> str:
        return f"<re.Match object; span={self.span()}, match={self[0]!r:.50}>"


@lru_cache(256)
def _compile(pattern: Any, flags: int) -> Pattern:
    return Pattern(pattern, flags)


purge = _compile.cache_clear


def compile(pattern: Any, flags: int = 0) -> Any:
    if isinstance(pattern, Pattern) and flags:
        raise ValueError("cannot process flags argument with a compiled pattern")
    return pattern if isinstance(pattern, Pattern) else _compile(pattern, range(flags).stop)


def _on_pattern(name: str) -> Any:
    return lambda pattern, string, flags=0: getattr(compile(pattern, flags), name)(string)


search, match, fullmatch, finditer, findall = map(_on_pattern, "search match fullmatch finditer findall".split())


def split(pattern: Any, string: Any, maxsplit: int = 0, flags: int = 0) -> Any:
    return compile(pattern, flags).split(string, maxsplit)


def subn(pattern: Any, repl: Any, string: Any, count: int = 0, flags: int = 0) -> Any:
    return compile(pattern, flags).subn(repl, string, count)


def sub(pattern: Any, repl: Any, string: Any, count: int = 0, flags: int = 0) -> Any:
    return subn(pattern, repl, string, count, flags)[0]


def escape(pattern: Any) -> Any:
    special = "()[]{}?*+-|^$\\.&~# \t\n\r\v\f"
    return _like("".join("\\" * (c in special) + c for c in _text(pattern, pattern)), pattern)
