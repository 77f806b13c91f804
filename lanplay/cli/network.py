"""The commands that look at the network: tables and doctor."""

import argparse
import shutil
from collections.abc import Sequence

import msgspec
import trio

from lanplay.cli.output import print_json, print_rows
from lanplay.cli.running import configure, run_node
from lanplay.games import GAMES
from lanplay.net.addresses import Interfaces
from lanplay.net.mdns import Discovery
from lanplay.net.probing import Prober
from lanplay.node.api import Diagnose, Diagnosed, Event, Finding, Model, Nearby
from lanplay.node.find_table import nearby
from lanplay.node.node import Node
from lanplay.store.home import find_home
from lanplay.text.english import counted
from lanplay.text.width import wrap


def tables(args: argparse.Namespace) -> int:
    rows: list[Nearby] = []

    async def look(node: Node) -> None:
        discovery = Discovery(Interfaces(node.config.interfaces))
        prober = Prober(discovery, lambda: None)
        with trio.move_on_after(args.wait):
            async with trio.open_nursery() as nursery:
                nursery.start_soon(discovery.run)
                nursery.start_soon(prober.run)
        rows.extend(nearby(prober, GAMES))

    if not run_node(configure(args, find_home()), look):
        raise KeyboardInterrupt
    if args.json:
        print_json([_as_json(row) for row in rows])
    elif rows:
        print_rows([(r.name, r.title, ", ".join(r.players), _state(r), r.address) for r in rows])
    else:
        print("No table answered. Open one with `lanplay host`, or run `lanplay doctor`.")
    return 0


def _as_json(row: Nearby) -> dict[str, object]:
    fields = ("game", "players", "seats", "private", "playing", "address", "problem")
    return {"table": row.name, **{field: getattr(row, field) for field in fields}}


def _state(row: Nearby) -> str:
    state = "playing" if row.playing else f"{counted(row.seats - len(row.players), 'seat')} free"
    return row.problem or (f"{state}, needs a code" if row.private else state)


def doctor(args: argparse.Namespace) -> int:
    findings: list[Finding] = []

    async def ask(node: Node) -> None:
        answered = trio.Event()

        def listener(model: Model, events: Sequence[Event]) -> None:
            for event in events:
                if isinstance(event, Diagnosed):
                    findings.extend(event.findings)
                    answered.set()

        node.listen(listener)
        node.act(Diagnose())
        await answered.wait()

    if not run_node(configure(args, find_home()), ask):
        raise KeyboardInterrupt
    if args.json:
        print_json(msgspec.to_builtins(findings))
        return 0
    width = max(min(shutil.get_terminal_size().columns, 100), 30)
    for finding in findings:
        for label, text in ((f"{finding.level}:", finding.text), ("", finding.cure)):
            for at, row in enumerate(wrap(text, width - 9) if text else ()):
                print(f"{'' if at else label:9}{row}")
    return 0
