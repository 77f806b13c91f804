"""A modified node: it runs the real code, and slips in what the real code would never send."""

from msgspec.structs import replace

from lanplay.table.context import Policy
from lanplay.table.intents import CallStandIn
from lanplay.table.log import entry_id
from lanplay.table.opening import CheckedRoster
from lanplay.table.wire import keys
from lanplay.table.wire.codec import pack, unpack
from lanplay.table.wire.messages import (
    Entry,
    Lobby,
    Open,
    Opening,
    Signed,
    SignedEntry,
    Sit,
    Status,
    Sync,
)

LOBBY_TRICKS = ("wrong reveal", "second secret", "own seed", "false countersignature")


class Rogue:
    def __init__(self, machine, lobby_trick):
        self.machine, self.luck = machine, machine.world.luck
        self.lobby_trick = lobby_trick
        self._number = 0
        self._dealt = False

    def tamper(self, message):
        trick, context = self.lobby_trick, self.machine.table.context
        if trick == "wrong reveal" and type(message) is Sit and message.reveal:
            return replace(message, reveal=bytes(32))
        if type(message) is not Open or trick in (None, "wrong reveal"):
            return message
        opening = unpack(message.opening, Opening)
        roster = CheckedRoster(opening.roster, context.catalogue)
        me = roster.keys.index(context.key.public)
        if trick == "false countersignature":
            return replace(message, signatures=tuple((node, bytes(64)) for node in roster.nodes))
        if trick == "own seed":
            forged = roster.pack_opening(opening.reveals, "0" * 64)
        else:
            reveals = [bytes(32) if node == me else r for node, r in enumerate(opening.reveals)]
            commitments = tuple(map(roster.commitment, roster.keys, reveals))
            lobby = Lobby(roster.packed, len(roster.names), (), None, True, commitments)
            self._dealt = not self._dealt
            if self._dealt:
                return lobby
            forged = roster.pack_opening(reveals)
        return Open(forged, ((me, context.key.sign(keys.digest("opening", forged))),))

    def misbehave(self):
        replica, luck = self.machine.replica, self.luck
        if replica is None or luck.random() > 0.5:
            return
        trick = luck.choice(
            (
                self._move_anyway,
                self._move_anyway,
                self._illegal_move,
                self._false_state,
                self._lone_take_back,
                self._false_signatures,
                self._back_anyway,
                self._stand_in_anyway,
                self._replace_someone,
                self._speak_for_another,
            )
        )
        self.machine.world.tally["rogue acts"] += 1
        trick(replica)

    def _some_move(self, replica):
        game, state = replica.roster.game, replica.head.step.state
        if state.finished:
            return None, None
        move = self.machine.world.catalogue.bots(game.name).by_name["random"](
            game.view(state, state.turn), self.luck
        )
        return game.write_move(move), game.state_hash(game.play(state, move))

    def _move_anyway(self, replica):
        """Out of turn, for a covered seat, or one of two different moves for its own turn."""
        text, state = self._some_move(replica)
        if text is not None:
            self._push(replica, Entry(replica.head.id, "move", text, state))

    def _illegal_move(self, replica):
        if text := replica.head.step.text:
            self._push(replica, Entry(replica.head.id, "move", text, replica.head.step.state_hash))

    def _false_state(self, replica):
        if text := self._some_move(replica)[0]:
            self._push(replica, Entry(replica.head.id, "move", text, bytes(32)))

    def _take_back(self, replica):
        before = replica.head.step.before
        return before and Entry(replica.head.id, "take-back", before.number, before.state_hash)

    def _lone_take_back(self, replica):
        if entry := self._take_back(replica):
            self._push(replica, entry)

    def _false_signatures(self, replica):
        if entry := self._take_back(replica):
            self._push(replica, entry, signers=replica.roster.nodes)

    def _back_anyway(self, replica):
        node = self.luck.choice(replica.roster.nodes)
        self._push(replica, Entry(replica.head.id, "back", node, replica.head.step.state_hash))

    def _stand_in_anyway(self, replica):
        self._push(replica, Entry(replica.head.id, "stand-in", None, replica.head.step.state_hash))

    def _replace_someone(self, replica):
        """And then at once picks the move that only the stand-in may."""
        policy, replica.context.policy = replica.context.policy, Policy(pace=1, asks_first=False)
        self.machine.step([CallStandIn()])
        if self.machine.replica is replica:
            self._move_anyway(replica)
            replica.context.policy = policy

    def _speak_for_another(self, replica):
        victim = self.luck.choice([node for node in replica.roster.nodes if node != replica.me])
        self._send(replica, (), Status(victim, 2**53, replica.head.id, leaving=True))

    def _push(self, replica, entry, signers=None):
        body = pack(entry)
        signature = replica.context.key.sign(entry_id(body))
        signed = SignedEntry(body, tuple((node, signature) for node in signers or [replica.me]))
        self._number = max(self._number, replica._presence._number) + 1
        self._send(replica, (signed,), Status(replica.me, self._number, entry_id(body)))

    def _send(self, replica, entries, status):
        # Its own node would take these statuses for a twin's, and stand aside.
        replica._twin.note = lambda addresses, proof: None
        body = pack(status)
        signed = Signed(
            body, replica.context.key.sign(keys.digest("status", replica.log.opening.id, body))
        )
        for key in replica.roster.keys:
            if self.luck.random() < 0.7:
                self.machine.world.post(self.machine, key, Sync(entries, (signed,)))
