"""One phase of a table's life on one node. Each hands over by setting its `successor`.

    Host  --+
            +--> Signing --> Replica          Watcher, from the lobby to the end
    Guest --+

The abstract methods are what every phase must do. The rest have the answer that suits a phase with
nothing to do with the matter, so that no caller need ask which phase it has.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from lanplay.table.context import HEARTBEAT, TableContext
from lanplay.table.evening import evening_before, tally_of
from lanplay.table.intents import LobbyIntent, PhaseIntent, Rename
from lanplay.table.lobby.plan import Invitation, Plan, TakenSeat
from lanplay.table.log import Step
from lanplay.table.opening import CheckedRoster
from lanplay.table.view import SeatTerms, SeatView, TableView, WatcherView
from lanplay.table.watch.bench import listed_watchers, own_views, watching_here
from lanplay.table.wire.card import Card
from lanplay.table.wire.messages import (
    ABILITIES,
    Aside,
    Evening,
    Message,
    NamedWatcher,
    Scene,
    Seat,
    Sequel,
    Sitter,
)
from lanplay.text.errors import LanplayError
from lanplay.text.names import shorten
from lanplay.text.phrase import Phrase

_ALL_ABILITIES = frozenset(ABILITIES)


class TableLost(LanplayError):
    """This node cannot go on at this table."""


class NoSeat(TableLost):
    """The table is full or has begun, and can still be watched."""


class PhoneMoved(Exception):
    """This phone node must stop at once, and say nothing. See `Displaced`."""

    def __init__(self, epoch: int | None) -> None:
        self.epoch = epoch


class BotTask(Struct, frozen=True, kw_only=True):
    """A turn that a bot on this node could play now."""

    roster: CheckedRoster
    head: bytes
    turn: int
    """From 1."""
    seat: int
    view: Any
    luck: bytes
    """Seeds the bot's dice, so that the same deal plays out the same way."""


class Phase(ABC):
    has_seat = True
    takes_newcomers = True
    """Whether a caller who has no seat may try the table's code here."""
    roster: CheckedRoster | None = None
    successor: "Phase | None" = None
    """Set by a phase that is done."""

    def __init__(self, context: TableContext) -> None:
        self.context = context

    @abstractmethod
    def linked(self, peer: bytes) -> None:
        """A link to this key is up, perhaps in place of an older one."""

    @abstractmethod
    def receive(self, peer: bytes, message: Message) -> None:
        """Raises `BadMessage` if the peer erred."""

    def act(self, intent: PhaseIntent) -> None:
        """Raises `LanplayError`, having changed nothing, if it cannot be done."""
        if isinstance(intent, LobbyIntent):
            raise LanplayError(
                Phrase("Only the host can do that, and only before the game starts.")
            )
        if isinstance(intent, Rename):
            raise LanplayError(Phrase("A name can be changed only by its player, before the deal."))
        raise LanplayError(Phrase("That is for players, once the game has started."))

    @abstractmethod
    def settle(self) -> None:
        """Does all that is due. Called after every batch of inputs."""

    @abstractmethod
    def leave(self) -> None:
        """Says goodbye."""

    @abstractmethod
    def view(self) -> TableView | None: ...

    @abstractmethod
    def wanted(self) -> Mapping[bytes, tuple[str, ...]]:
        """The keys to keep a link to, each with the addresses that it has told of."""

    @abstractmethod
    def wake(self, now: float) -> None:
        """This node has slept from `context.now` until now, so that silence was its own."""

    def next_due(self) -> float:
        """When the next tick is wanted."""
        return self.context.now + HEARTBEAT / 4

    def is_member(self, peer: bytes) -> bool:
        return self.roster is not None and peer in self.roster.keys

    @property
    def answers_calls(self) -> bool:
        return True

    @property
    def may_chat(self) -> bool:
        return True

    def card(self, view: TableView) -> Card | None:
        """For callers, from the view that was last saved. None if this node has none to offer."""
        return Card(
            name=view.name,
            game=view.game.name,
            rules=view.game.version,
            options=view.told_options,
            players=tuple(seat.name for seat in view.seats),
            seats=view.capacity,
            private=view.code is not None,
            playing=not view.hosting,
            finished=view.play is not None and view.play.public.finished,
        )

    def is_done(self) -> bool:
        """Whether the game is over, and the players in touch have all of it."""
        return False

    def owed_the_end(self) -> list[bytes]:
        """The players who were here for the last round, lack its end, and have not said goodbye."""
        return []

    def unsaved_sitters(self) -> tuple[Sitter, ...]:
        """The people here whose seats a restart would lose, since nothing is saved yet."""
        return ()

    def seat_on_turn(self) -> int | None:
        return None

    def task(self) -> BotTask | None:
        return None

    def bot_moved(self, head: bytes, move: str) -> None:  # noqa: B027
        """The answer to a task, which is dropped if that task no longer stands."""

    def hint_used(self, name: str) -> None:  # noqa: B027
        """A remark has told of one, from this node or another."""

    def last_step(self) -> Step | None:
        """The latest move, or the deal. None before that."""
        return None

    def steps(self) -> Sequence[Step]:
        """For watchers: the moves that stand, first to last."""
        return ()

    def with_play(self, scene: Scene) -> Scene:
        """For watchers: the scene of the seats, and what is public of the game."""
        return scene

    def evening(self) -> Evening:
        """The games before this one."""
        told = self.roster.unpacked.evening if self.roster else None
        return evening_before(self.context, told or None)

    def say_aside(self, aside: Aside) -> bool:
        """For someone on the bench. Whether another node will pass it on, and not this one."""
        return False

    def next_table(self) -> Plan | Invitation | TakenSeat | None:
        """The rematch to host or go to, once it is agreed; or a watcher's seat at this table."""
        return None

    def left_out(self) -> Sequence[str]:
        """The people who are not here to be asked about a rematch."""
        return ()

    def rematch_opened(self, sequel: Sequel) -> None:  # noqa: B027
        """This node hosts the next table, and the others must be told where."""

    def twin_reached(self, address: str) -> None:  # noqa: B027
        """Another computer has proved that it holds this node's key."""

    def _watchers_elsewhere(self) -> Sequence[NamedWatcher]:
        """Those that the other players' nodes have told of."""
        return ()

    def _watchers(self, roster: CheckedRoster) -> tuple[WatcherView, ...]:
        told = [*watching_here(self.context), *self._watchers_elsewhere()]
        return listed_watchers(self.context, told, roster.names) if told else ()

    def _view(self, roster: CheckedRoster, away: list[int | None], capacity: int) -> TableView:
        """The parts of a view that the roster gives. `away` is by seat."""
        context, promised = self.context, roster.unpacked.promised or ()
        hints = (*context.membership.hints, *[0] * len(roster.seats))
        seats = tuple(
            SeatView(name, seat.bot, seat.key == context.key.public, gone, terms=_terms(seat, used))
            for name, seat, gone, used in zip(roster.names, roster.seats, away, hints, strict=False)
        )
        return TableView(
            id=roster.table,
            name=roster.name,
            game=roster.game,
            options=roster.options,
            hints=roster.hints,
            seats=seats,
            capacity=capacity,
            promised=tuple((shorten(p.name), p.head_start) for p in promised if p.head_start),
            no_help=bool(roster.unpacked.no_help),
            clock=roster.unpacked.clock or 0,
            code=context.membership.code,
            has_browsers=bool(context.membership.ticket or context.membership.phones),
            watchers=self._watchers(roster),
            bench=own_views(context),
            evening=tally_of(self.evening()),
        )


def _terms(seat: Seat, hints_used: int) -> SeatTerms:
    lacks = _ALL_ABILITIES.difference(seat.can or ())
    return SeatTerms(seat.head_start or 0, frozenset(seat.without or ()), hints_used, lacks)
