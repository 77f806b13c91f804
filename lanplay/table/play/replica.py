"""A table in play, on one player's node. Every node runs the same; the host is not special.

A move made here is judged and signed by the `EntryWriter`, and one from a peer is judged on its way
through the `Fetcher`. Both then lie in the outbox until `_broadcast`, at the end of the step.
"""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import UNSET
from msgspec.structs import replace

from lanplay.table import intents
from lanplay.table.context import Policy, TableContext
from lanplay.table.evening import tally_of
from lanplay.table.intents import PhaseIntent
from lanplay.table.lobby.plan import Invitation, Plan
from lanplay.table.log import Log, Position, Step
from lanplay.table.opening import CheckedOpening, CheckedRoster
from lanplay.table.phase import BotTask, Phase, PhoneMoved
from lanplay.table.play.approval import Approvals
from lanplay.table.play.branches import Branches
from lanplay.table.play.current_turn import CurrentTurn
from lanplay.table.play.differences import Differences
from lanplay.table.play.fetching import Fetcher
from lanplay.table.play.finishing import FinishVotes
from lanplay.table.play.grants import SeatGrants
from lanplay.table.play.head_narrator import HeadNarrator
from lanplay.table.play.hint_count import HintCount
from lanplay.table.play.outbox import Outbox
from lanplay.table.play.phone_keys import PhoneKeys
from lanplay.table.play.presence import Presence
from lanplay.table.play.rematch import Rematch
from lanplay.table.play.stand_in import StandInCalls
from lanplay.table.play.takeback import TakeBacks
from lanplay.table.play.turn_clock import TurnClock
from lanplay.table.play.twin import TwinGuard
from lanplay.table.play.writing import EntryWriter
from lanplay.table.refusals import turn_away
from lanplay.table.term_names import MOST_SEATS
from lanplay.table.view import Pages, PlayView, SeatChange, TableView
from lanplay.table.watch.bench import ask_for_seat, lineup_view, watching_here, with_watchers
from lanplay.table.wire.card import Card
from lanplay.table.wire.codec import BadMessage
from lanplay.table.wire.messages import (
    EPOCH_BITS,
    Differs,
    Get,
    Grants,
    Lobby,
    Message,
    NamedWatcher,
    Open,
    Page,
    Phone,
    Scene,
    Sequel,
    SignedEntry,
    Sit,
    Status,
    Sync,
    Whereabouts,
)
from lanplay.text.errors import LanplayError
from lanplay.text.names import shorten
from lanplay.text.phrase import Phrase

OFFER_STAND_IN_AFTER = 10.0
END_OWED_FOR = 20.0


class Replica(Phase):
    roster: CheckedRoster
    """As it is at the head."""

    def __init__(
        self, context: TableContext, opening: CheckedOpening, entries: Iterable[SignedEntry]
    ) -> None:
        super().__init__(context)
        roster = opening.roster
        self.log = log = Log(opening)
        for grant in context.membership.grants:
            log.admit(grant)
        if not roster.known.has(context.key.public):
            raise BadMessage("the saved key has no seat at the table")
        self.me = me = roster.node_with(context.key.public)
        for signed in entries:
            log.add(signed)
        context.policy = _policy_for(context, bool(roster.people_of(me)) or me not in roster.nodes)
        self._approvals = Approvals(context, log, me) if context.membership.ticket else None
        self._presence = Presence(context, log, me)
        self._peers = peers = self._presence.peers
        self._outbox = Outbox(context)
        self._hints = HintCount(context, len(roster.seats), peers)
        self._clock = TurnClock(context)
        self._fetcher = Fetcher(context, log, self._outbox)
        self._calls = StandInCalls(context, log, me, peers)
        self._branches = Branches(context, log, me, peers, self._calls)
        self._differences = Differences(context, log, peers, self._branches)
        self._twin = TwinGuard(context, peers)
        self._take_backs = TakeBacks(context, log, me, peers, self._branches)
        self._votes = FinishVotes(context, log, me, peers, self._branches)
        self._grants = SeatGrants(context, log)
        self.roster = self.head.roster
        self.rematch = Rematch(context, self.roster, me, peers)
        self._phone_keys = PhoneKeys(context, roster, peers)
        self._turn = CurrentTurn(context, log, me, self._branches)
        self._writer = EntryWriter(
            context,
            log,
            me,
            outbox=self._outbox,
            presence=self._presence,
            branches=self._branches,
            calls=self._calls,
            take_backs=self._take_backs,
            votes=self._votes,
            grants=self._grants,
            twin=self._twin,
            approvals=self._approvals,
        )
        # A node that starts from disk may be a restored backup, whose next turn is long played.
        if context.membership.head is not None:
            self._writer.assume_behind(context.now)
        context.update_saved(head=self.head.id)
        self._narrator = HeadNarrator(context, peers, self.head)

    @property
    def head(self) -> Position:
        return self._branches.head

    def linked(self, peer: bytes) -> None:
        self._presence.hurry()
        self._phone_keys.linked(peer)
        if self.is_member(peer):
            self._grants.greet(peer)
        if self._twin.aside:
            self.context.drop(peer)

    def is_member(self, peer: bytes) -> bool:
        return self.roster.known.has(peer)

    def receive(self, peer: bytes, message: Message) -> None:
        context = self.context
        if isinstance(message, Grants):
            self._grants.hear(message)
            self._presence.meet_newcomers()
        if not self.is_member(peer):
            turn_away(context, peer, "started")
            return
        match message:
            case Sync():
                sender = self._presence.peer(self.roster.node_with(peer))
                told_of = self._presence.hear(sender, message)
                self._fetcher.take(peer, message.entries)
                self._fetcher.chase(peer, told_of, self.head)
                while self._presence.foreign:
                    self._meet_own_key(self._presence.foreign.pop())
            case Get():
                self._fetcher.serve(peer, message)
            case Page():
                self._fetcher.take_page(peer, message, self.head)
            case Differs():
                self._fetcher.compare(peer, message)
            case Phone():
                self._phone_keys.keep(peer, message)
            case Open() if len(message.signatures) >= len(self.log.roster.keys):
                pass
            case Sit() | Lobby() | Open():
                context.send([peer], Open(self.log.opening.packed, context.membership.signatures))

    def act(self, intent: PhaseIntent) -> None:
        if self._twin.in_doubt and not isinstance(intent, intents.ChooseComputer):
            raise LanplayError(
                Phrase("This seat is open on two computers. One of them must be chosen.")
            )
        match intent:
            case intents.MakeMove(text, turn):
                self._turn.check(turn)
                self._play(text)
            case intents.Approve(proposal) if self._approvals:
                due = self._approvals.approve(self.head, proposal)
                if due and due.kind == "move" and self._turn.is_a_persons:
                    self._branches.go_back(False)
            case intents.AskHint():
                self._turn.allow_hint()
            case intents.CallStandIn(player):
                self._call_stand_in(player)
            case intents.AnswerStandIn(agree):
                self._calls.answer(agree)
            case intents.ChooseComputer(here):
                self._twin.choose(here)
                for peer in self._peers:
                    peer.heard = self.context.now
                self.wake(self.context.now)
            case intents.AskTakeBack(turn):
                self._take_backs.request(turn)
            case intents.AnswerTakeBack(agree):
                self._take_backs.reply(agree)
            case intents.AskFinish():
                self._votes.request()
            case intents.AnswerFinish(agree):
                self._votes.reply(agree)
            case intents.Resign(seat):
                self._grants.resign(self.head, seat)
            case intents.GiveSeat(seat, name, watcher):
                self._grants.give(self.head, seat, name, watcher)
            case intents.Settle(line, join):
                self._branches.settle(line, join)
            case intents.GoBack(go):
                self._branches.go_back(go)
            case intents.Again() | intents.SitOut() | intents.ChooseRule() if (
                not self.head.finished
            ):
                raise LanplayError(Phrase("Finish this game first."))
            case intents.Again(game_name):
                self._want_again(game_name)
            case intents.SitOut(seat, out):
                self.rematch.sit_out(seat, out)
            case intents.ChooseRule(winner_stays):
                self.rematch.choose("winner-stays" if winner_stays else "take-turns")
            case _:
                super().act(intent)

    def settle(self) -> None:
        if self._twin.aside:
            return
        self._presence.resolve_heads()
        self._writer.note_who_is_ahead()
        self._branches.follow()
        self._review()
        while self._writer.write_what_is_due():
            self._review()
        self._hints.review()
        self._clock.review(self.head)
        self._grants.review(self.head)
        self._differences.review()
        self._review_rematch()
        if self.head.finished != self.context.membership.delivered:
            everyone = all(p.head is self.head for p in self._peers if p.node in self.roster.nodes)
            self.context.update_saved(delivered=self.head.finished and everyone)
        self._broadcast(leaving=self.context.policy.vacant)
        self._phone_keys.hand_out()

    def wake(self, now: float) -> None:
        if self.context.membership.ticket:
            raise PhoneMoved(None)
        self._writer.assume_behind(now)
        for peer in self._peers:
            if peer.away(self.context.now) is None:
                peer.status, peer.heard = None, now

    def leave(self) -> None:
        self._broadcast(leaving=True)

    def wanted(self) -> Mapping[bytes, tuple[str, ...]]:
        roster, peers = self.roster, [] if self._twin.aside else self._peers
        seated_first = sorted(peers, key=lambda peer: peer.node not in roster.nodes)
        return {roster.key_of(p.node): p.status.addresses if p.status else () for p in seated_first}

    def task(self) -> BotTask | None:
        is_due = self._turn.is_mine and not self._writer.bots_must_wait()
        return self._turn.as_task() if is_due else None

    def bot_moved(self, head: bytes, move: str) -> None:
        if (task := self.task()) and task.head == head:
            self._play(move)

    def next_due(self) -> float:
        if self._twin.aside:
            return super().next_due()
        paced = self._writer.moved_at + self.context.policy.pace
        return min(self._presence.next_beat, paced if paced > self.context.now else float("inf"))

    def is_done(self) -> bool:
        now, head = self.context.now, self.head
        return head.finished and all(p.head is head or p.away(now) is not None for p in self._peers)

    def owed_the_end(self) -> list[bytes]:
        head, now = self.head, self.context.now
        playing = set(head.roster.nodes) - head.covered if head.finished else set()
        return [
            head.roster.key_of(peer.node)
            for peer in self._peers
            if peer.node in playing and peer.head is not head
            if peer.status and not peer.status.leaving and now - peer.heard < END_OWED_FOR
        ]

    @property
    def answers_calls(self) -> bool:
        return not self._twin.aside

    def card(self, view: TableView) -> Card | None:
        return super().card(view) if self.answers_calls else None

    def seat_on_turn(self) -> int:
        return self._turn.seat

    def hint_used(self, name: str) -> None:
        if name in self.roster.names:
            seat = self.roster.names.index(name)
            self._hints.add(seat, is_own=self.roster.node_of[seat] == self.me)

    def last_step(self) -> Step:
        return self.head.step

    def steps(self) -> Sequence[Step]:
        return self._narrator.announcer.steps

    def with_play(self, scene: Scene) -> Scene:
        step = self.head.step
        if invitation := self.rematch.invitation():
            scene = replace(scene, sequel=invitation.sequel, sequel_host=invitation.host)
        apart = [name for each in self._differences.lasting for name in each.players]
        return replace(
            scene,
            nodes=tuple(Whereabouts(*node) for node in self.wanted().items())[:MOST_SEATS],
            lineup=self.rematch.lineup or UNSET,
            first=self.log.root.step.state.turn,
            last=UNSET if self.head.last is None else self.head.last,
            shown=self.roster.game.shown(step.state),
            apart=(self.roster.who(self.me), *apart) if apart else UNSET,
            state=step.state_hash if step.state.finished else None,
        )

    def next_table(self) -> Plan | Invitation | None:
        return self.rematch.next_step()

    def left_out(self) -> Sequence[str]:
        return self.rematch.left_out()

    def rematch_opened(self, sequel: Sequel) -> None:
        self.rematch.sequel = sequel

    def twin_reached(self, address: str) -> None:
        if not self.context.membership.ticket:  # epochs settle which copy plays on
            self._twin.note([address], proof=True)

    def view(self) -> TableView:
        roster, head, now = self.roster, self.head, self.context.now
        game, state = roster.game, head.step.state
        away = {peer.node: None if self._twin.aside else peer.away(now) for peer in self._peers}
        seconds = [
            None if (gone := away.get(node)) is None else int(gone) for node in roster.node_of
        ]
        view = self._view(roster, seconds, len(roster.names))
        wishes = self.rematch.known_wishes()
        seats = tuple(
            replace(seat, covered=node in head.covered, again=wishes.get(node))
            if held.resigned is None
            else replace(seat, away=None, resigned=held.resigned)
            for seat, node, held in zip(view.seats, roster.node_of, roster.holdings, strict=True)
        )
        people = roster.people_of(self.me)
        awaited = self._turn.awaited()
        own = (s for s in head.step.back() if s.turn and s.turn.seat in people)
        last = None if head.finished else next(own, None)
        play = PlayView(
            public=game.view(state, None),
            views={seat: game.view(state, seat) for seat in people},
            turns=self._narrator.announcer.turns,
            mover=state.turn if self._turn.is_a_persons else None,
            waiting_for=None if awaited is None else roster.who(awaited),
            offer_stand_in=awaited is not None and (away[awaited] or 0) >= OFFER_STAND_IN_AFTER,
            take_back_to=None if last is None else last.number - 1,
            take_back=self._take_backs.view(),
            finish=self._votes.view(),
            last=head.last,
            stopped=head.step.unstopped is not None,
            changes=tuple(
                SeatChange(grant.seat, grant.name and shorten(grant.name))
                for grant in self._grants.under_way(head)
            ),
            cannot_finish=self.log.roster.unable("finish"),
            cannot_reseat=self.log.roster.unable("seats"),
            splits=self._branches.splits(),
            comeback=self._branches.comeback(),
            stand_in_call=self._calls.view(),
            differences=self._differences.lasting,
            twin=self._twin.aside,
            depth=head.depth,
            phone=self._approvals.view(head) if self._approvals else None,
        )
        statuses = (peer.status for peer in self._peers if peer.status and peer.status.web)
        pages = tuple(Pages(one.web, one.invitation, one.browsers) for one in statuses)
        lineup = self.rematch.lineup
        return replace(
            view,
            seats=seats,
            play=play,
            pages=pages,
            has_browsers=view.has_browsers or any(one.browsers for one in pages),
            reseated=roster is not self.log.roster,
            evening=tally_of(self.evening(), roster.names, self._final()),
            lineup=lineup and lineup_view(lineup, roster.names, view.watchers),
        )

    def _want_again(self, game: str) -> None:
        """Someone who has given up their seat asks for one by choosing a game."""
        context, roster = self.context, self.roster
        if context.membership.grants and context.membership.bench and not roster.people_of(self.me):
            ask_for_seat(context, intents.AskForSeat(), self._watchers(roster))
            self._review_rematch()
        self.rematch.want(game)

    def _review_rematch(self) -> None:
        final = self._final()
        self.rematch.review(final, () if final is None else self._watchers(self.roster))

    def _final(self) -> Sequence[int] | None:
        return self.head.step.state.scores if self.head.finished else None

    def _watchers_elsewhere(self) -> Sequence[NamedWatcher]:
        here = (peer.status for peer in self._peers if peer.in_touch(self.context.now))
        return [one for status in here if status for one in status.watchers]

    def _meet_own_key(self, status: Status) -> None:
        """A status that this node did not sign."""
        if self.context.membership.ticket:
            raise PhoneMoved(status.number >> EPOCH_BITS)
        self._twin.note(status.addresses, proof=False)

    def _play(self, move: str) -> None:
        game = self.roster.game
        self._writer.play(game.write_move(game.read_move(move)))
        self._branches.go_back(False)

    def _call_stand_in(self, player: str | None) -> None:
        awaited = self._turn.awaited()
        if awaited is None or player not in (None, self.roster.who(awaited)):
            if player:
                raise LanplayError(Phrase("The table is not waiting for {name}.", name=player))
            raise LanplayError(Phrase("The table is not waiting for anyone else."))
        if self.context.policy.asks_first:
            self._calls.call(self.head)
        else:
            self._writer.write("stand-in", None)

    def _review(self) -> None:
        self.roster = self.head.roster
        self.rematch.reseat(self.roster)
        if self._narrator.follow(self.head):
            self._writer.moved_at = self.context.now
        self._take_backs.review()
        self._votes.review()
        self._calls.review(self.head)

    def _broadcast(self, leaving: bool) -> None:
        """Sends the outbox, with this node's status, on every link."""
        take_backs, rematch, pages = self._take_backs, self.rematch, self.context.pages
        status = Status(
            node=self.me,
            number=0,
            head=self.head.id,
            addresses=self.context.addresses,
            ask=take_backs.ask,
            answer=take_backs.answer,
            finish=self._votes.motion,
            vote=self._votes.vote,
            again=rematch.wish,
            sequel=rematch.sequel,
            swap=rematch.swap,
            leaving=leaving,
            calls=self._calls.calls,
            reply=self._calls.reply,
            hints=self.context.membership.hints,
            twin=self._twin.in_doubt,
            web=pages.addresses,
            invitation=pages.invitation,
            browsers=pages.browsers,
        )
        status = with_watchers(status, watching_here(self.context))
        self._presence.broadcast(status, self._outbox.take_all())


def _policy_for(context: TableContext, has_people: bool) -> Policy:
    """A party's key is made before anyone knows whether a phone will have it, or only bots."""
    if context.membership.ticket:
        return replace(context.policy, unattended=False, stand_in_after=None)
    return context.policy if has_people else replace(context.policy, unattended=True)
