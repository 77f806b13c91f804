"""Looking ahead in Quirky!: an average over what may be drawn, since the bag is no secret."""

from collections.abc import Iterator
from math import sqrt, tanh

from lanplay.engine.neural_net import NeuralNet
from lanplay.games.quirky.board import Piece
from lanplay.games.quirky.bots.masks import Geometry
from lanplay.games.quirky.bots.position import SearchState

_SWING = 2.2
"""About how far the margin wanders in one turn. Over many, it grows with their square root."""


class OutOfWork(Exception):
    """The search has judged as many positions as it may."""


class Search:
    """One move's thinking. It remembers each position that it meets."""

    def __init__(self, board: Geometry, network: NeuralNet, budget: float = float("inf")) -> None:
        self.budget = budget
        self._board = board
        self._network = network
        self._margins: dict[SearchState, float] = {}
        self._chances: dict[tuple[SearchState, int], float] = {}

    def margin(self, position: SearchState) -> float:
        """By how much the thinker should end ahead of the average rival: the network's opinion."""
        if (margin := self._margins.get(position)) is None:
            own, *others = position.scores
            margin = own - sum(others) / len(others)
            if any(position.unplayed):
                margin += self._network(position.features(self._board), position.output())
            self._margins[position] = margin
            self.budget -= 1
        return margin

    def chance(self, position: SearchState, turns: int) -> float:
        """From -1 for a sure loss to 1 for a sure win, looking this many turns on."""
        left = sum(position.unplayed)
        if not turns or not left:
            _, *others = position.scores
            lead = self.margin(position) + sum(others) / len(others) - max(others)
            # The small second part keeps it scoring in a game that is already won or lost.
            return tanh(lead / (1 + _SWING * sqrt(left))) + lead / 500
        if (chance := self._chances.get((position, turns))) is None:
            if self.budget < 0:
                raise OutOfWork
            self.budget -= 1
            chance = self._chances[position, turns] = sum(
                odds * self.chance(following, turns - 1)
                for odds, following in self.futures(position)
            )
        return chance

    def choices(self, position: SearchState, piece: Piece) -> list[SearchState]:
        """Where each legal move leads, in the order of `rules.legal_moves`."""
        results = self._board.results(position.layers, piece)
        return [position.after(piece, result) for result in results]

    def futures(self, position: SearchState) -> Iterator[tuple[float, SearchState]]:
        """Where the next turn may lead, each with its probability.

        The thinker takes what the network likes best. A rival takes the most points on offer, and
        where moves tie, as most do, the first and the last stand for them all.
        """
        left, mover = sum(position.unplayed), position.turn
        for piece, count in enumerate(position.unplayed):
            if not count:
                continue
            if not mover:
                yield count / left, max(self.choices(position, piece), key=self.margin)
                continue
            own, results = position.colours[mover], self._board.results(position.layers, piece)
            rivals = [colour for colour in position.colours if colour != own]
            leads = [made[own] - max(made[rivals[0]], made[rivals[-1]]) for _, made, _ in results]
            most = max(leads)
            tied = [result for result, lead in zip(results, leads, strict=True) if lead == most]
            self.budget -= len(results) / 8
            for result in (ends := tied[:: max(len(tied) - 1, 1)]):
                yield count / left / len(ends), position.after(piece, result)
