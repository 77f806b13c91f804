"""Saved tables, in SQLite. Entries are kept as the exact bytes that were signed, and for ever."""

import heapq
import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import inf
from pathlib import Path
from typing import TypeAlias
from urllib.parse import quote

from msgspec import Struct

from lanplay.store.home import DATABASE_FILE, StoreError, cannot_write, cause_of, write_private
from lanplay.store.rows import (
    Row,
    StoredEntry,
    StoredPlace,
    decode,
    decode_entry,
    is_believable,
    select_entries,
    select_places,
    store_entry,
    store_row,
)
from lanplay.store.sheets import SHEETS_SCHEMA, StoredSheet, identify_sheet, select_sheets
from lanplay.store.snapshot import open_snapshot, stamp
from lanplay.table.context import Membership
from lanplay.table.log import entry_id
from lanplay.table.wire.messages import SignedEntry
from lanplay.text.causes import system_cause
from lanplay.text.phrase import Phrase

SCHEMA_VERSION = 1
_BUSY_SECONDS = 10.0
_SCHEMA = (
    """CREATE TABLE places (
        table_id BLOB NOT NULL, key BLOB NOT NULL, saved REAL NOT NULL,
        place BLOB NOT NULL, summary BLOB NOT NULL, contacts BLOB NOT NULL,
        PRIMARY KEY (table_id, key))""",
    """CREATE TABLE entries (
        number INTEGER PRIMARY KEY, table_id BLOB NOT NULL, id BLOB NOT NULL,
        body BLOB NOT NULL, signatures BLOB NOT NULL,
        UNIQUE (table_id, id))""",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)
_SPARE = b" spare"
"""Added to a table's id, to keep entries that fit nowhere out of its way."""
_NO_ROOM = (
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
)
_NEXT_POSITION = """SELECT 1 + max(
    (SELECT coalesce(max(rowid), 0) FROM places), (SELECT coalesce(max(rowid), 0) FROM sheets))"""

StoredGame: TypeAlias = StoredPlace | StoredSheet


class DamagedFile(StoreError):
    """Some of the database cannot be read, however often it is tried."""


class Mended(Struct, frozen=True):
    """All of a table's entries, as they are to be after a restore."""

    sound: Sequence[StoredEntry]
    spare: Sequence[StoredEntry] = ()
    """Damaged, or after a damaged one. A later backup may yet fill the gap."""


class Database:
    """Every method raises `StoreError` if the disk or the file lets it down."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.path = home / DATABASE_FILE
        self._connection: sqlite3.Connection | None = None
        self._writable = False
        self._openings = 0
        self._snapshot_of: object = None
        """The stamp of the files, if the connection is to a copy of them in memory."""

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
        self._connection, self._writable, self._snapshot_of = None, False, None

    def prepare(self) -> None:
        """Makes sure now, before anyone is kept waiting, that a game could be saved."""
        with self._transaction():
            pass

    def save(self, row: Row, entries: Sequence[SignedEntry]) -> None:
        """All or nothing, and on the disk itself before this returns."""
        with self._transaction() as db:
            _insert_entries(db, row.place.table, [store_entry(entry) for entry in entries])
            # Serving a finished game's end is not playing it, and makes it no more recent.
            if not (row.summary.finished and _update_if_unmoved(db, row)):
                _insert_place(db, store_row(row))

    def save_sheet(self, sheet: StoredSheet) -> None:
        """As `save`."""
        with self._transaction() as db:
            # Its own old row is not counted, so the rowids stay near those that 1.0.0 would give.
            db.execute("DELETE FROM sheets WHERE id = ?", (sheet.id,))
            _insert_sheet(db, sheet)

    def delete_sheet(self, sheet: bytes) -> None:
        """Sound or not."""
        with self._transaction() as db:
            db.execute("PRAGMA secure_delete = ON")
            its = [(n,) for n, one in select_sheets(db).items() if identify_sheet(one)[0] == sheet]
            db.executemany("DELETE FROM sheets WHERE rowid = ?", its)

    def forget(self, table: bytes, key: bytes) -> None:
        """For a table that never began."""
        with self._transaction() as db:
            db.execute("DELETE FROM places WHERE table_id = ? AND key = ?", (table, key))

    def delete(self, table: bytes, is_its: Callable[[StoredPlace], bool]) -> None:
        """A whole game. Its places are picked by a test, since any column of one may be damaged."""
        with self._transaction() as db:
            db.execute("PRAGMA secure_delete = ON")
            numbers = [(number,) for number, one in select_places(db).items() if is_its(one)]
            db.executemany("DELETE FROM places WHERE rowid = ?", numbers)
            db.execute(
                "DELETE FROM entries WHERE CAST(table_id AS BLOB) IN (?, ?)",
                (table, table + _SPARE),
            )

    def merge(
        self,
        entries: Mapping[bytes, Mended],
        places: Sequence[tuple[StoredGame | None, StoredGame]],
    ) -> None:
        """Puts in what a backup adds, all or nothing.

        `places` are latest first, each after the one that it replaces, and so are the sheets among
        them. They keep their order, as the home's keep theirs, and dates decide only how the lists
        interleave.
        """
        with self._transaction() as db:
            for table, mended in entries.items():
                for name, part in ((table, mended.sound), (table + _SPARE, mended.spare)):
                    db.execute("DELETE FROM entries WHERE table_id = ?", (name,))
                    _insert_entries(db, name, part)
            ours, theirs = _select_games(db), []
            numbers = {one: number for number, one in ours.items()}
            for old, new in places:
                if old in numbers and not old.saved < new.saved:
                    ours[numbers[old]] = new
                else:
                    theirs.append(new)
                    if old in numbers:
                        del ours[numbers[old]]
            order = heapq.merge(
                [(_date(one, inf), number, one) for number, one in ours.items()],
                [(_date(one, 0), None, one) for one in theirs if isinstance(one, StoredPlace)],
                [(_date(one, 0), None, one) for one in theirs if isinstance(one, StoredSheet)],
                key=lambda item: -item[0],
            )
            replaced = {numbers[old] for old, _ in places if old in numbers}
            for rowid, kind in replaced:
                db.execute(f"DELETE FROM {kind} WHERE rowid = ?", (rowid,))
            top = max((rowid for rowid, _ in numbers.values()), default=0)
            for position, (_, number, one) in enumerate(reversed(list(order)), top + 1):
                if number is not None and number not in replaced:
                    rowid, kind = number
                    db.execute(f"UPDATE {kind} SET rowid = ? WHERE rowid = ?", (position, rowid))
                elif isinstance(one, StoredSheet):
                    _insert_sheet(db, one, position)
                else:
                    _insert_place(db, one, position)

    def games(self) -> list[StoredGame]:
        """Places and sheets, latest first, sound or not."""
        with self._reading() as db:
            return [] if db is None else list(_select_games(db).values())

    def sheets(self) -> list[StoredSheet]:
        """Latest first, sound or not."""
        with self._reading() as db:
            return [] if db is None else list(select_sheets(db).values())

    def places(self, table: bytes | None = None) -> list[StoredPlace]:
        """Latest first, sound or not."""
        with self._reading() as db:
            return [] if db is None else list(select_places(db, table).values())

    def stored_entries(self, table: bytes) -> list[StoredEntry]:
        with self._reading() as db:
            return [] if db is None else select_entries(db, table)

    def spare_entries(self, table: bytes) -> list[StoredEntry]:
        return self.stored_entries(table + _SPARE)

    def entries(self, table: bytes) -> list[SignedEntry]:
        """Each after the one that it follows. Any that cannot be decoded is left out."""
        return [entry for one in self.stored_entries(table) if (entry := decode_entry(one))]

    def edition(self) -> object:
        """A value that changes whenever anyone saves."""
        with self._reading() as db:
            if db is None:
                return None
            return self._openings, db.total_changes, db.execute("PRAGMA data_version").fetchone()

    def _damaged(self, cause: Phrase) -> DamagedFile:
        return DamagedFile(
            Phrase(
                "The saved games in {file} are damaged: {cause}. The file was left as it is. "
                "Move it away to start afresh, and then `lanplay restore FILE` puts back a backup.",
                file=str(self.path),
                cause=cause,
            )
        )

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection | None]:
        """None if nothing was ever saved."""
        with self._explained(self._cannot_read):
            if self._snapshot_of is not None and self._snapshot_of != stamp(self.path):
                self.close()
            if self._connection is None and self.path.exists():
                self._open_for_reading()
            db = self._connection
            yield db if db is not None and self._version(db) else None

    def _open_for_reading(self) -> None:
        try:
            self._connect()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF not in _NO_ROOM:
                raise
            files = stamp(self.path)
            self._adopt(open_snapshot(self.path))
            self._snapshot_of = files

    def _cannot_read(self, cause: Phrase) -> StoreError:
        return StoreError(
            Phrase(
                "The saved games in {file} cannot be read: {cause}. "
                "See that the file is yours to read, or set LANPLAY_HOME to another folder.",
                file=str(self.path),
                cause=cause,
            )
        )

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._explained(lambda cause: cannot_write(self.home, cause)):
            if not self._writable:
                self._open_for_writing()
            assert self._connection is not None
            with self._connection as db:
                db.execute("BEGIN IMMEDIATE")
                yield db

    def _open_for_writing(self) -> None:
        self.close()
        write_private(self.home, DATABASE_FILE, None)
        db = self._connect()
        # Changing the journal mode ignores the busy timeout, and two nodes may start together.
        deadline = time.monotonic() + _BUSY_SECONDS
        while True:
            try:
                db.execute("PRAGMA journal_mode = WAL")
                break
            except sqlite3.OperationalError as error:
                if (
                    error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY
                    or time.monotonic() > deadline
                ):
                    raise
                time.sleep(0.01)
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # on macOS, plain fsync stops at the drive's cache
        with db:
            db.execute("BEGIN IMMEDIATE")
            # Setting the version even when it is unchanged proves that the file can be written.
            for statement in _SCHEMA if self._version(db) == 0 else _SCHEMA[-1:]:
                db.execute(statement)
            db.execute(SHEETS_SCHEMA)
        self._writable = True

    def _connect(self) -> sqlite3.Connection:
        # Slashes are quoted too: SQLite refuses a URI with a host, which is how a share's reads.
        uri = f"file:{quote(os.fsencode(self.path), safe='')}?mode=rw"
        db = sqlite3.connect(uri, uri=True, timeout=_BUSY_SECONDS, isolation_level=None)
        return self._adopt(db)

    def _adopt(self, db: sqlite3.Connection) -> sqlite3.Connection:
        try:
            self._version(db)
        except BaseException:
            db.close()
            raise
        self._connection = db
        self._openings += 1
        return db

    def _version(self, db: sqlite3.Connection) -> int:
        """0 for a database with nothing in it yet."""
        version, tables = db.execute(
            "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        ).fetchone()
        if version > SCHEMA_VERSION:
            raise StoreError(
                Phrase(
                    "The saved games in {file} are from a newer lanplay, and were left as they "
                    "are. Update lanplay, or set LANPLAY_HOME to another folder.",
                    file=str(self.path),
                )
            )
        if version <= 0 and tables:
            raise self._damaged(Phrase("it is some other program's database"))
        return int(version)

    @contextmanager
    def _explained(self, failure: Callable[[Phrase], StoreError]) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
                raise self._damaged(system_cause(str(error))) from None
            raise failure(system_cause(str(error))) from None
        except OSError as error:
            raise failure(cause_of(error)) from None
        except UnicodeDecodeError:
            raise self._damaged(Phrase("its list of tables cannot be read")) from None


def _insert_entries(db: sqlite3.Connection, table: bytes, entries: Sequence[StoredEntry]) -> None:
    db.executemany(
        "INSERT OR IGNORE INTO entries VALUES (NULL, ?, ?, ?, ?)",
        [(table, entry_id(entry.body), entry.body, entry.signatures) for entry in entries],
    )


def _insert_place(db: sqlite3.Connection, one: StoredPlace, position: int | None = None) -> None:
    """With no position, it becomes the latest."""
    position = position or db.execute(_NEXT_POSITION).fetchone()[0]
    db.execute(
        "INSERT OR REPLACE INTO places (rowid, table_id, key, saved, place, summary, contacts) "
        "VALUES (?, ?, ?, ?, ?, ?, ?)",
        (position, one.table, one.key, one.saved, one.place, one.summary, one.contacts),
    )


def _insert_sheet(db: sqlite3.Connection, one: StoredSheet, position: int | None = None) -> None:
    position = position or db.execute(_NEXT_POSITION).fetchone()[0]
    db.execute(
        "INSERT OR REPLACE INTO sheets VALUES (?, ?, ?, ?)", (position, one.id, one.saved, one.body)
    )


def _select_games(db: sqlite3.Connection) -> dict[tuple[int, str], StoredGame]:
    """By rowid and SQL table, latest first. Only 1.0.0 repeats a sheet's rowid, and later."""
    rows: list[tuple[tuple[int, str], StoredGame]] = [
        *(((rowid, "places"), one) for rowid, one in select_places(db).items()),
        *(((rowid, "sheets"), one) for rowid, one in select_sheets(db).items()),
    ]
    return dict(sorted(rows, key=lambda row: -row[0][0]))


def _update_if_unmoved(db: sqlite3.Connection, row: Row) -> bool:
    """Saves the row where it stands, with its old date, if its head is the one already saved."""
    new, where = store_row(row), "WHERE table_id = ? AND key = ?"
    query = f"SELECT CAST(place AS BLOB) FROM places {where}"
    found = db.execute(query, (new.table, new.key)).fetchone()
    old = found and decode(found[0], Membership)
    if not old or old.head != row.place.head:
        return False
    db.execute(
        f"UPDATE places SET saved = min(saved, ?), place = ?, summary = ?, contacts = ? {where}",
        (new.saved, new.place, new.summary, new.contacts, new.table, new.key),
    )
    return True


def _date(place: StoredGame, otherwise: float) -> float:
    return place.saved if is_believable(place.saved) else otherwise
