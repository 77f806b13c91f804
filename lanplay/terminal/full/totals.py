"""Each player's total, in digits as large as there is room for."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from lanplay.present.views import SeatRow
from lanplay.terminal.canvas import Area
from lanplay.terminal.full.bitmaps import GLYPHS
from lanplay.terminal.full.widgets import BADGE
from lanplay.terminal.spans import Span, spread
from lanplay.text.names import NAME_COLUMNS
from lanplay.text.phrase import Phrase
from lanplay.text.width import columns, cut

_HALVES = {("#", "#"): "█", ("#", "."): "▀", (".", "#"): "▄", (".", "."): " "}
_LARGEST = 6
_LEAST_DIGITS = 3
"""There is room for these from the start, so that nothing jumps at 10 or at 100."""


class _Cards(NamedTuple):
    scale: int
    across: int
    rows: int
    """Of one card."""


def paint_totals(area: Area, seats: Sequence[SeatRow], head_starts: Sequence[int] = ()) -> None:
    """The seats on turn stand out. With no room for large digits, each seat has a row."""
    say = area.theme.say
    cards = max(_fitting(area, seats, any(head_starts)), key=_size_first, default=None)
    if cards is None:
        _paint_rows(area, seats)
        return
    down, pitch = ceil(len(seats) / cards.across), area.width // cards.across
    gap = min((area.height - down * cards.rows) // down, 2)
    top = (area.height - down * (cards.rows + gap) + gap) // 2
    for at, seat in enumerate(seats):
        y = top + at // cards.across * (cards.rows + gap)
        card = area.part(at % cards.across * pitch, y, pitch, cards.rows)
        name = cut(say(seat.name), pitch - 3)
        card.centre(0, [Span(f"> {name} ", BADGE) if seat.on_turn else Span(name, "bold")])
        digits = _drawn(seat.score, cards.scale, area.theme.ascii)
        for row, text in enumerate(digits, 1):
            card.centre(row, [Span(text, "good" if seat.on_turn else "")])
        if head_starts and head_starts[at]:
            start = Phrase("head start {points}", points=head_starts[at])
            card.centre(cards.rows - 1, [Span(cut(say(start), pitch - 1), "dim")])


def _size_first(cards: _Cards) -> tuple[int, int]:
    return cards.scale, -abs(cards.across - 2)


def _fitting(area: Area, seats: Sequence[SeatRow], has_captions: bool) -> Iterator[_Cards]:
    digits = max(_LEAST_DIGITS, *(len(str(seat.score)) for seat in seats))
    name = min(max(columns(area.theme.say(seat.name)) for seat in seats), NAME_COLUMNS) + 3
    step = 2 if area.theme.ascii else 1
    for scale in range(step, _LARGEST + 1, step):
        rows = 1 + len(_drawn(0, scale, area.theme.ascii)) + has_captions
        for across in range(1, len(seats) + 1):
            wide = across * max(4 * digits * scale + 1, name)
            if wide <= area.width and ceil(len(seats) / across) * rows <= area.height:
                yield _Cards(scale, across, rows)


def _drawn(number: int, scale: int, in_ascii: bool) -> list[str]:
    """Two rows of dots to each row of cells, with half a row to spare on top, under the name."""
    rows = [".".join(row) for row in zip(*(GLYPHS[digit] for digit in str(number)), strict=True)]
    dots = ["".join(dot * scale for dot in row) for row in rows for _ in range(scale)]
    if in_ascii:
        return [row.replace(".", " ") for row in dots[::2]]
    dots[:0] = ["." * len(dots[0])] * (2 - len(dots) % 2)
    return [
        "".join(_HALVES[pair] for pair in zip(upper, lower, strict=True))
        for upper, lower in zip(dots[::2], dots[1::2], strict=True)
    ]


def _paint_rows(area: Area, seats: Sequence[SeatRow]) -> None:
    down = max(min(len(seats), area.height), 1)
    pitch = min(area.width // ceil(len(seats) / down), NAME_COLUMNS + 12)
    for at, seat in enumerate(seats):
        score = str(seat.score)
        name = cut(area.theme.say(seat.name), pitch - len(score) - 5)
        mark = Span("> " if seat.on_turn else "  ", "accent bold")
        line = spread([mark, Span(name, "bold" * seat.on_turn)], [Span(score, "bold")], pitch - 2)
        area.line(at // down * pitch, at % down, line)
