"""A mistake, in words and as two pictures: the move that was made, and the better one."""

from typing import Any

from msgspec.structs import replace

from lanplay.engine.coaching import Mistake, as_known
from lanplay.engine.replay import Replay
from lanplay.present.game import AnyScene, Draft, GameScene, PresentedGames
from lanplay.present.history import recorded_names
from lanplay.present.views import BoardView, MistakeView, MoveShown
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, joined, plural, verbatim


class MistakeWords:
    def __init__(self, games: PresentedGames, replay: Replay, mistake: Mistake) -> None:
        game, at = replay.record.game, mistake.turn - 1
        self._game, self._presenter, self._mistake = game, games.presenter(game.name), mistake
        seat = replay.turns[at].seat
        view = game.view(as_known(replay, games.bots(game.name), at), seat)
        names = recorded_names(replay.record)
        self._scene: AnyScene = GameScene(view, names, (), seat, my_turn=True, live=False)

    def cost(self) -> Phrase:
        turn, points = self._mistake.turn, round(self._mistake.lost)
        if not (percent := round(100 * self._mistake.chances_lost)):
            return plural(
                "Turn {turn} gave away {n} point.",
                "Turn {turn} gave away {n} points.",
                points,
                turn=turn,
            )
        return plural(
            "Turn {turn} gave away {n} point, and {percent}% of a win.",
            "Turn {turn} gave away {n} points, and {percent}% of a win.",
            points,
            turn=turn,
            percent=percent,
        )

    def told(self) -> Phrase:
        """For a list: what it cost, what was better, and why."""
        better = Phrase("Better: {move}", move=self._words(self._mistake.better))
        return joined([self.cost(), better, self._presenter.explain(self._mistake.reasons)])

    def view(self, at: int, of: int) -> MistakeView:
        mistake, draft = self._mistake, self._presenter.draft(self._scene).view()
        titles = Phrase("{name} played", name=self._scene.mover), Phrase("Better")
        moves = mistake.move, mistake.better
        boards = [self._picture(move) for move in moves]
        told, close_ups = map(self._words, moves), self._presenter.close_ups(boards)
        return MistakeView(
            game=self._game.name,
            turn=mistake.turn,
            at=at,
            of=of,
            cost=self.cost(),
            hand=tuple(piece.piece for piece in draft.pieces) if draft else (),
            moves=tuple(map(MoveShown, titles, boards, close_ups, told)),
            why=self._presenter.explain(mistake.reasons),
        )

    def _picture(self, move: str) -> BoardView:
        """Only that move is marked."""
        draft = self._staged(move)
        board, laid = draft.board(), view.laid if (view := draft.view()) else ()
        places = (replace(one, mark="staged" if one.place in laid else "") for one in board.places)
        return BoardView(tuple(places), board.figures)

    def _staged(self, move: str) -> Draft[Any, Any]:
        return self._presenter.draft(self._scene).suggest(self._game.read_move(move))

    def _words(self, move: str) -> Phrase:
        try:
            told = self._staged(move).describe("draft", "")
        except LanplayError:  # as for a trade whose tiles the record does not name
            told = None
        return told.lines[0] if told else verbatim(move)
