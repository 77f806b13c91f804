"""Which line of the log this node is on, and when it follows another's.

A node follows a descendant of its head unasked, and leaves its own line unasked only to drop the
last few moves that it made as its link failed. Everything else is a *split*, put to the player.

A `finish` that covers someone says, as a stand-in does, that they are away, and is held like one.
"""

from collections.abc import Sequence

from msgspec import Struct

from lanplay.table.context import TableContext
from lanplay.table.log import Log, Position
from lanplay.table.play.presence import Peer
from lanplay.table.play.stand_in import StandInCalls
from lanplay.table.view import Comeback, Split
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase

ASK_AFTER = 1.5
"""Most splits mend themselves within a round trip, and are not worth a question."""


class _Branch(Struct, frozen=True):
    """Another node's line, from where it leaves this node's."""

    peer: Peer
    base: Position
    theirs: list[Position]


class _Cover(Struct, frozen=True):
    """A stand-in that this node followed unasked, though it touched this node's own turns."""

    stand_in: Position
    left: Position
    lost_move: bool


class Branches:
    def __init__(
        self, context: TableContext, log: Log, me: int, peers: Sequence[Peer], calls: StandInCalls
    ) -> None:
        self._context, self._log, self._me = context, log, me
        self._peers, self._calls = peers, calls
        self._line = list(log.find(context.membership.head).back())[::-1]
        self._refused = set(context.membership.refused)
        self._dismissed: set[bytes] = set()
        self._splits: dict[bytes, tuple[_Branch, float]] = {}
        self._cover: _Cover | None = None

    @property
    def head(self) -> Position:
        return self._line[-1]

    def is_on(self, position: Position) -> bool:
        return position.depth < len(self._line) and self._line[position.depth] is position

    def extend(self, position: Position) -> None:
        """Takes an entry that this node wrote."""
        self._refused.discard(position.id)
        self._go(position)

    def follow(self) -> None:
        """Moves the head as far as the rules allow, and notes the splits that are left."""
        branches = self._branches()
        while any(map(self._follow, branches)):
            branches = self._branches()
        now, earlier, self._splits = self._context.now, self._splits, {}
        if not branches:
            return
        unattended = self._context.policy.unattended or self._me not in self.head.roster.nodes
        if unattended:
            # A head that another has gone on from is no choice: taking it would only lead there,
            # and with ties between three lines this node could go round for ever.
            passed = {position.id for branch in branches for position in branch.theirs[:-1]}
            branches = [branch for branch in branches if branch.theirs[-1].id not in passed]
        for branch in sorted(branches, key=lambda branch: _rank(branch.theirs[-1])):
            line = branch.theirs[0].id
            self._splits.setdefault(line, (branch, earlier[line][1] if line in earlier else now))
        if unattended and (ripe := self._ripe_splits()):
            best = ripe[0].theirs[-1]
            if any(branch.base is self.head for branch in ripe) or _rank(best) < _rank(self.head):
                self._join(best)

    def settle(self, line: bytes, join: bool) -> None:
        first = self._log.positions.get(line)
        if first is None or self.is_on(first) or (join and line not in self._splits):
            raise LanplayError(Phrase("That question has settled itself."))
        if join:
            self._join(self._splits[line][0].theirs[-1])
            return
        # Stay counts even if the asker has just gone away, or their return would overrule it.
        self._dismissed.add(line)
        if first.covers:
            self._refused.add(line)
            self._go(self.head)

    def go_back(self, go: bool) -> None:
        cover, self._cover = self._cover, None
        if go:
            if cover is None:
                raise LanplayError(Phrase("There is nothing to go back to."))
            self._join(cover.left)

    def splits(self) -> tuple[Split, ...]:
        return tuple(self._describe(branch) for branch in self._ripe_splits())

    def comeback(self) -> Comeback | None:
        cover = self._cover
        if cover is None:
            return None
        if cover.lost_move:
            return Comeback(lost_move=True)
        turns = sum(
            at.kind == "move" and self._me in at.covered and self._is_my_move(at)
            for at in self._line[cover.stand_in.depth :]
        )
        return Comeback(turns=turns) if turns else None

    def _branches(self) -> list[_Branch]:
        branches = []
        for peer in self._peers:
            if (
                peer.head is not None
                and not self.is_on(peer.head)
                and peer.is_fresh(self._context.now)
            ):
                base, theirs = self._path_to(peer.head)
                branches.append(_Branch(peer, base, theirs))
        return branches

    def _path_to(self, target: Position) -> tuple[Position, list[Position]]:
        """The last position that this line shares with the target's, and the way on from it."""
        path = []
        while not self.is_on(target):
            path.append(target)
            assert target.parent is not None
            target = target.parent
        return target, path[::-1]

    def _follow(self, branch: _Branch) -> bool:
        """Goes along the branch as far as may be done unasked. Whether the head moved."""
        old, mine = self.head, self._line[branch.base.depth + 1 :]
        if mine and not self._gives_way(mine, branch.theirs[0]):
            return False
        reached = None
        for position in branch.theirs:
            first = reached is None
            if self._is_held(position, sets_aside=first and bool(mine)):
                break
            reached = position
            if position.covers:
                self._note_cover(position, mine if first else [])
        if reached is not None:
            self._go(reached)
        return self.head is not old

    def _gives_way(self, mine: Sequence[Position], first: Position) -> bool:
        return (
            first.kind == "stand-in"
            and not any(position.covers or position.kind == "take-back" for position in mine)
            and sum(position.kind == "move" for position in mine) < len(self._log.roster.names)
        )

    def _is_held(self, position: Position, sets_aside: bool) -> bool:
        if not position.covers:
            return False
        if position.id in self._refused:
            return True
        if (
            position.kind == "stand-in"
            and position.parent is self._calls.allowed
            and not sets_aside
        ):
            return False
        company = [
            peer.node
            for peer in self._peers
            if peer.is_company(self._context.now) and not (peer.head and peer.head.holds(position))
        ]
        return bool(company) and (sets_aside or bool(position.covers & {self._me, *company}))

    def _is_my_move(self, position: Position) -> bool:
        assert position.parent is not None
        at = position.parent
        resigned = at.roster.holdings[at.step.state.turn].resigned
        return position.kind == "move" and self._log.mover(at) == self._me and not resigned

    def _note_cover(self, stand_in: Position, set_aside: Sequence[Position]) -> None:
        assert stand_in.parent is not None
        lost_move = any(map(self._is_my_move, set_aside))
        if lost_move or self._me in stand_in.covers:
            self._cover = _Cover(stand_in, self.head if set_aside else stand_in.parent, lost_move)

    def _join(self, target: Position) -> None:
        base, theirs = self._path_to(target)
        left = self._line[base.depth + 1 :]
        self._refused |= {position.id for position in left if position.covers}
        self._refused -= {position.id for position in theirs}
        self._dismissed, self._splits, self._cover = set(), {}, None
        self._go(target)

    def _go(self, target: Position) -> None:
        base, path = self._path_to(target)
        self._line[base.depth + 1 :] = path
        if self._cover is not None and not self.is_on(self._cover.stand_in):
            self._cover = None
        self._context.update_saved(head=target.id, refused=tuple(sorted(self._refused)))

    def _ripe_splits(self) -> list[_Branch]:
        now = self._context.now
        return [branch for branch, since in self._splits.values() if now - since >= ASK_AFTER]

    def _describe(self, branch: _Branch) -> Split:
        roster, base, first = self.head.roster, branch.base, branch.theirs[0]
        is_open = first.id not in self._refused | self._dismissed
        if base is self.head and first.signed is not None and first.covers:
            covered = self._me if self._me in first.covers else min(first.covers)
            finish = first.kind == "finish"
            return Split(
                line=first.id,
                open=is_open,
                player=roster.who(
                    self._log.writer(base) if finish else first.signed.signatures[0][0]
                ),
                covered=roster.who(covered),
                covers_me=covered == self._me,
                finish=finish,
            )
        return Split(
            line=first.id,
            open=is_open,
            player=roster.who(branch.peer.node),
            at=base.step.number + 1,
            theirs=branch.theirs[-1].moves - base.moves,
            mine=self.head.moves - base.moves,
        )


def _rank(head: Position) -> tuple[int, bytes]:
    """The lower is the line that nodes with no one to ask all choose."""
    return -head.moves, head.id
