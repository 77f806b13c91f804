"""The reasons for a Qwirkle hint, in words. "It" is always the move."""

from collections.abc import Sequence

from lanplay.engine.coach import Reason
from lanplay.games.qwirkle.names import FAMILY_NAMES, TILE_NAMES
from lanplay.games.qwirkle.tiles import CODES, FAMILY_WORDS
from lanplay.present.reasons import common_reason
from lanplay.text.phrase import Phrase, joined, plural


def explain(reasons: Sequence[Reason]) -> Phrase:
    """One short sentence for each reason."""
    return joined(map(_sentence, reasons))


def _sentence(reason: Reason) -> Phrase:
    count = reason.count
    match reason.kind:
        case "scores-qwirkle":
            return plural(
                "It makes a Qwirkle for {n} point.", "It makes a Qwirkle for {n} points.", count
            )
        case "several-qwirkles":
            return plural("It makes {n} Qwirkle.", "It makes {n} Qwirkles.", count)
        case "goes-out":
            return plural(
                "It plays your last tile, for {n} point with the bonus.",
                "It plays your last tile, for {n} points with the bonus.",
                count,
            )
        case "trades":
            return plural("It trades for {n} fresh tile.", "It trades for {n} fresh tiles.", count)
        case "trades-poor-turn":
            return plural(
                "It trades a poor turn for {n} fresh tile.",
                "It trades a poor turn for {n} fresh tiles.",
                count,
            )
        case "must-pass":
            return Phrase("It is all that you can do, since nothing fits and the bag is empty.")
        case "keeps":
            return _keeps(count, FAMILY_NAMES[FAMILY_WORDS.index(reason.piece)])
        case "leaves-own-qwirkle":
            return Phrase("It leaves a Qwirkle for your {tile}.", tile=_tile(reason))
        case "leaves-open-qwirkle":
            return Phrase("It leaves a Qwirkle open for {tile:a}.", tile=_tile(reason))
        case "closes-qwirkle":
            return Phrase("It leaves no Qwirkle open any more.")
        case "leaves-no-qwirkle":
            return Phrase("It leaves no Qwirkle open.")
        case "blocks-qwirkle":
            return Phrase("It blocks the Qwirkle that was open for {tile:a}.", tile=_tile(reason))
        case "spares-qwirkle":
            return Phrase("It does not open a Qwirkle for {tile:a}.", tile=_tile(reason))
        case "prepares-qwirkle":
            return Phrase("It prepares a Qwirkle for the {tile} in hand.", tile=_tile(reason))
        case "prepares":
            return plural(
                "It prepares a play of {n} point.", "It prepares a play of {n} points.", count
            )
        case "sheds-twin":
            return Phrase("It gets rid of a tile that is in the hand twice.")
        case "ends-better":
            return Phrase("It gets more out of the last tiles.")
    return common_reason(reason)


def _keeps(count: int, family: Phrase) -> Phrase:
    """A set has two tiles or more, and a move uses at least one of the six."""
    return {
        2: Phrase("It keeps two {family}.", family=family),
        3: Phrase("It keeps three {family}.", family=family),
        4: Phrase("It keeps four {family}.", family=family),
        5: Phrase("It keeps five {family}.", family=family),
    }[count]


def _tile(reason: Reason) -> Phrase:
    return TILE_NAMES[CODES.index(reason.piece)]
