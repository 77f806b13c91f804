"""Putting a session together: its clock, its policy, its lock and its network."""

import secrets

from lanplay.node.clock import Clock
from lanplay.node.config import Config
from lanplay.node.session import Session, SessionOwner
from lanplay.node.shared_discovery import SharedDiscovery
from lanplay.node.table_network import TableNetwork
from lanplay.store.database import Database
from lanplay.store.key_lock import KeyLock
from lanplay.store.rows import Contacts
from lanplay.table.context import Membership, Policy, TableContext
from lanplay.table.phase import Phase
from lanplay.table.table import restore
from lanplay.table.wire.codec import BadMessage
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase


class SessionMaker:
    """A lock that is given to a method is released if that raises `LanplayError`."""

    def __init__(
        self, config: Config, discovery: SharedDiscovery, owner: SessionOwner, database: Database
    ) -> None:
        self._config, self._discovery = config, discovery
        self._owner, self._database = owner, database

    def reopen(self, place: Membership, lock: KeyLock, vacant: bool = False) -> tuple[Phase, Clock]:
        try:
            context, clock = self.context(place, vacant)
            return self.saved_phase(context), clock
        except LanplayError:
            lock.release(for_good=False)
            raise

    def saved_phase(self, context: TableContext) -> Phase:
        try:
            return restore(context, self._database.entries(context.membership.table))
        except BadMessage as error:  # it was sound when it was locked, a moment ago
            raise LanplayError(
                Phrase(
                    "The saved game is damaged: {cause}. It was left as it is.", cause=str(error)
                )
            ) from None

    def context(self, membership: Membership, vacant: bool = False) -> tuple[TableContext, Clock]:
        config, clock = self._config, Clock()
        policy = Policy(
            unattended=config.unattended,
            pace=config.pace,
            stand_in_after=config.stand_in_after,
            vacant=vacant,
        )
        now, _ = clock.read()
        return TableContext(membership, config.catalogue, policy, secrets.token_bytes, now), clock

    def session(
        self,
        phase: Phase,
        clock: Clock,
        contacts: Contacts | None,
        lock: KeyLock | None = None,
        *,
        fixed_port: bool = False,
        newcomer: bool = False,
    ) -> Session:
        context, database, plays = phase.context, self._database, phase.has_seat
        key = context.key.public
        lock = lock or (KeyLock.take(database.home, key) if plays else KeyLock.unsaved(key))
        assert lock is not None, "no other process can hold a key that was just made"
        try:
            if plays:
                database.prepare()
            session = Session(
                phase,
                clock=clock,
                database=database,
                lock=lock,
                config=self._config,
                owner=self._owner,
            )
            if contacts is not None:
                session.network = TableNetwork(
                    session,
                    context.membership,
                    lock,
                    self._discovery.get(),
                    contacts,
                    listens=plays,
                    fixed_port=fixed_port,
                    newcomer=newcomer,
                )
        except LanplayError:
            lock.release(for_good=not context.kept)
            raise
        return session
