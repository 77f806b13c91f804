"""Reading a database where nothing can be written: on a full disk, or a read-only one.

Even to read a WAL database, SQLite must write an index beside it. Told that the file is frozen it
writes nothing, but then it ignores the `-wal` file, where a crash leaves the latest moves. So both
files are read into memory, and the log's committed pages are laid over the database's, as a
checkpoint would. The format is fixed: https://sqlite.org/fileformat2.html#walformat
"""

import sqlite3
import struct
from pathlib import Path

from lanplay.store.home import KeepsChanging

SQLITE_MAGIC = b"SQLite format 3\0"
_WAL_HEADER, _FRAME_HEADER = 32, 24
_BYTE_ORDERS = {b"\x37\x7f\x06\x82": "<", b"\x37\x7f\x06\x83": ">"}
_TRIES = 5


def stamp(path: Path) -> object:
    """A value that changes when the database does."""
    found = [file.stat() for file in (path, _wal(path)) if file.exists()]
    return [(one.st_ino, one.st_size, one.st_mtime_ns) for one in found]


def open_snapshot(path: Path) -> sqlite3.Connection:
    """A copy in memory of all that was committed. Raises `OSError` or `sqlite3.Error`.

    This process must not have the database open, since closing a file drops its locks.
    """
    for _ in range(_TRIES):
        before = stamp(path)
        image = bytearray(path.read_bytes())
        try:
            log = _wal(path).read_bytes()
        except FileNotFoundError:
            log = b""
        if stamp(path) == before:
            break
    else:
        raise KeepsChanging
    db = sqlite3.connect(":memory:", isolation_level=None)
    if image:
        _apply(log, image)
        image[18:20] = b"\1\1"  # the mark of WAL mode, which a database in memory cannot have
        db.deserialize(image)
    return db


def _wal(path: Path) -> Path:
    return Path(f"{path.resolve()}-wal")


def _apply(log: bytes, image: bytearray) -> None:
    """Stops at the first frame that is torn, or is left over from before the log began again."""
    order = _BYTE_ORDERS.get(log[:4])
    if order is None or len(log) < _WAL_HEADER:
        return
    page_bytes, salt = int.from_bytes(log[8:12]), log[16:24]
    checksum = _checksum(log[:24], order, (0, 0))
    if checksum != struct.unpack(">II", log[24:32]):
        return
    frame_bytes, pending = _FRAME_HEADER + page_bytes, {}
    for start in range(_WAL_HEADER, len(log) - frame_bytes + 1, frame_bytes):
        number, pages_if_commit, its_salt, *its_sum = struct.unpack_from(">II8sII", log, start)
        page = log[start + _FRAME_HEADER : start + frame_bytes]
        checksum = _checksum(log[start : start + 8] + page, order, checksum)
        if its_salt != salt or tuple(its_sum) != checksum:
            return
        pending[number] = page
        if pages_if_commit:
            size = pages_if_commit * page_bytes
            image.extend(bytes(max(size - len(image), 0)))
            for number, page in pending.items():
                image[(number - 1) * page_bytes : number * page_bytes] = page
            del image[size:]
            pending.clear()


def _checksum(data: bytes, order: str, so_far: tuple[int, int]) -> tuple[int, int]:
    first, second = so_far
    for even, odd in struct.iter_unpack(f"{order}II", data):
        first = (first + even + second) & 0xFFFFFFFF
        second = (second + odd + first) & 0xFFFFFFFF
    return first, second
