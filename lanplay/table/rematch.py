"""Agreeing on the next game. It is a new table, so all that passes here is where to find it."""

from collections.abc import Sequence

from msgspec import Struct

from lanplay.engine.errors import LanplayError
from lanplay.table.desk import Desk
from lanplay.table.intents import Person
from lanplay.table.messages import Sequel
from lanplay.table.opening import Party
from lanplay.table.plan import Plan
from lanplay.table.presence import Peer


class Invitation(Struct, frozen=True):
    sequel: Sequel
    host: bytes
    """The host's key at this table, whose addresses are known."""
    people: tuple[Person, ...]


class Rematch:
    def __init__(self, desk: Desk, party: Party, me: int, peers: Sequence[Peer]) -> None:
        self._desk, self._party, self._me, self._peers = desk, party, me, peers
        self.wish: str | None = None
        self.sequel: Sequel | None = None

    def want(self, name: str) -> None:
        game = self._desk.catalogue.game(name)
        people = sum(len(self._party.people_of(node)) for node in self._wishes())
        if people > game.seats[-1]:
            raise LanplayError(
                f"{game.title} is for {game.seats[-1]} at most, and you are {people}."
            )
        self.wish = game.name

    def wish_of(self, node: int) -> str | None:
        wish = self._wishes().get(node)
        return wish if wish in self._desk.catalogue.names else None

    def next_step(self) -> Plan | Invitation | None:
        """The table to host or to join, once everyone who is here wants the same game."""
        if self.wish is None or self.sequel is not None:
            return None
        party, seats = self._party, self._party.roster.seats
        people = tuple(Person(party.names[s], seats[s].age) for s in party.people_of(self._me))
        for peer in self._peers:
            status = peer.status
            if (
                status
                and status.sequel
                and status.again == self.wish
                and peer.in_touch(self._desk.now)
            ):
                return Invitation(status.sequel, party.keys[peer.node], people)
        wishes = self._wishes()
        # The node with the bots hosts, since they are programs on its machine.
        host = min(wishes, key=lambda node: (party.people_of(node) == party.seats_of(node), node))
        if host != self._me or set(wishes.values()) != {self.wish}:
            return None
        game = self._desk.catalogue.game(self.wish)
        coming = sum(len(party.people_of(node)) for node in wishes)
        bots = tuple(bot for _, bot in self._desk.place.bots)[: max(game.seats[-1] - coming, 0)]
        options = frozenset(party.roster.options if game is party.game else ())
        count = min(max(coming + len(bots), game.seats[0]), game.seats[-1])
        hints = party.roster.hints
        return Plan(party.name, game, people, bots, options, hints, count, order=party.names)

    def _wishes(self) -> dict[int, str | None]:
        now = self._desk.now
        theirs = {p.node: p.status.again for p in self._peers if p.status and p.in_touch(now)}
        return {self._me: self.wish, **theirs}
