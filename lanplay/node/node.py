"""A node as front ends hold it. It loads the rest on the first intent, to keep the start quick."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import Any

import trio
from msgspec.structs import replace

from lanplay.node.api import Event, Intent, Listener, Model
from lanplay.node.config import Config


class Node:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.model = Model()
        self._listeners: list[Listener] = []
        self._token = trio.lowlevel.current_trio_token()
        self._send, self._intents = trio.open_memory_channel[Intent](inf)

    def act(self, intent: Intent) -> None:
        with suppress(trio.RunFinishedError):
            self._token.run_sync_soon(self._send.send_nowait, intent)

    def listen(self, listener: Listener) -> None:
        self._listeners.append(listener)

    def publish(self, events: Sequence[Event] = (), **changes: Any) -> None:
        model = replace(self.model, **changes)
        if events or model != self.model:
            self.model = model
            for listener in self._listeners:
                listener(model, events)

    async def run(self) -> None:
        """Until cancelled. It then leaves any table in good order."""
        first = await self._intents.receive()
        from lanplay.node.controller import Controller

        await Controller(self.config, self.publish).run(first, self._intents)
