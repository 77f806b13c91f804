"""A game's history: turns as everyone saw them, and the judging of a record."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Generic, TypeAlias

from msgspec import Struct

from lanplay.engine.game import Game, S, Standing
from lanplay.engine.record import Record
from lanplay.text.errors import LanplayError, RecordError
from lanplay.text.phrase import Phrase

# The defaults let a bare `Turn` stand for a turn of any game. `typing` has them from Python 3.13.
if TYPE_CHECKING:
    from typing_extensions import TypeVar

    V = TypeVar("V", bound=Standing, default=Any)
    M = TypeVar("M", default=Any)
else:
    from lanplay.engine.game import M, V


class Turn(Struct, Generic[V, M], frozen=True):
    """One move that was made. Holds public facts only."""

    seat: int
    move: M
    """The game's own move, as an onlooker saw it."""
    points: tuple[int, ...]
    """What each seat gained, end bonus included."""
    before: V
    """An onlooker's view."""
    after: V
    stand_in: bool = False
    """Whether a bot made it for someone who was away."""


AnyTurn: TypeAlias = Turn[Any, Any]


def take_turn(
    game: Game[S, V, M], state: S, move: M, stand_in: bool = False
) -> tuple[S, Turn[V, M]]:
    """The state after the move, and the turn that it makes. Raises `IllegalMove`."""
    after = game.play(state, move)
    points = tuple(new - old for old, new in zip(state.scores, after.scores, strict=True))
    views = game.view(state, None), game.view(after, None)
    return after, Turn(state.turn, game.public_move(move), points, *views, stand_in)


def best_turns(turns: Iterable[AnyTurn], seats: int) -> tuple[int, ...]:
    """The most that each seat scored by one move of its own."""
    best = [0] * seats
    for turn in turns:
        best[turn.seat] = max(best[turn.seat], turn.points[turn.seat])
    return tuple(best)


class Replay(Struct, frozen=True):
    """A record that has been checked, move by move."""

    record: Record
    moves: tuple[Any, ...]
    """As the record gives them, so with any secrets."""
    turns: tuple[AnyTurn, ...]
    states: tuple[Any, ...]
    """The state at the start, and after each move."""


def replay(record: Record) -> Replay:
    """Raises `RecordError` with the line and the rule, at the first fault."""
    game = record.game
    try:
        state = game.start(record.setup)
    except LanplayError as error:
        raise RecordError(record.board_line, error.phrase) from None
    moves, turns, states = [], [], [state]
    for line in record.lines:
        if state.finished:
            raise RecordError(line.number, Phrase("the game is already over"))
        if line.seat != state.turn:
            due, mover = record.players[state.turn], record.players[line.seat]
            raise RecordError(
                line.number, Phrase("it is {due}'s turn, not {mover}'s", due=due, mover=mover)
            )
        try:
            move = game.read_move(line.move)
            state, turn = take_turn(game, state, move)
        except LanplayError as error:
            raise RecordError(line.number, error.phrase) from None
        moves.append(move)
        turns.append(turn)
        states.append(state)
    return Replay(record, tuple(moves), tuple(turns), tuple(states))
