"""What a player has chosen, kept as `key: value` lines that a person can edit.

Saving changes only the lines of the settings that changed. So comments, keys from a newer lanplay
and lines that could not be understood all stay where they are.
"""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct

from lanplay.engine.errors import LanplayError
from lanplay.engine.text import clean, decode, either, keyword, quoted, read_name, split_lines

FILE_NAME = "settings.txt"
FILE_BYTES = 64_000

CHOICES: Mapping[str, tuple[str, ...]] = {
    "colours": ("auto", "colour-blind", "true-colour", "256", "16", "none"),
    "background": ("auto", "dark", "light"),
    "shapes": ("auto", "symbols", "ascii"),
    "letters": ("auto", "on", "off"),
    "points": ("on", "off"),
    "celebrations": ("on", "off"),
    "bell": ("on", "off"),
}
"""Each setting but the name, and its values. The first is the default."""

_SYNONYMS = {"yes": "on", "true": "on", "no": "off", "false": "off"}
_ROW = re.compile(r'(?:[-–*•] ?)?["“]?([^\W\d_][\w -]*?)["”]?(?: ?[:：=,;] ?| )(.*)')
_IN_QUOTES = re.compile(r'["“„]((?:[^"]|"")*)["”“][ ,;]*(?:#.*)?')


class Settings(Struct, frozen=True):
    name: str | None = None
    colours: str = "auto"
    background: str = "auto"
    shapes: str = "auto"
    letters: str = "auto"
    points: str = "on"
    celebrations: str = "on"
    bell: str = "on"
    problems: tuple[str, ...] = ()
    """A sentence on each part of the file that was passed over. Never saved."""


def load_settings(home: Path) -> Settings:
    """Never raises: what cannot be read keeps its default, and is named in `problems`."""
    path = home / FILE_NAME
    try:
        return _read(_rows(path), path)
    except LanplayError as error:
        return Settings(problems=(str(error),))


def save_settings(home: Path, settings: Settings) -> None:
    """Raises `LanplayError`, and then the file is as it was."""
    path = home / FILE_NAME
    rows = _rows(path)
    saved = _read(rows, path)
    for key in ("name", *CHOICES):
        value = getattr(settings, key)
        if value != getattr(saved, key):
            old = [at for at, row in enumerate(rows) if _split(row)[0] == key]
            rows = [row for at, row in enumerate(rows) if at not in old]
            if value is not None:
                rows.insert(old[0] if old else len(rows), f"{key}: {_quote(value)}")
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        _replace(path, "".join(f"{row}\n" for row in rows).encode())
    except OSError as error:
        raise LanplayError(
            f"The settings could not be saved in {home}: {error.strerror}. "
            "Free some space there, or set LANPLAY_HOME to a folder that you can write to."
        ) from None


def _rows(path: Path) -> list[str]:
    try:
        with path.open("rb") as file:
            data = file.read(FILE_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise LanplayError(
            f"{path} cannot be read: {error.strerror}. Mend or delete it to keep your settings."
        ) from None
    text = decode(data).rstrip("\x1a\0")
    if len(data) > FILE_BYTES or "\0" in text or text.startswith("{\\rtf"):
        raise LanplayError(
            f"{path} is not a plain text file of settings, so it was left alone. "
            "Mend or delete it to keep your settings."
        )
    return split_lines(text.rstrip("\r\n")) if text.strip() else []


def _read(rows: list[str], path: Path) -> Settings:
    values: dict[str, Any] = {}
    problems = []
    for number, row in enumerate(rows, 1):
        key, text = _split(row)
        if key == "name" or key in CHOICES:
            try:
                values[key] = read_name(text) if key == "name" else read_choice(key, text)
            except LanplayError as error:
                problems.append(f"{path}:{number}: {error}")
    return Settings(**values, problems=tuple(problems))


def read_key(text: str) -> str:
    """A setting's name as it is stored, however it was spelt."""
    return keyword(text).replace("color", "colour")


def read_choice(key: str, text: str) -> str:
    word = read_key(text)
    for choice in CHOICES[key]:
        if keyword(choice) in (word, _SYNONYMS.get(word)):
            return choice
    raise LanplayError(f"{quoted(text)} is not a choice for {key}. Use {either(CHOICES[key])}.")


def _split(row: str) -> tuple[str, str]:
    match = _ROW.fullmatch(clean(row))
    if match is None:
        return "", ""
    if in_quotes := _IN_QUOTES.fullmatch(match[2]):
        return read_key(match[1]), in_quotes[1].replace('""', '"')
    return read_key(match[1]), match[2].split(" #")[0].rstrip(" ,;")


def _quote(value: str) -> str:
    return '"' + value.replace('"', '""') + '"' if re.search('[#"“„,;]', value) else value


def _replace(path: Path, data: bytes) -> None:
    # The link is followed, so that a file kept among someone's dotfiles stays there.
    path = path.resolve()
    draft = path.with_name(f"{path.name}.{os.getpid()}.new")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise
