"""A partial model of tl26 in the style that agents write for Schema: find the objects afresh, and move them."""

Cell = tuple[int, int]
Grid = list[list[int]]

WAYS = {1: (0, -7), 2: (0, 7), 3: (-7, 0), 4: (7, 0)}


def objects(grid: Grid) -> list[tuple[int, set[Cell]]]:
    seen: set[Cell] = set()
    found = []
    for start in ((x, y) for y in range(62) for x in range(64)):
        if start in seen:
            continue
        colour, cells, waiting = grid[start[1]][start[0]], {start}, [start]
        while waiting:
            x, y = waiting.pop()
            for near in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                if 0 <= near[0] < 64 and 0 <= near[1] < 62 and near not in cells and grid[near[1]][near[0]] == colour:
                    cells.add(near)
                    waiting.append(near)
        seen |= cells
        found.append((colour, cells))
    return found


def step(grid: Grid, action: int) -> Grid:
    dx, dy = WAYS[action]
    for colour, cells in objects(grid):
        if len(cells) != 20:
            continue
        left, top = min(x for x, _ in cells), min(y for _, y in cells)
        for x, y in cells:
            grid[y][x] = int((x, y) == (left + 2, top + 2))
        tiles = 0
        while grid[(top + dy * (tiles + 1)) % 64][(left + dx * (tiles + 1)) % 64] not in (3, 4):
            tiles += 1
        for x, y in cells:
            grid[y + dy * tiles][x + dx * tiles] = colour
    bar = grid[63].count(11) - 2
    grid[62] = grid[63] = [11] * bar + [4] * (64 - bar)
    return grid
