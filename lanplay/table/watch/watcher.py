"""Following a table without a seat: one player's scenes, replayed on public facts."""

from collections.abc import Mapping, Sequence

from msgspec import UNSET
from msgspec.structs import replace

from lanplay.engine.game import AnyGame, Setup
from lanplay.engine.replay import take_turn
from lanplay.table.announcer import Announcer
from lanplay.table.context import AWAY_AFTER, Heartbeat, TableContext
from lanplay.table.evening import evening_after, evening_before, tally_of
from lanplay.table.events import HintUsed, Said, Seated, Started
from lanplay.table.lobby.guest import FIRST_WORD_WITHIN, HOST_GONE, HOST_GONE_AFTER
from lanplay.table.lobby.plan import Invitation, TakenSeat
from lanplay.table.log import ENTRIES_BY_A_NODE, Step
from lanplay.table.opening import find_game, game_options, head_starts_of, read_names
from lanplay.table.phase import Phase, TableLost
from lanplay.table.refusals import explain
from lanplay.table.term_names import RESEATED, STOPPED
from lanplay.table.view import (
    Difference,
    PlayView,
    SeatTerms,
    SeatView,
    TableView,
    Waiting,
    WatcherView,
)
from lanplay.table.watch.bench import (
    lineup_view,
    listed_watchers,
    own_bench,
    own_views,
    take_places,
    who_arrives,
)
from lanplay.table.watch.taking_a_seat import membership_for
from lanplay.table.watch.words import TOO_OLD_FOR_WATCHERS
from lanplay.table.wire.codec import BadMessage
from lanplay.table.wire.messages import (
    MOST_GRANTS,
    Aside,
    Changes,
    Evening,
    Heard,
    Message,
    PublicMove,
    PublicSeat,
    Refusal,
    Scene,
    Sequel,
    Watch,
    Welcoming,
    Whereabouts,
)
from lanplay.text.errors import LanplayError
from lanplay.text.names import shorten
from lanplay.text.phrase import Phrase
from lanplay.text.typed import clean

_DIRECTS_CALLERS_FOR = 15.0


def retell(heard: Heard | Aside) -> Said | HintUsed:
    name = shorten(heard.name)
    if isinstance(heard, Aside):
        return Said(name, clean(heard.text), watching=True)
    return HintUsed(name) if heard.hint else Said(name, clean(heard.text))


def _terms(seat: PublicSeat) -> SeatTerms:
    return SeatTerms(seat.head_start or 0, frozenset(seat.without or ()), seat.hints or 0)


def _resigned(seat: PublicSeat) -> str | None:
    return shorten(seat.resigned) if seat.resigned else None


class Watcher(Phase):
    has_seat = False

    def __init__(self, context: TableContext, source: bytes, patient: bool = False) -> None:
        """A `patient` one knows that the game has begun, and waits for its players to turn up."""
        super().__init__(context)
        self._patient = patient
        self._nodes: dict[bytes, tuple[str, ...]] = {source: ()}
        self._source: bytes | None = None
        self._too_old: set[bytes] = set()
        """The nodes that would not tell the others who is watching here."""
        self._heard = self._began = context.now
        self._incoming: list[PublicMove] = []
        self._scene: Scene | None = None
        self._names: tuple[str, ...] = ()
        self._deal: Step | None = None
        self._state: object = None
        self._taken: TakenSeat | None = None
        self._announcer = Announcer(context)
        self._heartbeat = Heartbeat()

    def recall(self, scenes: Sequence[Scene], nodes: Sequence[Whereabouts]) -> None:
        """Begins from what this computer knows already, until one of these nodes tells more."""
        self._nodes = {node.key: node.addresses for node in nodes}
        for scene in scenes:
            self._take(replace(scene, nodes=()))

    @property
    def answers_calls(self) -> bool:
        """A rematch's host with no seat is called by watchers who were too slow for its lobby."""
        is_recent = self.context.now - self._began < _DIRECTS_CALLERS_FOR
        return is_recent and self.evening().games > 0

    def evening(self) -> Evening:
        return evening_before(self.context, (self._scene and self._scene.evening) or None)

    def say_aside(self, aside: Aside) -> bool:
        if self._source is None or self._source not in self.context.links:
            raise LanplayError(Phrase("The players cannot be reached just now."))
        if self._source in self._too_old:
            raise LanplayError(TOO_OLD_FOR_WATCHERS)
        self.context.send([self._source], aside)
        return True

    def with_play(self, scene: Scene) -> Scene:
        nodes = tuple(Whereabouts(*node) for node in self._nodes.items())
        return replace(scene, nodes=nodes, seatless=True)

    def is_done(self) -> bool:
        return self._scene is not None and self._scene.state is not None

    def next_table(self) -> Invitation | TakenSeat | None:
        """Where the players have gone on to, if they play again and anyone is here to follow."""
        if self._taken is not None:
            return self._taken
        context, scene, final = self.context, self._scene, self._final()
        waits = any(one.place for one in context.membership.bench)
        if scene is None or (context.policy.unattended and not waits):
            return None
        if scene.first is None:
            return self._free_seat(scene)
        if final is None or not (scene.sequel and scene.sequel_host):
            return None
        evening = evening_after(self.evening(), self._names, final)
        changes = scene.sequel.changes or Changes()
        arrival = who_arrives(context, changes, {}, self._watchers_in(scene), evening)
        addresses = self._nodes.get(scene.sequel_host, ())
        return Invitation(scene.sequel, scene.sequel_host, addresses, arrival)

    def _free_seat(self, scene: Scene) -> Invitation | None:
        """For the head of the queue, in a lobby. A rematch's seats are all spoken for."""
        context, source, watchers = self.context, self._source, self._watchers_in(scene)
        called = watchers[: max(scene.capacity - len(scene.seats), 0)]
        come = tuple((one.key, one.place) for one in called if one.mine and one.place)
        if not come or source not in context.links or scene.nodes or self.evening().games:
            return None
        assert source is not None
        here = Sequel(context.membership.table, source, 0, context.membership.code)
        arrival = who_arrives(context, Changes(come=come), {}, watchers, None)
        return Invitation(here, source, (), arrival)

    def _final(self) -> Sequence[int] | None:
        """The scores, once the game is over."""
        if self._scene is None or not self.is_done():
            return None
        scores: Sequence[int] = self._game(self._scene).view(self._state, None).scores
        return scores

    def _watchers_in(self, scene: Scene) -> tuple[WatcherView, ...]:
        return listed_watchers(self.context, scene.watchers or (), self._names)

    def linked(self, peer: bytes) -> None:
        source = self._source
        if peer not in self._nodes:
            return
        if source is not None and source in self.context.links and peer != source:
            if peer not in self._worth_trying():
                self.context.drop(peer)
                return
            self.context.drop(source)
        self._source, self._incoming = peer, []
        self._heartbeat.hurry()

    def receive(self, peer: bytes, message: Message) -> None:
        if isinstance(message, Scene):
            self._heard = self.context.now
            self._take(message)
            if message.watchers is UNSET:
                self._too_old.add(peer)
            if message.seatless and message.nodes:
                self._nodes.pop(peer, None)
            take_places(self.context, message.watchers or ())
        elif isinstance(message, Heard | Aside):
            self.context.emit(retell(message))
        elif isinstance(message, Welcoming) and self._taken is None:
            membership = membership_for(self.context, message)
            self._taken = None if membership is None else TakenSeat(membership)
        elif isinstance(message, Refusal) and self._deal is None:
            raise TableLost(explain(message))

    def settle(self) -> None:
        context = self.context
        patience = FIRST_WORD_WITHIN if self._scene is None else HOST_GONE_AFTER
        is_silent = context.now - self._heard > patience
        if is_silent and self._deal is None and not self._patient:
            raise TableLost(HOST_GONE)
        people = tuple((one.name, one.place) for one in own_bench(context))
        watch = Watch(self.is_done(), people or UNSET)
        if self._source is not None and self._heartbeat.beats(watch, context.now):
            context.send([self._source], watch)

    def wake(self, now: float) -> None:
        self._heard += now - self.context.now

    def leave(self) -> None:
        """Closing the link says it all."""

    def wanted(self) -> Mapping[bytes, tuple[str, ...]]:
        if self._source is not None and self._source in self.context.links:
            return {self._source: self._nodes.get(self._source, ()), **self._worth_trying()}
        return self._nodes

    def is_member(self, peer: bytes) -> bool:
        return peer == self._source

    def card(self, view: TableView) -> None:
        """A watcher takes no calls."""

    def view(self) -> TableView | None:
        scene = self._scene
        if scene is None:
            return None
        game, lost = self._game(scene), self.context.now - self._heard >= AWAY_AFTER
        seats = tuple(
            SeatView(
                name,
                seat.bot,
                away=seat.away,
                covered=seat.covered,
                resigned=_resigned(seat),
                terms=_terms(seat),
            )
            for name, seat in zip(self._names, scene.seats, strict=True)
        )
        waiting: Waiting | None = Waiting("start")
        play = None
        if self._deal is not None:
            apart = (Difference("apart", tuple(map(shorten, scene.apart))),) if scene.apart else ()
            public, turns = game.view(self._state, None), self._announcer.turns
            waiting = None
            play = PlayView(
                public=public,
                views={},
                turns=turns,
                differences=apart,
                depth=len(turns),
                last=scene.last or None,
                stopped=STOPPED in scene.options,
            )
        if lost:
            waiting = Waiting("players-left" if self.is_done() else "players-lost")
        watchers = self._watchers_in(scene)
        return TableView(
            id=self.context.membership.table,
            name=shorten(scene.name),
            game=game,
            options=frozenset(game_options(scene.options)),
            reseated=RESEATED in scene.options,
            hints=False,
            seats=seats,
            capacity=scene.capacity,
            watching=True,
            waiting=waiting,
            play=play,
            watchers=watchers,
            bench=own_views(self.context),
            evening=tally_of(self.evening(), self._names, self._final()),
            lineup=lineup_view(scene.lineup, self._names, watchers) if scene.lineup else None,
            unlisted=bool(self.context.membership.bench) and scene.watchers is UNSET,
        )

    def _worth_trying(self) -> dict[bytes, tuple[str, ...]]:
        """In place of a source that is too old to pass this node's names on."""
        if not self.context.membership.bench or self._source not in self._too_old:
            return {}
        return {key: at for key, at in self._nodes.items() if key not in self._too_old}

    def _take(self, scene: Scene) -> None:
        if scene.keep > min(len(self._incoming), ENTRIES_BY_A_NODE * len(scene.seats)):
            raise BadMessage("a scene follows moves that were never sent")
        self._incoming[scene.keep :] = scene.moves
        if not scene.more:
            self._adopt(scene)

    def _game(self, scene: Scene) -> AnyGame:
        try:
            return find_game(
                self.context.catalogue, scene.game, scene.rules, game_options(scene.options)
            )
        except LanplayError as error:
            raise TableLost(error.phrase) from None

    def _adopt(self, scene: Scene) -> None:
        game, names = self._game(scene), read_names([seat.name for seat in scene.seats])
        old = self._scene
        begun = old is not None and old.first is not None
        if old and begun:
            is_renamed = RESEATED in (*old.options, *scene.options)
            same_seats = len(names) == len(self._names) if is_renamed else names == self._names
            if not same_seats or (scene.game, scene.first) != (old.game, old.first):
                raise BadMessage("a scene is of another game")
        next_up = scene.lineup
        named = (*next_up.stay, *next_up.out, *next_up.resting, *next_up.too_old) if next_up else ()
        if any(seat >= len(names) for seat in named):
            raise BadMessage("a scene lines up an empty seat")
        if scene.first is None and scene.state is not None:
            raise BadMessage("a scene ends a game that has not begun")
        if old is None and scene.first is None:
            self.context.emit(Seated())
        if scene.first is not None:
            try:
                self._play(game, scene, scene.first, names)
            except LanplayError as error:
                raise BadMessage(f"a scene breaks a rule: {error}") from None
        self._scene, self._names = scene, names
        if len(self._nodes) <= len(names) + MOST_GRANTS * (RESEATED in scene.options):
            self._nodes |= {node.key: node.addresses for node in scene.nodes}

    def _play(self, game: AnyGame, scene: Scene, first: int, names: tuple[str, ...]) -> None:
        game.check_seats(len(names), scene.options)
        if first >= len(names):
            raise BadMessage("a scene starts with an empty seat")
        options = frozenset(scene.options).intersection(game.options)
        setup = Setup(len(names), options, first=first, head_starts=head_starts_of(scene.seats))
        deal = self._deal or Step(0, game.start(setup), b"")
        last, announcer = deal, self._announcer
        for number, public in enumerate(self._incoming, 1):
            known = announcer.steps[number - 1] if number <= len(announcer.steps) else None
            if known is not None and known.before is last and known.text == public.move:
                last = known
            else:
                move = game.read_move(public.move)
                state, turn = take_turn(game, last.state, move, public.stand_in)
                last = Step(number, state, b"", before=last, turn=turn, text=public.move)
        if STOPPED in scene.options:
            last = last.stopped(game)
        if last.state.finished != (scene.state is not None):
            raise BadMessage("a scene's end does not match its moves")
        self._state = game.with_hand(last.state, scene.shown) if scene.shown else last.state
        if self._deal is None:
            self.context.emit(Started(names))
        announcer.reach(last, earlier=self._deal is None)
        announcer.seat(names, [_resigned(seat) for seat in scene.seats])
        announcer.stop_after(scene.last or None)
        self._deal = deal
        if scene.state is not None:
            announcer.end(last, scene.state)
        else:
            seats = list(enumerate(scene.seats))
            announcer.cover(index for index, seat in seats if seat.covered)
            announcer.attend([index for index, seat in seats if seat.away is not None])
