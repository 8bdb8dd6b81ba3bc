# ruff: noqa
def attempt(work):
    try:
        print(repr(work()))
    except BaseException as error:
        print(repr(error), repr(error.__cause__), repr(error.__context__))


def exits(how):
    for i in range(2):
        try:
            try:
                if how == "return":
                    return i
                if how == "break":
                    break
                if how == "continue":
                    continue
                if how == "raise":
                    raise KeyError(i)
            except KeyError:
                print("caught")
                raise
            else:
                print("else")
            finally:
                i += 10
                print("inner")
        finally:
            print("outer", i)
    else:
        return "exhausted"


for how in ["return", "break", "continue", "raise", "fall"]:
    attempt(lambda: exits(how))


def overridden():
    while True:
        try:
            raise ValueError
        finally:
            break
    try:
        return 1
    finally:
        return 2


def chained(cause):
    try:
        raise KeyError("first")
    except KeyError as error:
        if cause:
            raise ValueError("second") from error
        raise ValueError("second")


def reraised():
    try:
        raise KeyError("outer")
    except KeyError:
        try:
            raise IndexError("inner")
        except LookupError:
            pass
        raise


class Fault(Exception):
    def __init__(self, code):
        super().__init__(f"code {code}")
        self.code = code


def fail():
    assert 1 == 2, "message"


for work in [overridden, lambda: chained(True), lambda: chained(False), reraised, fail]:
    attempt(work)
print(Fault(3), Fault(3).args, vars(Fault(3)), KeyError("a"), ValueError(1, 2), OSError(2, "gone"))


class Manager:
    def __init__(self, name, swallow=False):
        self.name, self.swallow = name, swallow

    def __enter__(self):
        print("enter", self.name)
        return self.name, 0

    def __exit__(self, cls, error, trace):
        print("exit", self.name, cls, error)
        return self.swallow


def managed():
    for i in range(3):
        with Manager("a", True) as (name, _), Manager("b"):
            if i == 0:
                continue
            if i == 1:
                raise Fault(i)
            return name


attempt(managed)


def echo():
    try:
        received = yield "ready"
        while received != "stop":
            try:
                received = yield received * 2
            except ValueError:
                received = yield "handled"
        return "done"
    finally:
        print("cleaned")


def outer():
    result = yield from echo()
    yield result
    yield from [1, 2]


talk = outer()
print(next(talk), talk.send(2), talk.throw(ValueError()), talk.send("stop"), list(talk), next(talk, "ended"))
talk = echo()
next(talk)
attempt(lambda: talk.send("stop"))
talk = outer()
next(talk)
talk.close()
attempt(lambda: next(talk))


def leaking():
    yield next(iter([]))


def running():
    yield next(me)


me = running()
for work in [lambda: list(leaking()), lambda: next(me), lambda: echo().send(1), lambda: (x for x in 5)]:
    try:
        work()
    except Exception as error:
        print(type(error).__name__)
items = [1, 2, 3]
lazy = (x * factor for x in items)
factor, items = 2, []
print(list(lazy), list(lazy))

items = [1, 2, 3, 4]
for item in items:
    items.remove(item)
table = {1: 1}
try:
    for key in table:
        table[key + 1] = 0
except RuntimeError as error:
    print(items, error)


def recurse():
    return recurse()


try:
    recurse()
except RecursionError:
    print("too deep")


class Point:
    __match_args__ = ("x", "y")

    def __init__(self, x, y):
        self.x, self.y = x, y


def describe(subject):
    match subject:
        case None | True:
            return "constant"
        case 0 | -1 | 2.5 | "zero":
            return "literal"
        case int(n) if n > 5:
            return "big", n
        case str() | bytes():
            return "text"
        case []:
            return "empty"
        case [Point(0, y), *rest]:
            return "points", y, len(rest)
        case (a, [b, c] as inner) | (a, b, c, inner):
            return a, b, c, inner
        case [first, *_, last]:
            return first, last
        case {"kind": "move", "by": int() as by, **rest}:
            return by, rest
        case Point(x=x, y=y) if x == y:
            return "diagonal"
        case _:
            return "other"


subjects = [None, True, False, 1, 0.0, 9, "zero", "ab", (), [Point(0, 3), 1], (1, [2, 3]), range(4), [1, 2, 3], {1}]
print([describe(subject) for subject in [*subjects, {"kind": "move", "by": 2, "x": 0}, {}, Point(1, 1), Point(1, 2)]])


def raises_in_a_handler(again):
    try:
        try:
            raise KeyError(1)
        except KeyError as error:
            if again:
                raise
            raise ValueError(error)  # noqa: B904
    except Exception as outer:
        print(repr(outer), repr(outer.__context__))
    try:
        print(error)  # noqa: F821
    except NameError:
        print("unbound")


raises_in_a_handler(True)
raises_in_a_handler(False)
