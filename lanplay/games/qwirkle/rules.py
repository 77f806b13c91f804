"""Qwirkle as the rest of lanplay knows it: the deal, and the way to every other rule."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from lanplay.engine.bag import UNKNOWN, CountedBag, fill_bag
from lanplay.engine.game import Game, Setup
from lanplay.games.qwirkle import notation
from lanplay.games.qwirkle.board import EMPTY, EMPTY_SHORT, arrange
from lanplay.games.qwirkle.notation import Move, Trade
from lanplay.games.qwirkle.plays import greedy_move, ranked_plays
from lanplay.games.qwirkle.scoring import END_BONUS, possible_scores
from lanplay.games.qwirkle.state import State, View
from lanplay.games.qwirkle.tiles import HAND, TILES, Tile, largest_set, mask_of
from lanplay.games.qwirkle.turns import after, handed_on, holding, view_of
from lanplay.text.phrase import Phrase, in_context

__all__ = ["GAME", "State", "View"]


class Qwirkle(Game[State, View, Move]):
    name = "qwirkle"
    title = "Qwirkle"
    summary = Phrase("Make lines of one colour or one shape. Six in a line is a Qwirkle.")
    version = 1
    seats = range(2, 5)
    options: Mapping[str, Phrase] = {
        "big-table": Phrase("A house rule: five or six can play."),
        "short": Phrase("A shorter game, with two of each tile."),
    }
    option_labels: Mapping[str, Phrase] = {
        "big-table": in_context("a rule option", "big-table"),
        "short": in_context("a rule option", "short"),
    }
    more_seats = "big-table", range(2, 7)
    out_bonus = END_BONUS

    def start(self, setup: Setup) -> State:
        board = EMPTY_SHORT if "short" in setup.options else EMPTY
        if setup.board:
            board = arrange(notation.read_placements(setup.board), board)
        left = [*TILES] * board.copies
        for tile in board.tiles.values():
            left.remove(tile)
        bag, hands = fill_bag(left, setup.seed), []
        for _ in range(setup.seats):
            hand, bag = bag.draw(HAND)
            hands.append(hand)
        if board.tiles:
            first = 0
        else:
            first = setup.first if setup.seed is None else _starter(hands, setup.ages)
        return State(board, tuple(hands), bag, setup.scores, first, board.is_dead())

    play = staticmethod(after)
    view = staticmethod(view_of)
    plays = staticmethod(ranked_plays)
    stand_in = staticmethod(greedy_move)

    def stop(self, state: State) -> State:
        return replace(state, finished=True)

    def credit(self, state: State, gains: Sequence[int]) -> State:
        scores = tuple(map(sum, zip(state.scores, gains, strict=True)))
        return replace(handed_on(state), scores=scores)

    def could_score(self, points: int, opening: bool) -> bool:
        return points in possible_scores() or (opening and points == 1)

    def went_out(self, view: View) -> bool:
        return 0 in view.hand_sizes

    def check(self, view: View, move: Move) -> None:
        assert view.seat is not None
        hands = [(UNKNOWN,) * size for size in view.hand_sizes]
        hands[view.seat] = view.hand + hands[view.seat][len(view.hand) :]
        bag = CountedBag(view.tiles_in_bag)
        self.play(State(view.board, tuple(hands), bag, view.scores, view.seat, view.finished), move)

    def read_move(self, text: str) -> Move:
        return notation.read_move(text)

    def write_move(self, move: Move) -> str:
        return notation.write_move(move)

    def public_move(self, move: Move) -> Move:
        return Trade((UNKNOWN,) * len(move.tiles)) if isinstance(move, Trade) else move

    def with_hand(self, state: State, hand: str) -> State:
        return holding(state, notation.read_tiles(hand))

    def brief(self, view: View, players: Sequence[str]) -> dict[str, Any]:
        return {
            "board": notation.write_placements(view.board.tiles.items()),
            "hand": notation.write_tiles(view.hand).split(),
            "bag": view.tiles_in_bag,
        }

    def describe(self, state: State) -> str:
        rows = [
            f"turn {'over' if state.finished else state.turn}",
            f"scores {' '.join(map(str, state.scores))}",
            f"board {notation.write_placements(sorted(state.board.tiles.items()))}",
            *(f"hand {notation.write_tiles(sorted(hand))}" for hand in state.hands),
            f"bag {state.bag.describe()}",
        ]
        return "".join(f"{row.rstrip()}\n" for row in rows)


def _starter(hands: Sequence[tuple[Tile, ...]], ages: Sequence[int | None]) -> int:
    sets = [largest_set(mask_of(hand)) for hand in hands]
    tied = [seat for seat, size in enumerate(sets) if size == max(sets)]
    given = [age for age in ages if age is not None]
    return max(tied, key=given.__getitem__) if len(given) == len(hands) else tied[0]


GAME = Qwirkle()
