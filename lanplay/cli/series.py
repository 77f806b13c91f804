"""Playing many games between bots, on one core or several, with the same result either way."""

import multiprocessing
import signal
import sys
import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from multiprocessing.connection import wait
from random import Random
from typing import Any

from msgspec import Struct

from lanplay.engine.game import AnyGame, Setup, winners
from lanplay.engine.record import Record, RecordLine, write_record
from lanplay.games import GAMES
from lanplay.node.bot_player import BotPlayer
from lanplay.table.bot_label import bot_label
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, plural

MOST_TURNS = 2000
"""The rules let bots trade for ever. No real game is a tenth as long as this."""
_REPORT_SECONDS = 0.1


class Series(Struct, frozen=True):
    """Game `n` is deal `n // len(bots)`, with every bot moved on by `n` seats."""

    game: str
    bots: tuple[str, ...]
    games: int
    seed: str
    options: frozenset[str] = frozenset()
    keep_records: bool = False

    def deal(self, number: int) -> str:
        return f"{self.seed}-{number // len(self.bots) + 1}"

    def names(self) -> list[str]:
        labels = [bot_label(bot) for bot in self.bots]
        return [
            f"{label}-{place}" if labels.count(label) > 1 else label
            for place, label in enumerate(labels, 1)
        ]


class GameResult(Struct, frozen=True):
    """One game. Bots are counted in the order of the series, whatever their seats."""

    number: int
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    record: str
    """Empty unless records are kept."""


def play_series(series: Series, jobs: int = 1) -> Generator[GameResult, None, None]:
    """Every game's result, in no fixed order. Raises `LanplayError` if a bot fails."""
    jobs = min(jobs, series.games)
    if jobs == 1:
        yield from _play(series, range(series.games))
        return
    with ExitStack() as stack:
        pipes: list[Any] = []
        taken = multiprocessing.Value("q", 0)
        for _ in range(jobs):
            ours, theirs = multiprocessing.Pipe(duplex=False)
            worker = multiprocessing.Process(target=_work, args=(series, taken, theirs))
            with theirs:
                worker.start()
            stack.enter_context(ours)
            stack.callback(worker.join)
            stack.callback(worker.terminate)
            pipes.append(ours)
        while pipes:
            ready: list[Any] = wait(pipes)
            for pipe in ready:
                try:
                    message = pipe.recv()
                except EOFError:
                    raise LanplayError(
                        Phrase("A job ended early. Try again with --jobs 1.")
                    ) from None
                if isinstance(message, Phrase):
                    raise LanplayError(message)
                if message is None:
                    pipes.remove(pipe)
                else:
                    yield from message


def _work(series: Series, taken: Any, pipe: Any) -> None:
    """Sends lists of results and then None, or the phrase of a failure."""

    def numbers() -> Iterator[int]:
        """Each job takes the next game when it is free, so that a slow core holds no one up."""
        while True:
            with taken.get_lock():
                number, taken.value = taken.value, taken.value + 1
            if number >= series.games:
                return
            yield number

    # Ctrl-C is for the parent, which then ends us in a way that lets exec bots be closed.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with suppress(BrokenPipeError):
        try:
            batch, due = [], 0.0
            with closing(_play(series, numbers())) as results:
                for result in results:
                    batch.append(result)
                    # Waking the parent for every game would take a core from one of the jobs.
                    if (now := time.monotonic()) >= due:
                        pipe.send(batch)
                        batch, due = [], now + _REPORT_SECONDS
            pipe.send(batch)
        except LanplayError as error:
            pipe.send(error.phrase)
        else:
            pipe.send(None)


def _play(series: Series, numbers: Iterable[int]) -> Generator[GameResult, None, None]:
    game, bots = GAMES.game(series.game), GAMES.bots(series.game)
    with ExitStack() as stack:
        players = [
            stack.enter_context(closing(BotPlayer(bot, game, bots, ()))) for bot in series.bots
        ]
        for number in numbers:
            try:
                yield _play_one(series, number, game, players)
            except LanplayError as error:
                raise LanplayError(
                    Phrase("Game {number}: {fault}", number=number + 1, fault=error.phrase)
                ) from None


def _play_one(
    series: Series, number: int, game: AnyGame, players: Sequence[BotPlayer]
) -> GameResult:
    seats = len(players)
    order = [(seat - number) % seats for seat in range(seats)]
    names = tuple(map(series.names().__getitem__, order))
    seated = [players[bot] for bot in order]
    for player in seated:
        player.players = names
    setup = Setup(seats, series.options, seed=series.deal(number))
    luck = Random(f"{series.seed} game {number}")
    state, lines = game.start(setup), []
    for _ in range(MOST_TURNS):
        if state.finished:
            break
        seat = state.turn
        move = seated[seat].choose(game.view(state, seat), luck)
        state = game.play(state, move)
        if series.keep_records:
            lines.append(RecordLine(seat, game.write_move(move)))
    else:
        raise LanplayError(
            plural(
                "It has not ended after {n} turn. The bots must play, not only trade.",
                "It has not ended after {n} turns. The bots must play, not only trade.",
                MOST_TURNS,
            )
        )
    scores = tuple(state.scores[order.index(bot)] for bot in range(seats))
    record = write_record(Record(game, names, setup, tuple(lines))) if series.keep_records else ""
    return GameResult(number, scores, tuple(order[seat] for seat in winners(state)), record)
