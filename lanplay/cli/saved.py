"""The commands that name saved games: games, export, resume and forget."""

import argparse
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from lanplay.cli.output import print_json, print_notes, print_rows
from lanplay.engine.game import leaders
from lanplay.engine.record import Record, split_list, write_record
from lanplay.games import GAMES
from lanplay.node.api import Saved
from lanplay.node.saved_games import SavedGames
from lanplay.present.saved import rivalries, rivalry_told, tallies
from lanplay.present.views import Tally
from lanplay.store.database import Database
from lanplay.store.home import find_home
from lanplay.store.ids import game_id
from lanplay.system import SYSTEM
from lanplay.text.accents import unaccented
from lanplay.text.errors import LanplayError
from lanplay.text.names import shown_player_name, shown_table_name
from lanplay.text.phrase import Phrase, Value, in_context, joined, plural
from lanplay.text.translator import Translator
from lanplay.text.typed import fold, quoted

_YES = in_context("typed word", "yes")
_NO = in_context("typed word", "no")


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
        print_rows([_as_row(game) for game in saved], args.say)
        if people := tallies(saved):
            print()
            print_rows([_tally_row(person) for person in people], args.say)
        if pairs := rivalries(saved):
            print()
            print_rows([(rivalry_told(pair),) for pair in pairs], args.say)
    elif not damaged:
        print(args.say(Phrase("No game is saved here yet. Start one with `lanplay`.")))
    print_notes(damaged, args.say)
    return 0


def saved_record(table: str | None, say: Translator) -> Record:
    """Names any game that had to be passed over on the way to it."""
    with open_saved_games() as saved_games:
        record = saved_games.record(table)
        print_notes(saved_games.passed_over(table), say)
    return record


def export(args: argparse.Namespace) -> int:
    text = write_record(saved_record(args.saved, args.say))
    if args.json:
        print_json({"record": text})
    elif SYSTEM.is_terminal(sys.stdout):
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
        name = names[0] if names else args.name
        if not saved_games.sheet_to_resume(args.saved, name):
            saved_games.places_to_resume(args.saved, name)
        print_notes(saved_games.passed_over(args.saved), args.say)
    return play.run(args)


def forget(args: argparse.Namespace) -> int:
    with open_saved_games() as saved_games:
        game = saved_games.find(args.unwanted)
        short = game_id(game.table)
        if not args.yes:
            saved_games.check_closed(game)
            listed = next((saved for saved in saved_games.games() if saved.id == game.table), None)
            if listed is not None:
                print_notes([joined(_as_row(listed), "  ")], args.say)
            _confirm(game.label, short, args.say)
        saved_games.forget(game.table)
    if args.json:
        print_json({"id": short, "table": game.name or None})
    else:
        print(args.say(Phrase("The saved game {game} is deleted.", game=game.label)))
    return 0


def _confirm(game: Phrase, short: str, say: Translator) -> None:
    question = Phrase(
        "Delete the saved game {game} for good? Type {yes} or {no}:", game=game, yes=_YES, no=_NO
    )
    print(say(question), end=" ", file=sys.stderr, flush=True)
    answer = sys.stdin.buffer.readline(200).decode(errors="replace")
    if not (SYSTEM.is_terminal(sys.stdin) and answer.endswith("\n")):
        print(file=sys.stderr)
    if fold(answer) in _spellings(_NO, say):
        raise LanplayError(Phrase("Nothing was deleted."))
    if not answer.strip():
        raise LanplayError(
            Phrase(
                "No answer was given, so nothing was deleted. "
                "`lanplay forget {id} --yes` does not ask.",
                id=short,
            )
        )
    if fold(answer) not in _spellings(_YES, say):
        raise LanplayError(
            Phrase("{text} is not yes, so nothing was deleted.", text=quoted(answer))
        )


def _spellings(word: Phrase, say: Translator) -> set[str]:
    """The word or its first letter, in English or in the viewer's language."""
    wholes = str(word), say(word), unaccented(say(word))
    return {fold(spelt) for whole in wholes for spelt in (whole, whole[0])}


def _as_json(game: Saved) -> dict[str, object]:
    return {
        "id": game_id(game.id),
        "table": game.name,
        "game": game.game,
        "players": game.players,
        "scores": dict(zip(game.players, game.scores, strict=True)),
        "finished": game.finished,
        "best_turns": dict(zip(game.players, game.best_turns, strict=True)),
        "winners": [game.players[seat] for seat in leaders(game.scores) if game.finished],
        "sheet": game.is_sheet,
    } | ({"head_starts": _head_starts(game)} if game.head_starts else {})


def _head_starts(game: Saved) -> dict[str, int]:
    pairs = zip(game.players, game.head_starts, strict=True)
    return {name: points for name, points in pairs if points}


def _as_row(game: Saved) -> tuple[Value, ...]:
    when: Value = Phrase("date unknown")
    if game.when is not None:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.when))
    scores = [
        joined([shown_player_name(name, seat in game.bots), game.scores[seat]])
        for seat, name in enumerate(game.players)
    ]
    for seat, points in enumerate(game.head_starts):
        if points:
            given = Phrase("head start {points}", points=points)
            scores[seat] = Phrase("{score} ({given})", score=scores[seat], given=given)
    state = (
        in_context("a game's state", "finished")
        if game.finished
        else in_context("a game's state", "unfinished")
    )
    name = shown_table_name(game.name)
    return game_id(game.id), when, name, game.title, state, joined(scores, ", ")


def _tally_row(tally: Tally) -> tuple[Value, ...]:
    wins = plural("{n} win", "{n} wins", tally.wins)
    # Translators: as in "2 wins in 3 games".
    record = plural("{wins} in {n} game", "{wins} in {n} games", tally.games, wins=wins)
    return tally.name, tally.title, record, Phrase("best turn {points}", points=tally.best_turn)
