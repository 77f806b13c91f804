"""A position as numbers: what the expert's networks are told about it.

Most of a strong player's edge lies in Qwirkles, so most features are about lines that could become
one: how long each is, how much of the rest is in hand, and who is likely to get the remainder.
"""

from functools import cache
from math import comb

from lanplay.games.qwirkle.best import best_points
from lanplay.games.qwirkle.board import ACROSS, DOWN, Board
from lanplay.games.qwirkle.rules import LastPlay
from lanplay.games.qwirkle.tiles import (
    EVERY_TILE,
    EXTENDS,
    FAMILIES,
    HAND,
    QWIRKLE,
    TILES_OF,
    Mask,
    Tile,
)

_KINDS = {
    (length, lacking): kind
    for kind, (length, lacking) in enumerate(
        (length, lacking) for length in (2, 3, 4, 5) for lacking in range(min(7 - length, 4))
    )
}
"""The lines worth noting, by their length and by how many of their missing tiles are not held."""
_PER_KIND = 5
_GENERAL = 26
FEATURES = _GENERAL + _PER_KIND * len(_KINDS)


def features(
    board: Board, hand: tuple[Tile, ...], bag: int, rivals: int, last_play: LastPlay | None
) -> list[float]:
    """The position of a player with this hand, who is about to fill it from a bag of this size.

    `rivals` is how many tiles the others hold, and `last_play` is the latest of their turns.
    """
    draws = min(HAND - len(hand), bag)
    bag_left, hidden = bag - draws, bag + rivals
    once, twice, thrice = board.laid
    held = 0
    for tile in hand:
        bit = 1 << tile
        held |= bit
        once, twice, thrice = once | bit, twice | once & bit, thrice | twice & bit
    unseen = one, two, three = EVERY_TILE ^ thrice, EVERY_TILE ^ twice, EVERY_TILE ^ once
    by_rival, by_draw = _chances(hidden, rivals), _chances(hidden, draws)
    spurned, by_fresh = 0, by_rival
    if last_play is not None:
        spurned = _spurned(last_play)
        by_fresh = _chances(hidden, max(rivals - HAND + len(last_play.tiles), 0))

    richest, lines = _scan_anchors(board)
    best = best_points(board, held)
    fitting = 0
    rival_single = rival_fresh_single = drawn_gain = 0.0
    for points in range(max(richest, default=0), 0, -1):
        if points in richest:
            fitting |= richest[points]
            copies, likely = _copies(unseen, fitting), _copies(unseen, fitting & ~spurned)
        rival_single += by_rival[copies]
        rival_fresh_single += by_rival[likely]
        if points > best:
            drawn_gain += by_draw[copies]

    sets, whole_sets = [0] * (HAND + 1), [0.0] * (HAND + 1)
    for family in FAMILIES:
        if (size := (held & family).bit_count()) > 1:
            sets[size] += 1
            if not family & ~held & thrice:
                whole_sets[size] += _copies(unseen, family & ~held) / max(3 * (HAND - size), 1)

    found = [
        best / 8,
        best >= 2 * QWIRKLE,
        min(best, 8) / 4,
        drawn_gain,
        rival_single / 4,
        rival_fresh_single / 4,
        draws / 3,
        len(hand) - held.bit_count(),
        (held & ~fitting).bit_count() / 2,
        (held & thrice).bit_count() / 2,
        _copies(unseen, held) / 6,
        sets[2] / 2,
        sets[3],
        sets[4],
        sets[5] + 2 * sets[6],
        whole_sets[3],
        whole_sets[4],
        whole_sets[5],
        bag_left / 50,
        max(24 - bag_left, 0) / 12,
        max(8 - bag_left, 0) / 4,
        max(3 - bag_left, 0) / 2,
        not bag_left,
        (HAND - len(hand) - draws) / 2,
        max(HAND - rivals, 0) / 2,
        not bag_left and held in EXTENDS and held.bit_count() == len(hand),
    ] + [0.0] * (FEATURES - _GENERAL)

    for line, (ends, clear, fits) in lines.items():
        missing = EXTENDS[line]
        lacking = missing & ~held
        kind = _KINDS.get((line.bit_count(), lacking.bit_count()))
        if kind is None or lacking & thrice:
            continue
        plenty = drawn = finished = 1.0 if clear else 0.5 if fits == missing else 0.125
        at = _GENERAL + _PER_KIND * kind
        found[at] += plenty
        if ends > 1:
            found[at + 1] += plenty
        for tile in TILES_OF[missing]:
            copies = (one >> tile & 1) + (two >> tile & 1) + (three >> tile & 1)
            finished *= (by_fresh if spurned >> tile & 1 else by_rival)[copies]
            if lacking >> tile & 1:
                plenty *= copies / 2
                drawn *= by_draw[copies]
        found[at + 2] += plenty if lacking else _copies(unseen, missing) / 3
        found[at + 3] += 4 * drawn if lacking else by_rival[_copies(unseen, fits)]
        found[at + 4] += 4 * finished
    return found


def _scan_anchors(board: Board) -> tuple[dict[int, Mask], dict[Mask, tuple[int, bool, Mask]]]:
    """The tiles that score each number of points alone, and the lines that can still grow.

    For a line: its open ends, whether one of them has room for all the rest, and what fits them.
    """
    richest: dict[int, Mask] = {}
    lines: dict[Mask, tuple[int, bool, Mask]] = {}
    spots, tiles = board.spots, board.tiles
    for points, fits, cell, row, across, right, column, down, below in board.anchors.values():
        richest[points] = richest.get(points, 0) | fits
        if across > 2 or down > 2:
            for line, scored, step, ahead in (
                (row, across, ACROSS, right),
                (column, down, DOWN, below),
            ):
                if scored > 2:
                    ends, clear, fitting = lines.get(line, (0, False, 0))
                    clear = clear or (
                        fits == EXTENDS[line]
                        and (
                            scored > QWIRKLE
                            or (ahead if cell - step in tiles else cell - step) not in spots
                        )
                    )
                    lines[line] = ends + 1, clear, fitting | fits
    return richest, lines


def _spurned(play: LastPlay) -> Mask:
    """Tiles that would have scored more alone than this play did, so were hardly in that hand."""
    tiles = 0
    for anchor in play.board.anchors.values():
        if anchor[0] > play.points:
            tiles |= anchor[1]
    return tiles


def _copies(unseen: tuple[Mask, Mask, Mask], tiles: Mask) -> int:
    one, two, three = unseen
    return (tiles & one).bit_count() + (tiles & two).bit_count() + (tiles & three).bit_count()


@cache
def _chances(hidden: int, taken: int) -> list[float]:
    """For each number of wanted tiles, the chance that so many taken at random include one."""
    ways = comb(hidden, taken)
    return [1 - comb(max(hidden - wanted, 0), taken) / ways for wanted in range(109)]
