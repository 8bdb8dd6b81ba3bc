"""Reading and writing JSON. The reader is in Rust."""

from typing import Any

from _support import json_string, read_json

_CONSTANTS = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}


class JSONDecodeError(ValueError):
    def __init__(self, msg: str, doc: str, pos: int) -> None:
        self.msg, self.doc, self.pos = msg, doc, pos
        self.lineno, self.colno = doc.count("\n", 0, pos) + 1, pos - doc.rfind("\n", 0, pos)
        super().__init__(f"{msg}: line {self.lineno} column {self.colno} (char {pos})")


def loads(
    s: Any,
    *,
    object_hook: Any = None,
    object_pairs_hook: Any = None,
    parse_float: Any = None,
    parse_int: Any = None,
    parse_constant: Any = None,
) -> Any:
    text = s if isinstance(s, str) else str(s, "utf-8-sig")
    pairs = object_pairs_hook or object_hook and (lambda pairs: object_hook(dict(pairs)))
    return read_json(
        text, lambda msg, pos: JSONDecodeError(msg, text, pos), pairs, parse_float, parse_int, parse_constant
    )


def load(fp: Any, **options: Any) -> Any:
    return loads(fp.read(), **options)


class JSONEncoder:
    def __init__(
        self,
        *,
        skipkeys: bool = False,
        ensure_ascii: bool = True,
        check_circular: bool = True,
        allow_nan: bool = True,
        sort_keys: bool = False,
        indent: int | str | None = None,
        separators: tuple[str, str] | None = None,
        default: Any = None,
    ) -> None:
        self.skipkeys, self.ensure_ascii, self.allow_nan, self.sort_keys = skipkeys, ensure_ascii, allow_nan, sort_keys
        self.indent = " " * indent if isinstance(indent, int) else indent
        self.item_separator, self.key_separator = separators or (", " if indent is None else ",", ": ")
        if default is not None:
            vars(self)["default"] = default

    def default(self, o: object) -> Any:
        raise TypeError(f"Object of type {type(o).__name__} is not JSON serializable")

    def encode(self, o: object) -> str:
        return self._write(o, [])

    def _scalar(self, value: object) -> str | None:
        if isinstance(value, str):
            return json_string(value, self.ensure_ascii)
        if value is None or isinstance(value, bool):
            return "null" if value is None else str(value).lower()
        if isinstance(value, float):
            text = float.__repr__(value)
            if text in _CONSTANTS and not self.allow_nan:
                raise ValueError(f"Out of range float values are not JSON compliant: {text}")
            return _CONSTANTS.get(text, text)
        return int.__repr__(value) if isinstance(value, int) else None

    def _entries(self, mapping: Any, path: list[int]) -> Any:
        for key, value in sorted(mapping.items()) if self.sort_keys else mapping.items():
            if name := self._scalar(key):
                yield (name if isinstance(key, str) else f'"{name}"') + self.key_separator + self._write(value, path)
            elif not self.skipkeys:
                raise TypeError(f"keys must be str, int, float, bool or None, not {type(key).__name__}")

    def _write(self, value: object, path: list[int]) -> str:
        """`path` holds the ids of the containers that the value is in."""
        if text := self._scalar(value):
            return text
        if id(value) in path:
            raise ValueError("Circular reference detected")
        inner = [*path, id(value)]
        if isinstance(value, (list, tuple)):
            brackets, parts = "[]", [self._write(item, inner) for item in value]
        elif isinstance(value, dict):
            brackets, parts = "{}", list(self._entries(value, inner))
        else:
            return self._write(self.default(value), path)
        if self.indent is None or not parts:
            return brackets[0] + self.item_separator.join(parts) + brackets[1]
        outside, inside = "\n" + self.indent * len(path), "\n" + self.indent * len(inner)
        return brackets[0] + inside + (self.item_separator + inside).join(parts) + outside + brackets[1]


def dumps(obj: object, *, cls: Any = None, **options: Any) -> Any:
    return (cls or JSONEncoder)(**options).encode(obj)


def dump(obj: object, fp: Any, **options: Any) -> None:
    fp.write(dumps(obj, **options))
