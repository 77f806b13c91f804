"""A table's presence on the network: its links, its advert, and where its peers were."""

from collections.abc import Mapping
from contextlib import suppress

import trio

from lanplay.net.addresses import AddressBook, with_port
from lanplay.net.connections import Connections, Owner
from lanplay.net.listener import listen
from lanplay.net.mdns import Discovery
from lanplay.net.tls import Credentials
from lanplay.store.key_lock import KeyLock
from lanplay.store.rows import Contacts
from lanplay.table.context import Membership
from lanplay.table.wire.card import Card

_MOST_RUMOURS = 16


class TableNetwork:
    def __init__(
        self,
        owner: Owner,
        membership: Membership,
        lock: KeyLock,
        discovery: Discovery,
        contacts: Contacts,
        *,
        listens: bool,
        fixed_port: bool,
        newcomer: bool,
    ) -> None:
        self._table, self._discovery = membership.table, discovery
        credentials, interfaces = Credentials(membership.private_key), discovery.interfaces
        self._key = credentials.public
        pem = lock.write_pem(credentials.pem)
        listeners = listen(interfaces.bound, contacts.port, fixed_port) if listens else []
        book = AddressBook(contacts.peers)
        self.links = Connections(
            owner=owner,
            table=membership.table,
            credentials=credentials,
            pem=pem,
            interfaces=interfaces,
            listeners=listeners,
            book=book,
            newcomer=newcomer,
        )
        self._advertised: Card | None = None
        self._announced: dict[bytes, list[str]] = {}
        self.searching = False
        """Whether some peer has no sound link."""
        self._news = True

    def start(self, nursery: trio.Nursery) -> None:
        self.links.start(nursery)
        self._discovery.subscribers.append(self._note_news)

    def withdraw(self) -> None:
        """From the discovery, which outlives this table. Safe more than once."""
        with suppress(ValueError):
            self._discovery.subscribers.remove(self._note_news)
        self._discovery.withdraw(self._key)

    async def close(self) -> None:
        self.withdraw()
        await self.links.close()

    def addresses(self) -> tuple[str, ...]:
        return tuple(with_port(ip, self.links.port) for ip in self._discovery.interfaces.announced)

    def contacts(self) -> Contacts:
        return Contacts(self.links.port, tuple(self.links.book.known.items()))

    def tend(self, wanted: Mapping[bytes, tuple[str, ...]], card: Card | None, slept: bool) -> None:
        """Dials whoever is wanted, at every address known, and keeps the advert true."""
        if self._news:
            self._news, self._announced = False, {}
            for one in self._discovery.announcements:
                if one.table == self._table:
                    self._announced.setdefault(one.key, []).extend(one.addresses)
        for key, addresses in wanted.items():
            self.links.book.add(key, addresses)
        # Anyone can announce anything, so these are tried, but kept only if they answer.
        rumours = {key: self._announced.get(key, [])[:_MOST_RUMOURS] for key in wanted}
        self.searching = self.links.tend(rumours, slept)
        if self.searching:
            self._discovery.seek()
        if card is not None:
            self.links.seek_twin(self._announced.get(self._key, [])[:_MOST_RUMOURS])
        if card is not None and (slept or card != self._advertised):
            self._advertised = card
            self._discovery.advertise(self._table, self._key, card.name, self.links.port)

    def _note_news(self) -> None:
        self._news = True
