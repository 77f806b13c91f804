"""games.md: the bag, and what both games share."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace


class Illegal(Exception):
    """A move or an entry that the rules refuse."""


def line(*words: object) -> str:
    return " ".join(map(str, words)) + "\n"


@dataclass(frozen=True)
class Bag:
    seed: str
    pieces: tuple[int, ...]
    counter: int = 0

    def draw(self, count: int) -> tuple[list[int], "Bag"]:
        drawn: list[int] = []
        pieces, counter = list(self.pieces), self.counter
        while pieces and len(drawn) < count:
            digest = hashlib.sha256(self.seed.encode() + counter.to_bytes(8, "big")).digest()
            counter += 1
            number = int.from_bytes(digest[:4], "big")
            if number < 2**32 - 2**32 % len(pieces):
                drawn.append(pieces.pop(number % len(pieces)))
        return drawn, Bag(self.seed, tuple(pieces), counter)

    def put_back(self, pieces: Iterable[int]) -> "Bag":
        return replace(self, pieces=tuple(sorted([*self.pieces, *pieces])))

    def describe(self) -> str:
        return line("bag", self.counter, *self.pieces)
