"""The key of a guest in a lobby, kept in a file so that a restart comes back to the same seat.

From the deal on the key is in the database, and the file goes.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from lanplay.store.home import StoreError, write_private
from lanplay.store.key_lock import KeyLock
from lanplay.table.context import Membership, TableContext
from lanplay.table.intents import Person
from lanplay.table.wire.keys import Key
from lanplay.table.wire.messages import Hash, Sitter, TableId
from lanplay.text.typed import fold

_KEPT_SECONDS = 24 * 3600


class _Seat(msgspec.Struct, frozen=True):
    table: TableId
    private_key: Hash
    people: tuple[Sitter, ...]
    code: str | None


class KeptSeat:
    def __init__(self, home: Path, context: TableContext) -> None:
        self._home, self._context = home, context
        self._name = f"open/{context.key.public.hex()}.seat"
        self._people: tuple[Sitter, ...] | None = None

    def update(self, people: tuple[Sitter, ...]) -> None:
        """With nobody, the file goes for good: a key that has revealed a secret in one round
        must never come back without the pledge that goes with it."""
        if self._people not in (people, ()):
            self._people = people
            membership = self._context.membership
            seat = _Seat(membership.table, membership.private_key, people, membership.code)
            with suppress(StoreError, OSError):  # without the file, a restart is a newcomer
                if people:
                    write_private(self._home, self._name, msgspec.msgpack.encode(seat))
                else:
                    (self._home / self._name).unlink(missing_ok=True)


def tables(home: Path) -> frozenset[bytes]:
    """Those with a kept seat that no running lanplay sits in."""
    found = set()
    for seat in _seats(home):
        if lock := _lock(home, seat):
            lock.release(for_good=False)
            found.add(seat.table)
    return frozenset(found)


def take(home: Path, table: bytes, people: Sequence[Person]) -> tuple[Membership, KeyLock] | None:
    """These people's membership at that table. One taken under a mere default fits any name."""
    names = [fold(person.name) for person in people]
    there = [s for s in _seats(home) if s.table == table and len(s.people) == len(people)]
    same = [seat for seat in there if [fold(one.name) for one in seat.people] == names]
    for seat in same + [seat for seat in there if all(one.adjustable for one in seat.people)]:
        if lock := _lock(home, seat):
            return Membership(table, seat.private_key, seat.code), lock
    return None


def _lock(home: Path, seat: _Seat) -> KeyLock | None:
    return KeyLock.take(home, Key(seat.private_key).public)


def _seats(home: Path) -> Iterator[_Seat]:
    for path in sorted(home.glob("open/*.seat")):
        with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
            if time.time() - path.stat().st_mtime > _KEPT_SECONDS:
                path.unlink()
            else:
                yield msgspec.msgpack.decode(path.read_bytes(), type=_Seat)
