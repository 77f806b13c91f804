"""The backup file: a line `lanplay backup 1`, a SHA-256 of that line and the rest, then msgpack.

Later formats keep the line and the checksum, so that a newer file is told from a damaged one.
"""

import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from fnmatch import fnmatch
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct

from lanplay.store import database, logfile, settings
from lanplay.store.home import DATABASE_FILE, cause_of, real_path, replace_private
from lanplay.store.rows import StoredEntry, StoredPlace, decode, select_entries, select_places
from lanplay.store.sheets import StoredSheet, select_sheets
from lanplay.store.snapshot import SQLITE_MAGIC, open_snapshot
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase
from lanplay.text.typed import clean

FORMAT = 1
_MAGIC = b"lanplay backup "
_ENVELOPE = re.compile(b"(%b([0-9]{1,9})\n)(.{32})" % _MAGIC, re.DOTALL)
_HOME_FILES = (
    DATABASE_FILE,
    f"{DATABASE_FILE}-*",
    settings.FILE_NAME,
    f"{logfile.FILE_NAME}*",
    "state-*.txt",
    "open",
)


class Backup(Struct, frozen=True):
    places: Sequence[StoredPlace]
    """Latest first."""
    entries: dict[bytes, list[StoredEntry]]
    """By table."""
    settings: str = ""
    sheets: Sequence[StoredSheet] = ()
    """Latest first."""

    @property
    def games(self) -> set[bytes]:
        return {*self.entries, *(sheet.id for sheet in self.sheets)}


class DamagedBackup(LanplayError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            Phrase(
                "The backup {file} is damaged or cut short, so nothing was restored. "
                "Copy it again, or use another backup.",
                file=_shown(path),
            )
        )


class NewerBackup(LanplayError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            Phrase(
                "The backup {file} is from a newer lanplay, so nothing was changed. "
                "Update lanplay, and try again.",
                file=_shown(path),
            )
        )


def read_backup(path: Path) -> Backup:
    """Also reads a plain copy of a database. Writes nothing, anywhere."""
    try:
        with path.open("rb") as file:
            start = file.read(len(SQLITE_MAGIC))
            if start.startswith(_MAGIC):
                return _unpack(start + file.read(), path)
        if start == SQLITE_MAGIC:
            return _read_database(path)
    except OSError as error:
        raise LanplayError(
            Phrase(
                "{file} cannot be read: {cause}. Give the path of a backup.",
                file=_shown(path),
                cause=cause_of(error),
            )
        ) from None
    raise _foreign(path)


def backup_to_replace(path: Path, home: Path) -> Backup | None:
    """What writing here would lose. Raises `LanplayError` if it is anything but an old backup."""
    if _belongs_to(home, path):
        raise LanplayError(
            Phrase(
                "{file} is one of lanplay's own files, so no backup was written. "
                "Give another name, best on another disk.",
                file=_shown(path),
            )
        )
    try:
        if not path.exists():
            return None
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(len(_MAGIC))
                if start in (b"", _MAGIC):
                    return _unpack(start + file.read(), path)
    except DamagedBackup:
        return None
    except OSError as error:
        raise _unwritable(path, error) from None
    raise LanplayError(
        Phrase(
            "{file} is there already and was not made by `lanplay backup`, so it was left "
            "alone. Give the name of a new file.",
            file=_shown(path),
        )
    )


def write_backup(path: Path, backup: Backup) -> None:
    """All or nothing."""
    line, body = b"%b%d\n" % (_MAGIC, FORMAT), msgspec.msgpack.encode(backup)
    try:
        replace_private(path, line + sha256(line + body).digest() + body)
    except OSError as error:
        raise _unwritable(path, error) from None


def _unpack(data: bytes, path: Path) -> Backup:
    envelope = _ENVELOPE.match(data)
    if envelope is None:
        raise DamagedBackup(path)
    line, version, checksum = envelope.groups()
    body = data[envelope.end() :]
    if sha256(line + body).digest() != checksum:
        raise DamagedBackup(path)
    if int(version) > FORMAT:
        raise NewerBackup(path)
    if (backup := decode(body, Backup)) is None:
        raise DamagedBackup(path)
    return backup


def _read_database(path: Path) -> Backup:
    try:
        with closing(open_snapshot(path)) as db:
            tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version < 1 or not tables >= {"places", "entries"}:
                raise _foreign(path)
            if version > database.SCHEMA_VERSION:
                raise NewerBackup(path)
            (page_bytes,) = db.execute("PRAGMA page_size").fetchone()
            whole = path.stat().st_size % page_bytes == 0
            if not whole or db.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise DamagedBackup(path)
            places = list(select_places(db).values())
            entries = {one.table: select_entries(db, one.table) for one in places}
            return Backup(places, entries, sheets=list(select_sheets(db).values()))
    except (sqlite3.Error, UnicodeDecodeError):
        raise DamagedBackup(path) from None


def _belongs_to(home: Path, path: Path) -> bool:
    """Also if it is not there yet, or is where a link in the home leads."""
    home, path = real_path(home), real_path(path)
    if path in (home, real_path(home / settings.FILE_NAME), real_path(home / DATABASE_FILE)):
        return True
    return path.is_relative_to(home) and any(
        fnmatch(path.relative_to(home).parts[0].lower(), name) for name in _HOME_FILES
    )


def _foreign(path: Path) -> LanplayError:
    return LanplayError(
        Phrase(
            "{file} is not a lanplay backup, so nothing was restored. "
            "Give a file made by `lanplay backup`, or a copy of lanplay.db.",
            file=_shown(path),
        )
    )


def _unwritable(path: Path, error: OSError) -> LanplayError:
    return LanplayError(
        Phrase(
            "The backup cannot be written to {file}: {cause}. "
            "Give a file in a folder that you can write to, on a disk with some space.",
            file=_shown(path),
            cause=cause_of(error),
        )
    )


def _shown(path: Path) -> str:
    return clean(str(path))
