"""Draws the triangle of points, as large as there is room for."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import combinations

from msgspec import Struct

from lanplay.games.quirky.board import (
    BLACK,
    MARKERS,
    PIECES,
    PLACES,
    POINT_NAMES,
    Layout,
    Piece,
    Point,
    Stacks,
)
from lanplay.games.quirky.names import COLOUR_NAMES
from lanplay.terminal.canvas import Area, Picture, from_pixels
from lanplay.terminal.spans import POINTED, Line, Press, Span
from lanplay.terminal.theme import Theme

# The least rows from one point to the next, and the disc that fits then.
_DISCS = {
    7: "..#####.. .#######. ######### ######### ######### ######### .#######. ..#####..",
    4: ".#####. ####### ####### .#####.",
}

Place = tuple[int, int]


class Showing(Struct, frozen=True):
    """What is on the board, and all that is marked on it."""

    layout: Layout
    stacks: Stacks
    clicks: Sequence[Press]
    choices: Mapping[Point, Span] = {}
    """The points that may be chosen, each with what it would score."""
    cursor: Point | None = None
    source: Point | None = None
    triangles: Sequence[tuple[Piece, Sequence[Point]]] = ()
    fresh: Collection[Point] = ()
    pointed: Point | None = None


def ink(piece: Piece) -> str:
    return "white on:face" if piece == BLACK else f"face on:{PIECES[piece]}"


def letter_of(marker: Piece, theme: Theme) -> str:
    return theme.letter_of[PIECES[marker]].upper()


def chip(piece: Piece, theme: Theme) -> Span:
    """A marker always carries its letter, and a Quirk its name."""
    if piece in MARKERS:
        return Span(f"( {letter_of(piece, theme)} )", ink(piece))
    return Span(f"< {theme.say(COLOUR_NAMES[piece])} >", ink(piece))


def paint_board(area: Area, showing: Showing) -> None:
    board = showing.layout
    down = max(min(area.height // board.rows, 2 * area.width // (5 * board.rows), 12), 1)
    across = min(area.width // board.rows, max(5 * down // 2, 10)) // 2 * 2
    disc = next((least for least in _DISCS if down >= least and area.theme.pixels), 0)
    top = (area.height - down * board.rows) // 2 + max(down - 2, 0) // 2
    centres = [
        (area.width // 2 + (2 * column - row) * across // 2, top + row * down)
        for row, column in PLACES[: len(board.points)]
    ]
    if down >= 6:
        for point in board.points:
            for other in board.neighbours[point]:
                if other > point:
                    _paint_side(area, centres[point], centres[other], "·", "grid")
    sides = [
        (centres[one], centres[other], PIECES[colour])
        for colour, corners in showing.triangles
        for one, other in combinations(corners, 2)
    ]
    if disc:
        _paint_discs(area, disc, centres, showing.stacks, sides)
    elif down >= 3:
        for start, end, colour in sides:
            _paint_side(area, start, end, "•", f"{colour} bold")
    lit = {point for _, corners in showing.triangles for point in corners}
    for point, (x, y) in enumerate(centres):
        area.target(x - across // 2, y - (down - 1) // 2, across, down, showing.clicks[point])
        _paint_point(area, showing, point, (x, y), down, disc, point in lit)


def _paint_side(area: Area, start: Place, end: Place, dot: str, style: str) -> None:
    (x, y), (to_x, to_y) = start, end
    steps = max(abs(to_x - x) // 2, abs(to_y - y), 1)
    for step in range(steps):
        area.put(
            round(x + (to_x - x) * step / steps), round(y + (to_y - y) * step / steps), dot, style
        )


def _paint_discs(
    area: Area,
    size: int,
    centres: Sequence[Place],
    stacks: Stacks,
    sides: Sequence[tuple[Place, Place, str]],
) -> None:
    """In half blocks, two pixels to a cell. Sides pass over empty points and under markers."""
    rows = _DISCS[size].split()
    # Starting half a row down puts the middle of a disc on a row of text.
    dots = [
        (x - len(row) // 2, y + 1 - len(rows) // 2)
        for y, row in enumerate(rows)
        for x, dot in enumerate(row)
        if dot == "#"
    ]
    pixels: dict[Place, str] = {}
    for (x, y), stack in zip(centres, stacks, strict=True):
        colour = PIECES[stack[-1]] if stack else "panel"
        pixels.update(((x + across, 2 * y + down), colour) for across, down in dots)
    for (x, y), (to_x, to_y), colour in sides:
        steps = max(abs(to_x - x), 2 * abs(to_y - y))
        for part in (step / steps for step in range(steps)):
            pixel = round(x + (to_x - x) * part), round(2 * (y + (to_y - y) * part))
            if pixels.get(pixel, "panel") == "panel":
                pixels[pixel] = colour
    for x, y in {(x, y // 2) for x, y in pixels}:
        area.stamp(x, y, _cell(*(pixels.get((x, 2 * y + half), "table") for half in (0, 1))))


@cache
def _cell(upper: str, lower: str) -> Picture:
    return from_pixels([[upper], [lower]])


def _paint_point(
    area: Area,
    showing: Showing,
    point: Point,
    centre: Place,
    down: int,
    disc: int,
    lit: bool,
) -> None:
    (x, y), stack, name = centre, showing.stacks[point], POINT_NAMES[point]
    legal, chosen = point in showing.choices, point in (showing.cursor, showing.source)
    hole = "panel" if area.theme.rich else "table"
    style = ink(stack[-1]) if stack else f"on:{hole} {'bold' if legal else 'grid'}"
    outline = _DISCS[disc].split() if disc else [""]
    reach, rise = len(outline[0]) // 2, len(outline) // 4
    left, right = "[]" if legal else "()" if stack and not disc else "  "
    letter = letter_of(stack[-1], area.theme) if stack else " " if legal or area.theme.rich else "o"
    face = f"{left} {letter} {right}" if down > 1 or stack else f"{left}{name} {right}"
    if face.strip() or not disc:
        area.put(x - 2, y, face, style)
    if point == showing.pointed:
        area.put(x - max(reach, 2) - 2, y, "▶▶", POINTED)
        area.put(x + max(reach, 2) + 1, y, "◀◀", POINTED)
    elif chosen or lit:
        before, after = "><" if chosen else "**"
        mark = "face on:gold bold" if chosen else "bold"
        area.put(x - max(reach, 2) - 1, y, before, mark)
        area.put(x + max(reach, 2) + 1, y, after, mark)
    beneath = [Span(letter_of(one, area.theme).lower(), ink(one)) for one in reversed(stack[:-1])]
    label = [Span(name, "bold" if legal else "")]
    if point in showing.fresh:
        label = [Span(f"{name}'", "bold underline")]
    worth = showing.choices.get(point, Span(""))
    label += [Span(" "), worth] if worth.text else []
    if down == 1:
        area.line(x + 3 + (chosen or lit), y, beneath)
    elif down == 2:
        _centre(area, x, y + 1, [*beneath, Span(" " * bool(beneath)), *label])
    elif disc:
        area.line(x + reach - (disc < 7), y + rise, beneath)
        _centre(area, x, y + (2 if disc < 7 else 3), label)
    else:
        _centre(area, x, y + 1, beneath or label)
        _centre(area, x, y + 2, label if beneath else [])


def _centre(area: Area, x: int, y: int, line: Line) -> None:
    area.line(x - sum(len(span.text) for span in line) // 2, y, line)
