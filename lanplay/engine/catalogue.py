"""How the layers below `games/` get at the games, their bots and their advice."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, Generic, Protocol, TypeAlias

from msgspec import Struct

from lanplay.engine.game import AnyGame, M, V

Bot: TypeAlias = Callable[[V, Random], M]
"""Chooses a move from its own seat's view. All its luck comes from the given generator."""

BOT_NAMES = ("random", "easy", "greedy", "expert")
"""The bots that every game has, weakest first."""


class Reason(Struct, frozen=True):
    """One thing that speaks for a move. Each game has its own kinds, and its own words for them."""

    kind: str
    count: int = 0
    """Points, pieces or lines, as the kind says."""
    piece: str = ""
    """A piece, or a family of them, in the game's notation."""


class Hint(Struct, Generic[M], frozen=True):
    move: M
    reasons: tuple[Reason, ...]


class Bots(Struct, Generic[V, M], frozen=True, kw_only=True):
    """A game's computer players."""

    by_name: Mapping[str, Bot[V, M]]
    hint: Callable[[V], Hint[M]]
    worth: Callable[[V, M], float]
    """A quick estimate, in points, of what a legal move scores and leaves. Only differences
    between the moves of one view mean anything."""
    reveals: Callable[[M], str]
    """The pieces that a move shows its maker to have held, as `Game.with_hand` reads them."""


class Catalogue(Protocol):
    @property
    def names(self) -> tuple[str, ...]:
        """The first is the default."""

    def game(self, name: str) -> AnyGame:
        """Raises `LanplayError` if there is no such game."""

    def bots(self, name: str) -> Bots[Any, Any]: ...
