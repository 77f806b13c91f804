"""What one game becomes when a backup's copy meets the home's. Nothing here writes.

Entries are signed and named by their hashes, so the two logs are simply united. Only a seat's head
needs a choice. It moves on if the backup's follows from it, and otherwise stays: the home is ahead,
or was played on along another line. A seat whose own row or line is damaged takes the backup's,
and then as many of the home's later moves as still follow.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from lanplay.engine.catalogue import Catalogue
from lanplay.node.checking import Reading, open_place, read_place
from lanplay.store.database import Mended
from lanplay.store.rows import (
    StoredEntry,
    StoredPlace,
    Summary,
    decode,
    decode_entry,
    is_believable,
    store_row,
)
from lanplay.table.context import Membership
from lanplay.table.log import Log, entry_id
from lanplay.table.opening import CheckedOpening
from lanplay.table.wire.codec import BadMessage
from lanplay.text.errors import LanplayError

Outcome: TypeAlias = Literal[
    "unchanged", "added", "extended", "mended", "partly-mended", "diverged", "open"
]
_GRAVEST_LAST: tuple[Outcome, ...] = (
    "unchanged",
    "extended",
    "mended",
    "diverged",
    "partly-mended",
)


class Copy(Struct, frozen=True):
    """One game, as a home or a backup holds it."""

    places: Sequence[StoredPlace]
    entries: Sequence[StoredEntry]
    spare: Sequence[StoredEntry] = ()


class Merge(Struct, frozen=True):
    outcome: Outcome
    entries: Mended | None = None
    """None if they stay as they are."""
    places: Sequence[tuple[StoredPlace | None, StoredPlace]] = ()
    """Each new row, after the one that it replaces."""

    @property
    def changes(self) -> bool:
        return self.entries is not None or bool(self.places)


def merge(ours: Copy, theirs: Copy, catalogue: Catalogue) -> Merge:
    """`theirs` has been verified. `ours` may be damaged in any way."""
    if ours.entries == theirs.entries and set(ours.places) == set(theirs.places):
        return Merge("unchanged")
    if not ours.places and not ours.entries:
        return Merge("added", Mended(theirs.entries), [(None, one) for one in theirs.places])
    sound: dict[StoredPlace, Reading] = {}
    for stored in ours.places:
        with suppress(BadMessage):
            sound[stored] = read_place(stored)
    offers, logs = [read_place(stored) for stored in theirs.places], {}
    for opening in {one.place.opening for one in (*offers, *sound.values())}:
        if opening is not None:
            with suppress(BadMessage, LanplayError):
                logs[opening] = Log(CheckedOpening(opening, catalogue))
    entries = _unite([*ours.entries, *theirs.entries, *ours.spare], list(logs.values()))
    rewritten = entries.sound != ours.entries
    outcomes: list[Outcome] = ["unchanged"]
    if rewritten:
        outcomes.append(
            "extended" if entries.sound[: len(ours.entries)] == ours.entries else "mended"
        )
    places, backed_up = [], {entry_id(one.body) for one in theirs.entries}
    for offer in offers:
        old = _counterpart(offer, ours.places, sound)
        held = None if old is None else sound.get(old)
        log = logs.get(offer.place.opening or b"")
        outcome = _compare(held, offer, log) if old else "extended"
        if held is not None and outcome in ("unchanged", "diverged"):
            chosen = held
        else:
            chosen = replace(offer, place=_furthest(offer.place, log, backed_up))
        try:
            row = open_place(chosen, entries.sound, catalogue).row
        except (BadMessage, LanplayError):
            continue  # another deal, of which the backup knows nothing
        before = None if old is None else decode(old.summary, Summary)
        if chosen is not held or row.summary != before:
            dates = [one.saved for one in (old, offer.stored) if one and is_believable(one.saved)]
            places.append((old, store_row(replace(row, saved=max(dates, default=row.saved)))))
            if outcome == "unchanged":
                outcome = "mended"
            elif outcome == "mended" and before is not None and before.moves > row.summary.moves:
                outcome = "partly-mended"
        outcomes.append(outcome)
    outcome = max(outcomes, key=_GRAVEST_LAST.index) if ours.places else "added"
    return Merge(outcome, entries if rewritten else None, places)


def _unite(pending: Sequence[StoredEntry], logs: Sequence[Log]) -> Mended:
    """In the order given, but for those that must wait for the entry that they follow."""
    sound: dict[bytes, StoredEntry] = {}
    while True:
        count = len(sound)
        for stored in pending:
            with suppress(BadMessage):
                if (entry := decode_entry(stored)) and any(log.add(entry) for log in logs):
                    sound[entry_id(stored.body)] = stored
        pending = [stored for stored in pending if entry_id(stored.body) not in sound]
        if len(sound) == count:
            return Mended(list(sound.values()), pending)


def _counterpart(
    offer: Reading, places: Sequence[StoredPlace], sound: dict[StoredPlace, Reading]
) -> StoredPlace | None:
    """The home's row for the same seat, known by whichever half of its key is whole."""
    key, private = offer.stored.key, offer.place.private_key
    found = [one for one in places if one.key == key or private in one.place]
    return max(found, key=sound.__contains__, default=None)


def _compare(held: Reading | None, offer: Reading, log: Log | None) -> Outcome:
    if held is None:
        return "mended"
    ours, theirs = held.place, offer.place
    if log is None:
        return "unchanged"
    if ours.opening != theirs.opening:
        return "extended" if ours.opening is None else "diverged"
    if ours.head is None or theirs.head is None:
        return "extended" if len(theirs.signatures) > len(ours.signatures) else "unchanged"
    if ours.head not in log.positions:
        return "mended"
    here, there = log.find(ours.head), log.find(theirs.head)
    if here.holds(there):
        return "unchanged"
    refused = any(position.id in ours.refused for position in there.back())
    return "extended" if there.holds(here) and not refused else "diverged"


def _furthest(place: Membership, log: Log | None, backed_up: set[bytes]) -> Membership:
    """The backup's place, moved on through the later entries that only the home has."""
    if log is None or place.head is None:
        return place
    reached = {place.head: log.find(place.head)}
    for position in log.positions.values():
        follows = position.parent is not None and position.parent.id in reached
        if follows and position.id not in backed_up and position.id not in place.refused:
            reached[position.id] = position
    return replace(place, head=max(reached.values(), key=lambda at: (at.finished, at.depth)).id)
