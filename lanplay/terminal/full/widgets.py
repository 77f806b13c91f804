"""The bars at the top and bottom of every screen, and the box that floats over one."""

from collections.abc import Sequence

from lanplay.terminal.canvas import Area
from lanplay.terminal.spans import Button, Line, Span, buttons, paragraph, width
from lanplay.text.width import cut

BADGE = "face on:gold bold"
HELP = Button("?", "help", "?")
BACK = Button("Esc", "back", "escape")
_FAR_ROWS = 8
_ARROWS_SPELT = {"↑↓": "arrows", "←→": "Left/Right", "←": "Left", "→": "Right"}
_SCROLL = {"up": -1, "down": 1, "wheel-up": -3, "wheel-down": 3, "pageup": -10, "pagedown": 10}


def header(area: Area, left: str, middle: Line = (), right: Line = ()) -> None:
    bar = area.part(0, 0, rows=1, ground="on:panel")
    end = bar.width - width(right) - 1
    start = min((bar.width - width(middle)) // 2, end - width(middle) - 1) if middle else end
    bar.put(1, 0, cut(left, start - 2), "bold")
    bar.line(end, 0, right)
    bar.line(max(start, 0), 0, middle)


def footer(area: Area, note: Span, keys: Sequence[Button], kept: Sequence[Button] = ()) -> None:
    """A note, which grows upwards if it is long, over as many of the keys as fit beside `kept`."""
    if note.text:
        rows = paragraph(note.text, area.width - 2, note.style)[: area.height // 2]
        area.part(0, area.height - 1 - len(rows), rows=len(rows), ground="on:page").lines(
            1, 0, rows
        )
    spelt = _ARROWS_SPELT if area.look.ascii else {}
    shown = [key._replace(label=spelt.get(key.label, key.label)) for key in keys]
    while shown and width(buttons([*shown, *kept])) > area.width - 1:
        shown.pop()
    bar = area.part(0, area.height - 1, ground="on:panel")
    bar.line(1, 0, buttons([*shown, *kept]))


def sheet(area: Area, widest: int = 100) -> Area:
    """The part between the bars, centred and no wider than is good to read."""
    columns = min(area.width - 2, widest)
    top = 2 if area.height >= 30 else 1
    return area.part((area.width - columns) // 2, top, columns, area.height - top - 2)


def box(area: Area, title: str, columns: int, rows: int) -> Area:
    """Draws a frame in the middle, and gives its inside. A click outside it presses Esc."""
    columns, rows = min(columns + 4, area.width), min(rows + 2, area.height - 2)
    area.target(0, 0, area.width, area.height, "escape")
    x, y = (area.width - columns) // 2, (area.height - 2 - rows) // 2 + 1
    frame = area.part(x, min(y, area.height - 2 - rows), columns, rows, ground="on:page")
    frame.target(0, 0, columns, rows, "")
    frame.put(0, 0, f"╭{'─' * (columns - 2)}╮", "accent")
    frame.put(0, rows - 1, f"╰{'─' * (columns - 2)}╯", "accent")
    for row in range(1, rows - 1):
        frame.put(0, row, "│", "accent")
        frame.put(columns - 1, row, "│", "accent")
    frame.put(2, 0, f" {cut(title, columns - 6)} ", "bold")
    return frame.part(2, 1, columns - 4, rows - 2)


def choice(line: Line, chosen: bool, key: str) -> Line:
    """A row of a list: all of it is a button, and the chosen one stands out without colour too."""
    mark = Span("> " if chosen else "  ", "accent bold", key)
    style = " on:panel bold" if chosen else ""
    return [mark, *(Span(span.text, span.style + style, span.key or key) for span in line)]


def scrolled(area: Area, lines: Sequence[Line], top: int) -> int:
    """Draws the lines from about `top`, marks what is hidden, and gives the top that it used."""
    top = max(min(top, len(lines) - area.height), 0)
    shown = list(lines[top : top + area.height])
    marks = [(0, " ▲ more", "pageup")] * bool(top)
    marks += [(area.height - 1, " ▼ more", "pagedown")] * (top + area.height < len(lines))
    for row, mark, _ in marks:
        if area.height > 2 and width(shown[row]) > area.width - len(mark):
            shown[row] = []
    area.lines(0, 0, shown)
    for row, mark, key in marks:
        area.put(area.width - len(mark), row, mark, "accent", key)
    return top


def show_row(area: Area, lines: Sequence[Line], row: int) -> None:
    """Draws the lines, scrolled the least that keeps this one and the next in view."""
    scrolled(area, lines, row + 2 - area.height)


def show_sheet(area: Area, lines: Sequence[Line], row: int, note: Span) -> Span:
    """As `show_row`, and gives the note for the footer, unless that is too far down to be seen."""
    rows = paragraph(note.text, area.width, note.style)
    if area.height - len(lines) - len(rows) < _FAR_ROWS:
        show_row(area, lines, row)
        return note
    area.lines(0, 0, [*lines, [], *rows])
    return Span("")


def scroll_step(key: str) -> int:
    return _SCROLL.get(key, 0)


def moved(at: int, key: str, count: int) -> int:
    """Where a key takes the cursor of a list. The arrows go round."""
    step = {"tab": 1, "s-tab": -1}.get(key) or scroll_step(key)
    if abs(step) == 1:
        return (at + step) % max(count, 1)
    return max(min(at + step, count - 1), 0)
