"""Playing in a finished game: a try at any move, playing on from there, and puzzles.

Nothing here is saved or sent to a table. The bag is the game's own, so the same draws follow the
same moves, and the expert plays the other seats.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from lanplay.engine.coaching import CLEARLY, Mistake, Puzzle, as_known, coach_for
from lanplay.engine.replay import AnyTurn, Replay, take_turn
from lanplay.node.api import Consult, Consulted, Event, StudyRefused
from lanplay.present import standings
from lanplay.present.board_page import BoardPage
from lanplay.present.commands import Act
from lanplay.present.game import AnyScene, GameScene
from lanplay.present.history import recorded_names
from lanplay.present.page import Offer, Offers, Visit
from lanplay.present.views import GameView, News, Progress
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, joined, plural

_THINKING = Phrase("The expert is thinking...")


class StudyStart(NamedTuple):
    replay: Replay
    at: int
    """How many moves have been made."""
    mistake: Mistake | None = None
    """What makes it a puzzle."""


def why_not_try(visit: Visit, replay: Replay, at: int) -> Phrase | None:
    game, has_seed = replay.record.game, replay.record.setup.seed is not None
    bots = visit.games.bots(game.name)
    if not (has_seed or replay.states[-1].finished):
        return Phrase("Moves can be tried once the game is over.")
    if replay.states[at].finished:
        return Phrase("The game is over here. Go back a move first.")
    if not coach_for(replay, bots):
        return Phrase("The coach cannot go over this game.")
    if not (has_seed or game.shown(as_known(replay, bots, at))):
        return Phrase("The record has no seed, so the hands are not known.")
    return None


def try_a_move(visit: Visit, replay: Replay, at: int) -> None:
    """Raises `LanplayError`."""
    if refusal := why_not_try(visit, replay, at):
        raise LanplayError(refusal)
    visit.asides.append(StudyPage(visit, [StudyStart(replay, at)]))


def pose(visit: Visit, puzzles: Sequence[Puzzle]) -> None:
    if puzzles:
        starts = [StudyStart(one.replay, one.mistake.turn - 1, one.mistake) for one in puzzles]
        visit.asides.append(StudyPage(visit, starts))
        found = plural("Here is {n} puzzle.", "Here are {n} puzzles.", len(starts))
        visit.tell(News("passing", found))
    else:
        none = Phrase("No puzzles yet. They come from your mistakes in finished games.")
        visit.tell(News("notice", none))


class StudyPage(BoardPage):
    _asked: Consult | None
    _advised: Any
    """The expert's move, which the coach is not to find fault with."""

    def __init__(self, visit: Visit, starts: Sequence[StudyStart], at: int = 0) -> None:
        self._starts, self._at, self._start = starts, at, starts[at]
        self.game, self._moment = self._start.replay.record.game, 0
        self.visit = visit
        self._begin()
        super().__init__(visit, self.game, self._scene())

    def update(self) -> None:
        self.show(self.scene)

    def hear(self, event: Event) -> None:
        asked = self._asked
        if isinstance(event, StudyRefused) and event.asked is asked:
            self.visit.tell(News("refusal", event.reason))
            self._retry(Act("retry"))
        if not (isinstance(event, Consulted) and asked and event.asked is asked):
            return
        self._asked = None
        if asked.move is not None:
            self._judge(event)
        elif self.scene.my_turn:
            self._advised = event.move
            self.suggest(event.move, self.presenter.explain(event.reasons))
        else:
            turn = self._make(event.move)
            self._go_on()
            self.visit.tell(News("move", standings.spoken(self.presenter, turn, self.scene)))

    def view(self) -> GameView:
        at, of = self._at + 1, len(self._starts)
        title = Phrase("Puzzle {at} of {of}", at=at, of=of)
        if not self._start.mistake:
            title = Phrase("A try at turn {number}", number=self._start.at + 1)
        busy = self._asked is not None
        progress = Progress(at, of, _THINKING if busy else self._task, self._has_tried, busy=busy)
        view = self.board_view("study")
        return replace(view, id=str(at), table=title, moment=self._moment, progress=progress)

    def offers(self) -> Offers:
        busy, is_puzzle = _THINKING if self._asked else None, bool(self._start.mistake)
        onward = Offer(self._play_on, Phrase("Play on"), busy or self._why_not_play_on())
        if is_puzzle:
            is_last = self._at == len(self._starts) - 1
            onward = Offer(self._next, Phrase("Finish") if is_last else Phrase("Next puzzle"))
        ask = Phrase("Show me") if is_puzzle else Phrase("Ask the expert")
        return {
            "hint": Offer(
                self._ask, ask, busy or (None if self._has_tried else self.why_not_move())
            ),
            "step": onward,
            "retry": Offer(self._retry, Phrase("Try again")),
            "close": Offer(self.close),
        }

    def why_not_move(self) -> Phrase | None:
        if self._has_tried:
            return Phrase("That move is made. Try again, or go on.")
        return Phrase("The game is over.") if self._state.finished else super().why_not_move()

    def why_not_stage(self) -> Phrase | None:
        return self.why_not_move()

    def play(self, move: str, turn: int) -> None:
        if turn != len(self._turns) + 1:
            return
        view, made = self.scene.view, self.game.read_move(move)
        self._asked = None
        played = self._make(made)
        if self._plays_on:
            self._go_on()
        else:
            self._has_tried = True
            self._consult(view, made)
            self.show(self._scene())
        self.visit.tell(News("move", standings.spoken(self.presenter, played, self.scene)))
        self.celebrate(played)

    def _begin(self) -> None:
        replay, at, mistake = self._start
        bots = self.visit.games.bots(self.game.name)
        self._state = as_known(replay, bots, at) if at < len(replay.turns) else replay.states[at]
        self._turns: tuple[AnyTurn, ...] = replay.turns[:at]
        self._seat: int = self._state.turn
        self._has_tried = self._plays_on = False
        self._asked = self._advised = None
        self._moment += 1
        name = recorded_names(replay.record)[self._seat]
        self._task = Phrase("Make a move for {name}.", name=name)
        if mistake:
            self._task = Phrase(
                "At turn {number}, {name} had something better. Find it.", number=at + 1, name=name
            )

    def _scene(self) -> AnyScene:
        state, names = self._state, recorded_names(self._start.replay.record)
        my_turn = state.turn == self._seat and not state.finished
        return GameScene(self.game.view(state, self._seat), names, self._turns, self._seat, my_turn)

    def _make(self, move: Any) -> AnyTurn:
        self._state, turn = take_turn(self.game, self._state, move)
        self._turns += (turn,)
        return turn

    def _consult(self, view: Any, move: Any = None) -> None:
        self._asked = Consult(self.game.name, view, move)
        self.visit.send(self._asked)

    def _judge(self, answer: Consulted) -> None:
        if answer.lost >= CLEARLY and answer.move != self._advised:
            self._task = plural(
                "The coach sees a move that is {n} point better.",
                "The coach sees a move that is {n} points better.",
                round(answer.lost),
            )
        else:
            praise = Phrase("Solved!") if self._start.mistake else Phrase("The coach agrees.")
            self._task = joined([praise, self.presenter.explain(answer.reasons)])

    def _ask(self, act: Act) -> None:
        """After a try, it goes back to before it."""
        if self._has_tried:
            self._retry(act)
        if mistake := self._start.mistake:
            self.suggest(
                self.game.read_move(mistake.better), self.presenter.explain(mistake.reasons)
            )
        else:
            self._consult(self.scene.view)

    def _why_not_play_on(self) -> Phrase | None:
        if self._start.replay.record.setup.seed is None:
            return Phrase("The record has no seed, so what would be drawn is not known.")
        if self._state.finished:
            return Phrase("The game is over.")
        return None if self._has_tried else Phrase("Make a move first.")

    def _play_on(self, _: Act) -> None:
        self._has_tried, self._plays_on = False, True
        self._go_on()

    def _go_on(self) -> None:
        state = self._state
        self.show(self._scene())
        if state.finished:
            self._task = standings.verdict(self.scene)
        elif state.turn == self._seat:
            self._task, self._moment = Phrase("Your turn."), self._moment + 1
        else:
            self._consult(self.game.view(state, state.turn))

    def _retry(self, _: Act) -> None:
        self._begin()
        self.draft = self.presenter.draft(self._scene())
        self.show(self._scene())

    def _next(self, act: Act) -> None:
        """It may be of another game, so it has a page of its own."""
        self.close(Act("close"))
        if self._at + 1 < len(self._starts):
            self.visit.asides.append(StudyPage(self.visit, self._starts, self._at + 1))
        else:
            self.visit.tell(News("praise", Phrase("That was the last puzzle.")))
