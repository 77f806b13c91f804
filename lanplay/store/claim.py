"""One process at a time may use a key, or two could each sign a different move for one turn."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from lanplay.store.home import cannot_write, write_private


class Claim:
    """Held through SQLite's own file lock, which works everywhere and dies with the process."""

    def __init__(self, home: Path, key: bytes, lock: sqlite3.Connection) -> None:
        self._home, self._key, self._lock = home, key, lock

    @classmethod
    def take(cls, home: Path, key: bytes) -> "Claim | None":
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
            raise cannot_write(home, str(error)) from None
        return cls(home, key, lock)

    def write_pem(self, pem: bytes) -> Path:
        """Python's TLS takes a private key only from a file."""
        return write_private(self._home, f"open/{self._key.hex()}.pem", pem)

    def release(self, for_good: bool) -> None:
        """The lock's file goes only with its key: another process may be about to open it."""
        stem = self._home / "open" / self._key.hex()
        with suppress(OSError):
            stem.with_suffix(".pem").unlink(missing_ok=True)
        self._lock.close()
        if for_good:
            with suppress(OSError):
                stem.with_suffix(".lock").unlink()
