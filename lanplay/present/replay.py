"""Stepping back and forth through a game."""

from msgspec.structs import replace

from lanplay.engine.record import Record
from lanplay.engine.replay import Replay, replay
from lanplay.present.board_page import BoardPage
from lanplay.present.commands import Act
from lanplay.present.history import History
from lanplay.present.page import Offer, Offers, Visit, read_number
from lanplay.present.review_page import ReviewPage
from lanplay.present.study import try_a_move, why_not_try
from lanplay.present.views import GameView, Progress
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
        self._review: ReviewPage | None = None

    def update(self) -> None:
        self.show(self.scene)

    def view(self) -> GameView:
        progress = Progress(len(self.scene.turns), len(self._history.turns))
        return replace(self.board_view("replay"), progress=progress)

    def offers(self) -> Offers:
        offers: Offers = {"step": Offer(self.step)}
        if checked := self._history.replay:
            at = len(self.scene.turns)
            offers = {
                **offers,
                "review": Offer(lambda _: self._open_review(checked), Phrase("Review")),
                "try": Offer(
                    lambda _: try_a_move(self.visit, checked, at),
                    Phrase("Try a move here"),
                    why_not_try(self.visit, checked, at),
                ),
                "puzzles": Offer(lambda _: self.visit.find_puzzles(checked)),
            }
        return {**offers, "close": Offer(self.close)} if self in self.visit.asides else offers

    def why_not_move(self) -> Phrase:
        return Phrase("Nothing can be played while looking back.")

    def step(self, act: Act) -> None:
        """To just after the move with that number; 0 is the start."""
        moves = 0 if act.target == "0" else read_number(act.target, len(self._history.turns)) + 1
        self.show(self._history.scene(moves))

    def _open_review(self, checked: Replay) -> None:
        self._review = self._review or ReviewPage(self.visit, checked, self.step)
        self._review.open()
