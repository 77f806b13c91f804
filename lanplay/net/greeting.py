"""The two frames that open every connection, in the clear: versions, certificates, and a card."""

import socket
from typing import Annotated

import trio
from msgspec import Meta, Struct

from lanplay.net.addresses import Interfaces
from lanplay.net.frames import Frames
from lanplay.table.wire.card import Card
from lanplay.table.wire.codec import PROTOCOL, load, shape
from lanplay.table.wire.messages import (
    Count,
    Port,
    PublicKey,
    TableId,
)
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase

HANDSHAKE_SECONDS = 5.0
_CONNECT_SECONDS = 1.5
"""Short, because a new attempt finds a network that is back sooner than TCP's own retries do."""

Certificate = Annotated[bytes, Meta(max_length=2048)]


class Versions(Struct, frozen=True):
    """The part of both frames that no version may change."""

    lanplay: Count
    oldest: Count


class Hello(Versions, frozen=True):
    certificate: Certificate | None = None
    """None asks only for the card."""
    port: Port = 0


class Welcome(Versions, frozen=True):
    table: TableId
    key: PublicKey
    """Only a hint, to save a handshake with the wrong node. TLS says who is really there."""
    certificate: Certificate
    card: Card | None = None


class OtherVersion(LanplayError):
    def __init__(self, newer: bool) -> None:
        super().__init__(
            Phrase("That table runs a newer lanplay. Update yours to join it.")
            if newer
            else Phrase(
                "That table runs an older lanplay. Its players must update before you can join."
            )
        )
        self.newer = newer


def check_versions(versions: Versions) -> None:
    if not versions.oldest <= PROTOCOL <= versions.lanplay:
        raise OtherVersion(newer=versions.oldest > PROTOCOL)


async def greet(
    interfaces: Interfaces, host: str, port: int, hello: Hello
) -> tuple[Frames, Welcome]:
    """Dials, and swaps greetings. Raises `OtherVersion`, or one of `BROKEN`."""
    sock = trio.socket.socket(socket.AF_INET, socket.SOCK_STREAM)
    try:
        if source := interfaces.source_for(host):
            await sock.bind((source, 0))
        with trio.move_on_after(_CONNECT_SECONDS) as connecting:
            await sock.connect((host, port))
        if connecting.cancelled_caught:
            raise TimeoutError
        frames = Frames(trio.SocketStream(sock))
        await frames.send(hello)
        answer = load(await frames.receive())
        check_versions(shape(answer, Versions))
        return frames, shape(answer, Welcome)
    except BaseException:
        sock.close()
        raise
