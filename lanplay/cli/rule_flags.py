"""Reading `--option` and `--head-start`."""

import re
from collections.abc import Sequence

from lanplay.engine.called import read_points
from lanplay.engine.game import AnyGame
from lanplay.engine.record import split_list
from lanplay.table.term_names import MOST_SEATS
from lanplay.text.errors import LanplayError
from lanplay.text.names import read_name
from lanplay.text.phrase import Phrase, sentence
from lanplay.text.typed import clean, fold, quoted

_ONE = re.compile(r"""["']?([^=]+?)["']?(?: ?[=:] ?| )\+?([0-9]+) ?(?:[,;] ?|$)""")
_LONGEST = 1000


def read_option_flags(flags: Sequence[str], game: AnyGame) -> frozenset[str]:
    return game.read_options([word for flag in flags for word in split_list(flag)])


def read_head_start_flags(flags: Sequence[str]) -> tuple[tuple[str, int], ...]:
    """Unlike a record's, the names may be of people who have not come yet."""
    given: dict[str, tuple[str, int]] = {}
    for flag in flags:
        rest = clean(flag)
        while True:
            if len(rest) > _LONGEST or not (found := _ONE.match(rest)):
                raise LanplayError(
                    Phrase(
                        "{text} is not a head start. Write a name and whole points, like Ann=20.",
                        text=quoted(flag),
                    )
                )
            name = read_name(found[1])
            try:
                if fold(name) in given:
                    twice = Phrase("{name} is given points twice. Give them once", name=name)
                    raise LanplayError(twice)
                given[fold(name)] = name, read_points(found[2])
            except LanplayError as error:
                raise LanplayError(sentence(error.phrase)) from None
            if not (rest := rest[found.end() :]):
                break
    if len(given) > MOST_SEATS:
        raise LanplayError(Phrase("Give a head start to {most} names at most.", most=MOST_SEATS))
    return tuple(given.values())
