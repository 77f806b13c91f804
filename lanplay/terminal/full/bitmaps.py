"""Pictures in two tones, which every theme can draw: the QR code, and large letters.

A cell is two dots high. Without half blocks only even scales are used, which fill whole cells.
"""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from lanplay.present.qr import qr_rows
from lanplay.terminal.canvas import Area, Picture, from_pixels
from lanplay.terminal.spans import Line, Span
from lanplay.terminal.theme import Theme

_BORDER = 4
_FONT = """
    A   B   C   D   E   F   G    H   I   J   K    L   M     N    O    P   Q    R   S   T
    .#. ##. .## ##. ### ### .### #.# ### ..# #..# #.. #...# #..# .##. ##. .##. ##. .## ###
    #.# #.# #.. #.# #.. #.. #... #.# .#. ..# #.#. #.. ##.## ##.# #..# #.# #..# #.# #.. .#.
    ### ##. #.. #.# ##. ##. #.## ### .#. ..# ##.. #.. #.#.# #.## #..# ##. #..# ##. .#. .#.
    #.# #.# #.. #.# #.. #.. #..# #.# .#. #.# #.#. #.. #...# #..# #..# #.. #.#. #.# ..# .#.
    #.# ##. .## ##. ### #.. .##. #.# ### .#. #..# ### #...# #..# .##. #.. .#.# #.# ##. .#.

    U    V     W     X   Y   Z   0   1   2   3   4   5   6   7   8   9   +   -  ' ! . , : /
    #..# #...# #...# #.# #.# ### ### .#. ### ### #.# ### ### ### ### ### ... .. # # . . . ..#
    #..# #...# #...# #.# #.# ..# #.# ##. ..# ..# #.# #.. #.. ..# #.# #.# .#. .. # # . . # ..#
    #..# .#.#. #.#.# .#. .#. .#. #.# .#. ### .## ### ### ### ..# ### ### ### ## . # . . . .#.
    #..# .#.#. ##.## #.# .#. #.. #.# .#. #.. ..# ..# ..# #.# ..# #.# ..# .#. .. . . . # # #..
    .##. ..#.. #...# #.# .#. ### ### ### ### ### ..# ### ### ..# ### ### ... .. . # # # . #..
"""
GLYPHS: dict[str, Sequence[str]] = {" ": ["."] * 5} | {
    column[0]: column[1:]
    for block in _FONT.strip().split("\n\n")
    for column in zip(*map(str.split, block.splitlines()), strict=True)
}
_ACCENTS = {"": "...", "\u0308": "#.#", "\u0301": "..#", "\u0300": "#..", "\u0303": "###"}
"""Their left end, their middle and their right end."""


def size_of(picture: Picture) -> tuple[int, int]:
    return len(picture[0][0]), len(picture)


def qr_least(url: str, theme: Theme) -> tuple[int, int]:
    """The columns and rows that its smallest picture takes."""
    return size_of(_qr(url, 2 if theme.ascii else 1, theme))


def qr_picture(url: str, columns: int, rows: int, theme: Theme) -> Picture | None:
    """The largest that fits, with its border."""
    scale = min(columns, 2 * rows) // (len(qr_rows(url)) + 2 * _BORDER)
    scale -= scale % 2 if theme.ascii else 0
    return _qr(url, scale, theme) if scale > 0 else None


@lru_cache(maxsize=256)
def lettering(text: str, scale: int, style: str, theme: Theme) -> Picture | None:
    """In capitals, five dots high, and seven with an accent. None if it cannot be drawn."""
    glyphs: list[Sequence[str]] = []
    for letter in unicodedata.normalize("NFC", text).upper():
        parts = unicodedata.normalize("NFD", letter)
        base, mark = parts[0], parts[1:]
        if base not in GLYPHS or mark not in _ACCENTS:
            return None
        wide = len(GLYPHS[base][0])
        left, middle, right = tuple(_ACCENTS[mark])
        accent = (left + middle * (wide - 2) + right)[:wide]
        glyphs.append([accent, "." * wide, *GLYPHS[base]])
    if not glyphs or (theme.ascii and scale % 2):
        return None
    dots = [[dot == "#" for dot in ".".join(row)] for row in zip(*glyphs, strict=True)]
    return _in_ink(_enlarged(dots if any(dots[0]) else dots[2:], scale), style)


def large_lines(text: str, style: str, area: Area) -> list[Line]:
    """`lettering` as lines with a blank one beneath, or none if it does not fit across the area."""
    picture = lettering(text, 1, style, area.theme)
    if picture is None or size_of(picture)[0] > area.width:
        return []
    return [*(list(map(Span, letters, styles)) for letters, styles in picture), []]


@lru_cache(maxsize=16)
def _qr(url: str, scale: int, theme: Theme) -> Picture:
    rows, edge = qr_rows(url), "0" * _BORDER
    blank = ["0" * len(rows)] * _BORDER
    framed = [[dot == "1" for dot in edge + row + edge] for row in (*blank, *rows, *blank)]
    dark = _enlarged(framed, scale)
    if theme.colour:
        return from_pixels([["face" if dot else "white" for dot in row] for row in dark])
    # All that there is to draw with is the terminal's own ink, which is light on a dark page.
    return _in_ink([[dot == theme.light for dot in row] for row in dark], "")


def _enlarged(dots: Sequence[Sequence[bool]], scale: int) -> list[list[bool]]:
    """With a blank row below, if that is needed to fill the last row of cells."""
    rows = [[dot for dot in row for _ in range(scale)] for row in dots for _ in range(scale)]
    return rows + [[False] * len(rows[0])] * (len(rows) % 2)


def _in_ink(dots: Sequence[Sequence[bool]], style: str) -> Picture:
    return [
        (
            [" " if top == bottom else "▄" for top, bottom in zip(upper, lower, strict=True)],
            [f"{style} reverse" if top else style for top in upper],
        )
        for upper, lower in zip(dots[::2], dots[1::2], strict=True)
    ]
