"""Every operator and ufunc, over every pair of dtypes and kinds of operand."""

import sys

sys.path.insert(0, "tests/numpy")
from cases import EVERYDAY, NUMBERS, PLAIN, array, emit, partner, pick, scalar, shape

OPERATORS = {
    "+": "add",
    "-": "sub",
    "*": "mul",
    "/": "truediv",
    "//": "floordiv",
    "%": "mod",
    "<<": "lshift",
    ">>": "rshift",
    "&": "and",
    "|": "or",
    "^": "xor",
}
COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]
BINARY = "add subtract maximum minimum fmax fmin fmod gcd lcm copysign logical_and logical_or logical_xor equal less divmod".split()
UNARY = "negative positive invert abs sign square logical_not floor ceil trunc rint fabs sqrt isnan isinf isfinite radians degrees round fix".split()
INEXACT = "sin cos tan exp log log2 log10 arctan tanh cbrt arcsin".split()


def operand(dtype, dims, extreme=True):
    return pick([array(dtype, dims, extreme), array(dtype, dims, extreme), scalar(dtype, extreme)])


def cases():
    for left in NUMBERS:
        for right in NUMBERS:
            for _ in range(5):
                dims = shape()
                yield f"{operand(left, dims)} {pick([*OPERATORS, *COMPARISONS])} {operand(right, partner(dims))}"
            dims = shape()
            yield f"np.{pick(BINARY)}({operand(left, dims)}, {operand(right, partner(dims))})"
            yield f"near({operand(left, dims, False)} ** {operand(right, partner(dims), False)})"
            yield f"near(np.{pick(['hypot', 'arctan2'])}({operand(left, dims, False)}, {operand(right, dims, False)}))"
            yield f"in_place({pick([*OPERATORS.values()])!r}, {array(left, dims, True)}, {operand(right, partner(dims))})"
            yield f"{operand(left, dims, 'float' not in left or 'int' not in right)}.astype({right!r})"
            yield f"np.where({array('bool', dims)}, {operand(left, partner(dims))}, {operand(right, dims)})"
            yield f"np.promote_types({left!r}, {right!r}), np.can_cast({left!r}, {right!r}), np.can_cast({left!r}, {right!r}, 'same_kind')"
        for symbol in [*OPERATORS, *COMPARISONS]:
            yield f"{operand(left, shape())} {symbol} ({pick(PLAIN)})"
            yield f"({pick(PLAIN)}) {symbol} {operand(left, shape())}"
            yield f"{array(left, (3, 3), True)} {symbol} {array(left, (3, 3), True)}"
            yield f"{scalar(left, True)} {symbol} {scalar(left, True)}"
        for name in UNARY:
            yield f"np.{name}({operand(left, shape())})"
        for name in INEXACT:
            yield f"near(np.{name}({operand(left, shape(), False)}))"
        for plain in PLAIN:
            dims = shape()
            yield f"np.{left}({plain}), np.array([{plain}], {left!r})"
            yield f"store({array(left, (2,))}, {pick(['0', 'slice(None)', '[1]'])}, {pick([plain, scalar(pick(NUMBERS))])})"
            yield f"np.full(2, {plain}, {left!r})"
            yield f"in_place({pick([*OPERATORS.values()])!r}, {array(left, dims)}, {plain})"
            yield f"np.{pick(BINARY)}({operand(left, dims)}, {plain})"
            yield f"np.where({array('bool', dims)}, {plain}, {operand(left, dims)})"
            yield f"np.clip({operand(left, dims)}, {pick([plain, 'None'])}, {pick([*PLAIN, 'None', array(None, dims)])})"
        for form in [
            "-{}",
            "+{}",
            "~{}",
            "abs({})",
            "int({})",
            "float({})",
            "bool({})",
            "round({})",
            "round({}, 1)",
            "str({})",
            "hash({}) % 1",
            "{}.item()",
            "{} ** 2",
            "[0, 1, 2, 3][{}]",
            "'%5.2f' % {}",
            "divmod({}, 2)",
            "{} * [1]",
            "(1, 2) * {}",
            "[1, 2] + {}",
            "{} == None",
            "{} != 'a'",
            "{} in (1, 2)",
            "{} == (1, 2)",
            "np.round({}, -1)",
        ]:
            yield form.format(scalar(left))
            yield form.format(array(left, pick([(), (1,), (2,), (2, 2)])))
    for name in [*BINARY, "power", "multiply", "true_divide"]:
        yield f"np.{name}({pick(PLAIN[:11])}, {pick(PLAIN[:5] + PLAIN[13:])})"
    for name in UNARY:
        yield f"np.{name}({pick(PLAIN[:12] + PLAIN[13:])})"
    for symbol in [*OPERATORS, *COMPARISONS]:
        yield f"{array('object', (2, 2))} {symbol} {pick(['2', array(pick(EVERYDAY), (2,))])}"
    for symbol in COMPARISONS:
        yield f"{array('str', (2, 2))} {symbol} {pick([repr('b'), array('str', (2,))])}"


emit(cases())
