# ruff: noqa
total = 0


def attempt(work):
    try:
        print(repr(work()))
    except Exception as error:
        print(type(error).__name__)


def counter():
    count = 0

    def step(by=1):
        nonlocal count
        global total
        count += by
        total += by
        return count

    return step


step = counter()
print(step(), step(5), counter()(), total)
print([f() for f in [lambda: i for i in range(3)]], [f() for f in [lambda i=i: i for i in range(3)]])


def late():
    makers = []
    for i in range(2):
        makers.append([lambda: (i, j) for j in range(2)])
    return [[f() for f in row] for row in makers]


def unbound(flag):
    if flag:
        x = 1
    return x


def deleted():
    x = 1
    read = lambda: x
    del x
    try:
        return read()
    except NameError:
        return "gone"


def after_except():
    try:
        1 / 0
    except ZeroDivisionError as error:
        pass
    return error


def loop_carried():
    for i in range(2):
        if i:
            print(y)
            del y
            return y
        y = "carried"


def comprehension_hides():
    x = "outer"
    squares = [x * x for x in range(3)]
    found = [last := y for y in squares if (half := y // 2) < 9]
    return x, squares, found, last, half, [[x for x in range(x)] for x in range(3)]


for work in [late, lambda: unbound(1), lambda: unbound(0), deleted, after_except, loop_carried, comprehension_hides]:
    attempt(work)
attempt(lambda: undefined)

name = "global"


def enclosing():
    name = "enclosing"
    other = "other"

    class Inner:
        before = name
        name = "class"
        seen = [name for _ in range(1)]
        sizes = (1, 2)
        doubled = [2 * size for size in sizes]
        borrowed = other
        __secret = 1

        def method(self, __arg=2):
            return name, self.__secret, __arg, __class__.__qualname__

    return Inner.before, Inner.seen, Inner.doubled, Inner.borrowed, Inner().method(), Inner._Inner__secret


print(enclosing())


def signature(a, b=2, /, c=3, *rest, d, e=5, **named):
    return a, b, c, rest, d, e, named


attempt(lambda: signature(1, d=4))
attempt(lambda: signature(*"abcde", **{"d": 1, "a": 2}, z=0))
attempt(lambda: signature(1, 2, 3, c=4, d=5))
attempt(lambda: signature(1))
attempt(lambda: signature(1, d=1, **{"d": 2}))
attempt(lambda: signature(1, **{1: 2}))


def shared(items=[]):
    items.append(len(items))
    return items


print(shared(), shared(), signature.__name__, step.__qualname__, (lambda: 0).__name__)


def noted(value):
    print("at", value)
    return value


def order():
    x = 1
    print(x + (x := 10) + x, (x, (x := 2), x), [x, x := 3], x < (x := 4), max(x, (x := 0)))
    items = [0, 1, 2]
    i = 0
    i, items[i] = 2, 9
    items[noted(0)] += noted(5)
    items[noted(1)] = noted(7)
    a = b = items
    a, b = b[0], a[1]
    x += (x := 5)
    print(items, a, b, x, {noted(1): noted(2)}, noted(0) < noted(1) < noted(1) < noted(9))
    x = [x, x and 0 or x]
    x = x[0] if not x else (x, x)
    print(x)

    def bump():
        nonlocal i
        i += 1
        return i

    print(i + bump() + i)


order()
first, *middle, (last, *more) = 1, 2, 3, "xyz"
print(first, middle, last, more, [*range(2), *"a"], {**{1: 2}, 1: 3}, (*more,), {*[3, 1]})
for values in [(1,), (1, 2, 3), 5, iter("ab"), {1: 2, 3: 4}]:
    try:
        left, right = values
        print(left, right)
    except (ValueError, TypeError) as error:
        print(type(error).__name__)
width = 6
print(f"{name!r:>{width + 4}}|{3.14159:.{2}f}|{width=}|{width = :03}|{'a' 'b'}{{}}|{f"{width}"}|{"é"!a}|{name=}")
print("a" "b", r"\n", "\u2022\x41\101", b"\xff", 0b11, 0o7, 1_0, 1e2, -(2**2), 2**-1, not 1 == 2, ...)
len = lambda x: "shadowed"
print(len([]))
del len
print(len([]))
