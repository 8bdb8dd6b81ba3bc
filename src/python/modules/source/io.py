"""Streams in memory, and reading the program's own files."""

from typing import Any

from _support import load
from _vm import refuse

SEEK_SET, SEEK_CUR, SEEK_END = 0, 1, 2


class UnsupportedOperation(OSError, ValueError):
    pass


class IOBase:
    """A stream of bytes or of characters. `_zero` fills gaps, and `_newline` ends lines."""

    _zero: Any
    _newline: Any
    _writable = True

    def __init__(self, initial: Any = None) -> None:
        self._data, self._at, self.closed = self._zero[:0], 0, False
        self.write(self._data if initial is None else initial)
        self._at = 0

    def getvalue(self) -> Any:
        if self.closed:
            raise ValueError("I/O operation on closed file.")
        return self._data

    def read(self, size: int | None = -1, /) -> Any:
        part = self.getvalue()[self._at : None if size is None or size < 0 else self._at + size]
        self._at += len(part)
        return part

    def readline(self, size: int | None = -1, /) -> Any:
        length = (self.getvalue().find(self._newline, self._at) + 1 or len(self._data)) - self._at
        return self.read(length if size is None or size < 0 else min(size, length))

    def readlines(self) -> list[Any]:
        return list(self)

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        if line := self.readline():
            return line
        raise StopIteration

    def write(self, part: Any, /) -> int:
        if not self._writable:
            raise UnsupportedOperation("not writable")
        before = self.getvalue()[: self._at]
        end = self._at + len(before[:0] + part)
        self._data, self._at = before + self._zero * (self._at - len(before)) + part + self._data[end:], end
        return len(part)

    def writelines(self, lines: Any, /) -> None:
        for line in lines:
            self.write(line)

    def truncate(self, size: int | None = None, /) -> int:
        size = self._at if size is None else size
        self._data = self.getvalue()[:size]
        return size

    def seek(self, offset: int, whence: int = 0, /) -> int:
        if offset < 0 and whence == SEEK_SET:
            raise ValueError(f"negative seek value {offset}")
        self._at = max(offset + (0, self._at, len(self.getvalue()))[whence], 0)
        return self._at

    def tell(self) -> int:
        return self._at

    def readable(self) -> bool:
        return True

    seekable = readable

    def writable(self) -> bool:
        return self._writable

    def flush(self) -> None:
        pass

    def close(self, *error: object) -> None:
        self.closed = True

    __enter__, __exit__ = __iter__, close


class BytesIO(IOBase):
    _zero, _newline = b"\0", b"\n"
    getbuffer = IOBase.getvalue


class StringIO(IOBase):
    _zero, _newline = "\0", "\n"

    def __init__(self, initial_value: str | None = "", newline: str | None = "\n") -> None:
        if newline != "\n":
            refuse("StringIO's newline")
        super().__init__(initial_value)


def open(
    file: Any, mode: str = "r", buffering: int = -1, encoding: Any = None, errors: Any = None, newline: Any = None
) -> Any:
    if set(mode) - set("rbt"):
        refuse("writing to a file")
    data = load("os.path")._contents(file)
    if "b" not in mode:
        data = data.decode(encoding or "utf-8", errors or "strict")
        if newline is None:
            data = data.replace("\r\n", "\n").replace("\r", "\n")
    stream: Any = (BytesIO if "b" in mode else StringIO)(data)
    stream.name, stream.mode, stream._writable = file, mode, False
    return stream
