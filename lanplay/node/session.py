"""One table on this node: feeds it, then saves, sends and shows what comes out, in that order."""

import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

import trio

from lanplay.net.greeting import Card
from lanplay.net.table_code import CodeNeeded
from lanplay.node.bot_runner import BotRunner
from lanplay.node.checking import summarise
from lanplay.node.clock import Clock
from lanplay.node.config import Config
from lanplay.node.kept_seats import KeptSeat
from lanplay.node.table_network import TableNetwork
from lanplay.store.database import Contacts, Database, Row
from lanplay.store.home import StoreError, write_private
from lanplay.store.key_lock import KeyLock
from lanplay.table.context import Effects
from lanplay.table.events import Failed, TableEvent
from lanplay.table.lobby.guest import Guest
from lanplay.table.lobby.host import Host
from lanplay.table.phase import Phase
from lanplay.table.play.replica import Replica
from lanplay.table.table import Input, Leave, Readdressed, Table
from lanplay.table.view import TableView
from lanplay.table.watch.watcher import Watcher
from lanplay.text.errors import LanplayError

_SEARCH_SECONDS = 0.25

log = logging.getLogger(__name__)


class Session:
    def __init__(
        self,
        phase: Phase,
        clock: Clock,
        database: Database,
        lock: KeyLock,
        config: Config,
        show: Callable[["Session", Sequence[TableEvent]], None],
    ) -> None:
        self.table = Table(phase)
        self.view: TableView | None = None
        self.network: TableNetwork | None = None
        """Set before `run`, unless the table is on this machine alone."""
        self.closed = trio.Event()
        self._clock, self._database, self._lock, self._show = clock, database, lock, show
        self._bots = BotRunner(config, self.feed, self.shut_out)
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
        """A guest's code is the host's, so only the host may count the guesses at it."""
        return not isinstance(self.table.phase, Guest)

    @property
    def answers_calls(self) -> bool:
        phase = self.table.phase
        return not (isinstance(phase, Replica) and phase.twin.aside)

    @property
    def port(self) -> int:
        return 0 if self.network is None else self.network.links.port

    def card(self) -> Card | None:
        """None while this node has nothing to offer a caller."""
        view, phase = self.view, self.table.phase
        if view is None or isinstance(phase, Watcher) or not self.answers_calls:
            return None
        if isinstance(phase, Guest) and phase.context.membership.pledge is None:
            return None
        return Card(
            view.name,
            view.game.name,
            view.game.version,
            tuple(sorted(view.options)),
            tuple(seat.name for seat in view.seats),
            view.capacity,
            self.code is not None,
            not isinstance(phase, Host),
            view.play is not None and view.play.public.finished,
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
                    if self.network is not None:
                        self.network.start(nursery)
                    await self._loop(nursery)
                    if self.network is not None:
                        await self.network.close()
                    nursery.cancel_scope.cancel()
        finally:
            self._bots.close()
            context = self.table.context
            self._lock.release(for_good=not context.kept or context.membership.delivered)
            self.closed.set()

    async def _loop(self, nursery: trio.Nursery) -> None:
        table = self.table
        while not table.over:
            self._wake = trio.Event()
            try:
                self._step()
                if isinstance(table.phase, Replica) and not table.over:
                    self._bots.review(table.phase, nursery)
            except StoreError as error:
                # The table is now ahead of the disk, so not even a goodbye may be sent.
                table.over = True
                self._show(self, [Failed(str(error))])
            due = max(table.next_due() - table.context.now, 0)
            if self.network is not None and self.network.searching and not table.is_done():
                due = min(due, _SEARCH_SECONDS)
            with trio.move_on_after(0 if table.over else due):
                await self._wake.wait()

    def _step(self) -> None:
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
            effects.events.append(Failed(str(self._failure), isinstance(self._failure, CodeNeeded)))
        self._show(self, effects.events)

    def _save(self, effects: Effects, view: TableView | None) -> None:
        context, database = self.table.context, self._database
        contacts = Contacts() if self.network is None else self.network.contacts()
        changed = effects.membership is not None or effects.entries or contacts != self._contacts
        if effects.forget:
            database.forget(context.membership.table, context.key.public)
        elif context.kept and changed and view is not None:
            row = Row(context.key.public, context.membership, summarise(view), contacts, time.time())
            database.save(row, effects.entries)
            self._contacts = contacts
        phase = self.table.phase
        in_lobby = isinstance(phase, Guest) and not (context.kept or phase.unseated)
        self._kept_seat.update(phase.sitters if isinstance(phase, Guest) and in_lobby else ())
        for fault in effects.faults:
            log.warning("%s", fault)
        for name, text in effects.reports:
            with suppress(StoreError):
                write_private(database.home, name, text.encode())
