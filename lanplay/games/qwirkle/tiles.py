"""The 36 kinds of tile, and sets of them as bit masks.

A tile is `6 * colour + shape`. A mask has bit `1 << tile` set for each tile in it; a valid line
has no tile twice, so its mask says everything about it but the order.
"""

from collections.abc import Iterable
from itertools import combinations
from typing import TypeAlias

Tile: TypeAlias = int
Mask: TypeAlias = int

COLOURS = ("red", "orange", "yellow", "green", "blue", "purple")
SHAPES = ("circle", "square", "diamond", "cross", "star", "clover")
TILES = range(36)
COPIES = 3
HAND = 6
QWIRKLE = 6
"""The length of a full line, and its bonus."""
EVERY_TILE: Mask = (1 << 36) - 1

CODES = tuple(colour + shape for colour in "roygbp" for shape in "osdxtc")
NAMES = tuple(f"{colour} {shape}" for colour in COLOURS for shape in SHAPES)


def colour_of(tile: Tile) -> int:
    return tile // 6


def shape_of(tile: Tile) -> int:
    return tile % 6


def mask_of(tiles: Iterable[Tile]) -> Mask:
    mask = 0
    for tile in tiles:
        mask |= 1 << tile
    return mask


def tiles_in(mask: Mask) -> list[Tile]:
    """In rising order."""
    tiles = []
    while mask:
        bit = mask & -mask
        tiles.append(bit.bit_length() - 1)
        mask ^= bit
    return tiles


FAMILIES: tuple[Mask, ...] = (
    *(mask_of(range(6 * colour, 6 * colour + 6)) for colour in range(6)),
    *(mask_of(range(shape, 36, 6)) for shape in range(6)),
)
"""The twelve full lines: six colours, then six shapes."""
FAMILY_WORDS = (*COLOURS, *SHAPES)


def _extensions() -> dict[Mask, Mask]:
    extends = {0: EVERY_TILE}
    for family in FAMILIES:
        for size in range(1, QWIRKLE + 1):
            for line in map(mask_of, combinations(tiles_in(family), size)):
                extends[line] = extends.get(line, 0) | family & ~line
    return extends


EXTENDS = _extensions()
"""For each valid line, the tiles that could be added. A mask that is no line is not a key."""

TILES_OF = {line: tuple(tiles_in(line)) for line in EXTENDS}
"""`tiles_in`, worked out beforehand for every set of tiles that share a colour or a shape."""

LINE_POINTS = (0, 0, 2, 3, 4, 5, 6 + QWIRKLE)
"""What a run of each length scores. One tile alone is no line."""


def largest_set(hand: Mask) -> int:
    """The most tiles in the hand that could stand in one line."""
    return max((hand & family).bit_count() for family in FAMILIES)
