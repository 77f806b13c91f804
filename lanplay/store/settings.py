"""What a player has chosen, kept as `key: value` lines that a person can edit.

Saving changes only the lines of the settings that changed. So comments, keys from a newer lanplay
and lines that could not be understood all stay where they are.
"""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from lanplay.store.choices import CHOICES, Settings, read_choice, read_key
from lanplay.store.home import cause_of, replace_private
from lanplay.text.errors import LanplayError
from lanplay.text.names import read_name
from lanplay.text.phrase import Phrase, either
from lanplay.text.typed import clean, decode, quoted, split_lines

FILE_NAME = "settings.txt"
FILE_BYTES = 64_000

_KEYS = ("name", *CHOICES)
_ROW = re.compile(r'(?:[-–*•] ?)?["“]?([^\W\d_][\w -]*?)["”]?(?: ?[:：=,;] ?| )(.*)')
_COMMENT = re.compile(r'["“]?(?:[#＃;]|//).*|[\W_]*')
"""Or a line with no word on it, such as a rule or a spreadsheet's empty row."""
_TITLE = re.compile(r"\W*(?:\w+ ){0,2}settings\W*", re.IGNORECASE)
_IN_QUOTES = re.compile(r'["“„]((?:[^"]|"")*)["”“][ ,;]*(?:#.*)?')


def load_settings(home: Path) -> Settings:
    """Never raises: what cannot be read keeps its default, and is named in `problems`."""
    path = home / FILE_NAME
    try:
        return _read(_rows(path), path)
    except LanplayError as error:
        return Settings(problems=(error.phrase,))


def save_settings(home: Path, settings: Settings) -> None:
    """Raises `LanplayError`, and then the file is as it was."""
    path = home / FILE_NAME
    rows = _rows(path)
    saved = _read(rows, path)
    for key in _KEYS:
        value = getattr(settings, key)
        if value != getattr(saved, key):
            old = [at for at, row in enumerate(rows) if _split(row)[0] == key]
            rows = [row for at, row in enumerate(rows) if at not in old]
            if value is not None:
                rows.insert(old[0] if old else len(rows), f"{key}: {_quote(value)}")
    _write(home, rows)


def change_settings(home: Path, changes: Mapping[str, str]) -> None:
    """Saves these values, and keeps what another lanplay has saved meanwhile. Raises as above."""
    save_settings(home, replace(load_settings(home), **changes))


def settings_text(home: Path) -> str:
    """The whole file, for a backup. Raises `LanplayError`."""
    return "\n".join(_rows(home / FILE_NAME))


def add_settings(home: Path, text: str) -> list[str]:
    """Takes from another file's text each setting that has no line here, and gives their keys."""
    path = home / FILE_NAME
    ours, theirs = _rows(path), split_lines(text) if text else []
    sound = {_split(row)[0]: row for row in theirs if not _read([row], path).problems}
    present = {_split(row)[0] for row in ours}
    added = [key for key in _KEYS if key in sound and key not in present]
    rows = [*ours, *(sound[key] for key in added)] if ours else theirs
    if rows != ours:
        _write(home, rows)
    return added


def _write(home: Path, rows: list[str]) -> None:
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        replace_private(home / FILE_NAME, "".join(f"{row}\n" for row in rows).encode())
    except OSError as error:
        raise LanplayError(
            Phrase(
                "The settings could not be saved in {folder}: {cause}. "
                "Free some space there, or set LANPLAY_HOME to a folder that you can write to.",
                folder=str(home),
                cause=cause_of(error),
            )
        ) from None


def _rows(path: Path) -> list[str]:
    try:
        with path.open("rb") as file:
            data = file.read(FILE_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise LanplayError(
            Phrase(
                "{file} cannot be read: {cause}. Mend or delete it to keep your settings.",
                file=str(path),
                cause=cause_of(error),
            )
        ) from None
    text = decode(data).rstrip("\x1a\0")
    if len(data) > FILE_BYTES or "\0" in text or text.startswith("{\\rtf"):
        raise LanplayError(
            Phrase(
                "{file} is not a plain text file of settings, so it was left alone. "
                "Mend or delete it to keep your settings.",
                file=str(path),
            )
        )
    return split_lines(text.rstrip("\r\n")) if text.strip() else []


def _read(rows: list[str], path: Path) -> Settings:
    values: dict[str, Any] = {}
    problems = []
    for number, row in enumerate(rows, 1):
        key, text = _split(row)
        if key in _KEYS:
            try:
                values[key] = read_name(text) if key == "name" else read_choice(key, text)
            except LanplayError as error:
                problems.append(_at_line(path, number, error.phrase))
        elif not _COMMENT.fullmatch(line := clean(row)) and (values or not _TITLE.fullmatch(line)):
            problems.append(_at_line(path, number, _not_a_setting(line)))
    return Settings(**values, problems=tuple(problems))


def _at_line(path: Path, number: int, fault: Phrase) -> Phrase:
    return Phrase("{file}:{line}: {fault}", file=str(path), line=number, fault=fault)


def _not_a_setting(line: str) -> Phrase:
    from difflib import get_close_matches

    word, *value = re.split(" ?[:：=] ?", line, maxsplit=1)
    guesses = (read_key(word), _split(line)[0])
    close = [key for guess in guesses for key in get_close_matches(guess, _KEYS, 1, 0.7)]
    if close and read_key(line) == close[0]:
        return Phrase(
            "{text} has no value. Write it after a colon, as in `bell: off`.", text=quoted(line)
        )
    if close:
        return Phrase(
            "{text} is not a setting. Did you mean {setting}?", text=quoted(word), setting=close[0]
        )
    if word and value:
        return Phrase(
            "{text} is not a setting. Use {settings}.", text=quoted(word), settings=either(_KEYS)
        )
    return Phrase(
        "{text} is not a setting. Write one like `bell: off`, or start a note with #.",
        text=quoted(line),
    )


def _split(row: str) -> tuple[str, str]:
    match = _ROW.fullmatch(clean(row))
    if match is None:
        return "", ""
    if in_quotes := _IN_QUOTES.fullmatch(match[2]):
        return read_key(match[1]), in_quotes[1].replace('""', '"')
    return read_key(match[1]), match[2].split(" #")[0].rstrip(" ,;")


def _quote(value: str) -> str:
    return '"' + value.replace('"', '""') + '"' if re.search('[#"“„,;]', value) else value
