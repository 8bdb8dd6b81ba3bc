"""Plain Python of the kinds that games are made of. Each program returns a number that depends on all its work."""

from collections import deque
from collections.abc import Iterator


def calls() -> int:
    def fibonacci(n: int) -> int:
        return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)

    return fibonacci(30)


def arithmetic() -> int:
    total, drift = 0, 0.5
    for i in range(1_500_000):
        total = (total * 31 + (i >> 2) - i % 7) & 0xFFFFF
        drift = drift * 0.5 + i
    return total + int(drift)


def grids() -> int:
    size = 40
    cells = [[int((x * y + x) % 5 == 1) for x in range(size)] for y in range(size)]
    around = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    for _ in range(60):
        following = []
        for y in range(size):
            row = []
            for x in range(size):
                alive = 0
                for dx, dy in around:
                    if 0 <= x + dx < size and 0 <= y + dy < size:
                        alive += cells[y + dy][x + dx]
                row.append(1 if alive == 3 or alive == 2 and cells[y][x] else 0)
            following.append(row)
        cells = following
    return sum(sum(row) * y for y, row in enumerate(cells))


class Piece:
    def __init__(self, x: int, y: int, kind: str) -> None:
        self.x, self.y, self.kind = x, y, kind

    @property
    def place(self) -> tuple[int, int]:
        return self.x, self.y

    def step(self, dx: int) -> "Piece":
        self.x = (self.x + dx) % 64
        return self


class Rook(Piece):
    def step(self, dx: int) -> Piece:
        return super().step(2 * dx)


def objects() -> int:
    total = 0
    for turn in range(2000):
        for piece in [(Rook if i % 4 == 0 else Piece)(i, turn % 9, "wall" if i % 3 else "key") for i in range(100)]:
            if piece.step(3).place != (0, 0) and piece.kind == "key":
                total += max(piece.x, piece.y)
    return total


def search() -> int:
    size, total = 90, 0
    walls = {(x, y) for x in range(size) for y in range(size) if (x * 7 + y * y) % 11 == 3}
    for start in range(12):
        distance, frontier = {(start, 0): 0}, deque([(start, 0)])
        while frontier:
            x, y = here = frontier.popleft()
            for there in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if 0 <= there[0] < size and 0 <= there[1] < size and there not in walls and there not in distance:
                    distance[there] = distance[here] + 1
                    frontier.append(there)
        total += sum(distance.values())
    return total


def generators() -> int:
    def walk(count: int) -> Iterator[tuple[int, int]]:
        for i in range(count):
            yield i % 13, i % 7

    total = 0
    for _ in range(600):
        pairs = sorted(walk(200), key=lambda pair: pair[1])
        total += sum(a * b for a, b in pairs) + any(a > 20 for a, _ in pairs) + len([a for a, b in pairs if a < b])
    return total


def strings() -> int:
    counts: dict[str, int] = {}
    for i in range(120_000):
        name = f"tile-{i % 50}_{i % 3}"
        if name.startswith("tile") and not name.endswith("_0"):
            key = name.split("_")[0].upper()
            counts[key] = counts.get(key, 0) + len(name)
    return sum(count * len(key) for key, count in counts.items())
