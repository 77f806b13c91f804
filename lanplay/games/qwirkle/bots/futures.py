"""Playing a move on in thought, to see what comes of it."""

from typing import Final, final

from lanplay.engine.chances import chances, swing
from lanplay.engine.native import i64
from lanplay.games.qwirkle.bots.choices import Choice, best_of, quick_choices
from lanplay.games.qwirkle.bots.clues import Clue, SeatPosition
from lanplay.games.qwirkle.bots.features import features
from lanplay.games.qwirkle.bots.guessing import GuessedDeal
from lanplay.games.qwirkle.bots.judge import Judge
from lanplay.games.qwirkle.notation import Pass, Trade
from lanplay.games.qwirkle.state import View
from lanplay.games.qwirkle.tiles import HAND, Tile

CARELESS_EVERY: Final = 4
"""In one deal of so many, the rivals are taken to grab the most points, as many people do."""
_FOR_A_POINT: Final = 0.002
"""What a point adds to a chance of winning, so that a game that is won or lost is still played."""


@final
class Future:
    """The game after a choice, with the tiles lying in one way. Seat 0 made the choice."""

    def __init__(self, choice: Choice, deal: GuessedDeal, judge: Judge, is_careless: bool) -> None:
        self._judge: Final = judge
        self._is_careless: Final = is_careless
        self._board = choice.left.board
        self._hands: Final[list[tuple[Tile, ...]]] = [(), *deal.hands]
        self._bag = deal.bag
        self._clues: list[Clue] = choice.left.clues
        self._idle: i64 = 0
        self.seat: i64 = 0
        self.is_over = False
        self.gains: Final = [0] * len(self._hands)
        self.work: i64 = 0
        """In positions judged, or the like."""
        self._make(choice)

    def position(self) -> SeatPosition:
        """Of the seat on turn."""
        hand = self._hands[self.seat]
        rivals = -len(hand)
        for each in self._hands:
            rivals += len(each)
        return SeatPosition(self._board, hand, len(self._bag), rivals, self._clues)

    def play_round(self) -> None:
        """Until it is seat 0's turn again, or the game is over."""
        self._play_turn()
        while self.seat and not self.is_over:
            self._play_turn()

    def lead(self) -> float:
        """What seat 0 has gained on the average rival."""
        gains = self.gains
        return gains[0] - (sum(gains) - gains[0]) / (len(gains) - 1)

    def _play_turn(self) -> None:
        if not self.is_over:
            choices = quick_choices(self.position(), self._is_careless and self.seat != 0)
            self.work += 1 if len(choices) == 1 else len(choices) + 1
            self._make(best_of(choices, self._judge))

    def _make(self, choice: Choice) -> None:
        kept, move = choice.left.hand, choice.move
        draws = HAND - len(kept)
        self._hands[self.seat], self._bag = kept + self._bag[:draws], self._bag[draws:]
        if isinstance(move, Trade):
            self._bag += move.tiles
        self._board, self._clues = choice.left.board, [choice.clue(), *self._clues[:-1]]
        self.gains[self.seat] += choice.points
        self._idle = self._idle + 1 if isinstance(move, Pass) else 0
        self.is_over = choice.goes_out or self._idle == len(self._hands)
        self.seat = (self.seat + 1) % len(self._hands)


@final
class Foresight:
    """Tries one view's choices on guessed deals, and tells how likely each is to win."""

    def __init__(self, view: View, judge: Judge, best: Choice, plays_out: bool) -> None:
        self._judge: Final = judge
        self._scores: Final = view.scores[view.turn :] + view.scores[: view.turn]
        self._plays_out: Final = plays_out
        self._spread: Final = judge.spreads[len(view.scores) - 2]
        self.work: i64 = 0
        """Done so far."""
        points = swing(self._spread, view.tiles_in_bag + sum(view.hand_sizes))
        chance = self._chance([0] * len(view.scores), best.worth, points)
        self._slope: Final = chance * (1 - chance) / points + _FOR_A_POINT

    def merit(self, choice: Choice, deal: GuessedDeal, is_careless: bool) -> float:
        """The chance of winning, on a scale on which a small lead counts as its points."""
        future = Future(choice, deal, self._judge, is_careless)
        future.play_round()
        while self._plays_out and not future.is_over:
            future.play_round()
        self.work += future.work + 1
        if future.is_over:
            return self._merit(future, 0.0, 0)
        # Two readings of our next turn, which err in different ways: the network's, and a move.
        position = future.position()
        quick = quick_choices(position, is_careless=False)
        self.work += len(quick) + 1
        played = max([each.judged(self._judge).worth for each in quick])
        edge = (played + self._judge.before_move(features(position), len(position.clues) - 1)) / 2
        return self._merit(future, edge, position.bag + position.rivals + len(position.hand))

    def _merit(self, future: Future, edge: float, tiles_left: int) -> float:
        chance = self._chance(future.gains, edge, swing(self._spread, tiles_left))
        return (chance + _FOR_A_POINT * (future.lead() + edge)) / self._slope

    def _chance(self, gains: list[int], edge: float, points: float) -> float:
        totals = [float(score + gains[seat]) for seat, score in enumerate(self._scores)]
        totals[0] += edge
        return chances(totals, points)[0]
