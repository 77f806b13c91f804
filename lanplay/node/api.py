"""All that a front end knows of a node: a model to show, intents to send, and events to tell.

This module is on the start screen's path, so it imports nothing heavy.
"""

from collections.abc import Callable, Sequence
from typing import Any, Literal, Protocol, TypeAlias

from msgspec import Struct

from lanplay.engine.coach import Reason
from lanplay.engine.coaching import Puzzle
from lanplay.engine.record import Record
from lanplay.engine.replay import Replay
from lanplay.engine.review import Review
from lanplay.node.sheet_api import KeepScore, OpenSheet, SheetChange
from lanplay.table.events import TableEvent
from lanplay.table.intents import Person, TableIntent
from lanplay.table.view import Pages, TableView
from lanplay.text.phrase import Phrase

NO_NETWORK = Phrase(
    "This computer is not on a network. Join the Wi-Fi or plug in a cable: lanplay will notice."
)


def for_a_shell(ip: str, port: int) -> str:
    """As it must be typed after `lanplay join`. To zsh, bare brackets are a pattern."""
    return f'"[{ip}]:{port}"' if ":" in ip else f"{ip}:{port}"


class Nearby(Struct, frozen=True, kw_only=True):
    """A table that has answered, however many of its nodes announce it."""

    id: bytes
    name: str
    game: str
    title: str
    players: tuple[str, ...]
    seats: int
    private: bool
    playing: bool
    address: str
    """`ADDRESS:PORT` of a node that answered."""
    problem: Phrase | None = None
    """Why this lanplay cannot sit there, such as "newer lanplay: update to join"."""


class Saved(Struct, frozen=True):
    """A game in this home."""

    id: bytes
    name: str
    game: str
    title: str
    players: tuple[str, ...]
    mine: tuple[int, ...]
    """The seats of people who played from this home."""
    bots: tuple[int, ...]
    scores: tuple[int, ...]
    best_turns: tuple[int, ...]
    """The most that each seat has scored by one move of its own."""
    turn: int
    finished: bool
    when: float | None
    """When it was last saved, in seconds since 1970; None if the clock was plainly wrong."""
    is_sheet: bool = False
    """It was played on a wooden set, and lanplay kept the score."""
    head_starts: tuple[int, ...] = ()
    """As in `Setup`. The scores include them."""
    labels: tuple[tuple[str, str], ...] = ()
    """The name and the label of each bot that was dealt in."""


class Rating(Struct, frozen=True):
    player: str
    """A person's name, or a bot's label."""
    game: str
    rating: int
    games: int
    is_bot: bool


class Finding(Struct, frozen=True):
    """One result of the network check."""

    level: Literal["ok", "warning", "problem"]
    text: Phrase
    cure: Phrase | None = None


class Entrance(Struct, frozen=True):
    """How one more node on this computer could sit at the open table."""

    table: bytes
    key: bytes
    addresses: tuple[str, ...]
    code: str | None
    players: tuple[tuple[bytes, tuple[str, ...]], ...] = ()
    """Once the game has begun, and the host may have gone: the nodes that a watcher could try."""


class Knock(Struct, frozen=True):
    """A browser asks for something that needs a yes at this keyboard. See `AnswerKnock`."""

    number: str
    """Its own screen shows this too."""
    address: str
    player: str | None
    """Whose seat it wants, having lost the ticket. With None it asks into a private table."""


class Web(Struct, frozen=True):
    """The pages that this computer serves."""

    urls: tuple[str, ...]
    """For the QR code, one for each of this computer's addresses, likeliest first."""
    visited: bool = False
    """A browser has got through."""
    phones: tuple[str, ...] = ()
    """Who plays through this computer now."""
    knock: Knock | None = None
    obstacle: Phrase | None = None
    """Why no phone can open any of them."""


class Model(Struct, frozen=True):
    address: str = ""
    """This computer's likeliest address on the home network; empty if it has none."""
    port: int = 0
    """Where this node's table listens; 0 at a table with no network."""
    nearby: tuple[Nearby, ...] = ()
    """In the order found. Kept up to date while browsing."""
    saved: tuple[Saved, ...] = ()
    """Latest first. Loaded on `Browse`."""
    kept_seats: frozenset[bytes] = frozenset()
    """The tables in whose lobby someone from this home sat, and did not leave."""
    searching: bool = False
    """The table that was asked for has not been found yet."""
    table: TableView | None = None
    sheet: OpenSheet | None = None
    """The score sheet that is open, in place of a table."""
    done: bool = False
    """The game is over, and the players and watchers in touch have all of it."""
    delivering: bool = False
    """It is over, and a player who lacks the end may only be slow, or losing packets."""
    entrance: Entrance | None = None
    """None at a table with no network."""
    party: bool = False
    """No one has a seat at this keyboard: the screen is the whole room's."""
    saves: bool = False
    """At a party: some seat is played from this computer, so the game is saved here."""
    web: Web | None = None
    obstacles: tuple[Phrase, ...] = ()
    """What is known to keep this node from others just now, each with its cure."""


class Browse(Struct, frozen=True):
    """Leaves any table, and looks for tables nearby until the next one is opened.

    The first one loads the network code, so send it once the start screen is drawn.
    """


class HostTable(Struct, frozen=True):
    people: tuple[Person, ...]
    """With nobody, this is a party."""
    game: str
    name: str | None = None
    """By default, named after the host."""
    seats: int | None = None
    """If given, the game starts by itself when this many seats are taken."""
    bots: tuple[str, ...] = ()
    options: frozenset[str] = frozenset()
    hints: bool = True
    private: bool = False
    port: int = 0
    offline: bool = False
    """A table on this machine alone: nothing listens and nothing is announced."""
    seed: str | None = None
    """Only for an offline table."""
    no_help: bool = False
    head_starts: tuple[tuple[str, int], ...] = ()
    """By name, also for people who have yet to come."""
    clock: int = 0


class JoinTable(Struct, frozen=True):
    people: tuple[Person, ...]
    """With nobody, this watches."""
    table: str | bytes | None = None
    """A name or `ADDRESS:PORT` as typed, a `Nearby.id`, or None for the only one there is."""
    code: str | None = None
    also: str | None = None
    """A second name that a typed name may stand for: a translated default name, in English."""
    watchers: tuple[Person, ...] = ()
    """With no `people`: who is watching, for everyone to see."""
    waits: bool = False
    """They want the next seat."""


class ResumeTable(Struct, frozen=True):
    table: str | bytes | None = None
    """A name as typed, a `Saved.id`, or None for the latest."""
    name: str | None = None
    peers: tuple[str, ...] = ()


class FollowSaved(Struct, frozen=True):
    """Shows a saved game as an onlooker, and follows its players wherever they turn up."""

    table: bytes


class JoinForPhone(Struct, frozen=True):
    name: str
    ticket: bytes
    """Its hash."""
    entrance: Entrance


class WatchForPhone(Struct, frozen=True):
    name: str
    ticket: bytes
    entrance: Entrance
    place: int | None
    """In the queue for a seat, as in `Benched`."""


class ResumeForPhone(Struct, frozen=True):
    """Starts a saved seat's phone node."""

    table: bytes
    seat: int
    ticket: bytes
    epoch: int
    """The least that the phone knows to be unused."""
    replaces: bool = False
    """The ticket is to become that seat's. Otherwise it must be so already."""


class ServePages(Struct, frozen=True):
    """Answered by a model with `web`, or by `Refused`."""


class AnswerKnock(Struct, frozen=True):
    number: str
    agree: bool


class Recall(Struct, frozen=True):
    """Asks for a saved game's record. Any open table stays open. Answered by `Recalled`."""

    table: bytes


class ForgetGame(Struct, frozen=True):
    """Deletes a saved game, for good. Answered by a `Notice`."""

    table: bytes


class ReviewGame(Struct, frozen=True):
    """Goes over a game, which takes a few seconds. Answered by `Reviewing`, and then `Reviewed`."""

    replay: Replay


class Consult(Struct, frozen=True):
    """Has the coach weigh a move, or with none, asks for the expert's. Answered by `Consulted`."""

    game: str
    view: Any
    move: Any


class FindPuzzles(Struct, frozen=True):
    """Among these people's missed chances. Answered by `PuzzlesFound`."""

    names: tuple[str, ...]
    replay: Replay | None = None
    """With None, their latest saved games are gone over."""


class AskRatings(Struct, frozen=True):
    """Answered by `Rated`."""

    names: tuple[str, ...] | None
    """The people who are wanted, beside the bots; None for all."""


class Diagnose(Struct, frozen=True):
    """Runs the network check, which takes a few seconds. Answered by `Diagnosed`."""


class Recalled(Struct, frozen=True):
    record: Record
    """With its seed, and so every hand, only if the game is finished."""


class Reviewing(Struct, frozen=True):
    replay: Replay
    percent: int


class Reviewed(Struct, frozen=True):
    replay: Replay
    review: Review


class Consulted(Struct, frozen=True):
    asked: Consult
    move: Any
    reasons: tuple[Reason, ...]
    lost: float
    """The points by which the move falls short of the coach's."""


class PuzzlesFound(Struct, frozen=True):
    asked: FindPuzzles
    puzzles: tuple[Puzzle, ...]


class Rated(Struct, frozen=True):
    asked: AskRatings
    ratings: tuple[Rating, ...]


class Diagnosed(Struct, frozen=True):
    findings: tuple[Finding, ...]


class Hinted(Struct, frozen=True):
    turn: int
    """The turn that the hint is for, from 1."""
    move: Any
    reasons: tuple[Reason, ...]


WayToATable: TypeAlias = (
    HostTable
    | JoinTable
    | ResumeTable
    | FollowSaved
    | JoinForPhone
    | WatchForPhone
    | ResumeForPhone
    | KeepScore
)
Study: TypeAlias = ReviewGame | Consult | FindPuzzles | AskRatings


class StudyRefused(Struct, frozen=True):
    asked: Study
    reason: Phrase


StudyAnswer: TypeAlias = Reviewing | Reviewed | Consulted | PuzzlesFound | Rated | StudyRefused
"""Each holds what was asked, by which the asker knows it for their own."""
Intent: TypeAlias = (
    Browse
    | WayToATable
    | Pages
    | ServePages
    | AnswerKnock
    | Recall
    | ForgetGame
    | Diagnose
    | Study
    | SheetChange
    | TableIntent
)
Event: TypeAlias = Recalled | StudyAnswer | Diagnosed | Hinted | TableEvent
Listener: TypeAlias = Callable[[Model, Sequence[Event]], None]


class Backend(Protocol):
    """A node, as a front end uses it.

    Opening a table (`HostTable`, `JoinTable`, `ResumeTable`) leaves the one before. It ends in a
    model with a `table`, or in a `Failed` event. A rematch gives a `table` with another `id`.
    """

    @property
    def model(self) -> Model: ...

    def act(self, intent: Intent) -> None:
        """Returns at once. Safe from any thread."""

    def listen(self, listener: Listener) -> None:
        """The listener is called in Trio's thread whenever the model changes or events happen."""
