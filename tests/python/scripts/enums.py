import copy
import math
import operator
from enum import Enum, Flag, IntEnum, IntFlag, StrEnum, auto, unique


def attempt(work):
    try:
        print(repr(work()))
    except Exception as error:
        print(type(error).__name__)


class Color(Enum):
    RED = 1
    GREEN = auto()
    CRIMSON = 1
    BLUE = auto()

    def warm(self):
        return self is Color.RED

    @property
    def initial(self):
        return self.name[0]

    @classmethod
    def first(cls):
        return next(iter(cls))


class Way(Enum):
    UP = (0, -1)
    DOWN = (0, 1)

    def __init__(self, dx, dy):
        self.dx, self.dy = dx, dy


class Action(Enum):
    RESET = (0, "simple")
    CLICK = (6, "complex")

    def __init__(self, number, kind):
        self._value_ = number
        self.kind = kind


class Coded(int, Enum):
    def __new__(cls, number, label):
        made = int.__new__(cls, number)
        made._value_ = number
        made.label = label
        return made

    A = 3, "a"


class State(str, Enum):  # noqa: UP042
    WIN = "WIN"
    OVER = "over"


@unique
class Size(IntEnum):
    SMALL = 1
    LARGE = 5


class Mode(StrEnum):
    FAST = auto()


class Side(Flag):
    N = auto()
    E = auto()
    S = auto()
    CORNER = N | E


class Bits(IntFlag):
    A = 1
    B = 2


class Odd(Enum):
    name = [1]
    value = 2

    @classmethod
    def _missing_(cls, value):
        return cls.value


Made = Enum("Made", "A B")
for member in [*Color, *Way, *Action, *Coded, *State, *Size, *Mode, *Side, *Bits, *Odd, *Made, Side.CORNER, Side(0)]:
    print(repr(member), member, f"{member}|{member:>12}", member.name, member.value, bool(member))
    print(copy.deepcopy([member])[0] is member, isinstance(member, Enum), {member: 1}[member])
print(Color(1), Color["BLUE"], Color.CRIMSON, len(Color), list(Color.__members__), Color.first(), Color, Side)
print(Color.RED.warm(), Color.BLUE.initial, Color.RED == 1, Color.RED != Color.BLUE, Color.RED in Color, 2 in Color)
print(Way((0, 1)).dy, Way(0, -1), Action.CLICK.kind, Coded(3).label, Odd([1]), Odd(9), list(reversed(Size)))
print(State.WIN == "WIN", State("over"), State.OVER.upper(), "x" + State.WIN, {"WIN": 1}[State.WIN], "%s" % State.WIN)  # noqa: UP031
print(Size.LARGE + 1, [0, 1][Size.SMALL], Size.SMALL < Size.LARGE, sorted(Size, reverse=True), int(Size.LARGE))
print(f"{Size.LARGE:03d}", {Size.LARGE, Size.SMALL}, list(range(Size.LARGE)), max(Size), -Size.LARGE, Size(5.0))
print(repr(Side.N | Side.S), ~Side.N, Side.N in Side.CORNER, list(Side.CORNER), Side.N & Side.E, len(Side(7)))
print(repr(Bits.A | 8), repr(~Bits.A), repr(Bits(8)), repr(2 | Bits.A), Bits.B + 1, repr(Bits(3) ^ Bits.A))
attempt(lambda: Color(7))
attempt(lambda: Color["PINK"])
attempt(lambda: Color.PINK)
attempt(lambda: Color.RED < Color.BLUE)
attempt(lambda: setattr(Color, "RED", 2))
attempt(lambda: setattr(Color.RED, "value", 2))
attempt(lambda: Side(16))
attempt(lambda: Side.N | 1)
match Color.GREEN:
    case Color.RED:
        print("red")
    case Color.GREEN:
        print("green")


class Operation(Enum):
    ADD = operator.add
    X = operator.attrgetter("x")
    FACTORIAL = math.factorial


print(list(Operation.__members__), Operation.ADD.value(1, 2), [name for name in dir(Color) if name[0] != "_"])
