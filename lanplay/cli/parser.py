"""The command line: every command and flag, with its help."""

import argparse
import os
import re
from collections.abc import Callable, Iterable, Sequence
from math import isfinite
from typing import Any, NamedTuple

from lanplay.cli.usage import Parser, WordsNeeded
from lanplay.engine.catalogue import BOT_CHOICES
from lanplay.table.term_names import LONGEST_CLOCK, SHORTEST_CLOCK
from lanplay.text.errors import LanplayError
from lanplay.text.languages import choose_language
from lanplay.text.phrase import Phrase, either, in_context, joined
from lanplay.text.translator import LANGUAGES, Translator
from lanplay.text.typed import quoted, read_age
from lanplay.text.width import columns, pad, wrap

MOST_JOBS = 60
"""Windows cannot wait on many more pipes than this."""

_ENGLISH = Translator()
_ADDRESS = in_context("a placeholder in --help", "ADDRESS")
_BOT = in_context("a placeholder in --help", "BOT")
_CODE = in_context("a placeholder in --help", "CODE")
_COMMAND = in_context("a placeholder in --help", "COMMAND")
_DIR = in_context("a placeholder in --help", "DIR")
_FILE = in_context("a placeholder in --help", "FILE")
_GAME = in_context("a placeholder in --help", "GAME")
_NAME = in_context("a placeholder in --help", "NAME")
_PORT = in_context("a placeholder in --help", "PORT")
_SECONDS = in_context("a placeholder in --help", "SECONDS")
_SEED = in_context("a placeholder in --help", "SEED")
_SHELL = in_context("a placeholder in --help", "SHELL")
_TABLE = in_context("a placeholder in --help", "TABLE")

_EXAMPLES = {
    "lanplay": Phrase("see the tables nearby, host one, or learn to play"),
    "lanplay party": Phrase("show a QR code, and let everyone play on their phone"),
    "lanplay host quirky --private": Phrase("open a table that needs a code"),
    "lanplay join kitchen": Phrase("sit down at the table called {name}", name="kitchen"),
    "lanplay play --bots easy,expert": Phrase("play Qwirkle here against two bots"),
    "lanplay --plain": Phrase("line by line, for a screen reader"),
}
_MORE = Phrase(
    "`lanplay COMMAND --help` tells more. "
    "All that is saved lives under LANPLAY_HOME, if that is set."
)
_SHELLS = ("bash", "zsh", "tcsh")
_BOTS = either([*BOT_CHOICES, joined(["exec", _COMMAND], ":")])


class _Subcommand(NamedTuple):
    purpose: Phrase
    arguments: list[str]
    flags: str
    examples: list[str]


def _language(text: str) -> str:
    return choose_language(text, "auto", os.environ)


def _whole(least: int, most: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not (text.strip().isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise LanplayError(
                Phrase(
                    "{text} is not a whole number from {least} to {most:,}",
                    text=quoted(text),
                    least=least,
                    most=most,
                )
            )
        return int(text)

    return convert


def _letters(text: str) -> str:
    """In an ASCII locale, the rest of a name arrives as escaped bytes, which would be dropped."""
    return re.sub("[\udc80-\udcff]+", lambda run: os.fsencode(run[0]).decode(errors="ignore"), text)


def _seconds(text: str) -> float:
    try:
        seconds = float(text.replace(",", "."))
    except ValueError:
        seconds = -1
    if not isfinite(seconds) or seconds < 0:
        raise LanplayError(
            Phrase("{text} is not a number of seconds, such as 0.5", text=quoted(text))
        )
    return seconds


_FLAGS: dict[str, dict[str, Any]] = {
    "--name": {"metavar": _NAME, "help": Phrase("who is playing; it is remembered")},
    "--age": {"type": read_age, "metavar": "N", "help": Phrase("the oldest wins a tie to start")},
    "--names": {"metavar": "ANN,BOB", "help": Phrase("several people share this keyboard")},
    "--interface": {
        "action": "append",
        "metavar": _ADDRESS,
        "help": Phrase("use only this local address; repeatable; also LANPLAY_INTERFACE"),
    },
    "--plain": {
        "action": "store_true",
        "help": Phrase("line by line, for screen readers and pipes"),
    },
    "--auto": {"metavar": _BOT, "help": Phrase("a bot plays your seat: {bots}", bots=_BOTS)},
    "--pace": {
        "type": _seconds,
        "metavar": _SECONDS,
        "help": Phrase("the least time that this computer's bots take over a move"),
    },
    "--stand-in-after": {
        "type": _seconds,
        "metavar": _SECONDS,
        "help": Phrase("with --auto: let a bot play for anyone who is away this long"),
    },
    "--json": {"action": "store_true", "help": Phrase("print JSON, for programs")},
    "--bots": {
        "metavar": joined([_BOT, _BOT], ","),
        "action": "append",
        "help": Phrase("seat bots: {bots}", bots=_BOTS),
    },
    "--option": {"action": "append", "metavar": _NAME, "help": Phrase("a rule option; repeatable")},
    "--head-start": {
        "action": "append",
        "type": _letters,
        "metavar": "ANN=20",
        "help": Phrase("points that a player begins with; repeatable"),
    },
    "--no-hints": {"action": "store_true", "help": Phrase("switch the hint key off for everyone")},
    "--no-help": {
        "action": "store_true",
        "help": Phrase("no hints, points shown or unseen pieces, for anyone"),
    },
    "--clock": {
        "type": _whole(SHORTEST_CLOCK, LONGEST_CLOCK),
        "metavar": _SECONDS,
        "help": Phrase("nudge whoever takes longer than this over a turn"),
    },
    "--code": {"metavar": _CODE, "help": Phrase("a private table's code")},
    "--next-seat": {
        "action": "store_true",
        "help": Phrase("ask for the next seat, and play when it comes"),
    },
    "--seed": {"metavar": _SEED, "help": Phrase("a number or word that fixes the deal")},
    "--table": {"dest": "table_name", "metavar": _NAME, "help": Phrase("what the table is called")},
    "--players": {
        "type": _whole(0, 99),
        "metavar": "N",
        "help": Phrase("seats in all; the game starts when they are full"),
    },
    "--port": {"type": _whole(0, 65535), "metavar": "N", "help": Phrase("listen on this TCP port")},
    "--private": {"action": "store_true", "help": Phrase("only people who know the code may come")},
    "--phones": {
        "action": "store_true",
        "help": Phrase("serve the page for phones and TVs from the start"),
    },
    "--no-phones": {"action": "store_true", "help": Phrase("never serve that page")},
    "--peer": {
        "action": "append",
        "metavar": joined([_ADDRESS, _PORT], ":"),
        "help": Phrase("where another player is, if multicast fails; repeatable"),
    },
    "--wait": {
        "type": _seconds,
        "metavar": _SECONDS,
        "help": Phrase("how long to look (default 1.5)"),
    },
    "--hand": {
        "metavar": '"ro bo"',
        "help": Phrase("the mover's pieces, if the record does not tell"),
    },
    "--games": {
        "type": _whole(1, 10**7),
        "metavar": "N",
        "help": Phrase("how many games (default 100)"),
    },
    "--jobs": {
        "type": _whole(1, MOST_JOBS),
        "metavar": "N",
        "help": Phrase("processes to play them in, up to {most}", most=MOST_JOBS),
    },
    "--records": {"metavar": _DIR, "help": Phrase("save each game's record here")},
    "--yes": {"action": "store_true", "help": Phrase("do not ask first")},
    "--lang": {
        "type": _language,
        "metavar": _CODE,
        "help": Phrase(
            "the language: {codes}; else the setting, or the system's", codes=either([*LANGUAGES])
        ),
    },
}
_ONLOOKER = "--name --plain --json --interface"
_PLAYER = f"{_ONLOOKER} --age --names --auto --pace --stand-in-after"
_PHONES = "--phones --no-phones"
_RULES = "--option --head-start --no-hints --no-help --clock"
_HOST = f"--table --players --bots {_RULES} --port --private {_PHONES} {_PLAYER}"
_DEFAULTS = {"wait": 1.5, "games": 100, "jobs": 1, "port": 0, "option": [], "bots": [], "peer": []}
_ARGUMENTS: dict[str, dict[str, Any]] = {
    "table": {
        "nargs": "?",
        "metavar": _TABLE,
        "help": Phrase("a name or ADDRESS:PORT; else the only one"),
    },
    "saved": {
        "nargs": "?",
        "metavar": _TABLE,
        "help": Phrase("a saved game's id or name; else the latest"),
    },
    "unwanted": {"metavar": _TABLE, "help": Phrase("a saved game's id or name")},
    "backup": {"metavar": _FILE, "help": Phrase("the backup file")},
    "file": {
        "metavar": _FILE,
        "help": Phrase("a record, or a saved game's id or name; - is standard input"),
    },
    "source": {
        "nargs": "?",
        "metavar": _FILE,
        "help": Phrase("a record, or a saved game's id or name; else the latest"),
    },
    "bots": {"nargs": "+", "metavar": _BOT, "help": _BOTS},
    "shell": {"choices": _SHELLS, "metavar": _SHELL, "help": either(_SHELLS)},
}
_COMMANDS = {
    "party": _Subcommand(
        Phrase("open a table for phones, and show its QR code"),
        ["game"],
        _HOST,
        ["lanplay party", "lanplay party quirky --private --bots easy"],
    ),
    "host": _Subcommand(
        Phrase("open a table"),
        ["game"],
        _HOST,
        [
            "lanplay host --table kitchen --players 3",
            "lanplay host quirky --option tilted --bots easy",
        ],
    ),
    "join": _Subcommand(
        Phrase("sit at a table"),
        ["table"],
        f"--code {_PHONES} {_PLAYER}",
        ["lanplay join", "lanplay join kitchen", "lanplay join 192.168.1.23:40123"],
    ),
    "watch": _Subcommand(
        Phrase("follow a table"),
        ["table"],
        f"--code --next-seat {_PHONES} {_ONLOOKER} --age --auto --pace",
        ["lanplay watch kitchen", "lanplay watch --next-seat"],
    ),
    "play": _Subcommand(
        Phrase("play on this computer alone"),
        ["game"],
        f"--bots {_RULES} --seed {_PHONES} {_PLAYER}",
        ["lanplay play --bots expert", "lanplay play quirky --names Ann,Bob"],
    ),
    "score": _Subcommand(
        Phrase("keep score for a wooden set"),
        ["game"],
        f"--names --option --head-start --table {_PHONES} --plain --json --interface",
        [
            "lanplay score --names Ann,Bob",
            "lanplay score quirky --names Ann,Bob --head-start Bob=9",
        ],
    ),
    "resume": _Subcommand(
        Phrase("go back to a game"),
        ["saved"],
        f"--peer {_PHONES} {_PLAYER}",
        ["lanplay resume", "lanplay resume 3f2a9c1b", "lanplay resume kitchen --name Bob"],
    ),
    "tables": _Subcommand(
        Phrase("list the tables nearby"), [], f"--wait {_ONLOOKER}", ["lanplay tables --wait 3"]
    ),
    "games": _Subcommand(
        Phrase("list saved games, and who has won"), [], "--plain --json", ["lanplay games"]
    ),
    "ratings": _Subcommand(
        Phrase("rate the players and the bots, by the saved games"),
        [],
        "--plain --json",
        ["lanplay ratings"],
    ),
    "export": _Subcommand(
        Phrase("print a saved game's record"), ["saved"], "--json", ["lanplay export > game.txt"]
    ),
    "backup": _Subcommand(
        Phrase("write every game and the settings to a file"),
        ["backup"],
        "--json",
        ["lanplay backup games.bak"],
    ),
    "restore": _Subcommand(
        Phrase("add what a backup has and this home lacks"),
        ["backup"],
        "--json",
        ["lanplay restore games.bak"],
    ),
    "forget": _Subcommand(
        Phrase("delete a saved game"),
        ["unwanted"],
        "--yes --json",
        ["lanplay forget 3f2a9c1b", "lanplay forget kitchen --yes"],
    ),
    "replay": _Subcommand(
        Phrase("check and step through a record"),
        ["file"],
        "--plain --json",
        ["lanplay replay game.txt", "lanplay replay 3f2a9c1b"],
    ),
    "moves": _Subcommand(
        Phrase("list the legal moves"),
        ["file"],
        "--hand --json",
        ['lanplay moves game.txt --hand "ro bo"'],
    ),
    "review": _Subcommand(
        Phrase("tell luck from skill in a game, and show its mistakes"),
        ["source"],
        "--plain --json",
        ["lanplay review"],
    ),
    "arena": _Subcommand(
        Phrase("let bots play each other"),
        ["required_game", "bots"],
        "--games --seed --option --jobs --records --json",
        ["lanplay arena qwirkle expert greedy --games 20"],
    ),
    "doctor": _Subcommand(
        Phrase("say why tables may not be found, or phones not get through"),
        [],
        "--plain --json --interface",
        ["lanplay doctor"],
    ),
    "completion": _Subcommand(
        Phrase("print a shell's completion script"),
        ["shell"],
        "",
        ["lanplay completion bash >> ~/.bashrc"],
    ),
}


def build(games: Sequence[str], say: Translator = _ENGLISH) -> Parser:
    """The whole parser, with its help."""
    return _build(games, _COMMANDS, say)


def parse(
    games: Sequence[str], words: Sequence[str], say: Translator = _ENGLISH
) -> argparse.Namespace:
    """Every flag is present in the result, given or not, and so is `say`.

    Exits after `--help`, and with 2 on wrong usage.
    """
    # Nearly always nothing is printed, and then only the command that is named need be built.
    try:
        args = _read(_build(games, [name for name in _COMMANDS if name in words], None), words)
    except WordsNeeded:
        args = _read(build(games, say), words)
    args.say = say
    return args


def _read(parser: Parser, words: Sequence[str]) -> argparse.Namespace:
    flags = {spec.get("dest", flag[2:].replace("-", "_")): None for flag, spec in _FLAGS.items()}
    given = vars(parser.parse_args(words))
    args = argparse.Namespace(**{"command": None, "version": False, **flags, **_DEFAULTS, **given})
    for flag in ("name", "names", "table_name"):
        if (text := getattr(args, flag)) is not None:
            setattr(args, flag, _letters(text))
    if args.name is not None and args.names is not None:
        parser.refuse(Phrase("give --name or --names, not both"))
    if args.no_phones and args.phones:
        parser.refuse(Phrase("give --phones or --no-phones, not both"))
    if args.no_phones and args.command == "party":
        parser.refuse(Phrase("a party needs phones; without them, use `lanplay host`"))
    if args.stand_in_after is not None and args.auto is None:
        parser.refuse(
            Phrase("--stand-in-after needs --auto; people are offered a stand-in on screen")
        )
    if args.command is None and (args.json or args.auto):
        parser.refuse(Phrase("--json and --auto need a command, such as host, join or play"))
    return args


def _build(games: Sequence[str], names: Iterable[str], say: Translator | None) -> Parser:
    parser = Parser(prog="lanplay", say=say, commands=_COMMAND)
    parser.add("--version", action="store_true", help=Phrase("print the version"))
    _add_flags(parser, f"{_PHONES} {_PLAYER}")
    if say is not None:
        parser.description = say(
            Phrase("Board games across a home network, in the terminal, with no server.")
        )
        width = max(map(columns, _EXAMPLES))
        lines = [f"{pad(line, width)}  {say(effect)}" for line, effect in _EXAMPLES.items()]
        parser.epilog = "\n".join([_examples(lines, say), "", *wrap(say(_MORE), 78)])

    arguments: dict[str, dict[str, Any]] = {
        "game": {"nargs": "?", "default": games[0], "metavar": _GAME, "help": either(games)},
        "required_game": {"dest": "game", "metavar": _GAME, "help": either(games)},
        **_ARGUMENTS,
    }
    for name in names:
        spec = _COMMANDS[name]
        purpose = parser.text(spec.purpose)
        command = parser.commands.add_parser(
            name, say=say, help=purpose.replace("%", "%%"), description=purpose
        )
        if say is not None:
            command.epilog = _examples(spec.examples, say)
        for argument in spec.arguments:
            command.add(**{"dest": argument, "default": None, **arguments[argument]})
        _add_flags(command, spec.flags)
    return parser


def _add_flags(parser: Parser, flags: str) -> None:
    for flag in (*flags.split(), "--lang"):
        parser.add(flag, **_FLAGS[flag])


def _examples(lines: Sequence[str], say: Translator) -> str:
    heading = say(in_context("a heading in --help", "examples"))
    return "\n  ".join([f"{heading}:", *lines])
