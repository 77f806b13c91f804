"""The reasons for a Quirky! hint, in words. "It" is always the move."""

from collections.abc import Sequence

from lanplay.engine.coach import Reason
from lanplay.games.quirky.board import PIECES
from lanplay.games.quirky.names import COLOUR_NAMES
from lanplay.present.reasons import common_reason
from lanplay.text.phrase import Phrase, joined, plural


def explain(reasons: Sequence[Reason]) -> Phrase:
    """One short sentence for each reason."""
    return joined(map(_sentence, reasons))


def _sentence(reason: Reason) -> Phrase:
    match reason.kind:
        case "only-move":
            return Phrase("It is the only move.")
        case "changes-colour":
            return Phrase("It makes you {colour}.", colour=_colour(reason))
        case "sets-up":
            return Phrase("It sets up a triangle for {colour}.", colour=_colour(reason))
        case "spoils":
            return Phrase("It spoils a triangle for {colour}.", colour=_colour(reason))
        case "gives-away":
            return plural(
                "It is worth the {n} point that it gives away.",
                "It is worth the {n} points that it gives away.",
                reason.count,
            )
        case "gives-nothing":
            return Phrase("It gives no points away.")
        case "best-chances":
            return Phrase("It leaves you the best chances.")
        case "gives-less":
            return plural(
                "It gives {n} point fewer away.", "It gives {n} points fewer away.", reason.count
            )
        case "spares":
            return Phrase("It sets up no triangle for {colour}.", colour=_colour(reason))
    return common_reason(reason)


def _colour(reason: Reason) -> Phrase:
    return COLOUR_NAMES[PIECES.index(reason.piece)]
