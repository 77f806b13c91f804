"""Between the lobby and play: gathering every node's signature of the opening."""

from collections.abc import Mapping

from msgspec.structs import replace

from lanplay.engine.errors import LanplayError
from lanplay.engine.text import listed
from lanplay.table.desk import Desk, Pulse
from lanplay.table.messages import Lobby, Message, Open, Signatures, Sit
from lanplay.table.opening import Charter, Party
from lanplay.table.phase import Phase
from lanplay.table.replica import Replica, turn_away_latecomer
from lanplay.table.sight import Sight
from lanplay.table.wire import BadMessage, unpack


class Signing(Phase):
    party: Party

    def __init__(self, desk: Desk, charter: Charter, signatures: Signatures) -> None:
        super().__init__(desk)
        self.party = charter.party
        self._charter = charter
        me = self.party.keys.index(desk.key.public)
        self._signatures = {**dict(signatures), me: desk.key.sign(charter.id)}
        self._pulse = Pulse()

    @classmethod
    def accept(cls, desk: Desk, message: Open) -> "Signing":
        """Signs an opening only if it is the very deal that this node bound itself to."""
        if desk.place.pledge is None:
            raise BadMessage("an opening came before the commitments")
        pledge = unpack(desk.place.pledge, Lobby)
        try:
            charter = Charter(message.opening, desk.catalogue)
        except LanplayError:
            raise BadMessage("the opening is for another game") from None
        if charter.party.packed != pledge.roster or charter.commitments() != pledge.commitments:
            raise BadMessage("the opening does not match the commitments")
        charter.check(charter.id, message.signatures)
        return cls(desk, charter, message.signatures)

    def linked(self, peer: bytes) -> None:
        self._pulse.hurry()

    def receive(self, peer: bytes, message: Message) -> None:
        if isinstance(message, Open):
            self._charter.check(self._charter.id, message.signatures)
            self._signatures |= dict(message.signatures)
        elif isinstance(message, Sit) and not self.is_member(peer):
            turn_away_latecomer(self.desk, peer)

    def settle(self) -> None:
        desk, charter = self.desk, self._charter
        signatures = tuple(sorted(self._signatures.items()))
        desk.note(opening=charter.packed, signatures=signatures, pledge=None)
        if self._pulse.beats(signatures, desk.now):
            desk.send(self.party.keys, Open(charter.packed, signatures))
        if len(signatures) == len(self.party.keys):
            self.successor = Replica(desk, charter, ())

    def wake(self, now: float) -> None:
        """Nothing here is timed."""

    def leave(self) -> None:
        """The others may start without hearing more, so the place is kept, to be resumed."""

    def sight(self) -> Sight:
        party = self.party
        missing = [party.who(node) for node in party.nodes if node not in self._signatures]
        sight = self._sight(party, [None] * len(party.names), len(party.names))
        return replace(sight, waiting=f"Waiting for {listed(missing)} to take the deal.")

    def wanted(self) -> Mapping[bytes, tuple[str, ...]]:
        return {key: () for key in self.party.keys if key != self.desk.key.public}
