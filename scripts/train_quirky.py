"""Trains the Quirky! expert's network from nothing, and writes the weights that lanplay ships.

    python scripts/train_quirky.py [--out FILE] [--scale 0.1]

The network plays itself, as the expert's search assumes that it will, at tables of two and three
and with every option. A position's target is the network's own opinion one turn later, averaged
exactly over the draws, plus a share of the corrections that the rest of that game brought (temporal
differences). Then it plays on with no learning, to see how often each lead wins.

The draws come from numbered generators and never from a game's seed, so no arena meets them.
Another Python, numpy or processor may give other weights.
"""

import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from random import Random

from train_common import Floats, Forecast, Learner, fit_spread, main, np

from lanplay.engine.chances import Spread, chances, swing
from lanplay.engine.game import Setup
from lanplay.engine.neural_net import NeuralNet, Trained
from lanplay.games.quirky import bots
from lanplay.games.quirky.bots.position import (
    FEATURES,
    OUTPUTS,
    SearchState,
    features,
    output_for,
    position_of,
    seen_from,
)
from lanplay.games.quirky.bots.search import Search
from lanplay.games.quirky.masks import Geometry, geometry
from lanplay.games.quirky.rules import GAME

ROUNDS = 120
GAMES = 250
"""In each round."""
ROUNDS_KEPT = 24
UNITS = 80
SWEEPS = 2
BATCH = 512
CARRY = 0.7
"""The share of a position's correction that passes to the one before it: the lambda of TD."""
GAMES_FOR_A_SPREAD = 1500
UNFITTED: Spread = 1.0, 1.0


def opening(luck: Random, seats: int) -> tuple[Geometry, SearchState]:
    options = frozenset(option for option in GAME.options if luck.random() < 0.06)
    view = GAME.start(Setup(seats, options)).public
    return geometry(options), position_of(view)._replace(turn=luck.randrange(seats))


def play_game(number: int, network: NeuralNet) -> list[list[float]]:
    """A row for each position, of its features, its output and its target."""
    luck = Random(number)
    board, position = opening(luck, 3 if luck.random() < 0.18 else 2)
    search, steps = Search(board, network, UNFITTED), []
    while any(position.unplayed):
        odds, futures = zip(*search.futures(position), strict=True)
        expected = sum(p * search.margin(future) for p, future in zip(odds, futures, strict=True))
        steps.append((position, expected - search.margin(position)))
        (position,) = luck.choices(futures, odds)
    rows, carried = [], 0.0
    for earlier, surprise in reversed(steps):
        carried = surprise + CARRY * carried
        inputs, output = features(earlier, board), output_for(earlier)
        rows.append([*inputs, output, network(inputs, output) + carried])
    return rows


def forecasts(number: int, seats: int, network: NeuralNet) -> list[Forecast]:
    """Through a game in which every seat takes care."""
    luck = Random(f"spread-{seats}-{number}")
    board, position = opening(luck, seats)
    search, seen = Search(board, network, UNFITTED), []
    while left := sum(position.unplayed):
        seen.append((search.totals(position), left))
        (piece,) = luck.choices(range(len(position.unplayed)), position.unplayed)
        best = max(search.choices(seen_from(position, position.turn), piece), key=search.margin)
        position = seen_from(best, -position.turn % seats)
    won = chances(list(map(float, position.scores)), swing(UNFITTED, 0))
    return [(totals, left, won) for totals, left in seen]


def train(scale: float) -> Iterator[Trained]:
    learner, games = Learner(FEATURES, UNITS, OUTPUTS), max(round(GAMES * scale), 1)
    recent: deque[Floats] = deque(maxlen=ROUNDS_KEPT)
    for turn in range(ROUNDS):
        network = learner.network()
        played = [row for game in range(games) for row in play_game(turn * games + game, network)]
        recent.append(np.array(played, np.float32))
        # Early targets go stale quickly, so at first only the latest are used.
        rows = np.concatenate(list(recent)[-1 - turn // 3 :])
        rate, errors = 0.004 * (1 - turn / ROUNDS) + 0.0001, np.zeros(1, np.float32)
        for _ in range(SWEEPS):
            for batch in learner.batches(len(rows), BATCH):
                some = rows[batch]
                errors = learner.attempt(some[:, :-2], some[:, -2].astype(np.intp)) - some[:, -1]
                learner.correct(errors, rate)
        seconds = time.process_time()
        print(f"Round {turn + 1}: error {errors.std():.2f}, {seconds:.0f} CPU s", flush=True)
        yield Trained([learner.weights()], [UNFITTED] * len(GAME.seats))
    network, numbers = learner.network(), range(max(round(GAMES_FOR_A_SPREAD * scale), 1))
    spreads = [
        fit_spread([each for number in numbers for each in forecasts(number, seats, network)])
        for seats in GAME.seats
    ]
    print(f"Spreads {spreads}, {time.process_time():.0f} CPU s")
    yield Trained([learner.weights()], spreads)


if __name__ == "__main__":
    main(train, Path(bots.__file__).with_name("weights.json"))
