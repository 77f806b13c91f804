"""Shell completion, made from the parser. A script is kept and shared, so it is always English."""

import argparse
from typing import Any

import shtab

from lanplay.cli.parser import build
from lanplay.engine.catalogue import BOT_NAMES
from lanplay.games import GAMES


def run(args: argparse.Namespace) -> int:
    parser = build(GAMES.names)
    _suggest(parser)
    print(shtab.complete(parser, args.shell))
    return 0


def _suggest(parser: argparse.ArgumentParser) -> None:
    """As the real parser's `choices`, these would refuse "Quirky!" and `exec:` bots."""
    options = [option for name in GAMES.names for option in GAMES.game(name).options]
    words = {"game": GAMES.names, "bots": BOT_NAMES, "auto": BOT_NAMES, "option": options}
    paths = {
        "file": shtab.FILE,
        "source": shtab.FILE,
        "backup": shtab.FILE,
        "records": shtab.DIRECTORY,
    }
    action: Any
    for action in parser._actions:
        if action.dest == "command":
            for command in action.choices.values():
                _suggest(command)
        elif action.dest in paths:
            action.complete = paths[action.dest]
        elif action.dest in words:
            action.choices = words[action.dest]
