"""The part of a board that is round a staged move."""

from collections.abc import Sequence

from lanplay.games.qwirkle.present.places import Point, point_of
from lanplay.games.qwirkle.tiles import QWIRKLE
from lanplay.present.views import BoardView

_MARGIN = 3
_NEAR = 4
"""Moves within this many places of each other are shown on the same part of the board."""


def close_ups(boards: Sequence[BoardView]) -> list[BoardView]:
    """A board with no tile staged, as for a trade, shows the same part as another."""
    staged = [
        [point_of(one.place) for one in board.places if one.mark == "staged"] for board in boards
    ]
    together = [point for points in staged for point in points]
    if all(max(axis) - min(axis) <= _NEAR for axis in zip(*together, strict=True)):
        return [_round(board, together) for board in boards]
    return [_round(board, own or together) for board, own in zip(boards, staged, strict=True)]


def _round(board: BoardView, points: list[Point]) -> BoardView:
    """With every line through those points whole, so that what they score can be seen."""
    if not points:
        return board
    tiles, kept = {point_of(one.place): one for one in board.places}, set(points)
    for x, y in points:
        for right, down in (1, 0), (-1, 0), (0, 1), (0, -1):
            for step in range(1, QWIRKLE):
                if (point := (x + right * step, y + down * step)) not in tiles:
                    break
                kept.add(point)
    xs, ys = ([point[axis] for point in kept] for axis in (0, 1))
    near = [(x + way, y + way) for x, y in points for way in (-_MARGIN, _MARGIN)]
    xs, ys = xs + [x for x, _ in near], ys + [y for _, y in near]
    columns, rows = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
    return BoardView(tuple(one for (x, y), one in tiles.items() if x in columns and y in rows))
