"""The commands that copy a home: backup and restore."""

import argparse
from pathlib import Path

from lanplay.cli.output import print_json, print_notes
from lanplay.cli.saved import open_saved_games
from lanplay.node.backups import RestoredGame, back_up, restore_backup
from lanplay.node.saved_game import label
from lanplay.store.ids import game_id
from lanplay.text.english import counted, listed
from lanplay.text.errors import LanplayError
from lanplay.text.typed import clean

_RESULTS = {
    "added": "Added the game {game}.",
    "extended": "Added later moves to the game {game}.",
    "mended": "Mended the game {game}.",
}
_WARNINGS = {
    "partly-mended": "The game {game} is mended as far as its first damaged move, which this "
    "backup lacks. A later backup, or another player's lanplay, can bring back the rest.",
    "diverged": "The game {game} went on differently here and in the backup, and stays on this "
    "home's line. To play the backup's line, restore it with LANPLAY_HOME set to a new folder.",
    "open": "The game {game} is open in a lanplay on this computer, so it was left as it is. "
    "Close that lanplay, and restore again.",
}


def backup(args: argparse.Namespace) -> int:
    with open_saved_games() as saved_games:
        done = back_up(saved_games, _path(args.backup))
    if args.json:
        left_out = [game_id(table) for table in done.left_out]
        print_json({"file": args.backup, "games": done.games, "left_out": left_out})
    else:
        print(f"Backed up {counted(done.games, 'game')} and the settings to {clean(args.backup)}.")
    print_notes(done.notes)
    return 0


def restore(args: argparse.Namespace) -> int:
    with open_saved_games() as saved_games:
        done = restore_backup(saved_games, _path(args.backup))
    notes = [*_sentences(done.games, _WARNINGS), *done.notes]
    if args.json:
        games = [{"id": game_id(g.table), "table": g.name, "result": g.outcome} for g in done.games]
        print_json({"games": games, "settings": done.settings})
    else:
        lines = _sentences(done.games, _RESULTS)
        if done.settings:
            lines.append(f"Added these settings: {listed(done.settings)}.")
        if not lines and not notes:
            lines.append("This home already has all that the backup has.")
        for line in lines:
            print(line, flush=True)
    print_notes(notes)
    return 0


def _sentences(games: list[RestoredGame], forms: dict[str, str]) -> list[str]:
    return [
        forms[game.outcome].format(game=label(game.table, game.name))
        for game in games
        if game.outcome in forms
    ]


def _path(text: str) -> Path:
    if text in ("", "-"):
        raise LanplayError("A backup is always a file. Give its name, such as games.bak.")
    return Path(text)
