"""The board as bit masks, on which the expert tries thousands of moves for each that it makes.

A set of points has bit `1 << point` for each. A *layer* is three such sets side by side, one for
each colour of marker. A stack never has a colour twice, so three layers hold the whole board. They
are counted from the top, since only top markers score: putting a marker on a point pushes that
point's bits one layer down, and lifting one pulls them up.

Scoring and the stacking rule both ask how one colour's top markers lie among the triangles. That
depends on nothing but the set of points, and the same sets recur throughout a search, so the answer
(a `Shape`) is remembered. A move scores the triangles that are whole after it and were not before.

The tests hold these moves and scores to those of the rules.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from lanplay.games.quirky.board import (
    BLACK,
    MARKERS,
    PLACES,
    PURPLE,
    Layout,
    Piece,
    Stacks,
)

Layers: TypeAlias = tuple[int, int, int]
"""The top markers, those just under them, and those at the bottom of full stacks."""
Result: TypeAlias = tuple[Layers, tuple[int, ...], Piece | None]
"""After a move: the board, each colour's new triangles, and any marker sent back to the bag."""

WIDTH = len(PLACES)
POINTS = (1 << WIDTH) - 1
_COLUMN = 1 | 1 << WIDTH | 1 << 2 * WIDTH
_NO_TRIANGLES = (0, 0, 0)


class Shape(NamedTuple):
    """How a set of points lies among the triangles. Sets of triangles are masks too."""

    one: int
    """The triangles with at least one corner in the set."""
    two: int
    three: int
    single: int
    """The points that would complete at least one triangle."""
    double: int
    triple: int
    purpose: int
    """The corners of the triangles in `two`."""


class Geometry:
    """A layout and its stacking rule."""

    def __init__(self, layout: Layout, free_stacking: bool) -> None:
        self.points = (1 << len(layout.points)) - 1
        self.triangles = (1 << len(layout.triangles)) - 1
        self.shape = lru_cache(maxsize=1 << 16)(self._shape)
        self._free_stacking = free_stacking
        self._corners = [sum(1 << point for point in corners) for corners in layout.triangles]
        self._neighbours = {
            1 << point: sum(1 << other for other in layout.neighbours[point])
            for point in layout.points
        }

    def welcoming(self, top: int) -> int:
        """The points that are empty, or where stacking has a purpose."""
        if self._free_stacking:
            return self.points
        red, yellow, green = top & POINTS, top >> WIDTH & POINTS, top >> 2 * WIDTH
        purpose = self.shape(red).purpose | self.shape(yellow).purpose | self.shape(green).purpose
        return purpose | self.points & ~(red | yellow | green)

    def results(self, layers: Layers, piece: Piece) -> list[Result]:
        """One for each legal move, in the order of `rules.legal_moves`."""
        top, under, deep = layers
        present = top | under | deep
        results: list[Result] = []
        if piece in MARKERS:
            room = self.points & ~(present >> WIDTH * piece)
            for bit in _bits(room & self.welcoming(top) or room):
                after = _put(layers, bit, piece)
                results.append((after, self._made(top, after[0]), None))
        elif piece != PURPLE:
            for bit in _bits((top | top >> WIDTH | top >> 2 * WIDTH) & POINTS):
                marker = ((top & bit * _COLUMN).bit_length() - 1) // WIDTH
                lifted = _lift(layers, bit)
                if piece == BLACK:
                    results.append((lifted, self._made(top, lifted[0]), marker))
                    continue
                for target in _bits(self._neighbours[bit] & ~(present >> WIDTH * marker)):
                    after = _put(lifted, target, marker)
                    results.append((after, self._made(top, after[0]), None))
        return results or [(layers, _NO_TRIANGLES, None)]

    def _made(self, before: int, after: int) -> tuple[int, ...]:
        made: tuple[int, ...] = _NO_TRIANGLES
        risen = after & ~before
        for marker in MARKERS:
            shift = WIDTH * marker
            if risen >> shift & POINTS and (now := self.shape(after >> shift & POINTS).three):
                count = (now & ~self.shape(before >> shift & POINTS).three).bit_count()
                made = (*made[:marker], count, *made[marker + 1 :])
        return made

    def _shape(self, points: int) -> Shape:
        one = two = three = single = double = triple = purpose = 0
        for index, corners in enumerate(self._corners):
            held = (corners & points).bit_count()
            one |= (held > 0) << index
            if held > 1:
                two |= 1 << index
                three |= (held > 2) << index
                purpose |= corners
                gap = corners & ~points
                single, double, triple = single | gap, double | single & gap, triple | double & gap
        return Shape(one, two, three, single, double, triple, purpose)


@cache
def geometry(layout: Layout, free_stacking: bool) -> Geometry:
    return Geometry(layout, free_stacking)


def layers_of(stacks: Stacks) -> Layers:
    layers = (0, 0, 0)
    for point, stack in enumerate(stacks):
        for marker in stack:
            layers = _put(layers, 1 << point, marker)
    return layers


def _put(layers: Layers, bit: int, marker: Piece) -> Layers:
    top, under, deep = layers
    here = bit * _COLUMN
    return top & ~here | bit << WIDTH * marker, under & ~here | top & here, deep | under & here


def _lift(layers: Layers, bit: int) -> Layers:
    top, under, deep = layers
    here = bit * _COLUMN
    return top & ~here | under & here, under & ~here | deep & here, deep & ~here


def _bits(mask: int) -> Iterator[int]:
    while mask:
        yield (bit := mask & -mask)
        mask ^= bit
