"""Runs this node's bots, in threads, so that no thinking holds up the screen or a heartbeat."""

from collections.abc import Callable
from random import Random

import trio

from lanplay.node.bot_player import BotPlayer
from lanplay.node.config import Config
from lanplay.table.events import Notice
from lanplay.table.play.replica import Replica, Task
from lanplay.table.table import BotMoved
from lanplay.text.errors import LanplayError


class BotRunner:
    def __init__(
        self,
        config: Config,
        feed: Callable[[BotMoved], None],
        fail: Callable[[LanplayError], None],
    ) -> None:
        self._config, self._feed, self._fail = config, feed, fail
        self._players: dict[int, BotPlayer] = {}
        self._busy = False
        self._answered: tuple[bytes, str] | None = None

    def review(self, replica: Replica, nursery: trio.Nursery) -> None:
        """Sets a bot thinking if it is one's turn."""
        task = None if self._busy else replica.task()
        if task is None:
            return
        name = replica.roster.names[task.seat]
        if spec := dict(replica.context.membership.bots).get(name, self._config.auto):
            self._busy = True
            nursery.start_soon(self._think, replica, task, spec)

    def close(self) -> None:
        for player in self._players.values():
            player.close()

    async def _think(self, replica: Replica, task: Task, spec: str) -> None:
        ready, roster = trio.current_time() + replica.context.policy.pace, replica.roster
        # A move that was held up by a take-back question is not asked for twice.
        if self._answered is None or self._answered[0] != task.head:
            try:
                move = await self._choose(replica, task, spec)
            except LanplayError as error:
                if self._config.bots_must_work or roster.seats[task.seat].bot is None:
                    self._fail(error)
                    return
                name = roster.names[task.seat]
                replica.context.emit(
                    Notice(f"{error} The greedy bot plays for {name} from here on.")
                )
                self._players.pop(task.seat, None)
                move = await self._choose(replica, task, "greedy")
            self._answered = task.head, move
        await trio.sleep_until(ready)
        self._busy = False
        self._feed(BotMoved(*self._answered))

    async def _choose(self, replica: Replica, task: Task, spec: str) -> str:
        game = replica.roster.game
        if task.seat not in self._players:
            bots = replica.context.catalogue.bots(game.name)
            self._players[task.seat] = BotPlayer(spec, game, bots, replica.roster.names)
        choose, luck = self._players[task.seat].choose, Random(task.luck)
        move = await trio.to_thread.run_sync(choose, task.view, luck, abandon_on_cancel=True)
        return game.write_move(move)
