"""Quirky!'s turns: setting out, drawing, and the words that refuse a move."""

from collections.abc import Mapping, Sequence
from typing import Any, Final, NoReturn

from msgspec.structs import replace

from lanplay.engine.bag import UNKNOWN, Bag, CountedBag, fill_bag
from lanplay.engine.game import Game, Setup
from lanplay.games.quirky import notation
from lanplay.games.quirky.board import (
    BLACK,
    BLUE,
    MARKERS,
    PIECES,
    POINT_NAMES,
    PURPLE,
    Layout,
    Piece,
    Point,
    Stacks,
    layout,
    layout_for,
    put,
)
from lanplay.games.quirky.masks import TRIANGLE_POINTS
from lanplay.games.quirky.moves import (
    attempt,
    gains,
    greedy_move,
    legal_moves,
    ranked_moves,
    stacks_after,
)
from lanplay.games.quirky.names import COLOUR_NAMES, PIECE_NAMES
from lanplay.games.quirky.notation import Move
from lanplay.games.quirky.state import State, View
from lanplay.text.errors import IllegalMove
from lanplay.text.phrase import Phrase, in_context

__all__ = ["GAME", "TRIANGLE_POINTS", "State", "View", "gains", "legal_moves", "stacks_after"]

MARKERS_OF_A_COLOUR = 15
QUIRKS_OF_A_COLOUR: Final = 3


class Quirky(Game[State, View, Move]):
    name = "quirky"
    title = "Quirky!"
    summary = Phrase("Draw a marker and place it. Three of a colour in a triangle score.")
    version = 1
    seats = range(2, 4)
    options: Mapping[str, Phrase] = {
        "no-purple": Phrase("A calmer game: colours never change hands."),
        "free-stacking": Phrase("A marker may go on any stack without its colour."),
        "tilted": Phrase("Triangles whose sides cross the lines count too."),
        "six-rows": Phrase("A bigger board, of 21 points."),
    }
    option_labels: Mapping[str, Phrase] = {
        "no-purple": in_context("a rule option", "no-purple"),
        "free-stacking": in_context("a rule option", "free-stacking"),
        "tilted": in_context("a rule option", "tilted"),
        "six-rows": in_context("a rule option", "six-rows"),
    }
    scores_for_others = True

    def start(self, setup: Setup) -> State:
        board = layout_for(setup.options)
        unplayed = [MARKERS_OF_A_COLOUR] * 3 + [QUIRKS_OF_A_COLOUR] * 3
        if "no-purple" in setup.options:
            unplayed[PURPLE] = 0
        stacks: Stacks = ((),) * len(board.points)
        for marker, point in notation.read_markers(setup.board):
            _check_room(board, stacks, point, marker)
            _check_supply(unplayed, marker)
            stacks = put(stacks, point, marker)
            unplayed[marker] -= 1
        first = setup.first if setup.seed is None and not setup.board else 0
        colours, scores = MARKERS[: setup.seats], setup.scores
        view = View(setup.options, board, stacks, colours, None, tuple(unplayed), scores, first)
        pieces = [piece for piece, count in enumerate(unplayed) for _ in range(count)]
        return _draw(view, fill_bag(pieces, setup.seed))

    def play(self, state: State, move: Move) -> State:
        view, bag = state.public, state.bag
        if view.finished:
            raise IllegalMove(Phrase("the game is already over"))
        _check_drawn(view, move.piece)
        if (later := attempt(view, move)) is None:
            _refuse(view, move)
        if move.piece == BLACK and move.source is not None:
            bag = bag.mix(view.stacks[move.source][-1:])
        return _draw(later, bag)

    def stop(self, state: State) -> State:
        return State(replace(state.public, drawn=None, stopped=True), state.bag)

    def credit(self, state: State, gains: Sequence[int]) -> State:
        view = state.public
        scores = tuple(map(sum, zip(view.scores, gains, strict=True)))
        turn = (view.turn + 1) % len(scores)
        return State(replace(view, drawn=None, scores=scores, turn=turn), state.bag)

    def could_score(self, points: int, opening: bool) -> bool:
        # Blue changes two tops, and no point is a corner of more triangles than this.
        most = 2 * max(map(len, layout(6, tilted=True).triangles_at))
        return points % TRIANGLE_POINTS == 0 and points <= most * TRIANGLE_POINTS

    def check(self, view: View, move: Move) -> None:
        self.play(State(view, CountedBag(view.pieces_in_bag)), move)

    def view(self, state: State, seat: int | None) -> View:
        return state.public

    def plays(self, view: View) -> list[tuple[Move, int]]:
        return ranked_moves(view)

    def stand_in(self, view: View) -> Move:
        return greedy_move(view)

    def read_move(self, text: str) -> Move:
        return notation.read_move(text)

    def write_move(self, move: Move) -> str:
        return notation.write_move(move)

    def shown(self, state: State) -> str:
        return "" if state.public.drawn is None else PIECES[state.public.drawn]

    def with_hand(self, state: State, hand: str) -> State:
        piece = notation.read_piece(hand)
        _check_drawn(state.public, piece)
        return State(replace(state.public, drawn=piece), state.bag)

    def brief(self, view: View, players: Sequence[str]) -> dict[str, Any]:
        return {
            "board": notation.write_stacks(view.stacks),
            "hand": [] if view.drawn is None else [PIECES[view.drawn]],
            "bag": view.pieces_in_bag,
            "colours": {name: PIECES[c] for name, c in zip(players, view.colours, strict=True)},
            "options": sorted(view.options),
        }

    def describe(self, state: State) -> str:
        view = state.public
        rows = [
            f"turn {'over' if view.finished else view.turn}",
            f"scores {' '.join(map(str, view.scores))}",
            f"colours {' '.join(PIECES[colour] for colour in view.colours)}",
            f"board {notation.write_stacks(view.stacks)}",
            f"drawn {self.shown(state)}",
            f"bag {state.bag.describe()}",
        ]
        return "".join(f"{row.rstrip()}\n" for row in rows)


def _draw(view: View, bag: Bag) -> State:
    drawn, bag = bag.draw(1)
    return State(view if drawn in ((), (UNKNOWN,)) else replace(view, drawn=drawn[0]), bag)


def _check_drawn(view: View, piece: Piece) -> None:
    if view.drawn is not None and piece != view.drawn:
        raise IllegalMove(
            Phrase(
                "the piece drawn is {drawn}, not {played}",
                drawn=COLOUR_NAMES[view.drawn],
                played=COLOUR_NAMES[piece],
            )
        )
    if piece == PURPLE and "no-purple" in view.options:
        raise IllegalMove(Phrase("this game is played without the purple Quirks"))
    _check_supply(view.unplayed, piece)


def _check_supply(unplayed: Sequence[int], piece: Piece) -> None:
    if not unplayed[piece]:
        raise IllegalMove(Phrase("there is no {piece} left in the bag", piece=PIECE_NAMES[piece]))


def _check_point(board: Layout, point: Point) -> None:
    if point not in board.points:
        raise IllegalMove(
            Phrase("there is no {point}: row f needs the option six-rows", point=POINT_NAMES[point])
        )


def _check_room(board: Layout, stacks: Stacks, point: Point, marker: Piece) -> None:
    _check_point(board, point)
    if marker in stacks[point]:
        raise IllegalMove(
            Phrase(
                "the stack on {point} already has {marker:a}",
                point=POINT_NAMES[point],
                marker=PIECE_NAMES[marker],
            )
        )


def _refuse(view: View, move: Move) -> NoReturn:
    """Raises with the rule that keeps this move off the list of legal ones."""
    board, stacks, source, target = view.layout, view.stacks, move.source, move.target
    if source is not None:
        _check_point(board, source)
        if not stacks[source]:
            raise IllegalMove(Phrase("there is no marker on {point}", point=POINT_NAMES[source]))
    if target is None:
        if move.piece == BLUE:
            raise IllegalMove(Phrase("there is a marker that blue can move, so it must"))
        raise IllegalMove(Phrase("there is a marker that black can take, so it must"))
    if source is not None and target not in board.neighbours[source]:
        raise IllegalMove(
            Phrase(
                "blue moves a marker one step, and {target} is not next to {source}",
                target=POINT_NAMES[target],
                source=POINT_NAMES[source],
            )
        )
    _check_room(board, stacks, target, move.piece if source is None else stacks[source][-1])
    raise IllegalMove(
        Phrase(
            "stacking needs a purpose: on {point} this marker "
            "neither completes a {colour} triangle nor blocks another colour",
            point=POINT_NAMES[target],
            colour=COLOUR_NAMES[move.piece],
        )
    )


GAME = Quirky()
