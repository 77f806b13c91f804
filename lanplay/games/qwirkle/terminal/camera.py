"""Which part of the board is in view, and how large.

The zoom changes only between turns, so that nothing moves under the mouse.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache

from lanplay.games.qwirkle.terminal.art import Size

Point = tuple[int, int]
_LEAST = (9, 6)
"""The cells that are always in view, so that a young board has room to grow."""


@lru_cache(maxsize=2048)
def point_of(place: str) -> Point:
    x, y = place.split(",")
    return int(x), int(y)


class Camera:
    def __init__(self) -> None:
        self.size = Size(1, 1)
        self.corner = [0, 0]
        """The coordinates of the top left cell in view."""
        self.span = (1, 1)
        """How many cells are in view, across and down."""
        self.chosen: Size | None = None
        self._automatic = self.size
        self._room = (0, 0)
        self._sizes: Sequence[Size] = ()
        self._framed: object = None
        self._wanted: list[Collection[Point]] = []

    def zoom(self) -> None:
        """The next larger size, going round to the smallest and back to automatic."""
        if self._sizes:
            following = self._sizes[(self._sizes.index(self.size) + 1) % len(self._sizes)]
            self.chosen = None if following == self._automatic else following

    def scroll(self, across: int, down: int) -> None:
        self.corner = [self.corner[0] + 2 * across, self.corner[1] + 2 * down]

    def look_at(self, points: Collection[Point]) -> None:
        """At the next painting, scrolls the least that shows these."""
        self._wanted = [*self._wanted[-3:], points]

    def aim(
        self, tiles: Collection[Point], room: tuple[int, int], sizes: Sequence[Size], margin: int
    ) -> None:
        extents = _extents(tiles or [(0, 0)], margin)
        framing = (len(tiles), room, sizes, self.chosen)
        if framing != self._framed:
            self._framed = framing
            self._frame(extents, room, sizes)
        for points in filter(None, self._wanted):
            for axis, (low, high) in enumerate(_extents(points, 0)):
                if high - low < self.span[axis]:
                    self.corner[axis] = min(max(self.corner[axis], high - self.span[axis] + 1), low)
        self._wanted = []
        # However far it is scrolled, some of the board stays in view.
        for axis, (low, high) in enumerate(extents):
            self.corner[axis] = min(max(self.corner[axis], low - self.span[axis] + 2), high - 1)

    def place(self, x: int, y: int) -> tuple[int, int]:
        """Where the cell with these coordinates is drawn. What is left over goes to the rulers."""
        columns, rows = self.size
        left, top = self._room[0] % columns, self._room[1] % rows
        return left + (x - self.corner[0]) * columns, top + (y - self.corner[1]) * rows

    def beyond(self, point: Point) -> str:
        """Which way a cell lies out of view: up, down, left, right, or empty if it is in view."""
        x, y = (at - corner for at, corner in zip(point, self.corner, strict=True))
        if not 0 <= y < self.span[1]:
            return "up" if y < 0 else "down"
        return "left" if x < 0 else "right" if x >= self.span[0] else ""

    def _frame(
        self, extents: list[tuple[int, int]], room: tuple[int, int], sizes: Sequence[Size]
    ) -> None:
        needs = [max(high - low + 1, n) for (low, high), n in zip(extents, _LEAST, strict=True)]
        fitting = [s for s in sizes if all(needs[axis] * s[axis] <= room[axis] for axis in (0, 1))]
        self._automatic = fitting[-1] if fitting else sizes[0]
        size = self.chosen if self.chosen and self.chosen in sizes else self._automatic
        fresh = (size, room) != (self.size, self._room)
        self.size, self._room, self._sizes = size, room, sizes
        self.span = (max(room[0] // size.columns, 1), max(room[1] // size.rows, 1))
        for axis, (low, high) in enumerate(extents):
            spare = self.span[axis] - (high - low + 1)
            # The first row and column lie under the rulers, so the board keeps off them if it can.
            in_view = low - spare <= self.corner[axis] < low
            if fresh or (spare >= 0 and not in_view):
                self.corner[axis] = low - (spare + 1) // 2


def _extents(points: Collection[Point], margin: int) -> list[tuple[int, int]]:
    axes = zip(*points, strict=True)
    return [(min(values) - margin, max(values) + margin) for values in axes]
