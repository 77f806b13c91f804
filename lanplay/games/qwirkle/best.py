"""Finding a hand's best play without listing the others. The bots spend most of their time here.

Plays grow from their anchors, as in `search`, with two short cuts. Open space takes any tile of the
line's family, in any order, for the same points, so the cells behind an anchor are only counted.
And a few sums give the most that a set could score from an anchor, so the likeliest anchors are
tried first, and the rest are never grown at all.

A *prospect* is an anchor, a direction and one of the hand's sets, with that ceiling. The ceiling
may be too high but never too low, so the search can stop at the first prospect whose ceiling is
under the best score found. A *sketch* is a play whose tiles behind the anchor are not yet chosen.
Only `best_play` chooses them, and only for sketches that tie for the top score: the stand-in must
take the least such play in reading order, as the full list would give it.
"""

from operator import itemgetter
from typing import TypeAlias

from lanplay.games.qwirkle.board import ACROSS, DOWN, Anchor, Board, Cell, Placement
from lanplay.games.qwirkle.search import Found
from lanplay.games.qwirkle.tiles import EVERY_TILE, EXTENDS, FAMILIES, LINE_POINTS, TILES_OF, Mask

_POINTS = {line: LINE_POINTS[line.bit_count()] for line in EXTENDS}
_FAMILIES = [(family, EVERY_TILE ^ family) for family in FAMILIES]
_points_of = itemgetter(0)

_Sketch: TypeAlias = tuple[int, tuple[Placement, ...], Mask, int, int]
"""Points, and a play from its anchor on; the spare tiles, how many go behind it, and the step."""
_Prospect: TypeAlias = tuple[int, Cell, int, Mask, Mask]
"""A ceiling on the points; the anchor and the step; the set, and the tiles not of its family."""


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
    if not anchors:
        return 0, []
    best = single = max(map(_points_of, anchors))
    sketches: list[_Sketch] = []
    for ceiling, cell, step, held, foreign in _prospects(board, anchors, hand, best):
        if ceiling < best:
            break
        best = _grow(board, held, foreign, cell, step, best, sketches)
    if best == single:
        for points, fits, cell, _, _, _, _, _, _ in anchors:
            if points == best:
                fits &= hand
                sketches.append((best, ((cell, (fits & -fits).bit_length() - 1),), 0, 0, 0))
    return best, sketches


def _prospects(board: Board, anchors: list[Anchor], hand: Mask, floor: int) -> list[_Prospect]:
    """Where a play of several tiles might score `floor` or more, highest ceiling first."""
    near, prospects = board.anchors, []
    for family, foreign in _FAMILIES:
        held = hand & family
        if (size := held.bit_count()) < 2:
            continue
        for anchor in anchors:
            if not anchor[1] & held:
                continue
            _, _, cell, row, across, right, column, down, below = anchor
            if not row & foreign:
                if right in near or (size > 2 and (size > 3 or right + ACROSS in near)):
                    ceiling = down + _reach(board, held, foreign, row, right, ACROSS, size)
                else:
                    ceiling = down + _POINTS[row | held]
                if ceiling >= floor:
                    prospects.append((ceiling, cell, ACROSS, held, foreign))
            if not column & foreign:
                if below in near or (size > 2 and (size > 3 or below + DOWN in near)):
                    ceiling = across + _reach(board, held, foreign, column, below, DOWN, size)
                else:
                    ceiling = across + _POINTS[column | held]
                if ceiling >= floor:
                    prospects.append((ceiling, cell, DOWN, held, foreign))
    prospects.sort(key=_points_of, reverse=True)
    return prospects


def _reach(
    board: Board, held: Mask, foreign: Mask, line: Mask, cell: Cell, step: int, size: int
) -> int:
    """The most that a set's line, and the lines that it crosses after its anchor, could score."""
    anchors, sides = board.anchors, 0
    while size := size - 1:
        if cell not in anchors:
            if cell in board.spots:
                break
            cell += step
            continue
        if step == ACROSS:
            _, fits, _, run, _, cell, _, side, _ = anchors[cell]
        else:
            _, fits, _, _, side, _, run, _, cell = anchors[cell]
        if not fits & held or run & foreign:
            break
        line |= run
        sides += side
    return sides + _POINTS[line | held]


def _grow(
    board: Board,
    held: Mask,
    foreign: Mask,
    anchor: Cell,
    step: int,
    best: int,
    sketches: list[_Sketch],
) -> int:
    """Sketches one set's plays from an anchor that reach `best`, and gives the new best."""
    near = board.anchors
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
