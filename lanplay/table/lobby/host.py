"""The lobby as its host runs it: seats, settings, and gathering the seed."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from lanplay.table import intents
from lanplay.table.context import AWAY_AFTER, Heartbeat, TableContext
from lanplay.table.events import Notice, Seated
from lanplay.table.intents import Person, PhaseIntent
from lanplay.table.lobby.guest_book import GuestBook
from lanplay.table.lobby.plan import Plan
from lanplay.table.lobby.signing import Signing
from lanplay.table.opening import CheckedOpening, CheckedRoster
from lanplay.table.phase import Phase
from lanplay.table.view import TableView, Waiting
from lanplay.table.wire.codec import BadMessage, pack, unpack
from lanplay.table.wire.messages import Bye, Lobby, Message, Open, Roster, Seat, Sit
from lanplay.text.english import counted
from lanplay.text.errors import LanplayError
from lanplay.text.names import check_free, default_table_name, free_name, read_name
from lanplay.text.phrase import Phrase, listed

_SEAT_KEPT_FOR = 30.0


class Host(Phase):
    roster: CheckedRoster

    def __init__(self, context: TableContext, packed: bytes, seats: int | None) -> None:
        super().__init__(context)
        self.roster = CheckedRoster(packed, context.catalogue)
        self._seats = seats
        self._seed: str | None = None
        self._order: tuple[str, ...] = ()
        self._dealing = False
        self._commitments: dict[bytes, bytes] = {}
        self._reveals: dict[bytes, bytes] = {}
        self._heard = dict.fromkeys(self.roster.keys, context.now)
        self._guests = GuestBook()
        self._heartbeat = Heartbeat()
        context.emit(Seated())

    @classmethod
    def open(cls, context: TableContext, plan: Plan) -> "Host":
        game, own = plan.game, len(plan.people) + len(plan.bots)
        if plan.seats is not None:
            game.check_seats(plan.seats)
        if own > (plan.seats or game.seats[-1]):
            game.check_seats(own)
            raise LanplayError(
                f"{own} players cannot share {plan.seats} seats. Give more seats or fewer bots."
            )
        seats = _new_seats(plan.people, context.key.public, [])
        for bot in plan.bots:
            seats.append(_bot_seat(context, bot, seats))
        roster = Roster(
            context.membership.table,
            0,
            read_name(plan.name, of_table=True),
            game.name,
            game.version,
            tuple(sorted(plan.options)),
            plan.hints,
            _in_order(seats, plan.order),
        )
        context.update_saved(host=context.key.public)
        host = cls(context, pack(roster), plan.seats)
        host._seed, host._order = plan.seed, plan.order
        return host

    @classmethod
    def restore(cls, context: TableContext, pledge: bytes) -> "Host":
        lobby = unpack(pledge, Lobby)
        host = cls(context, lobby.roster, lobby.capacity)
        if lobby.dealing:
            host._seats = len(host.roster.names)
            host._deal()
            host._commitments |= dict(zip(host.roster.keys, lobby.commitments, strict=False))
        return host

    def linked(self, peer: bytes) -> None:
        self._heartbeat.hurry()

    def receive(self, peer: bytes, message: Message) -> None:
        if isinstance(message, Sit):
            if self.is_member(peer) or self._seat_guest(peer, message):
                self._heard[peer] = self.context.now
                if not self._dealing:
                    self._follow_names(peer, message)
                self._gather(peer, message)
        elif isinstance(message, Bye):
            self._free_node(peer)
            self.context.drop(peer)
        elif isinstance(message, Open):
            self.successor = Signing.accept(self.context, message)

    def act(self, intent: PhaseIntent) -> None:
        seats = list(self.roster.seats)
        match intent:
            case intents.AddBot(bot):
                self._check_room(1)
                self._change(seats=(*seats, _bot_seat(self.context, bot, seats)))
            case intents.AddPerson(name):
                self._check_room(1)
                added = _new_seats([Person(name)], self.context.key.public, seats)
                self._change(seats=(*seats, *added))
            case intents.FreeSeat(seat):
                self._free_seat(self._taken(seat))
            case intents.MoveSeat(seat, to):
                seats.insert(self._taken(to), seats.pop(self._taken(seat)))
                self._change(seats=tuple(seats))
            case intents.Rename(seat, typed):
                name = self.roster.renamed(self.context.key.public, seat, typed)
                table, old = self.roster.name, seats[seat].name
                seats[seat] = replace(seats[seat], name=name)
                table = default_table_name(name) if table == default_table_name(old) else table
                self._change(name=table, seats=tuple(seats))
            case intents.Choose():
                self._choose(intent)
            case intents.Start():
                self._start()
            case _:
                super().act(intent)

    def settle(self) -> None:
        context = self.context
        if context.policy.unattended:
            for key, heard in self._heard.items():
                if key != context.key.public and context.now - heard > _SEAT_KEPT_FOR:
                    self._free_node(key)
        roster = self.roster
        if len(roster.names) == self._seats and not self._dealing and not self._obstacle():
            self._deal()
        if len(self._reveals) == len(roster.keys):
            opening = roster.pack_opening([self._reveals[key] for key in roster.keys], self._seed)
            self.successor = Signing(context, CheckedOpening(opening, context.catalogue), ())
            return
        lobby = Lobby(
            roster.packed, self._capacity, (), context.membership.code, self._dealing, renames=True
        )
        if len(self._commitments) == len(roster.keys):
            lobby = replace(lobby, commitments=tuple(self._commitments[k] for k in roster.keys))
        # Guests bind themselves to a round once it is dealt, so no later one may be forgotten.
        if self._dealing or context.membership.pledge is not None:
            context.update_saved(pledge=pack(lobby))
        lobby = replace(lobby, away=tuple(self._away()))
        if self._heartbeat.beats(lobby, context.now):
            context.send(roster.keys, lobby)

    def wake(self, now: float) -> None:
        self._heard = {key: heard + now - self.context.now for key, heard in self._heard.items()}

    def leave(self) -> None:
        for peer in list(self.context.links):
            self.context.turn_away(peer, "closed", "The host left before the game started.")
        self.context.forget()

    def view(self) -> TableView:
        waiting = self._obstacle() or (Waiting("deal") if self._dealing else None)
        if not waiting and self._seats is not None:
            waiting = Waiting("more", count=self._seats - len(self.roster.names))
        view = self._view(self.roster, self._away(), self._capacity)
        return replace(view, hosting=True, waiting=waiting)

    def wanted(self) -> Mapping[bytes, tuple[str, ...]]:
        return {}

    @property
    def _capacity(self) -> int:
        return self._seats or self.roster.game.seats[-1]

    def _is_here(self, key: bytes) -> bool:
        context = self.context
        return key == context.key.public or (
            key in context.links and context.now - self._heard[key] < AWAY_AFTER
        )

    def _away(self) -> list[int | None]:
        return [
            None if self._is_here(seat.key) else int(self.context.now - self._heard[seat.key])
            for seat in self.roster.seats
        ]

    def _obstacle(self) -> Waiting | None:
        """Why the game cannot start, if it cannot."""
        roster = self.roster
        seats = zip(roster.names, self._away(), strict=True)
        if absent := tuple(name for name, gone in seats if gone is not None):
            return Waiting("away", absent)
        if len(roster.names) < roster.game.seats[0]:
            return Waiting("too-few", count=roster.game.seats[0])
        return None

    def _start(self) -> None:
        obstacle = self._obstacle()
        if obstacle is None:
            self._deal()
        elif obstacle.kind == "away":
            raise LanplayError(
                Phrase("Waiting for {names} to come back.", names=listed(obstacle.names))
            )
        else:
            title, least = self.roster.game.title, obstacle.count
            raise LanplayError(
                Phrase("{game} needs at least {least} players.", game=title, least=least)
            )

    def _change(self, **changes: Any) -> None:
        """A new round: any change to the roster voids every commitment."""
        roster = replace(self.roster.unpacked, round=self.roster.round + 1, **changes)
        self.roster = CheckedRoster(pack(roster), self.context.catalogue)
        self._dealing, self._commitments, self._reveals = False, {}, {}
        self._heard = {key: self._heard.get(key, self.context.now) for key in self.roster.keys}
        bots = self.context.membership.bots
        self.context.update_saved(bots=tuple(bot for bot in bots if bot[0] in self.roster.names))

    def _check_room(self, count: int) -> None:
        free = self._capacity - len(self.roster.names)
        if free == 0:
            raise LanplayError(f"The table is full: all {self._capacity} seats are taken.")
        if count > free:
            raise LanplayError(f"The table has only {counted(free, 'seat')} free, not {count}.")

    def _taken(self, seat: int) -> int:
        if not 0 <= seat < len(self.roster.names):
            raise LanplayError(f"No one is in seat {seat + 1}.")
        return seat

    def _seat_guest(self, peer: bytes, sit: Sit) -> bool:
        context, roster = self.context, self.roster
        if refusal := self._guests.refusal(peer, sit):
            context.turn_away(peer, *refusal)
            return False
        away = {
            key: [roster.names[seat] for seat in roster.seats_of(node)]
            for node, key in enumerate(roster.keys)
            if not self._is_here(key)
        }
        earlier = self._guests.earlier_self(sit, away)
        if earlier is not None:
            self._guests.turn_out(earlier, "taken")
            self._guests.sign(peer, sit)
            seats = roster.seats
            self._change(
                seats=tuple(replace(s, key=peer) if s.key == earlier else s for s in seats)
            )
            return True
        reason = "full"
        try:
            self._check_room(len(sit.people))
            reason = "name"
            people = [Person(one.name, one.age, one.adjustable) for one in sit.people]
            added = _new_seats(people, peer, roster.seats)
        except LanplayError as error:
            advice = " You can still follow it with `lanplay watch`." if reason == "full" else ""
            context.turn_away(peer, reason, f"{error}{advice}")
            return False
        self._guests.sign(peer, sit)
        self._change(seats=_in_order([*roster.seats, *added], self._order))
        return True

    def _follow_names(self, peer: bytes, sit: Sit) -> None:
        seats = list(self.roster.seats)
        theirs = self.roster.seats_of(self.roster.keys.index(peer))
        if not self._guests.sign(peer, sit) or len(theirs) != len(sit.people):
            return
        people = [Person(one.name, one.age, adjustable=True) for one in sit.people]
        with suppress(LanplayError):  # a name that cannot be one
            renamed = _new_seats(people, peer, [seat for seat in seats if seat.key != peer])
            for at, seat in zip(theirs, renamed, strict=True):
                seats[at] = seat
            self._change(seats=tuple(seats))

    def _free_seat(self, seat: int) -> None:
        seats, node = self.roster.seats, self.roster.node_of[seat]
        key = seats[seat].key
        if key != self.context.key.public:
            self._free_node(key)
            self.context.turn_away(key, "freed", "The host freed your seat.")
        elif self.roster.people_of(node) == [seat]:
            raise LanplayError("That is your own seat. To give it up, leave the table.")
        else:
            self._change(seats=seats[:seat] + seats[seat + 1 :])

    def _free_node(self, key: bytes) -> None:
        if self.is_member(key):
            self._guests.turn_out(key, "freed")
            self._change(seats=tuple(seat for seat in self.roster.seats if seat.key != key))

    def _choose(self, choice: intents.Choose) -> None:
        context, roster = self.context, self.roster.unpacked
        game = context.catalogue.game(choice.game or roster.game)
        if len(roster.seats) > game.seats[-1]:
            raise LanplayError(f"{game.title} is for {game.seats[-1]} at most. Free a seat first.")
        options = roster.options if game.name == roster.game else ()
        if choice.options is not None:
            options = tuple(sorted(game.read_options(sorted(choice.options))))
        if choice.private is not None:
            context.update_saved(
                code=(context.membership.code or context.new_code()) if choice.private else None
            )
        if self._seats is not None:
            self._seats = min(self._seats, game.seats[-1])
        hints = roster.hints if choice.hints is None else choice.hints
        self._change(game=game.name, rules=game.version, options=options, hints=hints)

    def _deal(self) -> None:
        me = self.context.key.public
        self._dealing = True
        self._reveals[me] = self.roster.secret(self.context.key)
        self._commitments[me] = self.roster.commitment(me, self._reveals[me])

    def _gather(self, peer: bytes, sit: Sit) -> None:
        if not self._dealing or sit.roster != self.roster.id or sit.commitment is None:
            return
        commitment = self._commitments.setdefault(peer, sit.commitment)
        if sit.reveal is None or len(self._commitments) < len(self.roster.keys):
            return
        if self.roster.commitment(peer, sit.reveal) != commitment:
            name = self.roster.who(self.roster.keys.index(peer))
            self.context.emit(
                Notice(f"{name}'s lanplay cheated at the deal, so the seat was freed.")
            )
            self._free_node(peer)
            self.context.turn_away(peer, "freed", "Your reveal did not match your commitment.")
            raise BadMessage("a reveal does not match its commitment")
        self._reveals[peer] = sit.reveal


def _new_seats(people: Sequence[Person], key: bytes, seated: Sequence[Seat]) -> list[Seat]:
    taken, seats = [seat.name for seat in seated], []
    for person in people:
        wanted = read_name(person.name)
        if not person.adjustable:
            check_free(wanted, taken)
        name = free_name(wanted, taken)
        taken.append(name)
        seats.append(Seat(name, key, person.age))
    return seats


def _bot_seat(context: TableContext, bot: str, seated: Sequence[Seat]) -> Seat:
    # The rest of an `exec:` bot is a command on this machine, which is no one else's business.
    label = bot.partition(":")[0]
    name = free_name(label.capitalize(), [seat.name for seat in seated])
    context.update_saved(bots=(*context.membership.bots, (name, bot)))
    return Seat(name, context.key.public, bot=label)


def _in_order(seats: Sequence[Seat], order: Sequence[str]) -> tuple[Seat, ...]:
    return tuple(
        sorted(seats, key=lambda s: order.index(s.name) if s.name in order else len(order))
    )
