"""What one person sees. A view is built field by field for them, so nothing leaks by default.

It holds only numbers, strings, phrases and tuples of these, so it encodes as JSON. Pieces and
places are strings in the game's notation.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from lanplay.engine.evening import EveningScore
from lanplay.node.api import Finding
from lanplay.present.commands import Act, ActionId
from lanplay.text.phrase import Phrase


class Action(Struct, frozen=True):
    """Something that the person may ask for. A key, a typed word and a button are all this."""

    id: ActionId
    label: Phrase | None = None
    refused: Phrase | None = None
    """Why not just now."""
    warning: Phrase | None = None
    """What a front end must have confirmed, if one slip could ask for this."""


class QuestionView(Struct, frozen=True):
    """Answered by the actions `yes` and `no`, with its id as their target."""

    id: str
    text: Phrase
    yes: Phrase | None
    no: Phrase | None


class ChatLine(Struct, frozen=True):
    name: str
    text: Phrase
    watching: bool = False
    number: int = 0
    """Rises with each line, though old ones are dropped."""


class SeatPrompt(Struct, frozen=True):
    """Asks for a name."""

    text: Phrase
    waiting: tuple[str, ...]
    """The watchers who have asked for a seat. Any other name is someone at this keyboard."""
    needed_by: tuple[ActionId, ...] = ("hand-over", "take-seat")


class EveningRow(Struct, frozen=True):
    name: Phrase
    wins: int
    points: int
    told: Phrase
    """The same for the ear, with the number of games."""


class CompanyView(Struct, frozen=True, kw_only=True):
    """The people round a table, beyond this game's seats."""

    watchers: tuple[Phrase, ...] = ()
    """Who waits for a seat, first to last; and who only watches."""
    evening: tuple[EveningRow, ...] = ()
    """The tally, best first, from the second game on."""
    lineup: tuple[Phrase, ...] = ()
    """After the end: who would be in and out, if anyone would."""
    awaited: Phrase | None = None
    """Once someone has asked for a rematch: who has yet to choose the same game."""
    waits: bool = False
    """This person is in the queue."""


class _View(Struct, frozen=True, kw_only=True, tag=True):
    id: str = ""
    """With the view's type, tells this page from the next."""
    actions: tuple[Action, ...] = ()
    question: QuestionView | None = None

    def offer(self, wanted: ActionId) -> Action | None:
        """That action, if it can be done now."""
        return next((each for each in self.actions if each.id == wanted and not each.refused), None)


class TableRow(Struct, frozen=True, kw_only=True):
    number: str
    name: Phrase
    title: str
    players: Phrase
    state: Phrase
    saved: bool = False
    """It is a game to carry on with."""
    inviting: bool = False
    """People are waiting there for someone like us."""


class SavedRow(Struct, frozen=True, kw_only=True):
    id: str
    name: Phrase
    title: str
    scores: Phrase
    when: Phrase
    finished: bool


class Tally(Struct, frozen=True):
    """One person's finished games of one kind."""

    name: str
    title: str
    wins: int = 0
    games: int = 0
    best_turn: int = 0


class Rivalry(Struct, frozen=True):
    """Of the finished games that two players shared, in how many each had the higher score."""

    names: tuple[Phrase, Phrase]
    ahead: tuple[int, int]
    """The greater first."""


class StartView(_View, frozen=True, kw_only=True):
    you: Phrase
    nameless: bool
    """The name in use is only the computer's login."""
    address: str
    tables: tuple[TableRow, ...]
    past: tuple[SavedRow, ...]
    tallies: tuple[Tally, ...]
    rivalries: tuple[Rivalry, ...]
    findings: tuple[Finding, ...] | None
    """Of the latest network check; None until it is done."""
    obstacles: tuple[Phrase, ...] = ()
    """What is known to keep tables from being found."""


class OpeningView(_View, frozen=True, kw_only=True):
    """While a table is being looked for or opened."""

    status: Phrase | None
    code_needed: Phrase | None
    obstacles: tuple[Phrase, ...] = ()


class Switch(Struct, frozen=True):
    id: str
    label: Phrase
    text: Phrase
    on: bool
    is_rule: bool = False
    refused: Phrase | None = None
    """Why it cannot be changed."""


class SeatRow(Struct, frozen=True, kw_only=True):
    name: Phrase
    presence: Phrase | None = None
    score: int = 0
    role: str = ""
    """The piece that stands for this seat, if the game has such a thing."""
    is_you: bool = False
    mine: bool = False
    """Played from this computer."""
    bot: bool = False
    away: int | None = None
    covered: bool = False
    on_turn: bool = False
    wish: Phrase | None = None
    """After the end: the game that they would like next."""
    head_start: int = 0
    terms: Phrase | None = None
    """Its head start and the help that it goes without, in a few words."""
    help: tuple[Switch, ...] = ()
    """For whoever runs the lobby, to be set by the action `seat-help`."""


class LobbyView(_View, frozen=True, kw_only=True):
    table: Phrase
    game: str
    title: str
    summary: Phrase
    seats: tuple[SeatRow, ...]
    capacity: int
    switches: tuple[Switch, ...]
    hosting: bool
    networked: bool
    invitation: tuple[Phrase, ...]
    waiting: Phrase | None
    ready: bool
    """The host could start now."""
    company: CompanyView = CompanyView()
    starts_itself: bool
    awaited: tuple[tuple[str, Phrase], ...] = ()
    """Each name that has a head start and no seat, with a sentence that says so."""
    terms: tuple[Phrase, ...] = ()
    """Who has a head start, and who goes without what help."""
    chat: tuple[ChatLine, ...]
    party: bool = False
    """This screen is the whole room's, and has no seat."""
    obstacles: tuple[Phrase, ...] = ()
    """What is known to keep others from finding the table."""


Mark: TypeAlias = Literal["", "fresh", "staged", "feat"]


class Placed(Struct, frozen=True):
    place: str
    pieces: tuple[str, ...]
    """Bottom first."""
    mark: Mark = ""


class Figure(Struct, frozen=True):
    """Places that score together, by the move being staged or else by the last one."""

    piece: str
    places: tuple[str, ...]
    seat: int | None
    points: int


class BoardView(Struct, frozen=True):
    """With the staged move already on it."""

    places: tuple[Placed, ...]
    figures: tuple[Figure, ...] = ()
    drawn: str = ""
    """The mover's piece, where all can see it."""
    caption: Phrase | None = None
    """What that piece does."""


class PieceView(Struct, frozen=True):
    id: str
    piece: str
    state: Literal["free", "held", "laid", "chosen", "stuck"]


class Target(Struct, frozen=True):
    """Where `Put` is legal next."""

    place: str
    gains: tuple[int, ...] | None
    """For each seat, from the whole move; None with the setting `points` off."""
    feat: bool = False
    """It completes one, and points are shown."""


class DraftView(Struct, frozen=True, kw_only=True):
    """A move not yet made."""

    mode: str = "lay"
    modes: tuple[str, ...] = ()
    """Those that `SetMode` would take now."""
    pieces: tuple[PieceView, ...] = ()
    targets: tuple[Target, ...] = ()
    laid: tuple[str, ...] = ()
    """The places chosen so far, in order."""
    terms: tuple[int, ...] = ()
    """What is laid scores their sum."""
    feat: bool = False
    needs: int = 0
    """How many more pieces or places the move must have, at the least."""
    whole: bool = False
    """It could be played as it is."""
    advice: Phrase | None = None
    cue: Phrase | None = None
    """In the simple view: what to do, in a few words, in place of the advice and any prompt."""


class TurnRow(Struct, frozen=True, kw_only=True):
    seat: int
    stand_in: bool
    gains: tuple[int, ...]
    terms: tuple[int, ...] = ()
    pieces: tuple[str, ...] = ()
    note: Phrase | None = None
    """Where they went, or what was done in their place."""


class ResultRow(Struct, frozen=True):
    place: int
    """From 1. Equal scores share one."""
    seat: int
    feats: int
    best_turn: int


class ResultView(Struct, frozen=True):
    verdict: Phrase
    reason: Phrase
    feat: Phrase
    """What `ResultRow.feats` counts."""
    rows: tuple[ResultRow, ...]
    stopped: Phrase | None = None
    """Says so, if the game was not played to its end."""


class Pointer(Struct, frozen=True):
    """The next thing to do in a lesson, for a front end to mark. `does` names the command."""

    does: Literal["pick", "put", "undo", "submit"]
    piece: str = ""
    """The `PieceView.id` to pick."""
    place: str = ""
    """Where to put it, if it goes on the board. Given with `Pick` too."""


class Progress(Struct, frozen=True):
    """How far a lesson, a replay or a run of puzzles has come."""

    at: int
    of: int
    task: Phrase | None = None
    solved: bool = False
    pointer: Pointer | None = None
    """Only in the simple view."""
    busy: bool = False
    """The task only says to wait."""


class ClockView(Struct, frozen=True):
    """In seconds."""

    allowed: int
    left: int
    """When the view was made. Below 0, the turn is overdue."""


class GameView(_View, frozen=True, kw_only=True):
    kind: Literal["game", "end", "lesson", "replay", "laying", "study"]
    game: str
    title: str
    table: Phrase | None = None
    turn: int
    """The number of the next move, from 1."""
    moment: int = 0
    """Rises whenever a turn begins."""
    calls: int = 0
    """Rises whenever this person is wanted, to move or to answer. It is worth a bell."""
    sent: bool = False
    """This turn's move has been submitted, and is not yet on the board."""
    clock: ClockView | None = None
    seats: tuple[SeatRow, ...]
    mover: int
    my_turn: bool
    cannot_move: Phrase | None
    """Why not, if this person may not move now."""
    watching: bool = False
    shared: bool = False
    """Several people play at this keyboard."""
    curtain: bool = False
    """The mover's hand is hidden until `lift-curtain`."""
    board: BoardView
    knows_the_board: bool = True
    """False after a turn that was given as points. The bag and the unseen are then wrong too."""
    draft: DraftView | None
    bag: int
    unseen: tuple[tuple[str, int], ...]
    no_unseen: Phrase | None = None
    """Why `unseen` is empty, if it is withheld."""
    terms: tuple[Phrase, ...] = ()
    """Who has a head start; and who goes without what help, or at the end who used hints."""
    recent: tuple[TurnRow, ...]
    """The latest first."""
    latest: tuple[Phrase, ...]
    """The last move in words: in full, then more briefly."""
    banner: Phrase | None = None
    """News that must not be missed."""
    waiting: Phrase | None = None
    held_up: tuple[Phrase, ...] = ()
    asked: bool = False
    """Others wait for this person's answer to the question."""
    code: Phrase | None = None
    """What others need, to watch a private table."""
    company: CompanyView = CompanyView()
    seat_prompt: SeatPrompt | None = None
    result: ResultView | None = None
    progress: Progress | None = None
    simple: bool = False
    """For a child. Words and sums are cut down already; a front end leaves out its own extras."""
    chat: tuple[ChatLine, ...] = ()
    party: bool = False
    """This screen is the whole room's, and has no seat."""


class NewSheetView(_View, frozen=True, kw_only=True):
    """`start` takes the names, with commas between them."""

    game: str
    title: str
    most: int
    """How many can play."""
    switches: tuple[Switch, ...]


class SheetRow(Struct, frozen=True):
    number: int
    turn: TurnRow
    text: str
    """As it would be typed."""
    total: int
    """The mover's, after it."""
    doubtful: bool


class SheetView(_View, frozen=True, kw_only=True):
    """The score keeper."""

    game: str
    title: str
    table: Phrase
    turn: int
    """The number of the next turn, from 1, for `TypeMove`."""
    moment: int
    """Rises with every change. It is the target of `take-back` and `end`."""
    sent: bool
    """This person's last change is not yet saved."""
    seats: tuple[SeatRow, ...]
    head_starts: tuple[int, ...]
    mover: int
    can_go_out: bool
    scores_for_others: bool
    examples: Phrase
    """Of how points are written."""
    rows: tuple[SheetRow, ...]
    latest: Phrase | None
    result: ResultView | None
    evening: tuple[EveningScore, ...]


class Comment(Struct, frozen=True):
    text: Phrase
    shown_by: Act | None = None
    """What shows the moment that it tells of."""


class PlayerReport(Struct, frozen=True):
    name: Phrase
    scores: tuple[int, ...]
    """At the start, and after each turn."""
    chances: tuple[int, ...]
    """Of winning, in percent, at the same moments; empty if the coach cannot tell."""
    title: Phrase
    comments: tuple[Comment, ...]


class MoveShown(Struct, frozen=True):
    title: Phrase
    board: BoardView
    """With the move staged."""
    close_up: BoardView
    """The part of that round the move, for a picture too small to scroll."""
    told: Phrase


class MistakeView(Struct, frozen=True, kw_only=True):
    game: str
    turn: int
    at: int
    """Which of the review's mistakes it is, from 1."""
    of: int
    cost: Phrase
    hand: tuple[str, ...]
    moves: tuple[MoveShown, ...]
    """The one that was made, and the better one."""
    why: Phrase


class RatingRow(Struct, frozen=True):
    name: Phrase
    title: str
    rating: int
    games: int
    told: Phrase
    """The same for the ear."""


class RatingsView(_View, frozen=True, kw_only=True):
    headings: tuple[Phrase, ...]
    rows: tuple[RatingRow, ...]
    note: Phrase | None
    """None until the rows have come."""


class ReviewView(_View, frozen=True, kw_only=True):
    ready: bool = True
    percent: int = 0
    """How much is done, until it is ready."""
    summary: tuple[Phrase, ...] = ()
    """What was luck, and what was skill."""
    shown: MistakeView | None = None
    """In place of all else, until `close`."""
    story: tuple[Phrase, ...] = ()
    """The chart, in words."""
    players: tuple[PlayerReport, ...] = ()
    note: Phrase | None = None


PageView: TypeAlias = (
    StartView
    | OpeningView
    | LobbyView
    | GameView
    | ReviewView
    | RatingsView
    | NewSheetView
    | SheetView
)


class JoinView(Struct, frozen=True, kw_only=True):
    """How a phone or a TV comes to this table."""

    url: str
    """For the QR code. At a private table it has the invitation."""
    address: str
    """Without the invitation, for typing."""
    tv: str
    purpose: Phrase
    notes: tuple[Phrase, ...]
    number: int
    """Which of this computer's addresses it is, from 1. `next-address` goes round them."""
    of: int
    missed: bool
    """A player is away, and may need the code to come back."""
    cures: tuple[Phrase, ...]
    """What to try, for as long as no browser has got through."""
    obstacle: Phrase | None = None
    """Why no phone could open the address. It is shown in place of the code."""


class KnockView(Struct, frozen=True):
    """Answered by the actions `let-in` and `keep-out`, with its number as their target."""

    number: str
    text: Phrase
    advice: Phrase
    yes: Phrase
    no: Phrase


class PhonesView(Struct, frozen=True, kw_only=True):
    """What the computer's own keyboard knows of phones and TVs, whichever page it is on."""

    join: JoinView | None = None
    awaited: bool = False
    """The action `phones` has asked for `join`, and has had no answer yet."""
    knock: KnockView | None = None
    on_leaving: Phrase | None = None
    """To be said before the table is left."""
    on_quitting: Phrase | None = None


class News(Struct, frozen=True):
    """Something that has just happened, to be told once.

    A `move` is worded for the ear. `passing` news can be seen in the view too. At `hide`, the hand
    that was last shown must be put out of sight. A `nudge` is for someone whose turn is overdue.
    """

    kind: Literal[
        "move",
        "hint",
        "cheer",
        "hide",
        "passing",
        "notice",
        "refusal",
        "failure",
        "praise",
        "nudge",
    ]
    text: Phrase
    detail: Phrase | None = None
    """For a hint, the move itself, for whoever cannot see the board."""


class Description(Struct, frozen=True):
    """The answer to a question about the game, for whoever cannot see the board."""

    lines: tuple[Phrase, ...]
    choices: tuple[str, ...] = ()
    """The moves that those lines number, in notation."""
