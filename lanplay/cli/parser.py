"""The command line: every command and flag, with its help."""

import argparse
from collections.abc import Callable, Sequence
from math import isfinite
from typing import Any, TypeVar

from lanplay.text.english import either
from lanplay.text.errors import LanplayError
from lanplay.text.typed import quoted, read_age

T = TypeVar("T")

MOST_JOBS = 60
"""Windows cannot wait on many more pipes than this."""

_EXAMPLES = """\
examples:
  lanplay                          see the tables nearby, host one, or learn to play
  lanplay host quirky --private    open a table that needs a code
  lanplay join kitchen             sit down at the table called kitchen
  lanplay play --bots easy,expert  play Qwirkle here against two bots
  lanplay --plain                  line by line, for a screen reader

`lanplay COMMAND --help` tells more. All that is saved lives under LANPLAY_HOME, if that is set."""
_BOTS = "random, easy, greedy, expert or exec:COMMAND"


def _typed(read: Callable[[str], T]) -> Callable[[str], T]:
    def convert(text: str) -> T:
        try:
            return read(text)
        except LanplayError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert


def _whole(least: int, most: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not (text.strip().isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(
                f"{quoted(text)} is not a whole number from {least} to {most:,}"
            )
        return int(text)

    return convert


def _seconds(text: str) -> float:
    try:
        seconds = float(text.replace(",", "."))
    except ValueError:
        seconds = -1
    if not isfinite(seconds) or seconds < 0:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a number of seconds, such as 0.5")
    return seconds


_FLAGS: dict[str, dict[str, Any]] = {
    "--name": {"help": "who is playing; it is remembered"},
    "--age": {"type": _typed(read_age), "metavar": "N", "help": "the oldest wins a tie to start"},
    "--names": {"metavar": "ANN,BOB", "help": "several people share this keyboard"},
    "--interface": {
        "action": "append",
        "metavar": "ADDRESS",
        "help": "use only this local address; repeatable; also LANPLAY_INTERFACE",
    },
    "--plain": {"action": "store_true", "help": "line by line, for screen readers and pipes"},
    "--auto": {"metavar": "BOT", "help": f"a bot plays your seat: {_BOTS}"},
    "--pace": {
        "type": _seconds,
        "metavar": "SECONDS",
        "help": "the least time that this computer's bots take over a move",
    },
    "--stand-in-after": {
        "type": _seconds,
        "metavar": "SECONDS",
        "help": "with --auto: let a bot play for anyone who is away this long",
    },
    "--json": {"action": "store_true", "help": "print JSON, for programs"},
    "--bots": {"metavar": "BOT,BOT", "action": "append", "help": f"seat bots: {_BOTS}"},
    "--option": {"action": "append", "metavar": "NAME", "help": "a rule option; repeatable"},
    "--no-hints": {"action": "store_true", "help": "switch the hint key off for everyone"},
    "--code": {"help": "a private table's code"},
    "--seed": {"help": "a number or word that fixes the deal"},
    "--table": {"dest": "table_name", "metavar": "NAME", "help": "what the table is called"},
    "--players": {
        "type": _whole(0, 99),
        "metavar": "N",
        "help": "seats in all; the game starts when they are full",
    },
    "--port": {"type": _whole(0, 65535), "metavar": "N", "help": "listen on this TCP port"},
    "--private": {"action": "store_true", "help": "only people who know the code may come"},
    "--peer": {
        "action": "append",
        "metavar": "ADDRESS:PORT",
        "help": "where another player is, if multicast fails; repeatable",
    },
    "--wait": {"type": _seconds, "metavar": "SECONDS", "help": "how long to look (default 1.5)"},
    "--hand": {"metavar": '"ro bo"', "help": "the mover's pieces, if the record does not tell"},
    "--games": {"type": _whole(1, 10**7), "metavar": "N", "help": "how many games (default 100)"},
    "--jobs": {
        "type": _whole(1, MOST_JOBS),
        "metavar": "N",
        "help": f"processes to play them in, up to {MOST_JOBS}",
    },
    "--records": {"metavar": "DIR", "help": "save each game's record here"},
    "--yes": {"action": "store_true", "help": "do not ask first"},
}
_LOOK = "--name --plain --json --interface"
_WHO = f"{_LOOK} --age --names --auto --pace --stand-in-after"
_DEFAULTS = {"wait": 1.5, "games": 100, "jobs": 1, "port": 0, "option": [], "bots": [], "peer": []}
_ARGUMENTS: dict[str, dict[str, Any]] = {
    "table": {
        "nargs": "?",
        "metavar": "TABLE",
        "help": "a name or ADDRESS:PORT; else the only one",
    },
    "saved": {
        "nargs": "?",
        "metavar": "TABLE",
        "help": "a saved game's id or name; else the latest",
    },
    "unwanted": {"metavar": "TABLE", "help": "a saved game's id or name"},
    "backup": {"metavar": "FILE", "help": "the backup file"},
    "file": {
        "metavar": "FILE",
        "help": "a record, or a saved game's id or name; - is standard input",
    },
    "source": {
        "nargs": "?",
        "metavar": "FILE",
        "help": "a record, or a saved game's id or name; else the latest",
    },
    "bots": {"nargs": "+", "metavar": "BOT", "help": _BOTS},
    "shell": {"choices": ("bash", "zsh", "tcsh")},
}
# Each command's purpose, arguments, flags and examples.
_COMMANDS: dict[str, tuple[str, list[str], str, list[str]]] = {
    "host": (
        "open a table",
        ["game"],
        f"--table --players --bots --option --no-hints --port --private {_WHO}",
        ["--table kitchen --players 3", "quirky --option tilted --bots easy"],
    ),
    "join": ("sit at a table", ["table"], f"--code {_WHO}", ["", "kitchen", "192.168.1.23:40123"]),
    "watch": ("follow a table", ["table"], f"--code {_LOOK}", ["kitchen"]),
    "play": (
        "play on this computer alone",
        ["game"],
        f"--bots --option --no-hints --seed {_WHO}",
        ["--bots expert", "quirky --names Ann,Bob"],
    ),
    "resume": (
        "go back to a game",
        ["saved"],
        f"--peer {_WHO}",
        ["", "3f2a9c1b", "kitchen --name Bob"],
    ),
    "tables": ("list the tables nearby", [], f"--wait {_LOOK}", ["--wait 3"]),
    "games": ("list saved games, and who has won", [], "--plain --json", [""]),
    "export": ("print a saved game's record", ["saved"], "--json", ["> game.txt"]),
    "backup": ("write every game and the settings to a file", ["backup"], "--json", ["games.bak"]),
    "restore": ("add what a backup has and this home lacks", ["backup"], "--json", ["games.bak"]),
    "forget": ("delete a saved game", ["unwanted"], "--yes --json", ["3f2a9c1b", "kitchen --yes"]),
    "replay": (
        "check and step through a record",
        ["file"],
        "--plain --json",
        ["game.txt", "3f2a9c1b"],
    ),
    "moves": ("list the legal moves", ["file"], "--hand --json", ['game.txt --hand "ro bo"']),
    "review": ("chart a game, with its best moves and misses", ["source"], "--plain --json", [""]),
    "arena": (
        "let bots play each other",
        ["the game", "bots"],
        "--games --seed --option --jobs --records --json",
        ["qwirkle expert greedy --games 20"],
    ),
    "doctor": ("say why tables may not be found", [], "--plain --json --interface", [""]),
    "completion": ("print a shell's completion script", ["shell"], "", ["bash >> ~/.bashrc"]),
}


def build(games: Sequence[str]) -> argparse.ArgumentParser:
    style: dict[str, Any] = {
        "formatter_class": argparse.RawDescriptionHelpFormatter,
        # A flag given before the command must not be undone by the command's own default.
        "argument_default": argparse.SUPPRESS,
        # An abbreviation that works today could become ambiguous in a later release.
        "allow_abbrev": False,
    }
    parser = argparse.ArgumentParser(
        "lanplay",
        description="Board games across a home network, in the terminal, with no server.",
        epilog=_EXAMPLES,
        **style,
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    _add_flags(parser, _WHO)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", title="commands")

    arguments: dict[str, dict[str, Any]] = {
        "game": {"nargs": "?", "default": games[0], "metavar": "GAME", "help": either(games)},
        "the game": {"dest": "game", "metavar": "GAME", "help": either(games)},
        **_ARGUMENTS,
    }
    for name, (purpose, positional, flags, examples) in _COMMANDS.items():
        lines = [f"  lanplay {name} {example}".rstrip() for example in examples]
        epilog = "\n".join(["examples:", *lines])
        command = commands.add_parser(
            name, help=purpose, description=purpose, epilog=epilog, **style
        )
        for argument in positional:
            command.add_argument(**{"dest": argument, "default": None, **arguments[argument]})
        _add_flags(command, flags)
    return parser


def parse(games: Sequence[str], words: Sequence[str] | None) -> argparse.Namespace:
    """Every flag is present in the result, given or not. Exits with 2 on wrong usage."""
    parser = build(games)
    flags = {spec.get("dest", flag[2:].replace("-", "_")): None for flag, spec in _FLAGS.items()}
    given = vars(parser.parse_args(words))
    args = argparse.Namespace(**{"command": None, "version": False, **flags, **_DEFAULTS, **given})
    if args.name is not None and args.names is not None:
        parser.error("give --name or --names, not both")
    if args.stand_in_after is not None and args.auto is None:
        parser.error("--stand-in-after needs --auto; people are offered a stand-in on screen")
    if args.command is None and (args.json or args.auto):
        parser.error("--json and --auto need a command, such as host, join or play")
    return args


def _add_flags(parser: argparse.ArgumentParser, flags: str) -> None:
    for flag in flags.split():
        parser.add_argument(flag, **_FLAGS[flag])
