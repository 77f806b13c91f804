"""What the database holds, and reading it without trusting a byte of it.

SQLite lets any column hold any type, so rows come out as plain bytes (`StoredPlace`,
`StoredEntry`), which cannot fail. Each is then decoded alone, and a fault costs only that row.
"""

import sqlite3
import time
from typing import TypeVar

import msgspec
from msgspec import Struct

from lanplay.table.context import Membership
from lanplay.table.wire.messages import Signatures, SignedEntry

UNKNOWN_TIME = 253_402_300_800.0
"""Stands for a date that is no date. It is the year 10000, and so distrusted like any future."""
SAVED_AS_A_TIME = """CASE WHEN typeof(saved) IN ('real', 'integer') AND saved BETWEEN 0 AND ?1
    THEN saved ELSE ?1 END"""
"""SQL for a row's date. The query's first parameter must be `UNKNOWN_TIME`."""
_CLOCK_SLACK_SECONDS = 120

T = TypeVar("T")


class Summary(Struct, frozen=True):
    """Enough to list a game without replaying it."""

    name: str
    game: str
    players: tuple[str, ...]
    mine: tuple[int, ...]
    bots: tuple[int, ...]
    scores: tuple[int, ...]
    best_turns: tuple[int, ...]
    turn: int = 0
    moves: int = 0
    finished: bool = False
    head_starts: tuple[int, ...] = ()


class Contacts(Struct, frozen=True):
    """Where this node listened, and where the others were. Port 0 is a table with no network."""

    port: int = 0
    peers: tuple[tuple[bytes, tuple[str, ...]], ...] = ()


class Row(Struct, frozen=True):
    """One key's part in one table. Two nodes that share a home have a row each."""

    key: bytes
    place: Membership
    summary: Summary
    contacts: Contacts
    saved: float


class StoredPlace(Struct, frozen=True):
    """A `Row` as it lies on disk. Backups hold these, so the field names are a file format."""

    table: bytes
    key: bytes
    saved: float
    place: bytes
    summary: bytes
    contacts: bytes
    findable: bool = True
    """Whether the table and key are blobs. If not, saving would add a second row beside it."""


class StoredEntry(Struct, frozen=True, array_like=True):
    body: bytes
    signatures: bytes


_RELEASED_FIELDS: dict[type, set[str]] = {
    Membership: {
        "table",
        "private_key",
        "code",
        "bots",
        "host",
        "pledge",
        "opening",
        "signatures",
        "head",
        "refused",
        "delivered",
    },
    Summary: {"turn", "moves", "finished"},
    Contacts: {"port", "peers"},
}
"""Every release writes these. If one is missing its name is damaged, and its default would lie."""


def store_row(row: Row) -> StoredPlace:
    parts = map(msgspec.msgpack.encode, (row.place, row.summary, row.contacts))
    return StoredPlace(row.place.table, row.key, row.saved, next(parts), next(parts), next(parts))


def store_entry(entry: SignedEntry) -> StoredEntry:
    return StoredEntry(entry.body, msgspec.msgpack.encode(entry.signatures))


def decode(data: bytes, kind: type[T]) -> T | None:
    """None if the data is not a whole `kind`."""
    try:
        value = msgspec.msgpack.decode(data, type=kind)
        if fields := _RELEASED_FIELDS.get(kind):
            given = msgspec.msgpack.decode(data, type=dict[str, msgspec.Raw])
            if not given.keys() >= fields:
                return None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None
    return value


_SIGNATURES = msgspec.msgpack.Decoder(Signatures)


def decode_entry(stored: StoredEntry) -> SignedEntry | None:
    try:
        return SignedEntry(stored.body, _SIGNATURES.decode(stored.signatures))
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None


def is_believable(when: float) -> bool:
    """Whether something could really have been saved at that time."""
    return 0 <= when <= time.time() + _CLOCK_SLACK_SECONDS


def select_places(db: sqlite3.Connection, only: bytes | None = None) -> dict[int, StoredPlace]:
    """By rowid, latest first: all, or only one table's.

    Every release saves by replacing the row, which gives it the highest rowid. So that is the order
    of saving, whatever the clock said.
    """
    query = f"""SELECT rowid, {_as_bytes("table_id", "key", "place", "summary", "contacts")},
        {SAVED_AS_A_TIME}, typeof(table_id) = 'blob' AND typeof(key) = 'blob'
        FROM places WHERE ?2 IS NULL OR table_id = ?2 ORDER BY rowid DESC"""
    return {
        number: StoredPlace(table, key, float(saved), place, summary, contacts, bool(findable))
        for number, table, key, place, summary, contacts, saved, findable in db.execute(
            query, (UNKNOWN_TIME, only)
        )
    }


def select_entries(db: sqlite3.Connection, table: bytes) -> list[StoredEntry]:
    """Each after the one that it follows."""
    columns = _as_bytes("body", "signatures")
    query = f"SELECT {columns} FROM entries WHERE table_id = ? ORDER BY number"
    return [StoredEntry(*row) for row in db.execute(query, (table,))]


def _as_bytes(*columns: str) -> str:
    return ", ".join(f"coalesce(CAST({column} AS BLOB), x'')" for column in columns)
