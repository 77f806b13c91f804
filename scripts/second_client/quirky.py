"""Quirky!, rules version 1. A point is (row, place), from (0, 0), which is a1."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations

from .bag import Bag, Illegal, line

Point = tuple[int, int]
Board = dict[Point, tuple[int, ...]]

NAMES = ("red", "yellow", "green", "purple", "blue", "black")
PURPLE, BLUE, BLACK = 3, 4, 5


def label(point: Point) -> str:
    return f"{'abcdef'[point[0]]}{point[1] + 1}"


def distance_squared(one: Point, other: Point) -> int:
    rows, places = one[0] - other[0], one[1] - other[1]
    return rows * rows - rows * places + places * places


@cache
def triangles(points: tuple[Point, ...], tilted: bool) -> list[tuple[Point, Point, Point]]:
    return [
        (a, b, c)
        for a, b, c in combinations(points, 3)
        if distance_squared(a, b) == distance_squared(b, c) == distance_squared(a, c)
        and (tilted or b[0] in (a[0], c[0]))
    ]


def tops(board: Board, points: Sequence[Point]) -> list[int]:
    return [board[point][-1] for point in points if board[point]]


@dataclass(frozen=True)
class Quirky:
    OPTIONS = ("no-purple", "free-stacking", "tilted", "six-rows")
    SEATS = (2, 3)

    options: frozenset[str]
    turn: int | None
    scores: tuple[int, ...]
    colours: tuple[int, ...]
    board: Board
    drawn: int | None
    bag: Bag

    @classmethod
    def deal(cls, seed: str, ages: Sequence[int | None], options: Sequence[str]) -> "Quirky":
        counts = (15, 15, 15, 0 if "no-purple" in options else 3, 3, 3)
        pieces = tuple(piece for piece, count in enumerate(counts) for _ in range(count))
        (drawn,), bag = Bag(seed, pieces).draw(1)
        rows = 6 if "six-rows" in options else 5
        board: Board = {(row, place): () for row in range(rows) for place in range(row + 1)}
        seats = len(ages)
        return cls(frozenset(options), 0, (0,) * seats, tuple(range(seats)), board, drawn, bag)

    @property
    def _triangles(self) -> list[tuple[Point, Point, Point]]:
        return triangles(tuple(self.board), "tilted" in self.options)

    def describe(self) -> str:
        markers = [f"{NAMES[m]}@{label(at)}" for at, stack in self.board.items() for m in stack]
        return (
            line("turn", "over" if self.turn is None else self.turn)
            + line("scores", *self.scores)
            + line("colours", *(NAMES[colour] for colour in self.colours))
            + line("board", *markers)
            + line("drawn", *([] if self.drawn is None else [NAMES[self.drawn]]))
            + self.bag.describe()
        )

    def _has_purpose(self, point: Point, marker: int) -> bool:
        for corners in self._triangles:
            if point in corners:
                top = tops(self.board, corners)
                if any(top.count(colour) >= 2 for colour in {*top, marker}):
                    return True  # two of its own are completed; two of another are blocked
        return False

    def _moves(self) -> dict[str, Board]:
        """Every legal move in the stand-in's order, with the board that it leaves."""
        assert self.drawn is not None
        board, piece = self.board, self.drawn
        stacks = {point: stack for point, stack in board.items() if stack}
        moves: dict[str, Board] = {}
        if piece == BLACK:
            moves = {f"black {label(at)}": board | {at: stack[:-1]} for at, stack in stacks.items()}
        elif piece == BLUE:
            moves = {
                f"blue {label(at)}>{label(to)}": board | {at: stack[:-1], to: (*under, stack[-1])}
                for at, stack in stacks.items()
                for to, under in board.items()
                if distance_squared(at, to) == 1 and stack[-1] not in under
            }
        elif piece != PURPLE:
            points = [at for at in board if piece not in board[at]]
            if "free-stacking" not in self.options:
                points = [
                    p for p in points if not board[p] or self._has_purpose(p, piece)
                ] or points
            moves = {f"{NAMES[piece]}@{label(p)}": board | {p: (*board[p], piece)} for p in points}
        return moves or {NAMES[piece]: board}

    def _gains(self, board: Board) -> list[int]:
        """What each seat scores when the board becomes this one."""
        made = [
            top[0]
            for corners in self._triangles
            if len(top := tops(board, corners)) == 3
            and len(set(top)) == 1
            and top != tops(self.board, corners)
        ]
        return [3 * made.count(colour) for colour in self.colours]

    def after(self, move: str) -> "Quirky":
        assert self.turn is not None
        if (board := self._moves().get(move)) is None:
            raise Illegal(f"{move!r} is not a legal move")
        bag, colours = self.bag, self.colours
        if self.drawn == BLACK:
            bag = bag.put_back(self.board[at][-1] for at in board if board[at] != self.board[at])
        elif self.drawn == PURPLE:
            colours = (colours[-1], *colours[:-1])
        drawn, bag = bag.draw(1)
        return replace(
            self,
            turn=(self.turn + 1) % len(colours) if drawn else None,
            scores=tuple(map(sum, zip(self.scores, self._gains(board), strict=True))),
            colours=colours,
            board=board,
            drawn=drawn[0] if drawn else None,
            bag=bag,
        )

    def stand_in(self) -> str:
        moves = self._moves()

        def value(move: str) -> int:
            assert self.turn is not None
            gains = self._gains(moves[move])
            return gains.pop(self.turn) - max(gains)

        return max(moves, key=value)
