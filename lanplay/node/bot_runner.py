"""Runs this node's bots, in threads, so that no thinking holds up the screen or a heartbeat."""

from collections.abc import Callable
from random import Random

import trio

from lanplay.engine.catalogue import ADAPTIVE
from lanplay.node.api import Hinted
from lanplay.node.bot_player import BotPlayer
from lanplay.node.config import Config
from lanplay.table.context import HintTask, TableContext
from lanplay.table.events import Notice
from lanplay.table.phase import BotTask, Phase
from lanplay.table.table import BotMoved
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, joined


class BotRunner:
    def __init__(
        self,
        config: Config,
        context: TableContext,
        feed: Callable[[BotMoved], None],
        fail: Callable[[LanplayError], None],
    ) -> None:
        self._config, self._context, self._feed, self._fail = config, context, feed, fail
        self._players: dict[int, BotPlayer] = {}
        self._busy = False
        self._answered: BotMoved | None = None

    def review(self, phase: Phase, nursery: trio.Nursery) -> None:
        """Sets a bot thinking if it is one's turn."""
        task = None if self._busy else phase.task()
        if task is None:
            return
        name, label = task.roster.names[task.seat], task.roster.seats[task.seat].bot
        # A bot that another node has left behind is one that every lanplay has.
        spec = dict(self._context.membership.bots).get(name, label) if label else self._config.auto
        if spec == ADAPTIVE and label:
            spec = label
        if spec:
            self._busy = True
            nursery.start_soon(self._think, task, spec)

    async def hint(self, task: HintTask) -> Hinted:
        think = self._config.catalogue.bots(task.game).hint
        hint = await trio.to_thread.run_sync(think, task.view, abandon_on_cancel=True)
        return Hinted(task.turn, hint.move, hint.reasons)

    def close(self) -> None:
        for player in self._players.values():
            player.close()

    async def _think(self, task: BotTask, spec: str) -> None:
        ready, roster = trio.current_time() + self._context.policy.pace, task.roster
        # A move that was held up by a take-back question is not asked for twice.
        if self._answered is None or self._answered.head != task.head:
            try:
                move = await self._choose(task, spec)
            except LanplayError as error:
                if self._config.bots_must_work or roster.seats[task.seat].bot is None:
                    self._fail(error)
                    return
                name = roster.shown(task.seat)
                relief = Phrase("The greedy bot plays for {name} from here on.", name=name)
                self._context.emit(Notice(joined([error.phrase, relief]), local=True))
                self._players.pop(task.seat, None)
                move = await self._choose(task, "greedy")
            self._answered = BotMoved(task.head, move)
        await trio.sleep_until(ready)
        self._busy = False
        self._feed(self._answered)

    async def _choose(self, task: BotTask, spec: str) -> str:
        game = task.roster.game
        if task.seat not in self._players:
            bots = self._config.catalogue.bots(game.name)
            self._players[task.seat] = BotPlayer(spec, game, bots, task.roster.names)
        player, luck = self._players[task.seat], Random(task.luck)
        player.players = task.roster.names
        move = await trio.to_thread.run_sync(player.choose, task.view, luck, abandon_on_cancel=True)
        return game.write_move(move)
