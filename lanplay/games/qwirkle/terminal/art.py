"""Tiles and spots as pictures, at each size."""

from functools import lru_cache
from typing import NamedTuple

from lanplay.games.qwirkle.tiles import COLOURS, Tile, colour_of, shape_of
from lanplay.present.views import Mark
from lanplay.terminal.canvas import Picture, from_lines, from_pixels
from lanplay.terminal.spans import POINTED, Span
from lanplay.terminal.theme import Theme

# All six are one column wide and have no emoji form, which would shift a row and lose the colour.
GLYPHS = "●■◆✕✱✤"
ASCII_GLYPHS = "O#^X*&"


class Size(NamedTuple):
    columns: int
    rows: int


TINY, SMALL, MEDIUM, FRAMED, MOSAIC, LARGE, HUGE = (
    Size(2, 1),
    Size(3, 1),
    Size(4, 2),
    Size(5, 3),
    Size(6, 3),
    Size(8, 4),
    Size(10, 5),
)

_SHAPES = """
    ..###.. ....... ...#... ##...## #..#..# ..###..
    .#####. .#####. ..###.. ###.### .#.#.#. ..###..
    ####### .#####. .#####. .#####. ..###.. ##.#.##
    ####### .#####. ####### ..###.. ####### #######
    ####### .#####. .#####. .#####. ..###.. ##.#.##
    .#####. .#####. ..###.. ###.### .#.#.#. ..###..
    ..###.. ....... ...#... ##...## #..#..# ..###..
"""
_MOSAIC_SHAPES = """
    .###. ..... ..#.. #...# ..#.. .###.
    ##### .###. .###. .#.#. #.#.# #.#.#
    ##### .###. ##### ..#.. .###. #####
    ##### .###. .###. .#.#. #.#.# #.#.#
    .###. ..... ..#.. #...# ..#.. .###.
"""
_SIGNS = {"": " ", "fresh": "'", "staged": "+", "feat": "!"}
_FRAMES = {"": "╭─╮│╰╯", "fresh": "╭─╮│╰╯", "staged": "╔═╗║╚╝", "feat": "┏━┓┃┗┛"}


def sizes(theme: Theme) -> tuple[Size, ...]:
    """Smallest first."""
    return (TINY, SMALL, MEDIUM, FRAMED, LARGE, HUGE)[: None if theme.pixels else 4]


def board_sizes(theme: Theme) -> tuple[Size, ...]:
    """A mosaic has no corner to spare for a letter, and in the hand none for a number."""
    if theme.letters or not theme.pixels:
        return sizes(theme)
    return TINY, SMALL, MEDIUM, MOSAIC, LARGE, HUGE


def chip(tile: Tile, theme: Theme) -> Span:
    """A tile within a line of text: two columns wide, or three with its letter."""
    return Span(f"{_symbol(tile, theme).lstrip()} ", _ink(tile))


@lru_cache(maxsize=2048)
def tile_picture(
    tile: Tile, size: Size, mark: Mark, theme: Theme, ground: str = "table"
) -> Picture:
    if size >= MOSAIC:
        return _pixel_tile(tile, size, mark, theme, ground)
    ink, symbol = _ink(tile), _symbol(tile, theme)
    sign = Span(_SIGNS[mark], f"{ink} white bold")
    if size == FRAMED:
        left, bar, right, side, low_left, low_right = tuple(_FRAMES[mark])
        top, foot = f"{left}{bar * 3}{right}", f"{low_left}{bar * 3}{low_right}"
        frame = f"{ink} white" if mark == "staged" else ink
        lower = Span("┗━━━┛", f"{ink} white") if mark == "fresh" else Span(foot, frame)
        sign = sign if theme.letters else Span(" ", ink)
        middle = [Span(side, frame), Span(symbol, f"{ink} bold" if theme.rich else ink), sign]
        return from_lines([[Span(top, frame)], [*middle, Span(side, frame)], [lower]])
    if size == MEDIUM and theme.pixels:
        sign = sign if theme.letters else Span(" ", ink)
        lit = mark in ("staged", "feat")
        face = f"{ink} reverse" if lit else ink
        above = COLOURS[colour_of(tile)] if lit else "face"
        edge = f"{'fresh' if mark == 'fresh' else 'table'} on:{above}"
        return from_lines([[Span(symbol, face), Span(sign.text, face)], [Span("▄▄▄", edge)]])
    marked = f"{ink} {'underline' if mark == 'fresh' else 'reverse' if mark else ''}"
    if size == TINY:
        return from_lines([[Span(symbol if theme.letters else f"{symbol[1]} ", marked)]])
    if theme.letters:
        return from_lines([[Span(symbol, marked), sign]])
    return from_lines([[Span(f"{symbol} ", marked)]])


def spot_picture(label: str, points: str, size: Size, chosen: bool) -> Picture:
    """A place where the tile in hand may go."""
    style = f"face on:{'gold' if chosen else 'spot'} bold"
    if size == TINY:
        return _plate(f"{label}{'<' if chosen else ' '}", points, size, style)
    return _plate(f">{label}<" if chosen else f"[{label}]", points, size, style)


def pointed_picture(label: str, size: Size) -> Picture:
    """The place that a lesson points at."""
    return _plate(f"{label}◀" if size == TINY else f"▶{label}◀", "", size, POINTED)


def _plate(name: str, points: str, size: Size, style: str) -> Picture:
    columns = size.columns if size in (TINY, SMALL, FRAMED) else size.columns - 1
    rows = [" "] * (size.rows if size < MOSAIC else size.rows - 1)
    at = (len(rows) - 1) // 2
    rows[at : at + 2] = [name, points][: size.rows]
    lines = [[Span(row.center(columns), style)] for row in rows]
    if size >= MOSAIC:
        lines.append([Span("▄" * columns, f"{style} table")])
    return from_lines(lines)


def _ink(tile: Tile) -> str:
    return f"{COLOURS[colour_of(tile)]} on:face"


def _symbol(tile: Tile, theme: Theme) -> str:
    """Two columns: the colour's letter or a space, and the shape."""
    letter = theme.letter_of[COLOURS[colour_of(tile)]] if theme.letters else " "
    return letter + (ASCII_GLYPHS if theme.ascii else GLYPHS)[shape_of(tile)]


def _pixel_tile(tile: Tile, size: Size, mark: Mark, theme: Theme, ground: str) -> Picture:
    hue = COLOURS[colour_of(tile)]
    shapes = _MOSAIC_SHAPES if size == MOSAIC else _SHAPES
    shape = [row.split()[shape_of(tile)] for row in shapes.strip().splitlines()]
    pixels = [[hue if dot == "#" else "face" for dot in row] for row in shape]
    across = size.columns - 1
    if size == HUGE:
        border = "white" if mark == "staged" else "face"
        pixels = [[border] * across, *([border, *row, border] for row in pixels), [border] * across]
    edge = "fresh" if mark == "fresh" else "gold" if mark else ground
    picture = from_pixels([*pixels, [edge] * across])
    letters, styles = picture[0]
    if theme.letters:
        letters[0], styles[0] = theme.letter_of[hue], "white on:face bold"
    if mark == "staged" and size != HUGE:
        letters[-1], styles[-1] = _SIGNS[mark], "face on:gold bold"
    return picture
