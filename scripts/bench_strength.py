"""Measures the bots and the coach, for docs/performance.md. No deal here is met in training.

    python scripts/bench_strength.py against GAME PYTHON the expert, against a release's
    python scripts/bench_strength.py ladder GAME         each level, against the one below
    python scripts/bench_strength.py coach GAME BOT      luck and chances, among such bots
    python scripts/bench_strength.py thinking GAME       the expert's time, and a review's

PYTHON is one that has that release installed. Each deal is played from both seats.
"""

import argparse
import json
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, pairwise
from multiprocessing import Pool
from pathlib import Path
from random import Random
from statistics import correlation, fmean, stdev
from typing import Any, TypeVar

from lanplay.cli.arena import interval
from lanplay.engine.catalogue import LADDER
from lanplay.engine.coaching import chances_at, judged_turns
from lanplay.engine.game import Setup, winners
from lanplay.engine.record import Record, RecordLine
from lanplay.engine.replay import Replay, replay
from lanplay.engine.review import review
from lanplay.games import GAMES

T = TypeVar("T")
RELEASED = "released"
Forecast = tuple[float, float]
"""At some turn, the leader's chance; and at the end, that seat's share of the win."""


@cache
def released(python: str) -> "subprocess.Popen[str]":
    """One for each job. It ends with its input."""
    program, pipe = Path(__file__).with_name("released_expert.py"), subprocess.PIPE
    return subprocess.Popen([python, "-I", program], stdin=pipe, stdout=pipe, text=True)


def play(args: argparse.Namespace, bots: Sequence[str], number: int) -> tuple[Replay, list[float]]:
    """Also gives the time of each move. The first bot has seat `number` modulo their count."""
    game, seats = GAMES.game(args.game), len(bots)
    seed = f"{args.seed}-{number if len(set(bots)) == 1 else number // seats}"
    setup = Setup(seats, game.options_to_seat(seats), seed=seed)
    state, luck = game.start(setup), Random(f"{seed} {number}")
    lines, times = list[RecordLine](), list[float]()
    while not state.finished:
        bot, began = bots[(state.turn - number) % seats], time.process_time()
        if bot == RELEASED:
            worker, moves = released(args.other), [line.move for line in lines]
            assert worker.stdin
            assert worker.stdout
            print(json.dumps([number, game.name, seed, moves]), file=worker.stdin, flush=True)
            move = game.read_move(worker.stdout.readline())
        else:
            move = GAMES.bots(game.name).by_name[bot](game.view(state, state.turn), luck)
        times.append(time.process_time() - began)
        lines.append(RecordLine(state.turn, game.write_move(move)))
        state = game.play(state, move)
    names = tuple(f"seat{seat}" for seat in range(seats))
    return replay(Record(game, names, setup, tuple(lines))), times


def each_game(args: argparse.Namespace, work: Callable[[int], T]) -> Iterator[T]:
    with Pool(args.jobs) as pool:
        yield from pool.imap(work, range(args.games), chunksize=2)


def margin(args: argparse.Namespace, bots: Sequence[str], number: int) -> int:
    scores: tuple[int, ...] = play(args, bots, number)[0].states[-1].scores
    return scores[number % 2] - scores[1 - number % 2]


def duel(args: argparse.Namespace, *bots: str) -> None:
    margins: list[int] = []
    for found in each_game(args, partial(margin, args, bots)):
        margins.append(found)
        if len(margins) % 100 == 0 and len(margins) < args.games and args.what == "against":
            tell_result(args, bots, margins)
    tell_result(args, bots, margins)


def tell_result(args: argparse.Namespace, bots: Sequence[str], margins: list[int]) -> None:
    rate = fmean((each > 0) + (each == 0) / 2 for each in margins)
    low, high = interval(rate, len(margins))
    print(
        f"{args.game}, {' against '.join(bots)}: {rate:.1%} of {len(margins)} ({low:.1%} to "
        f"{high:.1%}), by {fmean(margins):.1f} ± {1.96 * stdev(margins) / len(margins) ** 0.5:.1f}",
        flush=True,
    )


def gone_over(args: argparse.Namespace, number: int) -> tuple[float, float, float, list[Forecast]]:
    """The first seat's margin, luck and losses, each less its average rival's; and the chances."""
    played, bots = play(args, [args.other] * args.seats, number)[0], GAMES.bots(args.game)
    assert bots.coach
    turns = list(judged_turns(played, bots, bots.coach, with_luck=True))
    shares = [1.0, *[-1 / (args.seats - 1)] * (args.seats - 1)]
    luck = sum(turn.luck * shares[turn.seat] for turn in turns)
    lost = sum(turn.lost * shares[turn.seat] for turn in turns)
    end = played.states[-1]
    lead = sum(score * share for score, share in zip(end.scores, shares, strict=True))
    won, forecasts = winners(end), list[Forecast]()
    for state in played.states[:-1]:
        told = chances_at(bots.coach, state)
        forecasts.append((max(told), (told.index(max(told)) in won) / len(won)))
    return lead, luck, lost, forecasts


def coach(args: argparse.Namespace) -> None:
    found = list(each_game(args, partial(gone_over, args)))
    margins, lucks, losses, forecasts = (list[Any](column) for column in zip(*found, strict=True))
    both = [luck - lost for luck, lost in zip(lucks, losses, strict=True)]
    print(
        f"{args.game}, {args.other}, {len(found)} games: luck correlates with the margin at "
        f"{correlation(lucks, margins):.3f}, and with the losses too at "
        f"{correlation(both, margins):.3f}; it averages {fmean(lucks):.2f} ± "
        f"{1.96 * stdev(lucks) / len(lucks) ** 0.5:.2f}"
    )
    tenths: list[list[Forecast]] = [[] for _ in range(10)]
    for told, won in chain.from_iterable(forecasts):
        tenths[min(int(told * 10), 9)].append((told, won))
    for pairs in filter(None, tenths):
        told, won = (fmean(column) for column in zip(*pairs, strict=True))
        print(f"  told {told:.1%}, won {won:.1%}, in {len(pairs)} positions")


def thinking(args: argparse.Namespace) -> None:
    game = GAMES.game(args.game)
    for seats in game.seats_with(game.options):
        times, reviews = list[float](), list[float]()
        for number in range(args.games):
            played, taken = play(args, ["expert"] * seats, number)
            began = time.process_time()
            review(played, GAMES.bots(game.name))
            times, reviews = times + taken, [*reviews, time.process_time() - began]
        print(
            f"{args.game}, {seats} seats, {len(times)} moves: mean {fmean(times):.3f} s, longest "
            f"{max(times):.2f} s; longest review {max(reviews):.1f} s",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures the bots and the coach.")
    parser.add_argument("what", choices=("against", "ladder", "coach", "thinking"))
    parser.add_argument("game", choices=GAMES.names)
    parser.add_argument("other", nargs="?", help="a release's Python, or a bot")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--seats", type=int, default=2, help="for coach")
    parser.add_argument("--seed", default="measure")
    args = parser.parse_args()
    if (args.what in ("against", "coach")) != bool(args.other):
        parser.error("against and coach need one more word, and the others none")
    game = GAMES.game(args.game)
    if args.seats not in game.seats_with(game.options):
        parser.error(f"{args.game} has no table of {args.seats}")
    if args.what == "against":
        duel(args, "expert", RELEASED)
    elif args.what == "ladder":
        duel(args, "easy", LADDER[0])
        for lower, higher in pairwise(LADDER):
            args.games //= 4 if higher == LADDER[-1] else 1  # the expert takes its time
            duel(args, higher, lower)
    else:
        (coach if args.what == "coach" else thinking)(args)


if __name__ == "__main__":
    main()
