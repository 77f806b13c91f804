"""Every way of coming to a table: hosting, joining, watching, resuming, and a rematch."""

import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

import trio
from msgspec.structs import replace

from lanplay.net.table_code import NO_CODE, CodeNeeded, read_code
from lanplay.node import api, kept_seats, last_addresses
from lanplay.node.bot_player import ready_bot
from lanplay.node.config import Config
from lanplay.node.find_table import find_table, resolve
from lanplay.node.saved_games import GameIsOpen, OnlyPhones, SavedGames
from lanplay.node.saved_phones import SavedPhones
from lanplay.node.session import Session, SessionOwner
from lanplay.node.session_maker import SessionMaker
from lanplay.node.shared_discovery import SharedDiscovery
from lanplay.store.database import Database
from lanplay.store.key_lock import KeyLock
from lanplay.store.rows import Contacts, Row
from lanplay.table.context import UNPLACED, Benched, Membership
from lanplay.table.intents import Person
from lanplay.table.lobby.guest import Guest
from lanplay.table.lobby.host import Host
from lanplay.table.lobby.plan import Invitation, Plan, TakenSeat
from lanplay.table.lobby.terms import Terms
from lanplay.table.term_names import MOST_SEATS
from lanplay.table.watch.feed import scenes_of
from lanplay.table.watch.watcher import Watcher
from lanplay.table.wire.keys import Key
from lanplay.table.wire.messages import Evening, Promise, Sequel, Ticket, Whereabouts
from lanplay.text.errors import LanplayError
from lanplay.text.names import default_table_name, free_name
from lanplay.text.phrase import Phrase

if TYPE_CHECKING:
    from lanplay.node.ratings import Ladder

_SERVE_ENDS_FOR = 14 * 24 * 3600
_MOST_ENDS = 4
_GOODBYE_SECONDS = 1.5


class TableOpener:
    """Each method gives a session that is ready to run, or raises `LanplayError`."""

    def __init__(self, config: Config, discovery: SharedDiscovery, owner: SessionOwner) -> None:
        self._config, self._discovery = config, discovery
        self.saved_games = SavedGames(Database(config.home), config.catalogue)
        self._maker = SessionMaker(config, discovery, owner, self.saved_games.database)

    def host(self, wish: api.HostTable) -> Session:
        game = self._config.catalogue.game(wish.game)
        name = wish.name
        if name is None:
            name = default_table_name(wish.people[0].name) if wish.people else str(Phrase("Party"))
        plan = Plan(
            name=name,
            game=game,
            people=wish.people,
            bots=tuple(map(ready_bot, wish.bots)),
            options=game.read_options(sorted(wish.options)),
            hints=wish.hints,
            terms=Terms(
                tuple(Promise(*each) for each in wish.head_starts), wish.no_help, wish.clock
            ),
            seats=wish.seats,
            seed=wish.seed if wish.offline else None,
        )
        home, is_usual = self._config.home, not (wish.offline or wish.port)
        port = None if wish.offline else wish.port or last_addresses.own_port(home)
        session = self._open(plan, port, wish.private, fixed_port=not is_usual)
        if is_usual:
            last_addresses.note_own_port(home, session.port)
        session.party = not wish.people
        return session

    def rematch(self, old: Session, table: Plan | Invitation | TakenSeat) -> Session:
        """Opens the next table and has the old one tell where it is, or goes to another's."""
        if isinstance(table, TakenSeat):
            return self._take_seat(old, table.membership)
        was, arrival = old.table.context.membership, table.arrival
        hashed = was.ticket.hashed if was.ticket else next((one.ticket for one in was.bench), None)
        ticket = Ticket(0, 0, hashed) if hashed and arrival.people else None
        bench = tuple(replace(one, ticket=hashed) for one in arrival.bench)
        if isinstance(table, Plan):
            port = None if old.network is None else 0
            new = self._open(table, port, old.code is not None, old.code, ticket, bench)
            context = new.table.context
            table_id, key = context.membership.table, context.key.public
            old.feed(Sequel(table_id, key, new.port, new.code, table.changes))
            return new
        assert old.network is not None
        sequel, known = table.sequel, old.network.links.book.known.get(table.host, ())
        addresses = {f"{at.rpartition(':')[0]}:{sequel.port}" for at in (*known, *table.addresses)}
        return self._visit(
            sequel.table,
            sequel.key,
            sorted(addresses if sequel.port else known),
            arrival.people,
            sequel.code,
            ticket,
            bench,
            arrival.evening,
        )

    async def join(
        self, wish: api.JoinTable, tell: Callable[[tuple[Phrase, ...]], None]
    ) -> Session:
        """`tell` is given what is known to be in the way, while the table is looked for."""
        code = None if wish.code is None else read_code(wish.code)
        home, ours = self._config.home, set[bytes]()
        if wish.people:
            self.saved_games.database.prepare()
            unfinished = (game.id for game in self.saved_games.games() if not game.finished)
            ours = {*kept_seats.tables(home), *unfinished}
        discovery, catalogue = self._discovery.get(), self._config.catalogue
        remembered = last_addresses.worth_trying(self.saved_games.database)
        node = await find_table(discovery, catalogue, wish, ours, remembered, tell)
        last_addresses.note_joined(home, node.address)
        assert node.card is not None
        # Someone who was playing there, and types `join` again, means to have their seat back.
        if wish.people and (session := self._retake(node.table, wish.people[0], node.address)):
            return session
        needs_no_code = wish.people and (node.card.playing or node.table in ours)
        if node.card.private and code is None and not needs_no_code:
            raise CodeNeeded(NO_CODE)
        place = UNPLACED if wish.waits else None
        bench = tuple(Benched(one.name, one.age, place) for one in wish.watchers)
        return self._visit(node.table, node.key, [node.address], wish.people, code, bench=bench)

    async def resume(self, wish: api.ResumeTable) -> Session:
        peers = [address for peer in wish.peers for address in await resolve(peer)]
        try:
            row, lock = self.saved_games.claim(wish.table, wish.name)
        except OnlyPhones as party:
            return self.follow_saved(party.table, peers)
        session = self._restore(row, lock, peers)
        session.party = not row.summary.mine and not row.place.bench
        return session

    def follow_saved(self, table: bytes, peers: Sequence[str] = ()) -> Session:
        """A watcher, so that no hand is ever in this node, and no phone's key is put to use."""
        saved = SavedPhones(self.saved_games.database, table)
        if not saved.readings:
            raise LanplayError(
                Phrase("That game is no longer saved. `lanplay games` lists the rest.")
            )
        place = saved.readings[0].place
        phase = self._maker.saved_phase(self._maker.context(replace(place, bench=()))[0])
        scenes = [
            replace(scene, seats=tuple(replace(seat, away=0) for seat in scene.seats))
            for scene in scenes_of(phase)
        ]
        keys = list(dict.fromkeys(seat.key for seat in saved.seats))
        context, clock = self._maker.context(Membership(table, secrets.token_bytes(32), place.code))
        watcher = Watcher(context, keys[0])
        watcher.recall(scenes, [Whereabouts(key, tuple(peers)) for key in keys])
        session = self._maker.session(watcher, clock, saved.contacts(b"", self._own_address()))
        session.party = True
        return session

    def join_for_phone(self, wish: api.JoinForPhone) -> Session:
        to, ticket = wish.entrance, Ticket(0, 0, wish.ticket)
        return self._visit(to.table, to.key, to.addresses, [Person(wish.name)], to.code, ticket)

    def watch_for_phone(self, wish: api.WatchForPhone) -> Session:
        to, bench = wish.entrance, (Benched(wish.name, None, wish.place, wish.ticket),)
        nodes = to.players or ((to.key, to.addresses),)
        key = nodes[0][0]
        context, clock = self._maker.context(
            Membership(to.table, secrets.token_bytes(32), to.code, host=key, bench=bench)
        )
        watcher = Watcher(context, key, patient=bool(to.players))
        watcher.recall((), [Whereabouts(*node) for node in nodes])
        return self._maker.session(watcher, clock, Contacts(0, nodes), newcomer=True)

    async def resume_for_phone(self, wish: api.ResumeForPhone) -> Session:
        # The seat's last node may be in this process, and still saying goodbye.
        with trio.move_on_after(_GOODBYE_SECONDS):
            while True:
                saved = SavedPhones(self.saved_games.database, wish.table)
                if wish.seat not in saved.by_seat:
                    raise LanplayError(Phrase("That seat is not saved on this computer."))
                if not wish.replaces and saved.by_seat[wish.seat].ticket.hashed != wish.ticket:
                    raise LanplayError(Phrase("Your seat has been given to another phone."))
                place = saved.membership(wish.seat, wish.ticket, wish.epoch)
                key = Key(place.private_key).public
                if lock := KeyLock.take(self._config.home, key):
                    phase, clock = self._maker.reopen(place, lock)
                    contacts = saved.contacts(key, self._own_address())
                    return self._maker.session(phase, clock, contacts, lock)
                await trio.sleep(0.05)
        raise GameIsOpen(Phrase("That seat is open in another lanplay on this computer."))

    def owed_ends(self) -> Iterator[Session]:
        """Lately finished tables, for players who went away before the end."""
        for row, lock in islice(self.saved_games.owed(time.time() - _SERVE_ENDS_FOR), _MOST_ENDS):
            yield self._restore(row, lock, (), vacant=True)

    def _open(
        self,
        plan: Plan,
        port: int | None,
        private: bool,
        code: str | None = None,
        ticket: Ticket | None = None,
        bench: tuple[Benched, ...] = (),
        fixed_port: bool = False,
    ) -> Session:
        """With no port, the table is on this machine alone."""
        membership = Membership(secrets.token_bytes(16), secrets.token_bytes(32), ticket=ticket)
        context, clock = self._maker.context(replace(membership, bench=bench))
        context.level_for = self._level_picker()
        if private:
            context.update_saved(code=code or context.new_code())
        contacts = None if port is None else Contacts(port)
        return self._maker.session(Host.open(context, plan), clock, contacts, fixed_port=fixed_port)

    def _level_picker(self) -> Callable[[str, Sequence[str]], str]:
        """It reads the saved games once, and only if an adaptive bot sits down."""

        @cache
        def ladder(game: str) -> "Ladder":
            from lanplay.node.ratings import Ladder  # openskill is slow to load

            with suppress(LanplayError):  # the table says so itself, when it comes to save
                return Ladder(self.saved_games.games(), game)
            return Ladder((), game)

        return lambda game, names: ladder(game).level_for(names)

    def _visit(
        self,
        table: bytes,
        key: bytes,
        addresses: Sequence[str],
        people: Sequence[Person],
        code: str | None,
        ticket: Ticket | None = None,
        bench: tuple[Benched, ...] = (),
        evening: Evening | None = None,
    ) -> Session:
        kept = None if ticket else kept_seats.take(self._config.home, table, people)
        membership, lock = kept or (Membership(table, secrets.token_bytes(32), ticket=ticket), None)
        membership = replace(membership, code=code or membership.code, host=key)
        context, clock = self._maker.context(replace(membership, bench=bench, evening=evening))
        phase = Guest(context, people) if people else Watcher(context, key)
        contacts = Contacts(0, ((key, tuple(addresses)),))
        # A key that is seated is let in with no code, so the host has no chance to show that it
        # knows one. It did when the seat was first taken.
        return self._maker.session(phase, clock, contacts, lock, newcomer=kept is None)

    def _take_seat(self, watching: Session, place: Membership) -> Session:
        """With the watcher's key, which the new session saves before it sends anything."""
        assert watching.network is not None
        self.saved_games.database.prepare()
        lock = KeyLock.take(self._config.home, Key(place.private_key).public)
        assert lock is not None, "no other process can hold a watcher's key"
        phase, clock = self._maker.reopen(place, lock)
        contacts = Contacts(0, watching.network.contacts().peers)
        return self._maker.session(phase, clock, contacts, lock)

    def _retake(self, table: bytes, person: Person, address: str) -> Session | None:
        """The seat with this name, or one that the host numbered. A mere default fits any seat."""
        names = [person.name]
        while len(names) < MOST_SEATS:
            names.append(free_name(person.name, names))
        for name in [*names, None] if person.adjustable else names:
            try:
                row, lock = self.saved_games.claim(table, name)
            except LanplayError:
                continue
            if row.summary.mine:
                return self._restore(row, lock, [address])
            lock.release(for_good=False)
        return None

    def _restore(
        self, row: Row, lock: KeyLock, peers: Sequence[str], vacant: bool = False
    ) -> Session:
        # A phone that watched through this node gives its name again when it comes back.
        bench = tuple(one for one in row.place.bench if not one.ticket)
        phase, clock = self._maker.reopen(replace(row.place, bench=bench), lock, vacant)
        session = self._maker.session(
            phase, clock, row.contacts if row.contacts.port else None, lock
        )
        if session.network is not None:
            for key in phase.wanted():
                session.network.links.book.add(key, peers)
        return session

    def _own_address(self) -> str:
        return next(iter(self._discovery.get().interfaces.announced), "127.0.0.1")
