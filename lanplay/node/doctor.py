"""Why tables may not be found here: checks what can be checked, and names the likely cure."""

import secrets
import socket
import sys

import trio

from lanplay.engine.catalogue import Catalogue
from lanplay.net.addresses import Interfaces, Local
from lanplay.net.mdns import Discovery
from lanplay.net.probing import Prober
from lanplay.node.api import Finding
from lanplay.node.find_table import nearby
from lanplay.text.english import counted, listed
from lanplay.text.typed import quoted

_GROUP = "224.0.0.251"
_LISTEN_SECONDS = 3.2
_HOTSPOT = "As a way out, put everyone on one phone's hotspot."
_PERMISSION = {
    "darwin": "Allow your terminal in System Settings, Privacy & Security, Local Network.",
    "win32": "Set this network to Private, and let Python through Windows Defender Firewall.",
}.get(sys.platform, "Let UDP port 5353 through the firewall: `sudo ufw allow 5353/udp`, or alike.")


async def examine(discovery: Discovery, catalogue: Catalogue) -> list[Finding]:
    interfaces, prober = discovery.interfaces, Prober(discovery, lambda: None)
    findings = check_interfaces(interfaces)
    with trio.move_on_after(_LISTEN_SECONDS):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(prober.run)
            homes = [local for local in interfaces.current if local.is_home]
            for local in (homes or interfaces.current)[:3]:
                findings.append(await _check_multicast(local))
    if discovery.trouble:
        findings.append(
            Finding(
                "problem",
                f"Discovery could not start: {discovery.trouble}.",
                "Another program may hold UDP port 5353 alone. `lanplay join ADDRESS:PORT` works.",
            )
        )
    return findings + _check_tables(prober, catalogue)


def check_interfaces(interfaces: Interfaces) -> list[Finding]:
    findings = []
    if interfaces.chosen:
        text = f"lanplay is held to {listed(interfaces.chosen)}."
        cure = "To use every network, drop --interface and unset LANPLAY_INTERFACE."
        findings.append(Finding("warning", text, cure))
    homes = [local for local in interfaces.current if local.is_home]
    if not homes:
        text = "No home network is in use, so only tables on this computer can be found."
        findings.append(Finding("problem", text, f"Join the same Wi-Fi as the others. {_HOTSPOT}"))
    for local in homes:
        if local.address.is_link_local:
            text = f"{local.adapter} got no address from a router, and made up {local.ip}."
            findings.append(Finding("warning", text, "Leave the network and join it again."))
        else:
            text = f"This computer is {local.ip} on {local.adapter}."
            text += f" The others should be in {local.address.network}."
            findings.append(Finding("ok", text))
    if tunnels := [local.adapter for local in interfaces.current if local.is_tunnel]:
        text = f"A VPN seems to be on ({listed(tunnels)}). Some hide the home network."
        findings.append(Finding("warning", text, "Turn on its 'allow local network', or pause it."))
    return findings


async def _check_multicast(local: Local) -> Finding:
    """Sends a packet to the mDNS group, on a port of our own, and sees whether it comes back."""
    token, here = secrets.token_bytes(16), socket.inet_aton(local.ip)
    cause = "it did not come back"
    try:
        with trio.socket.socket(type=socket.SOCK_DGRAM) as sock, trio.move_on_after(0.7):
            await sock.bind(("0.0.0.0", 0))
            sock.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, here)
            sock.setsockopt(
                socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, socket.inet_aton(_GROUP) + here
            )
            await sock.sendto(token, (_GROUP, sock.getsockname()[1]))
            while await sock.recv(64) != token:
                pass
            return Finding("ok", f"Multicast goes out and comes back on {local.adapter}.")
    except OSError as error:
        cause = error.strerror or str(error)
    return Finding("problem", f"A multicast on {local.adapter} failed: {cause}.", _PERMISSION)


def _check_tables(prober: Prober, catalogue: Catalogue) -> list[Finding]:
    rows = list(nearby(prober, catalogue))
    answered = {announcement.table for announcement, _ in prober.answers.values()}
    silent = {a.table: a for a in prober.silent if a.table not in answered}
    findings = [
        Finding(
            "problem",
            f"{quoted(one.name)} is announced at {listed(one.addresses)}, but does not answer.",
            "The firewall on that computer is the likely cause: allow lanplay there, or let "
            f"someone else host. Guest Wi-Fi can do this too. {_HOTSPOT}",
        )
        for one in list(silent.values())[:8]
    ]
    findings += [
        Finding("problem", f"{quoted(row.name)}: {row.problem}.", "Update lanplay everywhere.")
        for row in rows
        if row.problem
    ]
    if rows:
        names = listed([quoted(row.name) for row in rows[:8]])
        findings.append(Finding("ok", f"{counted(len(rows), 'table')} answered: {names}."))
    elif not silent:
        findings.append(
            Finding(
                "warning",
                "No table is announced. If one is open, multicast is not getting through.",
                "Guest Wi-Fi, and routers with 'client isolation', keep devices apart: use the "
                "main network. On a Mac, allow the terminal under Privacy & Security, "
                "Local Network. A firewall may block it too. Try `lanplay join ADDRESS:PORT`. "
                f"{_HOTSPOT}",
            )
        )
    return findings
