import copy
import re
from collections import ChainMap, UserDict, UserList, UserString, defaultdict, deque
from collections.abc import Mapping, Sequence
from functools import singledispatch, singledispatchmethod


def attempt(work, *args):
    try:
        return work(*args)
    except Exception as error:
        return type(error).__name__


chain = ChainMap({"a": 1}, {"a": 2, "b": 3})
child = chain.new_child(c=4)
child["b"] = 5
print(chain, child, list(child.items()), len(child), child.parents, child.get("z"), "b" in chain, bool(ChainMap()))
print(chain | {"d": 1}, {"d": 1} | chain, chain.copy(), ChainMap.fromkeys("ab"), chain == {"a": 1, "b": 3})
print(attempt(lambda: chain.pop("b")), attempt(lambda: chain["z"]), ChainMap(defaultdict(int), {"a": 1})["a"])


class Doubling(UserDict):
    def __setitem__(self, key, value):
        super().__setitem__(key, value * 2)

    def __missing__(self, key):
        return key


table = Doubling({"a": 1}, b=2)
table.setdefault("c", 3)
print(table, table["z"], table.get("z"), table.copy(), copy.copy(table), copy.deepcopy(table), table | {"d": 1})
print(
    UserDict.fromkeys("ab", 0),
    table.popitem(),
    list(table.values()),
    table == UserDict(table),
    attempt(lambda: {table}),
)


class Path(UserList):
    pass


path = Path([3, 1]) + (2,)
path += [5]
path.extend(Path("a"))
path.remove("a")
path.sort(reverse=True)
path[1:2] = [7, 8]
print(path, type(path[1:]).__name__, [0] + path, 2 * path, path * 0, path.pop(), path == [5, 7, 8, 2], path != path)
print([1] < path, 7 in path, list(reversed(path)), path.index(8), path.copy(), attempt(lambda: hash(path)))

word = UserString("a b")
print(word.upper(), type(word[0]).__name__, word + 1, "x" + word, word * 2, word.split(), word.replace(word[0], "c"))
print(word == "a b", {word: 1}["a b"], word[0] in word, list(word), int(UserString(7)), UserString("%d") % 3, f"{word}")


@singledispatch
def kind(value, more=""):
    return "other" + more


kind.register(int, lambda value, more="": "int" + more)
kind.register(Sequence)(lambda value: "sequence")
kind.register(str | None)(lambda value: "text")
kind.register(Mapping)(lambda value: "mapping")
print([kind(value) for value in (True, 1.5, [], "a", None, {}, path)], kind(1, more="!"), kind.__name__, attempt(kind))


class Painter:
    @singledispatchmethod
    def paint(self, what):
        return "anything"

    @paint.register(tuple)
    def _(self, what):
        return what[0]


print(Painter().paint(1), Painter().paint((4,)))

for value in (0.0, -0.0, 1.0, -0.1, 5e-324, 2.2e-308, 1.7976931348623157e308, float("inf"), float("nan")):
    print(value.hex(), float.fromhex(value.hex()))
for (
    text
) in " -0X.8P1 |1.|.|0x|1p|ff|1p1024|0p9999999999|1p-1075|3p-1075|1.00000000000008|1.fffffffffffff8p1023|-Inf".split(
    "|"
):
    print(attempt(float.fromhex, text))

print(b"%s|%5b|%-3d|%c%c|%r|%.1f|%%|%.2s" % (b"\xff", bytearray(b"a"), 4, 200, b"z", "é", 0.25, b"\xe9\xe9\xe9"))
print(
    bytearray(b"%(a)x") % {b"a": 255}, [attempt(b"%s%c".__mod__, pair) for pair in (("a", 1), (b"", 256), (b"", "a"))]
)
print(b"abc\xff".translate(bytes.maketrans(b"a\xff", b"zy"), b"b"), bytearray(b"ab").translate(None, delete=b"a"))

found = re.search(r"(?P<x>\d+),\s*(?P<y>-?\d+)(!)?", "at 12, -5.")
print(found["x"], found.group(1, "y", 3), found.span("y"), found.expand(r"\2:\g<x>"), attempt(lambda: found.group(4)))
print(re.sub("[a-z]+?", lambda found: found[0].upper(), "ab c"), re.findall(r"<(.*?)>", "<a><>"), re.match("a$", "a\n"))
print(re.I, re.I | re.M, copy.deepcopy(found) is found, re.compile("a") == re.compile("a"), re.split(r"\B", "ab c"))
print(re.findall(r"\w+", "é a", re.ASCII), re.compile("(?P<a>a)").groupindex["a"], attempt(lambda: re.match("a", b"a")))


class Missing(FileNotFoundError):
    def __init__(self):
        self.filename = "levels.json"


print(
    Missing().filename,
    hasattr(Missing(), "line"),
    deque([1]).__contains__(1),
    [*[1, 2].__reversed__()],
    b"a".__bytes__(),
)
