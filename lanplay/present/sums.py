"""A score as the sum that it came from."""

from collections.abc import Sequence
from functools import reduce

from lanplay.present.game import Telling
from lanplay.present.views import DraftView
from lanplay.text.phrase import Phrase, joined, plural, verbatim


def points_as_sum(terms: Sequence[int], telling: Telling) -> Phrase:
    """As in "4 + 12 = 16 points"."""
    total = plural("{n} point", "{n} points", sum(terms))
    if len(terms) < 2 or telling == "brief":
        return total
    if telling == "full":
        return joined([joined(terms, " + "), total], " = ")
    added = reduce(lambda a, b: Phrase("{a} plus {b}", a=a, b=b), map(verbatim, terms))
    return Phrase("{terms} is {total}", terms=added, total=total)


def submit_label(draft: DraftView, mover: int) -> Phrase:
    """For the button that makes the move."""
    if draft.mode == "pass":
        return Phrase("Pass")
    if draft.mode == "trade":
        chosen = sum(piece.state == "chosen" for piece in draft.pieces)
        return Phrase("Trade {count}", count=chosen) if chosen else Phrase("Trade")
    # A move with no terms scores what its last place was said to bring.
    brought = (one.gains[mover] for one in draft.targets if one.gains and one.place in draft.laid)
    points = sum(draft.terms) or next(brought, 0)
    return plural("Play, {n} point", "Play, {n} points", points) if points else Phrase("Play")
