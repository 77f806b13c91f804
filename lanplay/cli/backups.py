"""The commands that copy a home: backup and restore."""

import argparse
from pathlib import Path

from lanplay.cli.output import print_json, print_notes
from lanplay.cli.saved import open_saved_games
from lanplay.node.backups import RestoredGame, back_up, restore_backup
from lanplay.node.saved_game import label
from lanplay.store.ids import game_id
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, listed, plural
from lanplay.text.typed import clean


def backup(args: argparse.Namespace) -> int:
    with open_saved_games() as saved_games:
        done = back_up(saved_games, _path(args.backup))
    if args.json:
        left_out = [game_id(table) for table in done.left_out]
        print_json({"file": args.backup, "games": done.games, "left_out": left_out})
    else:
        report = plural(
            "Backed up {n} game and the settings to {file}.",
            "Backed up {n} games and the settings to {file}.",
            done.games,
            file=clean(args.backup),
        )
        print(args.say(report))
    print_notes(done.notes, args.say)
    return 0


def restore(args: argparse.Namespace) -> int:
    with open_saved_games() as saved_games:
        done = restore_backup(saved_games, _path(args.backup))
    notes = [*filter(None, map(_warning, done.games)), *done.notes]
    if args.json:
        games = [{"id": game_id(g.table), "table": g.name, "result": g.outcome} for g in done.games]
        print_json({"games": games, "settings": done.settings})
    else:
        lines = [*filter(None, map(_gain, done.games))]
        if done.settings:
            lines.append(
                Phrase("Added these settings: {settings}.", settings=listed(done.settings))
            )
        if not lines and not notes:
            lines.append(Phrase("This home already has all that the backup has."))
        for line in lines:
            print(args.say(line), flush=True)
    print_notes(notes, args.say)
    return 0


def _gain(restored: RestoredGame) -> Phrase | None:
    game = label(restored.table, restored.name)
    match restored.outcome:
        case "added":
            return Phrase("Added the game {game}.", game=game)
        case "extended":
            return Phrase("Added later moves to the game {game}.", game=game)
        case "mended":
            return Phrase("Mended the game {game}.", game=game)
    return None


def _warning(restored: RestoredGame) -> Phrase | None:
    game = label(restored.table, restored.name)
    match restored.outcome:
        case "partly-mended":
            return Phrase(
                "The game {game} is mended as far as its first damaged move, which this backup "
                "lacks. A later backup, or another player's lanplay, can bring back the rest.",
                game=game,
            )
        case "diverged":
            return Phrase(
                "The game {game} went on differently here and in the backup, and stays on this "
                "home's line. To play the backup's line, restore it with LANPLAY_HOME set to a "
                "new folder.",
                game=game,
            )
        case "open":
            return Phrase(
                "The game {game} is open in a lanplay on this computer, so it was left as it is. "
                "Close that lanplay, and restore again.",
                game=game,
            )
    return None


def _path(text: str) -> Path:
    if text in ("", "-"):
        raise LanplayError(Phrase("A backup is always a file. Give its name, such as games.bak."))
    return Path(text)
