"""A game at a table, from its first move to the rematch."""

from msgspec.structs import replace

from lanplay.engine.record import Record
from lanplay.engine.replay import replay
from lanplay.node.api import Event, Hinted, Recall, Recalled
from lanplay.present import parting, seat_terms, standings, table_words
from lanplay.present.board_page import BoardPage
from lanplay.present.commands import Act
from lanplay.present.company import company, company_offers
from lanplay.present.game import AnyScene, GameScene
from lanplay.present.history import History, public_record
from lanplay.present.page import Offer, Offers, Visit, read_number
from lanplay.present.questions import Questions, awaits_an_answer
from lanplay.present.replay import ReplayPage, look_back
from lanplay.present.study import try_a_move
from lanplay.present.turns import TurnKeeper
from lanplay.present.views import ClockView, GameView, News
from lanplay.store.ids import game_id
from lanplay.table import events, intents
from lanplay.table.view import PlayView, TableView
from lanplay.text.errors import LanplayError
from lanplay.text.names import shown_table_name
from lanplay.text.phrase import Phrase, joined


class GamePage(BoardPage):
    table: TableView
    state: PlayView

    def __init__(self, visit: Visit) -> None:
        self._read(visit)
        super().__init__(visit, self.table.game, self._scene(None))
        self._turns, self._questions = TurnKeeper(), Questions()
        self._curtain = self._is_asked = False
        self._calls = 0
        self._wishes: list[Phrase] = []
        self._began = visit.clock()
        """When this turn did."""
        self._wanted: Act | None = None
        """What is waiting for the game's record."""
        self.update()

    def update(self) -> None:
        self._read(self.visit)
        play = self.state
        was_asked, self._is_asked = self._is_asked, awaits_an_answer(play)
        is_newly_asked = self._is_asked and not was_asked
        if begun := self._turns.update(play):
            self._began = self.visit.clock()
            self._curtain = self._hides_hands() and play.mover is not None
        self._curtain &= self._hides_hands()
        self._calls += (begun and play.mover is not None) or is_newly_asked
        if is_newly_asked:
            self._questions.drop_own()
        self._questions.update(play)
        self._tell_of_wishes()
        # At a shared keyboard "you" is the mover, and between their turns nobody.
        own = next(iter(play.views)) if len(play.views) == 1 else play.mover
        self.show(self._scene(None if self._curtain else own))

    def hear(self, event: Event) -> None:
        self._turns.hear(event)
        tell, scene = self.visit.tell, self.scene
        match event:
            case events.Moved(_, turn, earlier=False):
                if self._hides_hands() and turn.seat in self.state.views:
                    tell(News("hide", joined([])))
                heard = scene if len(self.state.views) == 1 else self.as_chosen(self._scene(None))
                is_told = heard.is_you(turn.seat) and not scene.simple
                drew = self.presenter.drew(turn, scene.view) if is_told else None
                tell(News("move", joined([standings.spoken(self.presenter, turn, heard), drew])))
                self.celebrate(turn)
            case events.Ended(_, winners) if scene.view.finished:
                cheer = Phrase("A tie!") if len(winners) > 1 else standings.verdict(scene)
                tell(News("cheer", cheer))
            case events.Rewound():
                self._draw_curtain()
                tell(News("notice", table_words.event_told(event, scene.names)))
            case events.Reseated() | events.LastRound():
                if isinstance(event, events.Reseated) and event.seat in self.state.views:
                    self._draw_curtain()
                if told := parting.change_told(event, self.state):
                    tell(News("notice", told))
            case events.HintUsed(name) if self._is_only_person(name) or scene.view.finished:
                pass
            case events.Back(seat) if self.table.seats[seat].mine:
                pass
            case events.Away() | events.Back() | events.StoodIn() | events.HintUsed():
                tell(News("passing", table_words.event_told(event, scene.names)))
            case events.Overdue(seat) if seat == self.state.mover:
                tell(
                    News(
                        "nudge",
                        Phrase("The others are waiting for your move, {name}.", name=scene.mover),
                    )
                )
            case events.Overdue(seat):
                tell(
                    News(
                        "passing", Phrase("{name} is past the turn clock.", name=scene.names[seat])
                    )
                )
            case Hinted(turn, move, reasons) if scene.my_turn and turn == self._turns.number:
                self.suggest(move, self.presenter.explain(reasons))
            case Recalled(record) if self._wanted:
                wanted, self._wanted = self._wanted, None
                try:
                    self._go_over(record, wanted)
                except LanplayError as error:
                    tell(News("refusal", error.phrase))

    def view(self) -> GameView:
        table, play, title = self.table, self.state, self.game.title
        seats = table_words.seat_rows(table, self.visit.games, ())
        is_asked_to_join = any(split.open for split in play.splits)
        differences = () if is_asked_to_join else play.differences
        view = self.board_view("end" if play.public.finished else "game", seats)
        news = None if play.public.finished else self.presenter.banner(self.scene)
        banners = [one for one in (parting.last_round(play), news) if one]
        held_up = (table_words.held_up(each, table) for each in differences)
        if result := view.result:
            result = replace(result, reason=parting.why_it_ended(table, play, result.reason))
        return replace(
            view,
            result=result,
            seat_prompt=self._parting().prompt() if play.views else None,
            id=game_id(table.id),
            table=shown_table_name(table.name),
            moment=self._turns.moment,
            calls=self._calls,
            sent=self._turns.is_sent,
            clock=self._clock(),
            watching=not play.views,
            shared=len(play.views) > 1,
            curtain=self._curtain,
            banner=joined(banners) if banners else None,
            waiting=table.waiting and table_words.waiting_for(table.waiting, title),
            held_up=(*self.visit.model.obstacles, *held_up, *parting.under_way(table, play)),
            company=company(table, self.visit.games),
            question=self._questions.view(),
            asked=self._is_asked,
            code=Phrase("To watch, others need the code {code}.", code=table.code)
            if table.code
            else None,
            terms=seat_terms.told(table),
            chat=self.visit.chat,
            party=self.visit.model.party,
        )

    def offers(self) -> Offers:
        table, play, send = self.table, self.state, self.visit.send
        over, awaited = play.public.finished, play.waiting_for
        no_hint = None if table.hints else Phrase("The host has switched hints off at this table.")
        if table.hints and "hints" in self.scene.without:
            no_hint = Phrase("The host has switched hints off for your seat.")
        nothing_to_take = Phrase("You have no move that can be taken back just now.")
        no_rematch = Phrase("The players choose what is next.") if table.watching else None
        no_review = None if over else Phrase("The review comes once the game is over.")
        no_curtain = None if self._curtain else Phrase("Nothing is hidden.")
        company = any(not seat.mine and seat.away is None for seat in table.seats)
        missed = over and company and not table.watching
        lesson: Offers = {"learn": self.lesson_offer(self.game.name)} if self.visit.guest else {}
        return {
            **lesson,
            **company_offers(self.visit, table),
            **self._parting().offers(),
            "yes": Offer(self._answer),
            "no": Offer(self._answer),
            "lift-curtain": Offer(self._lift, refused=no_curtain),
            "hint": Offer(
                lambda _: send(intents.AskHint()), refused=self.why_not_move() or no_hint
            ),
            "look-back": Offer(self._look_back),
            "review": Offer(self._look_back, refused=no_review),
            "try": Offer(self._look_back, refused=no_review),
            "puzzles": Offer(self._look_back, refused=no_review),
            "ratings": self.ratings_offer(),
            "chat": self.chat_offer(),
            "take-back": Offer(
                lambda _: send(intents.AskTakeBack(play.take_back_to or 0)),
                Phrase("Ask to take back my last move"),
                nothing_to_take if play.take_back_to is None or play.take_back else None,
            ),
            "stand-in": Offer(
                self._call_stand_in,
                Phrase("Let a bot play for {name}", name=awaited or ""),
                None if awaited else Phrase("The table is not waiting for anyone else."),
            ),
            "join-line": Offer(
                self._reopen_split,
                Phrase("Join the other line of play"),
                None if play.splits else Phrase("There is no other line of play."),
            ),
            "rematch": Offer(
                self._rematch, refused=no_rematch if over else Phrase("Finish this game first.")
            ),
            "leave": Offer(
                lambda _: self.visit.browse(),
                Phrase("Leave"),
                warning=Phrase("The others may want to play again.") if missed else None,
            ),
        }

    def why_not_move(self) -> Phrase | None:
        play, scene = self.state, self.scene
        if play.public.finished:
            return Phrase("The game is over.")
        if not play.views:
            return Phrase("You are watching this game.")
        if self._curtain:
            return Phrase("Pass the keyboard to {name} first.", name=scene.mover)
        if not scene.my_turn and play.public.turn == scene.seat:
            return Phrase("You cannot move just yet.")
        return super().why_not_move()

    def why_not_stage(self) -> Phrase | None:
        return self.why_not_move() if self.state.public.finished else super().why_not_stage()

    def play(self, move: str, turn: int) -> None:
        # A key that was pressed before this turn was on the screen is dropped.
        if turn == self._turns.number and (intent := self._turns.submit(move, turn)):
            self.visit.send(intent)

    def _read(self, visit: Visit) -> None:
        table = visit.model.table
        assert table
        assert table.play
        self.table, self.state = table, table.play
        if visit.model.party and table.play.views:  # its node is a phone's, and so is that hand
            self.state = PlayView(public=table.play.public, views={}, turns=table.play.turns)

    def _scene(self, seat: int | None) -> AnyScene:
        play, names = self.state, table_words.names_of(self.table)
        view = play.public if seat is None else play.views[seat]
        my_turn = seat is not None and seat == play.mover
        without = seat_terms.withheld(self.table, seat)
        return GameScene(view, names, play.turns, seat, my_turn, without=without)

    def _tell_of_wishes(self) -> None:
        """To someone whose review or puzzle hides the result, where they would see them."""
        if not self.state.public.finished:
            return
        seats = table_words.seat_rows(self.table, self.visit.games, ())
        known, self._wishes = self._wishes, table_words.wishes([s for s in seats if not s.mine])
        if self.visit.asides and (fresh := [one for one in self._wishes if one not in known]):
            self.visit.tell(News("notice", joined(fresh)))

    def _clock(self) -> ClockView | None:
        allowed, public = self.table.clock, self.state.public
        if not allowed or public.finished or self.table.seats[public.turn].bot:
            return None
        return ClockView(allowed, round(allowed - (self.visit.clock() - self._began)))

    def _hides_hands(self) -> bool:
        return len(self.state.views) > 1 and self.presenter.secret_hands

    def _draw_curtain(self) -> None:
        if self._hides_hands():
            self._curtain = self.state.mover is not None
            self.update()
            self.visit.tell(News("hide", joined([])))

    def _parting(self) -> parting.Parting:
        return parting.Parting(self.visit, self.table, self.state, self._questions)

    def _is_only_person(self, name: str) -> bool:
        return [seat.name for seat in self.table.seats if seat.mine and not seat.bot] == [name]

    def _lift(self, _: Act) -> None:
        self._curtain = False
        self.update()

    def _answer(self, act: Act) -> None:
        if intent := self._questions.answer(act.action == "yes", act.target):
            self.visit.send(intent)
        self._questions.update(self.state)

    def _call_stand_in(self, act: Act) -> None:
        """At once for someone who is away. For one who is here, it becomes a question."""
        play = self.state
        if act.target not in ("", str(self._turns.moment)):
            raise LanplayError(Phrase("The game has moved on since you chose that. Look again."))
        if any(seat.name == play.waiting_for and seat.away is None for seat in self.table.seats):
            self._questions.confirm_stand_in(play)
            self._questions.update(play)
        else:
            self.visit.send(intents.CallStandIn(play.waiting_for))

    def _reopen_split(self, _: Act) -> None:
        self._questions.reopen(self.state.splits[0])
        self._questions.update(self.state)

    def _rematch(self, act: Act) -> None:
        """The target is a game, or `other`, or nothing for the same again."""
        wanted = act.target or self.game.name
        if wanted == "other":
            wanted = table_words.next_game(self.visit.games, self.game.name)
        self.visit.send(intents.Again(self.game_named(wanted)))

    def _look_back(self, act: Act) -> None:
        """The target `start` begins there, and not at the last move."""
        table, play = self.table, self.state
        if not play.public.finished:
            at = 0 if act.target == "start" else max(len(play.turns) - 1, 0)
            self.visit.asides.append(ReplayPage(self.visit, History.of_table(table, play), at))
            return
        self._wanted = act
        if table.watching:
            self.hear(Recalled(public_record(table, play)))
        else:
            self.visit.send(Recall(table.id))

    def _go_over(self, record: Record, wanted: Act) -> None:
        if wanted.action == "try":
            try_a_move(self.visit, replay(record), read_number(wanted.target, len(record.lines)))
        elif wanted.action == "puzzles":
            self.visit.find_puzzles(replay(record))
        else:
            at = 0 if wanted.target == "start" else len(record.lines) - 1
            look_back(self.visit, record, at, review=wanted.action == "review")
