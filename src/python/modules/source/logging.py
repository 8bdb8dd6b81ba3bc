"""Logging, to the console. Levels are honoured; handlers and formats are accepted and have no effect."""

from typing import Any

from _support import load, write
from _vm import refuse

NOTSET, DEBUG, INFO, WARNING, ERROR, CRITICAL = range(0, 60, 10)
WARN, FATAL = WARNING, CRITICAL
_NAMES = ["NOTSET", "DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"]


def _accept(*args: object, **named: object) -> None:
    pass


class Formatter:
    __init__ = _accept


class NullHandler:
    __init__ = setLevel = setFormatter = _accept


StreamHandler = NullHandler


class Logger:
    def __init__(self, name: str, level: int = NOTSET) -> None:
        self.name, self.level, self.propagate = name, level, True
        self.handlers: list[object] = []

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        refuse(f"logging.Logger.{name}")

    def __deepcopy__(self, memo: object) -> Any:
        return self

    def addHandler(self, hdlr: object) -> None:
        self.handlers.append(hdlr)

    def setLevel(self, level: Any) -> None:
        self.level = 10 * _NAMES.index(level) if isinstance(level, str) else level

    def getChild(self, suffix: str) -> Any:
        return getLogger(f"{self.name}.{suffix}")

    def getEffectiveLevel(self) -> int:
        return self.level if self.level or self is root else getLogger(self.name.rpartition(".")[0]).getEffectiveLevel()

    def isEnabledFor(self, level: int) -> bool:
        return level >= self.getEffectiveLevel()

    def log(self, level: int, msg: object, *args: object, **options: object) -> None:
        if self.isEnabledFor(level):
            try:
                text = str(msg) % args if args else str(msg)
            except (TypeError, ValueError):
                text = f"{msg} {args}"
            write(f"{_NAMES[min(level // 10, 5)]}:{self.name}:{text}\n")


root = Logger("root", WARNING)
_loggers = {"": root, "root": root}


def getLogger(name: str | None = None) -> Logger:
    return _loggers.setdefault(name or "", Logger(name or ""))


def basicConfig(*, level: Any = None, **options: object) -> None:
    if level is not None:
        root.setLevel(level)


def _define_shorthand(name: str, level: int) -> None:
    setattr(Logger, name, lambda self, msg, *args, **options: self.log(level, msg, *args))
    setattr(load("logging"), name, getattr(root, name))


for _level, _name in enumerate(_NAMES[1:], 1):
    _define_shorthand(_name.lower(), 10 * _level)
_define_shorthand("warn", WARNING)
_define_shorthand("exception", ERROR)
log = root.log
