"""The lobby in words."""

import re
from collections.abc import Sequence

from lanplay.present.commands import Act
from lanplay.present.lobby import bot_choices
from lanplay.present.settings import value_name
from lanplay.present.views import LobbyView, SeatRow
from lanplay.terminal.plain import company
from lanplay.terminal.plain.context import Mode
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, either, joined, listed, plural
from lanplay.text.typed import fold

_HOSTS = ("start", "bot", "person", "free", "move", "game", "option", "hints", "code")
_HOSTS_TERMS = ("head-start", "suggest", "seat", "clock")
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
    "phones",
    "ratings",
    "yes",
    "no",
)


class LobbyMode(Mode[LobbyView]):
    _greeted = False

    def help(self) -> Sequence[Phrase]:
        anyone = Phrase(
            '"who" tells who is here. "options", "rules" and "learn" tell about the game. "name" '
            'and a name changes yours, "say" and a message chats, '
            'and "leave" goes back to the start.'
        )
        levels = either(bot_choices())
        seating = Phrase(
            '"start" begins the game. "bot" seats a bot: {levels}. "person" and a name seats '
            "someone else at this keyboard.",
            levels=levels,
        )
        if self.view.party:
            anyone = Phrase('"who" tells who is here, and "options" and "rules" about the game.')
            seating = Phrase('"start" begins the game. "bot" seats a bot: {levels}.', levels=levels)
        if not self.view.hosting:
            return [anyone]
        return [
            seating,
            Phrase('"free" and a seat\'s number frees it, and "move 3 to 1" changes the order.'),
            Phrase(
                '"game" and {games} chooses the game. "option" and its name switches one. "hints" '
                'and "code" take "on" or "off".',
                games=either(self.context.front.visit.games.names),
            ),
            Phrase(
                '"head-start", a name and the points gives one. "suggest" takes what earlier games '
                'suggest. "seat 2 hints off" limits help; so do "points", "unseen", and "help" '
                'for all three. "no help" is for everyone, and takes "on" or "off".'
            ),
            Phrase('"clock" and some seconds, or "off", nudges whoever takes longer over a turn.'),
            anyone,
        ]

    def update(self) -> None:
        view = self.view
        if self._about_to_start() and not view.networked:
            return
        self.say_what_is_new(*self._state())
        if not (self._greeted or view.starts_itself):
            host = Phrase('Say "start" when all are here, "bot" to seat a bot, or "help".')
            guest = Phrase('While you wait, say "learn" for a lesson, "rules" or "help".')
            self.say(host if view.hosting else guest)
        self._greeted = True

    def holds(self, line: str) -> bool:
        view = self.view
        hosts = (*_HOSTS, *_HOSTS_TERMS) if view.hosting else ()
        own = ("leave", "quit", "next", "just", *_ANYONES, *hosts)
        others_start = view.starts_itself or not view.hosting
        return self._about_to_start() or (others_start and line.partition(" ")[0] not in own)

    def command(self, line: str, rest: str) -> bool:
        view, (first, _, word) = self.view, line.partition(" ")
        seat, _, to = word.replace(" to ", " ").partition(" ")
        acts = {
            "start": Act("start"),
            "bot": Act("bot", word),
            "person": Act("person", text=rest),
            "name": Act("name", text=rest),
            "free": Act("free", word),
            "move": Act("move-seat", seat, to),
            "game": Act("game", word),
            "option": Act("switch", self.option_named(view.switches, rest)),
            "hints": Act("switch", first, word),
            "code": Act("switch", first, word),
            "clock": Act("switch", first, word or "on"),
            "suggest": Act("suggest"),
            "learn": Act("learn"),
        }
        if line in ("who", "again"):
            self.say(*self._state())
        elif line == "rules":
            self.say(*self.context.front.visit.games.presenter(view.game).rules)
        elif line == "options":
            rules = [one for one in view.switches if one.is_rule]
            told = [
                joined([joined([joined([r.label, _on(r.on)], ", "), r.text], ": "), r.refused])
                for r in rules
            ]
            self.say(view.summary, *(told or [Phrase("It has no options.")]))
        elif first in ("hints", "code") and word not in ("on", "off") and view.hosting:
            raise LanplayError(Phrase('Add "on" or "off".'))
        elif (first, seat) == ("no", "help") and to in ("", "on", "off"):
            self.do(Act("switch", "no-help", to or "on"))
        elif first == "head-start":
            self.do(_head_start(rest, [self.context.front.say(one.name) for one in view.seats]))
        elif first == "seat":
            self.do(_seat_help(seat, to))
        elif wish := company.read_wish(line):
            self.do(wish)
        elif first in acts:
            self.do(acts[first])
        else:
            return False
        return True

    def _about_to_start(self) -> bool:
        return self.view.starts_itself and len(self.view.seats) == self.view.capacity

    def _state(self) -> list[Phrase | None]:
        view = self.view
        rules = [one.label for one in view.switches if one.is_rule and one.on]
        options = Phrase("with {options}", options=listed(rules)) if rules else None
        told = (one for one in view.switches if one.id == "hints" or (one.id == "clock" and one.on))
        game = joined([view.title, options, *(joined([s.label, _on(s.on)]) for s in told)], ", ")
        seats = joined(_seat_told(at, seat) for at, seat in enumerate(view.seats, 1))
        free = plural("{n} seat free.", "{n} seats free.", view.capacity - len(view.seats))
        offer = view.offer("suggest")
        return [
            Phrase("At {table}: {game}.", table=view.table, game=game),
            *view.obstacles,
            *view.invitation,
            Phrase("Seats: {seats}", seats=joined([seats if view.seats else None, free])),
            *view.terms,
            *(one.text for one in view.switches if one.id == "clock" and one.on),
            *(text for _, text in view.awaited),
            Phrase('{offer}. Say "suggest" to take it.', offer=offer.label)
            if offer and offer.label
            else None,
            *view.company.watchers,
            view.waiting,
            *company.advice(view),
        ]


def _seat_help(seat: str, words: str) -> Act:
    kind, _, wanted = words.partition(" ")
    if kind == "help":
        kind, wanted = "no-help", {"on": "off", "off": "on"}.get(wanted, wanted)
    return Act("seat-help", seat, f"{kind} {wanted}")


def _head_start(typed: str, names: Sequence[str]) -> Act:
    """The names are as they are shown, so a bot's is in this language."""
    if not (found := re.fullmatch(r"(.+?)(?: ?[=:] ?| )([^ =:]+)", typed)):
        raise LanplayError(Phrase("Add a name and the points, such as Ann 20."))
    seats = {fold(name): str(at) for at, name in enumerate(names, 1) if not name.isdecimal()}
    return Act("head-start", seats.get(fold(found[1]), found[1]), found[2])


def _seat_told(number: int, seat: SeatRow) -> Phrase:
    state = Phrase("you") if seat.is_you else seat.presence or ""
    return Phrase("{number} {name}, {state}.", number=number, name=seat.name, state=state)


def _on(on: bool) -> Phrase:
    return value_name("on" if on else "off")
