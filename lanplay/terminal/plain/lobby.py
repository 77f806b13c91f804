"""The lobby in words."""

from collections.abc import Sequence

from lanplay.node.api import HostTable
from lanplay.table.events import Started
from lanplay.table.intents import (
    AddBot,
    AddPerson,
    Choose,
    FreeSeat,
    LobbyIntent,
    MoveSeat,
    Rename,
    Start,
)
from lanplay.table.view import TableView
from lanplay.terminal import words
from lanplay.terminal.plain.asides import LessonMode
from lanplay.terminal.plain.context import Mode, PlainContext, pick
from lanplay.terminal.seating import check_rename, own_people
from lanplay.text.english import counted, either, listed
from lanplay.text.errors import LanplayError
from lanplay.text.names import read_name

_HOSTS = ("start", "bot", "person", "free", "move", "game", "option", "hints", "code")
_ANYONES = (
    "help",
    "who",
    "again",
    "options",
    "learn",
    "rules",
    "say",
    "name",
    "set",
    "leave",
    "quit",
)


class LobbyMode(Mode):
    def __init__(self, session: PlainContext, rematch: bool) -> None:
        super().__init__(session)
        self.told: list[str] = []
        first = session.launch.first if session.on_first_table else None
        self.starts_itself = rematch or (isinstance(first, HostTable) and first.seats is not None)

    @property
    def table(self) -> TableView:
        assert self.session.model.table
        return self.session.model.table

    def help(self) -> Sequence[str]:
        lines = [
            '"who" tells who is here. "options", "rules" and "learn" tell about the game. '
            '"name" and a name changes yours, "say" and a message chats, and "leave" goes back '
            "to the start."
        ]
        if self.table.hosting:
            lines[:0] = [
                f'"start" begins the game. "bot" seats a bot: {either(list(words.BOTS))}. '
                '"person" and a name seats someone else at this keyboard.',
                '"free" and a seat\'s number frees it, and "move 3 to 1" changes the order.',
                f'"game" and {either(self.session.games.names)} chooses the game. "option" and '
                'its name switches one. "hints" and "code" take "on" or "off".',
            ]
        return lines

    def update(self) -> None:
        if self._about_to_start() and not self.session.model.port:
            return
        table, lines = self.table, self._state()
        self.say(*(line for line in lines if line not in self.told))
        if not self.told and table.hosting and not self.starts_itself:
            self.say('Say "start" when all are here, "bot" to seat a bot, or "help".')
        elif not self.told and not self.starts_itself:
            self.say('While you wait, say "learn" for a lesson, "rules" or "help".')
        self.told = lines

    def holds(self, line: str) -> bool:
        if self._about_to_start():
            return True
        own = (*_ANYONES, *_HOSTS) if self.table.hosting else _ANYONES
        others_start = self.starts_itself or not self.table.hosting
        return others_start and line.partition(" ")[0] not in own

    def command(self, line: str, rest: str) -> bool:
        session, table = self.session, self.table
        first, _, word = line.partition(" ")
        if line in ("who", "again"):
            self.say(*self._state())
        elif line == "options":
            told = [
                f"{name}, {'on' if name in table.options else 'off'}: {text}"
                for name, text in table.game.options.items()
            ]
            self.say(table.game.summary, *(told or ["It has no options."]))
        elif line == "learn":
            session.aside = LessonMode(session, table.game.name)
        elif first == "name" and (own := own_people(table)):
            seat, name = check_rename(table, table.seats[own[0]].name, rest)
            session.act(Rename(seat, name))
            session.rename(name)
        elif first not in _HOSTS:
            return False
        elif not table.hosting:
            raise LanplayError("Only the host can change the table or start the game.")
        elif first == "start":
            session.act(Start(), Started)
        else:
            session.act(self._change(first, word, rest))
        return True

    def _about_to_start(self) -> bool:
        return self.starts_itself and len(self.table.seats) == self.table.capacity

    def _change(self, first: str, word: str, rest: str) -> LobbyIntent:
        table = self.table
        if first == "bot":
            if word and word not in words.BOTS:
                raise LanplayError(f"The bots are {listed(list(words.BOTS))}.")
            return AddBot(word or next(iter(words.BOTS)))
        if first == "person":
            return AddPerson(read_name(rest))
        if first == "free":
            return FreeSeat(pick(word, len(table.seats), "seat"))
        if first == "move":
            seat, _, to = word.replace(" to ", " ").partition(" ")
            return MoveSeat(*(pick(number, len(table.seats), "seat") for number in (seat, to)))
        if first == "game":
            return Choose(game=self.session.games.game(word).name)
        if first == "option":
            return Choose(options=table.options ^ table.game.read_options([word]))
        if word not in ("on", "off"):
            raise LanplayError(f'Say "{first} on" or "{first} off".')
        return Choose(hints=word == "on") if first == "hints" else Choose(private=word == "on")

    def _state(self) -> list[str]:
        table = self.table
        options = f", with {listed(sorted(table.options))}" if table.options else ""
        seats = []
        for number, seat in enumerate(table.seats, 1):
            state = "you" if seat.mine and not seat.bot else words.presence(seat)
            seats.append(f"{number} {seat.name}, {state}.")
        free = counted(table.capacity - len(table.seats), "seat")
        return [
            f"At {table.name}: {table.game.title}{options}, "
            f"hints {'on' if table.hints else 'off'}.",
            *words.invitation(self.session.model, table),
            f"Seats: {' '.join(seats)} {free} free.",
            words.waiting(table),
        ]
