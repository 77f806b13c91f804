"""Score sheets as they lie on disk: a row each, in a table that lanplay 1.0.0 never looks at.

A sheet is not signed, so its body begins with a SHA-256 of the rest. Its rowid is counted together
with those of `places`, which gives all saved games one order.
"""

import sqlite3
from hashlib import sha256

import msgspec
from msgspec import Struct

from lanplay.store.rows import SAVED_AS_A_TIME, UNKNOWN_TIME, Summary, decode

SHEETS_SCHEMA = """CREATE TABLE IF NOT EXISTS sheets (
    number INTEGER PRIMARY KEY, id BLOB NOT NULL UNIQUE, saved REAL NOT NULL, body BLOB NOT NULL)"""
ID_BYTES = 16
STEP_BYTES = 4
_CHECKSUM_BYTES = 32


class SheetBody(Struct, frozen=True, kw_only=True):
    """The field names are a file format."""

    id: bytes
    evening: bytes
    """The id of the evening's first sheet."""
    steps: bytes
    """A short hash for each saving so far. An earlier copy's are a prefix of these."""
    summary: Summary
    options: tuple[str, ...]
    head_starts: tuple[int, ...]
    first: int
    turns: tuple[str, ...]
    aside: tuple[str, ...]
    stopped: bool


class StoredSheet(Struct, frozen=True):
    """Backups hold these, so the field names are a file format."""

    id: bytes
    saved: float
    body: bytes


def store_sheet(body: SheetBody, saved: float) -> StoredSheet:
    data = msgspec.msgpack.encode(body)
    return StoredSheet(body.id, saved, sha256(data).digest() + data)


def read_sheet(stored: StoredSheet) -> SheetBody | None:
    """None if any of it is damaged."""
    body = _verified(stored)
    return body if body is not None and body.id == stored.id else None


def identify_sheet(stored: StoredSheet) -> tuple[bytes, str]:
    """The id and the name of a row, however damaged. The name is empty if it is lost."""
    if body := _verified(stored):
        return body.id, body.summary.name
    guess = decode(stored.body[_CHECKSUM_BYTES:], SheetBody)
    whole = stored.id if len(stored.id) == ID_BYTES else sha256(stored.id).digest()[:ID_BYTES]
    return whole, guess.summary.name if guess else ""


def select_sheets(db: sqlite3.Connection) -> dict[int, StoredSheet]:
    """By rowid, latest first."""
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'sheets'").fetchone():
        return {}
    # An id that is no blob would not be replaced by the next saving, so it counts as damaged.
    query = f"""SELECT rowid, CASE WHEN typeof(id) = 'blob' THEN id ELSE x'' END,
        {SAVED_AS_A_TIME}, coalesce(CAST(body AS BLOB), x'') FROM sheets ORDER BY rowid DESC"""
    return {
        number: StoredSheet(name, float(saved), body)
        for number, name, saved, body in db.execute(query, (UNKNOWN_TIME,))
    }


def _verified(stored: StoredSheet) -> SheetBody | None:
    checksum, data = stored.body[:_CHECKSUM_BYTES], stored.body[_CHECKSUM_BYTES:]
    return decode(data, SheetBody) if sha256(data).digest() == checksum else None
