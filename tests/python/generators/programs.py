"""Functions made of random statements, which test the compiler: control flow, scopes and the order of evaluation."""

import random
import sys

source = random.Random(sys.argv[1])
PROGRAMS = 400
print("""
log = []
def note(value):
    log.append(repr(value))
    if len(log) > 150: raise SystemExit
    return value
def pair(a, b=5, *rest, c=7): return note(a - b + c + len(rest))
def fail(n):
    if n % 3 == 0: raise (KeyError, ValueError)[n % 2](n)
    return n
class Guard:
    def __init__(self, n): self.n = n
    def __enter__(self): return note(self.n)
    def __exit__(self, cls, error, trace): return note((cls is None, self.n % 2))[1]
class Box: v = 0
def drive(result):
    if not hasattr(result, "send"): return result
    total = 0
    try:
        for step in range(12):
            total += note(result.throw(KeyError(step)) if step == 4 else result.send(step or None))
        result.close()
    except StopIteration as stop: note(stop.value)
    return total
def run(program, *args):
    global g, cells, box
    g, cells, box = 0, [1, 2, 3], Box()
    log.clear()
    try: log.append(drive(program(*args)))
    except SystemExit: pass
    except Exception as error: log.append("NameError" if isinstance(error, NameError) else type(error).__name__)
    return log[:150], len(log) > 150 or (g, cells, box.v)
""")


class Scope:
    def __init__(self, yields):
        self.yields, self.looping, self.plain = yields, False, False

    def fill(self, template, depth):
        """Replaces $V with a variable, $T with a target, $K with a constant, $E with a number and $L with a list."""
        first, *rest = template.split("$")
        return first + "".join(self.part(piece[0], depth) + piece[1:] for piece in rest)

    def part(self, kind, depth):
        if kind == "V":
            return source.choice("abcdg")
        if kind == "K":
            return str(source.randint(-2, 6))
        if kind == "T":
            return self.fill(source.choice(["$V", "$V", "$V", "box.v", "cells[$E % 3]"]), depth - 1)
        if kind == "O":
            return source.choice(["+", "-", "&", "|", "^", "+", "-"])
        if kind == "C":
            return source.choice(["<", "<=", "==", "!=", ">", ">="])
        if kind == "P":
            # Within a comprehension or a lambda, where neither `yield` nor `:=` may go.
            was, self.plain = self.plain, True
            text = self.part("E", depth)
            self.plain = was
            return text
        if kind == "L":
            forms = [
                "range($P % 4)",
                "($P, $P)",
                "[*cells, $P]",
                "[$P for $V in range(3) if $P]",
                "[x + $P for x in cells]",
            ]
            forms += [
                "[$P for $V in range(2) for y in (a, $K)]",
                "{x: $P for x in range(2)}.values()",
                "list($P for $V in (1, 2))",
            ]
            return self.fill(source.choice(forms), depth - 1)
        if depth <= 0:
            return self.fill(source.choice(["$V", "$V", "$K", "box.v"]), 0)
        forms = ["$V", "$K", "($E $O $E)", "($V $O $E)", "($E $C $E)", "($E $C $E $C $E)", "($E and $E)", "($E or $E)"]
        forms += [
            "(not $E)",
            "-$E",
            "($E if $E else $E)",
            "note($E)",
            "pair($E, c=$E)",
            "pair(*[$E, $E], $E)",
            "fail($E)",
        ]
        forms += [
            "cells[$E % 3]",
            "sum($L)",
            "($E in $L)",
            "(lambda x=$P: x + $P)()",
            "helper($E)",
            "len(f'{($P)}{($P):3}')",
        ]
        forms += [
            "($E * $K)",
            "($E // $E)",
            "max($E, $E)",
            "($E, $E)[$E % 2]",
            "($E not in (1, 2))",
            "{1: $E, 2: $E}[1]",
        ]
        if not self.plain:
            forms += ["($V := $E)"] * 3 + ["(yield $E)"] * 2 * self.yields
        return self.fill(source.choice(forms), depth - 1)

    def block(self, depth, looping=None):
        was, self.looping = self.looping, self.looping if looping is None else looping
        lines = [line for _ in range(source.choice([1, 1, 2, 3])) for line in self.statement(depth)]
        self.looping = was
        return ["    " + line for line in lines]

    def statement(self, depth):
        simple = ["$T = $E", "$T = $T = $E", "$T $O= $E", "$T $O= $E", "$T, $T = $E, $E", "$T, $T, $T = $V, $V, $V"]
        simple += [
            "$T, *_ = $L",
            "($T, $T), $T = [($E, $E), $E]",
            "note(($V, $E, $V))",
            "note($E)",
            "note((a, b, c, d, g))",
        ]
        simple += [source.choice(["return $E", "raise KeyError($E)", "del $V", "assert $E", "raise", "fail($E)"])]
        simple += ["break", "continue"] * self.looping + ["yield $E", "yield from (x for x in $L)"] * self.yields
        if depth <= 0 or source.random() < 0.45:
            return [self.fill(source.choice(simple), 2)]
        clauses = source.choice(
            [
                ["if $E:"],
                ["if $E:", "elif $E:", "else:"],
                ["for $T in $L:"],
                ["for $T in $L:", "else:"],
                ["for $T, $T in enumerate($L):"],
                ["while note($E):", "else:"],
                ["try:", "except KeyError:"],
                ["try:", "except (KeyError, NameError) as error:", "except Exception:", "else:"],
                ["try:", "except ValueError:", "finally:"],
                ["try:", "finally:"],
                ["with Guard($E) as $T:"],
                ["with Guard($E), Guard($E):"],
                ["match ($E, $E):", "case (0 | 1, $V) if $E:", "case [_, 2] | (3, _):", "case (_, int($V)):"],
            ]
        )
        lines = []
        for clause in clauses:
            body = [] if clause.startswith("match") else self.block(depth - 1, clause[:3] in ("for", "whi") or None)
            lines += [("    " if clause.startswith("case") else "") + line for line in [self.fill(clause, 2), *body]]
        return lines


for number in range(PROGRAMS):
    scope = Scope(source.random() < 0.3)
    shared = source.choice(["a", "b", "d", "unused", "unused"])
    print(f"def f{number}(a, b, c=3):\n    global g\n    d = unused = 4\n    def helper(n):\n        nonlocal {shared}")
    print(f"        {shared} += 1\n        return n")
    print("\n".join([*scope.block(1), *scope.block(source.choice([1, 2, 2, 3])), "    return a, b, c, d"]))
print("# cases")
for number in range(PROGRAMS):
    print(f"run(f{number}, 1, 2)\nrun(f{number}, {source.randint(-3, 9)}, 0, {source.randint(0, 5)})")
