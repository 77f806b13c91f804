"""Runs plain mode: takes each line when the table is ready for it, and tells what happens."""

import math
from collections import deque
from collections.abc import Sequence
from typing import Any

import trio

from lanplay.node.api import Backend, Event, Model
from lanplay.present.commands import Act, ChooseSetting
from lanplay.present.settings import SETTINGS, value_name, values_of
from lanplay.present.views import (
    GameView,
    LobbyView,
    NewSheetView,
    OpeningView,
    PageView,
    RatingsView,
    ReviewView,
    SheetView,
    StartView,
)
from lanplay.store.choices import CHOICES, read_key
from lanplay.terminal.front_end import FrontEnd
from lanplay.terminal.launch import Launch
from lanplay.terminal.plain.console import Console
from lanplay.terminal.plain.context import Mode, PlainContext
from lanplay.terminal.plain.game import GameMode, LessonMode
from lanplay.terminal.plain.lobby import LobbyMode
from lanplay.terminal.plain.looking_back import ReplayMode, ReviewMode
from lanplay.terminal.plain.phones import HELP, PhoneWords
from lanplay.terminal.plain.sheet import LayingMode, NewSheetMode, SheetMode
from lanplay.terminal.plain.start import OpeningMode, StartMode
from lanplay.terminal.plain.study import RatingsMode, StudyMode
from lanplay.terminal.vocabulary import Vocabulary
from lanplay.text.errors import LanplayError
from lanplay.text.languages import read_language
from lanplay.text.phrase import Phrase, joined, sentence
from lanplay.text.typed import quoted

_MODES: dict[object, type[Mode[Any]]] = {
    StartView: StartMode,
    OpeningView: OpeningMode,
    LobbyView: LobbyMode,
    ReviewView: ReviewMode,
    RatingsView: RatingsMode,
    "study": StudyMode,
    NewSheetView: NewSheetMode,
    SheetView: SheetMode,
    "laying": LayingMode,
    "lesson": LessonMode,
    "replay": ReplayMode,
}
_EVERYWHERE = Phrase(
    '"help" says this, "set" shows or changes settings, and "quit" leaves lanplay.'
)


async def run(backend: Backend, launch: Launch) -> None:
    """Returns at "quit" or the end of input. Raises `LanplayError` if the first table fails."""
    await carry_on(FrontEnd(backend, launch), begun=False)


async def carry_on(front: FrontEnd, begun: bool = True) -> None:
    """As `run`, from wherever another front end has left the presenter."""
    console = Console(reading=not front.launch.unattended)
    conversation = Conversation(PlainContext(front, console))
    try:
        async with trio.open_nursery() as nursery:
            if not front.launch.unattended:
                nursery.start_soon(console.read, conversation.wake)
            await conversation.run(begun)
            nursery.cancel_scope.cancel()
    finally:
        # A command may cancel this the moment that a game ends, with the end still untold.
        conversation.catch_up()
        console.close()
    if front.presenter.failure:
        raise LanplayError(front.presenter.failure)


class Conversation:
    def __init__(self, context: PlainContext) -> None:
        self.context, self.console, self._presenter = context, context.console, context.presenter
        self._modes: list[tuple[str, Mode[Any]]] = []
        self._inbox: deque[tuple[Model, tuple[Event, ...]]] = deque()
        self._woken = trio.Event()
        self._phones = PhoneWords(context)

    def wake(self) -> None:
        self._woken.set()

    async def run(self, begun: bool = False) -> None:
        context, console, backend = self.context, self.console, self.context.front.backend
        backend.listen(self._listen)
        context.carry_out(self._presenter.hear(backend.model) if begun else self._presenter.begin())
        self._settle()
        while not (context.done or console.broken or self._presenter.failure):
            self._woken = trio.Event()
            self.catch_up()
            self._phones.update()
            view = self._presenter.view()
            opening = isinstance(view, OpeningView) and not (view.code_needed or view.question)
            ready = not (context.waiting or opening or self._phones.view.awaited)
            if self._presenter.failure:
                return
            if self._next_line(ready):
                await console.flush(prompt=False)
            elif ready and console.exhausted and not console.typed and not self._must_stay():
                context.say(self._presenter.phones().on_quitting)
                return
            else:
                await console.flush(prompt=ready)
                answer_due = context.deadline if context.waiting else math.inf
                with trio.move_on_at(min(answer_due, self._phones.deadline)):
                    # The wait for an answer may have run out since `ready` was worked out.
                    if ready or context.waiting or opening or self._phones.view.awaited:
                        await self._woken.wait()

    def catch_up(self) -> None:
        while self._inbox and not self._presenter.failure:
            self.context.hear(*self._inbox.popleft())
            self._settle()

    def _listen(self, model: Model, events: Sequence[Event]) -> None:
        self._inbox.append((model, tuple(events)))
        self.wake()

    def _must_stay(self) -> bool:
        """After the input's end. A script's last move still gets the reply of a bot here."""
        owes_an_answer = not self.console.interactive and self._modes[0][1].holds("quit")
        return owes_an_answer or self._phones.keeps_the_party_going()

    def _settle(self) -> None:
        """Tells what has happened. A mode may answer that with a command, so it goes round."""
        context, told = self.context, None
        while told is not (views := self._presenter.views()):
            told, news, context.news = views, context.news, []
            context.say(*(each.text for each in news if each.kind in ("failure", "praise")))
            self._match_modes(views)
            for each in news:
                self._modes[-1][1].hear(each)
                if each.kind == "nudge" and context.front.visit.settings.bell == "on":
                    self.console.ring()
                if each.kind in ("move", "passing", "notice", "refusal", "nudge"):
                    context.say(each.text)
                elif each.kind == "hide":
                    self.console.scroll_away()
            for _, mode in self._modes:
                if views is self._presenter.views():
                    mode.update()

    def _match_modes(self, views: Sequence[PageView]) -> None:
        before, self._modes = self._modes, []
        for depth, view in enumerate(views):
            kind = _MODES.get(view.kind if isinstance(view, GameView) else type(view), GameMode)
            kept = before[depth] if depth < len(before) else None
            if kept and type(kept[1]) is kind and (kept[0] == view.id or kind is LessonMode):
                self._modes.append(kept)
                continue
            mode = kind(self.context, depth)
            if isinstance(mode, GameMode) and before and isinstance(before[-1][1], LessonMode):
                mode.interrupt_lesson()
            self._modes.append((view.id, mode))
            mode.begin()

    def _next_line(self, ready: bool) -> bool:
        context, console, mode = self.context, self.console, self._modes[-1][1]
        if not console.typed:
            return False
        line, rest = Vocabulary(context.front.say, mode.words).read(console.typed[0])
        # Someone who is typing can always leave. A pipe's lines keep their order.
        if not (ready or (console.interactive and line == "quit")):
            return False
        if not console.interactive and mode.holds(line):
            return False
        typed = context.typed = console.take()
        try:
            if not (self._common(line, rest) or mode.command(line, rest) or not line):
                raise LanplayError(
                    Phrase(
                        '{line} means nothing here. Say "help" for what does.', line=quoted(typed)
                    )
                )
        except LanplayError as error:
            context.say(sentence(error.phrase))
        self._settle()
        return True

    def _common(self, line: str, rest: str) -> bool:
        context, base = self.context, self._presenter.views()[0]
        first, _, more = line.partition(" ")
        if self._phones.command(line):
            self._phones.update()
        elif line == "quit":
            context.done = True
        elif line == "help":
            phones = HELP if isinstance(base, LobbyView | GameView | SheetView) else None
            context.say(*self._modes[-1][1].help(), phones, _EVERYWHERE)
        elif first == "set":
            name, _, value = more.partition(" ")
            code = read_language(rest.rpartition(" ")[2])  # "en" is a word of Spanish too
            context.say(self._set(name, code if code and name == "language" else value))
        elif first == "say" and isinstance(base, LobbyView | GameView):
            context.do(Act("chat", text=rest))
        elif line in ("yes", "no") and base.question:
            context.do(Act("yes" if line == "yes" else "no"))
        elif line == "ratings" and self._presenter.view().offer("ratings"):
            context.do(Act("ratings"))
        elif line == "leave" and self._presenter.view().offer("leave"):
            context.do(Act("leave"))
        else:
            return False
        return True

    def _set(self, name: str, value: str) -> Phrase:
        def told(key: str) -> Phrase:
            now = getattr(self.context.front.visit.settings, key)
            return joined([SETTINGS[key].word, value_name(now)])

        if not name:
            return Phrase("{settings}.", settings=joined(map(told, CHOICES), ", "))
        if not value and (key := read_key(name)) in CHOICES:
            return Phrase(
                'Now: {setting}. Say "set {name}" and then {values}.',
                setting=told(key),
                name=SETTINGS[key].word,
                values=values_of(key),
            )
        self.context.do(ChooseSetting(read_key(name), value))
        return Phrase("Saved: {setting}.", setting=told(read_key(name)))
