"""One process at a time may use a key, or two could each sign a different move for one turn."""

import shutil
import sqlite3
import tempfile
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path

from lanplay.store.home import StoreError, cannot_write, cause_of, open_private, write_private
from lanplay.text.causes import system_cause
from lanplay.text.phrase import Phrase

_IN_MEMORY = "/dev/shm"
"""Where Linux has room even when its one disk, with the temporary folder on it, is full."""


class KeyLock(ABC):
    """The right to use a key, until `release`."""

    @staticmethod
    def take(home: Path, key: bytes) -> "KeyLock | None":
        """None if the key is in use."""
        path = write_private(home, f"open/{key.hex()}.lock", None)
        lock = None
        try:
            lock = sqlite3.connect(path, timeout=0, isolation_level=None)
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if lock is not None:
                lock.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                return None
            raise cannot_write(home, system_cause(str(error))) from None
        return _Locked(home, key, lock)

    @staticmethod
    def unsaved(key: bytes) -> "KeyLock":
        """For a key that is never saved, which no one else can have. The home is not touched."""
        return _Unsaved(key)

    @abstractmethod
    def write_pem(self, pem: bytes) -> Path:
        """Python's TLS takes a private key only from a file."""

    @abstractmethod
    def release(self, for_good: bool) -> None:
        """The lock's file goes only with its key: another process may be about to open it."""


class _Locked(KeyLock):
    """Held through SQLite's own file lock, which works everywhere and dies with the process."""

    def __init__(self, home: Path, key: bytes, lock: sqlite3.Connection) -> None:
        self._home, self._key, self._lock = home, key, lock

    def write_pem(self, pem: bytes) -> Path:
        return write_private(self._home, f"open/{self._key.hex()}.pem", pem)

    def release(self, for_good: bool) -> None:
        stem = self._home / "open" / self._key.hex()
        with suppress(OSError):
            stem.with_suffix(".pem").unlink(missing_ok=True)
        self._lock.close()
        if for_good:
            with suppress(OSError):
                stem.with_suffix(".lock").unlink()


class _Unsaved(KeyLock):
    def __init__(self, key: bytes) -> None:
        self._key = key
        self._folder: str | None = None

    def write_pem(self, pem: bytes) -> Path:
        causes = []
        for parent in (None, _IN_MEMORY):
            self.release(for_good=True)
            try:
                self._folder = tempfile.mkdtemp(prefix="lanplay-", dir=parent)
                path = Path(self._folder, f"{self._key.hex()}.pem")
                with open_private(path, "wb") as file:
                    file.write(pem)
            except OSError as error:
                causes.append(cause_of(error))
            else:
                return path
        self.release(for_good=True)
        raise StoreError(
            Phrase(
                "A temporary file cannot be written: {cause}. "
                "Free some space, or set TMPDIR to a folder that you can write to.",
                cause=causes[0],
            )
        )

    def release(self, for_good: bool) -> None:
        if self._folder is not None:
            shutil.rmtree(self._folder, ignore_errors=True)
        self._folder = None
