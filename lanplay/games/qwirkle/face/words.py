"""Qwirkle in words: turns, spots and lines, told so that they can be pictured."""

from collections.abc import Collection, Iterator, Sequence

from lanplay.engine.replay import Turn
from lanplay.games.qwirkle.board import ACROSS, DOWN, Board, Cell, coordinates
from lanplay.games.qwirkle.face.staging import line_points, qwirkles
from lanplay.games.qwirkle.notation import Play, Trade
from lanplay.games.qwirkle.rules import END_BONUS, View
from lanplay.games.qwirkle.tiles import (
    COLOURS,
    EXTENDS,
    NAMES,
    SHAPES,
    Tile,
    colour_of,
    mask_of,
    shape_of,
    tiles_in,
)
from lanplay.terminal.face import GameScene
from lanplay.text.english import counted, listed, with_article

# For each step from a spot: where the spot lies from that run, and the run from the spot.
_SIDES = {
    -DOWN: ("below", "Above it"),
    DOWN: ("above", "Below it"),
    -ACROSS: ("right of", "To its left"),
    ACROSS: ("left of", "To its right"),
}


def cells_of(turn: Turn) -> list[Cell]:
    return [cell for cell, _ in turn.move.placements] if isinstance(turn.move, Play) else []


def score_parts(turn: Turn) -> list[int]:
    """Each line's points, then any end bonus."""
    if not cells_of(turn):
        return []
    parts = line_points(turn.after.board, cells_of(turn))
    return parts + [END_BONUS] * (turn.points[turn.seat] > sum(parts))


def as_sum(parts: Sequence[int], room: int) -> str:
    """As in "4 + 12 = 16", or as much of that as there is room for."""
    total = sum(parts)
    forms = [f"{gap.join(map(str, parts))} = {total}" for gap in (" + ", "+")] * (len(parts) > 1)
    return next((form for form in forms if len(form) <= room), counted(total, "point"))


def cheer(count: int) -> str:
    return {1: "Qwirkle!", 2: "Double Qwirkle!"}.get(count, f"{count} Qwirkles!") if count else ""


def tell(turn: Turn, scene: GameScene) -> str:
    who = scene.subject(turn.seat)
    who = f"A bot, for {scene.who(turn.seat)}," if turn.stand_in else who
    if isinstance(turn.move, Trade):
        return f"{who} traded {counted(len(turn.move.tiles), 'tile')}."
    if not isinstance(turn.move, Play):
        return f"{who} passed."
    parts, tiles = score_parts(turn), [tile for _, tile in sorted(turn.move.placements)]
    points = counted(sum(parts), "point")
    points = f"{' + '.join(map(str, parts))} = {points}" if len(parts) > 1 else points
    made = cheer(len(qwirkles(turn.after.board, cells_of(turn))))
    score = f"{made} {points}, total {turn.after.scores[turn.seat]}.".lstrip()
    return f"{who} played {tiles_named(tiles)}. {score}"


def number(value: int) -> str:
    return f"minus {-value}" if value < 0 else str(value)


def position(cell: Cell) -> str:
    x, y = coordinates(cell)
    return f"column {number(x)}, row {number(y)}"


def plural(shape: str) -> str:
    return f"{shape}es" if shape.endswith("s") else f"{shape}s"


def tiles_named(tiles: Sequence[Tile]) -> str:
    """As in "blue, red and orange crosses", which is quicker to hear than each in full."""
    colours, shapes = [COLOURS[colour_of(t)] for t in tiles], [SHAPES[shape_of(t)] for t in tiles]
    if len(tiles) > 2 and len(set(shapes)) == 1:
        return f"{listed(colours)} {plural(shapes[0])}"
    if len(tiles) > 2 and len(set(colours)) == 1:
        return f"{colours[0]} {listed(shapes)}"
    return listed([NAMES[tile] for tile in tiles])


def line_named(tiles: Sequence[Tile], step: int) -> str:
    """As in "a row of 3 greens"."""
    first, second = tiles[:2]
    same_colour = colour_of(first) == colour_of(second)
    kind = f"{COLOURS[colour_of(first)]}s" if same_colour else plural(SHAPES[shape_of(first)])
    return f"a {'row' if abs(step) == ACROSS else 'column'} of {len(tiles)} {kind}"


def lacking(tiles: Sequence[Tile]) -> str:
    """What a line of two or more still needs: colours or shapes."""
    missing = tiles_in(EXTENDS[mask_of(tiles)])
    if colour_of(tiles[0]) == colour_of(tiles[1]):
        return listed([SHAPES[shape_of(tile)] for tile in missing])
    return listed([COLOURS[colour_of(tile)] for tile in missing])


def _runs_beside(board: Board, cell: Cell) -> Iterator[tuple[int, list[Cell]]]:
    for step in _SIDES:
        if cell + step in board.tiles:
            yield step, board.run(cell + step, abs(step))


def spot_named(board: Board, cell: Cell, staged: Collection[Cell]) -> str:
    """An empty cell, by what it touches."""
    beside = []
    for step, run in _runs_beside(board, cell):
        name = NAMES[board.tiles[cell + step]]
        if cell + step in staged:
            what = f"your {name}"
        elif len(run) == 1:
            what = with_article(name)
        else:
            what = line_named([board.tiles[at] for at in run], step)
        beside.append(f"{_SIDES[step][0]} {what}")
    return listed(beside) or "the middle of the table"


def spot_told(board: Board, cell: Cell) -> list[str]:
    lines = [f"{position(cell).capitalize()}."]
    for step, run in _runs_beside(board, cell):
        tiles = [board.tiles[at] for at in run]
        lacks = f" That line lacks {lacking(tiles)}." if len(tiles) > 1 else ""
        lines.append(f"{_SIDES[step][1]}: {tiles_named(tiles)}.{lacks}")
    return lines


def open_lines(view: View) -> list[str]:
    """Each line that can still grow, longest first."""
    board, found = view.board, []
    for run in board.lines_through(list(board.tiles)):
        step, tiles = run[1] - run[0], [board.tiles[cell] for cell in run]
        ends = zip(("left", "right") if step == ACROSS else ("top", "bottom"), (0, -1), strict=True)
        free = [name for name, at in ends if board.spots[run[at] + (step if at else -step)][0]]
        if free:
            where = "both ends" if len(free) == 2 else f"the {free[0]}"
            start = f"{line_named(tiles, step).capitalize()} from {position(run[0])}"
            found.append((-len(run), run[0], f"{start}, lacks {lacking(tiles)}. Open at {where}."))
    return [text for *_, text in sorted(found)]


def strip_told(board: Board, axis: int, at: int) -> str:
    """A whole row (axis 1) or column (axis 0)."""
    name, other = ("column", "row")[axis], ("row", "column")[axis]
    step = ACROSS if axis else DOWN
    starts = sorted(c for c in board.tiles if coordinates(c)[axis] == at)
    runs = [
        f"From {other} {number(coordinates(cell)[1 - axis])}: "
        f"{tiles_named([board.tiles[each] for each in board.run(cell, step)])}."
        for cell in starts
        if cell - step not in board.tiles
    ]
    return f"{name.capitalize()} {number(at)}. {' '.join(runs) or 'It is empty.'}"


def board_told(board: Board) -> list[str]:
    if not board.tiles:
        return ["The board is empty."]
    xs, ys = zip(*map(coordinates, board.tiles), strict=True)
    extent = (
        f"{counted(len(board.tiles), 'tile')}, in columns {number(min(xs))} to {number(max(xs))} "
        f"and rows {number(min(ys))} to {number(max(ys))}."
    )
    return [extent, *(strip_told(board, 1, y) for y in sorted(set(ys)))]


def unseen_told(view: View) -> list[str]:
    counts, lines = view.unseen(), []
    for colour, name in enumerate(COLOURS):
        left = [
            f"{count} {shape if count == 1 else plural(shape)}"
            for shape, count in zip(SHAPES, counts[6 * colour : 6 * colour + 6], strict=True)
            if count
        ]
        lines.append(f"{name.capitalize()}: {listed(left) or 'none'}.")
    return lines
