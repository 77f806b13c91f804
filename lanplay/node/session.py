"""One table on this node: feeds it, then saves, sends and shows what comes out, in that order."""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

import trio

from lanplay.net.table_code import CodeNeeded
from lanplay.node.api import Entrance, Event
from lanplay.node.bot_runner import BotRunner
from lanplay.node.checking import summarise
from lanplay.node.clock import Clock
from lanplay.node.config import Config
from lanplay.node.kept_seats import KeptSeat
from lanplay.node.table_network import TableNetwork
from lanplay.store.database import Database
from lanplay.store.home import StoreError, write_private
from lanplay.store.key_lock import KeyLock
from lanplay.store.rows import Contacts, Row
from lanplay.table.context import Effects, HintTask
from lanplay.table.events import Failed
from lanplay.table.lobby.plan import Invitation, Plan, TakenSeat
from lanplay.table.phase import Phase
from lanplay.table.table import Input, Leave, Readdressed, Table
from lanplay.table.view import TableView
from lanplay.table.wire.card import Card
from lanplay.text.errors import LanplayError

_SEARCH_SECONDS = 0.25

log = logging.getLogger(__name__)


class SessionOwner(Protocol):
    def show(self, session: "Session", events: Sequence[Event]) -> None:
        """Tells the front end of the events and of the session's view, and does no more."""

    def move_on(self, session: "Session", table: Plan | Invitation | TakenSeat) -> None:
        """A rematch has been agreed, or a watcher has been given a seat."""


class Session:
    def __init__(
        self,
        phase: Phase,
        *,
        clock: Clock,
        database: Database,
        lock: KeyLock,
        config: Config,
        owner: SessionOwner,
    ) -> None:
        self.table = Table(phase)
        self.view: TableView | None = None
        self.network: TableNetwork | None = None
        """Set before `run`, unless the table is on this machine alone."""
        self.party = False
        """No one has a seat at this keyboard."""
        self.closed = trio.Event()
        self._clock, self._database, self._lock, self._owner = clock, database, lock, owner
        self._bots = BotRunner(config, phase.context, self.feed, self.shut_out)
        self._kept_seat = KeptSeat(database.home, phase.context)
        self._inputs: list[Input] = []
        self._wake = trio.Event()
        self._failure: LanplayError | None = None
        self._contacts: Contacts | None = None

    @property
    def code(self) -> str | None:
        return self.table.context.membership.code

    @property
    def takes_newcomers(self) -> bool:
        return self.table.phase.takes_newcomers

    @property
    def answers_calls(self) -> bool:
        return self.table.phase.answers_calls

    @property
    def port(self) -> int:
        return 0 if self.network is None else self.network.links.port

    def is_delivering(self) -> bool:
        departed = self.network.links.departed if self.network else set()
        return not departed.issuperset(self.table.phase.owed_the_end())

    def is_done(self) -> bool:
        return self.table.is_done() and not self.is_delivering()

    def entrance(self) -> Entrance | None:
        if self.network is None:
            return None
        context = self.table.context
        host = context.membership.host or context.key.public
        known = self.network.links.book.known.get(host, ())
        addresses = context.addresses if host == context.key.public else known
        players = tuple(self.network.links.book.known.items())
        if self.table.phase.has_seat:
            players = ((context.key.public, context.addresses),)
        has_begun = self.view is not None and self.view.play is not None
        table = context.membership.table
        return Entrance(table, host, addresses, self.code, players if has_begun else ())

    def card(self) -> Card | None:
        """None while this node has nothing to offer a caller."""
        return None if self.view is None else self.table.phase.card(self.view)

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
                    if self.network is not None:
                        self.network.start(nursery)
                    await self._loop(nursery)
                    if self.network is not None:
                        await self.network.close()
                    nursery.cancel_scope.cancel()
        finally:
            if self.network is not None:
                self.network.withdraw()
            self._bots.close()
            context = self.table.context
            self._lock.release(for_good=not context.kept or context.membership.delivered)
            self.closed.set()

    async def _loop(self, nursery: trio.Nursery) -> None:
        table = self.table
        while not table.over:
            self._wake = trio.Event()
            try:
                effects = self._step()
                if not table.over:
                    self._follow_up(effects, nursery)
            except StoreError as error:
                # The table is now ahead of the disk, so not even a goodbye may be sent.
                table.over = True
                self._owner.show(self, [Failed(error.phrase, local=True)])
            due = max(table.next_due() - table.context.now, 0)
            if self.network is not None and self.network.searching and not self.is_done():
                due = min(due, _SEARCH_SECONDS)
            with trio.move_on_after(0 if table.over else due):
                await self._wake.wait()

    def _step(self) -> Effects:
        table, network = self.table, self.network
        now, slept = self._clock.read()
        inputs, self._inputs = self._inputs, []
        if network is not None and (addresses := network.addresses()) != table.context.addresses:
            inputs.insert(0, Readdressed(addresses))
        effects = table.step(inputs, now)
        view = table.phase.view()
        # Save before sending: a move that a peer holds and we forgot would have us sign that turn
        # a second time.
        self._save(effects, view)
        self.view = view
        if network is not None:
            network.links.send(effects.sends)
            for peer in effects.drops:
                network.links.drop(peer)
            if not table.over:
                network.tend(table.phase.wanted(), self.card(), slept)
        if table.over and self._failure is not None:
            needs_code = isinstance(self._failure, CodeNeeded)
            effects.events.append(Failed(self._failure.phrase, needs_code, local=True))
        self._owner.show(self, effects.events)
        return effects

    def _follow_up(self, effects: Effects, nursery: trio.Nursery) -> None:
        """Starts the work that a step has made due."""
        phase = self.table.phase
        for task in effects.hints:
            nursery.start_soon(self._hint, task)
        if (table := phase.next_table()) is not None:
            self._owner.move_on(self, table)
        self._bots.review(phase, nursery)

    async def _hint(self, task: HintTask) -> None:
        self._owner.show(self, [await self._bots.hint(task)])

    def _save(self, effects: Effects, view: TableView | None) -> None:
        context, database = self.table.context, self._database
        contacts = Contacts() if self.network is None else self.network.contacts()
        changed = effects.membership is not None or effects.entries or contacts != self._contacts
        if effects.forget:
            database.forget(context.membership.table, context.key.public)
        elif context.kept and changed and view is not None:
            place = context.membership
            row = Row(context.key.public, place, summarise(view, place), contacts, time.time())
            database.save(row, effects.entries)
            self._contacts = contacts
        self._kept_seat.update(self.table.phase.unsaved_sitters())
        for fault in effects.faults:
            log.warning("%s", fault)
        for name, text in effects.reports:
            with suppress(StoreError):
                write_private(database.home, name, text.encode())
