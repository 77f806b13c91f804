"""A game's review as a page: waiting for the coach, the findings, and each mistake in turn."""

from collections.abc import Callable

from msgspec.structs import replace

from lanplay.engine.coaching import Mistake, seats_of
from lanplay.engine.replay import Replay
from lanplay.node.api import Event, Reviewed, ReviewGame, Reviewing, StudyRefused
from lanplay.present.commands import Act
from lanplay.present.mistakes import MistakeWords
from lanplay.present.page import BasePage, Offer, Offers, Visit
from lanplay.present.review import MISTAKES_LISTED, review_view
from lanplay.present.study import try_a_move, why_not_try
from lanplay.present.views import MistakeView, News, ReviewView
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase


class ReviewPage(BasePage):
    def __init__(self, visit: Visit, checked: Replay, step: Callable[[Act], None]) -> None:
        """`step` moves the replay that is beneath it."""
        super().__init__(visit)
        self._replay, self._step_beneath = checked, step
        self._asked, self._found = ReviewGame(checked), ReviewView(ready=False)
        self._mistakes: list[Mistake] = []
        self._has_puzzles = False
        self._shown: MistakeView | None = None

    def open(self) -> None:
        self._shown = None
        self.visit.asides.append(self)
        if not self._found.ready:
            self.visit.send(self._asked)

    def hear(self, event: Event) -> None:
        if self._found.ready:
            return
        if isinstance(event, Reviewing) and event.replay is self._replay:
            self._found = ReviewView(ready=False, percent=event.percent)
        elif isinstance(event, Reviewed) and event.replay is self._replay:
            readers, players = [person.name for person in self.visit.people], event.review.players
            self._found = review_view(self.visit.games, event.replay, event.review, readers)
            self._mistakes = [one for each in players for one in each.mistakes[:MISTAKES_LISTED]]
            own = [players[seat] for seat in seats_of(event.replay, readers)] or players
            self._has_puzzles = event.review.hands_known and any(one.mistakes for one in own)
        elif isinstance(event, StudyRefused) and event.asked is self._asked:
            self.visit.tell(News("refusal", event.reason))
            self.close(Act("close"))

    def view(self) -> ReviewView:
        return replace(self._found, shown=self._shown, actions=self.actions())

    def offers(self) -> Offers:
        visit, checked, shown = self.visit, self._replay, self._shown
        offers: Offers = {"step": Offer(self._step), "mistake": Offer(self._show)}
        if shown:
            attempt = Offer(
                lambda _: try_a_move(visit, checked, shown.turn - 1),
                Phrase("Try a move here"),
                why_not_try(visit, checked, shown.turn - 1),
            )
            return {**offers, "try": attempt, "close": Offer(self._put_away)}
        if self._has_puzzles:
            puzzles = Offer(lambda _: visit.find_puzzles(checked), Phrase("Puzzles from this game"))
            offers = {**offers, "puzzles": puzzles}
        return {**offers, "close": Offer(self.close)}

    def _step(self, act: Act) -> None:
        self._step_beneath(act)
        self.close(Act("close"))

    def _show(self, act: Act) -> None:
        """The target is a turn's number, `next` or `previous`."""
        turns, count = [str(one.turn) for one in self._mistakes], len(self._mistakes)
        if self._shown and act.target in ("next", "previous"):
            at = (self._shown.at - 1 + (1 if act.target == "next" else -1)) % count
        elif act.target in turns:
            at = turns.index(act.target)
        else:
            raise LanplayError(Phrase("The review has no mistake at that turn."))
        words = MistakeWords(self.visit.games, self._replay, self._mistakes[at])
        self._shown = words.view(at + 1, count)

    def _put_away(self, act: Act) -> None:
        self._shown = None
        if act.target == "all":
            self.close(act)
