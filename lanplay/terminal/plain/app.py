"""Runs plain mode: takes each line when the table is ready for it, and tells what happens."""

import math
from collections import deque
from collections.abc import Sequence

import trio
from msgspec.structs import replace

from lanplay.node.api import Backend, Event, JoinTable, Model
from lanplay.table.events import Failed, Said
from lanplay.table.intents import Say
from lanplay.terminal.history import History
from lanplay.terminal.launch import Launch
from lanplay.terminal.plain.asides import LessonMode, ViewerMode
from lanplay.terminal.plain.console import Console
from lanplay.terminal.plain.context import Mode, PlainContext
from lanplay.terminal.plain.game import GameMode
from lanplay.terminal.plain.lobby import LobbyMode
from lanplay.terminal.plain.start import StartMode
from lanplay.terminal.words import news, sentence
from lanplay.text.errors import LanplayError
from lanplay.text.typed import fold, quoted

_EVERYWHERE = '"help" says this, "set" shows or changes settings, and "quit" leaves lanplay.'


async def run(backend: Backend, launch: Launch) -> None:
    """Returns at "quit" or the end of input. Raises `LanplayError` if the first table fails."""
    console = Console(reading=not launch.unattended)
    router = Conversation(PlainContext(backend, launch, console))
    try:
        async with trio.open_nursery() as nursery:
            if not launch.unattended:
                nursery.start_soon(console.read, router.wake)
            await router.run()
            nursery.cancel_scope.cancel()
    finally:
        # A command may cancel this the moment that a game ends, with the end still untold.
        router.catch_up()
        console.close()
    if router.failure:
        raise LanplayError(router.failure)


class Conversation:
    def __init__(self, session: PlainContext) -> None:
        self.session, self.console = session, session.console
        self.mode = Mode(session)
        self.failure = ""
        self._place: tuple[str, bytes] | None = None
        self._inbox: deque[tuple[Model, Sequence[Event]]] = deque()
        self._woken = trio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        session, console = self.session, self.console
        self._begin()
        while not (session.done or console.broken):
            self._woken = trio.Event()
            self.catch_up()
            ready = not session.waiting and self._place != ("opening", b"")
            if session.job:
                job, session.job = session.job, None
                console.say(*await trio.to_thread.run_sync(job, abandon_on_cancel=True))
            elif self._next_line(ready):
                await console.flush(prompt=False)
            elif ready and console.exhausted and not console.typed and not self._owes_an_answer():
                return
            elif not session.done:
                await console.flush(prompt=ready)
                with trio.move_on_at(session.deadline if session.waiting else math.inf):
                    # The wait for an answer may have run out since `ready` was worked out.
                    if ready or session.waiting or self._place == ("opening", b""):
                        await self._woken.wait()

    def _owes_an_answer(self) -> bool:
        """A script's last move still gets the reply of a bot on this machine."""
        return not self.console.interactive and self.mode.holds("quit")

    def catch_up(self) -> None:
        while self._inbox and not self.failure:
            self._hear(*self._inbox.popleft())

    def _begin(self) -> None:
        session, launch = self.session, self.session.launch
        self.console.say(*session.settings.problems)
        if launch.replay:
            self.mode = ViewerMode(session, History.of_replay(launch.replay))
            return

        def listener(model: Model, events: Sequence[Event]) -> None:
            self._inbox.append((model, tuple(events)))
            self.wake()

        session.backend.listen(listener)
        session.model = session.backend.model
        if launch.first:
            session.on_first_table = True
            session.open(launch.first)
        elif session.model.table is None:
            session.browse()
        self._settle()
        self.mode.update()

    def _hear(self, model: Model, events: Sequence[Event]) -> None:
        session = self.session
        session.heard(model, events)
        self._settle()
        for event in events:
            if isinstance(event, Failed):
                self._failed(event)
            else:
                self.mode.hear(event)
            self.console.say(news(event, model.table))
        if not self.failure:
            self.mode.update()

    def _settle(self) -> None:
        session, table = self.session, self.session.model.table
        if table is None:
            place = "opening" if session.opening or session.on_first_table else "start", b""
        else:
            place = "game" if table.play else "lobby", table.id
        if isinstance(session.aside, CodeMode):
            self._place = "code", b""
        elif place != self._place and not session.launch.replay:
            interrupted = isinstance(session.aside, LessonMode) and place[0] == "game"
            if interrupted:
                self.console.say("The lesson stops here, because the real game begins.")
            self._place, session.aside = place, None
            if place[0] == "lobby":
                self.mode = LobbyMode(session, rematch=isinstance(self.mode, GameMode))
            elif place[0] == "game":
                self.mode = GameMode(session, interrupted)
            else:
                self.mode = (OpeningMode if place[0] == "opening" else StartMode)(session)

    def _failed(self, failure: Failed) -> None:
        session, asked = self.session, self.session.opening
        can_answer = self.console.interactive or not session.on_first_table
        if failure.needs_code and isinstance(asked, JoinTable) and can_answer:
            self.console.say(str(failure.reason), 'Type the code, or "back".')
            session.aside = CodeMode(session, asked)
        elif session.on_first_table:
            self.failure, session.done = str(failure.reason), True
            return
        else:
            self.console.say(str(failure.reason))
            session.browse()
        self._settle()

    def _next_line(self, ready: bool) -> bool:
        session, console = self.session, self.console
        if not console.typed or session.done:
            return False
        line = fold(console.typed[0]).strip(" .!\"'")
        mode = self.mode if self.mode.answers(line) else session.aside or self.mode
        # Someone who is typing can always leave. A pipe's lines keep their order.
        if not (ready or (console.interactive and line == "quit")):
            return False
        if not console.interactive and mode.holds(line):
            return False
        try:
            self._command(mode, line, console.take().partition(" ")[2])
        except LanplayError as error:
            console.say(sentence(str(error)))
        self._settle()
        self.mode.update()
        return True

    def _command(self, mode: Mode, line: str, rest: str) -> None:
        session, say = self.session, self.console.say
        first, table = line.partition(" ")[0], session.model.table
        if line in ("quit", "exit"):
            session.done = True
        elif line in ("help", "?"):
            say(*mode.help(), _EVERYWHERE)
        elif first in ("set", "settings"):
            say(session.set(rest))
        elif table and first == "say":
            if table.watching:
                raise LanplayError("Only people with a seat can send messages.")
            if not rest:
                raise LanplayError('Type "say" and then your message.')
            session.act(Say(rest), Said, seconds=1)
        elif table and line == "rules" and not isinstance(mode, LessonMode):
            say(*session.games.face(table.game.name).rules)
        elif table and line == "leave" and not session.aside:
            session.browse()
        elif not mode.command(line, rest) and line:
            raise LanplayError(f'{quoted(line)} means nothing here. Say "help" for what does.')


class OpeningMode(Mode):
    told = ""

    def update(self) -> None:
        if (busy := "Looking for the table..." * self.session.model.searching) != self.told:
            self.told = busy
            self.say(busy)


class CodeMode(Mode):
    def __init__(self, session: PlainContext, asked: JoinTable) -> None:
        super().__init__(session)
        self.asked = asked

    def command(self, line: str, rest: str) -> bool:
        if line == "back":
            self.session.browse()
        elif line:
            self.session.open(replace(self.asked, code=line))
        return True

    def help(self) -> Sequence[str]:
        return ['Type the code that the host\'s screen shows, or "back" for the start.']
