"""Trains the Qwirkle expert's networks from nothing, and writes the weights that lanplay ships.

    python scripts/train_qwirkle.py [--out FILE] [--scale 0.1]

Each round plays games against the greedy bot with the networks so far, then fits both to every game
yet played, each from the other (temporal differences):

    before_move(position) = points of the best choice + after_move(what it leaves)
    after_move(position)  = before_move(my next position) - points of the rival's reply

The deals have seeds `training-N`. The same versions of Python and numpy give the same weights.
"""

import time
from array import array
from pathlib import Path
from random import Random

from train_common import Learner, main, np

from lanplay.engine.game import Setup
from lanplay.games.qwirkle import bots
from lanplay.games.qwirkle.bots.choices import Choice, Judge, judged_choices
from lanplay.games.qwirkle.bots.features import FEATURES, features
from lanplay.games.qwirkle.rules import GAME, State

ROUNDS = (150, 350, 700, 1800)
"""Games in each round."""
PLAYS_JUDGED = 20
TRIED = 6
"""Moves tried in each position. They meet the same reply hand, so their differences are sharp."""
UNITS = 32
SWEEPS = 14
BATCH = 128
LEVEL_WEIGHT = 0.3
"""How much a position's level matters in the fit, beside the differences between its moves."""


class Experience:
    """For each position: its features, and for each move tried, the best first, what followed."""

    def __init__(self) -> None:
        self.positions, self.left, self.next = array("f"), array("f"), array("f")
        self.points, self.replies = array("f"), array("f")

    def add(self, state: State, tried: list[Choice]) -> None:
        self.positions.extend(facing(state))
        self.points.append(tried[0].points)
        for choice in tried:
            after, rival = answered(state, choice), 1 - state.turn
            self.left.extend(choice.features or [0] * FEATURES)
            self.replies.append(after.scores[rival] - state.scores[rival])
            self.next.extend([0] * FEATURES if after.finished else facing(after))


def facing(state: State) -> list[float]:
    view = GAME.view(state, state.turn)
    rivals = view.hand_sizes[1 - view.turn]
    return features(view.board, view.hand, view.tiles_in_bag, rivals, view.last_play)


def answered(state: State, choice: Choice) -> State:
    return greedy_turn(GAME.play(state, choice.move))


def greedy_turn(state: State) -> State:
    return (
        state if state.finished else GAME.play(state, GAME.stand_in(GAME.view(state, state.turn)))
    )


def play_game(number: int, judge: Judge, experience: Experience) -> int:
    """Plays the first seat, and gives its winning margin."""
    luck, state = Random(number), GAME.start(Setup(2, seed=f"training-{number}"))
    if state.turn:
        state = greedy_turn(state)
    while not state.finished:
        choices = judged_choices(GAME.view(state, 0), judge, PLAYS_JUDGED)
        others = luck.sample(choices[3:], min(len(choices[3:]), TRIED - 3))
        tried = ((choices[:3] + others) * TRIED)[:TRIED]
        if state.board.tiles:
            experience.add(state, tried)
        state = answered(state, choices[0])
    return state.scores[0] - state.scores[1]


def fit(after: Learner, before: Learner, seen: Experience) -> None:
    positions = np.frombuffer(seen.positions, np.float32).reshape(-1, FEATURES)
    left = np.frombuffer(seen.left, np.float32).reshape(-1, TRIED, FEATURES)
    following = np.frombuffer(seen.next, np.float32).reshape(-1, TRIED, FEATURES)
    points = np.frombuffer(seen.points, np.float32)
    replies = np.frombuffer(seen.replies, np.float32).reshape(-1, TRIED)
    # Features of nothing but zeros stand for the end of the game, after which nothing is won.
    goes_on, comes_back = np.asarray(left.any(axis=-1)), np.asarray(following.any(axis=-1))
    for sweep in range(SWEEPS):
        rate = 0.006 * (1 - sweep / SWEEPS) ** 2 + 0.0001
        for batch in before.batches(len(points), BATCH):
            now, tried = positions[batch], left[batch]
            values = after.values(tried) * goes_on[batch]
            before.correct(now, before.values(now) - points[batch] - values[:, 0], rate)
            errors = values + replies[batch] - before.values(following[batch]) * comes_back[batch]
            errors -= (1 - LEVEL_WEIGHT) * errors.mean(axis=1, keepdims=True)
            after.correct(tried.reshape(-1, FEATURES), (errors * goes_on[batch]).ravel(), rate)


def train(scale: float) -> list[Learner]:
    after, before = Learner(FEATURES, UNITS, 1), Learner(FEATURES, UNITS, 1)
    seen, played = Experience(), 0
    for games in (max(round(games * scale), 1) for games in ROUNDS):
        judge = Judge(after.network(), before.network())
        margins = [play_game(played + game, judge, seen) for game in range(games)]
        played += games
        fit(after, before, seen)
        print(
            f"{games} games: won {(np.mean(np.sign(margins)) + 1) / 2:.1%}, "
            f"margin {np.mean(margins):.1f}, {time.process_time():.0f} CPU s",
            flush=True,
        )
    return [after, before]


if __name__ == "__main__":
    main(train, Path(bots.__file__).with_name("weights.json"))
