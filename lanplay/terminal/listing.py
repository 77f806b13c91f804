"""The rows of the start screen, and the tally of past games."""

import time
from collections.abc import Sequence

from msgspec import Struct

from lanplay.node.api import HostTable, JoinTable, Model, Nearby, ResumeTable, Saved
from lanplay.store.ids import game_id
from lanplay.store.settings import Settings
from lanplay.table.intents import Person
from lanplay.text.english import counted
from lanplay.text.typed import fold

CARRY_ON_ROWS = 3
PATIENCE = 5
"""Seconds with no table in sight before saying what to check."""
NOTHING_NEARBY = "No table yet. Is everyone on the same Wi-Fi, and has someone chosen Host?"


class Row(Struct, frozen=True):
    number: int
    id: bytes
    name: str
    title: str
    players: str
    state: str
    intent: JoinTable | ResumeTable | None
    """None if this lanplay cannot go there."""
    inviting: bool = False
    """People are waiting there for someone like us."""


class Listing:
    """Numbers the tables. Each keeps its number while others come and go."""

    def __init__(self) -> None:
        self._numbers: dict[bytes, int] = {}

    def rows(self, model: Model, people: tuple[Person, ...]) -> tuple[list[Row], list[Row]]:
        """The games to carry on with, and the other tables nearby."""
        near = {table.id for table in model.nearby}
        unfinished = [saved for saved in model.saved if not saved.finished]
        ours = [s for at, s in enumerate(unfinished) if at < CARRY_ON_ROWS or s.id in near]
        others = [table for table in model.nearby if all(table.id != s.id for s in ours)]
        return (
            [self._saved(saved, saved.id in near, people) for saved in ours],
            [self._nearby(table, people, table.id in model.kept_seats) for table in others],
        )

    def _number(self, table: bytes) -> int:
        return self._numbers.setdefault(table, len(self._numbers) + 1)

    def _saved(self, saved: Saved, live: bool, people: tuple[Person, ...]) -> Row:
        mine = saved.turn in saved.mine
        turn = "your turn" if mine else f"{saved.players[saved.turn]}'s turn"
        state = f"{turn}, {'open now' if live else ago(saved.when)}"
        number, players = self._number(saved.id), ", ".join(saved.players)
        intent = resume(saved, people)
        return Row(number, saved.id, saved.name, saved.title, players, state, intent, live)

    def _nearby(self, table: Nearby, people: tuple[Person, ...], kept: bool) -> Row:
        free = 0 if table.playing else max(table.seats - len(table.players), 0)
        sits = free > 0 or (kept and not table.playing)
        if sits and kept:
            state = "your seat is kept, go back"
        elif sits:
            state = f"{counted(free, 'seat')} free, {'needs a code' if table.private else 'join'}"
        else:
            state = f"{'playing' if table.playing else 'full'}, watch"
        intent = None if table.problem else JoinTable(people if sits else (), table.id)
        number, players = self._number(table.id), ", ".join(table.players)
        state, inviting = str(table.problem or state), bool(sits and intent)
        return Row(number, table.id, table.name, table.title, players, state, intent, inviting)


def is_nameless(people: Sequence[Person], settings: Settings) -> bool:
    """Whether the name in use is only the computer's login."""
    return bool(people) and people[0].adjustable and settings.name is None


def resume(saved: Saved, people: Sequence[Person]) -> ResumeTable:
    """Prefers the seat of whoever is at the keyboard, where this home holds several."""
    here = {fold(person.name) for person in people}
    names = (saved.players[seat] for seat in saved.mine)
    return ResumeTable(saved.id, next((name for name in names if fold(name) in here), None))


def play_here(people: tuple[Person, ...], game: str) -> HostTable:
    """A table with no network. Someone alone gets a gentle opponent, and can change it."""
    return HostTable(people, game, offline=True, bots=("easy",) if len(people) == 1 else ())


def ago(when: float | None) -> str:
    if when is None:
        return "date unknown"
    days = int((time.time() - when) // 86_400)
    return f"{counted(days, 'day')} ago" if days > 0 else "today"


def outcome(saved: Saved) -> str:
    pairs = sorted(zip(saved.players, saved.scores, strict=True), key=lambda pair: -pair[1])
    return ", ".join(f"{name} {score}" for name, score in pairs)


def described(saved: Saved) -> str:
    return f"Game {game_id(saved.id)}, {saved.title} at {saved.name}: {outcome(saved)}."


class Tally(Struct):
    name: str
    title: str
    games: int = 0
    wins: int = 0
    best_turn: int = 0


def tallies(games: Sequence[Saved]) -> list[Tally]:
    """Each person's finished games of each kind, most wins first."""
    found: dict[tuple[str, str], Tally] = {}
    for saved in games:
        for seat, name in enumerate(saved.players):
            if saved.finished and seat not in saved.bots:
                tally = found.setdefault((fold(name), saved.game), Tally(name, saved.title))
                tally.games += 1
                tally.wins += saved.scores[seat] == max(saved.scores)
                tally.best_turn = max(tally.best_turn, saved.best_turns[seat])
    return sorted(found.values(), key=lambda tally: (-tally.wins, -tally.games))
