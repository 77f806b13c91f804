"""The commands that name saved games: games, export, resume and forget."""

import argparse
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from lanplay.cli.output import print_json, print_notes, print_rows
from lanplay.engine.record import Record, split_list, write_record
from lanplay.games import GAMES
from lanplay.node.api import Saved
from lanplay.node.saved_games import SavedGames
from lanplay.store.database import Database
from lanplay.store.home import find_home
from lanplay.store.ids import game_id
from lanplay.terminal.listing import Tally, tallies
from lanplay.text.english import counted
from lanplay.text.errors import LanplayError
from lanplay.text.typed import fold, quoted


@contextmanager
def open_saved_games() -> Iterator[SavedGames]:
    with closing(Database(find_home())) as database:
        yield SavedGames(database, GAMES)


def games(args: argparse.Namespace) -> int:
    with open_saved_games() as saved_games:
        saved, damaged = saved_games.games(), saved_games.damaged()
    if args.json:
        print_json([_as_json(game) for game in saved])
    elif saved:
        print_rows([_as_row(game) for game in saved])
        if people := tallies(saved):
            print()
            print_rows([_as_record(person) for person in people])
    elif not damaged:
        print("No game is saved here yet. Start one with `lanplay`.")
    print_notes(damaged)
    return 0


def saved_record(table: str | None) -> Record:
    """Names any game that had to be passed over on the way to it."""
    with open_saved_games() as saved_games:
        record = saved_games.record(table)
        print_notes(saved_games.passed_over(table))
    return record


def export(args: argparse.Namespace) -> int:
    text = write_record(saved_record(args.saved))
    if args.json:
        print_json({"record": text})
    elif sys.stdout.isatty():
        print(text, end="")
    else:
        # As UTF-8 whatever the locale, so that no letter of a name is lost on the way to a file.
        sys.stdout.buffer.write(text.encode())
    return 0


def resume(args: argparse.Namespace) -> int:
    """Names the games that will be passed over, before a screen takes the terminal."""
    from lanplay.cli import play

    # If there is nothing to go back to, the node says so in the front end's own way.
    with suppress(LanplayError), open_saved_games() as saved_games:
        names = [] if args.names is None else split_list(args.names)
        saved_games.places_to_resume(args.saved, names[0] if names else args.name)
        print_notes(saved_games.passed_over(args.saved))
    return play.run(args)


def forget(args: argparse.Namespace) -> int:
    with open_saved_games() as saved_games:
        game = saved_games.find(args.unwanted)
        short = game_id(game.table)
        if not args.yes:
            saved_games.check_closed(game)
            listed = next((saved for saved in saved_games.games() if saved.id == game.table), None)
            if listed is not None:
                print_notes(["  ".join(_as_row(listed))])
            _confirm(f"Delete the saved game {game.label} for good? Type yes or no: ", short)
        saved_games.forget(game.table)
    if args.json:
        print_json({"id": short, "table": game.name or None})
    else:
        print(f"The saved game {game.label} is deleted.")
    return 0


def _confirm(question: str, short: str) -> None:
    print(question, end="", file=sys.stderr, flush=True)
    answer = sys.stdin.buffer.readline(200).decode(errors="replace")
    if not (sys.stdin.isatty() and answer.endswith("\n")):
        print(file=sys.stderr)
    if fold(answer) in ("n", "no"):
        raise LanplayError("Nothing was deleted.")
    if not answer.strip():
        raise LanplayError(
            "No answer was given, so nothing was deleted. "
            f"`lanplay forget {short} --yes` does not ask."
        )
    if fold(answer) not in ("y", "yes"):
        raise LanplayError(f"{quoted(answer)} is not yes, so nothing was deleted.")


def _as_json(game: Saved) -> dict[str, object]:
    return {
        "id": game_id(game.id),
        "table": game.name,
        "game": game.game,
        "players": game.players,
        "scores": dict(zip(game.players, game.scores, strict=True)),
        "finished": game.finished,
        "best_turns": dict(zip(game.players, game.best_turns, strict=True)),
    }


def _as_row(game: Saved) -> tuple[str, ...]:
    when = "date unknown"
    if game.when is not None:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.when))
    scores = ", ".join(f"{n} {score}" for n, score in zip(game.players, game.scores, strict=True))
    state = "finished" if game.finished else "unfinished"
    return game_id(game.id), when, game.name, game.title, state, scores


def _as_record(tally: Tally) -> tuple[str, ...]:
    wins = f"{counted(tally.wins, 'win')} in {counted(tally.games, 'game')}"
    return tally.name, tally.title, wins, f"best turn {tally.best_turn}"
