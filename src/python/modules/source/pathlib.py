"""Paths as objects, with POSIX's rules."""

import os
from functools import total_ordering
from typing import Any

from _vm import refuse


@total_ordering
class Path(os.PathLike[str]):
    def __init__(self, *segments: Any) -> None:
        path = os.path.join("", *segments)
        self.root = self.anchor = "/" if path.startswith("/") else ""
        self._names = [name for name in path.split("/") if name not in ("", ".")]
        self.parts = (*self.root, *self._names)
        self.name = self._names[-1] if self._names else ""
        dot = self.name.rfind(".")
        self.suffix = self.name[dot:] if 0 < dot < len(self.name) - 1 else ""
        self.stem = self.name.removesuffix(self.suffix)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        refuse(f"pathlib.Path.{name}")

    def __fspath__(self) -> str:
        return self.root + "/".join(self._names) or "."

    __str__ = as_posix = __fspath__

    def __repr__(self) -> str:
        return f"PosixPath({str(self)!r})"

    def __eq__(self, other: object) -> Any:
        return self.parts == other.parts if isinstance(other, Path) else NotImplemented

    def __lt__(self, other: object) -> Any:
        return str(self).split("/") < str(other).split("/") if isinstance(other, Path) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.parts)

    def joinpath(self, *segments: Any) -> Any:
        return Path(self, *segments)

    __truediv__ = joinpath

    def __rtruediv__(self, other: Any) -> Any:
        return Path(other, self)

    @property
    def parent(self) -> Any:
        return Path(self.root, *self._names[:-1])

    @property
    def parents(self) -> Any:
        return tuple(Path(self.root, *self._names[:end]) for end in reversed(range(len(self._names))))

    def with_name(self, name: str) -> Any:
        if not self.name or not name or "/" in name:
            raise ValueError(f"Invalid name {name!r} for {self!r}")
        return self.parent / name

    def with_stem(self, stem: str) -> Any:
        return self.with_name(stem + self.suffix)

    def with_suffix(self, suffix: str) -> Any:
        if suffix[:1] not in ("", ".") or suffix == ".":
            raise ValueError(f"Invalid suffix {suffix!r}")
        return self.with_name(self.stem + suffix)

    def is_relative_to(self, other: Any) -> bool:
        return Path(other) in (self, *self.parents)

    def relative_to(self, other: Any) -> Any:
        if not self.is_relative_to(other):
            raise ValueError(f"{str(self)!r} is not in the subpath of {str(other)!r}")
        return Path(*self.parts[len(Path(other).parts) :])

    def is_absolute(self) -> bool:
        return bool(self.root)

    @classmethod
    def cwd(cls) -> Any:
        return cls("/")

    def absolute(self) -> Any:
        return Path("/", self)

    def resolve(self, strict: bool = False) -> Any:
        if strict and not self.exists():
            raise FileNotFoundError(f"No such file or directory: {str(self)!r}")
        return Path(os.path.abspath(self))

    exists, is_file, is_dir, open = (
        os.path.exists,
        os.path.isfile,
        os.path.isdir,
        lambda *args, **named: open(*args, **named),
    )

    def read_text(self, encoding: str | None = None, errors: str | None = None) -> str:
        return open(self, encoding=encoding, errors=errors).read()

    def read_bytes(self) -> bytes:
        return open(self, "rb").read()

    def iterdir(self) -> Any:
        return (self / name for name in os.listdir(self))

    def glob(self, pattern: str) -> Any:
        first, _, rest = pattern.partition("/")
        if "[" in first or not first or first.strip(".") == "":
            refuse(f"the pattern {pattern!r}")
        if first == "**" and self.is_dir():
            yield from self.glob(rest) if rest else [self]
            rest = pattern
        for entry in self.iterdir() if self.is_dir() else ():
            if _matches(entry.name, first):
                yield from entry.glob(rest) if rest else [entry]

    def rglob(self, pattern: str) -> Any:
        return self.glob(f"**/{pattern}")


def _matches(name: str, pattern: str) -> bool:
    if pattern.startswith("*"):
        return any(_matches(name[skipped:], pattern.lstrip("*")) for skipped in range(len(name) + 1))
    if not name or not pattern:
        return name == pattern
    return pattern[0] in ("?", name[0]) and _matches(name[1:], pattern[1:])


PurePath = PosixPath = PurePosixPath = Path
