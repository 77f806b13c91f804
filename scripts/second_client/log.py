"""play.md: the tree of entries, and the rules for each kind."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass

from . import wire
from .bag import Illegal
from .quirky import Quirky
from .qwirkle import Qwirkle
from .wire import Map

Game = Qwirkle | Quirky
GAMES: dict[str, type[Game]] = {"qwirkle": Qwirkle, "quirky": Quirky}


class Differs(Illegal):
    """Only the entry's state hash is wrong."""


def state_hash(game: Game) -> bytes:
    return hashlib.sha256(game.describe().encode()).digest()


def node_keys(roster: Map) -> list[bytes]:
    return list(dict.fromkeys(seat["key"] for seat in roster["seats"]))


@dataclass(frozen=True, eq=False, repr=False)
class Position:
    id: bytes
    games: tuple[Game, ...]
    """The state after each number of the moves that stand, from none."""
    covered: frozenset[int] = frozenset()
    previous: "Position | None" = None
    kind: str = "opening"
    entry: Map | None = None

    @property
    def game(self) -> Game:
        return self.games[-1]

    def line(self) -> Iterator["Position"]:
        """This position and its ancestors, newest first."""
        position: Position | None = self
        while position:
            yield position
            position = position.previous

    def beyond(self, other: "Position") -> list["Position"]:
        """The part of this line that the other lacks, oldest first."""
        shared = set(other.line())
        return [position for position in self.line() if position not in shared][::-1]


class Log:
    def __init__(self, packed_opening: bytes) -> None:
        opening = wire.unpack(packed_opening, wire.OPENING)
        roster = wire.unpack(opening["roster"], wire.ROSTER)
        self.keys = node_keys(roster)
        self.owners = [self.keys.index(seat["key"]) for seat in roster["seats"]]
        ages = [seat["age"] for seat in roster["seats"]]
        game = GAMES[roster["game"]].deal(opening["seed"], ages, roster["options"])
        self.root = Position(wire.digest("opening", packed_opening), (game,))
        self.positions = {self.root.id: self.root}

    def writer(self, at: Position) -> int | None:
        if (turn := at.game.turn) is None:
            return None
        return next(n for n in self.owners[turn:] + self.owners[:turn] if n not in at.covered)

    def _apply(
        self, at: Position, kind: str, argument: object
    ) -> tuple[tuple[Game, ...], frozenset[int], list[set[int]]]:
        """The states and the covered nodes after an entry, and the sets that may sign it."""
        writer, nodes = self.writer(at), set(range(len(self.keys)))
        if writer is None or at.game.turn is None:
            raise Illegal("the game is over")
        if kind == "move" and type(argument) is str:
            if self.owners[at.game.turn] in at.covered and argument != at.game.stand_in():
                raise Illegal("it is not the stand-in's move")
            return (*at.games, at.game.after(argument)), at.covered, [{writer}]
        if kind == "back" and type(argument) is int and argument in at.covered:
            return at.games, at.covered - {argument}, [{writer}]
        if kind == "take-back" and type(argument) is int and 0 <= argument < len(at.games) - 1:
            return at.games[: argument + 1], at.covered, [nodes]
        if kind == "stand-in" and argument is None:
            covered = at.covered | {writer}
            callers = [{node} for node in nodes - {writer}]
            return at.games, frozenset({writer}) if covered == nodes else covered, callers
        raise Illegal(f"there can be no {kind!r} of {argument!r} here")

    def body(self, at: Position, kind: str, argument: object) -> bytes:
        games, _, _ = self._apply(at, kind, argument)
        return wire.pack([at.id, kind, argument, state_hash(games[-1])])

    def add(self, entry: Map) -> Position | None:
        """Checks a signed entry. One whose previous entry is unknown is dropped."""
        entry_id = wire.digest("entry", entry["body"])
        if entry_id in self.positions:
            return self.positions[entry_id]
        try:
            previous, kind, argument, state = items = wire.unpack(entry["body"], wire.BODY)
        except wire.Broken as error:
            raise Illegal("its body is not valid") from error
        if wire.pack(items) != entry["body"]:
            raise Illegal("its body is not in the shortest form")
        if (at := self.positions.get(previous)) is None:
            return None
        games, covered, authors = self._apply(at, kind, argument)
        signatures = dict(entry["signatures"])
        if len(signatures) < len(entry["signatures"]) or set(signatures) not in authors:
            raise Illegal("the wrong nodes signed it")
        if not all(wire.verified(self.keys[n], mark, entry_id) for n, mark in signatures.items()):
            raise Illegal("a signature is false")
        if state != state_hash(games[-1]):
            raise Differs(f"its state hash is not that of\n{games[-1].describe()}")
        self.positions[entry_id] = Position(entry_id, games, covered, at, kind, entry)
        return self.positions[entry_id]
