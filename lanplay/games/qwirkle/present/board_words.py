"""The Qwirkle board in words: spots and lines, told so that they can be pictured."""

from collections.abc import Collection, Iterator, Sequence

from lanplay.games.qwirkle.board import ACROSS, DOWN, Board, Cell, coordinates
from lanplay.games.qwirkle.names import COLOUR_NAMES, FAMILY_NAMES, SHAPE_NAMES, TILE_NAMES
from lanplay.games.qwirkle.notation import Play
from lanplay.games.qwirkle.present.words import Scene, tiles_named
from lanplay.games.qwirkle.rules import View
from lanplay.games.qwirkle.tiles import EXTENDS, Tile, colour_of, mask_of, shape_of, tiles_in
from lanplay.text.phrase import Phrase, in_context, joined, listed, plural, verbatim

_STEPS = (-DOWN, DOWN, -ACROSS, ACROSS)


def describe(scene: Scene, board: Board, topic: str, about: str) -> list[Phrase] | None:
    match topic:
        case "row" | "column":
            return [_strip_told(board, topic == "row", int(about))]
        case "board":
            return _board_told(board)
        case "unseen":
            return _unseen_told(scene.view)
        case "lines":
            return _open_lines(scene.view.board) or [Phrase("No line is open.")]
        case "where":
            plays = [turn.move for turn in scene.recent() if isinstance(turn.move, Play)]
            return [
                Phrase(
                    "{tile:capital} went at {place}.", tile=TILE_NAMES[tile], place=_position(cell)
                )
                for play in plays
                for cell, tile in play.placements
            ] or [Phrase("No tile was laid.")]
    return None


def spot_named(board: Board, cell: Cell, staged: Collection[Cell]) -> Phrase:
    """An empty cell, by what it touches."""
    beside = []
    for step, run in _runs_beside(board, cell):
        tile = TILE_NAMES[board.tiles[cell + step]]
        if cell + step in staged:
            what = Phrase("your {tile}", tile=tile)
        elif len(run) == 1:
            what = in_context("what a spot is beside", "{tile:a}", tile=tile)
        else:
            what = _line_named([board.tiles[at] for at in run], step)
        sides = {
            -DOWN: Phrase("below {what}", what=what),
            DOWN: Phrase("above {what}", what=what),
            -ACROSS: Phrase("right of {what}", what=what),
            ACROSS: Phrase("left of {what}", what=what),
        }
        beside.append(sides[step])
    return listed(beside) if beside else Phrase("the middle of the table")


def spot_told(board: Board, cell: Cell) -> list[Phrase]:
    lines = [Phrase("{place:sentence}", place=_position(cell))]
    for step, run in _runs_beside(board, cell):
        tiles = [board.tiles[at] for at in run]
        named = tiles_named(tiles)
        sides = {
            -DOWN: Phrase("Above it: {tiles}.", tiles=named),
            DOWN: Phrase("Below it: {tiles}.", tiles=named),
            -ACROSS: Phrase("To its left: {tiles}.", tiles=named),
            ACROSS: Phrase("To its right: {tiles}.", tiles=named),
        }
        lacks = Phrase("That line lacks {missing}.", missing=_lacking(tiles)) if tiles[1:] else None
        lines.append(joined([sides[step], lacks]))
    return lines


def _number(value: int) -> Phrase:
    return Phrase("minus {number}", number=-value) if value < 0 else verbatim(value)


def _position(cell: Cell) -> Phrase:
    x, y = map(_number, coordinates(cell))
    return Phrase("column {x}, row {y}", x=x, y=y)


def _line_named(tiles: Sequence[Tile], step: int) -> Phrase:
    first, second = tiles[:2]
    same_colour = colour_of(first) == colour_of(second)
    kind = FAMILY_NAMES[colour_of(first) if same_colour else 6 + shape_of(first)]
    if abs(step) == ACROSS:
        return Phrase("a row of {count} {kind}", count=len(tiles), kind=kind)
    return Phrase("a column of {count} {kind}", count=len(tiles), kind=kind)


def _lacking(tiles: Sequence[Tile]) -> Phrase:
    """What a line of two or more still needs: colours or shapes."""
    missing = tiles_in(EXTENDS[mask_of(tiles)])
    if colour_of(tiles[0]) == colour_of(tiles[1]):
        return listed([SHAPE_NAMES[shape_of(tile)] for tile in missing])
    return listed([COLOUR_NAMES[colour_of(tile)] for tile in missing])


def _runs_beside(board: Board, cell: Cell) -> Iterator[tuple[int, list[Cell]]]:
    for step in _STEPS:
        if cell + step in board.tiles:
            yield step, board.run(cell + step, abs(step))


def _open_lines(board: Board) -> list[Phrase]:
    """Each line that can still grow, longest first."""
    ends = {
        -ACROSS: Phrase("Open at the left."),
        ACROSS: Phrase("Open at the right."),
        -DOWN: Phrase("Open at the top."),
        DOWN: Phrase("Open at the bottom."),
    }
    found = []
    for run in sorted(board.lines_through(list(board.tiles)), key=lambda run: (-len(run), run)):
        step, tiles = run[1] - run[0], [board.tiles[cell] for cell in run]
        free = [way for way, end in ((-step, run[0]), (step, run[-1])) if board.spots[end + way][0]]
        if free:
            line = Phrase(
                "{line:capital} from {place}, lacks {missing}.",
                line=_line_named(tiles, step),
                place=_position(run[0]),
                missing=_lacking(tiles),
            )
            found.append(
                joined([line, Phrase("Open at both ends.") if free[1:] else ends[free[0]]])
            )
    return found


def _strip_told(board: Board, is_row: bool, at: int) -> Phrase:
    step, runs = ACROSS if is_row else DOWN, []
    for cell in sorted(board.tiles):
        x, y = coordinates(cell)
        if (y if is_row else x) == at and cell - step not in board.tiles:
            tiles = tiles_named([board.tiles[each] for each in board.run(cell, step)])
            if is_row:
                runs.append(Phrase("From column {x}: {tiles}.", x=_number(x), tiles=tiles))
            else:
                runs.append(Phrase("From row {y}: {tiles}.", y=_number(y), tiles=tiles))
    title = Phrase("Row {y}.", y=_number(at)) if is_row else Phrase("Column {x}.", x=_number(at))
    return joined([title, *(runs or [Phrase("It is empty.")])])


def _board_told(board: Board) -> list[Phrase]:
    if not board.tiles:
        return [Phrase("The board is empty.")]
    xs, ys = zip(*map(coordinates, board.tiles), strict=True)
    extent = plural(
        "{n} tile, in columns {left} to {right} and rows {top} to {bottom}.",
        "{n} tiles, in columns {left} to {right} and rows {top} to {bottom}.",
        len(board.tiles),
        left=_number(min(xs)),
        right=_number(max(xs)),
        top=_number(min(ys)),
        bottom=_number(max(ys)),
    )
    return [extent, *(_strip_told(board, True, y) for y in sorted(set(ys)))]


def _unseen_told(view: View) -> list[Phrase]:
    counts, lines = view.unseen(), []
    for colour, name in enumerate(COLOUR_NAMES):
        left = [
            _shapes_counted(count)[shape]
            for shape, count in enumerate(counts[6 * colour : 6 * colour + 6])
            if count
        ]
        shapes = listed(left) if left else in_context("no tiles of a colour", "none")
        lines.append(Phrase("{colour:capital}: {shapes}.", colour=name, shapes=shapes))
    return lines


def _shapes_counted(n: int) -> tuple[Phrase, ...]:
    return (
        plural("{n} circle", "{n} circles", n),
        plural("{n} square", "{n} squares", n),
        plural("{n} diamond", "{n} diamonds", n),
        plural("{n} cross", "{n} crosses", n),
        plural("{n} star", "{n} stars", n),
        plural("{n} clover", "{n} clovers", n),
    )
