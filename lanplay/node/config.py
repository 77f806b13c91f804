"""What a node is told once, at its start."""

from pathlib import Path

from msgspec import Struct

from lanplay.engine.catalogue import Catalogue


class Config(Struct, frozen=True):
    home: Path
    catalogue: Catalogue
    interfaces: tuple[str, ...] = ()
    """The only local addresses to use; with none, all."""
    auto: str | None = None
    """The bot that plays for the people at this keyboard."""
    unattended: bool = False
    """No one is there to answer the table's questions."""
    pace: float = 0.0
    stand_in_after: float | None = None
    bots_must_work: bool = False
    """A program that fails in a bot's seat ends the table, where `greedy` would take it over."""
