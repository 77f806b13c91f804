"""Homes with real games in them, made without a process or a network."""

import json
import secrets
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from random import Random

import pytest

from lanplay.cli.main import main
from lanplay.games import GAMES
from lanplay.node.checking import summarise
from lanplay.node.saved_games import SavedGames
from lanplay.store.database import Database
from lanplay.store.rows import Contacts, Row
from lanplay.table.context import Membership, Policy, TableContext
from lanplay.table.intents import Person
from lanplay.table.lobby.host import Host
from lanplay.table.lobby.plan import Plan
from lanplay.table.table import BotMoved, Table, restore

TO_THE_END = 1000


@contextmanager
def saved_games_in(home):
    with closing(Database(home)) as database:
        yield SavedGames(database, GAMES)


def context_for(place):
    return TableContext(place, GAMES, Policy(), secrets.token_bytes, 0.0)


def new_game(home, name="Ann's table", moves=4, *, when=None, game="qwirkle"):
    """Ann against a bot. Gives the game's id."""
    luck = Random(f"{name} {moves} {when} {game}")
    place = Membership(luck.randbytes(16), luck.randbytes(32))
    plan = Plan(name, GAMES.game(game), (Person("Ann"),), ("easy",), frozenset(), True, 2, "1")
    with closing(Database(home)) as database:
        _play(database, Host.open(context_for(place), plan), moves, "greedy", when)
    return place.table.hex()[:8]


def play_on(home, game, moves, bot="greedy", when=None):
    with saved_games_in(home) as saved_games:
        row, lock = saved_games.claim(game, None)
        phase = restore(context_for(row.place), saved_games.database.entries(row.place.table))
        _play(saved_games.database, phase, moves, bot, when)
        lock.release(for_good=False)


def _play(database, phase, moves, bot, when):
    table, context = Table(phase), phase.context
    entries = table.step([], 0.0).entries
    game = table.phase.view().game
    for _ in range(moves):
        if task := table.phase.task():
            move = GAMES.bots(game.name).by_name[bot](task.view, Random(1))
            entries += table.step([BotMoved(task.head, game.write_move(move))], 0.0).entries
    summary = summarise(table.phase.view(), table.context.membership)
    row = Row(context.key.public, context.membership, summary, Contacts(), when or time.time())
    database.save(row, entries)


def change(home, statement, *values):
    with closing(sqlite3.connect(home / "lanplay.db")) as db, db:
        return db.execute(statement, values).fetchall()


def contents(home):
    """Every row, in order."""
    return [change(home, f"SELECT * FROM {name} ORDER BY rowid") for name in ("places", "entries")]


def mounted(script):
    """A prefix that runs a command in a mount namespace of its own."""
    prefix = ("unshare", "--mount", "sh", "-c", f'{script} && exec "$@"', "sh")
    if sys.platform != "linux" or subprocess.run([*prefix, "true"], capture_output=True).returncode:
        pytest.skip("mounting needs root on Linux")
    return prefix


class Commands:
    """Runs lanplay in this process, and gives the exit code and both streams."""

    def __init__(self, capsys, monkeypatch):
        self._capsys, self._monkeypatch = capsys, monkeypatch

    def __call__(self, *words, home=None):
        with self._monkeypatch.context() as patch:
            if home is not None:
                patch.setenv("LANPLAY_HOME", str(home))
            return main([str(word) for word in words]), *self._capsys.readouterr()

    def json(self, *words, home=None):
        code, out, error = self(*words, "--json", home=home)
        assert code == 0, error
        return json.loads(out)

    def ids(self, home=None):
        return [game["id"] for game in self.json("games", home=home)]

    def moves(self, game, home=None):
        return len(self.json("replay", game, home=home)["turns"])
