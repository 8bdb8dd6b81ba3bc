import copy
import dataclasses
import typing
from dataclasses import KW_ONLY, InitVar, asdict, astuple, dataclass, field, fields, replace


def attempt(work):
    try:
        print(repr(work()))
    except Exception as error:
        print(type(error).__name__)


@dataclass(frozen=True, order=True, slots=True)
class Cell:
    x: int
    y: int = 0


@dataclass
class Piece:
    made: typing.ClassVar[int] = 0
    name: str
    cell: Cell = Cell(0)
    tags: list[str] = field(default_factory=list)
    secret: int = field(default=3, repr=False, compare=False)
    area: int = field(init=False)
    scale: InitVar[int] = 1
    _: KW_ONLY
    layer: int = 0

    def __post_init__(self, scale):
        self.area = scale * 2
        Piece.made += 1


@dataclass(eq=False)
class King(Piece):
    name: str = "king"
    crowned: bool = False


piece = Piece("a", Cell(1, 2), scale=4, layer=7)
print(piece, King(), Piece.made, Piece.secret, hasattr(Piece, "tags"), [each.name for each in fields(King)])
print(asdict(piece), astuple(piece), replace(piece, name="b"), piece == copy.deepcopy(piece), piece != King())
print(sorted([Cell(2), Cell(1, 5), Cell(1)]), {Cell(3, 4), Cell(1), Cell(3, 4), Cell(9, 9)}, Cell(1) == (1, 0))
print(vars(piece), Piece.__match_args__, dataclasses.is_dataclass(piece), Piece("a").tags is Piece("a").tags)
print(dataclasses.make_dataclass("Made", ["a", ("b", int, 2)])(1), copy.copy(Cell(1)))
piece.tags.append(piece)
print(piece)
match Cell(4, 5):
    case Cell(x, y=5):
        print(x)
attempt(lambda: setattr(Cell(1), "x", 2))
attempt(lambda: hash(piece))
attempt(lambda: Cell())
attempt(lambda: Cell(1) < (1, 0))
attempt(lambda: piece < piece)
attempt(lambda: dataclass(type("Bad", (), {"__annotations__": {"a": list}, "a": []})))
attempt(lambda: dataclass(type("Bad", (), {"__annotations__": {"a": int, "b": int}, "a": 1})))

Shared = typing.ClassVar


@dataclass
class Counted:
    made: Shared[int] = 0
    size: int = 1


print(Counted(5))
