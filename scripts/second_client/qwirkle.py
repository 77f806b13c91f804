"""Qwirkle, rules version 1. A cell is (y, x), so that cells sort in reading order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from .bag import Bag, Illegal, line

Cell = tuple[int, int]
Board = dict[Cell, int]

NAMES = [colour + shape for colour in "roygbp" for shape in "osdxtc"]
ACROSS, DOWN = (0, 1), (1, 0)
PLACEMENT = re.compile(r"([a-z]{2})@(0|-?[1-9][0-9]*),(0|-?[1-9][0-9]*)")
REACH = 100_000_000


def tile_named(name: str) -> int:
    if name not in NAMES:
        raise Illegal(f"{name!r} is not a tile")
    return NAMES.index(name)


def written(tiles: Board) -> list[str]:
    return [f"{NAMES[tile]}@{x},{y}" for (y, x), tile in sorted(tiles.items())]


def largest_set(hand: Sequence[int]) -> int:
    groups = [("colour", t // 6) for t in set(hand)] + [("shape", t % 6) for t in set(hand)]
    return max(map(groups.count, groups))


def shifted(cell: Cell, step: Cell, times: int) -> Cell:
    return cell[0] + step[0] * times, cell[1] + step[1] * times


def run_through(board: Board, cell: Cell, step: Cell) -> tuple[Cell, ...]:
    while (before := shifted(cell, step, -1)) in board:
        cell = before
    cells = []
    while cell in board:
        cells.append(cell)
        cell = shifted(cell, step, 1)
    return tuple(cells)


def lines_are_valid(board: Board, cell: Cell) -> bool:
    for step in (ACROSS, DOWN):
        tiles = [board[other] for other in run_through(board, cell, step)]
        alike = len({t // 6 for t in tiles}) == 1 or len({t % 6 for t in tiles}) == 1
        if not alike or len(set(tiles)) < len(tiles):
            return False
    return True


def fits(board: Board, cell: Cell, tile: int) -> bool:
    board[cell] = tile
    valid = lines_are_valid(board, cell)
    del board[cell]
    return valid


def edge(board: Board) -> set[Cell]:
    """The empty cells that touch a tile."""
    around = {shifted(c, step, way) for c in board for step in (ACROSS, DOWN) for way in (-1, 1)}
    return around - board.keys()


def any_fits(board: Board, tiles: Sequence[int]) -> bool:
    trial = dict(board)
    return any(fits(trial, cell, tile) for cell in edge(board) for tile in set(tiles))


@dataclass(frozen=True)
class Qwirkle:
    OPTIONS = ()
    SEATS = (2, 3, 4)

    turn: int | None
    scores: tuple[int, ...]
    board: Board
    hands: tuple[tuple[int, ...], ...]
    bag: Bag

    @classmethod
    def deal(cls, seed: str, ages: Sequence[int | None], options: Sequence[str]) -> "Qwirkle":
        bag = Bag(seed, tuple(sorted([*range(36)] * 3)))
        hands = []
        for _ in ages:
            hand, bag = bag.draw(6)
            hands.append(tuple(sorted(hand)))
        years = [0 if None in ages else age for age in ages]
        first = max(range(len(ages)), key=lambda seat: (largest_set(hands[seat]), years[seat]))
        return cls(first, (0,) * len(ages), {}, tuple(hands), bag)

    @property
    def hand(self) -> tuple[int, ...]:
        assert self.turn is not None
        return self.hands[self.turn]

    def describe(self) -> str:
        return (
            line("turn", "over" if self.turn is None else self.turn)
            + line("scores", *self.scores)
            + line("board", *written(self.board))
            + "".join(line("hand", *(NAMES[tile] for tile in hand)) for hand in self.hands)
            + self.bag.describe()
        )

    def after(self, move: str) -> "Qwirkle":
        words = move.split(" ")
        if words[0] not in ("pass", "trade"):
            return self._play(words)
        if not self.board:
            raise Illegal("the first move must be a play")
        if move == "pass":
            if self.bag.pieces or any_fits(self.board, self.hand):
                raise Illegal("a pass needs an empty bag, and nothing that fits")
            return self._next([], 0)
        tiles = list(self.hand) if move == "trade 6" else [tile_named(word) for word in words[1:]]
        if not 1 <= len(tiles) <= len(self.bag.pieces):
            raise Illegal("a trade is of one tile or more, and no more than the bag holds")
        return self._next(tiles, 0, traded=True)

    def _play(self, words: list[str]) -> "Qwirkle":
        play: Board = {}
        for word in words:
            if not (match := PLACEMENT.fullmatch(word)):
                raise Illegal(f"{word!r} is not in standard notation")
            cell = int(match[3]), int(match[2])
            if cell in play or cell in self.board:
                raise Illegal(f"{word} is on another tile")
            play[cell] = tile_named(match[1])
        if not self.board:
            if len(play) != largest_set(self.hand):
                raise Illegal("the first play must be of the largest set")
            if any(abs(number) > REACH for cell in play for number in cell):
                raise Illegal("the first play is too far out")
        elif edge(self.board).isdisjoint(play):
            raise Illegal("the play touches nothing")
        board = self.board | play
        if not any(play.keys() <= {*run_through(board, min(play), s)} for s in (ACROSS, DOWN)):
            raise Illegal("the tiles are not in one unbroken line")
        if not all(lines_are_valid(board, cell) for cell in play):
            raise Illegal("a line is not valid")
        game = replace(self, board=board)._next([*play.values()], self._points(play))
        off_board = [*game.bag.pieces, *(tile for hand in game.hands for tile in hand)]
        over = not all(game.hands) or not any_fits(board, off_board)
        return replace(game, turn=None) if over else game

    def _next(self, spent: list[int], points: int, traded: bool = False) -> "Qwirkle":
        assert self.turn is not None
        hand = list(self.hand)
        for tile in spent:
            if tile not in hand:
                raise Illegal(f"{NAMES[tile]} is not in the hand")
            hand.remove(tile)
        drawn, bag = self.bag.draw(len(spent))
        hands, scores = list(self.hands), list(self.scores)
        hands[self.turn] = tuple(sorted(hand + drawn))
        scores[self.turn] += points
        turn = (self.turn + 1) % len(hands)
        bag = bag.put_back(spent) if traded else bag
        return Qwirkle(turn, tuple(scores), self.board, tuple(hands), bag)

    def _points(self, play: Board) -> int:
        board = self.board | play
        runs = {run_through(board, cell, step) for cell in play for step in (ACROSS, DOWN)}
        points = sum(12 if len(run) == 6 else len(run) for run in runs if len(run) > 1) or 1
        goes_out = len(play) == len(self.hand) and not self.bag.pieces
        return points + 6 * goes_out

    def _plays(self) -> Iterator[Board]:
        """Grows each play from a tile that touches the board, at either end of its line."""
        board = dict(self.board)

        def grow(play: Board, cell: Cell, step: Cell, ways: tuple[int, ...]) -> Iterator[Board]:
            for tile in set(self.hand) - set(play.values()):
                if fits(board, cell, tile):
                    board[cell] = tile
                    yield (longer := play | {cell: tile})
                    run = run_through(board, cell, step)
                    ends = {1: shifted(run[-1], step, 1), -1: shifted(run[0], step, -1)}
                    for index, way in enumerate(ways):
                        yield from grow(longer, ends[way], step, ways[index:])
                    del board[cell]

        if not self.board:
            size = largest_set(self.hand)
            yield from (play for play in grow({}, (0, 0), ACROSS, (1,)) if len(play) == size)
        for cell in edge(self.board):
            for step in (ACROSS, DOWN):
                yield from grow({}, cell, step, (1, -1))

    def stand_in(self) -> str:
        best = min(self._plays(), key=lambda p: (-self._points(p), sorted(p.items())), default=None)
        if best:
            return " ".join(written(best))
        if self.bag.pieces:
            return " ".join(["trade", *(NAMES[t] for t in self.hand[: len(self.bag.pieces)])])
        return "pass"
