"""MD5, SHA-1 and SHA-2."""

from typing import Any

from _support import bind, digest


class new:
    def __init__(self, name: str, data: bytes = b"", *, string: bytes = b"", usedforsecurity: bool = True) -> None:
        self.name, self._data = name.lower(), b"" + data + string
        self.digest_size = len(digest(self.name, b""))

    def update(self, data: bytes, /) -> None:
        self._data += data

    def digest(self) -> bytes:
        return digest(self.name, self._data)

    def hexdigest(self) -> str:
        return self.digest().hex()

    def copy(self) -> Any:
        return new(self.name, self._data)


md5, sha1, sha224, sha256, sha384, sha512 = (bind(new, name) for name in "md5 sha1 sha224 sha256 sha384 sha512".split())
