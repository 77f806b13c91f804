"""One presenter for each pair of eyes: models and events in, views and intents out.

A front end keeps only its cursor, zoom, scrolling, keys and layout. All else about the person's
situation is decided here, once: which page they are on, what they may do, what is staged, and what
they have been asked. It calls `hear` with the node's news and `do` with the person's commands,
carries out the `Outcome` of each, and shows `view()`.

Pages other than the first are imported when they are first needed, which keeps 6 ms off the start.
"""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from lanplay.engine.replay import Replay
from lanplay.node.api import Event, JoinTable, Model, PuzzlesFound, StudyRefused
from lanplay.present.chat import as_heard
from lanplay.present.commands import Act, ChooseSetting, Command
from lanplay.present.page import BasePage, Offer, Offers, Outcome, TableWish, Visit
from lanplay.present.start import StartPage
from lanplay.present.views import (
    ChatLine,
    Description,
    News,
    OpeningView,
    PageView,
    PhonesView,
    QuestionView,
)
from lanplay.table.events import Failed, Notice, Refused, Said
from lanplay.text.phrase import Phrase, sentence

if TYPE_CHECKING:
    from lanplay.present.phones import Phones

CHAT_LINES = 200
_ABOUT_PHONES = ("phones", "next-address", "let-in", "keep-out")


class Presenter:
    def __init__(self, visit: Visit, first: TableWish | Replay | None = None) -> None:
        """With no `first` it begins at the start screen. With a record, it shows only that."""
        self.visit = visit
        self.failure: Phrase | None = None
        """Why the command's own table failed. The front end is to end with this."""
        self._record = first if isinstance(first, Replay) else None
        visit.first = visit.opening = None if isinstance(first, Replay) else first
        self._place = self._where()
        self._page = self._build(self._place[0], after=None)
        self._views: tuple[PageView, ...] = ()
        self._phones: Phones | None = None

    def begin(self) -> Outcome:
        visit = self.visit
        for problem in visit.settings.problems:
            visit.tell(News("notice", problem))
        if visit.first:
            visit.open(visit.first)
        elif self._record is None:
            visit.browse()
        return self._outcome()

    def views(self) -> tuple[PageView, ...]:
        """The page that the model calls for, then any that lie over it."""
        if not self._views:
            self._views = tuple(page.view() for page in self._pages())
        return self._views

    def view(self) -> PageView:
        return self.views()[-1]

    def phones(self) -> PhonesView:
        return self._phones.view() if self._phones else PhonesView()

    def hear(self, model: Model, events: tuple[Event, ...] = ()) -> Outcome:
        visit = self.visit
        visit.model = model
        if model.table or model.sheet:
            visit.opening = None
        self._settle()
        for page in self._pages():
            page.update()
        if model.web and not visit.guest:
            self._with_phones().update()
        for event in events:
            self._tell(event)
            if self._phones:
                self._phones.hear(event)
            for page in self._pages():
                page.hear(event)
        return self._outcome()

    def do(self, command: Command) -> Outcome:
        """Raises `LanplayError`, and then nothing has changed."""
        pages = self._pages()
        if isinstance(command, ChooseSetting):
            self._choose(command)
        elif isinstance(command, Act) and command.action in _ABOUT_PHONES and not self.visit.guest:
            self._with_phones().do(command)
        elif isinstance(command, Act) and command.action in ("yes", "no", "chat"):
            self._page.do(command)  # the table's business goes on beneath a lesson or a replay
        else:
            pages[-1].do(command)
        return self._outcome()

    def describe(self, topic: str, about: str = "", depth: int = -1) -> Description | None:
        """Words for what a page shows. Raises `LanplayError` if `about` is nothing there."""
        return self._pages()[depth].describe(topic, about)

    def _pages(self) -> list[BasePage]:
        return [self._page, *self.visit.asides]

    def _with_phones(self) -> "Phones":
        if self._phones is None:
            from lanplay.present.phones import Phones

            self._phones = Phones(self.visit)
        return self._phones

    def _outcome(self) -> Outcome:
        self._settle()
        outcome, self.visit.out, self._views = self.visit.out, Outcome(), ()
        return outcome

    def _choose(self, choice: ChooseSetting) -> None:
        from lanplay.present.settings import read_setting

        self.visit.choose(choice.key, read_setting(choice.key, choice.value))
        for page in self._pages():
            page.update()

    def _tell(self, event: Event) -> None:
        visit, wanted = self.visit, self.visit.puzzles_wanted
        match event:
            case Notice(text):
                visit.tell(News("notice", text))
            case Refused(reason):
                visit.tell(News("refusal", sentence(reason)))
            case Said(name, said, watching=watching):
                text = as_heard(said)
                number = visit.chat[-1].number + 1 if visit.chat else 1
                visit.chat = (*visit.chat[-CHAT_LINES:], ChatLine(name, text, watching, number))
                told = Phrase("{name} says: {text}", name=name, text=text)
                if watching:
                    told = Phrase("{name}, watching, says: {text}", name=name, text=text)
                visit.tell(News("passing", told))
            case PuzzlesFound(asked, puzzles) if wanted and asked is wanted[0]:
                from lanplay.present.study import pose

                visit.puzzles_wanted = None
                if visit.asides == wanted[1]:
                    pose(visit, puzzles)
            case StudyRefused(asked, reason) if wanted and asked is wanted[0]:
                visit.puzzles_wanted = None
                visit.tell(News("refusal", reason))
            case Failed(reason, needs_code) if needs_code and isinstance(visit.opening, JoinTable):
                visit.code_needed = reason
            case Failed(reason, may_watch=True) if isinstance(visit.opening, JoinTable):
                visit.no_seat = reason
            case Failed(reason) if visit.first:
                self.failure = reason
            case Failed(reason):
                visit.tell(News("failure", reason))
                visit.browse()

    def _where(self) -> tuple[str, bytes]:
        visit, table = self.visit, self.visit.model.table
        if self._record:
            return "record", b""
        if visit.model.sheet:
            return "sheet", visit.model.sheet.id
        if visit.needs_names:
            return "new-sheet", b""
        if table is None:
            # A party is without a table for a moment, when the phone that had its node goes.
            awaited = visit.opening or visit.first or visit.guest or visit.model.party
            return "opening" if awaited else "start", b""
        return "game" if table.play else "lobby", table.id

    def _settle(self) -> None:
        place = self._where()
        if place != self._place:
            before, self._place = self._place[0], place
            self.visit.asides.clear()
            self.visit.puzzles_wanted = None
            self._page = self._build(place[0], after=before)

    def _build(self, kind: str, after: str | None) -> BasePage:
        if kind == "start":
            return StartPage(self.visit)
        if kind == "opening":
            return _OpeningPage(self)
        if kind == "lobby":
            from lanplay.present.lobby import LobbyPage

            return LobbyPage(self.visit, rematch=after == "game")
        if kind == "game":
            from lanplay.present.playing import GamePage

            return GamePage(self.visit)
        if kind == "sheet":
            from lanplay.present.sheet import SheetPage

            return SheetPage(self.visit)
        if kind == "new-sheet":
            from lanplay.present.new_sheet import NewSheetPage

            return NewSheetPage(self.visit)
        from lanplay.present.history import History
        from lanplay.present.replay import ReplayPage

        assert self._record
        return ReplayPage(self.visit, History.of_replay(self._record))


class _OpeningPage(BasePage):
    def __init__(self, presenter: Presenter) -> None:
        super().__init__(presenter.visit)
        self._presenter = presenter

    def view(self) -> OpeningView:
        visit = self.visit
        status = Phrase("Looking for the table...") if visit.model.searching else None
        why = visit.code_needed
        if why and isinstance(visit.opening, JoinTable) and not visit.opening.code:
            why = Phrase("That table is private. Ask its host for the code.")  # and not for a flag
        wait = QuestionView(
            "wait",
            Phrase("There is no seat for you just now. Watch, and wait for the next one?"),
            Phrase("Watch and wait"),
            Phrase("Leave"),
        )
        question = wait if visit.no_seat else None
        return OpeningView(
            status=status,
            code_needed=why,
            obstacles=visit.model.obstacles,
            question=question,
            actions=self.actions(),
        )

    def offers(self) -> Offers:
        visit, wish = self.visit, self.visit.opening
        if visit.no_seat and isinstance(wish, JoinTable):
            waiting = replace(wish, people=(), watchers=wish.people, waits=True)
            leave = Offer(self._give_up)
            return {"yes": Offer(lambda _: visit.open(waiting)), "no": leave, "leave": leave}
        if visit.code_needed is None or not isinstance(wish, JoinTable):
            return {"leave": Offer(lambda _: visit.browse())}
        return {
            "code": Offer(lambda act: visit.open(replace(wish, code=act.text))),
            "leave": Offer(self._give_up),
        }

    def _give_up(self, _: Act) -> None:
        if self.visit.first:
            self._presenter.failure = self.visit.code_needed or self.visit.no_seat
        else:
            self.visit.browse()
