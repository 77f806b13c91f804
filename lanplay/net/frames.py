"""Length-prefixed frames on a stream."""

import trio

from lanplay.table.wire.codec import FRAME_BYTES, BadMessage, pack

BROKEN = (OSError, EOFError, BadMessage, trio.BrokenResourceError, trio.ClosedResourceError)
"""All the ways in which a connection, or the peer on it, can let us down."""


def frame(value: object) -> bytes:
    body = pack(value)
    return len(body).to_bytes(4) + body


class Frames:
    def __init__(self, stream: trio.abc.Stream) -> None:
        self.stream = stream
        self._buffer = bytearray()

    async def send(self, value: object) -> None:
        await self.stream.send_all(frame(value))

    async def receive(self) -> bytes:
        """Raises one of `BROKEN`."""
        if len(self._buffer) >= 4:
            await trio.lowlevel.checkpoint()
        await self._fill(4)
        size = int.from_bytes(self._buffer[:4])
        if size > FRAME_BYTES:
            raise BadMessage("a frame is longer than 64 kB")
        await self._fill(4 + size)
        body = bytes(self._buffer[4 : 4 + size])
        del self._buffer[: 4 + size]
        return body

    def hand_over(self) -> trio.abc.Stream:
        """The stream, for TLS to take on. Nothing may have been sent ahead in the clear."""
        if self._buffer:
            raise BadMessage("bytes came between the greeting and TLS")
        return self.stream

    async def _fill(self, size: int) -> None:
        while len(self._buffer) < size:
            data = await self.stream.receive_some(16_384)
            if not data:
                raise EOFError
            self._buffer += data
