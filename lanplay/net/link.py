"""One established link: a reader, and a writer that the game never waits for."""

from collections.abc import Callable

import trio

from lanplay.net.frames import BROKEN, Frames
from lanplay.table.context import AWAY_AFTER
from lanplay.table.wire.codec import BadMessage
from lanplay.table.wire.messages import Message, read_message

BACKLOG_BYTES = 1_000_000
_FLUSH_SECONDS = 0.5
STRANGER_PAUSE = 0.05


class Link:
    def __init__(self, frames: Frames, peer: bytes, dialler: bytes, local_ip: str) -> None:
        self.peer = peer
        self.dialler = dialler
        self.local_ip = local_ip
        self.opened = self.heard = trio.current_time()
        self._frames = frames
        self._backlog = bytearray()
        self._wake = trio.Event()
        self._closing = False
        self._scope = trio.CancelScope()

    def send(self, data: bytes) -> None:
        """Never blocks. A peer that has stopped reading loses its link."""
        if len(self._backlog) + len(data) > BACKLOG_BYTES:
            self.abort()
        elif not self._closing:
            self._backlog += data
            self._wake.set()

    def close(self) -> None:
        """Ends the link once what was sent has gone, or very soon."""
        if not self._closing:
            self._closing = True
            self._scope.deadline = trio.current_time() + _FLUSH_SECONDS
            self._wake.set()

    def abort(self) -> None:
        self._closing = True
        self._scope.cancel()

    async def run(self, deliver: Callable[[Message], None], trusted: Callable[[], bool]) -> str:
        """Until the link ends. Gives what was wrong with the peer's frames, if anything."""
        fault = ""
        with self._scope:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._write)
                try:
                    await self._read(deliver, trusted)
                except BadMessage as error:
                    fault = str(error)
                except BROKEN:
                    pass
                finally:
                    self.abort()
        return fault

    async def _read(self, deliver: Callable[[Message], None], trusted: Callable[[], bool]) -> None:
        while True:
            message = read_message(await self._frames.receive())
            if message is not None and not self._closing:
                self.heard = trio.current_time()
                deliver(message)
            if not trusted():
                await trio.sleep(STRANGER_PAUSE)

    def is_silent(self, seconds: float = AWAY_AFTER) -> bool:
        return trio.current_time() - self.heard >= seconds

    async def _write(self) -> None:
        stream = self._frames.stream
        try:
            while self._backlog or not self._closing:
                if self._backlog:
                    data, self._backlog = self._backlog, bytearray()
                    await stream.send_all(data)
                else:
                    await self._wake.wait()
                    self._wake = trio.Event()
            # Closing with unread data resets the connection, and the peer may lose our last words.
            # So only this half is shut, and the reader goes on until the peer closes too.
            assert isinstance(stream, trio.SSLStream)
            await stream.transport_stream.send_eof()
        except BROKEN:
            self.abort()
