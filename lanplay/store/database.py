"""Saved tables, in SQLite. Entries are kept as the exact bytes that were signed, and for ever."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct

from lanplay.store.home import StoreError, cannot_write, write_private
from lanplay.table.desk import Place
from lanplay.table.log import entry_id
from lanplay.table.messages import Signatures, SignedEntry

FILE_NAME = "lanplay.db"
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


class Contacts(Struct, frozen=True):
    """Where this node listened, and where the others were. Port 0 is a table with no network."""

    port: int = 0
    peers: tuple[tuple[bytes, tuple[str, ...]], ...] = ()


class Row(Struct, frozen=True):
    """One key's part in one table. Two nodes that share a home have a row each."""

    key: bytes
    place: Place
    summary: Summary
    contacts: Contacts
    saved: float


class Database:
    """Every method raises `StoreError` if the disk or the file lets it down."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.path = home / FILE_NAME
        self._connection: sqlite3.Connection | None = None
        self._writable = False

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
        self._connection, self._writable = None, False

    def prepare(self) -> None:
        """Makes sure now, before anyone is kept waiting, that a game could be saved."""
        with self._transaction():
            pass

    def save(self, row: Row, entries: Sequence[SignedEntry]) -> None:
        """All or nothing, and on the disk itself before this returns."""
        table, encode = row.place.table, msgspec.msgpack.encode
        with self._transaction() as db:
            db.executemany(
                "INSERT OR IGNORE INTO entries VALUES (NULL, ?, ?, ?, ?)",
                [
                    (table, entry_id(entry.body), entry.body, encode(entry.signatures))
                    for entry in entries
                ],
            )
            db.execute(
                "INSERT OR REPLACE INTO places VALUES (?, ?, ?, ?, ?, ?)",
                (table, row.key, row.saved, *map(encode, (row.place, row.summary, row.contacts))),
            )

    def forget(self, table: bytes, key: bytes) -> None:
        """For a table that never began."""
        with self._transaction() as db:
            db.execute("DELETE FROM places WHERE table_id = ? AND key = ?", (table, key))

    def rows(self) -> list[Row]:
        """Latest first."""
        decode = msgspec.msgpack.decode
        query = "SELECT key, place, summary, contacts, saved FROM places ORDER BY saved DESC"
        with self._explained():
            return [
                Row(
                    key,
                    decode(place, type=Place),
                    decode(summary, type=Summary),
                    decode(contacts, type=Contacts),
                    msgspec.convert(saved, float),
                )
                for key, place, summary, contacts, saved in self._read(query)
            ]

    def entries(self, table: bytes) -> list[SignedEntry]:
        """Each after the one that it follows."""
        query = "SELECT body, signatures FROM entries WHERE table_id = ? ORDER BY number"
        with self._explained():
            return [
                SignedEntry(
                    msgspec.convert(body, bytes),
                    msgspec.msgpack.decode(signatures, type=Signatures),
                )
                for body, signatures in self._read(query, table)
            ]

    def damaged(self, cause: str) -> StoreError:
        return StoreError(
            f"The saved games in {self.path} are damaged: {cause}. The file was left as it is. "
            "Put back a backup, or move the file away to start afresh."
        )

    def _read(self, query: str, *values: bytes) -> list[tuple]:  # type: ignore[type-arg]
        if self._connection is None:
            if not self.path.exists():
                return []
            try:
                self._connect("rw")
            except sqlite3.OperationalError:
                # Even a reader must create files beside a WAL database, unless told it is frozen.
                if Path(f"{self.path}-wal").exists():
                    raise
                self._connect("ro&immutable=1")
        assert self._connection is not None
        if self._version(self._connection) == 0:
            return []
        return self._connection.execute(query, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._explained():
            if not self._writable:
                self._open_for_writing()
            assert self._connection is not None
            with self._connection as db:
                db.execute("BEGIN IMMEDIATE")
                yield db

    def _open_for_writing(self) -> None:
        self.close()
        write_private(self.home, FILE_NAME, None)
        db = self._connect("rw")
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
        self._writable = True

    def _connect(self, mode: str) -> sqlite3.Connection:
        uri = f"{self.path.as_uri()}?mode={mode}"
        db = sqlite3.connect(uri, uri=True, timeout=_BUSY_SECONDS, isolation_level=None)
        try:
            self._version(db)
        except BaseException:
            db.close()
            raise
        self._connection = db
        return db

    def _version(self, db: sqlite3.Connection) -> int:
        """0 for a database with nothing in it yet."""
        version, tables = db.execute(
            "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        ).fetchone()
        if version > SCHEMA_VERSION:
            raise StoreError(
                f"The saved games in {self.path} are from a newer lanplay, and were left as they "
                "are. Update lanplay, or set LANPLAY_HOME to another folder."
            )
        if version <= 0 and tables:
            raise self.damaged("it is some other program's database")
        return int(version)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
                raise self.damaged(str(error)) from None
            raise cannot_write(self.home, str(error)) from None
        except OSError as error:
            raise cannot_write(self.home, error.strerror or str(error)) from None
        except (msgspec.DecodeError, UnicodeDecodeError, TypeError):
            raise self.damaged("a saved table cannot be read") from None
