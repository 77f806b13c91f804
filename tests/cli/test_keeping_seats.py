"""People keep their seats through shared names, restarts, copied homes and broken bots."""

import json
import shutil
import sys

import pytest

from tests.processes import one_ending, run, unique_name, wait_until

GREEDY = ("--auto", "greedy")
CRASHING = f'exec:"{sys.executable}" -c "raise SystemExit(3)"'


@pytest.fixture
def computer(tmp_path):
    """Each has a home of its own, and all have the login Sam."""
    return lambda name: {"LANPLAY_HOME": str(tmp_path / name), "LOGNAME": "Sam"}


def players(table):
    rows = json.loads(run("tables", "--json", "--wait", 0.5).stdout)
    return next((row["players"] for row in rows if row["table"] == table), None)


def test_the_second_sam_joins_again_in_mid_game(start, computer):
    table = unique_name()
    first = start("host", "--table", table, *GREEDY, env=computer("a"))
    first.wait_for("table")
    second = start("join", table, env=computer("b"))
    assert (
        first.wait_for("start")["players"]
        == second.wait_for("start")["players"]
        == ["Sam", "Sam 2"]
    )
    second.kill()
    one_ending(first, start("join", table, *GREEDY, env=computer("b")))


def test_the_second_sam_is_killed_in_a_private_lobby_and_leaves_no_ghost(start, computer):
    table = unique_name()
    first = start("host", "--table", table, "--players", 3, "--private", *GREEDY, env=computer("a"))
    code = first.wait_for("table")["code"]
    second = start("join", table, "--code", code, env=computer("b"))
    second.wait_for("table")
    second.kill()
    second = start("join", table, *GREEDY, env=computer("b"))
    second.wait_for("table")
    wait_until(lambda: players(table) == ["Sam", "Sam 2"], "the same two seats")
    one_ending(first, second, start("join", table, "--code", code, *GREEDY, env=computer("c")))
    assert first.find("start")[0]["players"] == ["Sam", "Sam 2", "Sam 3"]


@pytest.mark.parametrize("rival", ["here", "away"])
def test_two_copies_of_a_home_are_both_told_and_one_gives_way(start, computer, rival):
    table, original, copy = unique_name(), computer("ann"), computer("copy")
    ann = start("host", "--table", table, "--name", "Ann", env=original)
    ann.wait_for("table")
    bob = start("join", table, "--name", "Bob", env=computer("bob"))
    ann.wait_for("start"), bob.wait_for("start")
    ann.kill()
    if rival == "away":
        bob.kill()
    shutil.copytree(original["LANPLAY_HOME"], copy["LANPLAY_HOME"])
    twins = [start("resume", env=original), start("resume", env=copy)]
    gone = wait_until(lambda: [twin for twin in twins if twin.popen.poll() is not None], "one")[0]
    code, said = gone.wait()
    assert (code, "open on another computer too" in said) == (1, True)
    for twin in twins:
        assert "another computer too" in twin.wait_for("notice")["text"]
    if rival == "here":
        assert "Ann is open on two computers" in bob.wait_for("notice")["text"]


def test_greedy_plays_for_a_program_that_crashes_and_its_host_stays(start, computer):
    table = unique_name()
    ann = start("host", "--table", table, "--bots", CRASHING, *GREEDY, env=computer("a"))
    ann.wait_for("table")
    one_ending(ann, start("join", table, *GREEDY, env=computer("b")))
    (notice,) = ann.find("notice")
    assert "exit code 3" in notice["text"]
    assert "The greedy bot plays for Exec" in notice["text"]
    assert not ann.find("stand-in")


@pytest.mark.parametrize(
    "words",
    [
        ("play", "--bots", CRASHING, *GREEDY, "--json"),
        ("play", "--bots", CRASHING, *GREEDY, "--pace", 0),
        ("host", "--players", 2, "--bots", "greedy", "--auto", CRASHING, "--json"),
    ],
)
def test_a_program_on_trial_still_fails_the_command(words):
    done = run(*words)
    assert (done.returncode, "exit code 3" in done.stderr) == (1, True)


def test_a_game_whose_program_has_gone_is_resumed_and_finished(start):
    run("play", "--bots", CRASHING, *GREEDY, "--json")
    start("resume", *GREEDY).finish()
