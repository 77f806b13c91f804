"""Taking moves back, which needs every node's signature at one head.

Nothing leaves the log. A take-back is one more entry, whose state is that of an earlier move, and
the only kind that all nodes sign. It has no messages of its own: the question stands in the asker's
status, and each answer in the answerer's. A yes *is* the signature of the entry that would follow
the present head, and the writer appends that entry once it sees them all.

So agreement cannot be kept for later. When the head moves every signature is void, and all are
asked again about what would now be undone. The asker remembers the move itself and not a count of
moves, so one that is made meanwhile does not shift the question. It lapses on a no, when anyone
goes away, or when that move no longer stands.
"""

from collections.abc import Sequence

from lanplay.table.context import TableContext
from lanplay.table.events import Notice
from lanplay.table.log import Log, Position, Step
from lanplay.table.play.branches import Branches
from lanplay.table.play.presence import Peer
from lanplay.table.view import TakeBackQuestion
from lanplay.table.wire import keys
from lanplay.table.wire.messages import Answer, Signatures, Status
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, listed, plural


class TakeBacks:
    def __init__(
        self, context: TableContext, log: Log, me: int, peers: Sequence[Peer], branches: Branches
    ) -> None:
        self._context, self._log, self._me = context, log, me
        self._known, self._branches = peers, branches
        self._undoing: Step | None = None
        """The first move that this node's player wants undone."""
        self._answered_at: Position | None = None
        self.answer: Answer | None = None

    @property
    def ask(self) -> int | None:
        return None if self._undoing is None else self._undoing.number - 1

    @property
    def _peers(self) -> list[Peer]:
        return [peer for peer in self._known if peer.node in self._branches.head.roster.nodes]

    def request(self, turn: int) -> None:
        head = self._branches.head
        if head.finished or not 0 <= turn < head.step.number or self._me not in head.roster.nodes:
            raise LanplayError(Phrase("There is no move to take back."))
        if absent := self._absent():
            raise LanplayError(
                Phrase(
                    "Everyone must agree to a take-back. Wait for {names}.", names=listed(absent)
                )
            )
        self._undoing = next(step for step in head.step.back() if step.number == turn + 1)
        self._reply(turn, agree=True)

    def reply(self, agree: bool) -> None:
        question = self._question()
        if question is None:
            raise LanplayError(Phrase("No one is asking for a take-back."))
        if not agree:
            self._undoing = None
        self._reply(question[0], agree)

    def review(self) -> None:
        """Lets questions and answers lapse, and answers where no one need be asked."""
        head = self._branches.head
        if self._undoing is not None:
            self._review_request(self._undoing, head)
        question = self._question()
        # A no to one question must not answer the next, and a signature dies when the head moves.
        if self.answer and (
            self._answered_at is not head or not question or question[0] != self.answer.turn
        ):
            self.answer = None
        if (
            question
            and not self.answer
            and (question[0] == self.ask or self._context.policy.unattended)
        ):
            self._reply(question[0], agree=True)

    def is_open(self) -> bool:
        """Whether a question stands that everyone may yet agree to. Bots wait while one does."""
        question = self._question()
        return question is not None and not self._objectors(question[0])

    def agreed(self) -> tuple[int, Signatures] | None:
        """The turn and everyone's signature, once they are all in."""
        if self.answer is None or self.answer.signature is None:
            return None
        turn, signatures = self.answer.turn, {self._me: self.answer.signature}
        for status in self._statuses():
            if status.answer and status.answer.turn == turn and status.answer.signature:
                signatures[status.node] = status.answer.signature
        roster = self._branches.head.roster
        if len(signatures) < len(roster.nodes):
            return None
        entry = self._entry(turn)
        if not all(
            keys.verify(roster.key_of(node), entry, sig) for node, sig in signatures.items()
        ):
            self._undoing, self.answer = None, Answer(turn)
            return None
        return turn, tuple(sorted(signatures.items()))

    def view(self) -> TakeBackQuestion | None:
        question = self._question()
        if question is None or self._objectors(question[0]):
            return None
        turn, asker = question
        roster = self._branches.head.roster
        agreed = {s.node for s in self._statuses() if s.answer and s.answer.turn == turn}
        return TakeBackQuestion(
            asker=roster.who(asker),
            moves=self._branches.head.step.number - turn,
            mine=asker == self._me,
            answered=asker == self._me or self.answer is not None,
            awaited=tuple(roster.who(peer.node) for peer in self._peers if peer.node not in agreed),
        )

    def _review_request(self, undoing: Step, head: Position) -> None:
        still = next(step for step in head.step.back() if step.number <= undoing.number)
        if still is not undoing or head.finished or self._me not in head.roster.nodes:
            self._undoing = None
        elif objectors := self._objectors(undoing.number - 1):
            self._undoing = None
            self._context.emit(
                Notice(
                    plural(
                        "{names} said no to the take-back.",
                        "{names} said no to the take-back.",
                        len(objectors),
                        names=listed(objectors),
                    )
                )
            )
        elif absent := self._absent():
            self._undoing = None
            self._context.emit(
                Notice(
                    plural(
                        "The take-back is off until {names} can agree.",
                        "The take-back is off until {names} can agree.",
                        len(absent),
                        names=listed(absent),
                    )
                )
            )

    def _question(self) -> tuple[int, int] | None:
        """The turn asked for and the node asking. Of two questions, the earlier turn is put."""
        if self._undoing is None and all(not p.status or p.status.ask is None for p in self._known):
            return None
        head = self._branches.head
        asks = [(status.ask, status.node) for status in self._statuses() if status.ask is not None]
        if self.ask is not None:
            asks.append((self.ask, self._me))
        if not asks or head.finished or self._absent() or self._me not in head.roster.nodes:
            return None
        return min((ask for ask in asks if ask[0] < head.step.number), default=None)

    def _statuses(self) -> list[Status]:
        """Those of the peers that are at this node's head."""
        now, head = self._context.now, self._branches.head
        return [status for peer in self._peers if (status := peer.status_at(head, now))]

    def _objectors(self, turn: int) -> list[str]:
        no = Answer(turn)
        nodes = [status.node for status in self._statuses() if status.answer == no]
        if self.answer == no:
            nodes.append(self._me)
        return [self._branches.head.roster.who(node) for node in nodes]

    def _absent(self) -> list[str]:
        now, roster = self._context.now, self._branches.head.roster
        return [roster.who(peer.node) for peer in self._peers if not peer.in_touch(now)]

    def _reply(self, turn: int, agree: bool) -> None:
        self._answered_at = self._branches.head
        self.answer = Answer(turn, self._context.key.sign(self._entry(turn)) if agree else None)

    def _entry(self, turn: int) -> bytes:
        return self._log.draft(self._branches.head, "take-back", turn)[1].id
