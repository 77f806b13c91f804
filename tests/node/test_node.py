"""A node as a front end drives it, beside real processes on loopback."""

import time

import pytest
import trio

from lanplay.games import GAMES
from lanplay.node import api, clock
from lanplay.node.config import Config
from lanplay.node.node import Node
from lanplay.table import events, intents
from tests.processes import PATIENCE, one_ending, unique_name

GREEDY = ("--auto", "greedy")


@pytest.fixture
async def node(home, nursery):
    node = Node(Config(home, GAMES, ("127.0.0.1",)))
    node.events = []
    node.listen(lambda _, happened: node.events.extend(happened))
    nursery.start_soon(node.run)
    return node


async def until(condition):
    with trio.fail_after(PATIENCE):
        while not (found := condition()):  # noqa: ASYNC110
            await trio.sleep(0.02)
    return found


def row(node, name):
    return next((row for row in node.model.nearby if row.name == name), None)


async def test_the_list_of_tables_follows_a_table_from_its_lobby_to_its_death(node, start):
    table = unique_name()
    node.act(api.Browse())
    ann = start("host", "--table", table, "--name", "Ann", "--players", 2)
    assert (await until(lambda: row(node, table))).players == ("Ann",)
    bob = start("join", table, "--name", "Bob")
    await until(lambda: (seen := row(node, table)) and seen.playing)
    assert [seen.players for seen in node.model.nearby if seen.name == table] == [("Ann", "Bob")]
    ann.kill()
    bob.kill()
    await until(lambda: row(node, table) is None)


async def test_the_start_screen_gives_the_end_to_a_player_who_missed_it(node, start, tmp_path):
    table, elsewhere = unique_name(), {"LANPLAY_HOME": str(tmp_path / "bob")}

    def finish_without_bob():
        ann = start("host", "--table", table, "--name", "Ann", *GREEDY, "--stand-in-after", 0)
        ann.wait_for("table")
        bob = start("join", table, "--name", "Bob", env=elsewhere)
        ann.wait_for("start")  # only then has she had his signature
        bob.wait_for("start")
        bob.kill()
        ann.finish()
        return ann

    ann = await trio.to_thread.run_sync(finish_without_bob)
    node.act(api.Browse())
    await trio.to_thread.run_sync(one_ending, ann, start("resume", env=elsewhere))
    assert [(saved.name, saved.finished) for saved in node.model.saved] == [(table, True)]
    assert (node.model.table, row(node, table)) == (None, None)


async def test_a_game_here_opens_no_socket_and_answers_hints(node, monkeypatch):
    monkeypatch.setattr("lanplay.node.open_table.Discovery", None)
    people = (intents.Person("Ann"), intents.Person("Bob"))
    node.act(api.HostTable(people, GAMES.names[0], seats=2, offline=True))
    view = await until(lambda: node.model.table)
    assert node.model.port == 0
    node.act(intents.AskHint())
    (hint,) = await until(lambda: [e for e in node.events if isinstance(e, api.Hinted)])
    node.act(intents.MakeMove(view.game.write_move(hint.move), hint.turn))
    (moved,) = await until(lambda: [e for e in node.events if isinstance(e, events.Moved)])
    assert moved.turn.move == hint.move


async def test_the_clock_counts_a_sleep_and_never_runs_backwards(monkeypatch, mock_clock):
    wall = [1000.0]
    monkeypatch.setattr(clock, "time", type(time)("time"))
    clock.time.time = lambda: wall[0]
    ours = clock.Clock()
    began = ours.read()[0]
    wall[0] += 600
    assert ours.read() == (began + 600, True)
    wall[0] -= 3600
    assert ours.read() == (began + 600, False)


async def test_a_watcher_follows_the_players_into_their_rematch(node, home, nursery):
    host = Node(Config(home, GAMES, ("127.0.0.1",), auto="greedy"))
    nursery.start_soon(host.run)
    host.act(api.HostTable((intents.Person("Ann"),), "qwirkle", unique_name(), bots=("greedy",)))
    await until(lambda: host.model.port)
    node.act(api.JoinTable((), f"127.0.0.1:{host.model.port}"))
    await until(lambda: node.model.table)
    host.act(intents.Start())
    await until(lambda: node.model.done)
    host.act(intents.Again("quirky"))
    await until(lambda: (table := node.model.table) and table.play and table.game.name == "quirky")
    assert (node.model.table.id, node.model.table.watching) == (host.model.table.id, True)
