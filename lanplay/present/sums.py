"""A score as the sum that it came from."""

from collections.abc import Sequence
from functools import reduce

from lanplay.present.game import Telling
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
