"""Functions of the standard library, each with arguments of the kinds that it takes."""

import random
import sys

source = random.Random(sys.argv[1])
print("""
import base64, binascii, bisect, functools, hashlib, heapq, json, math, operator, os, statistics, string, struct
import textwrap, zlib
from collections import Counter
from fractions import Fraction
from itertools import *
from pathlib import PurePosixPath as Path
inf, nan = math.inf, math.nan
def show(value):
    if hasattr(value, "__next__"): return [show(item) for item in islice(value, 70)]
    return [show(item) for item in value] if type(value) is tuple else repr(value).replace("PurePosix", "Posix")
def near(value): return f"{value:.13g}"
def after(value, work): return work(value), value
def heap(items): return after(items, heapq.heapify)[1]
# cases""")


def text(*pieces):
    return lambda: repr("".join(source.choices(pieces, k=source.randrange(9))))


def document(depth=2):
    if depth and source.random() < 0.7:
        items = [document(depth - 1) for _ in range(source.randrange(4))]
        return source.choice(
            [items, tuple(items), dict(zip(source.sample("abcé", 4), items, strict=False)), {1: items}]
        )
    return source.choice([None, True, 3, -(10**25), 1.5e-9, float("inf"), 'a"\\\n\x7f\x01', "é😀"])


KINDS = {
    "N": lambda: str(source.randint(-1, 4)),
    "I": lambda: str(source.choice([source.randint(-9, 40), source.randint(-9, 40), 2**70 + 6])),
    "F": lambda: repr(
        source.choice(
            [source.uniform(-2, 2), source.uniform(-99, 999), source.randint(-3, 3), 0.0, 1e308, 1e999, -1e999, 10**400]
        )
    ),
    "R": lambda: repr(source.choice([source.uniform(-99, 99), source.randint(-64, 64)])),
    "L": lambda: repr(source.choices(range(5), k=source.randrange(7))),
    "D": lambda: repr([source.choice([source.random(), 0.1, 1e16, 3]) for _ in range(source.randrange(7))]),
    "H": lambda: repr(source.choices([1, 1.0, True, 2, 2.0, 0, 0.0, 5], k=source.randrange(12))),
    "B": lambda: repr(source.randbytes(source.randrange(9))),
    "P": text("/", "/", "a", "bc", ".", "..", ".py"),
    "W": text("one ", "a", "  ", "\n", "\t", "longestword", "to be "),
    "C": text("QU", "Jj", "/+", "A", "\n", "6f"),
    "J": lambda: repr(document()),
    "K": text("[", "]", "{", "}", '"a"', ":", ",", "1", "-", "0", ".5", "e2", " ", "null", "NaN", '"\\u00e9\\n"'),
    "S": lambda: repr(source.choice(["", "<", ">", "!", "="]) + "".join(source.choices([*"bBhHiIlqQfd?x", "2h"], k=2))),
}
TEMPLATES = [
    *(
        f"near(math.{name}($F))"
        for name in "sqrt cbrt exp expm1 log log2 log10 log1p sin cos tan asin acos atan".split()
    ),
    *(f"near(math.{name}($F))" for name in "sinh cosh tanh asinh acosh atanh erf".split()),
    *(f"math.{name}($F)" for name in "floor ceil trunc fabs radians degrees modf frexp isinf isfinite isnan".split()),
    *(f"near(math.{name}($F, $F))" for name in "pow atan2 log".split()),
    *(f"math.{name}($F, $F)" for name in "fmod remainder copysign hypot isclose nextafter".split()),
    *(
        f"statistics.{name}({kind})"
        for name in "mean median mode variance stdev pstdev fmean".split()
        for kind in ("$L", "$D")
    ),
    *(
        f"{name}($L, $N)"
        for name in "permutations combinations combinations_with_replacement batched islice tee".split()
    ),
    *(f"{name}($L, $L)" for name in "product chain compress zip_longest heapq.merge".split()),
    *(f"{name}(lambda x: x % 3, $L)" for name in "dropwhile takewhile filterfalse".split()),
    *(f"os.path.{name}($P)" for name in "normpath split splitext isabs".split()),
    *(f"hashlib.{name}($B).hexdigest()" for name in "md5 sha1 sha224 sha256 sha384 sha512".split()),
    *"""math.dist(($R, $R), ($R, $R)), math.hypot($R, $R, $R), math.sqrt(abs($R))
    math.gcd($I, $I), math.lcm($I, $I), math.isqrt($I), math.ldexp($F, $N)
    math.comb($N + 9, $N), math.perm($N + 3, $N), math.factorial($N * 7), math.prod($L)
    math.fsum($D), sum($D), sum($D, $R)
    pow($I, $I, $I)
    product($L, repeat=$N), permutations($L[:4])
    accumulate($L), accumulate($L, max, initial=$N), pairwise($L), cycle($L), repeat(1, $N), count($N, $R)
    after(iter($L), lambda x: list(islice(x, $N, $N, $N)))
    [(key, list(group)) for key, group in groupby($L, lambda x: x // 2)], [list(g) for _, g in list(groupby($L))]
    starmap(pow, zip($L, $L)), chain.from_iterable([$L, $L])
    after(heap($H), heapq.heappop), after(heap($H), lambda x: heapq.heappush(x, 1))
    after(heap($H), lambda x: (heapq.heappushpop(x, $N), heapq.heapreplace(x, $N)))
    heapq.nsmallest($N, $H), heapq.nlargest($N, $H, key=abs), heapq.merge(sorted($H), sorted($H))
    bisect.bisect(sorted($H), $N), bisect.bisect_left(sorted($L), $N, key=abs), bisect.bisect($L, $N, $N, $N)
    after(sorted($H), lambda x: (bisect.insort(x, 1.0), bisect.insort_left(x, 2)))
    functools.reduce(operator.sub, $L), sorted($H, key=functools.cmp_to_key(lambda a, b: b - a))
    operator.itemgetter($N, $N)($L), operator.attrgetter("real.imag")($R), operator.index($I)
    Counter($L) + Counter($L), Counter($L) - Counter($L), Counter($L) & Counter($L), Counter($L) <= Counter($L)
    json.dumps($J), json.dumps($J, indent=$N, sort_keys=True, ensure_ascii=False), json.loads(json.dumps($J))
    json.loads($K)
    os.path.join($P, $P), os.path.relpath("/a" + $P, "/a" + $P)
    [(path, path.parent, path.name, path.stem, path.suffix, path.parts) for path in [Path("x" + $P) / ("y" + $P)]]
    struct.calcsize($S), struct.pack($S, $I, $I)
    struct.unpack_from($S, $B * 4 + bytes(range(40)))
    struct.pack("3s2xc", $B, $B[:1]), struct.pack("f", $R)
    zlib.crc32($B, $I), zlib.adler32($B), zlib.decompress(zlib.compress($B * 99)), binascii.hexlify($B)
    zlib.decompress(zlib.compress($B)[:-$N])
    base64.b64encode($B), base64.urlsafe_b64encode($B), base64.b64decode($C + "=" * $N)
    binascii.unhexlify($C)
    textwrap.dedent($W), textwrap.indent($W, "> "), textwrap.wrap($W, $N + 5), string.capwords($W)
    Fraction($R).limit_denominator($I), round(Fraction($I, $I), $N), round(Fraction($I, 2)), Fraction(str($R))
    hash(Fraction($I, $I)), math.floor(Fraction($I, 7)), ($I).to_bytes($N + 7, "little", signed=True)""".split("\n"),
]
for template in TEMPLATES:
    first, *rest = template.strip().split("$")
    for _ in range(40):
        print(first + "".join(f"({KINDS[part[0]]()}){part[1:]}" for part in rest))
print("string.printable, string.punctuation, string.hexdigits")
