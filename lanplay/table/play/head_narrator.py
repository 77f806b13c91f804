"""Tells of each entry that the head passes, and of who comes and goes, through an `Announcer`."""

from collections.abc import Collection, Sequence

from lanplay.table.announcer import Announcer
from lanplay.table.context import TableContext
from lanplay.table.events import Started
from lanplay.table.log import Position
from lanplay.table.play.presence import Peer


class HeadNarrator:
    def __init__(self, context: TableContext, peers: Sequence[Peer], head: Position) -> None:
        self._context, self._peers, self._told = context, peers, head
        self.announcer = Announcer(context)
        context.emit(Started(head.roster.names))
        self._tell(head, earlier=True)
        key = context.key.public
        self._is_arriving = not any(key in position.roster.keys for position in head.back())
        """This node was a watcher, and has seen the moves that it is now fetching."""
        self.follow(head)

    def follow(self, head: Position) -> bool:
        """Whether the head had moved."""
        told, self._told, announcer = self._told, head, self.announcer
        if head is not told:
            path = []
            for position in head.back():
                path.append(position)
                if told.holds(position):
                    break
            for position in reversed(path):
                self._is_arriving &= self._context.key.public not in position.roster.keys
                self._tell(position, self._is_arriving)
        if head.finished:
            announcer.end(head.step, head.step.state_hash)
        else:
            gone = [peer.node for peer in self._peers if peer.away(self._context.now) is not None]
            announcer.attend(_seats(head, gone))
        return head is not told

    def _tell(self, at: Position, earlier: bool) -> None:
        announcer, roster = self.announcer, at.roster
        announcer.reach(at.step, earlier)
        announcer.seat(roster.names, [holding.resigned for holding in roster.holdings])
        announcer.stop_after(at.last)
        announcer.cover(_seats(at, at.covered))


def _seats(at: Position, nodes: Collection[int]) -> list[int]:
    """A seat that was resigned is not missed."""
    if not nodes:
        return []
    seats = enumerate(zip(at.roster.node_of, at.roster.holdings, strict=True))
    return [seat for seat, (node, holding) in seats if node in nodes and not holding.resigned]
