"""Agreeing on the next game and on who plays it. It is a new table, so only its address is passed.

Every node works out the *lineup* for itself, from the statuses and the queue, so that everyone sees
it before they agree. The one that counts is the next host's, which it sends with the address.
"""

from collections.abc import Sequence

from msgspec import UNSET
from msgspec.structs import replace

from lanplay.engine.game import AnyGame, leaders
from lanplay.table.bot_label import portable_bot
from lanplay.table.context import TableContext
from lanplay.table.evening import evening_after, evening_before
from lanplay.table.events import Notice
from lanplay.table.intents import Person
from lanplay.table.lobby.plan import Arrival, Invitation, Plan
from lanplay.table.lobby.terms import carried_terms
from lanplay.table.opening import CheckedRoster
from lanplay.table.play.lineup import Incumbent, make_room
from lanplay.table.play.presence import Peer
from lanplay.table.view import WatcherView
from lanplay.table.watch.bench import back_of, who_arrives
from lanplay.table.watch.words import too_old_to_swap
from lanplay.table.wire.messages import (
    MOST_IN_A_TOTAL,
    Changes,
    Evening,
    Lineup,
    Sequel,
    Status,
    Swap,
    SwapRule,
)
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, joined
from lanplay.text.typed import fold


class Rematch:
    def __init__(
        self, context: TableContext, roster: CheckedRoster, me: int, peers: Sequence[Peer]
    ) -> None:
        self._context, self._roster, self._me, self._peers = context, roster, me, peers
        self.wish: str | None = None
        self.sequel: Sequel | None = None
        self.lineup: Lineup | None = None
        """None until the game is over."""
        self.swap: Swap | None = None
        self.before = evening_before(context, roster.unpacked.evening or None)
        self._scores: Sequence[int] = ()
        self._watchers: Sequence[WatcherView] = ()
        self._resting: set[int] = set()
        """This node's seats whose people will sit the next game out."""
        self._ruling: tuple[int, SwapRule] = 0, self.before.rule
        """How often the rule has been changed at this table, and to what."""
        self._accepted: set[int] = set()
        """This node's seats that were to go out when its wish was made."""

    def reseat(self, roster: CheckedRoster) -> None:
        self._roster = roster

    def want(self, name: str) -> None:
        game = self._context.catalogue.game(name)
        lineup, most = self._line_up(game), self._seats(game)[-1]
        people = [seat for seat in lineup.stay if self._roster.seats[seat].bot is None]
        if len(people) > most:
            crowd = Phrase(
                "{game} is for {most} at most, and you are {count}.",
                game=game.title,
                most=most,
                count=len(people),
            )
            why = too_old_to_swap([self._roster.names[seat] for seat in lineup.too_old])
            raise LanplayError(joined([crowd, why]))
        if not people and not lineup.coming:
            raise LanplayError(Phrase("Everyone is sitting out, and no one is waiting to play."))
        self.wish, self._accepted = game.name, set(lineup.out)

    def sit_out(self, seat: int, out: bool) -> None:
        self._check_swaps()
        if seat not in self._roster.people_of(self._me):
            raise LanplayError(Phrase("Only a player can say that they will sit out."))
        if out != (seat in self._resting):
            self._resting ^= {seat}
            self.wish = None

    def choose(self, rule: SwapRule) -> None:
        self._check_swaps()
        self._ruling = min(self._ruling[0] + 1, MOST_IN_A_TOTAL), rule

    def review(self, final: Sequence[int] | None, watchers: Sequence[WatcherView]) -> None:
        """`final` are the scores, once the game is over."""
        if self.sequel is not None:
            return
        if final is None:
            self.lineup = self.swap = self.wish = None
            return
        self._scores, self._watchers = final, watchers
        swaps = (status.swap for status in self._others().values() if status.swap)
        self._ruling = max([self._ruling, *((swap.changed, swap.rule) for swap in swaps)])
        self._follow_the_choosers()
        wanted = next(iter(self.known_wishes().values()), self._roster.game.name)
        self.lineup = lineup = self._line_up(self._context.catalogue.game(wanted))
        unasked = set(lineup.out) - self._accepted - self._resting
        if self.wish and not self.invitation() and unasked & set(self._roster.people_of(self._me)):
            self.wish = None
            text = Phrase("You would now sit the next game out. If you agree, choose it again.")
            self._context.emit(Notice(text))
        self.swap = Swap(tuple(sorted(self._resting)), *self._ruling, self._host(lineup))

    def known_wishes(self) -> dict[int, str]:
        """By node, this one first. A wish for a game that this lanplay lacks is left out."""
        names = self._context.catalogue.names
        return {node: wish for node, wish in self._wishes().items() if wish and wish in names}

    def invitation(self, game: str | None = None) -> Invitation | None:
        """The next table, once someone has opened it: for this game, or for any."""
        keys = self._roster.known.keys
        if self.sequel is not None:
            return Invitation(self.sequel, keys[self._me])
        for node, status in self._others().items():
            if status.sequel and game in (None, status.again):
                return Invitation(status.sequel, keys[node], status.addresses)
        return None

    def left_out(self) -> list[str]:
        """The people who are not here to be asked."""
        roster, here = self._roster, self._wishes()
        return [roster.names[s] for n in roster.nodes if n not in here for s in roster.people_of(n)]

    def next_step(self) -> Plan | Invitation | None:
        """The table to host or to join, once everyone who is here wants the same game."""
        if self.lineup is None or self.sequel is not None:
            return None
        if invitation := self.invitation(self.wish):
            arrival = self._arrival(invitation.sequel.changes or Changes())
            only_watches = arrival.bench and not arrival.people
            return replace(invitation, arrival=arrival) if self.wish or only_watches else None
        swaps = (self.swap, *(status.swap for status in self._others().values()))
        # The queue can reach the nodes at different times, and two of them must not both host.
        is_host = all(swap.host == self._me for swap in swaps if swap)
        is_agreed = self.wish is not None and set(self._wishes().values()) == {self.wish}
        return self._plan(self.lineup) if is_host and is_agreed else None

    def _plan(self, lineup: Lineup) -> Plan:
        roster, game = self._roster, self._context.catalogue.game(lineup.game)
        coming = self._queue()[: lineup.coming]
        changes = Changes(
            out=tuple(seat for seat in lineup.out if roster.seats[seat].bot is None),
            come=tuple((one.key, one.place) for one in coming if one.place),
            back=back_of(self._watchers),
        )
        # Bots outstay a player who brought them and has gone, though a program cannot follow.
        own = dict(self._context.membership.bots)
        bots = tuple(
            own.get(seat.name, portable_bot(seat.bot))
            for seat in (roster.seats[at] for at in lineup.stay)
            if seat.bot is not None
        )
        arrival, seats = self._arrival(changes), self._seats(game)
        return Plan(
            name=roster.name,
            game=game,
            people=arrival.people,
            bots=bots,
            options=self._options(game),
            hints=roster.hints,
            terms=carried_terms(roster, game),
            seats=min(max(len(lineup.stay) + len(coming), seats[0]), seats[-1]),
            order=(*roster.names, *(one.name for one in coming)),
            arrival=arrival,
            changes=changes if changes.out or changes.come else UNSET,
        )

    def _arrival(self, changes: Changes) -> Arrival:
        roster = self._roster
        seated = {
            s: Person(roster.names[s], roster.seats[s].age) for s in roster.people_of(self._me)
        }
        evening = replace(self._evening(), rule=self._ruling[1])
        return who_arrives(self._context, changes, seated, self._watchers, evening)

    def _line_up(self, game: AnyGame) -> Lineup:
        roster, most, rule = self._roster, self._seats(game)[-1], self._ruling[1]
        people = sorted(seat for node in self._wishes() for seat in roster.people_of(node))
        bots = [at for at, one in enumerate(roster.holdings) if one.seat.bot and not one.resigned]
        too_old, waiting = self._too_old(), len(self._queue())
        resting = [] if too_old else sorted(self._all_resting().intersection(people))
        people = [seat for seat in people if seat not in resting]
        if too_old:
            host = self._host_as_of_old()
            # A 1.0.0 sits only where the host has a seat, so a host with only bots keeps one.
            free = 0 if host in too_old else most - len(people) - (not roster.people_of(host))
            out, coming = list[int](), min(waiting, max(free, 0))
        elif len(people) + waiting <= most:
            out, coming = [], waiting
        else:
            out, coming = make_room(self._incumbents(people), waiting, most, rule)
        room = max(most - len(people) + len(out) - coming, 0)
        return Lineup(
            game=game.name,
            stay=tuple(sorted({*people, *bots[:room]} - set(out))),
            out=(*out, *resting, *bots[room:]),
            resting=tuple(resting),
            coming=coming,
            rule=rule,
            crowded=len(people) + waiting > most,
            too_old=tuple((roster.people_of(n) or roster.seats_of(n))[0] for n in too_old),
        )

    def _incumbents(self, seats: Sequence[int]) -> list[Incumbent]:
        standings = {fold(one.name): one for one in self._evening().standings}
        won = leaders(self._scores)
        return [
            Incumbent(seat, self._scores[seat], seat in won, its.run, its.games)
            for seat in seats
            for its in [standings[fold(self._roster.names[seat])]]
        ]

    def _host(self, lineup: Lineup) -> int:
        """A node that will play, if any will: one with no seat must leave once it has dealt."""
        if lineup.too_old:
            return self._host_as_of_old()
        roster, coming = self._roster, {one.key for one in self._queue()[: lineup.coming]}

        def plays(node: int) -> bool:
            seats = roster.people_of(node) or roster.seats_of(node)
            return roster.key_of(node) in coming or any(seat in lineup.stay for seat in seats)

        return min(self._wishes(), key=lambda n: (not plays(n), not self._has_bots(n), n))

    def _host_as_of_old(self) -> int:
        return min(self._wishes(), key=lambda node: (not self._has_bots(node), node))

    def _has_bots(self, node: int) -> bool:
        """Such a node hosts if it can, since they may be programs on its machine."""
        return self._roster.people_of(node) != self._roster.seats_of(node)

    def _follow_the_choosers(self) -> None:
        """A node with only bots, or whose people sit out, wants what all the others want."""
        resting = set() if self._too_old() else self._all_resting()
        choosers = [node for node in self._wishes() if set(self._roster.people_of(node)) - resting]
        if self._me not in choosers:
            known = self.known_wishes()
            wishes = {known.get(node) for node in choosers}
            if not choosers:
                wishes = {self.wish} if self.wish else {*known.values()}
            self.wish = wishes.pop() if len(wishes) == 1 else None

    def _check_swaps(self) -> None:
        if too_old := self._too_old():
            raise LanplayError(too_old_to_swap([self._roster.who(node) for node in too_old]))

    def _too_old(self) -> list[int]:
        """A host that was too old put no abilities in the roster, so a status counts as well."""
        seats, held = self._roster.seats, self._roster.seats_of
        return [
            node
            for node, status in self._others().items()
            if status.swap is None and any("swap" not in (seats[s].can or ()) for s in held(node))
        ]

    def _all_resting(self) -> set[int]:
        return self._resting | {
            seat
            for node, status in self._others().items()
            for seat in (status.swap.resting if status.swap else ())
            if seat in self._roster.people_of(node)
        }

    def _evening(self) -> Evening:
        return evening_after(self.before, self._roster.names, self._scores)

    def _queue(self) -> list[WatcherView]:
        return [one for one in self._watchers if one.place]

    def _options(self, game: AnyGame) -> frozenset[str]:
        return self._roster.options if game is self._roster.game else frozenset()

    def _seats(self, game: AnyGame) -> range:
        return game.seats_with(self._options(game))

    def _others(self) -> dict[int, Status]:
        now = self._context.now
        return {p.node: p.status for p in self._peers if p.status and p.in_touch(now)}

    def _wishes(self) -> dict[int, str | None]:
        return {self._me: self.wish, **{node: its.again for node, its in self._others().items()}}
