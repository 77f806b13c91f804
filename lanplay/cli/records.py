"""The commands that read a record or a saved game: replay, moves and review."""

import argparse
import shutil
import stat
import sys
from contextlib import closing
from pathlib import Path

import msgspec

from lanplay.cli.output import has_screen, print_json, print_rows
from lanplay.cli.progress import ProgressBar
from lanplay.engine import replay as judge
from lanplay.engine.game import winners
from lanplay.engine.record import RECORD_BYTES, read_record
from lanplay.engine.turn_json import listed_plays
from lanplay.games import GAMES
from lanplay.store.home import StoreError, cause_of, find_home
from lanplay.text.errors import LanplayError, RecordError
from lanplay.text.phrase import Phrase, joined, listed
from lanplay.text.translator import Translator
from lanplay.text.typed import clean


def replay(args: argparse.Namespace) -> int:
    played = _load(args.file, args.say)
    if args.json:
        print_json(_as_json(played))
    elif has_screen() and not args.plain and args.file != "-":
        _step_through(args, played)
    else:
        _print_turns(played, args.say)
    return 0


def moves(args: argparse.Namespace) -> int:
    played = _load(args.file, args.say)
    game, state = played.record.game, played.states[-1]
    if not state.finished:
        played.check_board_known()
        if args.hand is not None:
            try:
                state = game.with_hand(state, args.hand)
            except LanplayError as error:
                raise LanplayError(joined(["--hand", error.phrase], ": ")) from None
        elif played.record.setup.seed is None:
            raise LanplayError(
                Phrase(
                    "The record has no seed, so what {name} holds is "
                    "not known. Give it with --hand.",
                    name=played.record.players[state.turn],
                )
            )
    plays = [] if state.finished else listed_plays(game, game.view(state, state.turn))
    if args.json:
        print_json(plays)
    elif plays:
        print_rows([(f"{play['points']:3}", play["move"]) for play in plays], args.say)
    else:
        print(args.say(Phrase("The game is over.") if state.finished else Phrase("Nothing fits.")))
    return 0


def review(args: argparse.Namespace) -> int:
    from lanplay.engine.review import review as judge_play
    from lanplay.present.review import review_view
    from lanplay.store.settings import load_settings
    from lanplay.terminal.review import review_lines

    played = _load(args.source, args.say)
    with closing(ProgressBar(len(played.turns), args.say)) as bar:
        bots = GAMES.bots(played.record.game.name)
        findings = judge_play(played, bots, lambda done, _: bar.show(done))
    if args.json:
        print_json(msgspec.to_builtins(findings))
    else:
        width, plain = shutil.get_terminal_size().columns, bool(args.plain)
        ascii_only = "utf" not in sys.stdout.encoding.lower()
        view = review_view(GAMES, played, findings, [load_settings(find_home()).name or ""])
        lines = review_lines(view, args.say, width, ascii_only=ascii_only, chart=not plain)
        print("\n".join(text for text, _ in lines))
    return 0


def _load(source: str | None, say: Translator) -> judge.Replay:
    """A file wins over a saved game, and a saved game over a folder."""
    if source is not None and (source == "-" or _is_file(source)):
        return _load_file(source)
    from lanplay.cli.saved import saved_record
    from lanplay.node.saved_games import NoSuchGame

    try:
        return judge.replay(saved_record(source, say))
    except NoSuchGame:
        if source is None:
            raise
        raise LanplayError(
            Phrase(
                "{file}: There is no such file or saved game. "
                "Give the path of a record, or an id or name from `lanplay games`.",
                file=clean(source),
            )
        ) from None
    except StoreError as error:
        if source is None:
            raise
        raise LanplayError(
            Phrase("{file}: There is no such file. {fault}", file=clean(source), fault=error.phrase)
        ) from None


def _is_file(source: str) -> bool:
    """Pipes count. So does a path that may not be looked at, whose reader will say why."""
    try:
        return not stat.S_ISDIR(Path(source).stat().st_mode)
    except OSError as error:
        return isinstance(error, PermissionError) and len(Path(source).parts) > 1


def _load_file(file: str) -> judge.Replay:
    shown = clean(file)
    try:
        if file == "-":
            data = sys.stdin.buffer.read(RECORD_BYTES + 1)
        else:
            with Path(file).open("rb") as source:
                data = source.read(RECORD_BYTES + 1)
    except OSError as error:
        raise LanplayError(
            Phrase("{file}: {cause}. Give the path of a record.", file=shown, cause=cause_of(error))
        ) from None
    try:
        return judge.replay(read_record(data, GAMES))
    except RecordError as error:
        raise LanplayError(joined([f"{shown}:{error.line}:", error.fault])) from None


def _as_json(played: judge.Replay) -> dict[str, object]:
    game, players, end = played.record.game, played.record.players, played.states[-1]
    return {
        "game": game.name,
        "players": players,
        "finished": end.finished,
        "winners": [players[seat] for seat in winners(end)],
        "scores": dict(zip(players, end.scores, strict=True)),
        "turns": [
            {
                "player": players[turn.seat],
                "move": game.write_turn(move),
                "points": {
                    name: got for name, got in zip(players, turn.points, strict=True) if got
                },
            }
            for move, turn in zip(played.moves, played.turns, strict=True)
        ],
    }


def _print_turns(played: judge.Replay, say: Translator) -> None:
    from lanplay.present.called import STOPPED
    from lanplay.present.seat_terms import head_starts_told

    game, players, end = played.record.game, played.record.players, played.states[-1]
    rows = []
    for number, (move, turn) in enumerate(zip(played.moves, played.turns, strict=True), 1):
        gains = (f"{name} +{got}" for name, got in zip(players, turn.points, strict=True) if got)
        rows.append((f"{number}.", players[turn.seat], game.write_turn(move), ", ".join(gains)))
    if head_starts := head_starts_told(players, played.record.setup.scores):
        print(say(head_starts))
    print_rows(rows, say)
    if played.record.stopped:
        print(say(STOPPED))
    print(", ".join(f"{name} {score}" for name, score in zip(players, end.scores, strict=True)))
    print(say(_ending([players[seat] for seat in winners(end)], players[end.turn])))


def _ending(best: list[str], on_turn: str) -> Phrase:
    if not best:
        return Phrase("Not finished: it is {name}'s turn.", name=on_turn)
    if len(best) == 1:
        return Phrase("{name} wins.", name=best[0])
    return Phrase("{names} share the win.", names=listed(best))


def _step_through(args: argparse.Namespace, played: judge.Replay) -> None:
    from lanplay.cli.running import configure, run_node
    from lanplay.terminal.full import app
    from lanplay.terminal.launch import Launch

    launch = Launch(find_home(), (), GAMES, args.say, replay=played)
    run_node(configure(args, launch.home), lambda node: app.run(node, launch))
