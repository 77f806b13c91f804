"""A game to step through: a saved one, a record, or the one in progress."""

from typing import Any

from msgspec import Struct

from lanplay.engine.game import AnyGame, Setup
from lanplay.engine.record import Record, RecordLine
from lanplay.engine.replay import Replay, Turn, replay
from lanplay.engine.review import Review, review
from lanplay.table.view import PlayView, TableView
from lanplay.terminal.face import Face, GameScene
from lanplay.terminal.launch import Games


class History(Struct, frozen=True):
    game: AnyGame
    names: tuple[str, ...]
    turns: tuple[Turn, ...]
    opening: Any
    """An onlooker's view before the first move."""
    replay: Replay | None = None
    """With it the game can be reviewed, and if it has a seed the hands can be shown."""

    @classmethod
    def of_replay(cls, checked: Replay) -> "History":
        game = checked.record.game
        opening = game.view(checked.states[0], None)
        return cls(game, checked.record.players, checked.turns, opening, checked)

    @classmethod
    def of_table(cls, table: TableView, play: PlayView) -> "History":
        opening = play.turns[0].before if play.turns else play.public
        return cls(table.game, tuple(seat.name for seat in table.seats), play.turns, opening)

    def scene(self, moves: int) -> GameScene:
        """The game after this many moves, with the next player's hand where that is known."""
        turns = self.turns[:moves]
        view = turns[-1].after if turns else self.opening
        seat = None
        if self.replay and self.replay.record.setup.seed is not None and not view.finished:
            seat = view.turn
            view = self.game.view(self.replay.states[moves], seat)
        return GameScene(view, self.names, turns, seat, live=False)


def public_replay(table: TableView, play: PlayView) -> Replay:
    """The game as an onlooker could have written it down."""
    names = tuple(seat.name for seat in table.seats)
    setup = Setup(len(names), table.options, first=play.turns[0].seat if play.turns else 0)
    lines = tuple(RecordLine(turn.seat, table.game.write_move(turn.move)) for turn in play.turns)
    return replay(Record(table.game, names, setup, lines))


def honours(face: Face, turns: tuple[Turn, ...], seat: int) -> tuple[int, int]:
    """A seat's count of feats, and the most that it scored by one move of its own."""
    feats = sum(list(face.feats(turn)).count(seat) for turn in turns)
    return feats, max((turn.points[seat] for turn in turns if turn.seat == seat), default=0)


def reviewed(checked: Replay, games: Games) -> Review:
    """Takes a second or two."""
    return review(checked, games.bots(checked.record.game.name))
