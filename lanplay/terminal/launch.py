"""What a command hands to a front end. On the start screen's path, so it imports nothing heavy."""

from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from lanplay.engine.catalogue import Catalogue
from lanplay.engine.replay import Replay
from lanplay.node.api import HostTable, JoinTable, ResumeTable
from lanplay.table.intents import Person

if TYPE_CHECKING:
    from lanplay.terminal.face import Face


class Games(Catalogue, Protocol):
    def face(self, name: str) -> "Face": ...


class Launch(Struct, frozen=True):
    home: Path
    people: tuple[Person, ...]
    games: Games
    first: HostTable | JoinTable | ResumeTable | None = None
    """None opens the start screen."""
    replay: Replay | None = None
    """When set, only the replay viewer is shown, and the backend is not used."""
    unattended: bool = False
    """A bot plays and nobody is there to type, so plain mode leaves standard input alone."""
