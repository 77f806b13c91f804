"""Styled text, and how to measure, cut and wrap it in any script."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from wcwidth import wcwidth

from lanplay.engine.text import clean


class Span(NamedTuple):
    text: str
    style: str = ""
    """See `lanplay.ui.look`."""
    key: str = ""
    """What a click on it presses."""


Line: TypeAlias = Sequence[Span]


class Button(NamedTuple):
    """A key hint, which can also be clicked."""

    label: str
    text: str
    key: str = ""


# Terminals disagree on the width of joined emoji, skin tones and emoji selectors. They all agree
# on the parts, so the parts are what is shown.
_UNSTEADY = re.compile(
    "[\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff]|\u200d(?=[\u2190-\u2bff\U0001f000-\U0001faff])"
)


@lru_cache(maxsize=4096)
def cells(text: str) -> tuple[str, ...]:
    """One string for each column. A wide character is followed by an empty one."""
    if not text.isprintable():
        text = " ".join(map(clean, text.split(" ")))
    found: list[str] = []
    for letter in _UNSTEADY.sub("", text):
        size = wcwidth(letter)
        if size > 0:
            found += (letter, "")[:size]
        elif size == 0 and found:
            found[-1 if found[-1] else -2] += letter
    return tuple(found)


def width(line: Line) -> int:
    return sum(len(cells(span.text)) for span in line)


def cut(text: str, room: int) -> str:
    """The text, with an ellipsis in place of what does not fit."""
    found = cells(text)
    if len(found) <= room:
        return text
    if room <= 0:
        return ""
    return "".join(found[: room - 1 if found[room - 1] else room - 2]) + "…"


def pad(text: str, room: int) -> str:
    """Exactly this wide."""
    text = cut(text, room)
    return text + " " * (room - len(cells(text)))


def spread(left: Line, right: Line, room: int) -> Line:
    """One line with these at its two ends."""
    return [*left, Span(" " * max(room - width(left) - width(right), 1)), *right]


def wrap(text: str, room: int) -> list[str]:
    """Lines no wider than the room. A word that is wider is broken."""
    room = max(room, 2)
    rows: list[str] = []
    row: tuple[str, ...] = ()
    for word in map(cells, text.split()):
        if row and len(row) + 1 + len(word) > room:
            rows.append("".join(row))
            row = ()
        row = (*row, " ", *word) if row else word
        while len(row) > room:
            at = room if row[room] else room - 1
            rows.append("".join(row[:at]))
            row = row[at:]
    return [*rows, "".join(row)]


def paragraph(text: str, room: int, style: str = "", indent: int = 0) -> list[Line]:
    return [[Span(" " * indent), Span(row, style)] for row in wrap(text, room - indent)]


def heading(text: str) -> Line:
    return [Span(text, "accent bold")]


def buttons(each: Iterable[Button], gap: int = 2) -> Line:
    line: list[Span] = []
    for label, text, key in each:
        line += Span(label, "accent bold", key), Span(f" {text}", "", key), Span(" " * gap)
    return line[:-1]
