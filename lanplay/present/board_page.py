"""What a game, a lesson and a replay share: a scene, a draft on it, and their view."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from lanplay.engine.game import AnyGame
from lanplay.engine.replay import AnyTurn
from lanplay.present import called, seat_terms, simple, standings
from lanplay.present.commands import Act, ChooseSetting, Command, Submit, TypeMove
from lanplay.present.game import AnyScene, Telling
from lanplay.present.page import BasePage, Visit
from lanplay.present.views import Description, GameView, News, ResultView, SeatRow, TurnRow
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase

RECENT_TURNS = 60
"""As many as the tallest window has use for."""
_TELLINGS: tuple[Telling, ...] = "full", "brief"


class _Told(NamedTuple):
    """The part of a view that no edit of the draft changes."""

    unseen: tuple[tuple[str, int], ...]
    recent: tuple[TurnRow, ...]
    latest: tuple[Phrase, ...]
    result: ResultView | None


class BoardPage(BasePage):
    def __init__(self, visit: Visit, game: AnyGame, scene: AnyScene) -> None:
        super().__init__(visit)
        scene = self.as_chosen(scene)
        self.game, self.presenter = game, visit.games.presenter(game.name)
        self.scene, self.draft = scene, self.presenter.draft(called.laid_part(scene))
        self._rows: dict[int, tuple[AnyTurn, TurnRow]] = {}
        self._told: tuple[AnyScene, _Told] | None = None

    def show(self, scene: AnyScene) -> None:
        scene = self.as_chosen(scene)
        self.scene, self.draft = scene, self.draft.follow(called.laid_part(scene))

    def as_chosen(self, scene: AnyScene) -> AnyScene:
        settings = self.visit.settings
        points = settings.points == "on" and "points" not in scene.without
        return replace(scene, points=points, simple=settings.view == "simple")

    def play(self, move: str, turn: int) -> None:
        """A legal move, on this person's turn."""
        raise NotImplementedError

    def why_not_move(self) -> Phrase | None:
        return None if self.scene.my_turn else Phrase("It is {name}'s turn.", name=self.scene.mover)

    def why_not_stage(self) -> Phrase | None:
        """A move may be laid out before its turn."""
        return None if self.scene.live and self.scene.seat is not None else self.why_not_move()

    def do(self, command: Command) -> None:
        if isinstance(command, Act | ChooseSetting):
            super().do(command)
            return
        moving = isinstance(command, Submit | TypeMove)
        if refusal := self.why_not_move() if moving else self.why_not_stage():
            raise LanplayError(refusal)
        if isinstance(command, Submit):
            self.play(self.game.write_move(self.draft.move()), command.turn)
        elif isinstance(command, TypeMove):
            move = self.game.read_move(self.presenter.in_full(self.scene.view, command.text))
            self.game.check(self.scene.view, move)
            self.play(self.game.write_move(move), command.turn)
        else:
            self.draft = self.draft.edit(command)

    def suggest(self, move: object, why: Phrase) -> None:
        self.draft = self.draft.suggest(move)
        told = self.draft.describe("draft", "")
        why = Phrase("Like this.") if self.scene.simple else why
        self.visit.tell(News("hint", why, told.lines[0] if told else None))

    def celebrate(self, turn: AnyTurn) -> None:
        if feats := self.presenter.feats(turn):
            self.visit.tell(News("cheer", self.presenter.cheer(len(feats))))

    def describe(self, topic: str, about: str) -> Description | None:
        scene = self.scene
        if topic == "plays":
            plays = self.game.plays(scene.view) if scene.my_turn else []
            moves = [self.game.write_move(move) for move, _ in plays]
            return Description((), tuple(moves if scene.points else sorted(moves)))
        if topic == "unseen" and "unseen" in scene.without:
            return Description((seat_terms.NO_UNSEEN,))
        if topic == "staged":
            return Description((), (self.game.write_move(self.draft.move()),))
        lines = standings.describe(self.presenter, scene, topic)
        if lines is None and not called.knows_the_board(scene):
            lines = [called.BOARD_UNKNOWN]
        return self.draft.describe(topic, about) if lines is None else Description(tuple(lines))

    def board_view(
        self,
        kind: Literal["game", "end", "lesson", "replay", "laying", "study"],
        seats: Sequence[SeatRow] = (),
    ) -> GameView:
        scene, presenter, state = self.scene, self.presenter, self.scene.view
        if self._told is None or self._told[0] is not scene:
            self._told = scene, self._tell(scene)
        told, draft = self._told[1], None if state.finished else self.draft.view()
        no_unseen = seat_terms.NO_UNSEEN if "unseen" in scene.without else None
        no_unseen = no_unseen if called.knows_the_board(scene) else called.BOARD_UNKNOWN
        return GameView(
            kind=kind,
            game=self.game.name,
            title=self.game.title,
            turn=len(scene.turns) + 1,
            seats=tuple(
                replace(
                    row,
                    score=state.scores[at],
                    role=presenter.role(state, at),
                    is_you=scene.is_you(at),
                    on_turn=at == state.turn and not state.finished,
                )
                for at, row in enumerate(seats or [SeatRow(name=name) for name in scene.names])
            ),
            mover=state.turn,
            my_turn=scene.my_turn,
            cannot_move=self.why_not_move(),
            board=self.draft.board(),
            knows_the_board=called.knows_the_board(scene),
            draft=simple.draft(presenter, scene, draft) if draft and scene.simple else draft,
            bag=presenter.bag(state),
            unseen=() if no_unseen else told.unseen,
            no_unseen=no_unseen,
            recent=told.recent,
            latest=told.latest,
            result=told.result,
            simple=scene.simple,
            actions=self.actions(),
        )

    def _tell(self, scene: AnyScene) -> _Told:
        presenter, last = self.presenter, scene.turns[-1:]
        rows = tuple(map(self._row, scene.turns[: -RECENT_TURNS - 1 : -1]))
        latest = tuple(
            called.tell(presenter, turn, scene, how) for turn in last for how in _TELLINGS
        )
        if scene.simple:
            rows = tuple(map(simple.row, rows))
            latest = tuple(simple.tell(presenter, turn, scene) for turn in last)
        return _Told(
            tuple(presenter.unseen(scene.view).items()),
            rows,
            latest,
            standings.result(presenter, scene) if scene.view.finished else None,
        )

    def _row(self, turn: AnyTurn) -> TurnRow:
        if id(turn) not in self._rows:  # the turn is kept with it, so that its id is not used again
            self._rows[id(turn)] = turn, called.row(self.presenter, turn)
        return self._rows[id(turn)][1]
