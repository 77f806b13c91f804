"""A page is one place where a person can be. Pages share a `Visit`, and speak only through it."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from msgspec import Struct, field
from msgspec.structs import replace

from lanplay.engine.replay import Replay
from lanplay.node.api import (
    Browse,
    Event,
    FindPuzzles,
    HostTable,
    Intent,
    JoinTable,
    Model,
    ResumeTable,
)
from lanplay.node.sheet_api import KeepScore
from lanplay.present.commands import Act, ActionId, Command
from lanplay.present.views import Action, ChatLine, Description, News, PageView
from lanplay.store.choices import Settings
from lanplay.table.intents import Person, Say
from lanplay.table.watch.words import TOO_OLD_FOR_WATCHERS
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase
from lanplay.text.typed import clean, quoted

if TYPE_CHECKING:  # the start screen does without it
    from lanplay.present.game import PresentedGames

TableWish: TypeAlias = HostTable | JoinTable | ResumeTable | KeepScore
NOT_HERE = Phrase("That cannot be done here.")


class Outcome(Struct):
    """What a front end must do now: send, save, and tell."""

    intents: list[Intent] = field(default_factory=list)
    settings: dict[str, str] = field(default_factory=dict)
    news: list[News] = field(default_factory=list)


class Visit:
    """One person's run of lanplay, from the start screen through any number of tables."""

    def __init__(
        self,
        games: "PresentedGames",
        people: tuple[Person, ...],
        settings: Settings,
        clock: Callable[[], float],
        guest: bool = False,
    ) -> None:
        self.guest = guest
        """At a browser: they have one table, and none of this computer's own business."""
        self.games, self.people, self.settings, self.clock = games, people, settings, clock
        self.model = Model()
        self.out = Outcome()
        self.asides: list[BasePage] = []
        """A lesson, a replay or a review, over the page that the model calls for."""
        self.chat: tuple[ChatLine, ...] = ()
        self.opening: TableWish | None = None
        """What was asked for, until there is a table."""
        self.code_needed: Phrase | None = None
        self.no_seat: Phrase | None = None
        """Why that table could not be sat at, while it could still be watched."""
        self.first: TableWish | None = None
        """The table that the command asked for, while still at it. Its failure is the command's."""
        self.puzzles_wanted: tuple[FindPuzzles, list[BasePage]] | None = None
        """What was asked, and from which asides. Someone who has moved on gets none."""

    def send(self, intent: Intent) -> None:
        self.out.intents.append(intent)

    def tell(self, news: News) -> None:
        self.out.news.append(news)

    def open(self, wish: TableWish) -> None:
        self.opening, self.code_needed, self.no_seat = wish, None, None
        if not self.needs_names:
            self.send(wish)

    @property
    def needs_names(self) -> bool:
        return isinstance(self.opening, KeepScore) and not self.opening.names

    def browse(self) -> None:
        self.opening = self.first = self.code_needed = self.no_seat = None
        self.chat = ()
        self.send(Browse())

    def find_puzzles(self, replay: Replay | None = None) -> None:
        """In that game, or else in these people's latest."""
        wish = FindPuzzles(tuple(person.name for person in self.people), replay)
        self.puzzles_wanted = wish, self.asides.copy()
        self.send(wish)
        self.tell(News("passing", Phrase("Looking for missed chances...")))

    def choose(self, key: str, value: str) -> None:
        self.settings = replace(self.settings, **{key: value})
        self.out.settings[key] = value

    def rename(self, name: str) -> None:
        """The first person at this keyboard, from now on."""
        if self.guest:  # whose browser remembers the name
            return
        self.people = (Person(name, self.people[0].age, adjustable=True), *self.people[1:])
        self.choose("name", name)


class Offer(NamedTuple):
    """An `Action`, with what it does."""

    run: Callable[[Act], object]
    label: Phrase | None = None
    refused: Phrase | None = None
    warning: Phrase | None = None


Offers: TypeAlias = Mapping[ActionId, Offer]


class BasePage:
    def __init__(self, visit: Visit) -> None:
        self.visit = visit

    def view(self) -> PageView:
        raise NotImplementedError

    def offers(self) -> Offers:
        raise NotImplementedError

    def update(self) -> None:
        """The model or the settings have changed."""

    def hear(self, event: Event) -> None:
        """Called after `update`, for each thing that happened."""

    def do(self, command: Command) -> None:
        """Raises `LanplayError`, having changed nothing."""
        offer = self.offers().get(command.action) if isinstance(command, Act) else None
        if offer is None or not isinstance(command, Act):
            raise LanplayError(NOT_HERE)
        if offer.refused:
            raise LanplayError(offer.refused)
        offer.run(command)

    def describe(self, topic: str, about: str) -> Description | None:
        return None

    def actions(self) -> tuple[Action, ...]:
        return tuple(Action(name, *offer[1:]) for name, offer in self.offers().items())

    def close(self, act: Act) -> None:
        """Ends an aside. With the target `all`, those beneath it too."""
        del self.visit.asides[0 if act.target == "all" else -1 :]

    def chat_offer(self) -> Offer:
        def say(act: Act) -> None:
            if not clean(act.text):
                raise LanplayError(Phrase("There is nothing to say."))
            self.visit.send(Say(clean(act.text)))

        model = self.visit.model
        watching = model.party or (model.table is not None and model.table.watching)
        refused = Phrase("Only people with a seat can send messages.") if watching else None
        if model.table and model.table.bench and not model.party:
            refused = TOO_OLD_FOR_WATCHERS if model.table.unlisted else None
        return Offer(say, Phrase("Send a message"), refused)

    def lesson_offer(self, game: str) -> Offer:
        def learn(act: Act) -> None:
            from lanplay.present.lesson import LessonPage

            self.visit.asides.append(LessonPage(self.visit, self.game_named(act.target or game)))

        return Offer(learn)

    def ratings_offer(self) -> Offer:
        def show(_: Act) -> None:
            from lanplay.present.ratings import RatingsPage

            self.visit.asides.append(RatingsPage(self.visit))

        table = self.visit.model.table
        is_stranger = self.visit.guest and (table is None or table.watching)
        refused = Phrase("You are watching this game.") if is_stranger else None
        return Offer(show, Phrase("Ratings"), refused)

    def game_named(self, word: str) -> str:
        games = self.visit.games
        return games.game(word or games.names[0]).name


def read_number(word: str, count: int) -> int:
    """The index that a number from 1 stands for."""
    if word.isascii() and word.isdecimal() and len(word) < 9 and 1 <= int(word) <= count:
        return int(word) - 1
    if not count:
        raise LanplayError(Phrase("There is none yet."))
    if not word:
        raise LanplayError(Phrase("Add a number from 1 to {count}.", count=count))
    raise LanplayError(
        Phrase(
            "There is no number {word}. Give one from 1 to {count}.", word=quoted(word), count=count
        )
    )
