"""The *terms* on which each seat plays: its head start, and the help that it goes without.

Terms for a name that has no seat are a *promise*, which is kept when someone sits down under it.
That is how they come from the command line, follow a player to a rematch, and outlast a walk out.
"""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from lanplay.engine.game import AnyGame
from lanplay.table.opening import CheckedRoster
from lanplay.table.term_names import HEAD_START, HELPS, MOST_SEATS
from lanplay.table.wire.messages import ABILITIES, Promise, Seat
from lanplay.text.errors import LanplayError
from lanplay.text.names import shorten
from lanplay.text.phrase import Phrase, joined, listed, plural
from lanplay.text.typed import fold


class Terms(Struct, frozen=True):
    """Those that a new table begins with."""

    promised: tuple[Promise, ...] = ()
    no_help: bool = False
    clock: int = 0


def carried_terms(roster: CheckedRoster, game: AnyGame) -> Terms:
    """For a rematch. Another game counts points differently, so it has no head starts.

    Terms stay with the person who was dealt in, and not with a seat that has changed hands.
    """
    promised = (*(roster.unpacked.promised or ()), *promises_to(roster.unpacked.seats))
    carried = (
        replace(one, head_start=one.head_start * (game is roster.game), quiet=True)
        for one in promised
    )
    return Terms(tuple(carried), bool(roster.unpacked.no_help), roster.unpacked.clock or 0)


def promises_to(seats: Iterable[Seat]) -> tuple[Promise, ...]:
    return tuple(Promise(seat.name, seat.head_start or 0, seat.without) for seat in seats)


def settle_terms(
    seats: Sequence[Seat],
    terms: Terms,
    abilities: Mapping[bytes, tuple[str, ...] | UnsetType],
) -> tuple[tuple[Seat, ...], tuple[Promise, ...]]:
    """The seats with what is due to them, and the promises that are left."""
    promised = {
        fold(one.name): one for one in terms.promised if one.head_start or one.without is not UNSET
    }
    settled = []
    for seat in seats:
        promise = promised.pop(fold(seat.name), Promise(seat.name))
        can = abilities.get(seat.key, UNSET)
        choices = (seat.without, promise.without, HELPS if terms.no_help else UNSET)
        without = next((one for one in choices if one is not UNSET), UNSET)
        settled.append(
            replace(
                seat,
                can=can,
                head_start=promise.head_start or seat.head_start,
                without=without if "help" in (can or ()) else UNSET,
            )
        )
    left = sorted(promised.values(), key=lambda one: (one.quiet, not one.head_start))
    return tuple(settled), tuple(left[:MOST_SEATS])


def lacks_any(can: tuple[str, ...] | UnsetType, options: Iterable[str]) -> bool:
    """An option that is also one of `ABILITIES` needs that ability of every player."""
    return any(option in ABILITIES and option not in (can or ()) for option in options)


def check_able(seats: Sequence[Seat], options: Sequence[str]) -> None:
    for option in options:
        if names := [seat.name for seat in seats if lacks_any(seat.can, [option])]:
            raise LanplayError(too_old_for(option, names))


def too_old_for(ability: str, names: Sequence[str]) -> Phrase:
    what = {HEAD_START: Phrase("a head start"), "help": Phrase("limits on help")}
    return plural(
        "{names} has a lanplay that is too old for {what}, and must update first.",
        "{names} have a lanplay that is too old for {what}, and must update first.",
        len(names),
        names=listed(names),
        what=what.get(ability, ability),
    )


def room_with_option(game: AnyGame, options: frozenset[str], count: int) -> Phrase | None:
    """What would seat so many, if an option that is off would."""
    if not (needed := game.options_to_seat(count) - options):
        return None
    option, most = game.option_label(min(needed)), game.seats_with(needed)[-1]
    return Phrase("The option {option} seats up to {most}.", option=option, most=most)


def unclaimed(roster: CheckedRoster) -> Phrase | None:
    """At the deal: the head starts that were asked for, and that no one has."""
    left = [one for one in roster.unpacked.promised or () if one.head_start and not one.quiet]
    told = (
        Phrase(
            "{name} is not at the table, so their head start of {points} was not given.",
            name=shorten(one.name),
            points=one.head_start,
        )
        for one in left
    )
    return joined(told) if left else None
