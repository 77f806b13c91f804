"""Announcing tables, and hearing of others, by multicast DNS.

Zeroconf runs its own threads; all that crosses from them goes through `run_sync_soon`.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

import trio
from msgspec import Struct
from zeroconf import (  # type: ignore[attr-defined]  # it exports two of these without saying so
    DNSOutgoing,
    DNSQuestion,
    DNSQuestionType,
    Error,
    IPVersion,
    ServiceBrowser,
    ServiceInfo,
    ServiceStateChange,
    Zeroconf,
)
from zeroconf import __version__ as zeroconf_version

from lanplay.net.addresses import MOST_ANNOUNCED, Interfaces
from lanplay.table.wire.codec import PROTOCOL
from lanplay.text.causes import system_cause
from lanplay.text.errors import LanplayError
from lanplay.text.names import shorten
from lanplay.text.phrase import Phrase

SERVICE = "_lanplay._tcp.local."
MOST_ANNOUNCEMENTS = 512
_LOOK_SECONDS = 1.0
_ASK_SECONDS = 1.5
_PTR, _INTERNET = 12, 1

log = logging.getLogger(__name__)


class Announcement(Struct, frozen=True):
    """What some node says of itself. It may be long dead, or a lie."""

    table: bytes
    key: bytes
    name: str
    addresses: tuple[str, ...]
    revision: bytes = b""


class Trouble(Struct, frozen=True):
    """Why multicast is not running."""

    cause: Phrase
    cure: Phrase


class _CannotSieve(LanplayError):
    def __init__(self) -> None:
        super().__init__(
            Phrase(
                "zeroconf {version} has changed, so that lanplay cannot hold it to --interface",
                version=zeroconf_version,
            )
        )


class _Advert(Struct):
    table: bytes
    name: str
    port: int
    instance: str
    revision: int = 0
    info: ServiceInfo | None = None


def read_announcement(info: ServiceInfo) -> Announcement | None:
    """None unless it has a table, a key, a port and an address."""
    text = info.properties
    try:
        table, key = (bytes.fromhex((text.get(field) or b"").decode()) for field in (b"id", b"key"))
    except ValueError:
        return None
    hosts = sorted(info.parsed_addresses(IPVersion.V4Only))[:MOST_ANNOUNCED]
    if (len(table), len(key)) != (16, 32) or not info.port or not hosts:
        return None
    name = shorten((text.get(b"name") or b"").decode(errors="replace"))
    addresses = tuple(f"{host}:{info.port}" for host in hosts)
    return Announcement(table, key, name, addresses, text.get(b"rev") or b"")


class Discovery:
    def __init__(self, interfaces: Interfaces) -> None:
        self.interfaces = interfaces
        self.trouble: Trouble | None = None
        self.subscribers: list[Callable[[], None]] = []
        """Called when the announcements or this computer's addresses change.

        They run outside any node's tasks, so they may only note the fact. See `changed`.
        """
        self._changed = trio.Event()
        self.ready = trio.Event()
        self._heard: dict[tuple[bool, str], Announcement] = {}
        self._adverts: dict[bytes, _Advert] = {}
        self._stacks: list[Zeroconf] = []
        self._browsers: list[ServiceBrowser] = []
        self._asked = float("-inf")
        self._token = trio.lowlevel.current_trio_token()

    @property
    def announcements(self) -> set[Announcement]:
        return set(self._heard.values())

    async def changed(self) -> None:
        """Waits for the announcements, or this computer's addresses, to change."""
        await self._changed.wait()

    async def run(self) -> None:
        try:
            await self._open()
            self.ready.set()
            while True:
                await trio.sleep(_LOOK_SECONDS)
                if self.interfaces.refresh():
                    await self._move()
        finally:
            with trio.CancelScope(shield=True):
                await trio.to_thread.run_sync(self._close)

    def advertise(self, table: bytes, key: bytes, name: str, port: int) -> None:
        """Announces a node, or announces again that something about its table has changed."""
        # A random name needs no probing, and has no dot, which would make the service vanish.
        advert = self._adverts.setdefault(key, _Advert(table, name, port, secrets.token_hex(8)))
        advert.name = name
        self._announce(key, advert)

    def withdraw(self, key: bytes) -> None:
        advert = self._adverts.pop(key, None)
        if advert is not None and advert.info is not None and self._stacks:
            _schedule(self._stacks[0], self._stacks[0].async_unregister_service(advert.info))

    def seek(self, at_once: bool = False) -> None:
        """Asks who is there. A browser stops asking after its first seconds; this need not."""
        now = trio.current_time()
        if self._stacks and (at_once or now - self._asked >= _ASK_SECONDS):
            self._asked = now
            # With its own id, so that responders do not take it for a duplicate packet.
            query = DNSOutgoing(0, multicast=False, id_=secrets.randbits(16))
            query.add_question(DNSQuestion(SERVICE, _PTR, _INTERNET))
            self._stacks[1].send(query)

    async def _open(self) -> None:
        try:
            await trio.to_thread.run_sync(self._start_stacks, self.interfaces.ips)
        except (OSError, RuntimeError, Error, _CannotSieve) as error:
            self.trouble = _trouble(error)
            log.warning("multicast DNS did not start: %s", error)
            return
        self.trouble = None
        for key, advert in self._adverts.items():
            self._announce(key, advert)
        self.seek(at_once=True)

    def _start_stacks(self, ips: list[str]) -> None:
        # The second asks from a port of its own. Responders answer such a question directly and at
        # once (RFC 6762, section 6.7), where a multicast answer may be held back for a second.
        stacks: list[Zeroconf] = []
        try:
            for unicast in (False, True):
                stacks.append(Zeroconf(ips, unicast, IPVersion.V4Only, use_asyncio=False))
            if self.interfaces.chosen:
                _Sieve.install(stacks[0], self.interfaces)
        except BaseException:
            for stack in stacks:
                stack.close()
            raise
        self._browsers = [
            ServiceBrowser(stack, SERVICE, [self._on_change], question_type=DNSQuestionType.QM)
            for stack in stacks
        ]
        self._stacks = stacks

    def _close(self) -> None:
        stacks, self._stacks = self._stacks, []
        for browser in self._browsers:
            browser.cancel()
        for stack in stacks:
            with suppress(Error):
                stack.close()

    async def _move(self) -> None:
        """Zeroconf does not notice by itself that an interface has come, gone or changed."""
        if not self._stacks:
            await self._open()
        else:
            for stack in self._stacks:
                _schedule(stack, stack.async_update_interfaces(self.interfaces.ips))
            for key, advert in self._adverts.items():
                self._announce(key, advert)
            self._asked = trio.current_time() - _ASK_SECONDS + 0.1
        self._tell_subscribers()

    def _announce(self, key: bytes, advert: _Advert) -> None:
        if not self._stacks:
            return
        advert.revision += 1
        text = {
            "v": PROTOCOL,
            "id": advert.table.hex(),
            "key": key.hex(),
            "name": advert.name,
            "rev": advert.revision,
        }
        stack, new = self._stacks[0], advert.info is None
        advert.info = info = ServiceInfo(
            SERVICE,
            f"{advert.instance}.{SERVICE}",
            advert.port,
            properties={field: str(value) for field, value in text.items()},
            server=f"lanplay-{advert.instance}.local.",
            parsed_addresses=self.interfaces.announced,
        )
        if new:
            _schedule(stack, stack.async_register_service(info, cooperating_responders=True))
        else:
            _schedule(stack, stack.async_update_service(info))

    def _on_change(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        announcement = None
        try:
            if state_change is not ServiceStateChange.Removed:
                info = ServiceInfo(service_type, name)
                info.load_from_cache(zeroconf)
                announcement = read_announcement(info)
        except Exception:  # an exception here would end the browser's thread
            log.debug("an announcement could not be read", exc_info=True)
        with suppress(trio.RunFinishedError):
            self._token.run_sync_soon(self._note, (zeroconf.unicast, name), announcement)

    def _note(self, service: tuple[bool, str], announcement: Announcement | None) -> None:
        self._heard.pop(service, None)
        if announcement is not None:
            self._heard[service] = announcement
            if len(self._heard) > MOST_ANNOUNCEMENTS:
                del self._heard[next(iter(self._heard))]
        self._tell_subscribers()

    def _tell_subscribers(self) -> None:
        self._changed.set()
        self._changed = trio.Event()
        for subscriber in list(self.subscribers):
            subscriber()


class _Sieve(asyncio.DatagramProtocol):
    """Keeps from zeroconf the packets of networks that `--interface` has ruled out.

    Its socket gets them whenever any program here has joined the mDNS group, and it would answer.
    Zeroconf offers no hook for this, so the sieve goes in between its transports and their
    protocols. If a new release has moved those, it is better not to run than to run unsieved.
    """

    def __init__(self, inner: Any, interfaces: Interfaces) -> None:
        self._deliver, self._interfaces = inner.datagram_received, interfaces

    @classmethod
    def install(cls, stack: Zeroconf, interfaces: Interfaces) -> None:
        """Blocks until it is in place. Raises `_CannotSieve`."""
        assert stack.loop is not None
        try:
            asyncio.run_coroutine_threadsafe(cls._install(stack, interfaces), stack.loop).result()
        except (AttributeError, TypeError) as error:
            raise _CannotSieve from error

    @classmethod
    async def _install(cls, stack: Zeroconf, interfaces: Interfaces) -> None:
        await stack.async_wait_for_start()
        transports = [reader.transport for reader in stack.engine.readers]
        if not transports:
            raise _CannotSieve
        for transport in transports:
            transport.set_protocol(cls(transport.get_protocol(), interfaces))
        # The sockets were open a moment before this, and anything may have come in.
        cache = stack.cache
        heard = [record for name in cache.names() for record in cache.entries_with_name(name)]
        cache.async_remove_records(heard)

    def datagram_received(self, data: bytes, addr: tuple[Any, ...]) -> None:
        if self._interfaces.facing(addr[0]):
            self._deliver(data, addr)


def _trouble(error: Exception) -> Trouble:
    if isinstance(error, _CannotSieve):
        cure = Phrase(
            "Update lanplay, or drop --interface and unset LANPLAY_INTERFACE. "
            "`lanplay join ADDRESS:PORT` works."
        )
        return Trouble(error.phrase, cure)
    cure = Phrase(
        "Another program may hold UDP port 5353 alone. `lanplay join ADDRESS:PORT` works."
    )
    return Trouble(system_cause(getattr(error, "strerror", None) or str(error)), cure)


def _schedule(stack: Zeroconf, work: Coroutine[Any, Any, object]) -> Future[None]:
    """Zeroconf's blocking calls wait out all its repeated broadcasts, which no player should."""

    async def logged() -> None:
        try:
            await work
        except (OSError, RuntimeError, Error) as error:
            log.warning("multicast DNS failed: %r", error)

    assert stack.loop is not None
    return asyncio.run_coroutine_threadsafe(logged(), stack.loop)
