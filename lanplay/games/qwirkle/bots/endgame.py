"""Two players and an empty bag: each knows the other's hand, so the rest can be searched."""

from contextlib import suppress
from typing import Final

from lanplay.games.qwirkle.board import Board, Placement, lay
from lanplay.games.qwirkle.bots.choices import Choice, without
from lanplay.games.qwirkle.bots.clues import position_of
from lanplay.games.qwirkle.notation import Move, Pass, Play
from lanplay.games.qwirkle.scoring import END_BONUS
from lanplay.games.qwirkle.search import every_play
from lanplay.games.qwirkle.state import View
from lanplay.games.qwirkle.tiles import Tile, mask_of

WORK: Final = 3000
"""Positions searched, with one that has many plays counted as several."""
_BEYOND: Final = 1000
_WIDTHS = (2, 5, 12, 30, 100, 1000)

_Hand = tuple[Tile, ...]


class _OutOfWork(Exception):
    pass


_Outlook = tuple[int, tuple[Placement, ...]]
"""A margin, and the play that leads to it."""


def is_endgame(view: View) -> bool:
    """A record with no seed may not tell the mover's whole hand, and then neither is known."""
    is_told = len(view.hand) == view.hand_sizes[view.turn]
    return (
        len(view.scores) == 2 and not view.tiles_in_bag and is_told and bool(view.board.placements)
    )


def best_defended(view: View, rival: _Hand, work: int) -> Move:
    """The move with the best margin against any defence."""
    _, play = _Search(work, greedy_rival=False).widening(view.board, view.hand, rival)
    return Play(play) if play else Pass()


def margin_after(view: View, rival: _Hand, move: Move, work: int) -> int:
    """By how much the mover outscores the rival from here on, if both then play their best."""
    choice = Choice(position_of(view), move)
    if choice.goes_out:
        return choice.points
    return choice.points - margin_from(choice.left.board, rival, choice.left.hand, work)


def margin_from(board: Board, hand: _Hand, rival: _Hand, work: int) -> int:
    """The same, before a move is chosen. With no `work`, both just take the most points."""
    return _Search(work, greedy_rival=False).widening(board, hand, rival)[0]


def finish(view: View, rival: _Hand, work: int = WORK) -> Move:
    """The move that wins against any defence, or else the best against a rival who grabs points.

    A sure tie is not given up for that.
    """
    lead = view.scores[view.turn] - view.scores[1 - view.turn]
    margin, play = _Search(work, greedy_rival=False).widening(view.board, view.hand, rival)
    if lead + margin <= 0:
        _, bold = _Search(work, greedy_rival=True).widening(view.board, view.hand, rival)
        if lead + margin < 0 or (bold and lead + margin_after(view, rival, Play(bold), work) >= 0):
            play = bold
    return Play(play) if play else Pass()


class _Search:
    """Alpha-beta, always to the end of the game, over more and more of each turn's plays."""

    def __init__(self, work: int, greedy_rival: bool) -> None:
        self._work = work
        self._greedy_rival = greedy_rival
        self._width = 1
        self._cut_short = False

    def widening(self, board: Board, hand: _Hand, rival: _Hand) -> _Outlook:
        outlook = self._best(board, hand, rival, True, -_BEYOND, _BEYOND)
        with suppress(_OutOfWork):
            for width in _WIDTHS:
                if not self._cut_short:
                    break
                self._width, self._cut_short = width, False
                outlook = self._best(board, hand, rival, True, -_BEYOND, _BEYOND)
        return outlook

    def _best(
        self, board: Board, hand: _Hand, other: _Hand, ours: bool, floor: int, ceiling: int
    ) -> _Outlook:
        """For whoever holds `hand` and is to move. Exact only between the floor and the ceiling."""
        plays = [
            (-points - END_BONUS if len(play) == len(hand) else -points, play)
            for points, play in every_play(board, mask_of(hand))
        ]
        self._work -= 1 + len(plays) // 32
        if self._work < 0 and self._width > 1:
            raise _OutOfWork
        if not plays:
            if not board.fitting() & mask_of(other):
                return 0, ()
            return -self._best(board, other, hand, not ours, -ceiling, -floor)[0], ()
        plays.sort()
        width = 1 if self._greedy_rival and not ours else self._width
        if width == self._width and len(plays) > width:
            self._cut_short = True
        best: _Outlook = -_BEYOND, ()
        for loss, play in plays[:width]:
            margin = -loss
            if len(play) < len(hand):
                kept = without(hand, [tile for _, tile in play])
                low, high = margin - ceiling, margin - max(floor, best[0])
                margin -= self._best(lay(board, play)[0], other, kept, not ours, low, high)[0]
            if margin > best[0]:
                best = margin, play
                if margin >= ceiling:
                    break
        return best
