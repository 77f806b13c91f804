"""What the commands share in printing."""

import json
import os
import sys
from collections.abc import Iterable, Sequence

from lanplay.text.width import columns, pad


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def print_notes(notes: Iterable[str]) -> None:
    """What the person should know beside the result, kept out of a script's way."""
    for note in notes:
        print(note, file=sys.stderr, flush=True)


def print_rows(rows: Sequence[Sequence[str]]) -> None:
    """In columns, which line up whatever script the names are in."""
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(pad, row, widths)).rstrip())


def has_screen() -> bool:
    """Whether there is a terminal that can be painted. Git Bash on Windows is none."""
    attached = all(stream.isatty() for stream in (sys.stdin, sys.stdout))
    return attached and os.environ.get("TERM", "").lower() not in ("dumb", "unknown")
