"""Numbers to and from text, format specifications, rounding, and the order of sets."""

import random
import struct
import sys

source = random.Random(sys.argv[1])
print("""
inf, nan = float("inf"), float("nan")
def changed(items, steps):
    for name, arg in steps:
        getattr(items, name)(*arg)
    return items
# cases""")


def maybe(*choices):
    return source.choice(["", "", *choices])


def some_float():
    return source.choice(
        [
            struct.unpack("d", source.randbytes(8))[0],
            source.uniform(-1000, 1000),
            source.randint(-4000, 4000) / source.choice([1, 2, 8, 10, 1000]),
            10.0 ** source.randint(-7, 22),
            2.0**50 + source.randrange(40) / 4,
            source.choice([0.0, -0.0, float("inf"), float("nan"), -0.001, 999.9996]),
        ]
    )


def some_value():
    whole = source.choice([0, 7, -42, 255, 1234567, -(10**20), True])
    return repr(source.choice([whole, whole, some_float(), some_float(), source.choice(["", "é", "text", None])]))


def cells(count):
    wide = source.choice([8, 64, 1000])
    if source.random() < 0.5:
        return [source.randint(-3, wide) for _ in range(count)]
    return [(source.randint(-1, wide), source.randrange(8)) for _ in range(count)]


for _ in range(4000):
    spec = maybe("<", ">", "^", "=", "*^", "0=", "→>") + maybe("+", " ", "-") + maybe("", "", "", "z") + maybe("", "#")
    spec += (
        maybe("0")
        + maybe("1", "8", "13")
        + maybe("", ",", "_")
        + maybe(".0", ".1", ".3", ".17")
        + maybe(*"bcdeEfFgGnosxX%")
    )
    print(f"format({some_value()}, {spec!r})")
for _ in range(2000):
    spec = (
        maybe("-", "0", "+", " ", "#", "#0", "+0", "-0")
        + maybe("1", "9")
        + maybe(".", ".0", ".3")
        + source.choice("dioxXeEfFgGcrsa%y")
    )
    print(f"{'<%' + spec + '>'!r} % {some_value()}")
for _ in range(1000):
    number = some_float()
    print(f"{number!r}, str({number!r}), round({number!r}, {source.randint(-4, 6)})")
    print(
        f"round({number!r}), ({number!r}).as_integer_ratio(), round({source.randint(-3000, 3000) * 5}, {source.randint(-5, 1)})"
    )
    text = "".join(source.choices([*"0011279_.e-+ fxbo", "inf", "nan", "0x"], k=source.randint(0, 5)))
    print(f"float({text!r})")
    print(f"int({text!r}, {source.choice([0, 0, 2, 10, 10, 16, 36])})")
    parts = [
        "{}",
        "{0}",
        "{1!r}",
        "{a}",
        "{a[0]}",
        "{0.real}",
        "{:{}}",
        "{a!s:>{1}}",
        "{{",
        "}}",
        "{",
        "}",
        "x",
        "{2}",
        "!",
        ":",
    ]
    print(f"{''.join(source.choices(parts, k=source.randint(1, 3)))!r}.format(3, 4, a=[5])")
    parts = ["%s", "%d", "%%", "%(a)s", "%*d", "%.*f", "%", "x"]
    values = source.choice(["1", "(1, 2)", "()", "{'a': 1}", "[1]", "(-3, 2, 1)"])
    print(f"{''.join(source.choices(parts, k=source.randint(1, 2)))!r} % {values}")
for _ in range(400):
    a, b = cells(source.randrange(30)), cells(source.randrange(30))
    b += source.sample(a, len(a) // 2)
    print(f"set({a}) {source.choice('|&-^')} set({b}), hash(frozenset({a})), hash(tuple({b}))")
    method = source.choice(["union", "intersection", "difference", "symmetric_difference"])
    print(
        f"set({a}).{method}({source.choice(['list', 'set', 'dict.fromkeys'])}({b})), set(set({b})), {{x for x in {a}}}"
    )
    steps = [(source.choice(["add", "discard"]), [item]) for item in b]
    steps.insert(
        source.randint(0, len(steps)), (source.choice(["update", f"{method}_update".replace("union_", "")]), [b])
    )
    print(f"changed(set({a}), {steps + [('add', [0]), ('pop', [])]})")
    print(f"{{{', '.join(map(repr, a[: source.randrange(12)] + [1]))}}}")
    print(f"[x for x in {{{', '.join(map(repr, b[: source.randrange(12)] + [1]))}}}]")
