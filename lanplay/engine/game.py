"""The interface between a game and everything else.

A game has three types of its own, all immutable: a *state*, which knows everything that the seed
decides; a *view*, which lists what one seat may know; and a *move*. Outside its folder they are
opaque, but for the few fields of `Standing`.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

from msgspec import Struct

from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, either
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
    options: Mapping[str, Phrase]
    """Each option's name, and one line that explains it."""

    @abstractmethod
    def start(self, setup: Setup) -> S:
        """Raises `UnreadableMove` or `IllegalMove` if `setup.board` is at fault."""

    @abstractmethod
    def play(self, state: S, move: M) -> S:
        """The state after the seat on turn makes this move. Raises `IllegalMove`."""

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

    def check_seats(self, count: int) -> None:
        if count not in self.seats:
            raise LanplayError(
                Phrase(
                    "{game} is for {allowed} players, not {count}.",
                    game=self.title,
                    allowed=either(self.seats),
                    count=count,
                )
            )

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
