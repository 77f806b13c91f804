"""Draws the board and the hand."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lanplay.games.qwirkle.board import Board, Cell, coordinates
from lanplay.games.qwirkle.face import art
from lanplay.games.qwirkle.face.camera import Camera
from lanplay.games.qwirkle.face.staging import Option
from lanplay.games.qwirkle.tiles import HAND, Tile
from lanplay.terminal.canvas import Area
from lanplay.terminal.spans import Span
from lanplay.text.english import counted

LABELS = "abcdefghijklmnopqrs"
_ARROWS = {"up": "▲", "down": "▼", "left": "◀", "right": "▶"}
_WAYS = {"up": "above", "down": "below"}


def label(index: int) -> str:
    """Past the last letter, a spot is still reached by the arrows or the mouse."""
    return LABELS[index] if index < len(LABELS) else "+"


def paint_board(
    area: Area,
    camera: Camera,
    board: Board,
    marks: Mapping[Cell, art.Mark],
    options: Sequence[Option],
    cursor: int,
) -> None:
    size, look = camera.size, area.look
    _paint_grid(area, camera)
    for cell in board.spots:
        area.target(*camera.place(*coordinates(cell)), *size, f"cell:{cell}")
    for cell, tile in board.tiles.items():
        x, y = camera.place(*coordinates(cell))
        area.stamp(x, y, art.tile_picture(tile, size, marks.get(cell, ""), look))
        area.target(x, y, *size, f"cell:{cell}")
    for index, option in enumerate(options):
        x, y = camera.place(*coordinates(option.cell))
        points = f"+{option.points}" if look.points else ""
        area.stamp(x, y, art.spot_picture(label(index), points, size, index == cursor))
        area.target(x, y, *size, f"cell:{option.cell}")
    _paint_edges(area, camera, board, options)


def _paint_grid(area: Area, camera: Camera) -> None:
    """Rulers, and a dot wherever two of their numbers cross. Tiles are drawn over both."""
    columns, rows = camera.size
    step = 2 if rows < art.FRAMED.rows else 1
    xs, ys = (
        [at for at in range(corner, corner + span) if at % step == 0]
        for corner, span in zip(camera.corner, camera.span, strict=True)
    )
    middle, level = (columns - 1) // 2, (rows - 1) // 2
    lefts = [camera.place(x, 0)[0] + middle for x in xs]
    dots = [" "] * area.width
    for left in lefts:
        dots[left : left + 1] = "·"
    for y in ys:
        area.put(0, camera.place(0, y)[1] + level, "".join(dots), "grid")
    for y in range(camera.corner[1], camera.corner[1] + camera.span[1]):
        if top := camera.place(0, y)[1] + level:
            area.put(0, top, f"{y:>3} ", "grid")
    area.put(0, 0, " " * area.width)
    free = 4
    for x, left in zip(xs, lefts, strict=True):
        start = left - len(str(x)) + 1
        if start >= free:
            free = area.put(start, 0, str(x), "grid") + 1


def _paint_edges(area: Area, camera: Camera, board: Board, options: Sequence[Option]) -> None:
    tiles = Counter(map(camera.beyond, board.tiles))
    spots = Counter(camera.beyond(option.cell) for option in options)
    for way, arrow in _ARROWS.items():
        if spots[way] or tiles[way]:
            what = counted(spots[way], "spot") if spots[way] else counted(tiles[way], "tile")
            text = f" {arrow} {what} {_WAYS.get(way, way)} "
            # In the corners, which a board seldom reaches.
            x = 0 if way in ("up", "left") else area.width - len(text)
            y = 0 if way in ("up", "right") else area.height - 2  # clear of a long prompt
            style = "face on:gold" if spots[way] else "on:panel"
            area.put(x, y, text, style, f"scroll:{way}")


class Slot(NamedTuple):
    tile: Tile | None
    """None once it has been laid."""
    chosen: bool
    fits: bool


def paint_hand(area: Area, slots: Sequence[Slot], rows: int) -> int:
    """Draws the tiles as large as this many rows allow, and gives the rows used."""
    look, across = area.look, HAND // 2
    fitting = [
        size
        for size in art.sizes(look)
        if size.rows > 2 and across * size.columns < area.width and 2 * size.rows <= rows
    ]
    if not fitting:
        return _paint_small_hand(area, slots, across if rows > 1 else HAND)
    size = fitting[-1]
    pitch = min(area.width // across, size.columns + 2)
    for at, slot in enumerate(slots):
        x, y = 1 + at % across * pitch, at // across * size.rows
        middle = x + (size.columns - 1) // 2
        if slot.tile is None:
            area.put(middle - 2, y + (size.rows - 1) // 2, "laid", "dim")
        else:
            mark: art.Mark = "staged" if slot.chosen else ""
            area.stamp(x, y, art.tile_picture(slot.tile, size, mark, look, "page"))
        # On the tile's own lower edge, so that it cannot be taken for a neighbour's.
        area.line(middle - 1, y + size.rows - 1, [_number(at, slot)])
        area.target(x, y, *size, str(at + 1))
    return 2 * size.rows


def _paint_small_hand(area: Area, slots: Sequence[Slot], across: int) -> int:
    pitch = min(area.width // across, 8)
    for at, slot in enumerate(slots):
        x, y = at % across * pitch, at // across
        tile = Span("--", "dim") if slot.tile is None else art.chip(slot.tile, area.look)
        area.line(x, y, [_number(at, slot), tile])
        area.target(x, y, pitch, 1, str(at + 1))
    return HAND // across


def _number(at: int, slot: Slot) -> Span:
    if slot.chosen:
        return Span(f"[{at + 1}]", "face on:gold bold")
    if slot.tile is None:
        return Span(f" {at + 1} ", "dim")
    return (
        Span(f" {at + 1} ", "white on:face bold")
        if slot.fits
        else Span(f"({at + 1})", "grid on:face")
    )
