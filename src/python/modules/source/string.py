"""Sets of characters, and templates."""

from typing import Any

from _support import load

ascii_lowercase = "abcdefghijklmnopqrstuvwxyz"
ascii_uppercase = ascii_lowercase.upper()
ascii_letters = ascii_lowercase + ascii_uppercase
digits = "0123456789"
hexdigits = digits + "abcdefABCDEF"
octdigits = digits[:8]
punctuation = "".join(mark for mark in map(chr, range(33, 127)) if not mark.isalnum())
whitespace = " \t\n\r\v\f"
printable = digits + ascii_letters + punctuation + whitespace


def capwords(s: str, sep: str | None = None) -> str:
    return (sep or " ").join(word.capitalize() for word in s.split(sep))


class Template:
    delimiter, idpattern, braceidpattern = "$", "(?a:[_a-z][_a-z0-9]*)", None
    flags = 2

    def __init__(self, template: str) -> None:
        self.template = template

    def _fields(self) -> Any:
        sign, name = load("re").escape(self.delimiter), self.idpattern
        kinds = f"(?P<escaped>{sign})|(?P<named>{name})|{{(?P<braced>{self.braceidpattern or name})}}|(?P<invalid>)"
        source = getattr(type(self), "pattern", f"{sign}(?:{kinds})")
        return load("re").compile(source, self.flags | 64)

    def __getattr__(self, name: str) -> Any:
        if name == "pattern":
            return self._fields()
        raise AttributeError(name)

    def _fill(self, mapping: Any, named: dict[str, object], safe: bool) -> Any:
        def fill(field: Any) -> Any:
            name = field["named"] or field["braced"]
            if field["escaped"] is not None:
                return self.delimiter
            if name is None and not safe:
                raise ValueError("Invalid placeholder in string")
            try:
                return field[0] if name is None else str(named[name] if name in named else mapping[name])
            except KeyError:
                if safe:
                    return field[0]
                raise

        return self._fields().sub(fill, self.template)

    def substitute(self, mapping: Any = None, /, **named: object) -> Any:
        return self._fill(named if mapping is None else mapping, named, False)

    def safe_substitute(self, mapping: Any = None, /, **named: object) -> Any:
        return self._fill(named if mapping is None else mapping, named, True)

    def is_valid(self) -> bool:
        return all(field["invalid"] is None for field in self._fields().finditer(self.template))

    def get_identifiers(self) -> list[str]:
        names = (field["named"] or field["braced"] for field in self._fields().finditer(self.template))
        return list(dict.fromkeys(filter(None, names)))
