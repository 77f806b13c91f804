"""The commands that read saved games: games and export."""

import argparse
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from lanplay.cli.output import print_json, print_rows
from lanplay.engine.record import write_record
from lanplay.engine.text import counted
from lanplay.games import GAMES
from lanplay.node.model import Saved
from lanplay.node.shelf import Shelf
from lanplay.store.database import Database
from lanplay.store.home import find_home
from lanplay.ui.listing import Tally, tallies


@contextmanager
def open_shelf() -> Iterator[Shelf]:
    with closing(Database(find_home())) as database:
        yield Shelf(database, GAMES)


def games(args: argparse.Namespace) -> int:
    with open_shelf() as shelf:
        saved = shelf.games()
    if args.json:
        print_json([_as_json(game) for game in saved])
    elif not saved:
        print("No game is saved here yet. Start one with `lanplay`.")
    else:
        print_rows([_as_row(game) for game in saved])
        if people := tallies(saved):
            print()
            print_rows([_as_record(person) for person in people])
    return 0


def export(args: argparse.Namespace) -> int:
    with open_shelf() as shelf:
        text = write_record(shelf.record(args.saved))
    if args.json:
        print_json({"record": text})
    elif sys.stdout.isatty():
        print(text, end="")
    else:
        # As UTF-8 whatever the locale, so that no letter of a name is lost on the way to a file.
        sys.stdout.buffer.write(text.encode())
    return 0


def _as_json(game: Saved) -> dict[str, object]:
    return {
        "table": game.name,
        "game": game.game,
        "players": game.players,
        "scores": dict(zip(game.players, game.scores, strict=True)),
        "finished": game.finished,
        "best_turns": dict(zip(game.players, game.best_turns, strict=True)),
    }


def _as_row(game: Saved) -> tuple[str, ...]:
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.when))
    scores = ", ".join(f"{n} {score}" for n, score in zip(game.players, game.scores, strict=True))
    return when, game.name, game.title, "finished" if game.finished else "unfinished", scores


def _as_record(tally: Tally) -> tuple[str, ...]:
    wins = f"{counted(tally.wins, 'win')} in {counted(tally.games, 'game')}"
    return tally.name, tally.title, wins, f"best turn {tally.best_turn}"
