"""One table on this node: feeds it, then saves, sends and shows what comes out, in that order."""

import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

import trio

from lanplay.engine.errors import LanplayError
from lanplay.net.door import CodeNeeded
from lanplay.net.greeting import Card
from lanplay.node.checking import summarise
from lanplay.node.clock import Clock
from lanplay.node.config import Config
from lanplay.node.kept_seats import KeptSeat
from lanplay.node.outpost import Outpost
from lanplay.node.thinking import Thinking
from lanplay.store.claim import Claim
from lanplay.store.database import Contacts, Database, Row
from lanplay.store.home import StoreError, write_private
from lanplay.table.desk import Effects
from lanplay.table.events import Failed, TableEvent
from lanplay.table.guest import Guest
from lanplay.table.host import Host
from lanplay.table.phase import Phase
from lanplay.table.replica import Replica
from lanplay.table.sight import Sight
from lanplay.table.table import Input, Leave, Readdressed, Table
from lanplay.table.watcher import Watcher

_SEARCH_SECONDS = 0.25

log = logging.getLogger(__name__)


class Session:
    def __init__(
        self,
        phase: Phase,
        clock: Clock,
        database: Database,
        claim: Claim,
        config: Config,
        show: Callable[["Session", Sequence[TableEvent]], None],
    ) -> None:
        self.table = Table(phase)
        self.sight: Sight | None = None
        self.outpost: Outpost | None = None
        """Set before `run`, unless the table is on this machine alone."""
        self.closed = trio.Event()
        self._clock, self._database, self._claim, self._show = clock, database, claim, show
        self._thinking = Thinking(config, self.feed, self.shut_out)
        self._kept_seat = KeptSeat(database.home, phase.desk)
        self._inputs: list[Input] = []
        self._wake = trio.Event()
        self._failure: LanplayError | None = None
        self._contacts: Contacts | None = None

    @property
    def code(self) -> str | None:
        return self.table.desk.place.code

    @property
    def takes_newcomers(self) -> bool:
        """A guest's code is the host's, so only the host may count the guesses at it."""
        return not isinstance(self.table.phase, Guest)

    @property
    def answers_calls(self) -> bool:
        phase = self.table.phase
        return not (isinstance(phase, Replica) and phase.twin.aside)

    @property
    def port(self) -> int:
        return 0 if self.outpost is None else self.outpost.links.port

    def card(self) -> Card | None:
        """None while this node has nothing to offer a caller."""
        sight, phase = self.sight, self.table.phase
        if sight is None or isinstance(phase, Watcher) or not self.answers_calls:
            return None
        if isinstance(phase, Guest) and phase.desk.place.pledge is None:
            return None
        return Card(
            sight.name,
            sight.game.name,
            sight.game.version,
            tuple(sorted(sight.options)),
            tuple(seat.name for seat in sight.seats),
            sight.capacity,
            self.code is not None,
            not isinstance(phase, Host),
            sight.play is not None and sight.play.public.finished,
        )

    def is_member(self, key: bytes) -> bool:
        return self.table.phase.is_member(key)

    def feed(self, item: Input) -> None:
        self._inputs.append(item)
        self._wake.set()

    def shut_out(self, error: LanplayError) -> None:
        self._failure = self._failure or error
        self.leave()

    def leave(self) -> None:
        self.feed(Leave())

    async def run(self) -> None:
        """Until `leave`, or a failure. Not cancellable, so that the goodbye always goes out."""
        try:
            with trio.CancelScope(shield=True):
                async with trio.open_nursery() as nursery:
                    if self.outpost is not None:
                        self.outpost.start(nursery)
                    await self._loop(nursery)
                    if self.outpost is not None:
                        await self.outpost.close()
                    nursery.cancel_scope.cancel()
        finally:
            self._thinking.close()
            desk = self.table.desk
            self._claim.release(for_good=not desk.kept or desk.place.delivered)
            self.closed.set()

    async def _loop(self, nursery: trio.Nursery) -> None:
        table = self.table
        while not table.over:
            self._wake = trio.Event()
            try:
                self._step()
                if isinstance(table.phase, Replica) and not table.over:
                    self._thinking.review(table.phase, nursery)
            except StoreError as error:
                # The table is now ahead of the disk, so not even a goodbye may be sent.
                table.over = True
                self._show(self, [Failed(str(error))])
            due = max(table.next_due() - table.desk.now, 0)
            if self.outpost is not None and self.outpost.searching and not table.is_done():
                due = min(due, _SEARCH_SECONDS)
            with trio.move_on_after(0 if table.over else due):
                await self._wake.wait()

    def _step(self) -> None:
        table, outpost = self.table, self.outpost
        now, slept = self._clock.read()
        inputs, self._inputs = self._inputs, []
        if outpost is not None and (addresses := outpost.addresses()) != table.desk.addresses:
            inputs.insert(0, Readdressed(addresses))
        effects = table.step(inputs, now)
        sight = table.phase.sight()
        # Save before sending: a move that a peer holds and we forgot would have us sign that turn
        # a second time.
        self._save(effects, sight)
        self.sight = sight
        if outpost is not None:
            outpost.links.send(effects.sends)
            for peer in effects.drops:
                outpost.links.drop(peer)
            if not table.over:
                outpost.tend(table.phase.wanted(), self.card(), slept)
        if table.over and self._failure is not None:
            effects.events.append(Failed(str(self._failure), isinstance(self._failure, CodeNeeded)))
        self._show(self, effects.events)

    def _save(self, effects: Effects, sight: Sight | None) -> None:
        desk, database = self.table.desk, self._database
        contacts = Contacts() if self.outpost is None else self.outpost.contacts()
        changed = effects.place is not None or effects.entries or contacts != self._contacts
        if effects.forget:
            database.forget(desk.place.table, desk.key.public)
        elif desk.kept and changed and sight is not None:
            row = Row(desk.key.public, desk.place, summarise(sight), contacts, time.time())
            database.save(row, effects.entries)
            self._contacts = contacts
        phase = self.table.phase
        in_lobby = isinstance(phase, Guest) and not (desk.kept or phase.unseated)
        self._kept_seat.update(phase.sitters if isinstance(phase, Guest) and in_lobby else ())
        for fault in effects.faults:
            log.warning("%s", fault)
        for name, text in effects.reports:
            with suppress(StoreError):
                write_private(database.home, name, text.encode())
