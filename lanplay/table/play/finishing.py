"""Finish and count: agreeing on one last round.

As with a take-back, the question and each answer stand in statuses, and the writer appends the
entry once it sees every signature. But a yes is to finishing, wherever the game has got to. So play
goes on while people think, and a node that has said yes signs afresh at each head, unasked.

Those who are away are not asked, and the entry covers them. The asker says who they are, and a node
does not sign while it is in touch with one of them. If someone falls silent once the question is
put, it lapses: the fault may be the asker's own link, and it would play out an end of its own.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from lanplay.table.context import TableContext
from lanplay.table.events import Notice
from lanplay.table.log import Log, Position
from lanplay.table.play.branches import Branches
from lanplay.table.play.grants import too_old
from lanplay.table.play.presence import Peer
from lanplay.table.view import FinishQuestion
from lanplay.table.wire import keys
from lanplay.table.wire.messages import Motion, Signatures, Vote
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, listed, plural

_ID_BYTES = 6


class FinishVotes:
    def __init__(
        self, context: TableContext, log: Log, me: int, peers: Sequence[Peer], branches: Branches
    ) -> None:
        self._context, self._log, self._me = context, log, me
        self._peers, self._branches = peers, branches
        self._unable = log.roster.unable("finish")
        self._signed: tuple[Position, int, bytes, bytes] | None = None
        """The head and the seats away, and for them the entry's id and this node's signature."""
        self._excused: set[int] = set()
        """Those who were away when this node asked, and have been since."""
        self.motion: Motion | None = None
        self.vote: Vote | None = None

    def request(self) -> None:
        head = self._branches.head
        if head.finished:
            raise LanplayError(Phrase("The game is over."))
        if self._unable:
            raise LanplayError(too_old(self._unable))
        if head.last is not None:
            raise LanplayError(Phrase("This is the last round already."))
        if not head.roster.people_of(self._me):
            raise LanplayError(Phrase("You are watching this game."))
        question = self._question()
        if question and not self._objectors(question[0]):
            self.reply(agree=True)
        else:
            self._excused = {peer.node for peer in self._gone()}
            self.motion = Motion(int.from_bytes(self._context.random_bytes(_ID_BYTES)), 0)

    def reply(self, agree: bool) -> None:
        question = self._question()
        if question is None:
            raise LanplayError(Phrase("No one is asking to finish."))
        if not agree:
            self.motion = None
        self.vote = Vote(question[0].id, agree)

    def review(self) -> None:
        """Lets questions and answers lapse, answers where no one need be asked, and signs."""
        if self.motion is not None:
            self._review_request(self.motion)
        question = self._question()
        if question is None:
            self.vote = None
            return
        motion, asker = question
        if self.vote is None or self.vote.id != motion.id:
            agrees = self.motion is not None or self._context.policy.unattended
            self.vote = Vote(motion.id, True) if agrees else None
        if self.vote is not None and self.vote.agree:
            self.vote = replace(self.vote, signature=self._signature(motion, asker))

    def is_carried(self) -> bool:
        """Whether all who are here have said yes. Bots then wait, so that signatures can meet."""
        question = self._question()
        if question is None:
            return False
        return all(vote and vote.agree for vote in self._votes(question[0]).values())

    def agreed(self) -> tuple[int, Signatures] | None:
        """The seats that are away and the others' signatures, once they are all in."""
        if not (self.vote and self.vote.signature and self._signed and self.is_carried()):
            return None
        head, away, entry, own = self._signed
        signatures = {self._me: own}
        for peer in self._peers:
            status = peer.status_at(head, self._context.now)
            if status and status.vote and status.vote.signature:
                signatures[peer.node] = status.vote.signature
        roster = head.roster
        signers = sorted(set(roster.nodes) - self._log.nodes_in(head, away))
        if head is not self._branches.head or not all(
            node in signatures and keys.verify(roster.key_of(node), entry, signatures[node])
            for node in signers
        ):
            return None
        return away, tuple((node, signatures[node]) for node in signers)

    def view(self) -> FinishQuestion | None:
        question, roster = self._question(), self._branches.head.roster
        if question is None or self._objectors(question[0]):
            return None
        votes = self._votes(question[0])
        return FinishQuestion(
            asker=roster.who(question[1]),
            mine=self.motion is not None,
            answered=votes[self._me] is not None,
            awaited=tuple(roster.who(n) for n, vote in votes.items() if not vote and n != self._me),
        )

    def _review_request(self, motion: Motion) -> None:
        question, roster, gone = self._question(), self._branches.head.roster, self._gone()
        self._excused = {
            p.node for p in gone if p.node in self._excused or (p.status and p.status.leaving)
        }
        if question is None:
            self.motion = None
        elif objectors := self._objectors(question[0]):
            self.motion = None
            told = plural(
                "{names} would rather play on.",
                "{names} would rather play on.",
                len(objectors),
                names=listed(objectors),
            )
            self._context.emit(Notice(told))
        elif lost := [roster.who(peer.node) for peer in gone if peer.node not in self._excused]:
            self.motion = None
            told = Phrase("Ask again to finish without {names}.", names=listed(lost))
            self._context.emit(Notice(told))
        else:
            away = (1 << seat for seat, node in enumerate(roster.node_of) if node in self._excused)
            self.motion = replace(motion, away=sum(away))

    def _gone(self) -> list[Peer]:
        now, seated = self._context.now, self._branches.head.roster.nodes
        return [p for p in self._peers if p.node in seated and p.away(now) is not None]

    def _question(self) -> tuple[Motion, int] | None:
        """The motion and the node that made it. Of two, that with the lower id is put."""
        if not (self.motion or any(peer.status and peer.status.finish for peer in self._peers)):
            return None
        head = self._branches.head
        asks = [(self.motion, self._me)] if self.motion else []
        asks += [(p.status.finish, p.node) for p in self._here() if p.status and p.status.finish]
        if not asks or self._unable or head.finished or head.last is not None:
            return None
        return min(asks, key=lambda ask: ask[0].id) if self._me in head.roster.nodes else None

    def _here(self) -> list[Peer]:
        now, seated = self._context.now, self._branches.head.roster.nodes
        return [peer for peer in self._peers if peer.node in seated and peer.in_touch(now)]

    def _votes(self, motion: Motion) -> dict[int, Vote | None]:
        """Of this node, and of each that has a seat and is in touch."""
        votes = {self._me: self.vote} | {p.node: p.status.vote for p in self._here() if p.status}
        return {node: v if v and v.id == motion.id else None for node, v in votes.items()}

    def _objectors(self, motion: Motion) -> list[str]:
        who = self._branches.head.roster.who
        return [who(node) for node, vote in self._votes(motion).items() if vote and not vote.agree]

    def _signature(self, motion: Motion, asker: int) -> bytes | None:
        head, log, here = self._branches.head, self._log, self._here()
        at_head = [self._me, *(p.node for p in here if p.status_at(head, self._context.now))]
        if asker not in at_head:
            return None
        needed = {self._me, log.writer(head), *(peer.node for peer in here)}
        if needed & log.nodes_in(head, motion.away) or not log.is_absence(head, motion.away):
            return None
        if self._signed is None or self._signed[:2] != (head, motion.away):
            entry = log.draft(head, "finish", motion.away)[1].id
            self._signed = head, motion.away, entry, self._context.key.sign(entry)
        return self._signed[3]
