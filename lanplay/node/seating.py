"""Every way of coming to a table: hosting, joining, watching, resuming, and a rematch."""

import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import trio
from msgspec.structs import replace

from lanplay.engine.errors import LanplayError
from lanplay.engine.text import free_name
from lanplay.net.addresses import Interfaces
from lanplay.net.discovery import Discovery
from lanplay.net.door import NO_CODE, CodeNeeded, read_code
from lanplay.node import kept_seats, model
from lanplay.node.bots import ready_bot
from lanplay.node.clock import Clock
from lanplay.node.config import Config
from lanplay.node.finding import find_table, resolve
from lanplay.node.outpost import Outpost
from lanplay.node.session import Session
from lanplay.node.shelf import Shelf
from lanplay.store.claim import Claim
from lanplay.store.database import Contacts, Database, Row
from lanplay.table.desk import Desk, Manners, Place
from lanplay.table.events import TableEvent
from lanplay.table.guest import Guest
from lanplay.table.host import Host
from lanplay.table.intents import Person
from lanplay.table.messages import MOST_SEATS
from lanplay.table.phase import Phase
from lanplay.table.plan import Plan, default_name
from lanplay.table.replica import Replica
from lanplay.table.table import restore
from lanplay.table.watcher import Watcher

_SERVE_ENDS_FOR = 14 * 24 * 3600
_MOST_ENDS = 4


class Seating:
    """Each method gives a session that is ready to run, or raises `LanplayError`."""

    def __init__(
        self,
        config: Config,
        nursery: trio.Nursery,
        show: Callable[[Session, Sequence[TableEvent]], None],
    ) -> None:
        self._config, self._nursery, self._show = config, nursery, show
        self.shelf = Shelf(Database(config.home), config.catalogue)
        self._discovery: Discovery | None = None

    @property
    def discovery(self) -> Discovery:
        """Started when first wanted, so that a game on this machine alone sends nothing."""
        if self._discovery is None:
            self._discovery = Discovery(Interfaces(self._config.interfaces))
            self._nursery.start_soon(self._discovery.run)
        return self._discovery

    def host(self, wish: model.Host) -> Session:
        game = self._config.catalogue.game(wish.game)
        name = default_name(wish.people[0].name) if wish.name is None else wish.name
        bots = tuple(map(ready_bot, wish.bots))
        options = game.read_options(sorted(wish.options))
        seed = wish.seed if wish.offline else None
        plan = Plan(name, game, wish.people, bots, options, wish.hints, wish.seats, seed)
        return self.open(plan, None if wish.offline else wish.port, wish.private)

    def open(self, plan: Plan, port: int | None, private: bool, code: str | None = None) -> Session:
        """With no port, the table is on this machine alone."""
        desk, clock = self._desk(Place(secrets.token_bytes(16), secrets.token_bytes(32)))
        if private:
            desk.note(code=code or desk.new_code())
        contacts = None if port is None else Contacts(port)
        return self._session(Host.open(desk, plan), clock, contacts, fixed_port=True)

    async def join(self, wish: model.Join) -> Session:
        code = None if wish.code is None else read_code(wish.code)
        home, ours = self._config.home, set[bytes]()
        if wish.people:
            self.shelf.database.prepare()
            unfinished = (game.id for game in self.shelf.games() if not game.finished)
            ours = {*kept_seats.tables(home), *unfinished}
        catalogue, seats = self._config.catalogue, len(wish.people)
        node = await find_table(self.discovery, catalogue, wish.table, seats, ours)
        assert node.card is not None
        # Someone who was playing there, and types `join` again, means to have their seat back.
        if wish.people and (session := self._retake(node.table, wish.people[0], node.address)):
            return session
        needs_no_code = wish.people and (node.card.playing or node.table in ours)
        if node.card.private and code is None and not needs_no_code:
            raise CodeNeeded(NO_CODE)
        return self.visit(node.table, node.key, [node.address], wish.people, code)

    def visit(
        self,
        table: bytes,
        key: bytes,
        addresses: Sequence[str],
        people: Sequence[Person],
        code: str | None,
    ) -> Session:
        kept = kept_seats.take(self._config.home, table, people)
        place, claim = kept or (Place(table, secrets.token_bytes(32)), None)
        desk, clock = self._desk(replace(place, code=code or place.code, host=key))
        phase = Guest(desk, people) if people else Watcher(desk, key)
        contacts = Contacts(0, ((key, tuple(addresses)),))
        # A key that is seated is let in with no code, so the host has no chance to show that it
        # knows one. It did when the seat was first taken.
        return self._session(phase, clock, contacts, claim, newcomer=kept is None)

    async def resume(self, wish: model.Resume) -> Session:
        peers = [address for peer in wish.peers for address in await resolve(peer)]
        return self._restore(*self.shelf.claim(wish.table, wish.name), peers)

    def owed_ends(self) -> Iterator[Session]:
        """Lately finished tables, for players who went away before the end."""
        for row, claim in islice(self.shelf.owed(time.time() - _SERVE_ENDS_FOR), _MOST_ENDS):
            session = self._restore(row, claim, ())
            if isinstance(session.table.phase, Replica):
                session.table.phase.vacant = True
            yield session

    def _retake(self, table: bytes, person: Person, address: str) -> Session | None:
        """The seat with this name, or one that the host numbered. A mere default fits any seat."""
        names = [person.name]
        while len(names) < MOST_SEATS:
            names.append(free_name(person.name, names))
        for name in [*names, None] if person.adjustable else names:
            try:
                row, claim = self.shelf.claim(table, name)
            except LanplayError:
                continue
            return self._restore(row, claim, [address])
        return None

    def _restore(self, row: Row, claim: Claim, peers: Sequence[str]) -> Session:
        try:
            desk, clock = self._desk(row.place)
            with self.shelf.reading():
                phase = restore(desk, self.shelf.database.entries(row.place.table))
        except LanplayError:
            claim.release(for_good=False)
            raise
        session = self._session(phase, clock, row.contacts if row.contacts.port else None, claim)
        if session.outpost is not None:
            for key in phase.wanted():
                session.outpost.links.book.add(key, peers)
        return session

    def _desk(self, place: Place) -> tuple[Desk, Clock]:
        config, clock = self._config, Clock()
        manners = Manners(config.unattended, config.pace, config.stand_in_after)
        return Desk(place, config.catalogue, manners, secrets.token_bytes, clock.read()[0]), clock

    def _session(
        self,
        phase: Phase,
        clock: Clock,
        contacts: Contacts | None,
        claim: Claim | None = None,
        *,
        fixed_port: bool = False,
        newcomer: bool = False,
    ) -> Session:
        desk, database, plays = phase.desk, self.shelf.database, not isinstance(phase, Watcher)
        key = desk.key.public
        claim = claim or (Claim.take(database.home, key) if plays else Claim.unsaved(key))
        assert claim is not None, "no other process can hold a key that was just made"
        try:
            if plays:
                database.prepare()
            session = Session(phase, clock, database, claim, self._config, self._show)
            if contacts is not None:
                session.outpost = Outpost(
                    session,
                    desk.place,
                    claim,
                    self.discovery,
                    contacts,
                    listens=plays,
                    fixed_port=fixed_port,
                    newcomer=newcomer,
                )
        except LanplayError:
            claim.release(for_good=not desk.kept)
            raise
        return session
