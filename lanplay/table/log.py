"""The log: a tree of signed entries, and the rules that each must keep.

There is no server and no majority, since one player of two must be able to carry on alone. Instead
each position has exactly one *writer*, the node of the first present seat at or after the turn, and
only the writer extends it. So honest nodes agree without a vote.

When the writer is gone, any other node may write a `stand-in`, which *covers* the writer and so
passes the pen on. That is the one entry that can race with another, and so the one way that honest
nodes fork. Nothing here chooses between branches (`branches` does), and nothing is ever removed.

Who holds each seat, and the turn at which the players have agreed to stop, are part of a position
too. `seat` and `finish` entries change them, at a table where every node can follow that.

The same code judges this node's entries, a peer's, and those read back from disk.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from lanplay.engine.game import AnyGame
from lanplay.engine.record import Record, RecordLine
from lanplay.engine.replay import Turn, take_turn
from lanplay.table.opening import CheckedOpening, CheckedRoster
from lanplay.table.seat_change import after_grant, check_grant, fits, is_offer
from lanplay.table.wire import keys
from lanplay.table.wire.codec import BadMessage, pack, unpack
from lanplay.table.wire.messages import MOST_GRANTS, Argument, Entry, EntryKind, Grant, SignedEntry
from lanplay.text.errors import LanplayError
from lanplay.text.names import shorten

ENTRIES_BY_A_NODE = 5_000


class BadEntry(BadMessage):
    """An entry that breaks a rule of the log."""


class StateDiffers(BadEntry):
    def __init__(self, entry: bytes, description: str) -> None:
        super().__init__("it ends in another state than the one reached here")
        self.entry = entry
        self.description = description


class Step(Struct, frozen=True, eq=False):
    """A move that stands, linked to the one before. Step 0 is the deal."""

    number: int
    state: Any
    state_hash: bytes
    before: "Step | None" = None
    turn: Turn | None = None
    text: str = ""
    unstopped: "Step | None" = None
    """If the game was stopped here, and did not end by its rules: the move as it was made."""

    def stopped(self, game: AnyGame) -> "Step":
        if self.state.finished:
            return self
        state = game.stop(self.state)
        return replace(self, state=state, state_hash=game.state_hash(state), unstopped=self)

    def back(self) -> Iterator["Step"]:
        """This step and all before it, latest first."""
        step: Step | None = self
        while step is not None:
            yield step
            step = step.before


class Position(Struct, eq=False, kw_only=True):
    """An entry, with what holds once it is applied. The root stands for the opening."""

    id: bytes
    step: Step
    roster: CheckedRoster
    covered: frozenset[int] = frozenset()
    covers: frozenset[int] = frozenset()
    """The nodes that this very entry says are away."""
    last: int | None = None
    """The game stops once this many moves stand."""
    kind: EntryKind | Literal["opening"] = "opening"
    parent: "Position | None" = None
    depth: int = 0
    moves: int = 0
    """The `move` entries up to here, those taken back included."""
    signed: SignedEntry | None = None

    @property
    def finished(self) -> bool:
        return bool(self.step.state.finished)

    def back(self) -> Iterator["Position"]:
        """This position and its ancestors, latest first."""
        position: Position | None = self
        while position is not None:
            yield position
            position = position.parent

    def holds(self, other: "Position") -> bool:
        """Whether the other is this position or an ancestor."""
        return next(at for at in self.back() if at.depth <= other.depth) is other


class Log:
    def __init__(self, opening: CheckedOpening) -> None:
        self.opening = opening
        self.roster = opening.roster
        self.game = game = opening.roster.game
        state = game.start(opening.setup)
        deal = Step(0, state, game.state_hash(state))
        self.root = Position(id=opening.id, step=deal, roster=self.roster)
        self.positions = {opening.id: self.root}
        self.grants: dict[Grant, None] = {}
        """All that are known, whether or not an entry holds them. Each follows its giver's."""
        self._signed_by: Counter[int] = Counter()

    def find(self, head: bytes | None) -> Position:
        """The position of a saved head."""
        position = self.root if head is None else self.positions.get(head)
        if position is None:
            raise BadMessage("the latest move is missing")
        return position

    def writer(self, at: Position) -> int:
        turn, owners = at.step.state.turn, at.roster.node_of
        turn_order = owners[turn:] + owners[:turn]
        if not at.covered:
            return turn_order[0]
        return next(node for node in turn_order if node not in at.covered)

    def mover(self, at: Position) -> int:
        """The node whose seat is on turn."""
        seat: int = at.step.state.turn
        return at.roster.node_of[seat]

    def is_stand_ins_turn(self, at: Position) -> bool:
        resigned = at.roster.holdings[at.step.state.turn].resigned
        return resigned is not None or self.mover(at) in at.covered

    def nodes_in(self, at: Position, seats: int) -> frozenset[int]:
        """The nodes of the seats whose bits are set."""
        return frozenset(node for seat, node in enumerate(at.roster.node_of) if seats >> seat & 1)

    def is_absence(self, at: Position, seats: int) -> bool:
        """Whether these are all the seats of some nodes, and the writer is not among them."""
        nodes = self.nodes_in(at, seats)
        whole = sum(1 << seat for seat, node in enumerate(at.roster.node_of) if node in nodes)
        return seats == whole and self.writer(at) not in nodes

    def admit(self, grant: Grant) -> None:
        """Keeps a grant, whose taker is known from now on. Raises `BadMessage`."""
        if grant in self.grants:
            return
        roster = self.roster
        if roster.unable("seats") or is_offer(grant) or not roster.known.has(grant.giver):
            raise BadEntry("that seat cannot be given")
        if len(self.grants) >= MOST_GRANTS:
            raise BadEntry(f"seats change hands at most {MOST_GRANTS} times")
        check_grant(self.opening.id, grant)
        if grant.taker is not None and grant.name is not None:
            roster.known.add(roster.node_with(grant.taker), grant.taker, shorten(grant.name))
        self.grants[grant] = None

    def stand_in_move(self, at: Position) -> str:
        state = at.step.state
        return self.game.write_move(self.game.stand_in(self.game.view(state, state.turn)))

    def draft(self, at: Position, kind: EntryKind, argument: Argument) -> tuple[bytes, Position]:
        """The body and effect of an entry, before anyone signs it.

        Raises `BadEntry`, or the engine's own error for a move at fault.
        """
        after = self._apply(replace(at, covers=frozenset(), signed=None), kind, argument)
        body = pack(Entry(at.id, kind, argument, after.step.state_hash))
        return body, replace(
            after,
            id=entry_id(body),
            kind=kind,
            parent=at,
            depth=at.depth + 1,
            moves=at.moves + 1 if kind == "move" else at.moves,
        )

    def keep(self, position: Position, signed: SignedEntry) -> None:
        """Adds a drafted entry whose signatures are known to be good."""
        signers = {node for node, _ in signed.signatures}
        if any(self._signed_by[node] >= ENTRIES_BY_A_NODE for node in signers):
            raise BadEntry(f"a table keeps at most {ENTRIES_BY_A_NODE:,} entries from each player")
        self._signed_by.update(signers)
        position.signed = signed
        self.positions[position.id] = position

    def add(self, signed: SignedEntry) -> Position | None:
        """Checks and adds an entry. None if it is here already, or follows one that is not."""
        identity = entry_id(signed.body)
        if identity in self.positions:
            return None
        entry = unpack(signed.body, Entry)
        at = self.positions.get(entry.previous)
        if at is None:
            return None
        signers = self.opening.check(identity, signed.signatures)
        self.check_signers(at, entry.kind, entry.argument, signers)
        try:
            _, position = self.draft(at, entry.kind, entry.argument)
        except LanplayError as error:
            raise BadEntry(str(error)) from None
        if position.step.state_hash != entry.state:
            raise StateDiffers(identity, self.game.describe(position.step.state))
        if position.id != identity:
            raise BadEntry("it is not encoded in the one way that entries are")
        self.keep(position, signed)
        return position

    def record(self, at: Position) -> Record:
        """The game up to here. Until it is over, the seed and traded tiles are left out."""
        game, lines = self.game, []
        for step in at.step.back():
            if step.turn is not None:
                text = step.text if at.finished else game.write_move(step.turn.move)
                lines.append(RecordLine(step.turn.seat, text))
        setup = self.opening.setup
        if not at.finished:
            setup = replace(setup, seed=None, first=self.root.step.state.turn)
        stopped = at.step.unstopped is not None
        return Record(game, at.roster.names, setup, tuple(reversed(lines)), stopped=stopped)

    def check_signers(
        self, at: Position, kind: EntryKind, argument: Argument, signers: set[int]
    ) -> None:
        """Raises `BadEntry` unless these are the nodes that sign such an entry here."""
        writer, seated = self.writer(at), set(at.roster.nodes)
        if kind == "take-back":
            if signers != seated:
                raise BadEntry("a take-back needs everyone's agreement")
        elif kind == "finish" and isinstance(argument, int):
            if signers != seated - self.nodes_in(at, argument):
                raise BadEntry("a finish needs the agreement of everyone who is here")
        elif kind == "stand-in":
            if len(signers) != 1 or writer in signers or not signers <= seated:
                raise BadEntry("a stand-in is called by one of the other players")
        elif signers != {writer}:
            raise BadEntry(f"it is for {at.roster.who(writer)} to move")

    def _apply(self, at: Position, kind: EntryKind, argument: Argument) -> Position:
        if at.finished:
            raise BadEntry("the game is already over")
        if kind == "move" and isinstance(argument, str):
            step = self._move(at, argument)
            return replace(at, step=step.stopped(self.game) if step.number == at.last else step)
        if kind == "back" and isinstance(argument, int) and argument in at.covered:
            return replace(at, covered=at.covered - {argument})
        if kind == "take-back" and isinstance(argument, int) and 0 <= argument < at.step.number:
            return replace(at, step=next(s for s in at.step.back() if s.number == argument))
        if kind == "stand-in" and argument is None:
            writer = frozenset({self.writer(at)})
            everyone = len(at.covered) + 1 == len(at.roster.nodes)
            return replace(at, covers=writer, covered=writer if everyone else at.covered | writer)
        if kind == "finish" and isinstance(argument, int) and self.is_absence(at, argument):
            return self._finish(at, self.nodes_in(at, argument))
        if kind == "seat" and isinstance(argument, Grant) and fits(at.roster.holdings, argument):
            return self._reseat(at, argument)
        raise BadEntry(f"a {kind} entry cannot say that here")

    def _finish(self, at: Position, away: frozenset[int]) -> Position:
        if self.roster.unable("finish") or at.last is not None:
            raise BadEntry("a last round cannot begin here")
        seats = len(at.roster.seats)
        last = (at.step.number // seats + 1) * seats
        return replace(at, covers=away, covered=at.covered | away, last=last)

    def _reseat(self, at: Position, grant: Grant) -> Position:
        self.admit(grant)
        roster = at.roster.reseated(after_grant(at.roster.holdings, grant))
        seated = frozenset(roster.nodes)
        covered = frozenset() if seated <= at.covered else at.covered & seated
        deserted = all(seat.bot for seat in roster.seats)
        step = at.step.stopped(self.game) if deserted else at.step
        return replace(at, step=step, roster=roster, covered=covered)

    def _move(self, at: Position, text: str) -> Step:
        game, covered = self.game, self.mover(at) in at.covered
        if self.is_stand_ins_turn(at) and text != self.stand_in_move(at):
            raise BadEntry("the move for a player who is away must be the stand-in's own")
        move = game.read_move(text)
        if game.write_move(move) != text:
            raise BadEntry("the move is not written in the standard way")
        state, turn = take_turn(game, at.step.state, move, covered)
        return Step(
            at.step.number + 1, state, game.state_hash(state), before=at.step, turn=turn, text=text
        )


def entry_id(body: bytes) -> bytes:
    return keys.digest("entry", body)
