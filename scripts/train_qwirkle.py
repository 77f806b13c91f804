"""Trains the Qwirkle expert's networks from nothing, and writes the weights that lanplay ships.

    python scripts/train_qwirkle.py [--out FILE] [--scale 0.1]

Each round, the networks so far play themselves at tables of two to six. At each turn a few moves
are tried on the real hands, through one round of quick replies. Then the two main networks are
fitted to the latest rounds' turns, each from the other (temporal differences):

    before_move(position) = points of the best choice + after_move(what it leaves)
    after_move(position)  = before_move(my next position) - points of the average rival's reply

`tells` learns to know the tiles that a rival kept from tiles taken at random. Last come games with
no trials, which teach `open_hands`, and how often each lead wins.

The deals have seeds `training-N`. Another Python, numpy or processor may give other weights.
"""

import time
from array import array
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from numpy.typing import NDArray
from train_common import Forecast, Learner, fit_spread, main, np

from lanplay.engine.chances import Spread, chances, swing
from lanplay.engine.game import Setup
from lanplay.engine.neural_net import Trained
from lanplay.games.qwirkle import bots
from lanplay.games.qwirkle.bots.choices import Choice, judged_choices, without
from lanplay.games.qwirkle.bots.clues import position_of
from lanplay.games.qwirkle.bots.features import FEATURES, features
from lanplay.games.qwirkle.bots.futures import CARELESS_EVERY, Future
from lanplay.games.qwirkle.bots.guessing import TELLS, GuessedDeal, suspects_of, unseen_tiles
from lanplay.games.qwirkle.bots.hindsight import both_positions, expected_totals, tiles_left
from lanplay.games.qwirkle.bots.judge import Judge
from lanplay.games.qwirkle.rules import GAME, State, View

ROUNDS = (100, 200, 400, 600, *[1000] * 17)
"""Games in each round."""
ROUNDS_KEPT = 14
SEATS = {2: 76, 3: 10, 4: 8, 5: 3, 6: 3}
"""In a hundred games."""
WITH_GREEDY = 0.15
"""The share of games in which the other seats only take the most points."""
PLAYS_JUDGED = 14
TRIED = 5
"""Moves tried in each position. They meet the same tiles, so their differences are sharp."""
UNITS = 64
BATCH = 256
LEVEL_WEIGHT = 0.3
"""How much a position's level matters in the fit, beside the differences between its moves."""
LAST_GAMES = {2: 4000, 3: 600, 4: 500, 5: 400, 6: 400}
UNFITTED: list[Spread] = [(1.0, 1.0)] * len(SEATS)
ENDED = [0.0] * FEATURES
"""Stands for the end of the game, after which nothing is won."""


def games(
    number: int, seats: int, luck: Random, judge: Judge
) -> Iterator[tuple[State, list[Choice]]]:
    """Each turn of a game that the networks play, with their choices. Then its end, with none."""
    options = frozenset(["short"] * (luck.random() < 0.06))
    state = GAME.start(Setup(seats, options, seed=f"training-{number}"))
    careful = range(1 if number >= 0 and luck.random() < WITH_GREEDY else seats)
    while not state.finished:
        view = GAME.view(state, state.turn)
        if state.turn in careful:
            choices = judged_choices(view, judge, PLAYS_JUDGED)
            yield state, choices
            state = GAME.play(state, choices[0].move)
        else:
            state = GAME.play(state, GAME.stand_in(view))
    yield state, []


class Trials:
    """One round's turns. For each move tried in one, the best first, what followed."""

    def __init__(self) -> None:
        self.positions, self.facts, self.tells = array("f"), array("f"), array("f")

    def add(self, state: State, choices: list[Choice], judge: Judge, luck: Random) -> None:
        view, seat = GAME.view(state, state.turn), state.turn
        hands = [*state.hands[seat + 1 :], *state.hands[:seat]]
        bag = list(without(unseen_tiles(view), sum(hands, ())))
        luck.shuffle(bag)
        deal, is_careless = GuessedDeal(hands, tuple(bag)), not luck.randrange(CARELESS_EVERY)
        others = luck.sample(choices[3:], min(len(choices[3:]), TRIED - 3))
        position = position_of(view)
        self.positions.fromlist(features(position))
        self.facts.fromlist([len(hands) - 1, choices[0].points])
        for choice in ((choices[:3] + others) * TRIED)[:TRIED]:
            future = Future(choice, deal, judge, is_careless)
            future.play_round()
            self.positions.fromlist(choice.features or ENDED)
            self.positions.fromlist(ENDED if future.is_over else features(future.position()))
            self.facts.append(future.lead() - choice.points)
        self._add_tells(view, hands[-1], luck)

    def _add_tells(self, view: View, hand: tuple[int, ...], luck: Random) -> None:
        """A hand is in the order drawn, so it begins with what was kept."""
        suspect = suspects_of(view, position_of(view))[-1]
        if suspect.keeps and view.tiles_in_bag:
            self.tells.fromlist(suspect.tells(list(hand[: suspect.keeps])))
            self.tells.fromlist(suspect.tells(luck.sample(unseen_tiles(view), suspect.keeps)))

    def packed(self) -> tuple[NDArray[Any], ...]:
        positions = np.frombuffer(self.positions, np.float32).reshape(-1, 1 + 2 * TRIED, FEATURES)
        facts = np.frombuffer(self.facts, np.float32).reshape(-1, 2 + TRIED)
        tells = np.frombuffer(self.tells, np.float32).reshape(-1, 2, TELLS)
        return positions, facts, tells


def fit(
    after: Learner, before: Learner, rounds: list[tuple[NDArray[Any], ...]], rate: float
) -> None:
    """One sweep. Each batch is of one round, which saves joining them in memory."""
    batches = [(each, batch) for each in rounds for batch in before.batches(len(each[0]), BATCH)]
    for at in np.concatenate(after.batches(len(batches), len(batches))):
        (positions, facts, _), batch = batches[at]
        some, facts = positions[batch], facts[batch]
        left, following = (some[:, first::2].reshape(-1, FEATURES) for first in (1, 2))
        output = facts[:, 0].astype(np.intp)
        outputs, goes_on = output.repeat(TRIED), left.any(axis=-1)
        values = (after.attempt(left, outputs) * goes_on).reshape(-1, TRIED)
        later = (before.values(following, outputs) * following.any(axis=-1)).reshape(-1, TRIED)
        errors = values - facts[:, 2:] - later
        errors -= (1 - LEVEL_WEIGHT) * errors.mean(axis=1, keepdims=True)
        after.correct(errors.ravel() * goes_on, rate)
        before.correct(before.attempt(some[:, 0], output) - facts[:, 1] - values[:, 0], rate)


def fit_tells(tells: Learner, pairs: NDArray[Any], rate: float) -> None:
    """Of each pair, the first is to seem the likelier."""
    for batch in tells.batches(len(pairs), BATCH):
        values = tells.attempt(pairs[batch].reshape(-1, TELLS))
        doubt = 1 / (1 + np.exp(values[::2] - values[1::2]))
        tells.correct(np.stack([-doubt, doubt], axis=1).ravel(), rate)


def look_back(open_hands: Learner, judge: Judge, scale: float) -> list[Spread]:
    """Fits `open_hands`, from each move to the same seat's next. Gives the spreads."""
    rows, facts, spreads, number = array("f", 2 * ENDED), [(0, 0, 0.0)], [], 0
    for seats, count in LAST_GAMES.items():
        forecasts: list[Forecast] = []
        for _ in range(max(round(count * scale), 1)):
            number -= 1
            *turns, (end, _) = games(number, seats, Random(number), judge)
            states = [*(state for state, _ in turns), end]
            won = chances(list(map(float, end.scores)), swing(UNFITTED[0], 0))
            forecasts += ((expected_totals(s, judge), tiles_left(s), won) for s in states[1:-1:2])
            for at, (state, choices) in enumerate(turns[:-1]):
                rows.fromlist(both_positions(state, choices[0]))
                later = states[min(at + 1 + seats, len(turns))].scores
                gains = [new - old for old, new in zip(states[at + 1].scores, later, strict=True)]
                lead = (seats * gains[state.turn] - sum(gains)) / (seats - 1)
                facts.append(
                    (seats - 2, (len(facts) + seats) * (at + seats < len(turns) - 1), lead)
                )
        spreads.append(fit_spread(forecasts))
    inputs = np.frombuffer(rows, np.float32).reshape(-1, 2 * FEATURES)
    outputs, following, leads = (np.array(column) for column in zip(*facts, strict=True))
    for sweep in range(16):
        for batch in open_hands.batches(len(inputs), BATCH):
            output, then = outputs[batch], following[batch]
            targets = leads[batch] + open_hands.values(inputs[then], output) * (then > 0)
            errors = open_hands.attempt(inputs[batch], output) - targets.astype(np.float32)
            open_hands.correct(errors, 0.002 * (1 - sweep / 16) ** 2 + 0.00003)
    return spreads


def train(scale: float) -> Iterator[Trained]:
    after, before = (Learner(FEATURES, UNITS, len(SEATS)) for _ in range(2))
    open_hands, tells = Learner(2 * FEATURES, 32, len(SEATS)), Learner(TELLS, 8, 1)
    learners, played = (after, before, open_hands, tells), 0
    kept: deque[tuple[NDArray[Any], ...]] = deque(maxlen=ROUNDS_KEPT)

    def judge() -> Judge:
        first, second, third, fourth = (learner.network() for learner in learners)
        return Judge(first, second, third, fourth, UNFITTED)

    for turn, count in enumerate(max(round(count * scale), 1) for count in ROUNDS):
        trials, so_far = Trials(), judge()
        for number in range(played, played := played + count):
            luck = Random(number)
            (seats,) = luck.choices(list(SEATS), list(SEATS.values()))
            for state, choices in games(number, seats, luck, so_far):
                if choices and state.board.placements:
                    trials.add(state, choices, so_far, luck)
        kept.append(trials.packed())
        recent, is_last = list(kept)[-2 - 3 * turn // 4 :], turn == len(ROUNDS) - 1
        rate = 0.003 * (1 - turn / len(ROUNDS)) + 0.0003
        rates = [rate] * (8 if turn < 4 else 1)
        for each in [0.001, 0.0005, 0.0002, 0.00005] if is_last else rates:
            fit(after, before, recent, each)
        fit_tells(tells, kept[-1][2], 4 * rate)
        print(f"{played} games, {time.process_time():.0f} CPU s", flush=True)
        yield Trained([learner.weights() for learner in learners], UNFITTED)
    spreads = look_back(open_hands, judge(), scale)
    print(f"Spreads {spreads}, {time.process_time():.0f} CPU s")
    yield Trained([learner.weights() for learner in learners], spreads)


if __name__ == "__main__":
    main(train, Path(bots.__file__).with_name("weights.json"))
