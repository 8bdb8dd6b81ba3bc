"""The program's own files, which lie under `/` and cannot be changed."""

from typing import Any

from _support import files, load
from _vm import environ

name = "posix"
sep, linesep, pathsep, curdir, pardir = "/", "\n", ":", ".", ".."
error = OSError


class PathLike:
    def __class_getitem__(cls, hint: object) -> Any:
        return cls


def fspath(path: Any) -> Any:
    if isinstance(path, str):
        return path
    if not hasattr(path, "__fspath__"):
        raise TypeError(f"expected str or os.PathLike object, not {type(path).__name__}")
    return path.__fspath__()


def getcwd() -> str:
    return "/"


def getenv(key: str, default: object = None) -> object:
    return environ.get(key, default)


def listdir(path: Any = ".") -> list[str]:
    paths = load("os.path")
    if not paths.isdir(path):
        raise (NotADirectoryError if paths.exists(path) else FileNotFoundError)(f"No such directory: {fspath(path)!r}")
    folder = paths.join(paths.abspath(path), "")[1:]
    return sorted({file[len(folder) :].partition("/")[0] for file in files() if file.startswith(folder)})


def walk(top: Any) -> Any:
    paths, top = load("os.path"), fspath(top)
    if paths.isdir(top):
        folders = [entry for entry in listdir(top) if paths.isdir(paths.join(top, entry))]
        yield top, folders, [entry for entry in listdir(top) if entry not in folders]
        for folder in folders:
            yield from walk(paths.join(top, folder))


def urandom(size: int, /) -> Any:
    return load("random").Random().randbytes(size)
