"""A grid of styled cells to draw on, which also remembers what each click would do."""

from collections.abc import Iterable, Sequence

from lanplay.terminal.spans import Line, Press, width
from lanplay.terminal.theme import Theme
from lanplay.text.width import cells


class Canvas:
    def __init__(self, columns: int, rows: int, theme: Theme) -> None:
        self.columns, self.rows, self.theme = columns, rows, theme
        self.letters = [[" "] * columns for _ in range(rows)]
        self.styles = [[""] * columns for _ in range(rows)]
        self.targets: list[tuple[range, range, Press]] = []
        self.cursor: tuple[int, int] | None = None

    def area(self) -> "Area":
        return Area(self, 0, 0, self.columns, self.rows, "")

    def press_at(self, x: int, y: int) -> Press:
        """What a click there does. Whatever was drawn last lies on top."""
        return next((press for xs, ys, press in reversed(self.targets) if x in xs and y in ys), "")

    def text(self) -> str:
        return "\n".join("".join(row).rstrip() for row in self.letters)


class Area:
    """A rectangle of a canvas, with coordinates of its own. What falls outside it is dropped."""

    def __init__(self, canvas: Canvas, x: int, y: int, columns: int, rows: int, ground: str):
        self.canvas, self.theme = canvas, canvas.theme
        self.width, self.height = max(columns, 0), max(rows, 0)
        self._x, self._y, self._ground = x, y, ground

    def part(
        self, x: int, y: int, columns: int | None = None, rows: int | None = None, ground: str = ""
    ) -> "Area":
        """A smaller area, by default all that is right of and below that corner.

        With a `ground`, it is filled with that style, and its text stands on it.
        """
        x, y = max(x, 0), max(y, 0)
        columns = self.width - x if columns is None else min(columns, self.width - x)
        rows = self.height - y if rows is None else min(rows, self.height - y)
        style = f"{ground} " if ground else self._ground
        part = Area(self.canvas, self._x + x, self._y + y, columns, rows, style)
        if ground:
            blank = [" "] * part.width
            for row in range(part.height):
                part._set(0, row, blank, [style] * part.width)
        return part

    def put(self, x: int, y: int, text: str, style: str = "", press: Press = "") -> int:
        """Gives the column after the text."""
        letters = cells(text)
        if 0 <= y < self.height:
            self._set(x, y, letters, [self._ground + style] * len(letters))
            if press:
                self.target(x, y, len(letters), 1, press)
        return x + len(letters)

    def line(self, x: int, y: int, line: Line) -> int:
        for text, style, press in line:
            x = self.put(x, y, text, style, press)
        return x

    def lines(self, x: int, y: int, lines: Iterable[Line]) -> int:
        """Gives the row after the last."""
        for line in lines:
            self.line(x, y, line)
            y += 1
        return y

    def centre(self, y: int, line: Line) -> None:
        self.line(max((self.width - width(line)) // 2, 0), y, line)

    def stamp(self, x: int, y: int, picture: "Picture") -> None:
        for row, (letters, styles) in enumerate(picture, y):
            if 0 <= row < self.height:
                self._set(x, row, letters, styles)

    def is_clear(self, x: int, y: int) -> bool:
        """Whether nothing has been drawn on this cell, which must be inside the area."""
        x, y = self._x + x, self._y + y
        return self.canvas.letters[y][x] == " " and self.canvas.styles[y][x] == self._ground

    def target(self, x: int, y: int, columns: int, rows: int, press: Press) -> None:
        xs = range(self._x + max(x, 0), self._x + min(x + columns, self.width))
        ys = range(self._y + max(y, 0), self._y + min(y + rows, self.height))
        self.canvas.targets.append((xs, ys, press))

    def show_cursor(self, x: int, y: int) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            self.canvas.cursor = self._x + x, self._y + y

    def _set(self, x: int, y: int, letters: Sequence[str], styles: Sequence[str]) -> None:
        first, last = max(-x, 0), min(len(letters), self.width - x)
        if first >= last:
            return
        start, stop = self._x + x + first, self._x + x + last
        row = self.canvas.letters[self._y + y]
        # Half of a wide character cannot be shown, whether it is the old one or the new.
        if not row[start]:
            row[start - 1] = " "
        if stop < len(row) and not row[stop]:
            row[stop] = " "
        row[start:stop] = letters[first:last]
        if not letters[first]:
            row[start] = " "
        if last < len(letters) and not letters[last]:
            row[stop - 1] = " "
        self.canvas.styles[self._y + y][start:stop] = styles[first:last]


Picture = Sequence[tuple[Sequence[str], Sequence[str]]]
"""Rows of cells that are ready to stamp: their letters, and their styles."""


def from_pixels(pixels: Sequence[Sequence[str]]) -> list[tuple[list[str], list[str]]]:
    """A picture from an even number of rows of colours, two rows to each row of cells."""
    picture = []
    for upper, lower in zip(pixels[::2], pixels[1::2], strict=True):
        pairs = list(zip(upper, lower, strict=True))
        letters = [" " if top == bottom else "▄" for top, bottom in pairs]
        picture.append((letters, [f"{bottom} on:{top}" for top, bottom in pairs]))
    return picture


def from_lines(lines: Iterable[Line]) -> Picture:
    return [
        (
            [letter for span in line for letter in cells(span.text)],
            [span.style for span in line for _ in cells(span.text)],
        )
        for line in lines
    ]
