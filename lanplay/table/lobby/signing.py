"""Between the lobby and play: gathering every node's signature of the opening."""

from collections.abc import Mapping

from msgspec.structs import replace

from lanplay.table.context import Heartbeat, TableContext
from lanplay.table.opening import CheckedOpening, CheckedRoster
from lanplay.table.phase import Phase
from lanplay.table.play.replica import Replica, turn_away_latecomer
from lanplay.table.view import TableView, Waiting
from lanplay.table.wire.codec import BadMessage, unpack
from lanplay.table.wire.messages import Lobby, Message, Open, Signatures, Sit
from lanplay.text.errors import LanplayError


class Signing(Phase):
    party: CheckedRoster

    def __init__(
        self, context: TableContext, charter: CheckedOpening, signatures: Signatures
    ) -> None:
        super().__init__(context)
        self.party = charter.party
        self._charter = charter
        me = self.party.keys.index(context.key.public)
        self._signatures = {**dict(signatures), me: context.key.sign(charter.id)}
        self._heartbeat = Heartbeat()

    @classmethod
    def accept(cls, context: TableContext, message: Open) -> "Signing":
        """Signs an opening only if it is the very deal that this node bound itself to."""
        if context.place.pledge is None:
            raise BadMessage("an opening came before the commitments")
        pledge = unpack(context.place.pledge, Lobby)
        try:
            charter = CheckedOpening(message.opening, context.catalogue)
        except LanplayError:
            raise BadMessage("the opening is for another game") from None
        if charter.party.packed != pledge.roster or charter.commitments() != pledge.commitments:
            raise BadMessage("the opening does not match the commitments")
        charter.check(charter.id, message.signatures)
        return cls(context, charter, message.signatures)

    def linked(self, peer: bytes) -> None:
        self._heartbeat.hurry()

    def receive(self, peer: bytes, message: Message) -> None:
        if isinstance(message, Open):
            self._charter.check(self._charter.id, message.signatures)
            self._signatures |= dict(message.signatures)
        elif isinstance(message, Sit) and not self.is_member(peer):
            turn_away_latecomer(self.context, peer)

    def settle(self) -> None:
        context, charter = self.context, self._charter
        signatures = tuple(sorted(self._signatures.items()))
        context.update_saved(opening=charter.packed, signatures=signatures, pledge=None)
        if self._heartbeat.beats(signatures, context.now):
            context.send(self.party.keys, Open(charter.packed, signatures))
        if len(signatures) == len(self.party.keys):
            self.successor = Replica(context, charter, ())

    def wake(self, now: float) -> None:
        """Nothing here is timed."""

    def leave(self) -> None:
        """The others may start without hearing more, so the place is kept, to be resumed."""

    def view(self) -> TableView:
        party = self.party
        missing = [party.who(node) for node in party.nodes if node not in self._signatures]
        view = self._view(party, [None] * len(party.names), len(party.names))
        return replace(view, waiting=Waiting("signatures", tuple(missing)))

    def wanted(self) -> Mapping[bytes, tuple[str, ...]]:
        return {key: () for key in self.party.keys if key != self.context.key.public}
