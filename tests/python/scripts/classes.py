# ruff: noqa
def attempt(work):
    try:
        print(repr(work()))
    except Exception as error:
        print(type(error).__name__)


class Base:
    kinds = []

    def __init_subclass__(cls, tag="none", **rest):
        super().__init_subclass__(**rest)
        Base.kinds.append((cls.__name__, tag))

    def __init__(self):
        self.trail = ["base"]

    @classmethod
    def make(cls):
        return cls.__name__

    @staticmethod
    def helper(x):
        return x

    @property
    def size(self):
        return 1


class Left(Base, tag="l"):
    def __init__(self):
        super().__init__()
        self.trail.append("left")

    @property
    def size(self):
        return super().size + 1


class Right(Base):
    def __init__(self):
        super(Right, self).__init__()
        self.trail.append("right")

    @classmethod
    def make(cls):
        return super().make() + "!"


class Both(Left, Right):
    """Two parents."""


both = Both()
print(both.trail, both.size, Both.make(), both.helper(1), Base.kinds, [c.__name__ for c in Both.__mro__])
print(Both.__doc__, Left.__doc__, Both.__bases__, Both, Both.__module__, Base.__subclasses__(), type(Both))
attempt(lambda: setattr(both, "size", 3))
attempt(lambda: type("Bad", (Base, Left), {}))
attempt(lambda: type("Bad", (int, str), {}))
attempt(lambda: Both(1))
attempt(lambda: object(1))
attempt(lambda: setattr(object(), "a", 1))
attempt(lambda: delattr(both, "absent"))
attempt(lambda: both.make == Both.make)


class Checked:
    def __set_name__(self, owner, name):
        self.name = name

    def __get__(self, instance, owner):
        return self if instance is None else instance.__dict__.get(self.name, "unset")

    def __set__(self, instance, value):
        instance.__dict__[self.name] = abs(value)

    def __delete__(self, instance):
        del instance.__dict__[self.name]


class Holder:
    amount = Checked()
    shared = 0

    def __getattr__(self, name):
        if name.startswith("x"):
            return name * 2
        raise AttributeError(name)

    @property
    def xray(self):
        raise AttributeError("inner")

    def method(self):
        return "class"


def read(holder):
    return holder.amount, holder.shared, holder.method(), holder.xy, holder.xray


holder = Holder()
for change in [
    lambda: setattr(holder, "amount", -3),
    lambda: setattr(Holder, "shared", 1),
    lambda: setattr(holder, "shared", 2),
    lambda: setattr(holder, "method", lambda: "own"),
    lambda: delattr(holder, "shared"),
    lambda: delattr(holder, "method"),
    lambda: setattr(Holder, "method", lambda self: "patched"),
    lambda: delattr(holder, "amount"),
    lambda: setattr(Holder, "shared", property(lambda self: "property")),
]:
    change()
    print(read(holder), read(Holder()), hasattr(holder, "other"), getattr(holder, "other", 0), vars(holder).keys())


class Once(type):
    def __call__(cls, *args):
        if "only" not in cls.__dict__:
            cls.only = super().__call__(*args)
        return cls.only

    def __instancecheck__(cls, value):
        return value == 7

    def __len__(cls):
        return 3

    @property
    def title(cls):
        return cls.__name__.upper()


class Single(metaclass=Once):
    def __init__(self, value):
        self.value = value


print(Single(1) is Single(2), Single(3).value, isinstance(7, Single), len(Single), Single.title)


class Slotted:
    __slots__ = ("a", "__b")

    def __init__(self):
        self.a = self.__b = 1


attempt(lambda: setattr(Slotted(), "c", 1))
attempt(lambda: Slotted().__dict__)


class Vector:
    def __init__(self, x):
        self.x = x

    def __repr__(self):
        return f"{type(self).__name__}({self.x})"

    def __add__(self, other):
        return Vector(self.x + other.x) if isinstance(other, Vector) else NotImplemented

    def __radd__(self, other):
        return self if other == 0 else NotImplemented

    def __eq__(self, other):
        return isinstance(other, Vector) and self.x == other.x

    def __lt__(self, other):
        return self.x < other.x

    def __getitem__(self, key):
        return [self.x, -self.x][key] if isinstance(key, int) else key

    def __call__(self, *args, **named):
        return args, named

    def __bool__(self):
        return self.x != 0


class Eager(Vector):
    def __radd__(self, other):
        return "eager"


v = Vector(2)
print(v + v, sum([v, v]), v + Eager(1), v != Vector(2), v > Vector(1), list(v), -2 in v, v[1:2, ...], v(1, a=2))
print(max(v, Vector(3)), Vector(0) or "falsy", [v].index(Vector(2)), f"{v}", str([v]))
for work in [lambda: hash(v), lambda: v <= v, lambda: v + 1, lambda: len(v), lambda: f"{v:5}", lambda: -v]:
    attempt(work)


class Grid(list):
    def __init__(self, size):
        super().__init__([0] * size)
        self.size = size

    def __getitem__(self, index):
        return super().__getitem__(index % self.size)


class Table(dict):
    def __missing__(self, key):
        return key


class Celsius(float):
    def __new__(cls, degrees, unit="C"):
        made = super().__new__(cls, degrees)
        made.unit = unit
        return made


class Logged:
    def __setattr__(self, name, value):
        object.__setattr__(self, name, value * 2)

    def __getattribute__(self, name):
        return [object.__getattribute__(self, name)]


class Abstract:
    def __new__(cls, value):
        return value


logged = Logged()
logged.a = 2
print(Grid(2)[5], Grid(2) + [1], Table(a=1)["b"], Table().get("b"), Celsius(2, "K").unit, Celsius(2) * 2, logged.a)
print(Abstract(5), isinstance(vars(both), dict), [name for name in dir(both) if name[0] != "_"])


class Loose:
    pass


one, two = Loose(), Loose()
one.a, one.b = 1, 2
two.b, two.a = 3, 4
print(vars(one), vars(two) == {"a": 4, "b": 3})


import functools, itertools, math, operator


class Rules:
    size: int = 3
    combine, product, endless = operator.add, math.prod, itertools.cycle
    wrapped = functools.wraps(math.prod)(lambda self: "bound")


class HouseRules(Rules):
    pass


rules = HouseRules()
print(rules.combine(1, 2), rules.product([2, 3]), next(rules.endless("a")), rules.wrapped())
print(list(Rules.__annotations__), list(HouseRules.__annotations__), list(rules.__annotations__))
HouseRules.__annotations__ = {"colour": "int"}
print(list(Rules.__annotations__), HouseRules.__annotations__)
print(attempt.__module__, Base.make.__module__, len.__module__, int.__module__, hasattr(1, "__module__"))
