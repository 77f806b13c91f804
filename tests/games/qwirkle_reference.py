"""A slow and obvious Qwirkle move generator, which shares no logic with the real one.

It knows no masks and keeps no caches: it adds one tile at a time, and reads whole lines off a grid.
"""

from lanplay.games.qwirkle.board import cell_at, coordinates
from lanplay.games.qwirkle.notation import Move, Pass, Play, Trade
from lanplay.games.qwirkle.rules import View

Place = tuple[int, int]
Grid = dict[Place, int]
DIRECTIONS = ((1, 0), (0, 1))


def line_through(grid: Grid, place: Place, direction: Place) -> tuple[Place, ...]:
    (x, y), (dx, dy) = place, direction
    while (x - dx, y - dy) in grid:
        x, y = x - dx, y - dy
    line = []
    while (x, y) in grid:
        line.append((x, y))
        x, y = x + dx, y + dy
    return tuple(line)


def is_valid(tiles: list[int]) -> bool:
    colours, shapes = {tile // 6 for tile in tiles}, {tile % 6 for tile in tiles}
    return sorted((len(colours), len(shapes))) == [1, len(tiles)]


def lines_of(grid: Grid, laid: Grid) -> set[tuple[Place, ...]]:
    return {line_through(grid, place, direction) for place in laid for direction in DIRECTIONS}


def next_places(grid: Grid, laid: Grid) -> set[Place]:
    """Beside any tile for the first of a play; then at either end of the play's own line."""
    if not grid:
        return {(0, 0)}
    if not laid:
        around = ((1, 0), (-1, 0), (0, 1), (0, -1))
        return {(x + dx, y + dy) for x, y in grid for dx, dy in around} - set(grid)
    places = set()
    for dx, dy in DIRECTIONS:
        line = line_through(grid, next(iter(laid)), (dx, dy))
        if set(laid) <= set(line):
            places |= {(line[0][0] - dx, line[0][1] - dy), (line[-1][0] + dx, line[-1][1] + dy)}
    return places


def reference_plays(view: View) -> list[tuple[Move, int]]:
    """What `GAME.plays` must give, in the same order."""
    board = {coordinates(cell): tile for cell, tile in view.board.tiles.items()}
    found: dict[tuple[tuple[int, int], ...], int] = {}

    def add_one(laid: Grid) -> None:
        grid = board | laid
        for place in next_places(grid, laid) if board else {(len(laid), 0)}:
            for tile in set(view.hand) - set(laid.values()):
                longer, after = laid | {place: tile}, grid | {place: tile}
                lines = lines_of(after, longer)
                play = tuple(sorted((cell_at(*at), tile) for at, tile in longer.items()))
                if play in found or not all(is_valid([after[at] for at in run]) for run in lines):
                    continue
                points = sum(12 if len(run) == 6 else len(run) for run in lines if len(run) > 1)
                went_out = not view.tiles_in_bag and len(play) == len(view.hand)
                found[play] = max(points, 1) + (6 if went_out else 0)
                add_one(longer)

    add_one({})
    shortest = 1 if board else max(map(len, found))
    ranked = sorted((-points, play) for play, points in found.items() if len(play) >= shortest)
    return [(Play(play), -points) for points, play in ranked]


def reference_stand_in(view: View) -> Move:
    if plays := reference_plays(view):
        return plays[0][0]
    return Trade(tuple(sorted(view.hand)[: view.tiles_in_bag])) if view.tiles_in_bag else Pass()
