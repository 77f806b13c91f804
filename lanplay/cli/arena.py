"""`lanplay arena`: bots play each other, and the results are counted."""

import argparse
import math
from contextlib import closing
from pathlib import Path
from typing import Any

from lanplay.cli.output import print_json, print_rows
from lanplay.cli.progress import ProgressBar
from lanplay.cli.rule_flags import read_option_flags
from lanplay.cli.series import GameResult, Series, play_series
from lanplay.engine.record import read_seed
from lanplay.games import GAMES
from lanplay.node.bot_player import read_bot
from lanplay.store.home import cause_of
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, Value, in_context, plural
from lanplay.text.translator import Translator
from lanplay.text.typed import clean

USUAL_SEED = "1"
_Z_95 = 1.96


def run(args: argparse.Namespace) -> int:
    series = _read_series(args)
    folder = None if args.records is None else Path(args.records)
    if folder is not None:
        _keep(folder)
    standings, bar = Standings(series), ProgressBar(series.games, args.say)
    with closing(bar), closing(play_series(series, args.jobs)) as results:
        for result in results:
            standings.add(result)
            bar.show(standings.games)
            if folder is not None:
                number = str(result.number + 1).zfill(len(str(series.games)))
                _keep(folder, f"{series.game}-{number}.txt", result.record)
    if args.json:
        print_json({"games": standings.games, "bots": standings.rows()})
    else:
        _print_standings(standings, bar.seconds(), args.say)
    return 0


class Standings:
    """Each bot's results. Whole numbers only, so that the order of the games cannot matter."""

    def __init__(self, series: Series) -> None:
        self.series = series
        self.games = 0
        self._points = [0] * len(series.bots)
        self._firsts = [[0] * len(series.bots) for _ in series.bots]
        """For each bot, how often it came first alone, with one other, and so on."""

    def add(self, result: GameResult) -> None:
        self.games += 1
        for bot, score in enumerate(result.scores):
            self._points[bot] += score
        for bot in result.winners:
            self._firsts[bot][len(result.winners) - 1] += 1

    def rows(self) -> list[dict[str, Any]]:
        rows = []
        for bot, points, firsts in zip(self.series.bots, self._points, self._firsts, strict=True):
            rate = sum(count / tied for tied, count in enumerate(firsts, 1)) / self.games
            rows.append(
                {
                    "bot": bot,
                    "wins": firsts[0],
                    "ties": sum(firsts[1:]),
                    "mean_score": round(points / self.games, 3),
                    "win_rate": round(rate, 4),
                    "interval": [round(end, 4) for end in interval(rate, self.games)],
                }
            )
        return rows


def interval(rate: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest near 0 and 1 and for few games."""
    pull = _Z_95**2 / games
    middle = (rate + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return max(middle - reach, 0.0), min(middle + reach, 1.0)


def _read_series(args: argparse.Namespace) -> Series:
    game = GAMES.game(args.game)
    bots = tuple(map(read_bot, args.bots))
    options = read_option_flags(args.option, game)
    game.check_seats(len(bots), options)
    seed = read_seed(USUAL_SEED if args.seed is None else args.seed)
    series = Series(
        game.name, bots, args.games, seed, options, keep_records=args.records is not None
    )
    try:
        read_seed(series.deal(args.games))
    except LanplayError:
        raise LanplayError(
            Phrase("The seed leaves no room to number the deals. Shorten it.")
        ) from None
    return series


def _keep(folder: Path, name: str = "", record: str = "") -> None:
    """Makes the folder, and saves the record if one is named."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if name:
            (folder / name).write_text(record, encoding="utf-8")
    except OSError as error:
        raise LanplayError(
            Phrase(
                "Records cannot be saved in {folder}: {cause}. "
                "Give --records a folder that you can write to.",
                folder=clean(str(folder)),
                cause=cause_of(error),
            )
        ) from None


def _print_standings(standings: Standings, seconds: float, say: Translator) -> None:
    heading = plural(
        "{title}: {n} game in {seconds:.1f} s, {pace:.1f} a second. A tie is a shared win.",
        "{title}: {n} games in {seconds:.1f} s, {pace:.1f} a second. A tie is a shared win.",
        standings.games,
        title=GAMES.game(standings.series.game).title,
        seconds=seconds,
        pace=standings.games / max(seconds, 1e-3),
    )
    rows: list[tuple[Value, ...]] = [
        (
            in_context("a column's heading", "bot"),
            in_context("a column's heading", "wins"),
            in_context("a column's heading", "ties"),
            in_context("a column's heading", "win rate"),
            in_context("a column's heading", "95% interval"),
            in_context("a column's heading", "mean score"),
        )
    ]
    for row in standings.rows():
        low, high = row["interval"]
        rates = f"{row['win_rate']:.1%}", Phrase("{low:.1%} to {high:.1%}", low=low, high=high)
        rows.append(
            (clean(row["bot"]), row["wins"], row["ties"], *rates, f"{row['mean_score']:.1f}")
        )
    print(say(heading), end="\n\n")
    print_rows(rows, say, flush_right=range(1, len(rows[0])))
