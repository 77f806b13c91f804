"""A try at a move of a finished game, a puzzle, and the ratings, in words."""

from collections.abc import Sequence

from lanplay.present.commands import Act, ActionId
from lanplay.present.views import RatingsView
from lanplay.terminal.plain.context import Mode
from lanplay.terminal.plain.with_board import ModeWithBoard
from lanplay.text.phrase import Phrase, joined, sentence

_ACTS: dict[str, ActionId] = {
    "hint": "hint",
    "again": "retry",
    "next": "step",
    "skip": "step",
    "play on": "step",
}


class StudyMode(ModeWithBoard):
    _moment = 0
    _task: Phrase | None = None

    def begin(self) -> None:
        view = self.view
        self.say(sentence(joined([view.title, view.table], ": ")), self.help()[0])

    def help(self) -> Sequence[Phrase]:
        how = Phrase(
            'Say "hint" to be shown a move, "again" to start over, "next" to go on, or "leave".'
        )
        return [how, *self.game.commands, self.layout]

    def update(self) -> None:
        view, step = self.view, self.view.progress
        assert step
        if view.moment != self._moment:
            lead = self.describe("lead").lines
            self.tell(
                joined([step.task, *lead]),
                *self.describe("last").lines[-1:] if self._task is None else (),
                *self.dialogue.briefing(),
            )
        elif step.task != self._task and not step.busy:
            self.tell(step.task, Phrase('Say "again", "next" or "leave".') if step.solved else None)
        self._moment = view.moment
        self._task = self._task if step.busy else step.task

    def command(self, line: str, rest: str) -> bool:
        if line in ("leave", "back"):
            self.do(Act("close"))
            self.say(Phrase('That is closed. Say "help" for what comes next.'))
        elif line in _ACTS:
            self.do(Act(_ACTS[line]))
        elif (lines := self.answer(line)) is not None:
            self.tell(*lines)
        elif line:
            return self.play(line)
        return True


class RatingsMode(Mode[RatingsView]):
    """Reads them out once they have come, and is gone."""

    def update(self) -> None:
        if (view := self.view).note:
            self.say(*(row.told for row in view.rows), view.note)
            self.do(Act("close"))
