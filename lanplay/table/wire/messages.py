"""Everything that nodes say to each other once a link is up. `protocol/` is the specification."""

from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import UNSET, Meta, Struct, UnsetType

from lanplay.engine.called import MOST_POINTS
from lanplay.table.term_names import LONGEST_CLOCK, MOST_SEATS
from lanplay.table.wire.codec import BadMessage, load, shape
from lanplay.text.names import NAME_BYTES
from lanplay.text.typed import CHAT_CHARACTERS, MAX_AGE

MOST_ADDRESSES = 16
MOST_NAMED = 16
"""The watchers that a table lists by name."""
MOST_IN_TALLY = 16
MOST_IN_A_TOTAL = 2**31
LAST_PLACE = 2**31
SIGNED_BYTES = 3072
EPOCH_BITS = 32
"""A status's number is its epoch, and then this many bits that count within it."""
MOST_EPOCHS = 2**20
ABILITIES = ("big-table", "finish", "head-start", "help", "seats", "short", "swap")
"""What this lanplay can follow and a 1.0.0 cannot."""
MOST_HINTS = 9999
MOST_GRANTS = 48
PAGE = 64
"""Entries, or a watcher's moves, in one message."""

TableId: TypeAlias = Annotated[bytes, Meta(min_length=16, max_length=16)]
Hash: TypeAlias = Annotated[bytes, Meta(min_length=32, max_length=32)]
PublicKey: TypeAlias = Hash
Signature: TypeAlias = Annotated[bytes, Meta(min_length=64, max_length=64)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**53)]
Index: TypeAlias = Annotated[int, Meta(ge=0, lt=MOST_SEATS)]
NodeNumber: TypeAlias = Count
"""An `Index` for a node that was at the deal. See `seat_change.late_number` for the rest."""
Capacity: TypeAlias = Annotated[int, Meta(ge=1, le=MOST_SEATS)]
Port: TypeAlias = Annotated[int, Meta(ge=0, le=65535)]
HeadStart: TypeAlias = Annotated[int, Meta(ge=0, le=MOST_POINTS)]
HintsUsed: TypeAlias = Annotated[int, Meta(ge=0, le=MOST_HINTS)]
Age: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_AGE)]
Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=NAME_BYTES)]
Word: TypeAlias = Annotated[str, Meta(pattern=r"\A[a-z0-9-]{1,32}\Z")]
MoveText: TypeAlias = Annotated[str, Meta(max_length=200)]
Sentence: TypeAlias = Annotated[str, Meta(max_length=CHAT_CHARACTERS)]
Addresses: TypeAlias = Annotated[
    tuple[Annotated[str, Meta(max_length=64)], ...], Meta(max_length=MOST_ADDRESSES)
]
Options: TypeAlias = Annotated[tuple[Word, ...], Meta(max_length=16)]
Signatures: TypeAlias = Annotated[
    tuple[tuple[NodeNumber, Signature], ...], Meta(max_length=MOST_SEATS)
]


Place: TypeAlias = Annotated[int, Meta(ge=1, le=LAST_PLACE)]
"""In the queue for a seat."""


class NamedWatcher(Struct, frozen=True, array_like=True):
    name: Name
    key: PublicKey
    place: Place | None


NamedWatchers: TypeAlias = Annotated[tuple[NamedWatcher, ...], Meta(max_length=MOST_NAMED)]


Seats: TypeAlias = Annotated[tuple[Index, ...], Meta(max_length=MOST_SEATS)]
Total: TypeAlias = Annotated[int, Meta(ge=0, le=MOST_IN_A_TOTAL)]
SwapRule: TypeAlias = Literal["take-turns", "winner-stays"]


class TallyLine(Struct, frozen=True, array_like=True):
    name: Name
    games: Total
    wins: Total
    points: Total
    run: Total
    """The games played in a row, up to the last."""


class Evening(Struct, frozen=True):
    """The games that a table is a rematch of."""

    games: Total = 0
    rule: SwapRule = "take-turns"
    standings: Annotated[tuple[TallyLine, ...], Meta(max_length=MOST_IN_TALLY)] = ()


class Seat(Struct, frozen=True):
    name: Name
    key: PublicKey
    age: Age | None = None
    bot: Word | None = None
    can: Options | UnsetType = UNSET
    """What its node told the host that it can follow."""
    head_start: HeadStart | UnsetType = UNSET
    without: Options | UnsetType = UNSET
    """The `HELPS` that its player does not get."""


class Promise(Struct, frozen=True, omit_defaults=True):
    """Terms for whoever sits down under this name. See `lobby/terms.py`."""

    name: Name
    head_start: HeadStart = 0
    without: Options | UnsetType = UNSET
    quiet: bool = False
    """It is only left from an earlier game, and no one need be told if it is not taken up."""


class Roster(Struct, frozen=True):
    """Who plays what. Travels packed, since its exact bytes are hashed."""

    table: TableId
    round: Count
    name: Name
    game: Word
    rules: Count
    options: Options
    hints: bool
    seats: Annotated[tuple[Seat, ...], Meta(min_length=1, max_length=MOST_SEATS)]
    promised: Annotated[tuple[Promise, ...], Meta(max_length=MOST_SEATS)] | UnsetType = UNSET
    no_help: bool | UnsetType = UNSET
    """A newcomer's seat is without all of `HELPS`."""
    evening: Evening | UnsetType = UNSET
    clock: Annotated[int, Meta(ge=1, le=LONGEST_CLOCK)] | UnsetType = UNSET
    """The seconds after which a player on turn is nudged."""


PackedRoster: TypeAlias = Annotated[bytes, Meta(max_length=8192)]


class Opening(Struct, frozen=True):
    roster: PackedRoster
    reveals: Annotated[tuple[Hash, ...], Meta(max_length=MOST_SEATS)]
    seed: Annotated[str, Meta(max_length=200)]


class Grant(Struct, frozen=True, array_like=True):
    """A seat, given away. With no taker and no name, it is resigned."""

    seat: Index
    changes: Count
    """How often the seat has changed hands before."""
    giver: PublicKey
    taker: PublicKey | None
    name: Name | None
    signature: Signature
    acceptance: Signature | None = None
    """The taker's, if that is another node."""


GrantList: TypeAlias = Annotated[tuple[Grant, ...], Meta(max_length=MOST_GRANTS)]
EntryKind: TypeAlias = Literal["move", "back", "take-back", "stand-in", "finish", "seat"]
Argument: TypeAlias = MoveText | Count | Grant | None


class Entry(Struct, frozen=True, array_like=True):
    previous: Hash
    kind: EntryKind
    argument: Argument
    state: Hash


class SignedEntry(Struct, frozen=True):
    body: Annotated[bytes, Meta(max_length=512)]
    signatures: Signatures


class Answer(Struct, frozen=True):
    """To a take-back, at the status's head. With no signature it is a no."""

    turn: Count
    signature: Signature | None = None


class Motion(Struct, frozen=True):
    """A wish to finish and count."""

    id: Count
    away: Count
    """One bit for each seat that is not to be asked, at the status's head."""


class Vote(Struct, frozen=True):
    id: Count
    agree: bool
    signature: Signature | None = None
    """Of the `finish` entry that would follow the status's head."""


class Swap(Struct, frozen=True):
    """A node's say in who plays next."""

    resting: Seats
    changed: Total
    """How often the rule has been changed at this table. The latest change holds."""
    rule: SwapRule
    host: NodeNumber
    """The node that it expects to host."""


class Lineup(Struct, frozen=True, kw_only=True):
    """Who would play next, as things stand."""

    game: Word
    stay: Seats
    out: Seats
    resting: Seats
    """Those of `out` who chose to."""
    coming: Annotated[int, Meta(ge=0, le=MOST_SEATS)]
    """From the head of the queue."""
    rule: SwapRule
    crowded: bool
    """More people want to play than there are seats."""
    too_old: Seats


class Changes(Struct, frozen=True):
    """Who leaves a seat at a rematch, and who takes one."""

    out: Seats = ()
    come: Annotated[tuple[tuple[PublicKey, Place], ...], Meta(max_length=MOST_SEATS)] = ()
    back: Annotated[int, Meta(ge=1, le=LAST_PLACE - MOST_SEATS)] = 1
    """The place in the queue of the first who goes out."""


class Sequel(Struct, frozen=True):
    """Where the rematch is."""

    table: TableId
    key: PublicKey
    port: Port
    code: Word | None = None
    changes: Changes | UnsetType = UNSET


class Status(Struct, frozen=True, omit_defaults=True):
    node: NodeNumber
    number: Count
    head: Hash
    addresses: Addresses = ()
    hears: Annotated[tuple[NodeNumber, ...], Meta(max_length=MOST_SEATS)] = ()
    """The nodes that this one has its own link to, whose news need not be rushed on to it."""
    ask: Count | None = None
    answer: Answer | None = None
    again: Word | None = None
    sequel: Sequel | None = None
    leaving: bool = False
    finish: Motion | None = None
    vote: Vote | None = None
    calls: NodeNumber | None = None
    """The writer at this head, whose turn this node's player wants a bot to play."""
    reply: Word | None = None
    """The writer's, to such a call: `seen`, `yes` or `no`."""
    hints: Annotated[tuple[HintsUsed, ...], Meta(max_length=MOST_SEATS)] = ()
    """By seat. See `play/hint_count.py`."""
    twin: bool = False
    """This node's key is in use on a second computer."""
    web: Addresses = ()
    """Where this node's computer serves pages."""
    invitation: Word | None = None
    """What lets a browser in there, if the table is private."""
    browsers: bool = False
    """A phone or a TV is using those pages."""
    watchers: NamedWatchers = ()
    """At this node's own keyboard, or following it."""
    swap: Swap | None = None


class Ticket(Struct, frozen=True, order=True):
    """Which phone has a seat, and how often it has moved. Of two, the greater is the later."""

    issue: Count
    """Rises when a lost ticket is replaced."""
    epoch: Annotated[int, Meta(ge=0, lt=2 * MOST_EPOCHS)]
    hashed: Hash


class Signed(Struct, frozen=True):
    body: Annotated[bytes, Meta(max_length=SIGNED_BYTES)]
    signature: Signature


class Remark(Struct, frozen=True):
    """A line of chat, or word that a hint was used."""

    key: PublicKey
    nonce: TableId
    name: Name
    text: Sentence
    hint: bool = False


class Sitter(Struct, frozen=True):
    name: Name
    age: Age | None = None
    adjustable: bool = False


class PublicSeat(Struct, frozen=True):
    name: Name
    bot: Word | None = None
    away: Count | None = None
    covered: bool = False
    head_start: HeadStart | UnsetType = UNSET
    without: Options | UnsetType = UNSET
    hints: HintsUsed | UnsetType = UNSET
    resigned: Name | UnsetType = UNSET
    """Who left this seat to the bot."""


class PublicMove(Struct, frozen=True):
    move: MoveText
    stand_in: bool = False


class Whereabouts(Struct, frozen=True):
    key: PublicKey
    addresses: Addresses


class _Message(Struct, frozen=True, tag_field="type"):
    """Each tag is the wire's name for the message, and never changes."""


class Sit(_Message, tag="sit", frozen=True):
    """A guest's whole side of the lobby, repeated as its heartbeat."""

    people: Annotated[tuple[Sitter, ...], Meta(min_length=1, max_length=MOST_SEATS)]
    roster: Hash | None = None
    commitment: Hash | None = None
    reveal: Hash | None = None
    visit: TableId | UnsetType = UNSET
    """Random for each run. It says that this client comes back to a seat by key, not by name."""
    addresses: Addresses | UnsetType = UNSET
    """Where it listens. Giving them says that it can play at a table whose host has no seat."""
    can: Options | UnsetType = UNSET


class Lobby(_Message, tag="lobby", frozen=True):
    """The host's whole side of the lobby, repeated as its heartbeat."""

    roster: PackedRoster
    capacity: Capacity
    away: Annotated[tuple[Count | None, ...], Meta(max_length=MOST_SEATS)] = ()
    code: Word | None = None
    dealing: bool = False
    commitments: Annotated[tuple[Hash, ...], Meta(max_length=MOST_SEATS)] = ()
    renames: bool | UnsetType = UNSET
    """The host follows a change of names in a seated guest's `Sit`."""
    vacant: bool | UnsetType = UNSET
    """The host has no seat. If the roster gives it one, that is the last, and is only kept."""
    nodes: Annotated[tuple[Whereabouts, ...], Meta(max_length=MOST_SEATS)] | UnsetType = UNSET
    """Where the guests are, when such a host deals: it will not be there to pass things on."""
    watchers: NamedWatchers | UnsetType = UNSET


class Bye(_Message, tag="bye", frozen=True):
    pass


class Refusal(_Message, tag="refusal", frozen=True):
    """`table/refusals.py` makes and reads these."""

    reason: Word
    text: Sentence
    limit: Count | UnsetType = UNSET
    """The seats or the watchers that there is room for in all."""
    free: Count | UnsetType = UNSET
    wanted: Count | UnsetType = UNSET
    name: Name | UnsetType = UNSET


class Open(_Message, tag="open", frozen=True):
    opening: Annotated[bytes, Meta(max_length=16384)]
    signatures: Signatures


Entries: TypeAlias = Annotated[tuple[SignedEntry, ...], Meta(max_length=PAGE)]
Statuses: TypeAlias = Annotated[tuple[Signed, ...], Meta(max_length=MOST_SEATS)]


class Sync(_Message, tag="sync", frozen=True, omit_defaults=True):
    entries: Entries = ()
    fresh: Statuses = ()
    stale: Statuses = ()
    """Passed on only so that their signers can count on from them."""


class Get(_Message, tag="get", frozen=True):
    head: Hash
    have: Annotated[tuple[Hash, ...], Meta(max_length=32)]


class Page(_Message, tag="page", frozen=True):
    head: Hash
    entries: Entries


class Differs(_Message, tag="differs", frozen=True):
    """The receiver's entry has a state hash that the sender does not get."""

    entry: Hash


class Chat(_Message, tag="chat", frozen=True):
    remark: Signed


class Phone(_Message, tag="phone", frozen=True):
    """The sender plays for a phone. With its key, the receiver's computer could do so too."""

    secret: Hash
    ticket: Ticket


class Grants(_Message, tag="grants", frozen=True):
    grants: GrantList


class Welcoming(_Message, tag="welcoming", frozen=True):
    """To a watcher who is offered a seat: all that it must save before it accepts."""

    opening: Annotated[bytes, Meta(max_length=16384)]
    signatures: Signatures
    grants: GrantList
    offer: Grant


class Watch(_Message, tag="watch", frozen=True):
    """A watcher's first message, and its heartbeat."""

    ended: bool = False
    people: (
        Annotated[tuple[tuple[Name, Place | None], ...], Meta(max_length=MOST_SEATS)] | UnsetType
    ) = UNSET
    """Who is watching there, each with their place if they want a seat."""


class Scene(_Message, tag="scene", frozen=True):
    """The table for a watcher: public facts only."""

    name: Name
    game: Word
    rules: Count
    options: Options
    capacity: Capacity
    seats: Annotated[tuple[PublicSeat, ...], Meta(max_length=MOST_SEATS)]
    nodes: Annotated[tuple[Whereabouts, ...], Meta(max_length=MOST_SEATS)] = ()
    first: Index | None = None
    """Who started; None in the lobby."""
    keep: Count = 0
    """How many of the moves sent before on this link still stand. `moves` follow them."""
    moves: Annotated[tuple[PublicMove, ...], Meta(max_length=PAGE)] = ()
    more: bool = False
    shown: MoveText = ""
    last: Count | UnsetType = UNSET
    """The game stops once this many moves stand."""
    state: Hash | None = None
    """Only at the end: until then, a hash would let a watcher test guesses at the hands."""
    apart: Annotated[tuple[Name, ...], Meta(max_length=MOST_SEATS)] | UnsetType = UNSET
    """The players who must come to one line before the game can go on."""
    sequel: Sequel | UnsetType = UNSET
    sequel_host: PublicKey | UnsetType = UNSET
    """The key, at this table, of the node that hosts the sequel."""
    watchers: NamedWatchers | UnsetType = UNSET
    """Unset only by a node that knows nothing of watchers' names."""
    evening: Evening | UnsetType = UNSET
    lineup: Lineup | UnsetType = UNSET
    seatless: bool | UnsetType = UNSET
    """The sender only shows the way to `nodes`, and is not to be called again."""


class Heard(_Message, tag="heard", frozen=True):
    """A remark, retold to a watcher."""

    name: Name
    text: Sentence
    hint: bool = False


class Aside(_Message, tag="aside", frozen=True):
    """A watcher's line of chat: to the node that it follows, and from any node to its watchers."""

    name: Name
    text: Sentence


class Overheard(_Message, tag="overheard", frozen=True):
    """An aside, between players. The node that was told it signs for it."""

    remark: Signed


Message: TypeAlias = (
    Sit
    | Lobby
    | Bye
    | Refusal
    | Open
    | Sync
    | Get
    | Page
    | Differs
    | Chat
    | Phone
    | Grants
    | Welcoming
    | Watch
    | Scene
    | Heard
    | Aside
    | Overheard
)
_KINDS: dict[str, type[Message]] = {kind.__struct_config__.tag: kind for kind in get_args(Message)}


def read_message(frame: bytes) -> Message | None:
    """None for a type that this version does not know. Raises `BadMessage`."""
    value = load(frame)
    if not isinstance(value, dict) or not isinstance(value.get("type"), str):
        raise BadMessage("a message has no type")
    kind = _KINDS.get(value["type"])
    return None if kind is None else shape(value, kind)
