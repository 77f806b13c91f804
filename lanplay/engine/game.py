"""The interface between a game and everything else.

A game has three types of its own, all immutable: a *state*, which knows everything that the seed
decides; a *view*, which lists what one seat may know; and a *move*. Outside its folder they are
opaque, but for the few fields of `Standing`.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from hashlib import sha256
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

from msgspec import Struct

from lanplay.engine.called import Called
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, either, joined, verbatim
from lanplay.text.typed import keyword, quoted


class Setup(Struct, frozen=True):
    """All that is settled before the first move."""

    seats: int
    options: frozenset[str] = frozenset()
    ages: tuple[int | None, ...] = ()
    seed: str | None = None
    """None for the public side of a game: hands and draws are then unknown."""
    board: str = ""
    """A position to start from, in the game's notation."""
    first: int = 0
    """Who started. Heeded only with no seed and no board, where the rules cannot tell."""
    head_starts: tuple[int, ...] = ()
    """The points that each seat begins with; empty if all begin with none."""

    @property
    def scores(self) -> tuple[int, ...]:
        return self.head_starts or (0,) * self.seats


class Standing(Protocol):
    """What every state and every view tells."""

    @property
    def turn(self) -> int:
        """The seat that moves next."""

    @property
    def scores(self) -> tuple[int, ...]: ...

    @property
    def finished(self) -> bool: ...


S = TypeVar("S", bound=Standing)
V = TypeVar("V", bound=Standing)
M = TypeVar("M")


class Game(ABC, Generic[S, V, M]):
    """The rules of one game. Every method is pure."""

    name: str
    """As typed in commands and records."""
    title: str
    summary: Phrase
    """One line that tells a newcomer what the game is."""
    version: int
    """Rises when a rule, the state's description or the stand-in changes."""
    seats: range
    """By the published rules. See `seats_with`."""
    options: Mapping[str, Phrase]
    """Each option's name, and one line that explains it."""
    option_labels: Mapping[str, Phrase] = {}
    """What a screen calls each, if not by its name."""
    more_seats: tuple[str, range] | None = None
    """The option that lets more people play, if there is one, and how many then can."""
    out_bonus: int | None = None
    """What is added for playing one's last piece, if that ends the game."""
    scores_for_others = False
    """Whether one player's move can score for another."""

    @abstractmethod
    def start(self, setup: Setup) -> S:
        """Raises `UnreadableMove` or `IllegalMove` if `setup.board` is at fault."""

    @abstractmethod
    def play(self, state: S, move: M) -> S:
        """The state after the seat on turn makes this move. Raises `IllegalMove`."""

    @abstractmethod
    def stop(self, state: S) -> S:
        """The game is over as it stands, with no bonus."""

    @abstractmethod
    def credit(self, state: S, gains: Sequence[int]) -> S:
        """After a turn of which only each seat's points are known. No piece moves."""

    @abstractmethod
    def could_score(self, points: int, opening: bool) -> bool:
        """Whether any one play, on some board, could score this for a seat, bonus apart."""

    @abstractmethod
    def check(self, view: V, move: M) -> None:
        """Raises `IllegalMove` as `play` would, were it the turn of the seat whose view this is."""

    @abstractmethod
    def view(self, state: S, seat: int | None) -> V:
        """What that seat may know; with None, what an onlooker may."""

    @abstractmethod
    def plays(self, view: V) -> list[tuple[M, int]]:
        """Each legal play once, with its points for the mover, best first.

        The view is that of the seat on turn. Moves that only give up the turn are not listed.
        """

    @abstractmethod
    def stand_in(self, view: V) -> M:
        """The greedy move. Part of the protocol: it never changes within a `version`."""

    @abstractmethod
    def read_move(self, text: str) -> M:
        """Raises `UnreadableMove`."""

    @abstractmethod
    def write_move(self, move: M) -> str: ...

    def write_turn(self, move: M | Called) -> str:
        return str(move) if isinstance(move, Called) else self.write_move(move)

    def went_out(self, view: V) -> bool:
        """Whether the move that led here earned the `out_bonus`."""
        return False

    def public_move(self, move: M) -> M:
        """The move as an onlooker sees it."""
        return move

    def shown(self, state: S) -> str:
        """The mover's pieces that all can see, as `with_hand` reads them; empty if none."""
        return ""

    @abstractmethod
    def with_hand(self, state: S, hand: str) -> S:
        """The state once it is known that the mover holds these pieces.

        Raises `UnreadableMove`, or `IllegalMove` if the mover cannot hold them.
        """

    @abstractmethod
    def brief(self, view: V, players: Sequence[str]) -> dict[str, Any]:
        """The view as JSON for a bot: `board`, `hand`, `bag`, and whatever else the game has."""

    @abstractmethod
    def describe(self, state: S) -> str:
        """The whole state as lines of ASCII: what is hashed, and what is compared if it differs."""

    def state_hash(self, state: S) -> bytes:
        return sha256(self.describe(state).encode()).digest()

    def option_label(self, option: str) -> Phrase:
        return self.option_labels.get(option) or verbatim(option)

    def seats_with(self, options: Collection[str]) -> range:
        more = self.more_seats
        return more[1] if more and more[0] in options else self.seats

    def options_to_seat(self, count: int) -> frozenset[str]:
        """Those that so many players need. Empty if they need none, or if none would do."""
        more = self.more_seats
        return frozenset(more[:1] if more and count in more[1] and count not in self.seats else ())

    def check_seats(self, count: int, options: Collection[str] = ()) -> None:
        if count in self.seats_with(options):
            return
        fault = Phrase(
            "{game} is for {allowed} players, not {count}.",
            game=self.title,
            allowed=either(self.seats_with(options)),
            count=count,
        )
        cure = None
        if self.more_seats and self.more_seats[0] not in options and count > self.seats[-1]:
            option, seats = self.more_seats
            cure = Phrase("The option {option} seats up to {most}.", option=option, most=seats[-1])
        raise LanplayError(joined([fault, cure]))

    def read_options(self, typed: Sequence[str]) -> frozenset[str]:
        """The options that these words name, however they were spelt."""
        known = {keyword(option): option for option in self.options}
        for word in typed:
            if keyword(word) not in known:
                raise LanplayError(self._no_such_option(quoted(word)))
        return frozenset(known[keyword(word)] for word in typed)

    def _no_such_option(self, name: str) -> Phrase:
        if not self.options:
            return Phrase("{game} has no option {name}. It has none.", game=self.title, name=name)
        return Phrase(
            "{game} has no option {name}. Choose from {options}.",
            game=self.title,
            name=name,
            options=either(list(self.options)),
        )


AnyGame: TypeAlias = Game[Any, Any, Any]


def winners(standing: Standing) -> tuple[int, ...]:
    """The seats that share the highest score, once the game is over."""
    return leaders(standing.scores) if standing.finished else ()


def leaders(scores: Sequence[int]) -> tuple[int, ...]:
    """The seats that share the highest score."""
    best = max(scores, default=0)
    return tuple(seat for seat, score in enumerate(scores) if score == best)


def lead(points: Sequence[int], seat: int) -> int:
    """A seat's points, less the most that any one rival has."""
    return points[seat] - max(got for other, got in enumerate(points) if other != seat)
