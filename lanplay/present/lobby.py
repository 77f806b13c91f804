"""The lobby: who has sat down, what will be played, and who may change it."""

from msgspec.structs import replace

from lanplay.engine.catalogue import BOT_NAMES, LADDER
from lanplay.node.api import HostTable, for_a_shell
from lanplay.present import seat_terms, table_words
from lanplay.present.commands import Act
from lanplay.present.company import company, company_offers
from lanplay.present.lobby_terms import LobbyTerms
from lanplay.present.page import NOT_HERE, BasePage, Offer, Offers, Visit, read_number
from lanplay.present.views import CompanyView, LobbyView, Switch
from lanplay.store.ids import game_id
from lanplay.table.intents import AddBot, AddPerson, Choose, FreeSeat, MoveSeat, Rename, Start
from lanplay.table.lobby.terms import room_with_option
from lanplay.table.term_names import LONGEST_CLOCK, SHORTEST_CLOCK, USUAL_CLOCK
from lanplay.table.view import TableView
from lanplay.text.errors import LanplayError
from lanplay.text.names import check_free, read_name, shown_table_name
from lanplay.text.phrase import Phrase, joined, listed
from lanplay.text.typed import keyword

BOTS = {
    "easy": Phrase("easy bot: plays like a friendly child"),
    "greedy": Phrase("greedy bot: takes the most points that it can see"),
    "expert": Phrase("expert bot: plans ahead, and is hard to beat"),
    "random": Phrase("random bot: plays anything at all"),
    "adaptive": Phrase("adaptive bot: takes the level that suits your past results"),
}
"""Those that a lobby can seat, beside the ladder. A program can be seated only by a command."""
A_LEVEL = Phrase("a level: 1 is the gentlest, and 8 is the expert")


def bot_choices() -> list[Phrase]:
    first, last = (table_words.bot_level(level) for level in (LADDER[0], LADDER[-1]))
    return [*map(table_words.bot_level, BOTS), Phrase("{first} to {last}", first=first, last=last)]


def _read_clock(text: str, is_on: bool) -> int:
    """Its seconds, from `on`, `off`, a number, or nothing to turn it over."""
    if text in ("", "on", "off"):
        return USUAL_CLOCK if text == "on" or not (text or is_on) else 0
    if text.isdecimal() and len(text) < 9 and SHORTEST_CLOCK <= int(text) <= LONGEST_CLOCK:
        return int(text)
    raise LanplayError(
        Phrase(
            'The clock takes "on", "off", or from {least} to {most} seconds.',
            least=SHORTEST_CLOCK,
            most=LONGEST_CLOCK,
        )
    )


class LobbyPage(BasePage):
    table: TableView

    def __init__(self, visit: Visit, rematch: bool) -> None:
        super().__init__(visit)
        counted = isinstance(visit.first, HostTable) and visit.first.seats is not None
        self._starts_itself = rematch or counted
        self.update()

    def update(self) -> None:
        assert self.visit.model.table
        self.table = self.visit.model.table
        self._terms = LobbyTerms(self.visit, self.table)

    def view(self) -> LobbyView:
        table, game = self.table, self.table.game
        rows = table_words.seat_rows(table, self.visit.games, self._own_people())
        is_enough = len(table.seats) in game.seats_with(table.options)
        return LobbyView(
            id=game_id(table.id),
            table=shown_table_name(table.name),
            game=game.name,
            title=game.title,
            summary=game.summary,
            seats=tuple(
                replace(row, help=self._terms.switches(seat))
                for row, seat in zip(rows, table.seats, strict=True)
            ),
            capacity=table.capacity,
            switches=tuple(self._switches()),
            company=self._company(),
            hosting=table.hosting,
            networked=bool(self.visit.model.port),
            invitation=tuple(self._invitation()),
            waiting=table_words.waiting_for(table.waiting, game.title) if table.waiting else None,
            ready=is_enough and all(s.away is None for s in table.seats),
            starts_itself=self._starts_itself,
            awaited=self._terms.awaited(),
            terms=seat_terms.told(table),
            chat=self.visit.chat,
            party=self.visit.model.party,
            obstacles=self.visit.model.obstacles,
            actions=self.actions(),
        )

    def offers(self) -> Offers:
        table, send = self.table, self.visit.send
        guest = full = None
        if not table.hosting:
            guest = Phrase("Only the host can change the table or start the game.")
        if len(table.seats) >= table.capacity:
            cure = room_with_option(table.game, table.options, table.capacity + 1)
            full = joined([Phrase("Every seat is taken. Free one first."), cure])
        unseated = None if self._own_people() else Phrase("You are watching this game.")
        if self.visit.model.party:
            unseated = Phrase("This screen has no seat. To play, scan the code.")
        no_person = None
        if self.visit.guest or not self._own_people():
            no_person = Phrase("Each player needs a phone or a computer of their own here.")
        return {
            "start": Offer(lambda _: send(Start()), refused=guest),
            "bot": Offer(self._seat_a_bot, refused=guest or full),
            "person": Offer(
                lambda act: send(AddPerson(read_name(act.text))), refused=guest or full or no_person
            ),
            "change-bot": Offer(self._seat_a_bot, Phrase("Change this bot"), guest),
            "free": Offer(lambda act: send(FreeSeat(self._seat(act.target))), refused=guest),
            "move-seat": Offer(self._move_seat, refused=guest),
            "game": Offer(self._change_game, refused=guest),
            "switch": Offer(self._switch, refused=guest),
            **self._terms.offers(guest),
            "name": Offer(self._rename, refused=unseated),
            "learn": self.lesson_offer(table.game.name),
            "ratings": self.ratings_offer(),
            "chat": self.chat_offer(),
            "next-seat": company_offers(self.visit, table)["next-seat"],
            "leave": self._leave_offer(),
        }

    def _company(self) -> CompanyView:
        """Whoever could make room for those who wait is told how."""
        table, told = self.table, company(self.table, self.visit.games)
        wanted = len(table.seats) + any(one.place for one in table.watchers)
        cure = room_with_option(table.game, table.options, wanted) if table.hosting else None
        return replace(told, watchers=(*told.watchers, cure)) if cure else told

    def _own_people(self) -> list[int]:
        seats = () if self.visit.model.party else self.table.seats
        return [at for at, seat in enumerate(seats) if seat.mine and not seat.bot]

    def _seat(self, number: str) -> int:
        return read_number(number, len(self.table.seats))

    def _switches(self) -> list[Switch]:
        table, label = self.table, self.table.game.option_label
        switches = [
            Switch(name, label(name), text, name in table.options, True, self._terms.why_not(name))
            for name, text in table.game.options.items()
        ]
        if not table.watching:  # who is not told
            text = Phrase("Anyone may ask for a hint, and all are told.")
            switches.append(Switch("hints", Phrase("hints"), text, table.hints))
            text = Phrase("Hints, points and unseen pieces are off.")
            switches.append(Switch("no-help", Phrase("no help"), text, table.no_help))
            seconds = table.clock or USUAL_CLOCK
            text = Phrase("A reminder after {seconds} seconds. No turn is lost.", seconds=seconds)
            switches.append(Switch("clock", Phrase("turn clock"), text, bool(table.clock)))
        if self.visit.model.port and table.hosting:
            text = Phrase("Only those who have the code may sit down or watch.")
            switches.append(Switch("code", Phrase("ask for a code"), text, table.code is not None))
        return switches

    def _invitation(self) -> list[Phrase]:
        model, table, name = self.visit.model, self.table, shown_table_name(self.table.name)
        if not model.port:
            return []
        if model.obstacles:
            return [Phrase("The code is {code}", code=table.code)] if table.code else []
        lines = [Phrase('Friends start lanplay and pick "{table}".', table=name)]
        if table.code:
            lines = [
                Phrase(
                    'Friends start lanplay and pick "{table}". The code is {code}',
                    table=name,
                    code=table.code,
                )
            ]
        if model.address and table.hosting:
            address = for_a_shell(model.address, model.port)
            lines.append(Phrase("If they cannot see it: lanplay join {address}", address=address))
        return lines

    def _leave_offer(self) -> Offer:
        table, label, warning = self.table, Phrase("Close the table"), None
        if self.visit.guest or not table.hosting:
            label = Phrase("Leave")
            warning = None if table.watching else Phrase("Your seat will be free for others.")
        elif all(seat.mine for seat in table.seats):
            warning = Phrase("The game has not started.")
        else:
            warning = Phrase("Others are waiting at your table.")
        return Offer(lambda _: self.visit.browse(), label, warning=warning)

    def _seat_a_bot(self, act: Act) -> None:
        """A number alone is a level. For `change-bot`, the text is the seat's number."""
        bot = keyword(act.target) or next(iter(BOTS))
        if (bot := f"level{bot}" if bot.isdecimal() else bot) not in BOT_NAMES:
            raise LanplayError(Phrase("The bots are {levels}.", levels=listed(bot_choices())))
        if act.action == "bot":
            self.visit.send(AddBot(bot))
        elif self.table.seats[seat := self._seat(act.text)].bot:
            for intent in FreeSeat(seat), AddBot(bot), MoveSeat(len(self.table.seats) - 1, seat):
                self.visit.send(intent)
        else:
            raise LanplayError(NOT_HERE)

    def _move_seat(self, act: Act) -> None:
        self.visit.send(MoveSeat(self._seat(act.target), self._seat(act.text)))

    def _change_game(self, act: Act) -> None:
        wanted = act.target or table_words.next_game(self.visit.games, self.table.game.name)
        self.visit.send(Choose(game=self.game_named(wanted)))

    def _switch(self, act: Act) -> None:
        """Turns it over, unless the text says `on` or `off`."""
        table, wanted = self.table, {"on": True, "off": False}.get(act.text)
        if act.target == "hints":
            self.visit.send(Choose(hints=not table.hints if wanted is None else wanted))
        elif act.target == "no-help":
            self.visit.send(Choose(no_help=not table.no_help if wanted is None else wanted))
        elif act.target == "clock":
            self.visit.send(Choose(clock=_read_clock(act.text, bool(table.clock))))
        elif act.target == "code" and not self.visit.guest:
            self.visit.send(Choose(private=table.code is None if wanted is None else wanted))
        else:
            option = table.game.read_options([act.target])
            is_on = not option <= table.options if wanted is None else wanted
            self.visit.send(
                Choose(options=table.options | option if is_on else table.options - option)
            )

    def _rename(self, act: Act) -> None:
        own, names = self._own_people(), [seat.name for seat in self.table.seats]
        seat, name = self._seat(act.target) if act.target else own[0], read_name(act.text)
        check_free(name, names[:seat] + names[seat + 1 :])
        self.visit.send(Rename(seat, name))
        if own == [seat] or (seat in own and names[seat] == self.visit.people[0].name):
            self.visit.rename(name)
