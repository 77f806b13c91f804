"""The reasons for a move that any game may give, in words. "It" is always the move."""

from lanplay.engine.coach import Reason
from lanplay.text.phrase import Phrase, plural


def common_reason(reason: Reason) -> Phrase:
    count = reason.count
    match reason.kind:
        case "scores":
            return plural("It scores {n} point.", "It scores {n} points.", count)
        case "scores-more":
            return plural("It scores {n} point more.", "It scores {n} points more.", count)
        case "gives-up":
            return plural("It gives up {n} point now.", "It gives up {n} points now.", count)
        case "leaves-better":
            return Phrase("It leaves better prospects for the next turns.")
    raise ValueError(reason)
