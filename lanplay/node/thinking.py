"""Runs this node's bots, in threads, so that no thinking holds up the screen or a heartbeat."""

from collections.abc import Callable
from random import Random

import trio

from lanplay.engine.errors import LanplayError
from lanplay.node.bots import BotPlayer
from lanplay.table.replica import Replica, Task
from lanplay.table.table import BotMoved


class Thinking:
    def __init__(
        self,
        auto: str | None,
        feed: Callable[[BotMoved], None],
        fail: Callable[[LanplayError], None],
    ) -> None:
        self._auto, self._feed, self._fail = auto, feed, fail
        self._players: dict[int, BotPlayer] = {}
        self._busy = False
        self._answered: tuple[bytes, str] | None = None

    def review(self, replica: Replica, nursery: trio.Nursery) -> None:
        """Sets a bot thinking if it is one's turn. Raises `LanplayError` if it cannot start."""
        task = None if self._busy else replica.task()
        if task is None:
            return
        party, desk = replica.party, replica.desk
        spec = dict(desk.place.bots).get(party.names[task.seat], self._auto)
        if spec is None:
            return
        if task.seat not in self._players:
            bots = desk.catalogue.bots(party.game.name)
            self._players[task.seat] = BotPlayer(spec, party.game, bots, party.names)
        self._busy = True
        nursery.start_soon(self._think, replica, task)

    def close(self) -> None:
        for player in self._players.values():
            player.close()

    async def _think(self, replica: Replica, task: Task) -> None:
        ready = trio.current_time() + replica.desk.manners.pace
        try:
            # A move that was held up by a take-back question is not asked for twice.
            if self._answered is None or self._answered[0] != task.head:
                choose, luck = self._players[task.seat].choose, Random(task.luck)
                move = await trio.to_thread.run_sync(
                    choose, task.view, luck, abandon_on_cancel=True
                )
                self._answered = task.head, replica.party.game.write_move(move)
            await trio.sleep_until(ready)
        except LanplayError as error:
            self._fail(error)
        else:
            self._busy = False
            self._feed(BotMoved(*self._answered))
