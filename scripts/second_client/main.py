"""The command line, and the loops that join the link to the lobby and to play."""

import argparse
import os
import sys
import time
from contextlib import closing, suppress

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from .link import Address, Link, find
from .lobby import Guest
from .log import Log, state_hash
from .play import BEAT, Node
from .wire import Broken, Map

TICK = 0.1


def deal(link: Link, guest: Guest) -> None:
    said: Map = {}
    sent = 0.0
    try:
        while True:
            if guest.state() != said or time.monotonic() - sent >= BEAT:
                said, sent = guest.state(), time.monotonic()
                link.send(said)
            if guest.dealt:
                return
            if message := link.poll(TICK):
                guest.receive(message)
    except BaseException:
        with suppress(OSError):
            link.send({"type": "bye"})
        raise


def play(link: Link, guest: Guest, node: Node) -> None:
    try:
        while True:
            for reply in node.step(time.monotonic()):
                link.send(reply)
            if node.done:
                return
            if message := link.poll(TICK):
                kind, signatures = message["type"], message.get("signatures", [])
                if kind == "lobby" or (kind == "open" and len(signatures) < len(guest.keys)):
                    link.send(guest.state())
                for reply in node.receive(message, time.monotonic()):
                    link.send(reply)
    except OSError:
        if node.head.game.turn is not None:
            raise
    finally:
        with suppress(OSError):
            link.send(node.sync(leaving=True))


def join(link: Link, name: str, code: str | None = None, wanted: bytes | None = None) -> Node:
    """Plays a whole game over a new link."""
    private = Ed25519PrivateKey.generate()
    with closing(link):
        host = link.enter(private, code, wanted)
        guest = Guest(private, name)
        deal(link, guest)
        if host not in guest.keys:
            raise Broken("the host has no seat at its own table")
        node = Node(private, Log(guest.opening), guest.keys.index(host))
        play(link, guest, node)
    return node


def address(text: str) -> Address:
    host, port = text.split(":")
    if not 0 < int(port) < 65_536:
        raise ValueError(port)
    return host, int(port)


def main() -> int:
    parser = argparse.ArgumentParser("second_client", description="Play at a lanplay table.")
    where = parser.add_mutually_exclusive_group(required=True)
    where.add_argument("address", nargs="?", type=address, metavar="ADDRESS:PORT")
    where.add_argument("--table", help="find it by mDNS, only on LANPLAY_INTERFACE if that is set")
    parser.add_argument("--name", required=True, help="who is playing")
    parser.add_argument("--code", help="a private table's code")
    arguments = parser.parse_args()
    interfaces = os.environ.get("LANPLAY_INTERFACE", "").replace(",", " ").split()
    try:
        place, key = arguments.address, None
        if not place:
            place, key = find(arguments.table, interfaces)
        node = join(Link(place), arguments.name, arguments.code, key)
    except (Broken, OSError) as error:
        print(f"second_client: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    print(state_hash(node.head.game).hex())
    return 0
