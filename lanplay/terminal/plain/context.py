"""What all of plain mode's parts share, and the commands that work in every one."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import trio
from msgspec.structs import replace

from lanplay.node.api import (
    Backend,
    Browse,
    Event,
    HostTable,
    Intent,
    JoinTable,
    Model,
    ResumeTable,
)
from lanplay.store.settings import CHOICES, load_settings, read_choice, read_key, save_settings
from lanplay.table.events import Failed, Refused
from lanplay.table.intents import Person
from lanplay.terminal.launch import Launch
from lanplay.terminal.plain.console import Console
from lanplay.text.english import either
from lanplay.text.errors import LanplayError
from lanplay.text.typed import quoted

QUICK_SECONDS = 1
"""How long the next line waits for an intent that may rightly change nothing."""
SLOW_SECONDS = 30


class Mode:
    """One of the places where a player can be. It speaks through its session."""

    def __init__(self, session: "PlainContext") -> None:
        self.session, self.say = session, session.console.say

    def hear(self, event: Event) -> None:
        """Called for each thing that happened, before `update`."""

    def update(self) -> None:
        """Tells what is new in the model."""

    def holds(self, line: str) -> bool:
        """Whether a piped line is meant for a later moment than this."""
        return False

    def answers(self, line: str) -> bool:
        """Whether this line answers a question of this mode's, even from a lesson or a replay."""
        return False

    def command(self, line: str, rest: str) -> bool:
        """False if the line means nothing here. Raises `LanplayError`.

        The line is folded to lower case; `rest` is what follows its first word, as it was typed.
        """
        return False

    def help(self) -> Sequence[str]:
        return ()


class PlainContext:
    def __init__(self, backend: Backend, launch: Launch, console: Console) -> None:
        self.backend, self.launch, self.console = backend, launch, console
        self.games, self.people = launch.games, launch.people
        self.model = Model()
        self.settings = load_settings(launch.home)
        self.aside: Mode | None = None
        """A lesson, a replay or a question, which takes the lines while it lasts."""
        self.opening: HostTable | JoinTable | ResumeTable | None = None
        self.on_first_table = False
        self.done = False
        self.deadline = math.inf
        """When to stop waiting for the node's answer."""
        self.job: Callable[[], Sequence[str]] | None = None
        """Slow work, to be done off the node's thread. Its lines are then said."""
        self._answer: tuple[type, ...] | None = None

    @property
    def waiting(self) -> bool:
        """The last line has not had its answer yet, so the next must not be taken."""
        return self._answer is not None and trio.current_time() < self.deadline

    @property
    def points(self) -> bool:
        return self.settings.points == "on"

    def rename(self, name: str) -> None:
        """The first person at this keyboard, from now on."""
        self.people = (Person(name, self.people[0].age, adjustable=True), *self.people[1:])
        self.choose(name=name)

    def act(self, intent: Intent, *answer: type, seconds: float = SLOW_SECONDS) -> None:
        """Waits for an event of these kinds or a refusal; with none given, for any news."""
        self._answer = answer
        self.deadline = trio.current_time() + (seconds if answer else QUICK_SECONDS)
        self.backend.act(intent)

    def heard(self, model: Model, events: Sequence[Event]) -> None:
        kinds = (*(self._answer or ()), Refused, Failed)
        changed = self._answer == () and (model != self.model or bool(events))
        if changed or any(isinstance(event, kinds) for event in events):
            self._answer = None
        self.model = model
        if model.table:
            self.opening = None

    def open(self, intent: HostTable | JoinTable | ResumeTable) -> None:
        self.opening, self.aside = intent, None
        self.backend.act(intent)

    def browse(self) -> None:
        self.opening, self.aside, self.on_first_table = None, None, False
        self.act(Browse())

    def choose(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        save_settings(self.launch.home, replace(load_settings(self.launch.home), **changes))

    def set(self, words: str) -> str:
        name, _, value = words.partition(" ")
        if not name:
            return ", ".join(f"{key} {getattr(self.settings, key)}" for key in CHOICES) + "."
        if (key := read_key(name)) not in CHOICES:
            raise LanplayError(f"There is no setting {quoted(name)}. Try {either(list(CHOICES))}.")
        if not value:
            now = getattr(self.settings, key)
            return f'The setting {key} is {now}. Say "set {key}" and then {either(CHOICES[key])}.'
        self.choose(**{key: read_choice(key, value)})
        return f"Saved: {key} {getattr(self.settings, key)}."


def pick(word: str, count: int, what: str) -> int:
    """The index that a number from 1 stands for."""
    if not (word.isascii() and word.isdecimal() and len(word) < 9 and 1 <= int(word) <= count):
        choice = f"Give a number from 1 to {count}." if count else "There is none yet."
        raise LanplayError(f"There is no {what} {quoted(word)}. {choice}")
    return int(word) - 1
