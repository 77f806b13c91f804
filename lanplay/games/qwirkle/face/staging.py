"""A play that is being put together, tile by tile. The rules judge it at every step."""

from contextlib import suppress
from typing import NamedTuple

from lanplay.games.qwirkle.board import ACROSS, DOWN, Board, Cell, Placement, lay
from lanplay.games.qwirkle.notation import Play
from lanplay.games.qwirkle.rules import END_BONUS, View
from lanplay.games.qwirkle.tiles import FAMILIES, LINE_POINTS, QWIRKLE, Tile, largest_set, mask_of
from lanplay.text.english import counted
from lanplay.text.errors import IllegalMove


class Option(NamedTuple):
    """Where a tile may go next, and what the whole play would then score."""

    cell: Cell
    points: int
    qwirkle: bool


def line_points(board: Board, cells: list[Cell]) -> list[int]:
    """What each line through these newly laid tiles scores."""
    return [LINE_POINTS[len(line)] for line in board.lines_through(cells)] or [1]


def qwirkles(board: Board, cells: list[Cell]) -> list[list[Cell]]:
    return [line for line in board.lines_through(cells) if len(line) == QWIRKLE]


class Staging:
    def __init__(self, view: View) -> None:
        self.view = view
        self.laid: dict[int, Cell] = {}
        """Where each tile has been put, by its place in the hand, in the order laid."""
        self.board = view.board
        self._options: dict[int, list[Option]] = {}

    def show(self, view: View) -> int:
        """Follows the game. Gives how many staged tiles others have left no room for."""
        if view == self.view:
            return 0
        same_hand = (view.seat, view.hand) == (self.view.seat, self.view.hand)
        played = view.seat is not None and view.scores[view.seat] != self.view.scores[view.seat]
        wanted = self.laid if same_hand and not played else {}
        self.view = view
        self._lay_again(wanted)
        return len(wanted) - len(self.laid)

    @property
    def cells(self) -> list[Cell]:
        return list(self.laid.values())

    @property
    def waiting_to_open(self) -> bool:
        """Someone else lays the first tiles, so nothing can be said yet about what fits."""
        return not self.view.board.tiles and self.view.turn != self.view.seat

    @property
    def owed(self) -> int:
        """How many more tiles the opening needs."""
        if self.view.board.tiles:
            return 0
        return largest_set(mask_of(self.view.hand)) - len(self.laid)

    def free_slots(self) -> list[int]:
        return [slot for slot in range(len(self.view.hand)) if slot not in self.laid]

    def playable_slots(self) -> list[int]:
        return [slot for slot in self.free_slots() if self.options(slot)]

    def options(self, slot: int) -> list[Option]:
        """In reading order, but that a line is offered its far end first."""
        if slot not in self._options:
            found = []
            for cell in self._candidates(self.view.hand[slot]):
                try:
                    board = self._try(slot, cell)
                except IllegalMove:
                    continue
                cells = [*self.cells, cell]
                points = sum(self._parts(board, cells))
                found.append(Option(cell, points, bool(qwirkles(board, [cell]))))
            self._options[slot] = found
        return self._options[slot]

    def ranked(self, slot: int, by_points: bool) -> list[Option]:
        options = self.options(slot)
        return sorted(options, key=lambda option: -option.points) if by_points else options

    def parts(self) -> list[int]:
        """The terms of the score so far."""
        return self._parts(self.board, self.cells) if self.laid else []

    def place(self, slot: int, cell: Cell) -> None:
        """Raises `IllegalMove`, and then nothing has changed."""
        self.board = self._try(slot, cell)
        self.laid = {**self.laid, slot: cell}
        self._options = {}

    def lift(self, slot: int) -> None:
        """Lifts the tiles that depended on it too."""
        self._lay_again({other: cell for other, cell in self.laid.items() if other != slot})

    def clear(self) -> None:
        self._lay_again({})

    def take(self, play: Play) -> None:
        """Stages the whole of a legal play."""
        wanted: dict[int, Cell] = {}
        for cell, tile in play.placements:
            wanted[slot_of(self.view.hand, tile, set(wanted))] = cell
        self._lay_again(wanted)

    def move(self) -> Play:
        return Play(tuple(self._placements()))

    def why_not(self, slot: int) -> str:
        """Why a tile has nowhere to go."""
        if self.waiting_to_open:
            return "cannot be laid until the first tiles are down"
        if not self.view.board.tiles:
            size = counted(largest_set(mask_of(self.view.hand)), "tile")
            return f"cannot join the opening, which is your largest set: {size}"
        return "cannot join the tiles that you have laid" if self.laid else "fits nowhere just now"

    def _placements(self) -> list[Placement]:
        return [(cell, self.view.hand[slot]) for slot, cell in self.laid.items()]

    def _parts(self, board: Board, cells: list[Cell]) -> list[int]:
        last = not self.view.tiles_in_bag and len(cells) == len(self.view.hand)
        return line_points(board, cells) + [END_BONUS] * last

    def _try(self, slot: int, cell: Cell) -> Board:
        placements = [*self._placements(), (cell, self.view.hand[slot])]
        board, _ = lay(self.view.board, placements)
        if not self.view.board.tiles:
            hand, line = mask_of(self.view.hand), mask_of(tile for _, tile in placements)
            size = largest_set(hand)
            sets = (family for family in FAMILIES if (hand & family).bit_count() == size)
            if self.waiting_to_open or all(line & ~family for family in sets):
                raise IllegalMove(f"that tile {self.why_not(slot)}")
        return board

    def _candidates(self, tile: Tile) -> list[Cell]:
        if not self.board.tiles:
            return [0]
        if not self.laid:
            return sorted(cell for cell, spot in self.board.spots.items() if spot[0] >> tile & 1)
        runs = [(self.board.run(self.cells[0], step), step) for step in (ACROSS, DOWN)]
        return [run[-1] + step for run, step in runs] + [run[0] - step for run, step in runs]

    def _lay_again(self, wanted: dict[int, Cell]) -> None:
        self.laid, self.board, self._options = {}, self.view.board, {}
        # A tile may need a later one to be down first, so each gets as many chances as there are.
        for _ in wanted:
            for slot, cell in wanted.items():
                if slot not in self.laid:
                    with suppress(IllegalMove):
                        self.place(slot, cell)


def slot_of(hand: tuple[Tile, ...], tile: Tile, taken: set[int]) -> int:
    return next(slot for slot, held in enumerate(hand) if held == tile and slot not in taken)
