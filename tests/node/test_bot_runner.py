"""A node's bots, at a table whose seats change hands."""

import json
import shlex
import sys

import trio

from lanplay.games import GAMES
from lanplay.node.bot_runner import BotRunner
from lanplay.node.config import Config
from lanplay.table import intents
from tests.table.room import Room

NOTE_TAKER = """
import json, pathlib, sys
for line in sys.stdin:
    pathlib.Path(sys.argv[1]).write_text(line)
    print(json.loads(line)["moves"][0]["move"], flush=True)
"""


async def test_a_program_is_told_the_name_of_someone_who_has_taken_a_seat(tmp_path):
    room, asked = Room(), tmp_path / "asked"
    program = "exec:" + shlex.join([sys.executable, "-c", NOTE_TAKER, str(asked)])
    ann = room.host("Ann", game="quirky", bots=(program,), seats=2)
    bots = BotRunner(Config(tmp_path, GAMES), ann.table.context, ann.do, print)

    async def players_told():
        room.play_until(lambda: ann.play.mover is None)
        async with trio.open_nursery() as nursery:
            bots.review(ann.table.phase, nursery)
        return json.loads(asked.read_text())["players"]

    try:
        assert await players_told() == ["Ann", "Exec"]
        assert ann.do(intents.GiveSeat(0, "Dee")) is None
        assert await players_told() == ["Dee", "Exec"]
    finally:
        bots.close()
