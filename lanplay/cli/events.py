"""The front end for programs: one JSON event a line out and, with no `--auto`, moves in."""

import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import Any

import trio

from lanplay.cli.output import print_json
from lanplay.engine.errors import LanplayError
from lanplay.engine.question import question
from lanplay.engine.text import decode
from lanplay.node.model import Backend, Event, Model
from lanplay.table import events as told
from lanplay.table.intents import MakeMove
from lanplay.table.sight import Sight
from lanplay.ui.launch import Launch

_SEAT_EVENTS = {told.Away: "away", told.StoodIn: "stand-in", told.Back: "back"}


async def print_events(backend: Backend, launch: Launch) -> None:
    """Until cancelled. Raises `LanplayError` if the table fails."""
    failures, failed = trio.open_memory_channel[Exception](inf)
    printer = _Printer(backend, launch)

    def listener(model: Model, events: Sequence[Event]) -> None:
        try:
            printer.show(model, events)
        except (LanplayError, OSError) as error:
            failures.send_nowait(error)

    backend.listen(listener)
    assert launch.first is not None
    backend.act(launch.first)
    raise await failed.receive()


class _Printer:
    def __init__(self, backend: Backend, launch: Launch) -> None:
        self._backend, self._launch = backend, launch
        self._sight: Sight | None = None
        self._asked: int | None = None
        self._turn_came = threading.Semaphore(0)
        self._reading = False

    def show(self, model: Model, events: Sequence[Event]) -> None:
        before, self._sight = self._sight, model.table or self._sight
        sight = self._sight
        if sight is not None and (before is None or before.code != sight.code):
            print_json(
                {
                    "event": "table",
                    "table": sight.name,
                    "game": sight.game.name,
                    "port": model.port or None,
                    "code": sight.code,
                }
            )
        for event in events:
            if isinstance(event, told.Failed):
                raise LanplayError(event.reason)
            if isinstance(event, told.Refused | told.Rewound):
                self._asked = None
            if sight is not None and (line := _as_json(event, sight)):
                print_json(line)
        if sight is not None:
            self._ask_for_move(sight)

    def _ask_for_move(self, sight: Sight) -> None:
        play = sight.play
        if play is None or play.mover is None or self._asked == len(play.turns) + 1:
            return
        self._asked = len(play.turns) + 1
        asked = question(sight.game, play.views[play.mover], [seat.name for seat in sight.seats])
        print_json({"event": "turn", "turn": self._asked, **asked})
        self._turn_came.release()
        if not self._reading:
            self._reading = True
            threading.Thread(target=self._read_moves, daemon=True).start()

    def _read_moves(self) -> None:
        # From the descriptor: a thread left inside `sys.stdin` would abort Python's shutdown.
        pending = b""
        with suppress(OSError):
            while data := os.read(0, 4096):
                *lines, pending = (pending[-4096:] + data).split(b"\n")
                for line in filter(bytes.strip, lines):
                    self._turn_came.acquire()
                    self._backend.act(MakeMove(decode(line), self._asked or 0))


def _as_json(event: Event, sight: Sight) -> dict[str, Any] | None:
    names = [seat.name for seat in sight.seats]
    match event:
        case told.Started(players):
            return {"event": "start", "players": players}
        case told.Moved(number, turn):
            return {
                "event": "move",
                "turn": number,
                "player": names[turn.seat],
                "move": sight.game.write_move(turn.move),
                "scores": dict(zip(names, turn.after.scores, strict=True)),
            }
        case told.Away(seat) | told.StoodIn(seat) | told.Back(seat):
            return {"event": _SEAT_EVENTS[type(event)], "player": names[seat]}
        case told.Rewound(kept):
            return {"event": "rewind", "turn": kept}
        case told.Ended(scores, winners, state):
            return {
                "event": "end",
                "scores": dict(zip(names, scores, strict=True)),
                "winners": [names[seat] for seat in winners],
                "state": state.hex(),
            }
        case told.Said(name, text):
            return {"event": "chat", "player": name, "text": text}
        case told.HintUsed(name):
            return {"event": "hint", "player": name}
        case told.Notice(text):
            return {"event": "notice", "text": text}
        case told.Refused(reason):
            return {"event": "refused", "text": reason}
    return None
