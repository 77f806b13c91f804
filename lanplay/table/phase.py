"""One stage in a table's life: hosting, being a guest, signing, playing or watching."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from lanplay.table.context import HEARTBEAT, TableContext
from lanplay.table.intents import LobbyIntent, PhaseIntent, Rename
from lanplay.table.opening import CheckedRoster
from lanplay.table.view import SeatView, TableView
from lanplay.table.wire.messages import Message
from lanplay.text.errors import LanplayError


class TableLost(LanplayError):
    """This node cannot go on at this table."""


class Phase(ABC):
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
            raise LanplayError("Only the host can do that, and only before the game starts.")
        if isinstance(intent, Rename):
            raise LanplayError("A name can be changed only by its player, before the deal.")
        raise LanplayError("That is for players, once the game has started.")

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

    def _view(self, roster: CheckedRoster, away: list[int | None], capacity: int) -> TableView:
        """The parts of a view that the roster gives. `away` is by seat."""
        context = self.context
        seats = tuple(
            SeatView(name, seat.bot, seat.key == context.key.public, absence)
            for name, seat, absence in zip(roster.names, roster.seats, away, strict=True)
        )
        return TableView(
            roster.table,
            roster.name,
            roster.game,
            options,
            roster.hints,
            seats,
            capacity,
            context.membership.code,
        )
