"""The evening that a table belongs to: what was won before it, and who has played how long.

A table only ever holds the evening *before* its own game, in its roster, and adds its result when
asked. So nothing is counted twice, however often a finished game is opened or played on from.
"""

from collections.abc import Sequence

from lanplay.engine.evening import EveningScore, after_game
from lanplay.engine.game import leaders
from lanplay.table.context import TableContext
from lanplay.table.wire.messages import MOST_IN_A_TOTAL, MOST_IN_TALLY, Evening, TallyLine
from lanplay.text.names import shorten
from lanplay.text.typed import fold


def evening_before(context: TableContext, told: Evening | None) -> Evening:
    """A host that is too old tells of none, and one who came late may know of less."""
    return max(told or Evening(), context.membership.evening or Evening(), key=lambda e: e.games)


def evening_after(before: Evening, names: Sequence[str], scores: Sequence[int]) -> Evening:
    runs = {fold(shorten(one.name)): one.run for one in before.standings}
    runs = {name: runs.get(name, 0) + 1 for name in map(fold, names)}
    tally = after_game(_scores(before), names, scores, leaders(scores))
    absent = [one for one in tally if fold(one.name) not in runs]
    dropped = absent[MOST_IN_TALLY - len(runs) :]
    standings = (
        TallyLine(one.name, *map(_bounded, (one.games, one.wins, one.points, run)))
        for one in tally
        if one not in dropped
        for run in [runs.get(fold(one.name), 0)]
    )
    return Evening(_bounded(before.games + 1), before.rule, tuple(standings))


def tally_of(
    before: Evening, names: Sequence[str] = (), final: Sequence[int] | None = None
) -> tuple[EveningScore, ...]:
    """Up to this game, or with its `final` scores. It is empty until the second game."""
    if not before.games:
        return ()
    return _scores(before if final is None else evening_after(before, names, final))


def _scores(evening: Evening) -> tuple[EveningScore, ...]:
    return tuple(
        EveningScore(shorten(one.name), one.games, one.wins, one.points)
        for one in evening.standings
    )


def _bounded(number: int) -> int:
    return max(0, min(number, MOST_IN_A_TOTAL))
