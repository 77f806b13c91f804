"""Advice: the expert's move, and the plainest reasons for it."""

from random import Random

from lanplay.engine.catalogue import Hint, Reason
from lanplay.games.quirky.board import PIECES, PURPLE, Piece
from lanplay.games.quirky.bots.expert import expert
from lanplay.games.quirky.notation import Move
from lanplay.games.quirky.rules import View, after, gains, legal_moves
from lanplay.text.english import counted, listed

_WORK = 200


def hint(view: View) -> Hint[Move]:
    move = expert(view, Random(0), _WORK)
    return Hint(move, (Reason(explain(view, move)),))


def explain(view: View, move: Move) -> str:
    if move.piece == PURPLE:
        return f"is the only move, and makes you {PIECES[after(view, move).colours[view.turn]]}"
    if len(legal_moves(view, move.piece)) == 1:
        return "is the only move"
    points, later = gains(view, move), after(view, move)
    given = sum(points) - points[view.turn]
    reasons = [f"scores {counted(points[view.turn], 'point')}"] if points[view.turn] else []
    for seat, colour in enumerate(view.colours):
        change = _ways_to_score(later, seat, colour) - _ways_to_score(view, seat, colour)
        if seat == view.turn and change > 0:
            reasons.append(f"sets up a triangle for {PIECES[colour]}")
        elif seat != view.turn and change < 0 and not points[seat]:
            reasons.append(f"spoils a triangle for {PIECES[colour]}")
    if given:
        reasons.append(f"is worth the {counted(given, 'point')} that it gives away")
    elif not reasons:
        reasons = ["gives no points away", "leaves you the best chances"]
    return listed(reasons)


def _ways_to_score(view: View, seat: int, colour: Piece) -> int:
    """The points on which a marker of this seat's colour would score."""
    return sum(bool(gains(view, move)[seat]) for move in legal_moves(view, colour))
