"""Styled text, in lines."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from lanplay.text.width import columns, wrap


class Span(NamedTuple):
    text: str
    style: str = ""
    """See `lanplay.terminal.theme`."""
    key: str = ""
    """What a click on it presses."""


Line: TypeAlias = Sequence[Span]


class Button(NamedTuple):
    """A key hint, which can also be clicked."""

    label: str
    text: str
    key: str = ""


def width(line: Line) -> int:
    return sum(columns(span.text) for span in line)


def spread(left: Line, right: Line, room: int) -> Line:
    """One line with these at its two ends."""
    return [*left, Span(" " * max(room - width(left) - width(right), 1)), *right]


def flow(pieces: Iterable[Line], room: int) -> list[Line]:
    """The pieces side by side, in as many lines as it takes to keep each whole."""
    lines: list[Line] = []
    for piece in pieces:
        if lines and width(lines[-1]) + 1 + width(piece) <= room:
            lines[-1] = [*lines[-1], Span(" "), *piece]
        else:
            lines.append(piece)
    return lines


def paragraph(text: str, room: int, style: str = "", indent: int = 0) -> list[Line]:
    return [[Span(" " * indent), Span(row, style)] for row in wrap(text, room - indent)]


def heading(text: str) -> Line:
    return [Span(text, "accent bold")]


def buttons(each: Iterable[Button], gap: int = 2) -> Line:
    line: list[Span] = []
    for label, text, key in each:
        line += Span(label, "accent bold", key), Span(f" {text}", "", key), Span(" " * gap)
    return line[:-1]
