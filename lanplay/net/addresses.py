"""This computer's addresses, and other nodes' as they are typed, announced and remembered."""

import re
from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address, IPv4Interface

import ifaddr
from msgspec import Struct

from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, joined, listed
from lanplay.text.typed import fold, quoted

_TUNNELS = re.compile(r"^(tun|tap|utun|wg|ppp|ipsec|zt|nordlynx)|vpn|tailscale|wireguard", re.I)
_MACHINES = re.compile(r"^(docker|br-|virbr|lx[cd]|podman|cni|vmnet|bridge)|virtual|vbox", re.I)
MOST_ANNOUNCED = 8
_MOST_FOR_A_KEY = 24


class Local(Struct, frozen=True):
    """One of this computer's IPv4 addresses."""

    address: IPv4Interface
    adapter: str

    @property
    def ip(self) -> str:
        return str(self.address.ip)

    @property
    def is_tunnel(self) -> bool:
        return bool(_TUNNELS.search(self.adapter))

    @property
    def is_home(self) -> bool:
        """Whether it could be on the home network, by all that can be told from here."""
        virtual = self.is_tunnel or _MACHINES.search(self.adapter)
        return not (virtual or self.address.is_loopback)


class Interfaces:
    """The addresses that this node may use: all, or only those that were chosen."""

    def __init__(self, chosen: Sequence[str]) -> None:
        self.chosen = tuple(dict.fromkeys(map(_read_ip, chosen)))
        self.current: tuple[Local, ...] = ()
        self.ips: list[str] = []
        self.announced: list[str] = []
        """What to tell others, likeliest first."""
        self.refresh()
        if missing := [ip for ip in self.chosen if ip not in self.ips]:
            raise LanplayError(_not_here(missing[0]))

    def refresh(self) -> bool:
        """Whether they have changed."""
        before, self.current = self.current, self._look()
        if self.current == before:
            return False
        self.ips = [local.ip for local in self.current]
        outward = [local.ip for local in self.current if not local.address.is_loopback]
        self.announced = (outward if outward and not self.chosen else self.ips)[:MOST_ANNOUNCED]
        return True

    def source_for(self, host: str) -> str | None:
        """The address to dial from; None leaves it to the system."""
        return (self.facing(host) or self.chosen[0]) if self.chosen else None

    def facing(self, host: str) -> str | None:
        """The usable address that is on this host's network, if one is."""
        address = IPv4Address(host)
        return next((local.ip for local in self.current if address in local.address.network), None)

    def _look(self) -> tuple[Local, ...]:
        found = _everything()
        if self.chosen:
            # Linux answers on all of 127.0.0.0/8, but lists only 127.0.0.1.
            known = {local.ip: local for local in found}
            spare = [ip for ip in self.chosen if IPv4Address(ip).is_loopback and ip not in known]
            found = [known[ip] for ip in self.chosen if ip in known]
            found += [Local(IPv4Interface(f"{ip}/8"), "loopback") for ip in spare]
        return tuple(sorted(found, key=lambda x: (not x.is_home, x.address.is_link_local)))


def _everything() -> list[Local]:
    return [
        Local(IPv4Interface(f"{ip.ip}/{ip.network_prefix}"), adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]


def _not_here(ip: str) -> Phrase:
    if here := [local.ip for local in _everything()]:
        fault = Phrase(
            "{ip} is not an address of this computer, which has {addresses}.",
            ip=ip,
            addresses=listed(here),
        )
    else:
        fault = Phrase("{ip} is not an address of this computer, which has none.", ip=ip)
    return joined([fault, Phrase("Change --interface or LANPLAY_INTERFACE.")])


def _read_ip(text: str) -> str:
    parts = fold(text).replace(" ", "").split(".")
    if len(parts) == 4 and all(re.fullmatch("[0-9]{1,3}", p) and int(p) < 256 for p in parts):
        return ".".join(str(int(part)) for part in parts)
    raise LanplayError(
        Phrase("{text} is not an IPv4 address. One looks like 192.168.1.23.", text=quoted(text))
    )


def looks_like_address(text: str) -> bool:
    """Whether what was typed for a table is meant as an address and not as a name."""
    word = _plain(text)
    return bool(
        re.fullmatch(r"[0-9]+(\.[0-9]+){3}(:.*)?|[a-z0-9._-]+:[0-9]{4,}|\[.*\]:[0-9]+", word)
    )


def read_address(text: str) -> tuple[str, int]:
    """The host, as an IPv4 address or a name, and the port. Raises `LanplayError`."""
    host, colon, port = _plain(text).rpartition(":")
    if ":" in host:
        raise LanplayError(
            Phrase("lanplay uses IPv4 only. Give an address like 192.168.1.23:40123.")
        )
    if not colon or not re.fullmatch(r"[a-z0-9._-]{1,253}", host):
        raise LanplayError(
            Phrase(
                "{text} is not ADDRESS:PORT. Copy both parts from the host's screen, "
                "like 192.168.1.23:40123.",
                text=quoted(text),
            )
        )
    if not re.fullmatch("[0-9]{1,5}", port) or not 0 < int(port) < 65536:
        raise LanplayError(
            Phrase("{text} is not a port. It is a number from 1 to 65535.", text=quoted(port))
        )
    return _read_ip(host) if re.fullmatch("[0-9.]+", host) else host, int(port)


def _plain(text: str) -> str:
    word = re.sub(r"^(lanplay (join|watch) |[a-z]+://)", "", fold(text).replace("。", "."))
    return re.sub(" ?([:.]) ?", r"\1", word).strip("\"'<>/. ")


def split_address(address: str) -> tuple[str, int] | None:
    """An `IP:PORT` from another node, or None if it is anything else."""
    host, _, port = address.rpartition(":")
    try:
        ip, number = IPv4Address(host), int(port)
    except ValueError:
        return None
    usable = 0 < number < 65536 and not (ip.is_multicast or ip.is_unspecified or ip.is_reserved)
    return (host, number) if usable else None


class AddressBook:
    """Every address known for each key, newest first."""

    def __init__(self, known: Iterable[tuple[bytes, Sequence[str]]] = ()) -> None:
        self.known = {key: tuple(addresses) for key, addresses in known}

    def add(self, key: bytes, addresses: Iterable[str]) -> None:
        old = self.known.get(key, ())
        new = [address for address in addresses if address not in old and split_address(address)]
        if new:
            self.known[key] = (*dict.fromkeys(new), *old)[:_MOST_FOR_A_KEY]
