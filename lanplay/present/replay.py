"""Stepping back and forth through a game, and its review."""

from msgspec.structs import replace

from lanplay.engine.record import Record
from lanplay.engine.replay import Replay, replay
from lanplay.node.api import Event, Reviewed, ReviewGame
from lanplay.present.board_page import BoardPage
from lanplay.present.commands import Act
from lanplay.present.history import History
from lanplay.present.page import BasePage, Offer, Offers, Visit, read_number
from lanplay.present.review import review_view
from lanplay.present.views import GameView, Progress, ReviewView
from lanplay.text.phrase import Phrase


def look_back(visit: Visit, record: Record, at: int, review: bool = False) -> None:
    page = ReplayPage(visit, History.of_replay(replay(record)), at)
    visit.asides.append(page)
    if review:
        page.do(Act("review"))


class ReplayPage(BoardPage):
    def __init__(self, visit: Visit, history: History, at: int = 0) -> None:
        super().__init__(visit, history.game, history.scene(at))
        self._history = history
        self.review: ReviewView | None = None

    def update(self) -> None:
        self.show(self.scene)

    def view(self) -> GameView:
        progress = Progress(len(self.scene.turns), len(self._history.turns))
        return replace(self.board_view("replay"), progress=progress)

    def offers(self) -> Offers:
        offers: Offers = {"step": Offer(self.step)}
        if checked := self._history.replay:
            review = Offer(lambda _: self.visit.asides.append(_ReviewPage(self, checked)))
            offers = {**offers, "review": review}
        return {**offers, "close": Offer(self.close)} if self in self.visit.asides else offers

    def why_not_move(self) -> Phrase:
        return Phrase("Nothing can be played while looking back.")

    def step(self, act: Act) -> None:
        """To just after the move with that number; 0 is the start."""
        moves = 0 if act.target == "0" else read_number(act.target, len(self._history.turns)) + 1
        self.show(self._history.scene(moves))


class _ReviewPage(BasePage):
    def __init__(self, beneath: ReplayPage, checked: Replay) -> None:
        super().__init__(beneath.visit)
        self._beneath, self._replay = beneath, checked
        if beneath.review is None:
            self.visit.send(ReviewGame(checked))

    def hear(self, event: Event) -> None:
        if isinstance(event, Reviewed) and event.replay is self._replay:
            self._beneath.review = review_view(event.replay, event.review)

    def view(self) -> ReviewView:
        return replace(self._beneath.review or ReviewView(ready=False), actions=self.actions())

    def offers(self) -> Offers:
        return {"step": Offer(self._step), "close": Offer(self.close)}

    def _step(self, act: Act) -> None:
        self._beneath.step(act)
        self.close(Act("close"))
