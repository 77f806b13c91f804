"""Every saved game can be named, the latest is the latest, and an unwanted one can go."""

import json
import time

import pytest
from msgspec.structs import replace

from lanplay.store.ids import game_id
from lanplay.text.errors import LanplayError
from tests.processes import run
from tests.store.homes import TO_THE_END, change, contents, new_game, play_on, saved_games_in

YEAR = 365 * 86_400


def test_an_id_is_the_first_eight_hex_digits_of_the_table():
    assert game_id(bytes(range(250, 234, -1))) == "faf9f8f7"


def test_games_with_one_name_are_told_apart_by_their_ids(home, lanplay):
    old, new = new_game(home, moves=2), new_game(home, moves=5)
    assert lanplay.ids() == [new, old]
    assert [line[:8] for line in lanplay("games")[1].splitlines()] == [new, old]
    assert [lanplay.moves(name) for name in (old, old.upper(), new, "ann's TABLE")] == [2, 2, 5, 5]
    assert lanplay("export", old)[1].count("@") < lanplay("export")[1].count("@")
    assert lanplay.json("review", old) != lanplay.json("review")
    assert run("resume", old, "--auto", "greedy", "--json").returncode == 0
    assert {g["id"]: g["finished"] for g in lanplay.json("games")} == {old: True, new: False}


def test_an_id_wins_over_a_name_and_a_file_over_both(home, lanplay, tmp_path):
    first = new_game(home, moves=2)
    new_game(home, first, moves=5)
    (tmp_path / first).mkdir()
    assert lanplay.moves(first) == 2
    (tmp_path / first).rmdir()
    (tmp_path / first).write_text("game: qwirkle\nplayers: Cy, Di\nCy: ro@0,0\n")
    assert lanplay.moves(first) == 1


@pytest.mark.parametrize("command", ["replay", "moves", "review"])
@pytest.mark.parametrize("word", ["gone", "x" * 5000, ""])
def test_the_error_for_neither_a_file_nor_a_game_names_both(lanplay, home, command, word):
    code, _, error = lanplay(command, word)
    assert (code, home.exists()) == (1, False)
    assert error.startswith(f"{word}: There is no such file or saved game.")


def test_moves_does_not_tell_what_anyone_holds_in_an_unfinished_game(home, lanplay):
    game = new_game(home)
    code, out, error = lanplay("moves", game)
    assert (code, out) == (1, "")
    assert "Give it with --hand" in error
    assert lanplay("moves", game, "--hand", "ro")[0] == 0


def test_a_date_in_the_future_is_neither_the_latest_for_good_nor_shown(home, lanplay):
    early = new_game(home, moves=2, when=time.time() + 9 * YEAR)
    late = new_game(home, moves=3)
    assert lanplay.ids() == [late, early]
    assert lanplay("export")[1] == lanplay("export", late)[1]
    assert ["date unknown" in line for line in lanplay("games")[1].splitlines()] == [False, True]
    play_on(home, early, 1, when=time.time() - YEAR)
    assert lanplay.ids() == [early, late]


def test_serving_an_end_does_not_make_a_game_more_recent(home, lanplay):
    ended, later = new_game(home, moves=TO_THE_END, when=1e9), new_game(home)
    with saved_games_in(home) as saved_games:
        row, lock = saved_games.claim(ended, None)
        row = replace(row, place=replace(row.place, delivered=False), saved=time.time())
        saved_games.database.save(row, [])
        lock.release(for_good=False)
        assert [(game_id(game.id), game.when) for game in saved_games.games()][1] == (ended, 1e9)
        assert list(saved_games.owed(2e9)) == []
        ((owed, lock),) = saved_games.owed(0)
        lock.release(for_good=False)
    assert (owed.key, lanplay.ids()) == (row.key, [later, ended])


def test_forget_deletes_one_game_with_its_moves_and_locks(home, lanplay):
    kept = new_game(home, moves=2)
    before, unwanted = contents(home), new_game(home)
    play_on(home, unwanted, 1)
    assert lanplay.json("forget", "ann's table", "--yes") == {
        "id": unwanted,
        "table": "Ann's table",
    }
    assert (contents(home), lanplay.ids()) == (before, [kept])
    assert list((home / "open").iterdir()) == []
    assert lanplay("forget", unwanted, "--yes")[0] == 1


@pytest.mark.parametrize(
    ("answer", "words"),
    [(b"", "--yes` does not ask"), (b"no\n", "Nothing was deleted"), (b"\xff\n", "is not yes")],
)
def test_forget_deletes_only_on_a_yes(home, lanplay, answer, words):
    game = new_game(home)
    done = run("forget", game, "--json", stdin=answer)
    assert (done.returncode, done.stdout, lanplay.ids()) == (1, "", [game])
    assert words in done.stderr
    assert json.loads(run("forget", game, "--json", stdin=b"Y\r\n").stdout)["id"] == game
    assert lanplay.ids() == []


def test_a_game_that_is_open_is_not_forgotten(home, lanplay, start):
    game = new_game(home)
    start("resume", game).wait_for("turn")
    with (
        saved_games_in(home) as saved_games,
        pytest.raises(LanplayError, match="is open in a lanplay"),
    ):
        saved_games.forget(saved_games.games()[0].id)
    assert "is open" in run("forget", game).stderr
    assert lanplay.ids() == [game]


@pytest.mark.parametrize(
    "damage", ["place = x'c1', summary = 7", "table_id = 'x'", "key = 1.5", "table_id = key"]
)
def test_a_damaged_game_can_be_forgotten(home, lanplay, damage):
    game = new_game(home)
    change(home, f"UPDATE places SET {damage}")
    assert lanplay("forget", game, "--yes")[0] == 0
    assert contents(home) == [[], []]
