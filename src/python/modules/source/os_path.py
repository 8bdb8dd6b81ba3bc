"""`os.path`, with POSIX's rules."""

from os import fspath
from typing import Any

from _support import files, read

sep = "/"


def isabs(s: Any) -> Any:
    return fspath(s).startswith("/")


def join(a: Any, /, *parts: Any) -> Any:
    path = fspath(a)
    for part in map(fspath, parts):
        path = part if isabs(part) else path + part if not path or path.endswith("/") else f"{path}/{part}"
    return path


def split(p: Any) -> Any:
    folder, slash, name = fspath(p).rpartition("/")
    return folder.rstrip("/") or folder + slash, name


def dirname(p: Any) -> Any:
    return split(p)[0]


def basename(p: Any) -> Any:
    return split(p)[1]


def splitext(p: Any) -> Any:
    path = fspath(p)
    dot = path.rfind(".") if "." in basename(path).lstrip(".") else len(path)
    return path[:dot], path[dot:]


def normpath(path: Any) -> str:
    path = fspath(path)
    slashes = len(path) - len(path.lstrip("/"))
    parts: list[str] = []
    for part in path.split("/"):
        if part == ".." and parts and parts[-1] != "..":
            parts.pop()
        elif part not in ("", ".") and not (part == ".." and slashes):
            parts.append(part)
    return "/" * (slashes if slashes < 3 else 1) + "/".join(parts) or "."


def abspath(path: Any) -> str:
    return "/" + normpath(join("/", path)).lstrip("/")


realpath = abspath


def relpath(path: Any, start: Any = ".") -> str:
    target, origin = ([part for part in abspath(each).split("/") if part] for each in (path, start))
    while target and origin and target[0] == origin[0]:
        del target[0], origin[0]
    return "/".join([".."] * len(origin) + target) or "."


def isfile(path: Any) -> bool:
    return abspath(path)[1:] in files()


def isdir(s: Any) -> bool:
    folder = join(abspath(s), "")[1:]
    return fspath(s) != "" and any(file.startswith(folder) for file in files())


def exists(path: Any) -> bool:
    return isfile(path) or isdir(path)


def _contents(path: Any) -> bytes:
    data = read(abspath(path)[1:])
    if data is None and isdir(path):
        raise IsADirectoryError(f"[Errno 21] Is a directory: {fspath(path)!r}")
    if data is None:
        raise FileNotFoundError(f"[Errno 2] No such file or directory: {fspath(path)!r}")
    return data


def getsize(filename: Any) -> int:
    return len(_contents(filename))
