"""The registry of games. Each is a folder here, loaded only when it is wanted."""

from importlib import import_module
from typing import Any

from lanplay.engine.catalogue import Bots
from lanplay.engine.game import AnyGame
from lanplay.text.english import either
from lanplay.text.errors import LanplayError
from lanplay.text.typed import keyword, quoted


class Registry:
    """A game's folder has `rules.GAME`, `bots.BOTS` and `face.FACE`."""

    names: tuple[str, ...] = ("qwirkle", "quirky")

    def game(self, name: str) -> AnyGame:
        game: AnyGame = self._part(name, "rules").GAME
        return game

    def bots(self, name: str) -> Bots[Any, Any]:
        bots: Bots[Any, Any] = self._part(name, "bots").BOTS
        return bots

    def face(self, name: str) -> Any:
        """How the game looks and speaks. Untyped here, so that the rules load with no screen."""
        return self._part(name, "face").FACE

    def _part(self, name: str, part: str) -> Any:
        if keyword(name) not in self.names:
            raise LanplayError(f"There is no game {quoted(name)}. Choose {either(self.names)}.")
        return import_module(f"{__name__}.{keyword(name)}.{part}")


GAMES = Registry()
