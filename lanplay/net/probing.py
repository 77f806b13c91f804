"""Which announced tables are really there. A killed node stays in mDNS caches for many minutes."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import trio
from msgspec import Struct

from lanplay.net.addresses import Interfaces, split_address
from lanplay.net.frames import BROKEN
from lanplay.net.greeting import Hello, OtherVersion, greet
from lanplay.net.mdns import Announcement, Discovery
from lanplay.table.wire.card import Card
from lanplay.table.wire.codec import PROTOCOL
from lanplay.text.typed import fold

_AGAIN_SECONDS = 2.0
_DEAD_AGAIN_SECONDS = 10.0
_ANSWER_SECONDS = 2.5
_HURRIED_SECONDS = 0.3
_MOST_SOCKETS = 96


class ProbeResult(Struct, frozen=True):
    """A node that answered. One of another version has a `problem` and no card."""

    table: bytes
    key: bytes
    address: str
    card: Card | None
    problem: OtherVersion | None = None


async def probe(
    interfaces: Interfaces, addresses: Sequence[str], key: bytes = b"", hurried: bool = False
) -> ProbeResult | None:
    """Races the addresses, and gives the first answer, from that key if one is given."""
    answers: list[ProbeResult] = []

    async def ask(address: str, host: str, port: int) -> None:
        with suppress(*BROKEN):
            try:
                frames, welcome = await greet(interfaces, host, port, Hello(PROTOCOL, PROTOCOL))
            except OtherVersion as problem:
                answers.append(ProbeResult(b"", key, address, None, problem))
            else:
                if key in (b"", welcome.key) and welcome.card is not None:
                    answers.append(ProbeResult(welcome.table, welcome.key, address, welcome.card))
                await trio.aclose_forcefully(frames.stream)
        if answers:
            nursery.cancel_scope.cancel()

    with trio.move_on_after(_HURRIED_SECONDS if hurried else _ANSWER_SECONDS):
        async with trio.open_nursery() as nursery:
            for address in addresses:
                if target := split_address(address):
                    nursery.start_soon(ask, address, *target)
    return answers[0] if answers else None


class Prober:
    """Keeps asking every announced node for its card, for as long as `run` does."""

    def __init__(
        self, discovery: Discovery, changed: Callable[[], None], sought: Sequence[str] = ()
    ) -> None:
        """Tables with a `sought` name are asked first."""
        self._discovery, self._changed = discovery, changed
        self._sought = set(map(fold, sought))
        self.answers: dict[bytes, tuple[Announcement, ProbeResult]] = {}
        """By key, in the order found."""
        self.silent: set[Announcement] = set()
        self._probing: set[Announcement] = set()
        self._next_probe: dict[Announcement, float] = {}
        self._wake = trio.Event()

    async def run(self) -> None:
        discovery = self._discovery
        discovery.subscribers.append(self._nudge)
        try:
            await discovery.ready.wait()
            discovery.seek(at_once=True)
            async with trio.open_nursery() as nursery:
                while True:
                    self._wake = trio.Event()
                    discovery.seek()
                    self._review(nursery)
                    with trio.move_on_after(0.5):
                        await self._wake.wait()
        finally:
            discovery.subscribers.remove(self._nudge)

    def _nudge(self) -> None:
        self._wake.set()

    def _review(self, nursery: trio.Nursery) -> None:
        announced, now = self._discovery.announcements, trio.current_time()
        # A node that has answered is asked until it stops, even if its announcement lapses.
        current = {announcement.key for announcement in announced}
        gone = {known for known, _ in self.answers.values() if known.key not in current}
        self._next_probe = {a: self._next_probe.get(a, now) for a in announced | gone}
        self.silent &= announced
        due = [a for a, when in self._next_probe.items() if when <= now and a not in self._probing]
        # False announcements by the hundred must not use up the sockets, or the wait for a table.
        room = _MOST_SOCKETS - sum(len(a.addresses) for a in self._probing)
        crowded = sum(len(a.addresses) for a in announced) > _MOST_SOCKETS
        for announcement in sorted(due, key=self._urgency):
            room -= len(announcement.addresses)
            if room < 0:
                break
            self._probing.add(announcement)
            nursery.start_soon(self._probe, announcement, crowded)

    def _urgency(self, announcement: Announcement) -> tuple[bool, bool, bool, int]:
        sought = bool(self._sought) and fold(announcement.name) in self._sought
        known = announcement.key in self.answers
        return announcement in self.silent, not known, not sought, len(announcement.addresses)

    async def _probe(self, announcement: Announcement, crowded: bool) -> None:
        key, interfaces = announcement.key, self._discovery.interfaces
        answer = await probe(
            interfaces, announcement.addresses, key, crowded and key not in self.answers
        )
        self._probing.remove(announcement)
        pause = _AGAIN_SECONDS
        if answer is not None:
            self.answers[key] = announcement, answer
            self.silent.discard(announcement)
        else:
            if key in self.answers and self.answers[key][0].addresses == announcement.addresses:
                del self.answers[key]
            elif crowded and announcement in self.silent:
                pause = _DEAD_AGAIN_SECONDS
            self.silent.add(announcement)
        self._next_probe[announcement] = trio.current_time() + pause
        self._changed()
        if crowded:
            self._nudge()
