"""What all screens share: the model, the settings, the pile of open screens, and a note."""

import asyncio
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from msgspec.structs import replace

from lanplay.node.api import Backend, Browse, Event, HostTable, JoinTable, Model, ResumeTable
from lanplay.store.settings import load_settings, save_settings
from lanplay.table.events import Said
from lanplay.table.intents import Person
from lanplay.terminal.canvas import Area
from lanplay.terminal.launch import Launch
from lanplay.terminal.spans import Span
from lanplay.terminal.theme import Theme
from lanplay.terminal.words import sentence
from lanplay.text.errors import LanplayError

T = TypeVar("T")


class StrayKey(Exception):
    """The key means nothing on this screen. The router says so, as it knows what was typed."""


class Screen:
    """A page, or a box that floats over one. Keys and clicks both arrive as `press`."""

    floats = False
    typing = False
    """Wants letters as they were typed, and pasted text."""
    lasting = False
    """Stays open when the game starts or ends beneath it."""

    def __init__(self, desk: "ScreenContext") -> None:
        self.desk = desk

    def paint(self, area: Area) -> None:
        raise NotImplementedError

    def press(self, key: str) -> None:
        """May raise `LanplayError`, which becomes the note."""
        raise NotImplementedError

    def stray(self, key: str) -> None:
        """For a key that means nothing here."""
        if len(key) == 1 or key == "enter":
            raise StrayKey

    def update(self) -> None:
        """The model has changed."""

    def hear(self, event: Event) -> None:
        """Called after `update`, for each thing that happened."""


class ScreenContext:
    """Used only from the thread of the screen's event loop."""

    def __init__(
        self,
        backend: Backend,
        launch: Launch,
        encoding: str,
        loop: asyncio.AbstractEventLoop,
        refresh: Callable[[], None],
    ) -> None:
        self.backend, self.launch, self.games = backend, launch, launch.games
        self.people = launch.people
        self.model = Model()
        self.settings = load_settings(launch.home)
        self.look = Theme(self.settings, os.environ, encoding)
        self.overlays: list[Screen] = []
        self.chat: list[Said] = []
        self.note = Span(" ".join(self.settings.problems[:1]), "warn")
        """Shown until the next key."""
        self.opening: HostTable | JoinTable | ResumeTable | None = None
        """What was asked for, until there is a table."""
        self.on_first_table = False
        """Still at the table that the command asked for, whose failure is the command's."""
        self.draft = ""
        """A message that was begun and not sent."""
        self.ring = False
        self.clock = loop.time
        self.refresh = refresh
        self._encoding = encoding
        self._loop = loop
        self.done: asyncio.Future[bool] = self._loop.create_future()
        """True to go on in plain mode."""

    def tell(self, text: str, style: str = "") -> None:
        self.note = Span(text, style)

    def push(self, screen: Screen) -> None:
        self.overlays.append(screen)

    def close(self, screen: Screen) -> None:
        if screen in self.overlays:
            self.overlays.remove(screen)

    def open(self, intent: HostTable | JoinTable | ResumeTable) -> None:
        self.opening = intent
        self.overlays.clear()
        self.backend.act(intent)

    def browse(self) -> None:
        self.opening, self.on_first_table = None, False
        self.overlays.clear()
        self.chat.clear()
        self.draft = ""
        self.backend.act(Browse())

    def quit(self, to_plain: bool = False) -> None:
        if not self.done.done():
            self.done.set_result(to_plain)

    def fail(self, error: BaseException) -> None:
        if not self.done.done():
            self.done.set_exception(error)

    def choose(self, **changes: Any) -> None:
        """Applies settings at once. They hold for this run even if they cannot be saved."""
        self.settings = replace(self.settings, **changes)
        self.look = Theme(self.settings, os.environ, self._encoding)
        # Another lanplay may have saved other settings since these were loaded.
        save_settings(self.launch.home, replace(load_settings(self.launch.home), **changes))

    def rename(self, name: str) -> None:
        """The first person at this keyboard, from now on."""
        self.people = (Person(name, self.people[0].age, adjustable=True), *self.people[1:])
        self.attempt(lambda: self.choose(name=name))

    def later(self, seconds: float, then: Callable[[], object] = lambda: None) -> None:
        """Calls back, and repaints."""
        self._loop.call_later(seconds, self.attempt, then)

    def work(self, job: Callable[[], T], then: Callable[[T], None]) -> None:
        """Runs a slow job on a thread that neither holds up keys nor delays quitting."""

        def run() -> None:
            try:
                result = job()
            except Exception as error:
                self.send(self.fail, error)
            else:
                self.send(then, result)

        threading.Thread(target=run, daemon=True).start()

    def send(self, call: Callable[..., object], *arguments: object) -> None:
        """The way in from any other thread."""
        with suppress(RuntimeError):  # the screen has closed
            self._loop.call_soon_threadsafe(self.attempt, call, *arguments)

    def attempt(self, call: Callable[..., object], *arguments: object) -> None:
        try:
            call(*arguments)
        except LanplayError as error:
            self.tell(sentence(str(error)), "bad")
        self.refresh()
