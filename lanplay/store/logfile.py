"""The log file: what was refused or went wrong, for whoever is asked to find out why."""

import logging
from contextlib import suppress
from pathlib import Path

from lanplay.store.home import open_private

FILE_NAME = "lanplay.log"
_MOST_BYTES = 1_000_000


class LogFile(logging.Handler):
    """Never fails and never fills a disk: strangers can cause lines, so old ones make way."""

    def __init__(self, home: Path) -> None:
        super().__init__(logging.WARNING)
        self.setFormatter(logging.Formatter("%(asctime)s %(process)d %(name)s: %(message)s"))
        self._path = home / FILE_NAME

    def emit(self, record: logging.LogRecord) -> None:
        line = self.format(record).encode("unicode_escape").replace(b"\\n", b"\n  ") + b"\n"
        with suppress(OSError):
            with open_private(self._path, "ab") as file:
                file.write(line)
                full = file.tell() > _MOST_BYTES
            if full:
                self._path.replace(self._path.with_suffix(".log.old"))
