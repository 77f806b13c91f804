"""The people who watch by name, and the queue that they form for the next seat.

Each node has a *bench*: the people at its own keyboard or phone who have no seat. A watcher tells
the node that it follows of its bench, and that node tells the other players in its status.

No clocks are compared. Whoever asks for a seat takes a *place* one above the highest that they can
see, and keeps it from node to node and from table to table. The queue is in the order of places.
"""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from lanplay.table.context import UNPLACED, Benched, TableContext
from lanplay.table.intents import AskForSeat, Person
from lanplay.table.lobby.plan import Arrival
from lanplay.table.view import LineupView, WatcherView
from lanplay.table.wire.codec import pack
from lanplay.table.wire.messages import (
    LAST_PLACE,
    MOST_NAMED,
    SIGNED_BYTES,
    Changes,
    Evening,
    Lineup,
    NamedWatcher,
    Status,
)
from lanplay.text.errors import LanplayError
from lanplay.text.names import free_name, name_length, shorten
from lanplay.text.phrase import Phrase
from lanplay.text.typed import fold

_ADDED_AT_SIGNING = 96
"""Bytes, for a status's number and `hears`."""


def own_bench(context: TableContext) -> tuple[NamedWatcher, ...]:
    key = context.key.public
    return tuple(NamedWatcher(one.name, key, one.place or None) for one in context.membership.bench)


def own_views(context: TableContext) -> tuple[WatcherView, ...]:
    return tuple(WatcherView(one.name, one.key, one.place, mine=True) for one in own_bench(context))


def watching_here(context: TableContext) -> tuple[NamedWatcher, ...]:
    """This node's own bench, and those of the watchers that follow it."""
    if not (context.membership.bench or context.followers):
        return ()
    return _in_order([*own_bench(context), *context.followers])


def with_watchers(status: Status, watchers: tuple[NamedWatcher, ...]) -> Status:
    """With as many of the first of them as fit in what may be signed."""
    for count in range(len(watchers), 0, -1):
        fuller = replace(status, watchers=watchers[:count])
        if len(pack(fuller)) + _ADDED_AT_SIGNING <= SIGNED_BYTES:
            return fuller
    return status


def listed_watchers(
    context: TableContext, told: Iterable[NamedWatcher], players: Sequence[str]
) -> tuple[WatcherView, ...]:
    """The queue and then the rest, safe to show. A name that is taken gets a number."""
    taken, views = list(players), []
    for one in _in_order(told):
        wanted = shorten(one.name)
        if name_length(wanted) and fold(wanted):
            taken.append(free_name(wanted, taken))
            views.append(WatcherView(taken[-1], one.key, one.place, one.key == context.key.public))
    return tuple(views)


def as_told(watchers: Iterable[WatcherView]) -> tuple[NamedWatcher, ...]:
    return tuple(NamedWatcher(one.name, one.key, one.place) for one in watchers)


def back_of(watchers: Iterable[WatcherView | NamedWatcher]) -> int:
    """The place for the next to ask, with room after it for all who may go out at a rematch."""
    return min(max((one.place or 0 for one in watchers), default=0) + 1, LAST_PLACE - MOST_NAMED)


def ask_for_seat(context: TableContext, intent: AskForSeat, seen: Sequence[WatcherView]) -> None:
    if not context.membership.bench:
        raise LanplayError(Phrase("Only someone who is watching by name can ask for a seat."))
    context.update_saved(
        bench=tuple(
            replace(one, place=(one.place or UNPLACED) if intent.wanted else None)
            for one in context.membership.bench
        )
    )
    take_places(context, seen)


def take_places(context: TableContext, seen: Sequence[WatcherView | NamedWatcher]) -> None:
    """For those on this node's bench who want a seat, and have no place yet."""
    back = back_of([*seen, *own_bench(context)])
    context.update_saved(
        bench=tuple(
            replace(one, place=back + at) if one.place == UNPLACED else one
            for at, one in enumerate(context.membership.bench)
        )
    )


def lineup_view(
    lineup: Lineup, players: Sequence[str], watchers: Sequence[WatcherView]
) -> LineupView:
    return LineupView(
        game=lineup.game,
        stay=lineup.stay,
        out=lineup.out,
        resting=lineup.resting,
        coming=tuple(one.name for one in watchers[: lineup.coming] if one.place),
        winner_stays=lineup.rule == "winner-stays",
        crowded=lineup.crowded,
        too_old=tuple(players[seat] for seat in lineup.too_old),
    )


def who_arrives(
    context: TableContext,
    changes: Changes,
    seated: Mapping[int, Person],
    watchers: Sequence[WatcherView],
    evening: Evening | None,
) -> Arrival:
    """Who of this node plays at the next table, and who is on its bench there."""
    known_as = {one.place: one.name for one in watchers if one.mine}
    people = [person for seat, person in seated.items() if seat not in changes.out]
    bench = []
    for one in context.membership.bench:
        if (context.key.public, one.place) in changes.come:
            people.append(Person(known_as.get(one.place, one.name), one.age, adjustable=True))
        else:
            bench.append(one)
    for seat, person in seated.items():
        if seat in changes.out:
            bench.append(Benched(person.name, person.age, changes.back + changes.out.index(seat)))
    return Arrival(tuple(people), tuple(bench), evening)


def _in_order(watchers: Iterable[NamedWatcher]) -> tuple[NamedWatcher, ...]:
    """One who is changing from one node to another is told of by both, and counts once."""
    ranked = sorted(watchers, key=lambda w: (w.place is None, w.place or 0, w.name, w.key))
    once: dict[tuple[bytes, str], NamedWatcher] = {}
    for one in ranked:
        once.setdefault((one.key, one.name), one)
    return tuple(once.values())[:MOST_NAMED]
