"""The move generator.

A play of several tiles is found once, from its *anchor*: the first of its cells, in reading order,
that touches a tile already down. So it may grow backwards only into open space, and forwards over
anything, jumping the runs that it meets.
"""

from itertools import permutations
from typing import TypeAlias

from lanplay.games.qwirkle.board import ACROSS, DOWN, OPEN_SPACE, Board, Cell, Placement
from lanplay.games.qwirkle.tiles import EXTENDS, FAMILIES, LINE_POINTS, Mask, tiles_in

Found: TypeAlias = tuple[int, tuple[Placement, ...]]
"""A play's points, with no end bonus, and its tiles in reading order."""


def openings(hand: Mask, sizes: range) -> list[Found]:
    """Every line of these sizes that the hand can lay, from 0,0 to the right."""
    lines = {
        line
        for family in FAMILIES
        for size in sizes
        for line in permutations(tiles_in(hand & family), size)
    }
    return [(LINE_POINTS[len(line)] or 1, tuple(enumerate(line))) for line in sorted(lines)]


def every_play(board: Board, hand: Mask) -> list[Found]:
    """Each legal play once, on a board that is not empty."""
    spots = board.spots
    found: list[Found] = []

    def backwards(cell: Cell, line: Mask, side: int, play: tuple[Placement, ...]) -> None:
        if cell not in spots:
            for tile in tiles_in(EXTENDS[line] & hand):
                longer, grown = line | 1 << tile, ((cell, tile), *play)
                found.append((side + LINE_POINTS[longer.bit_count()], grown))
                backwards(cell - step, longer, side, grown)

    def forwards(cell: Cell, line: Mask, side: int, play: tuple[Placement, ...]) -> None:
        if behind is not None:
            backwards(behind, line, side, play)
        spot = spots.get(cell, OPEN_SPACE)
        ahead = spot[ahead_at]
        if line & ahead:
            return
        line |= ahead
        side += LINE_POINTS[(spot[side_at] | spot[side_at + 1]).bit_count() + 1] if spot[0] else 0
        beyond = cell + step * (ahead.bit_count() + 1)
        for tile in tiles_in(EXTENDS.get(line, 0) & spot[0] & hand):
            longer, grown = line | 1 << tile, (*play, (cell, tile))
            found.append((side + LINE_POINTS[longer.bit_count()], grown))
            forwards(beyond, longer, side, grown)

    for anchor, (fits, left, right, above, below) in spots.items():
        if not fits & hand:
            continue
        row, column = left | right, above | below
        row_points = LINE_POINTS[row.bit_count() + 1]
        column_points = LINE_POINTS[column.bit_count() + 1]
        for tile in tiles_in(fits & hand):
            play = ((anchor, tile),)
            found.append((row_points + column_points, play))
            if EXTENDS[line := row | 1 << tile] & hand:
                step, ahead_at, side_at = ACROSS, 2, 3
                behind = None if left else anchor - step
                forwards(anchor + step * (right.bit_count() + 1), line, column_points, play)
            if EXTENDS[line := column | 1 << tile] & hand:
                step, ahead_at, side_at = DOWN, 4, 1
                behind = None if above else anchor - step
                forwards(anchor + step * (below.bit_count() + 1), line, row_points, play)
    return found
