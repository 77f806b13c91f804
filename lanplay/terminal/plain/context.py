"""What all of plain mode's parts share: saying things, giving commands, and waiting for answers."""

import math
from collections.abc import Sequence
from typing import Generic, TypeVar, cast

import trio

from lanplay.node import api, sheet_api
from lanplay.present.commands import Command
from lanplay.present.page import Outcome
from lanplay.present.views import News, PageView, Switch
from lanplay.table import events, intents
from lanplay.terminal.front_end import FrontEnd
from lanplay.terminal.plain.console import Console
from lanplay.text.phrase import Phrase
from lanplay.text.typed import keyword

P = TypeVar("P", bound=PageView)

_QUICK_SECONDS = 1
"""How long the next line waits for an intent that may rightly change nothing."""
_SLOW_SECONDS = 30
_ANSWERS: dict[type, type] = {
    intents.MakeMove: events.Moved,
    intents.AskHint: api.Hinted,
    intents.Start: events.Started,
    intents.Say: events.Said,
    api.Recall: api.Recalled,
    api.ReviewGame: api.Reviewed,
    api.Consult: api.Consulted,
    api.FindPuzzles: api.PuzzlesFound,
    api.AskRatings: api.Rated,
    api.Diagnose: api.Diagnosed,
    api.ForgetGame: events.Notice,
    sheet_api.EnterTurn: events.Moved,
    sheet_api.CorrectTurn: events.Rewound,
    sheet_api.UndoOnSheet: events.Rewound,
    sheet_api.ChooseStarter: events.Rewound,
    sheet_api.GiveHeadStarts: events.Rewound,
    sheet_api.EndSheet: events.Ended,
    sheet_api.NextSheet: events.Started,
}


class PlainContext:
    def __init__(self, front: FrontEnd, console: Console) -> None:
        self.front, self.console, self.presenter = front, console, front.presenter
        self.news: list[News] = []
        """Not yet told."""
        self.done = False
        self.typed = ""
        """The line that is being answered, just as it was typed."""
        self.only_reviewing = False
        """The replay beneath the review was not asked for, and goes with it."""
        self.deadline = math.inf
        """When to stop waiting for the node's answer."""
        self._awaited: type | None = None

    @property
    def waiting(self) -> bool:
        """The last line has not had its answer yet, so the next must not be taken."""
        return self._awaited is not None and trio.current_time() < self.deadline

    def say(self, *lines: Phrase | None) -> None:
        self.console.say(*(self.front.say(line) for line in lines if line))

    def do(self, command: Command) -> None:
        self.carry_out(self.presenter.do(command))

    def hear(self, model: api.Model, happened: tuple[api.Event, ...]) -> None:
        kinds = (self._awaited or object, events.Refused, api.StudyRefused, events.Failed)
        changed = self._awaited is object and model != self.front.visit.model
        if changed or any(isinstance(event, kinds) for event in happened):
            self._awaited = None
        self.carry_out(self.presenter.hear(model, happened))

    def carry_out(self, outcome: Outcome) -> None:
        for intent in outcome.intents:
            self._awaited = _ANSWERS.get(type(intent), object)  # else any news will do
            slow = self._awaited not in (object, events.Said)
            self.deadline = trio.current_time() + (_SLOW_SECONDS if slow else _QUICK_SECONDS)
        self.news += self.front.carry_out(outcome)


class Mode(Generic[P]):
    """Speaks for one of the presenter's pages, and lives as long as it does."""

    words: Sequence[Phrase] = ()
    """Those that can be typed here, beyond the common ones."""

    def __init__(self, context: PlainContext, depth: int) -> None:
        self.context, self.say, self._depth = context, context.say, depth
        self._standing: Sequence[Phrase | None] = ()

    @property
    def view(self) -> P:
        return cast(P, self.context.presenter.views()[self._depth])

    def do(self, command: Command) -> None:
        self.context.do(command)

    def begin(self) -> None:
        """Says where the player has come to."""

    def update(self) -> None:
        """Tells what is new in the view."""

    def hear(self, news: News) -> None:
        """For the top mode only, before `update`."""

    def holds(self, line: str) -> bool:
        """Whether a piped line is meant for a later moment than this."""
        return False

    def command(self, line: str, rest: str) -> bool:
        """False if the line means nothing here. Raises `LanplayError`.

        The line is in lower-case English; `rest` is what follows its first word, as it was typed.
        """
        return False

    def help(self) -> Sequence[Phrase]:
        return ()

    def option_named(self, switches: Sequence[Switch], typed: str) -> str:
        """Its name, if its label in this language was typed."""
        named = {keyword(self.context.front.say(one.label)): one.id for one in switches}
        return named.get(keyword(typed), typed)

    def say_what_is_new(self, *lines: Phrase | None) -> None:
        """Of lines that stand for a while, those that did not stand the last time."""
        self.say(*(line for line in lines if line not in self._standing))
        self._standing = lines
