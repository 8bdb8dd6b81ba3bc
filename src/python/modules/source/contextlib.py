"""Helpers for `with`."""

from functools import wraps
from typing import Any

from _support import load


class AbstractContextManager:
    def __enter__(self) -> Any:
        return self

    def __class_getitem__(cls, hint: object) -> Any:
        return cls


class ContextDecorator:
    def _fresh(self) -> Any:
        return self

    def __call__(self, function: Any) -> Any:
        @wraps(function)
        def within(*args: object, **named: object) -> Any:
            with self._fresh():
                return function(*args, **named)

        return within


class _GeneratorContext(ContextDecorator):
    def __init__(self, start: Any) -> None:
        self._start, self._steps = start, start()

    def _fresh(self) -> Any:
        return _GeneratorContext(self._start)

    def __enter__(self) -> Any:
        for value in self._steps:
            return value
        raise RuntimeError("generator didn't yield")

    def __exit__(self, cls: object, error: BaseException | None, trace: object) -> bool:
        try:
            next(self._steps) if error is None else self._steps.throw(error)
        except StopIteration:
            return True
        except BaseException as raised:
            if raised is error or isinstance(error, StopIteration) and raised.__cause__ is error:
                return False
            raise
        raise RuntimeError("generator didn't stop")


def contextmanager(func: Any) -> Any:
    return wraps(func)(lambda *args, **named: _GeneratorContext(lambda: func(*args, **named)))


class nullcontext:
    def __init__(self, enter_result: Any = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> Any:
        return self.enter_result

    def __exit__(self, *error: object) -> None:
        pass


class closing(nullcontext):
    def __exit__(self, *error: object) -> None:
        self.enter_result.close()


class suppress:
    def __init__(self, *exceptions: type) -> None:
        self._exceptions = exceptions

    def __enter__(self) -> None:
        pass

    def __exit__(self, cls: object, error: object, trace: object) -> bool:
        return isinstance(error, self._exceptions)


def _redirect(name: str, target: object) -> Any:
    sys = load("sys")
    before = getattr(sys, name)
    setattr(sys, name, target)
    try:
        yield target
    finally:
        setattr(sys, name, before)


redirect_stdout = contextmanager(lambda new_target: _redirect("stdout", new_target))
redirect_stderr = contextmanager(lambda new_target: _redirect("stderr", new_target))


class ExitStack(AbstractContextManager):
    def __init__(self) -> None:
        self._exits: list[Any] = []

    def enter_context(self, cm: Any) -> Any:
        value = cm.__enter__()
        self._exits.append(cm.__exit__)
        return value

    def callback(self, callback: Any, /, *args: object, **named: object) -> Any:
        self._exits.append(lambda *error: [callback(*args, **named), False][1])
        return callback

    def close(self) -> None:
        self.__exit__(None, None, None)

    def __exit__(self, cls: object, first: BaseException | None, trace: object) -> bool:
        error = first
        while self._exits:
            try:
                if self._exits.pop()(None if error is None else type(error), error, None):
                    error = None
            except BaseException as raised:
                error = raised
        if error is not None and error is not first:
            raise error
        return error is None
