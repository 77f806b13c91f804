"""One browser: its presenter, and the frames that it has yet to fetch."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import trio
from msgspec.structs import replace

from lanplay.node.api import (
    AskRatings,
    Browse,
    Consult,
    Event,
    FindPuzzles,
    Hinted,
    Intent,
    Model,
    Recall,
    ReviewGame,
)
from lanplay.node.sheet_api import OpenSheet, SheetChange
from lanplay.present.commands import ChooseSetting, Command
from lanplay.present.game import PresentedGames
from lanplay.present.page import NOT_HERE, Outcome, Visit
from lanplay.present.presenter import Presenter
from lanplay.present.views import GameView, News
from lanplay.store.choices import Settings
from lanplay.store.ids import game_id
from lanplay.table import intents
from lanplay.table.events import Failed, Notice, Refused
from lanplay.table.view import TableView, WatcherView
from lanplay.text.errors import LanplayError
from lanplay.text.languages import read_language
from lanplay.text.phrase import Phrase, sentence
from lanplay.web.frames import Frame, OnTheBench, Stage, signer_of, spoken_by
from lanplay.web.keypads import is_for_a_sheet
from lanplay.web.lexicon import lexicon_of
from lanplay.web.requests import Enter

_NEWS_KEPT = 12
_HINT_SECONDS = 5.0
_SETTINGS = ("language", "points", "view")

log = logging.getLogger(__name__)


class Viewer:
    """Known by its ticket's hash. It is an onlooker until it is given a seat's node to speak to."""

    def __init__(
        self, hashed: bytes, games: PresentedGames, send: Callable[[Intent], None]
    ) -> None:
        self.hashed, self._games, self.send = hashed, games, send
        self.tab = self.address = self.invitation = ""
        self.tv = self.watches = self.sitting = self.kept = False
        self.let_in: bytes | None = None
        """The private table that it may see, whatever becomes of that table's code."""
        self.displaced: int | None = None
        """The epoch under which its seat went to another computer."""
        self.forgotten = False
        """It must enter again."""
        self.seen = trio.current_time()
        self.unknown_since: float | None = None
        """When it entered with a ticket that had no seat here."""
        self.version = self.done = self.fetched = self.epoch = 0
        self._changed = trio.Event()
        self._accepted = "en"
        self.worded = 0
        """The version that first had this language."""
        self._ended: int | None = None
        """The version that first had the end."""
        self._hint_asked = float("-inf")
        self._news: deque[tuple[int, News]] = deque(maxlen=_NEWS_KEPT)
        self.table: TableView | None = None
        self.sheet: OpenSheet | None = None
        self._presenter = Presenter(Visit(games, (), Settings(), time.time, guest=True))

    @property
    def name(self) -> str | None:
        """In its seat, if it has one."""
        seats = self.table.seats if self.table else ()
        return next((seat.name for seat in seats if seat.mine and not seat.bot), None)

    @property
    def _bench(self) -> Sequence[WatcherView]:
        return self.table.bench if self.table else ()

    @property
    def language(self) -> str:
        return read_language(self._presenter.visit.settings.language) or self._accepted

    @property
    def absent_for(self) -> float:
        return trio.current_time() - self.seen

    @property
    def has_the_end(self) -> bool:
        return self._ended is not None and self.fetched >= self._ended

    def enter(self, enter: Enter, address: str, accepted: str) -> None:
        self.tab, self.address, self.tv, self._accepted = enter.tab, address, enter.tv, accepted
        self.invitation, self.epoch = enter.invitation or self.invitation, enter.epoch
        self.done, self.displaced, self.seen = 0, None, trio.current_time()
        self.watches = self.table is not None and self.table.play is not None
        with self._presenting():
            self._presenter.do(ChooseSetting("language", read_language(enter.language) or "auto"))
            self._presenter.do(ChooseSetting("points", enter.points))
            self._presenter.do(ChooseSetting("view", enter.view))
        self._news.clear()
        self.bump()
        self.worded = self.version

    def turn_to(self, send: Callable[[Intent], None]) -> None:
        """To a seat, or from one. Nothing that was shown or staged comes along."""
        self.send, self.table, self._ended = send, None, None
        self._begin_afresh()

    def hear(self, table: TableView | None, events: Sequence[Event] = ()) -> None:
        table = table and replace(table, code=None, pages=())
        events = [one for one in events if not (isinstance(one, Notice | Failed) and one.local)]
        if any(isinstance(event, Hinted | Refused) for event in events):
            self._hint_asked = float("-inf")
        if table == self.table and not events:
            return
        self.table = table
        with self._presenting():
            self._carry_out(self._present(events))
        play = table and table.play
        self.watches = table is not None and (self.watches or play is not None)
        self._ended = (self._ended or self.version) if play and play.public.finished else None

    def follow(self, sheet: OpenSheet | None, events: Sequence[Event] = ()) -> None:
        """A score sheet, in place of a table."""
        if sheet is self.sheet and not (sheet and events):
            return
        self.sheet, self.table, self.watches = sheet, None, False
        with self._presenting():
            self._carry_out(self._present(events))
        self._ended = (self._ended or self.version) if sheet and sheet.sheet.finished else None

    def do(self, command: Command) -> None:
        if self.sheet and not is_for_a_sheet(command, self.tv):
            self.refuse(NOT_HERE)
            return
        if isinstance(command, ChooseSetting) and command.key not in _SETTINGS:
            self.refuse(NOT_HERE)
            return
        language = self.language
        with self._presenting():
            self._carry_out(self._presenter.do(command))
        if self.language != language:
            self.worded = self.version

    def approve(self, proposal: bytes) -> None:
        self.version += 1  # with no poll woken: the entry is about to make a frame of its own
        if self.table and self.table.play and self.table.play.phone:
            self.send(intents.Approve(proposal))

    def describe(self, topic: str, about: str) -> tuple[Phrase, ...]:
        with self._presenting():
            try:
                told = self._presenter.describe(topic, about)
            except LanplayError as error:
                return (sentence(error.phrase),)
            return told.lines if told else ()
        return ()

    def tell(self, news: News) -> None:
        self.bump()
        self._news.append((self.version, news))

    def refuse(self, reason: Phrase) -> None:
        self.tell(News("refusal", sentence(reason)))

    def bump(self) -> None:
        self.version += 1
        self._changed.set()
        self._changed = trio.Event()

    async def changed(self) -> None:
        await self._changed.wait()

    def frame(self, after: int, build: str, may_sit: bool) -> Frame:
        with self._presenting():
            return self._frame(after, build, may_sit)
        return self._frame(after, build, may_sit)

    @contextmanager
    def _presenting(self) -> Iterator[None]:
        """A presenter's fault, even in a node's own task, costs only what this browser staged."""
        try:
            yield
        except LanplayError as error:
            self.refuse(error.phrase)
        except Exception:
            log.exception("a page's presenter failed")
            self._begin_afresh()
            try:
                self._present(())
            except Exception:
                self.table = self.sheet = None
                self._begin_afresh()

    def _present(self, events: Sequence[Event]) -> Outcome:
        name = self.name
        self._presenter.visit.people = () if name is None else (intents.Person(name),)
        return self._presenter.hear(Model(table=self.table, sheet=self.sheet), tuple(events))

    def _begin_afresh(self) -> None:
        visit = self._presenter.visit
        fresh = Visit(self._games, (), visit.settings, time.time, guest=True)
        fresh.chat = visit.chat
        self._presenter = Presenter(fresh)
        self.bump()

    def _frame(self, after: int, build: str, may_sit: bool) -> Frame:
        table, you = self.table, self.name
        play = table and table.play
        return Frame(
            version=self.version,
            done=self.done,
            build=build,
            state=self._stage(you is not None, may_sit),
            language=self.language,
            lexicon=lexicon_of(self._games) if after < self.worded else None,
            table=game_id(table.id) if table else "",
            depth=play.depth if play else 0,
            you=you,
            bench=next((OnTheBench(one.name, one.place) for one in self._bench), None),
            kept=self.kept,
            views=self._presenter.views() if table or self.sheet else (),
            news=tuple(news for version, news in self._news if version > after),
            spoken=spoken_by(self._presenter),
            signer=signer_of(play.phone, self._presenter) if play and play.phone else None,
        )

    def _stage(self, seated: bool, may_sit: bool) -> Stage:
        view = self._presenter.views()[0]
        if self.sitting and not (seated or self._bench):
            return "opening"
        if self.sheet:
            return "over" if self.sheet.sheet.finished else "watching" if self.tv else "your-turn"
        if self.table is None:
            return "idle"
        if not isinstance(view, GameView):
            if seated or self.tv:
                return "lobby"
            return "join" if may_sit and not (self.watches or self._bench) else "watching"
        if view.kind == "end":
            return "over"
        if not seated:
            return "watching"
        return "your-turn" if view.my_turn and not view.sent else "waiting"

    def _carry_out(self, outcome: Outcome) -> None:
        self.bump()
        self._news.extend((self.version, news) for news in outcome.news)
        for intent in outcome.intents:
            if not self._may_send(intent):
                log.warning("a page's presenter asked for %s", type(intent).__name__)
            elif not isinstance(intent, intents.AskHint):
                self.send(intent)
            elif trio.current_time() - self._hint_asked > _HINT_SECONDS:  # one thinks at a time
                self._hint_asked = trio.current_time()
                self.send(intent)

    def _may_send(self, intent: Intent) -> bool:
        """A guest's presenter asks for nothing else. This is a second lock on the same door."""
        match intent:
            case Recall(table):
                return self._ended is not None and self.table is not None and table == self.table.id
            case FindPuzzles(_, replay):
                return replay is not None
            case AskRatings(names):
                seated = {seat.name for seat in self.table.seats} if self.table else set()
                return self.name is not None and names is not None and set(names) <= seated
            case Consult():
                return self._ended is not None
            case SheetChange(sheet):
                return self.sheet is not None and sheet == self.sheet.id and not self.tv
            case intents.AddBot(bot):
                return bot.isalnum()
            case intents.Choose():
                return intent.private is None
            case intents.AddPerson() | intents.SeatPhone() | intents.LeaveBench():
                return False
        return isinstance(intent, Browse | ReviewGame | intents.TableIntent)
