"""Turns Python's regular expressions into the engine's, and notes where the two might disagree."""

from typing import Any

from _vm import refuse

Ranges = list[tuple[int, int]]
IGNORECASE, LOCALE, MULTILINE, DOTALL, UNICODE, VERBOSE, ASCII = (2 << bit for bit in (0, 1, 2, 3, 4, 5, 7))
FLAGS = dict(zip("iLmsuxa", (IGNORECASE, LOCALE, MULTILINE, DOTALL, UNICODE, VERBOSE, ASCII), strict=True))
CONTROLS = dict(zip("abfnrtv\\", "\a\b\f\n\r\t\v\\", strict=True))
# Stands for `$`, which the engine has in two forms, each right for some texts.
END = "<end>"
_DIGITS, _OCTAL = "0123456789", "01234567"
_CLASSES = {"d": [(48, 57)], "w": [(48, 57), (65, 90), (95, 95), (97, 122)], "s": [(9, 13), (32, 32)]}
_SPACES = [
    (9, 13),
    (28, 32),
    (0x2000, 0x200A),
    *((ord(c),) * 2 for c in "\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000"),
]


class error(Exception):
    def __init__(self, msg: str, pattern: Any = None, pos: int | None = None) -> None:
        super().__init__(msg if pos is None else f"{msg} at position {pos}")
        self.msg, self.pattern, self.pos = msg, pattern, pos


class Translation:
    """Each part of a pattern becomes its source, whether it can match nothing, and at most how many states it has."""

    def __init__(self, text: str, flags: int, of_bytes: bool) -> None:
        self.text, self.at, self.flags, self.of_bytes = text, 0, flags, of_bytes
        self.atoms: dict[str, None] = {}
        self.names: dict[str, int] = {}
        self.groups = 0
        # The groups in the order of their closing brackets, and whether any is repeated.
        self.closed: list[int] = []
        self.looped = False
        # Whether it asks which characters past ASCII are letters, and whether it may prefer to match nothing.
        self.needs_tables = self.shy = False
        self.source, _, self.states = self._choice(True)
        if self.at < len(text):
            self._fail("unbalanced parenthesis")
        if self.flags & UNICODE and (of_bytes or self.flags & ASCII):
            raise ValueError("the UNICODE flag cannot be used with bytes or with ASCII")
        if self.flags & ~sum(FLAGS.values()) or self.flags & LOCALE:
            refuse("re.LOCALE or re.DEBUG")

    def _fail(self, message: str) -> Any:
        raise error(message, self.text, self.at)

    def _take(self, choices: str, most: int = 1) -> str:
        start = self.at
        while self.at < min(len(self.text), start + most) and self.text[self.at] in choices:
            self.at += 1
        return self.text[start : self.at]

    def _next(self) -> str:
        self.at += 1
        return self.text[self.at - 1 : self.at] or self._fail("unexpected end of pattern")

    def _until(self, end: str) -> str:
        found = ""
        while (c := self._next()) != end:
            found += c + (self._next() if c == "\\" else "")
        return found

    def _is_unicode(self) -> bool:
        return not self.of_bytes and not self.flags & ASCII

    def _choice(self, outermost: bool = False) -> Any:
        options = [self._sequence(outermost)]
        while self._take("|"):
            self.shy |= options[-1][1]
            options.append(self._sequence(False))
        sources, empties, states = zip(*options, strict=True)
        return "|".join(sources), any(empties), sum(states) + 2

    def _sequence(self, first: bool) -> Any:
        parts: list[Any] = []
        repeatable, groups = False, self.groups
        while self.text[self.at : self.at + 1] not in "|)":
            c = self._next()
            if self.flags & VERBOSE and c in " \t\n\r\v\f#":
                while c == "#" and self.at < len(self.text) and (skipped := self._next()) != "\n":
                    if skipped == "\\":
                        self._next()
            elif c in "*+?{" and (bounds := self._bounds(c)):
                if not repeatable:
                    self._fail("nothing to repeat")
                parts[-1], repeatable = self._repeat(parts[-1], bounds, self.groups > groups), False
            else:
                before = self.groups
                if part := self._group(first and not parts) if c == "(" else self._simple(c):
                    parts.append(part)
                    repeatable, groups = c == "(" or not part[1], before
        return "".join(part[0] for part in parts), all(part[1] for part in parts), sum(part[2] for part in parts) + 1

    def _bounds(self, c: str) -> Any:
        if c != "{":
            return int(c == "+"), 1 if c == "?" else None
        start = self.at
        low = high = self._take(_DIGITS, 99)
        if self._take(","):
            high = self._take(_DIGITS, 99)
        if self.at > start and self._take("}"):
            return int(low or 0), int(high) if high else None
        self.at = start

    def _repeat(self, part: Any, bounds: Any, has_groups: bool) -> Any:
        (source, empty, states), (low, high) = part, bounds
        if high is not None and high < low:
            self._fail("min repeat greater than max repeat")
        lazy, loops = self._take("?+"), high is None or high > 1
        if lazy == "+" or empty and loops or max(low, high or 0) * states > 100_000:
            refuse("a regular expression with a possessive or huge repeat, or one of what can match nothing")
        self.shy |= bool(lazy) and not low
        self.looped |= loops and has_groups
        source += f"{{{low},{'' if high is None else high}}}{lazy}"
        return source, empty or not low, (states + 1) * max(low, high or 1) + 2

    def _group(self, first: bool) -> Any:
        flags, number = self.flags, 0
        if not (extended := self._take("?")) or self.text.startswith("P<", self.at):
            number = self.groups = self.groups + 1
            if extended:
                name = self._until(">")[2:]
                if not name.isidentifier() or self.names.setdefault(name, number) != number:
                    self._fail(f"bad or repeated group name {name!r}")
        elif self._take("#"):
            self._until(")")
            return None
        elif self.text.startswith(("=", "!", "<=", "<!", "(", ">", "P="), self.at):
            refuse("a regular expression with lookaround, a back-reference, a condition or an atomic group")
        elif not self._take(":"):
            on, minus, off = (self._take(letters, 99) for letters in ("iLmsuxa", "-", "imsx"))
            added, removed = (sum(FLAGS[letter] for letter in set(letters)) for letters in (on, off))
            kinds = set(on) & set("aLu")
            if len(kinds) > 1 or ("u" if self.of_bytes else "L") in on or added & removed or minus != "-" * bool(off):
                self._fail("bad inline flags")
            if on and not minus and first and self._take(")"):
                self.flags |= added
                return None
            if not self._take(":"):
                self._fail("unknown extension, or global flags not at the start of the expression")
            if "L" in on:
                refuse("re.LOCALE")
            self.flags = flags & ~removed & ~(ASCII if kinds else 0) | added
        source, empty, states = self._choice()
        if not self._take(")"):
            self._fail("missing ), unterminated subpattern")
        self.flags = flags
        self.closed += [number] * bool(number)
        return f"({'' if number else '?:'}{source})", empty, states + 2

    def _simple(self, c: str) -> Any:
        if c == "\\" and (anchor := self._take("AZbB")):
            self.needs_tables |= anchor in "bB" and self._is_unicode()
            return "\\" + anchor.replace("Z", "z"), True, 1
        if c in "^$":
            return f"(?m:{c})" if self.flags & MULTILINE else "\\A" if c == "^" else END, True, 1
        if c == ".":
            return self._atom([(0, 0x10FFFF)] if self.flags & DOTALL else _outside([(10, 10)]))
        if c != "[":
            found = self._member(c, False)
            return self._atom(found if type(found) is list else self._in_any_case(found, found))
        negated = self._take("^")
        ranges: Ranges = []
        while (c := self._next()) != "]" or not ranges:
            low = high = self._member(c, True)
            if self.text[self.at : self.at + 2] != "-]" and self._take("-"):
                high = self._member(self._next(), True)
                if type(low) is list or type(high) is list or high < low:
                    self._fail("bad character range")
            ranges += low if type(low) is list else self._in_any_case(low, high)
        return self._atom(ranges, negated)

    def _in_any_case(self, low: int, high: int) -> Ranges:
        if not self.flags & IGNORECASE:
            return [(low, high)]
        if self._is_unicode() and any(
            chr(code).lower() != chr(code).upper() for code in range(max(low, 128), high + 1)
        ):
            refuse("ignoring the case of letters past ASCII")
        letters = [(max(low, first), min(high, first + 25)) for first in b"Aa"]
        others = [(start ^ 32, end ^ 32) for start, end in letters if start <= end]
        self.needs_tables |= bool(others) and self._is_unicode()
        return [(low, high), *others]

    def _member(self, c: str, in_set: bool) -> Any:
        """A character's code, or the ranges of a class."""
        if c != "\\":
            return ord(c)
        c = self._next()
        if c in "dswDSW":
            self.needs_tables |= c not in "sS" and self._is_unicode()
            ranges = _SPACES if c in "sS" and self._is_unicode() else _CLASSES[c.lower()]
            return _outside(ranges) if c.isupper() else ranges
        if c == "x" or c in "uU" and not self.of_bytes:
            width = 2 << "xuU".index(c)
            digits = self._take(_DIGITS + "abcdefABCDEF", width)
            return int(digits, 16) if len(digits) == width and int(digits, 16) < 0x110000 else self._fail("bad escape")
        if c in _OCTAL:
            digits = c + self._take(_OCTAL, 2)
            if in_set or c == "0" or len(digits) == 3:
                return int(digits, 8) if int(digits, 8) < 256 else self._fail("octal escape out of range")
        if c in _DIGITS and not in_set or c == "N" and not self.of_bytes:
            refuse("a regular expression with a back-reference or a character's name")
        if c.isascii() and c.isalnum() and c not in CONTROLS:
            self._fail(f"bad escape \\{c}")
        return ord(CONTROLS.get(c, c))

    def _atom(self, ranges: Ranges, negated: str = "") -> Any:
        if any(0xD800 <= code < 0xE000 for ends in ranges for code in ends):
            refuse("a surrogate character in a regular expression")
        source = f"[{negated}" + "".join(f"\\x{{{low:x}}}-\\x{{{high:x}}}" for low, high in ranges) + "]"
        self.atoms[source] = None
        return source, False, 1 + len(ranges) // 8


def _outside(ranges: Ranges) -> Ranges:
    gaps = zip([(0, -1), *sorted(ranges)], [*sorted(ranges), (0x110000, 0)], strict=True)
    return [(before + 1, after - 1) for (_, before), (after, _) in gaps if after - before > 1]
