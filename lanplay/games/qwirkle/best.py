"""Finding a hand's best play without listing the others. The bots spend most of their time here.

Plays grow from their anchors, as in `search`, with two short cuts. Open space takes any tile of the
line's family, in any order, for the same points, so the cells behind an anchor are only counted.
And a play that meets no other tile scores at most the line that its whole set would make, so most
anchors are dismissed by one sum.
"""

from operator import itemgetter
from typing import TypeAlias

from lanplay.games.qwirkle.board import ACROSS, DOWN, Anchor, Board, Cell, Placement
from lanplay.games.qwirkle.search import Found
from lanplay.games.qwirkle.tiles import EXTENDS, FAMILIES, LINE_POINTS, TILES_OF, Mask

_POINTS = {line: LINE_POINTS[line.bit_count()] for line in EXTENDS}
_points_of = itemgetter(0)

_Sketch: TypeAlias = tuple[int, tuple[Placement, ...], Mask, int, int]
"""Points, and a play from its anchor on; the spare tiles, how many go behind it, and the step."""


def best_points(board: Board, hand: Mask) -> int:
    """The most that the hand can score, with no end bonus; 0 if nothing fits."""
    return _sketch_best(board, hand)[0]


def best_play(board: Board, hand: Mask) -> Found:
    """The least of the plays that score the most; `(0, ())` if nothing fits."""
    best, sketches = _sketch_best(board, hand)
    least: tuple[Placement, ...] = ()
    for points, play, spare, behind, step in reversed(sketches):
        if points < best:
            break
        first = play[0][0] - behind * step
        if not least or first <= least[0][0]:
            if behind:
                play = (*zip(range(first, play[0][0], step), TILES_OF[spare], strict=False), *play)
            least = play if not least or play < least else least
    return best, least


def _sketch_best(board: Board, hand: Mask) -> tuple[int, list[_Sketch]]:
    """The top score, and plays in rising order of points that end with all that may be least."""
    anchors = [anchor for anchor in board.anchors.values() if anchor[1] & hand]
    best = 0
    sketches: list[_Sketch] = []
    for anchor in sorted(anchors, key=_points_of, reverse=True):
        if anchor[0] < best:
            break
        best, fits = anchor[0], anchor[1] & hand
        sketches.append((best, ((anchor[2], (fits & -fits).bit_length() - 1),), 0, 0, 0))
    for family in FAMILIES:
        held = hand & family
        if (size := held.bit_count()) < 2:
            continue
        foreign = ~family
        near = {anchor[2]: anchor for anchor in anchors if anchor[1] & held}
        for _, _, cell, row, across, next_across, column, down, next_down in near.values():
            if not row & foreign and (
                next_across in near
                or down + _POINTS[row | held] >= best
                or (size > 2 and (size > 3 or next_across + ACROSS in near))
            ):
                best = _grow(board, near, held, foreign, cell, ACROSS, best, sketches)
            if not column & foreign and (
                next_down in near
                or across + _POINTS[column | held] >= best
                or (size > 2 and (size > 3 or next_down + DOWN in near))
            ):
                best = _grow(board, near, held, foreign, cell, DOWN, best, sketches)
    return best, sketches


def _grow(
    board: Board,
    near: dict[Cell, Anchor],
    held: Mask,
    foreign: Mask,
    anchor: Cell,
    step: int,
    best: int,
    sketches: list[_Sketch],
) -> int:
    """Sketches one set's plays from an anchor that reach `best`, and gives the new best.

    `near` has the anchors that take a tile of the set.
    """
    if step == ACROSS:
        _, fits, _, line, _, cell, _, side, _ = near[anchor]
    else:
        _, fits, _, _, side, _, line, _, cell = near[anchor]
    if not (more := (held & ~line).bit_count() - 1):
        return best
    room, spots = 0, board.spots
    if anchor - step not in board.tiles:
        while room < more and anchor - step * (room + 1) not in spots:
            room += 1
    growing: list[tuple[Cell, Mask, int, tuple[Placement, ...]]] = []
    for tile in TILES_OF[fits & held]:
        growing.append((cell, line | 1 << tile, side, ((anchor, tile),)))
    for cell, line, side, play in growing:
        spare = held & ~line
        count = spare.bit_count()
        behind = count if count < room else room
        if (points := side + LINE_POINTS[line.bit_count() + behind]) >= best:
            best = points
            sketches.append((points, play, spare, behind, step))
        if not spare:
            continue
        if cell in near:
            if step == ACROSS:
                _, fits, _, _, _, beyond, _, beside, _ = near[cell]
                run = spots[cell][2]
            else:
                _, fits, _, _, beside, _, _, _, beyond = near[cell]
                run = spots[cell][4]
            if run & (line | foreign):
                continue
            spare, line, side = spare & fits, line | run, side + beside
        elif cell in spots:
            continue
        else:
            beyond = cell + step
            if (behind == count or side + _POINTS[line | held] < best) and (
                count == 1 or near.keys().isdisjoint(range(beyond, cell + step * count, step))
            ):
                continue
        for tile in TILES_OF[spare]:
            growing.append((beyond, line | 1 << tile, side, (*play, (cell, tile))))
    return best
