"""All that a front end can ask for. The list is closed: none of these is an intent for the node.

They decode from JSON by their `type`, so a front end need not be in this process.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

ActionId: TypeAlias = Literal[
    # At the start.
    "open", "watch", "join", "host", "play-here", "doctor", "replay", "resume", "forget", "code",
    "party",
    # In a lobby.
    "start", "bot", "change-bot", "person", "free", "move-seat", "game", "switch",
    "head-start", "suggest", "seat-help",
    # In a game.
    "lift-curtain", "hint", "look-back", "take-back", "stand-in", "join-line", "rematch",
    # Before its end.
    "finish", "resign", "hand-over", "take-seat",
    # About who plays next.
    "next-seat", "sit-out", "rule",
    # At a score sheet.
    "keep-score", "correct", "lay", "first", "end",
    # In a lesson or a replay.
    "step", "review", "close",
    # With the coach.
    "mistake", "try", "retry", "puzzles", "ratings",
    # In several places.
    "yes", "no", "name", "learn", "chat", "leave",
    # On any page, at the computer's own keyboard.
    "phones", "next-address", "let-in", "keep-out",
]  # fmt: skip


class _Command(Struct, frozen=True, tag=True):
    pass


class Act(_Command, frozen=True):
    """Does one of the view's `actions`."""

    action: ActionId
    target: str = ""
    """Which table, seat, game or question, as the view names it."""
    text: str = ""
    """What the person typed for it."""


class Pick(_Command, frozen=True):
    """Takes up a piece from the hand, or in a trade marks or unmarks it."""

    piece: str


class Put(_Command, frozen=True):
    place: str


class Lift(_Command, frozen=True):
    """Takes a piece that has only been staged back off the board."""

    place: str


class SetMode(_Command, frozen=True):
    mode: str


class Undo(_Command, frozen=True):
    pass


class Clear(_Command, frozen=True):
    pass


class Submit(_Command, frozen=True):
    """Plays the draft."""

    turn: int
    """From the view that the person saw, so that a late key cannot play another turn."""


class TypeMove(_Command, frozen=True):
    """Plays a whole move, given in the game's notation."""

    turn: int
    text: str


class ChooseSetting(_Command, frozen=True):
    key: str
    value: str


Edit: TypeAlias = Pick | Put | Lift | SetMode | Undo | Clear
"""A step in putting a move together."""
Command: TypeAlias = Act | Edit | Submit | TypeMove | ChooseSetting
