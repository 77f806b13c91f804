"""The folder that holds everything, and the small files in it."""

import os
from pathlib import Path

from lanplay.engine.errors import LanplayError


class StoreError(LanplayError):
    """The home cannot be read or written. Nothing in it has been harmed."""


def find_home() -> Path:
    if chosen := os.environ.get("LANPLAY_HOME"):
        return Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111  (never raises)
    from platformdirs import user_data_path

    return user_data_path("lanplay", appauthor=False)


def cannot_write(home: Path, cause: str) -> StoreError:
    return StoreError(
        f"Nothing can be saved in {home}: {cause}. Every move made so far is safe. "
        "Free some space or make that folder writable, or set LANPLAY_HOME to another."
    )


def write_private(home: Path, name: str, data: bytes | None) -> Path:
    """Writes a file that only its owner can read. With no data, only sees that it exists."""
    path = home / name
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.parent.mkdir(mode=0o700, exist_ok=True)
        # Closing a file drops this process's locks on it, so one that exists is left unopened.
        if data is not None or not path.exists():
            mode = "ab" if data is None else "wb"
            with open(path, mode, opener=lambda file, flags: os.open(file, flags, 0o600)) as file:
                file.write(data or b"")
    except OSError as error:
        raise cannot_write(home, error.strerror or str(error)) from None
    return path
