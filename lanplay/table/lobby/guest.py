"""The lobby as a guest sees it: ask for seats, commit, reveal."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from lanplay.table.context import AWAY_AFTER, Heartbeat, TableContext
from lanplay.table.events import Notice, Seated
from lanplay.table.intents import Person, PhaseIntent, Rename
from lanplay.table.lobby.signing import Signing
from lanplay.table.opening import CheckedRoster
from lanplay.table.phase import Phase, TableLost
from lanplay.table.view import TableView, Waiting
from lanplay.table.wire.codec import BadMessage, pack, unpack
from lanplay.table.wire.messages import Bye, Lobby, Message, Open, Refusal, Sit, Sitter
from lanplay.text.errors import LanplayError
from lanplay.text.typed import clean

HOST_GONE_AFTER = 10.0
HOST_GONE = (
    "The host left, or lost the network, before the game started. Try again when the table is back."
)


class Guest(Phase):
    def __init__(self, context: TableContext, people: Sequence[Person]) -> None:
        super().__init__(context)
        assert context.place.host is not None
        self._host = context.place.host
        self.sitters = tuple(Sitter(one.name, one.age, one.adjustable) for one in people)
        self.unseated = False
        """The host is known to keep no seat for this key."""
        self._visit = context.random_bytes(16)
        self._lobby: Lobby | None = None
        self._heard = context.now
        self._heartbeat = Heartbeat()

    @classmethod
    def restore(cls, context: TableContext, pledge: bytes) -> "Guest":
        lobby = unpack(pledge, Lobby)
        seats = CheckedRoster(lobby.roster, context.catalogue).roster.seats
        guest = cls(context, [Person(s.name, s.age) for s in seats if s.key == context.key.public])
        guest._adopt(lobby)
        return guest

    def linked(self, peer: bytes) -> None:
        self._heartbeat.hurry()

    def receive(self, peer: bytes, message: Message) -> None:
        if isinstance(message, Open):
            self.successor = Signing.accept(self.context, message)
        elif peer != self._host:
            return
        elif isinstance(message, Lobby):
            self._heard = self.context.now
            self._adopt(message)
        elif isinstance(message, Refusal):
            self.context.forget()
            self.unseated = True
            raise TableLost(clean(message.text))

    def act(self, intent: PhaseIntent) -> None:
        lobby, party, me = self._lobby, self.party, self.context.key.public
        if not isinstance(intent, Rename) or lobby is None or party is None or lobby.dealing:
            super().act(intent)
            return
        name = party.renamed(me, intent.seat, intent.name)
        if not lobby.renames:
            raise LanplayError(
                "The host's lanplay is too old to change a name. Leave, change it, and join again."
            )
        self.sitters = tuple(
            Sitter(name if at == intent.seat else party.names[at], seat.age, adjustable=True)
            for at, seat in enumerate(party.roster.seats)
            if seat.key == me
        )

    def settle(self) -> None:
        context, lobby, party = self.context, self._lobby, self.party
        sit = Sit(self.sitters, visit=self._visit)
        if lobby is not None and party is not None and lobby.dealing:
            secret = party.secret(context.key)
            commitment = party.commitment(context.key.public, secret)
            reveal = secret if lobby.commitments else None
            sit = replace(sit, roster=party.id, commitment=commitment, reveal=reveal)
        # Once this node has revealed, the game may have begun, and the host is worth waiting for.
        if sit.reveal is None and context.now - self._heard > HOST_GONE_AFTER:
            context.forget()
            raise TableLost(HOST_GONE)
        if self._heartbeat.beats(sit, context.now):
            # Any node that has the opening answers a reveal with it, in case the host is gone.
            context.send(party.keys if party and sit.reveal else [self._host], sit)

    def wake(self, now: float) -> None:
        self._heard += now - self.context.now

    def leave(self) -> None:
        if self._lobby is None or not self._lobby.commitments:
            self.context.send([self._host], Bye())
            self.unseated = self._host in self.context.links
            self.context.forget()

    def view(self) -> TableView | None:
        lobby, party = self._lobby, self.party
        if lobby is None or party is None:
            return None
        host, silence = party.keys.index(self._host), self.context.now - self._heard
        away = [*lobby.away, *[None] * len(party.names)][: len(party.names)]
        waiting = Waiting("deal") if lobby.dealing else Waiting("host-to-start", (party.who(host),))
        if silence >= AWAY_AFTER:
            waiting = Waiting("host-away", (party.who(host),))
            for seat in party.seats_of(host):
                away[seat] = int(silence)
        return replace(self._view(party, away, lobby.capacity), waiting=waiting)

    def wanted(self) -> Mapping[bytes, tuple[str, ...]]:
        return {self._host: ()}

    def is_member(self, peer: bytes) -> bool:
        return peer == self._host or super().is_member(peer)

    def _adopt(self, lobby: Lobby) -> None:
        context, old = self.context, self._lobby
        party = self.party
        if party is None or lobby.roster != party.packed:
            party = self._read(lobby.roster)
        if old is None or self.party is None:
            context.emit(Seated())
        elif party.roster.round < self.party.roster.round:
            return
        elif party.roster.round == self.party.roster.round:
            if party.id != self.party.id:
                raise BadMessage("the roster changed without a new round")
            # The host knows this node's secret now, and with new commitments could pick the deal.
            if old.commitments and lobby.commitments != old.commitments:
                return
        elif old.commitments:
            context.emit(Notice("The deal was broken off, and will be made afresh."))
        if lobby.commitments:
            mine = party.commitment(context.key.public, party.secret(context.key))
            given = dict(zip(party.keys, lobby.commitments, strict=False))
            if len(lobby.commitments) != len(party.keys) or given[context.key.public] != mine:
                raise BadMessage("the commitments are not this roster's")
            context.update_saved(pledge=pack(replace(lobby, away=())))
        context.update_saved(code=lobby.code)
        self._lobby, self.party = lobby, party

    def _read(self, packed: bytes) -> CheckedRoster:
        try:
            party = CheckedRoster(packed, self.context.catalogue)
        except LanplayError as error:
            self.leave()
            raise TableLost(str(error)) from None
        mine = [seat for seat in party.roster.seats if seat.key == self.context.key.public]
        if party.roster.table != self.context.place.table or self._host not in party.keys:
            raise BadMessage("the roster is another table's")
        if len(mine) != len(self.sitters) or any(seat.bot for seat in mine):
            raise BadMessage("the roster does not seat the people who asked")
        return party
