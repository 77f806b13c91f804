"""Standard input as lines, for plain mode and for `--json`."""

import sys
from collections.abc import Iterator
from typing import Any

LINE_BYTES = 4096
"""The rest of a longer line is dropped."""


def read_lines() -> Iterator[list[bytes]]:
    """The lines that each read completes. It blocks, so it is for a thread."""
    rest = b""
    while chunk := _read_some():
        *lines, rest = (line[:LINE_BYTES] for line in (rest + chunk).split(b"\n"))
        if lines:
            yield lines
    if rest:
        yield [rest]


def _read_some() -> bytes:
    # Beneath the buffer, whose lock would hang Python's exit while this thread waits for a line.
    stdin: Any = sys.stdin
    try:
        return stdin.buffer.raw.read(LINE_BYTES) or b"" if stdin else b""
    except OSError:
        return b""
