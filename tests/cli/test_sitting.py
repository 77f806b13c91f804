"""Whole games between real processes on loopback."""

import json
import signal
import socket
import subprocess
import sys
from random import Random

import pytest

from lanplay.games import GAMES
from tests.processes import COMMAND, one_ending, run, unique_name

GREEDY = ("--auto", "greedy")
SLOW = (*GREEDY, "--pace", 0.05)


@pytest.fixture
def table():
    return unique_name()


def refusal(*words):
    done = run(*words, "--json")
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1
    return done.stderr


@pytest.mark.parametrize("game", GAMES.names)
def test_a_seeded_game_here_is_the_same_twice_and_its_record_replays(start, game):
    words = ("play", game, "--seed", 7, "--name", "Ann", "--auto", "random", "--bots", "greedy")
    first, second = start(*words), start(*words)
    one_ending(first, second)
    assert [event["event"] for event in first.events[:3]] == ["table", "start", "move"]
    end, record = first.events[-1], run("export").stdout
    assert "seed: 7" in record
    replayed = json.loads(run("replay", "-", "--json", stdin=record.encode()).stdout)
    assert (replayed["scores"], replayed["winners"]) == (end["scores"], end["winners"])
    listed = json.loads(run("games", "--json").stdout)
    assert [(row["game"], row["scores"], row["finished"]) for row in listed] == [
        (game, end["scores"], True)
    ] * 2
    assert "No saved game is unfinished" in refusal("resume")


def test_two_nodes_share_one_home_and_a_late_watcher_sees_it_all(start, table):
    ann = start(
        "host", "--table", table, "--players", 3, "--bots", "random", *GREEDY, "--name", "Ann"
    )
    ann.wait_for("table", table=table, game="qwirkle", code=None)
    bob = start("join", table.upper(), "--name", "Bob")
    asked = bob.wait_for("turn")
    watcher = start("watch", table)
    watcher.wait_for("start", players=["Ann", "Random", "Bob"])
    assert "already started" in refusal("join", table, "--name", "Cy")
    assert "already open in another lanplay" in refusal("resume", table)
    bob.type("ro@500,500 bs@501,500")
    bob.wait_for("refused")
    bob.type(asked["moves"][0]["move"] if asked["moves"] else "trade 6")
    bob.wait_for("move", player="Bob")
    assert "seed" not in run("export", table).stdout
    bob.kill()
    one_ending(ann, start("join", table, "--name", "Bob", *GREEDY), watcher)
    assert len(json.loads(run("games", "--json").stdout)) == 1


def test_each_way_of_failing_to_sit_down_has_its_message(start, table):
    host = start("host", "--table", table, "--players", 3, "--name", "Ann")
    port = host.wait_for("table")["port"]
    address = f"127.0.0.1:{port}"
    assert "name ANN is taken" in refusal("join", address, "--name", "ANN")
    assert "only 2 seats free" in refusal("join", address, "--names", "Bob,Cy,Dee")
    assert "asks for no code" in refusal("join", address, "--name", "Bob", "--code", "123456")
    assert "another program is using it" in refusal("host", "--port", port)
    guest = start("join", address, "--name", "Bob")
    guest.wait_for("table")
    host.popen.terminate()
    assert (
        guest.wait() == (1, "The host left before the game started.\n") or sys.platform == "win32"
    )
    assert json.loads(run("games", "--json").stdout) == []


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("host", "chess"), 'no game "chess"'),
        (("host", "quirky", "--players", 4), "2 or 3 players"),
        (("play", "--bots", "clever"), 'no bot "clever"'),
        (("join", "--auto", "exec:no-such-program"), "could not be started"),
        (("play", "--names", "Ann,ann"), "is taken"),
        (("host", "--name", "x" * 25), "too long"),
        (("host", "--interface", "192.0.2.77"), "not an address of this computer"),
        (("join", "127.0.0.1"), "is not ADDRESS:PORT"),
        (("join", "--code", "12"), "6 digits"),
        (("resume",), "No game is saved"),
    ],
)
def test_a_bad_request_gets_one_clear_line(words, cause):
    assert cause in refusal(*words)


def test_an_address_where_nothing_listens_says_what_to_check():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert "No table answered at" in refusal("join", f"127.0.0.1:{unused.getsockname()[1]}")


def test_a_private_table_needs_its_code_but_a_seat_needs_it_only_once(start, table):
    ann = start("host", "--table", table, "--private", "--name", "Ann", *SLOW)
    code = ann.wait_for("table")["code"]
    assert "is private" in refusal("watch", table)
    assert "code is wrong" in refusal("join", table, "--code", f"{(int(code) + 1) % 10**6:06}")
    watcher = start("watch", table, "--code", code)
    watcher.wait_for("table")
    bob = start("join", table, "--name", "Bob", "--code", f"{code[:3]} {code[3:]}", *SLOW)
    watcher.wait_for("move", turn=2)
    bob.kill()
    one_ending(ann, start("resume", "--name", "Bob", *GREEDY), watcher)


def test_a_default_name_that_is_taken_gets_a_number(start, table):
    host = start("host", "--table", table, *GREEDY)
    host.wait_for("table")
    one_ending(host, start("join", table, *GREEDY))
    first, second = host.find("start")[0]["players"]
    assert second == f"{first} 2"


def test_killing_any_node_or_all_at_any_moment_loses_no_move_that_was_shown(start, table):
    luck, flags = Random(4), (*GREEDY, "--pace", 0.02)
    nodes = {"Ann": start("host", "quirky", "--table", table, "--name", "Ann", *flags)}
    nodes["Ann"].wait_for("table")
    nodes["Bob"] = start("join", table, "--name", "Bob", *flags)
    shown = []
    for victims in (["Ann"], ["Bob"], ["Ann", "Bob"], ["Bob"], ["Bob", "Ann"]):
        turn = max(map(len, shown), default=0) + luck.randint(1, 3)
        nodes[luck.choice(list(nodes))].wait_for("move", turn=turn)
        for name in victims:
            nodes[name].kill()
            shown.append(nodes[name].moves())
        for name in victims:
            nodes[name] = start("resume", "--name", name, *flags)
    one_ending(*nodes.values())
    final = nodes["Ann"].moves()
    assert all(moves == final[: len(moves)] for moves in shown)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
def test_a_node_that_is_stopped_says_goodbye_and_how_to_carry_on(start, table):
    ann = start("host", "--table", table, "--name", "Ann", *SLOW, "--stand-in-after", 0)
    ann.wait_for("table")
    bob = start("join", table, "--name", "Bob")
    ann.wait_for("start")  # only then has she had his signature
    bob.wait_for("start")
    bob.popen.send_signal(signal.SIGTERM)
    (game,) = json.loads(run("games", "--json").stdout)
    assert bob.wait() == (
        1,
        f"Stopped before the end. The game is saved. To carry on: lanplay resume {game['id']}\n",
    )
    ann.finish()
    assert ann.find("stand-in", player="Bob")
    # Ann's game is over, but Bob has yet to hear how it ended.
    one_ending(start("resume", table, "--name", "Bob"), start("resume", table, "--name", "Ann"))


def test_a_move_that_is_due_after_input_has_ended_says_how_to_go_on():
    assert "lanplay resume --auto" in refusal("play")


def test_a_reader_that_falls_behind_holds_up_no_one(start, table):
    unread = subprocess.Popen(
        [*COMMAND, "host", "--table", table, "--name", "Ann", *GREEDY, "--json"],
        stdout=subprocess.PIPE,
        pipesize=4096,
    )
    with unread:
        state = start("join", table, "--name", "Bob", *GREEDY).finish()
        assert json.loads(unread.stdout.readlines()[-1])["state"] == state


def test_a_game_with_an_exec_bot_resumes_from_another_folder(start, tmp_path, monkeypatch):
    answer = "print(json.loads(line)['moves'][0]['move'], flush=True)"
    (tmp_path / "bot.py").write_text(f"import json, sys\nfor line in sys.stdin: {answer}")
    with monkeypatch.context() as there:
        there.chdir(tmp_path)
        assert "A move is due" in refusal(
            "play", "quirky", "--bots", f"exec:'{sys.executable}' bot.py"
        )
    start("resume", *GREEDY).finish()
