"""The replay viewer and the review, in words."""

from collections.abc import Sequence

from lanplay.present.commands import Act
from lanplay.present.page import read_number
from lanplay.present.views import ReviewView
from lanplay.terminal.plain.context import Mode
from lanplay.terminal.plain.with_board import ModeWithBoard
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, joined, listed, plural


class ReplayMode(ModeWithBoard):
    def begin(self) -> None:
        view = self.view
        if view is self.context.presenter.view() and view.progress:
            moves = plural("{n} move", "{n} moves", view.progress.of)
            players = listed([seat.name for seat in view.seats])
            about = Phrase(
                "{game}: {players}, {moves}.", game=view.title, players=players, moves=moves
            )
            self.say(about, self.help()[0])
        else:  # it is only here for the review on top of it
            self.context.only_reviewing = True

    def help(self) -> Sequence[Phrase]:
        how = Phrase(
            "Press Enter for the next move. "
            'Or say "back", a move\'s number, "end", "score", "board" or "leave".'
        )
        review = None
        if self.view.offer("review"):
            review = Phrase(
                '"review" goes over the whole game, "try" lets you make the next move yourself, '
                'and "puzzles" sets its missed chances.'
            )
        return [joined([how, review]), self.game.commands[-1]]

    def command(self, line: str, rest: str) -> bool:
        assert self.view.progress
        at, total = self.view.progress.at, self.view.progress.of
        steps = {"": at + 1, "next": at + 1, "back": at - 1, "again": at, "start": 0, "end": total}
        if line in steps and not 0 <= steps[line] <= total:
            edge = (
                Phrase("This is the start.")
                if line == "back"
                else Phrase("That was the last move.")
            )
            raise LanplayError(edge)
        if line in steps or line.isdecimal():
            self.do(Act("step", str(steps.get(line, line))))
            self._tell_the_move()
        elif line == "review" and self.view.offer("review"):
            self.context.only_reviewing = False
            self.do(Act("review"))
        elif line.partition(" ")[0] == "try" and self.view.offer("review"):
            if number := line.partition(" ")[2]:
                self.do(Act("step", str(read_number(number, total))))
            self.do(Act("try"))
        elif line == "puzzles" and self.view.offer("puzzles"):
            self.do(Act("puzzles"))
        elif line == "leave":
            self.say(Phrase("The replay is closed."))
            self.context.done = not self.view.offer("close")
            if not self.context.done:
                self.do(Act("close"))
        elif (lines := self.answer(line)) is not None:
            self.say(*lines)
        else:
            return False
        return True

    def _tell_the_move(self) -> None:
        view = self.view
        told = joined([view.turn - 1, *self.describe("latest").lines], ": ")
        self.say(told if view.turn > 1 else Phrase("The start."))
        if result := view.result:
            self.say(joined([result.stopped, *self.describe("score").lines, result.verdict]))


class ReviewMode(Mode[ReviewView]):
    """Reads the review out once it is ready, and is gone."""

    def begin(self) -> None:
        self.say(None if self.view.ready else Phrase("Going over every move..."))

    def update(self) -> None:
        if not (view := self.view).ready:
            half = view.percent >= 50
            self.say_what_is_new(Phrase("Half done.") if half else None)
        else:
            self.say(joined(view.summary) if view.summary else None, *view.story)
            for player in view.players:
                self.say(player.title, *(comment.text for comment in player.comments))
            self.say(view.note)
            if view.offer("puzzles"):
                self.say(
                    Phrase('Say "try" and a turn\'s number to play it yourself, or "puzzles".')
                )
            self.do(Act("close", "all" if self.context.only_reviewing else ""))
