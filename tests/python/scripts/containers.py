import copy
import random
from collections import ChainMap, Counter, OrderedDict, UserDict, defaultdict, deque, namedtuple

queue = deque([1, 2, 3], maxlen=4)
queue.extend([4, 5])
queue.appendleft(0)
queue.rotate(-1)
print(queue, queue[-1], list(reversed(queue)), queue.popleft(), queue.index(4), 3 in queue, queue + queue, queue * 2)
try:
    for item in queue:
        queue.append(item)
except RuntimeError as error:
    print(error)

groups = defaultdict(list)
for word in "one two three four".split():
    groups[len(word)].append(word)
print(groups, groups.get(9), 9 in groups, groups.copy(), groups | {1: 2}, dict(groups), groups == dict(groups))

letters = Counter("abracadabra")
print(letters, letters.most_common(2), letters["z"], letters.total(), "".join(letters.elements()), Counter())
other = Counter(a=7, z=1, b=-1)
print(letters + other, letters - other, letters | other, letters & other, -other, letters >= Counter("aa"))
letters -= other
letters.subtract("bbb")
print(letters, Counter(a=0) == Counter())

order = OrderedDict(a=1, b=2, c=3)
order.move_to_end("a")
order.move_to_end("c", last=False)
print(order, order == OrderedDict(a=1, b=2, c=3), order == dict(a=1, b=2, c=3), order.popitem(last=False), order)

Point = namedtuple("Point", "x, y z", defaults=[0])
point = Point(1, y=2)
print(point, point.y, point._asdict(), Point._make("abc"), hash(point) == hash((1, 2, 0)), point + (1,), Point)
match point:
    case Point(x, y=2):
        print(x)

chain = ChainMap({"a": 1}, {"a": 2, "b": 3}).new_child()
chain["b"] = 4
print(chain, dict(chain), len(chain), chain.parents["b"], UserDict(a=1).copy())


class Node:
    def __init__(self, name):
        self.name, self.links, self.act = name, [self], self.shout

    def shout(self):
        return self.name


class Shared:
    def __deepcopy__(self, memo):
        memo[id(self)] = self
        return self


class Stateful:
    def __getstate__(self):
        return {"kept": [1]}

    def __setstate__(self, state):
        self.restored = state


node, generator = Node("a"), random.Random(1)
node.parts = [point, queue, groups, letters, {9, 1, 17, 8}, (1, [2]), bytearray(b"a"), generator, Shared(), Stateful()]
twin = copy.deepcopy(node)
twin.name = "b"
print(twin.links[0] is twin, twin.act(), twin.parts[:7], [a is b for a, b in zip(node.parts, twin.parts, strict=True)])
print(twin.parts[7].random() == generator.random(), vars(twin.parts[9]), copy.copy(node).links is node.links)
print([(copy.copy(part) == part, copy.copy(part) is part) for part in node.parts[1:7]])


class Doubling(dict):
    def __setitem__(self, key, value):
        super().__setitem__(key, 2 * value)


class Noting(list):
    def append(self, item):
        super().append([item])


print([(copy.copy(part), copy.deepcopy(part)) for part in (Doubling(a=1), Noting([1]))], Counter({"a": True}))
cells = dict.fromkeys("abc", 0)
for key in cells:
    cells["spare"] = cells[key] = 1
    del cells["spare"]
print(cells)
print(OrderedDict.fromkeys(iterable="ab", value=1), OrderedDict(a=1).setdefault(key="b", default=2))
print(hash(slice(1, 5)), hash(slice(None, None, -1)), hash(slice((1, 2), 3.5, 7)))
