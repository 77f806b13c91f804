"""The commands that play: bare `lanplay`, host, party, join, watch, play, resume and score."""

import argparse
import getpass
import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack, nullcontext, suppress
from functools import partial
from pathlib import Path

import trio
from msgspec.structs import replace

from lanplay.cli.output import has_screen
from lanplay.cli.rule_flags import read_head_start_flags, read_option_flags
from lanplay.cli.running import configure, run_node
from lanplay.engine.record import read_seed, split_list
from lanplay.games import GAMES
from lanplay.node.api import Backend, Event, HostTable, JoinTable, Model, ResumeTable
from lanplay.node.importing import without_collecting
from lanplay.node.sheet_api import KeepScore
from lanplay.present.page import TableWish
from lanplay.store.home import find_home
from lanplay.store.ids import game_id
from lanplay.store.settings import change_settings, load_settings
from lanplay.table.intents import Person
from lanplay.terminal.launch import Launch
from lanplay.text.errors import LanplayError
from lanplay.text.names import (
    default_table_name,
    english_table_name,
    name_length,
    read_name,
    shorten,
)
from lanplay.text.phrase import Phrase, joined

LINGER_SECONDS = 5.0
"""The longest that an unattended node waits, after the end, for the others to have it."""
_DELIVERY_SECONDS = 20.0
"""And for a player who would otherwise be left without it."""
_LAST_WORDS_SECONDS = 0.05

Show = Callable[[Backend, Launch], Awaitable[None]]


def run(args: argparse.Namespace) -> int:
    last = Model()

    def note(model: Model, events: Sequence[Event]) -> None:
        nonlocal last
        last = model

    async def front_end(node: Backend) -> None:
        node.listen(note)
        with _leaving_at_the_end(node, args.next_seat) if unwatched else nullcontext():
            await show(node, launch)

    with ExitStack() as stack:
        with without_collecting():
            home = find_home()
            config, people = configure(args, home), _people(args, home)
            first = _first(args, people)
            launch = Launch(home, people, GAMES, args.say, first, unattended=bool(args.auto))
            show, unwatched = _front_end(args, stack)
        phones = False if args.no_phones else args.phones
        finished = run_node(config, front_end, phones, has_keyboard=not unwatched)
        if args.json and not finished:
            raise LanplayError(joined([Phrase("Stopped before the end."), _farewell(last)]))
    if (farewell := _farewell(last)) and not args.json:
        with suppress(OSError):  # the terminal may be gone
            print(args.say(farewell), flush=True)
    return 0


def _front_end(args: argparse.Namespace, stack: ExitStack) -> tuple[Show, bool]:
    """The one to use, and whether no one is there to close it once the game is over."""
    if args.json:
        from lanplay.cli.json_mode import Outlet, print_events

        return partial(print_events, stack.enter_context(Outlet())), True
    if args.plain or not has_screen():
        from lanplay.terminal.plain import app as plain

        return plain.run, bool(args.auto)
    from lanplay.terminal.full import app as full

    return full.run, False


def _leaving_at_the_end(node: Backend, waits: bool) -> trio.CancelScope:
    scope = trio.CancelScope()
    ended = done = float("inf")

    def review(model: Model, events: Sequence[Event]) -> None:
        nonlocal ended, done
        play = model.table and model.table.play
        if not play or not play.public.finished or (waits and _may_get_a_seat(model)):
            scope.deadline = ended = done = float("inf")
        else:
            ended = min(ended, now := trio.current_time())
            patience = _DELIVERY_SECONDS if model.delivering else LINGER_SECONDS
            done = min(done, now) if model.done else done
            scope.deadline = min(ended + patience, done + _LAST_WORDS_SECONDS)

    node.listen(review)
    return scope


def _may_get_a_seat(model: Model) -> bool:
    """For as long as a watcher is in touch with players who could give it one."""
    table = model.table
    return table is not None and table.watching and not (table.waiting or table.unlisted)


def _farewell(model: Model) -> Phrase | None:
    if model.sheet and not model.sheet.sheet.finished:
        return Phrase(
            "The game is saved. To carry on: lanplay resume {id}", id=game_id(model.sheet.id)
        )
    view = model.table
    if view is None or view.play is None or view.play.public.finished:
        return None
    # A party has saved the game only if a phone or a bot played it from here.
    if view.watching and not (model.party and model.saves):
        return None
    return Phrase("The game is saved. To carry on: lanplay resume {id}", id=game_id(view.id))


def _people(args: argparse.Namespace, home: Path) -> tuple[Person, ...]:
    if args.names is not None and args.command != "score":
        names = [read_name(name) for name in split_list(args.names) or [""]]
        return (Person(names[0], args.age), *map(Person, names[1:]))
    settings = load_settings(home)
    if args.name is None:
        return (
            Person(
                settings.name or _login_name() or args.say(Phrase("Player")),
                args.age,
                adjustable=True,
            ),
        )
    name = read_name(args.name)
    if name != settings.name:
        # A home that cannot be written is reported when a game needs it, and more clearly.
        with suppress(LanplayError):
            change_settings(home, {"name": name})
    return (Person(name, args.age),)


def _login_name() -> str:
    try:
        name = shorten(getpass.getuser())
    except (OSError, KeyError, ImportError):
        name = ""
    return name if name_length(name) else ""


def _first(args: argparse.Namespace, people: tuple[Person, ...]) -> TableWish | None:
    match args.command:
        case "host" | "play":
            return _host(args, people)
        case "party":
            wish = _host(args, ())
            return replace(wish, name=wish.name or default_table_name(people[0].name))
        case "join" | "watch":
            also = english_table_name(args.table, args.say) if args.table else None
            if args.command == "watch":
                return JoinTable((), args.table, args.code, also, people, args.next_seat)
            return JoinTable(people, args.table, args.code, also)
        case "resume":
            named = args.name is not None or args.names is not None
            return ResumeTable(args.saved, people[0].name if named else None, tuple(args.peer))
        case "score":
            return _score(args)
    return None


def _score(args: argparse.Namespace) -> KeepScore:
    """A fault in the flags is told before a screen takes the terminal."""
    from lanplay.engine.sheet import Sheet

    if args.auto is not None:
        raise LanplayError(Phrase("No bot can play on a score sheet. Leave out --auto."))
    game, names = GAMES.game(args.game), tuple(split_list(args.names or ""))
    options = read_option_flags(args.option, game)
    table = None if args.table_name is None else read_name(args.table_name, of_table=True)
    wish = KeepScore(game.name, names, options, ", ".join(args.head_start or ()), table)
    if names:
        Sheet.begin(game, names, options, wish.head_starts)
    elif args.json:
        raise LanplayError(Phrase("Say who is playing: lanplay score --names Ann,Bob --json"))
    return wish


def _host(args: argparse.Namespace, people: tuple[Person, ...]) -> HostTable:
    game, offline = GAMES.game(args.game), args.command == "play"
    bots = tuple(bot for text in args.bots for bot in _split_bots(text))
    options = read_option_flags(args.option, game)
    seats = args.players
    if offline:
        if not bots and len(people) < game.seats[0]:
            bots = ("easy",) * (game.seats[0] - len(people))
        seats = len(people) + len(bots)
    elif seats is None and people and (args.auto or args.json):
        # With no one to press Start, the game begins when the first guest has sat down.
        own = len(people) + len(bots)
        allowed = game.seats_with(options | game.options_to_seat(own))
        seats = min(max(own + 1, allowed[0]), allowed[-1])
    return HostTable(
        people,
        game.name,
        name=args.table_name,
        seats=seats,
        bots=bots,
        options=options,
        hints=not args.no_hints,
        no_help=bool(args.no_help),
        head_starts=read_head_start_flags(args.head_start or ()),
        clock=args.clock or 0,
        private=bool(args.private),
        port=args.port,
        offline=offline,
        seed=None if args.seed is None else read_seed(args.seed),
    )


def _split_bots(text: str) -> list[str]:
    """At commas, but for those in quotes, which belong to an `exec:` command."""
    pieces = re.findall(r"""(?:"[^"]*"|'[^']*'|[^,])+""", text)
    return [piece.strip() for piece in pieces if piece.strip()]
