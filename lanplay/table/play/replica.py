"""A table in play, on one player's node. Every node runs the same; the host is not special."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from lanplay.table import intents
from lanplay.table.announcer import Announcer
from lanplay.table.context import TableContext
from lanplay.table.events import Started
from lanplay.table.intents import PhaseIntent
from lanplay.table.log import BadEntry, Log, Position
from lanplay.table.opening import CheckedOpening, CheckedRoster
from lanplay.table.phase import Phase, TableLost
from lanplay.table.play.branches import Branches
from lanplay.table.play.differences import Differences
from lanplay.table.play.fetching import Fetcher
from lanplay.table.play.presence import Presence
from lanplay.table.play.rematch import Rematch
from lanplay.table.play.stand_in import StandInCalls
from lanplay.table.play.takeback import TakeBacks
from lanplay.table.play.twin import TwinGuard
from lanplay.table.view import PlayView, TableView
from lanplay.table.wire.messages import (
    Differs,
    Get,
    Lobby,
    Message,
    Open,
    Page,
    Signatures,
    SignedEntry,
    Sit,
    Status,
    Sync,
)
from lanplay.text.errors import LanplayError

OFFER_STAND_IN_AFTER = 10.0
CATCH_UP_FOR = 2.0
"""How long a node that may be behind holds back what it would write by itself."""


class Task(Struct, frozen=True):
    """A turn that a bot on this node could play now."""

    head: bytes
    seat: int
    view: Any
    luck: bytes
    """Seeds the bot's dice, so that the same deal plays out the same way."""


def turn_away_latecomer(context: TableContext, peer: bytes) -> None:
    context.turn_away(
        peer,
        "started",
        "That game has already started. Follow it with `lanplay watch`, "
        "or, if you were playing, go back to it with `lanplay resume`.",
    )


class Replica(Phase):
    roster: CheckedRoster

    def __init__(
        self, context: TableContext, opening: CheckedOpening, entries: Iterable[SignedEntry]
    ) -> None:
        super().__init__(context)
        self.roster = roster = opening.roster
        self.me = me = roster.keys.index(context.key.public)
        self.log = log = Log(opening)
        for signed in entries:
            log.add(signed)
        self._presence = Presence(context, log, me)
        self._peers = peers = self._presence.peers
        self._fetcher = Fetcher(context, log)
        self._calls = StandInCalls(context, log, me, peers)
        self._branches = Branches(context, log, me, peers, self._calls)
        self.differences = Differences(context, log, peers, self._branches)
        self.twin = TwinGuard(context, len(peers))
        self.vacant = False
        """No one sits here: the node only hands out the end, and the others must not wait."""
        self._take_backs = TakeBacks(context, log, me, peers, self._branches)
        self.rematch = Rematch(context, roster, me, peers)
        self.announcer = Announcer(context)
        self._told, self._moved_at = self.head, context.now
        # A node that starts from disk may be a restored backup, whose next turn is long played.
        resumed = context.membership.head is not None
        self._behind = {peer.node: context.now for peer in peers if resumed}
        context.update_saved(head=self.head.id)
        context.emit(Started(roster.names))
        self.announcer.reach(self.head.step, earlier=True)
        self.announcer.cover(self._seats(self.head.covered))
        self._announce()

    @property
    def head(self) -> Position:
        return self._branches.head

    def linked(self, peer: bytes) -> None:
        self._presence.hurry()
        if self.twin.aside:
            self.context.drop(peer)

    def receive(self, peer: bytes, message: Message) -> None:
        context = self.context
        if not self.is_member(peer):
            turn_away_latecomer(context, peer)
            return
        match message:
            case Sync():
                sender = self._presence.peer(self.roster.keys.index(peer))
                told_of = self._presence.hear(sender, message)
                self._fetcher.take(peer, message.entries)
                self._fetcher.chase(peer, told_of, self.head)
                while self._presence.foreign:
                    self.twin.note(self._presence.foreign.pop().addresses, proof=False)
            case Get():
                self._fetcher.serve(peer, message)
            case Page():
                self._fetcher.take_page(peer, message, self.head)
            case Differs():
                self._fetcher.compare(peer, message)
            case Open() if len(message.signatures) >= len(self.roster.keys):
                pass
            case Sit() | Lobby() | Open():
                context.send([peer], Open(self.log.opening.packed, context.membership.signatures))

    def act(self, intent: PhaseIntent) -> None:
        if self.twin.in_doubt and not isinstance(intent, intents.ChooseComputer):
            raise LanplayError("This seat is open on two computers. One of them must be chosen.")
        match intent:
            case intents.MakeMove(text, turn):
                self._check_turn(turn)
                game = self.roster.game
                self._write("move", game.write_move(game.read_move(text)))
                self._branches.go_back(False)
            case intents.AskHint():
                self._check_turn(self.head.step.number + 1)
                if not self.roster.hints:
                    raise LanplayError("The host has switched hints off at this table.")
            case intents.CallStandIn(player):
                awaited = self._awaited()
                if awaited is None or player not in (None, self.roster.who(awaited)):
                    raise LanplayError(f"The table is not waiting for {player or 'anyone else'}.")
                if self.context.policy.asks_first:
                    self._calls.call(self.head)
                else:
                    self._write("stand-in", None)
            case intents.AnswerStandIn(agree):
                self._calls.answer(agree)
            case intents.ChooseComputer(here):
                self.twin.choose(here)
                for peer in self._peers:
                    peer.heard = self.context.now
                self.wake(self.context.now)
            case intents.AskTakeBack(turn):
                self._take_backs.request(turn)
            case intents.AnswerTakeBack(agree):
                self._take_backs.reply(agree)
            case intents.Settle(line, join):
                self._branches.settle(line, join)
            case intents.GoBack(go):
                self._branches.go_back(go)
            case intents.Again(game_name):
                if not self.head.finished:
                    raise LanplayError("Finish this game first.")
                self.rematch.want(game_name)
            case _:
                super().act(intent)

    def settle(self) -> None:
        if self.twin.aside:
            return
        self._presence.resolve_heads()
        self._note_who_is_ahead()
        self._branches.follow()
        self._review()
        while self._write_what_is_due():
            self._review()
        self.differences.review()
        if self.head.finished != self.context.membership.delivered:
            everyone = all(peer.head is self.head for peer in self._peers)
            self.context.update_saved(delivered=self.head.finished and everyone)
        self._tell(leaving=self.vacant)

    def wake(self, now: float) -> None:
        for peer in self._peers:
            self._behind[peer.node] = now
            if peer.away(self.context.now) is None:
                peer.status, peer.heard = None, now

    def leave(self) -> None:
        self._tell(leaving=True)

    def wanted(self) -> Mapping[bytes, tuple[str, ...]]:
        keys, peers = self.roster.keys, [] if self.twin.aside else self._peers
        return {keys[p.node]: p.status.addresses if p.status else () for p in peers}

    def task(self) -> Task | None:
        head = self.head
        if not self._is_my_turn() or self._must_wait() or self._take_backs.is_open():
            return None
        state = head.step.state
        view = self.roster.game.view(state, state.turn)
        return Task(head.id, state.turn, view, head.step.state_hash)

    def next_due(self) -> float:
        if self.twin.aside:
            return super().next_due()
        paced = self._moved_at + self.context.policy.pace
        return min(self._presence.next_beat, paced if paced > self.context.now else float("inf"))

    def everyone_has_the_end(self) -> bool:
        now, head = self.context.now, self.head
        return head.finished and all(p.head is head or p.away(now) is not None for p in self._peers)

    def view(self) -> TableView:
        roster, head, now = self.roster, self.head, self.context.now
        game, state = roster.game, head.step.state
        away = {peer.node: None if self.twin.aside else peer.away(now) for peer in self._peers}
        seconds = [
            None if (gone := away.get(node)) is None else int(gone) for node in roster.node_of
        ]
        view = self._view(roster, seconds, len(roster.names))
        seats = tuple(
            replace(seat, covered=node in head.covered, again=self.rematch.wish_of(node))
            for seat, node in zip(view.seats, roster.node_of, strict=True)
        )
        people = roster.people_of(self.me)
        awaited = self._awaited()
        own = (s for s in head.step.back() if s.turn and s.turn.seat in people)
        last = None if head.finished else next(own, None)
        play = PlayView(
            game.view(state, None),
            {seat: game.view(state, seat) for seat in people},
            self.announcer.turns,
            state.turn if self._is_my_turn() and state.turn in people else None,
            None if awaited is None else roster.who(awaited),
            awaited is not None and (away[awaited] or 0) >= OFFER_STAND_IN_AFTER,
            None if last is None else last.number - 1,
            self._take_backs.view(),
            self._branches.splits(),
            self._branches.comeback(),
            self._calls.view(),
            self.differences.lasting,
            self.twin.aside,
        )
        return replace(view, seats=seats, play=play)

    def _awaited(self) -> int | None:
        """The other node that the game is waiting for, if there is one."""
        writer = self.log.writer(self.head)
        return None if self.head.finished or writer == self.me else writer

    def _is_my_turn(self) -> bool:
        head = self.head
        return not head.finished and self.log.mover(head) == self.me and self.me not in head.covered

    def _check_turn(self, turn: int) -> None:
        head = self.head
        if head.finished:
            raise LanplayError("The game is over.")
        if self.me in head.covered:
            raise LanplayError("A bot has your seat for now. It is yours again in a moment.")
        if not self._is_my_turn():
            raise LanplayError(f"It is {self.roster.names[head.step.state.turn]}'s turn.")
        if turn != head.step.number + 1:
            raise LanplayError("The game has moved on since you chose that. Look again.")

    def _note_who_is_ahead(self) -> None:
        for peer in self._peers:
            if peer.status is not None and peer.is_fresh(self.context.now):
                if peer.status.head in self.log.positions:
                    self._behind.pop(peer.node, None)
                else:
                    self._behind.setdefault(peer.node, self.context.now)

    def _must_wait(self) -> bool:
        """Whether what this node would write by itself may have been written already."""
        behind = any(self.context.now - since < CATCH_UP_FOR for since in self._behind.values())
        return behind or self.twin.in_doubt

    def _review(self) -> None:
        self._announce()
        self._take_backs.review()
        self._calls.review(self.head)

    def _write_what_is_due(self) -> bool:
        """Appends the next entry that needs no one's word, if there is one."""
        head, context = self.head, self.context
        if head.finished or self._must_wait():
            return False
        writer = self.log.writer(head)
        if writer != self.me:
            patience, away = (
                context.policy.stand_in_after,
                self._presence.peer(writer).away(context.now),
            )
            overdue = patience is not None and away is not None and away >= patience
            if not (overdue or self._calls.is_due()):
                return False
            self._write("stand-in", None)
        elif (node := self._returned()) is not None:
            self._write("back", node)
        elif agreed := self._take_backs.agreed():
            self._write("take-back", *agreed)
        elif self._stand_in_is_due():
            self._write("move", self.log.stand_in_move(head))
        else:
            return False
        return True

    def _returned(self) -> int | None:
        head = self.head
        # Straight after a stand-in, someone who is here but will not move could stall for ever.
        if head.kind == "stand-in":
            return None
        for peer in self._peers:
            theirs = peer.head
            knows = (
                theirs is not None and self._branches.is_on(theirs) and peer.node in theirs.covered
            )
            if peer.node in head.covered and knows and peer.in_touch(self.context.now):
                return peer.node
        return None

    def _stand_in_is_due(self) -> bool:
        return (
            self.log.mover(self.head) in self.head.covered
            and self.context.now >= self._moved_at + self.context.policy.pace
            and not self._take_backs.is_open()
        )

    def _write(self, kind: str, argument: str | int | None, signatures: Signatures = ()) -> None:
        body, position = self.log.draft(self.head, kind, argument)
        if position.id not in self.log.positions:
            signed = SignedEntry(
                body, signatures or ((self.me, self.context.key.sign(position.id)),)
            )
            try:
                self.log.keep(position, signed)
            except BadEntry as error:
                raise TableLost(f"This game cannot go on: {error}. It is saved as it is.") from None
            self._fetcher.added(signed, None)
        self._branches.extend(self.log.positions[position.id])

    def _announce(self) -> None:
        head, told, announcer = self.head, self._told, self.announcer
        if head is not told:
            path = []
            for position in head.back():
                path.append(position)
                if told.holds(position):
                    break
            for position in reversed(path):
                announcer.reach(position.step)
                announcer.cover(self._seats(position.covered))
            self._told, self._moved_at = head, self.context.now
        if head.finished:
            announcer.end(head.step, head.step.state_hash)
        else:
            gone = [peer.node for peer in self._peers if peer.away(self.context.now) is not None]
            announcer.attend(self._seats(gone))

    def _seats(self, nodes: Collection[int]) -> list[int]:
        return [seat for seat, node in enumerate(self.roster.node_of) if node in nodes]

    def _tell(self, leaving: bool) -> None:
        take_backs, rematch = self._take_backs, self.rematch
        status = Status(
            self.me,
            0,
            self.head.id,
            self.context.addresses,
            ask=take_backs.ask,
            answer=take_backs.answer,
            again=rematch.wish,
            sequel=rematch.sequel,
            leaving=leaving,
            calls=self._calls.calls,
            reply=self._calls.reply,
            twin=self.twin.in_doubt,
        )
        entries, self._fetcher.new = self._fetcher.new, []
        self._presence.tell(status, entries)
