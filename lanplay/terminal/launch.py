"""What a command hands to a front end. On the start screen's path, so it imports nothing heavy."""

from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from lanplay.engine.catalogue import Catalogue
from lanplay.engine.replay import Replay
from lanplay.present.page import TableWish
from lanplay.table.intents import Person
from lanplay.text.translator import Translator

if TYPE_CHECKING:
    from lanplay.present.game import AnyPresenter
    from lanplay.terminal.game import TerminalGame


class TerminalGames(Catalogue, Protocol):
    def presenter(self, name: str) -> "AnyPresenter": ...

    def terminal(self, name: str) -> "TerminalGame": ...


class Launch(Struct, frozen=True):
    home: Path
    people: tuple[Person, ...]
    games: TerminalGames
    say: Translator
    first: TableWish | None = None
    """None opens the start screen."""
    replay: Replay | None = None
    """When set, only the replay viewer is shown."""
    unattended: bool = False
    """A bot plays and nobody is there to type, so plain mode leaves standard input alone."""
