"""The table that a host asks for."""

from msgspec import Struct

from lanplay.engine.game import AnyGame
from lanplay.table.intents import Person


class Plan(Struct, frozen=True):
    name: str
    game: AnyGame
    people: tuple[Person, ...]
    bots: tuple[str, ...] = ()
    options: frozenset[str] = frozenset()
    hints: bool = True
    seats: int | None = None
    """If given, the deal begins by itself when this many are taken."""
    seed: str | None = None
    order: tuple[str, ...] = ()
    """People with these names are seated in this order, however they arrive."""
