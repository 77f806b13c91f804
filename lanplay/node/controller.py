"""Carries out a front end's intents, and keeps its model true. One table is open at a time."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Protocol

import trio
from msgspec.structs import replace

from lanplay.engine.replay import Replay
from lanplay.engine.review import review
from lanplay.net.probing import Prober
from lanplay.net.table_code import CodeNeeded
from lanplay.node import api, kept_seats
from lanplay.node.api import Event, Intent
from lanplay.node.bot_player import bot_label, ready_bot
from lanplay.node.config import Config
from lanplay.node.doctor import examine
from lanplay.node.find_table import nearby
from lanplay.node.open_table import TableOpener
from lanplay.node.session import Session
from lanplay.store.ids import game_id
from lanplay.table.events import Failed, HintUsed, Notice, Refused, TableEvent
from lanplay.table.intents import AddBot, AskHint, TableIntent
from lanplay.table.lobby.plan import Plan
from lanplay.table.play.rematch import Invitation
from lanplay.table.play.replica import Replica
from lanplay.table.view import TableView
from lanplay.table.watch.watcher import Watcher
from lanplay.table.wire.messages import Sequel
from lanplay.text.english import listed
from lanplay.text.errors import LanplayError

_HAND_OVER_SECONDS = 15.0
"""How long the old table stays up after a rematch is agreed, to tell the others where it is."""


class Publish(Protocol):
    def __call__(self, events: Sequence[Event] = (), **changes: Any) -> None: ...


class Controller:
    def __init__(self, config: Config, publish: Publish) -> None:
        self._config, self._publish = config, publish
        self._session: Session | None = None
        self._sessions: set[Session] = set()
        """All that are running: the open one, and finished ones that others may still need."""
        self._errand = trio.CancelScope()
        self._wants_hint = False

    async def run(self, first: Intent, intents: trio.MemoryReceiveChannel[Intent]) -> None:
        async with trio.open_nursery() as self._nursery:
            self._opener = TableOpener(self._config, self._nursery, self._show)
            try:
                self._take(first)
                async for intent in intents:
                    self._take(intent)
            finally:
                with trio.CancelScope(shield=True):
                    await self._leave_all()
                self._opener.saved_games.database.close()

    def _take(self, intent: Intent) -> None:
        try:
            match intent:
                case api.Browse():
                    self._begin(self._browse)
                case api.HostTable() | api.JoinTable() | api.ResumeTable():
                    self._begin(lambda: self._sit(intent))
                case api.Recall(table):
                    self._publish([api.Recalled(self._opener.saved_games.record(table))])
                case api.ForgetGame(table):
                    self._nursery.start_soon(self._forget, table)
                case api.ReviewGame(replay):
                    self._nursery.start_soon(self._review, replay)
                case api.Diagnose():
                    self._nursery.start_soon(self._diagnose)
                case _:
                    self._pass_on(intent)
        except LanplayError as error:
            self._publish([Refused(str(error))])

    def _pass_on(self, intent: TableIntent) -> None:
        if self._session is None:
            raise LanplayError("You are not at a table.")
        if isinstance(intent, AddBot):
            intent = AddBot(ready_bot(intent.bot))
        self._wants_hint = self._wants_hint or isinstance(intent, AskHint)
        self._session.feed(intent)

    def _begin(self, errand: Callable[[], Awaitable[None]]) -> None:
        """Ends whatever this node was doing, and does this instead."""
        self._errand.cancel()
        self._errand = scope = trio.CancelScope()
        self._session = None
        self._publish(table=None, port=0, searching=False, done=False)

        async def run() -> None:
            with scope:
                await self._leave_all()
                try:
                    await errand()
                except LanplayError as error:
                    self._publish(
                        [Failed(str(error), isinstance(error, CodeNeeded))], searching=False
                    )

        self._nursery.start_soon(run)

    async def _leave_all(self) -> None:
        self._session, leaving = None, list(self._sessions)
        for session in leaving:
            session.leave()
        for session in leaving:
            await session.closed.wait()

    async def _browse(self) -> None:
        opener, catalogue = self._opener, self._config.catalogue
        discovery = opener.discovery

        def changed() -> None:
            self._publish(nearby=tuple(nearby(prober, catalogue)), address=self._address())

        prober = Prober(discovery, changed)
        try:
            self._publish(
                saved=tuple(opener.saved_games.games()),
                kept_seats=kept_seats.tables(self._config.home),
            )
            for session in opener.owed_ends():
                self._start(session)
            self._publish([Notice(text) for text in opener.saved_games.damaged()])
        except LanplayError as error:
            self._publish([Notice(str(error))])
        changed()
        discovery.subscribers.append(changed)
        try:
            await prober.run()
        finally:
            discovery.subscribers.remove(changed)

    async def _forget(self, table: bytes) -> None:
        # This node may be holding the game open itself, to hand out its end.
        for session in list(self._sessions - {self._session}):
            if session.table.context.membership.table == table:
                session.leave()
                await session.closed.wait()
        saved_games = self._opener.saved_games
        try:
            saved_games.forget(table)
            forgotten = Notice(f"Game {game_id(table)} is forgotten.")
            self._publish([forgotten], saved=tuple(saved_games.games()))
        except LanplayError as error:
            self._publish([Refused(str(error))])

    async def _sit(self, wish: api.HostTable | api.JoinTable | api.ResumeTable) -> None:
        if isinstance(wish, api.HostTable):
            session = self._opener.host(wish)
        elif isinstance(wish, api.ResumeTable):
            session = await self._opener.resume(wish)
        else:
            self._publish(searching=True)
            session = await self._opener.join(wish)
        self._session = session
        self._start(session)

    def _start(self, session: Session) -> None:
        async def run() -> None:
            await session.run()
            self._sessions.remove(session)

        self._sessions.add(session)
        self._nursery.start_soon(run)

    def _address(self) -> str:
        return next(iter(self._opener.discovery.interfaces.announced), "")

    def _show(self, session: Session, events: Sequence[TableEvent]) -> None:
        table, view = session.table, session.view
        if session is not self._session:
            return
        if table.over:
            self._session = None
            self._publish(events, table=None, port=0, searching=False)
        elif view is not None:
            self._publish(
                events,
                table=self._with_auto(view),
                searching=False,
                done=table.is_done(),
                port=session.port,
                address=self._address() if session.network else "",
            )
            if isinstance(table.phase, Replica):
                self._follow_up(session, table.phase, events)
            elif isinstance(table.phase, Watcher) and not self._config.unattended:
                self._go_on(session, table.phase.invitation())
        else:
            self._publish(events)

    def _with_auto(self, view: TableView) -> TableView:
        if self._config.auto is None:
            return view
        label = bot_label(self._config.auto)
        seats = tuple(replace(s, bot=s.bot or label) if s.mine else s for s in view.seats)
        play = view.play and replace(view.play, views={}, mover=None, take_back_to=None)
        return replace(view, seats=seats, play=play)

    def _follow_up(self, session: Session, replica: Replica, events: Sequence[TableEvent]) -> None:
        if self._wants_hint and any(isinstance(event, HintUsed | Refused) for event in events):
            self._wants_hint = False
            play = session.view and session.view.play
            if play and play.mover is not None and not any(isinstance(e, Refused) for e in events):
                view, turn = play.views[play.mover], len(play.turns) + 1
                self._nursery.start_soon(self._hint, replica.roster.game.name, view, turn)
        step = replica.rematch.next_step()
        if (new := self._go_on(session, step)) and (absent := replica.rematch.left_out()):
            new.table.context.emit(Notice(f"This game is without {listed(absent)}, who had left."))

    def _go_on(self, old: Session, step: Plan | Invitation | None) -> Session | None:
        """Moves to the rematch, if one is agreed."""
        try:
            if step is not None:
                self._session = self._rematch(old, step)
                self._start(self._session)
                self._nursery.start_soon(_leave_later, old)
                return self._session
        except LanplayError as error:
            self._session = None
            old.leave()
            self._publish([Failed(str(error))], table=None, port=0)
        return None

    async def _hint(self, game: str, view: Any, turn: int) -> None:
        think = self._config.catalogue.bots(game).hint
        hint = await trio.to_thread.run_sync(think, view, abandon_on_cancel=True)
        self._publish([api.Hinted(turn, hint.move, hint.reasons)])

    def _rematch(self, old: Session, step: Plan | Invitation) -> Session:
        if isinstance(step, Plan):
            port = None if old.network is None else 0
            new = self._opener.open(step, port, old.code is not None, old.code)
            context = new.table.context
            old.feed(Sequel(context.membership.table, context.key.public, new.port, new.code))
            return new
        assert old.network is not None
        sequel, known = step.sequel, old.network.links.book.known.get(step.host, ())
        addresses = {f"{at.rpartition(':')[0]}:{sequel.port}" for at in (*known, *step.addresses)}
        return self._opener.visit(
            sequel.table, sequel.key, sorted(addresses), step.people, sequel.code
        )

    async def _review(self, replay: Replay) -> None:
        bots = self._config.catalogue.bots(replay.record.game.name)
        found = await trio.to_thread.run_sync(review, replay, bots, abandon_on_cancel=True)
        self._publish([api.Reviewed(replay, found)])

    async def _diagnose(self) -> None:
        try:
            findings = await examine(self._opener.discovery, self._config.catalogue)
        except LanplayError as error:
            findings = [api.Finding("problem", str(error))]
        self._publish([api.Diagnosed(tuple(findings))])


async def _leave_later(session: Session) -> None:
    await trio.sleep(_HAND_OVER_SECONDS)
    session.leave()
