"""One table on one node, from the lobby to the end: inputs and the time in, effects out."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from msgspec import Struct

from lanplay.table.chat import ChatRoom
from lanplay.table.context import Effects, TableContext
from lanplay.table.events import Displaced, Failed, Notice, Refused
from lanplay.table.intents import AskForSeat, AskHint, LeaveBench, Say, TableIntent
from lanplay.table.lobby.guest import Guest
from lanplay.table.lobby.host import Host
from lanplay.table.lobby.signing import Signing
from lanplay.table.log import BadEntry
from lanplay.table.opening import CheckedOpening
from lanplay.table.phase import NoSeat, Phase, PhoneMoved, TableLost
from lanplay.table.play.replica import Replica
from lanplay.table.view import Pages
from lanplay.table.watch.bench import ask_for_seat
from lanplay.table.watch.feed import WatcherFeed
from lanplay.table.watch.watcher import retell
from lanplay.table.wire.codec import BadMessage
from lanplay.table.wire.messages import (
    Aside,
    Chat,
    Grants,
    Heard,
    Message,
    Overheard,
    Sequel,
    SignedEntry,
    Sit,
    Watch,
)
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase

_ASLEEP_AFTER = 2.5


class Linked(Struct, frozen=True):
    peer: bytes
    host: str = ""
    """The address at the other end, without its port."""


class Unlinked(Struct, frozen=True):
    peer: bytes


class Received(Struct, frozen=True):
    peer: bytes
    message: Message


class BotMoved(Struct, frozen=True):
    """The answer to a `BotTask`. It is dropped if the task no longer stands."""

    head: bytes
    move: str


class Readdressed(Struct, frozen=True):
    addresses: tuple[str, ...]


class TwinReached(Struct, frozen=True):
    """Another computer, at this address, has proved that it holds this node's own key."""

    address: str


class CodeWornOut(Struct, frozen=True):
    """Too many wrong guesses have been made at the code."""


class Leave(Struct, frozen=True):
    pass


Input: TypeAlias = (
    Linked
    | Unlinked
    | Received
    | BotMoved
    | Readdressed
    | Pages
    | TwinReached
    | CodeWornOut
    | Sequel
    | Leave
    | TableIntent
)


def restore(context: TableContext, entries: Sequence[SignedEntry]) -> Phase:
    """The phase that a saved table was in. Raises `BadMessage` if what was saved is damaged."""
    membership = context.membership
    if membership.opening is not None:
        opening = CheckedOpening(membership.opening, context.catalogue)
        if len(opening.check(opening.id, membership.signatures)) == len(opening.roster.keys):
            return Replica(context, opening, entries)
        if context.key.public not in opening.roster.keys:
            raise BadMessage("the saved key has no seat at the table")
        return Signing(context, opening, membership.signatures)
    if membership.pledge is None:
        raise BadMessage("the saved table has no roster")
    return (Host if membership.host == context.key.public else Guest).restore(
        context, membership.pledge
    )


class Table:
    def __init__(self, phase: Phase) -> None:
        self.phase = phase
        self.context = phase.context
        self.over = False
        """This node has left the table, or lost it."""
        self._chat = ChatRoom(self.context)
        self._feed = WatcherFeed(self.context)
        self._hosts: dict[bytes, str] = {}
        self._complaints: set[tuple[bytes, str]] = set()

    def step(self, inputs: Iterable[Input], now: float) -> Effects:
        """With no inputs this is a tick, which is due at least once a second."""
        context = self.context
        try:
            if now - context.now >= _ASLEEP_AFTER:
                self.phase.wake(now)
            context.now = now
            for item in inputs:
                if not self.over:
                    self._take(item)
            if not self.over:
                self._feed.count_heads()
                self._settle()
                while context.unsaid:
                    self._obey(Say(context.unsaid.pop()))
                self._feed.update(self.phase)
        except TableLost as error:
            self.over = True
            context.emit(Failed(error.phrase, may_watch=isinstance(error, NoSeat)))
        except PhoneMoved as moved:
            self.over = True
            context.emit(Displaced(moved.epoch))
        effects, context.out = context.out, Effects()
        return effects

    def next_due(self) -> float:
        """When the next tick is wanted."""
        return min(self.phase.next_due(), self._feed.next_due())

    def is_done(self) -> bool:
        """Whether the game is over, and the players and watchers in touch have all of it."""
        return self.phase.is_done() and self._feed.has_the_end()

    def _settle(self) -> None:
        while True:
            if self.phase.successor is None:
                self.phase.settle()
            if self.phase.successor is None:
                return
            self.phase = self.phase.successor

    def _take(self, item: Input) -> None:
        context = self.context
        if isinstance(item, Received):
            if item.peer in context.links:
                self._receive(item.peer, item.message)
        elif isinstance(item, Linked):
            context.links.add(item.peer)
            self._hosts = {
                peer: host for peer, host in self._hosts.items() if peer in context.links
            }
            self._hosts[item.peer] = item.host
            context.out.drops = [peer for peer in context.out.drops if peer != item.peer]
            self._feed.forget(item.peer)
            self.phase.linked(item.peer)
        elif isinstance(item, Unlinked):
            context.links.discard(item.peer)
            self._feed.forget(item.peer)
        elif isinstance(item, Readdressed):
            context.addresses = item.addresses
        elif isinstance(item, Pages):
            context.pages = item
        elif isinstance(item, TwinReached):
            self.phase.twin_reached(item.address)
        elif isinstance(item, CodeWornOut):
            code = context.new_code()
            context.update_saved(code=code)
            text = Phrase("Someone kept guessing the code, so it is now {code}.", code=code)
            context.emit(Notice(text, local=True))
        else:
            # What the player asks is judged on all that has arrived, as the screen will show it.
            self._settle()
            self._obey(item)

    def _obey(self, item: BotMoved | Sequel | Leave | TableIntent) -> None:
        phase = self.phase
        try:
            if isinstance(item, Leave):
                phase.leave()
                self.over = True
            elif isinstance(item, LeaveBench):
                self.context.update_saved(bench=())
            elif isinstance(item, Say) and self._only_watches():
                self._say_aside(item.text)
            elif isinstance(item, Say):
                self._remark(item.text, hint=False)
            elif isinstance(item, AskForSeat):
                view = phase.view()
                ask_for_seat(self.context, item, view.watchers if view else ())
            elif isinstance(item, Sequel):
                phase.rematch_opened(item)
            elif isinstance(item, BotMoved):
                phase.bot_moved(item.head, item.move)
            else:
                phase.act(item)
                if isinstance(item, AskHint):
                    self._remark("", hint=True)
        except TableLost:
            raise
        except LanplayError as error:
            self.context.emit(Refused(error.phrase))

    def _receive(self, peer: bytes, message: Message) -> None:
        phase = self.phase
        try:
            if not phase.is_member(peer):
                if isinstance(message, Watch):
                    self._feed.welcome(peer, self._hosts.get(peer, ""), message)
                elif isinstance(message, Aside) and peer in self._feed.watchers:
                    self._relay(peer, message)
                elif isinstance(message, Sit) and peer not in self._feed.watchers:
                    phase.receive(peer, message)
                elif isinstance(message, Grants) and isinstance(phase, Replica):
                    phase.receive(peer, message)  # they may make it a member
                else:
                    self._dismiss(peer)
            elif isinstance(message, Chat):
                dealt = phase.last_step() is not None
                if phase.roster and (heard := self._chat.hear(phase.roster, peer, message, dealt)):
                    self._pass_on(heard)
            elif isinstance(message, Overheard):
                if phase.roster and (aside := self._chat.overhear(phase.roster, peer, message)):
                    self._pass_on(aside)
            else:
                phase.receive(peer, message)
        except BadMessage as error:
            self._complain(peer, error)
        if self.phase.successor is not None:
            self._settle()

    def _dismiss(self, peer: bytes) -> None:
        self._feed.forget(peer)
        self.context.drop(peer)

    def _complain(self, peer: bytes, error: BadMessage) -> None:
        """Names a misbehaving player, once for each fault. Its link stays: it may yet behave."""
        roster, fault = self.phase.roster, (peer, str(error))
        if roster is None or not roster.known.has(peer):
            self.context.out.faults.append(f"dropped a link: {error}")
            self._dismiss(peer)
        elif fault not in self._complaints and len(self._complaints) < 100:
            self._complaints.add(fault)
            name, cause = roster.who(roster.node_with(peer)), str(error)
            if isinstance(error, BadEntry):
                text = Phrase(
                    "{name}'s lanplay sent a move that was refused: {cause}.",
                    name=name,
                    cause=cause,
                )
            else:
                text = Phrase(
                    "{name}'s lanplay sent something that was refused: {cause}.",
                    name=name,
                    cause=cause,
                )
            self.context.out.faults.append(str(text))
            self.context.emit(Notice(text))

    def _remark(self, text: str, hint: bool) -> None:
        phase, roster = self.phase, self.phase.roster
        if roster is None or not phase.may_chat:
            raise LanplayError(Phrase("Only people with a seat can chat."))
        me = roster.node_with(self.context.key.public)
        turn = phase.seat_on_turn()
        name = (
            roster.names[turn]
            if turn is not None and turn in roster.people_of(me)
            else roster.who(me)
        )
        self._pass_on(self._chat.say(roster, name, text, hint))

    def _only_watches(self) -> bool:
        """Whether the people at this node are all on its bench."""
        roster, key = self.phase.roster, self.context.key.public
        seats = roster.seats if roster and self.phase.may_chat else ()
        plays = any(seat.key == key and not seat.bot for seat in seats)
        return bool(self.context.membership.bench) and not plays

    def _say_aside(self, text: str) -> None:
        aside = self._chat.aside(self.context.membership.bench[0].name, text)
        if not self.phase.say_aside(aside):
            self._relay(self.context.key.public, aside)

    def _relay(self, watcher: bytes, aside: Aside) -> None:
        """Under the name that the table lists, whatever the watcher gave."""
        roster, view = self.phase.roster, self.phase.view()
        names = [one.name for one in view.watchers if one.key == watcher] if view else []
        if roster is not None and names:
            name = aside.name if aside.name in names else names[0]
            if said := self._chat.relay(roster, watcher, Aside(name, aside.text)):
                self._pass_on(said)

    def _pass_on(self, heard: Heard | Aside) -> None:
        if isinstance(heard, Heard) and heard.hint:
            self.phase.hint_used(heard.name)
        self.context.send(self._feed.watchers, heard)
        self.context.emit(retell(heard))
