"""A home that lets lanplay down gets a clear message, and loses nothing."""

import json
import os
import sqlite3
import stat
from contextlib import closing
from functools import partial

import pytest

from lanplay.store.database import Database
from lanplay.store.key_lock import KeyLock
from tests.processes import one_ending, run, unique_name
from tests.store.homes import mounted, new_game

PLAY = ("play", "--auto", "greedy", "--bots", "greedy", "--json")
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and limits")


@pytest.fixture
def database(home):
    assert run(*PLAY).returncode == 0
    return home / "lanplay.db"


def change(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


def refused_and_untouched(
    path, cause, commands=(("games",), ("export",), ("resume", "--json"), PLAY)
):
    before = path.read_bytes()
    for words in commands:
        done = run(*words)
        assert done.returncode == 1
        assert cause in done.stderr
        assert str(path) in done.stderr
    assert path.read_bytes() == before


@posix
def test_the_home_is_its_owners_alone_and_the_database_is_in_wal_mode(home, database):
    for path in (home, *home.rglob("*")):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0
    with closing(sqlite3.connect(database)) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_every_commit_waits_for_the_disk(home, monkeypatch):
    """`synchronous` belongs to a connection and not to the file, so the writer itself is asked."""
    seen = []

    class Asked(sqlite3.Connection):
        def __exit__(self, *outcome):
            names = ("journal_mode", "synchronous", "fullfsync")
            seen.append([self.execute(f"PRAGMA {name}").fetchone()[0] for name in names])
            return super().__exit__(*outcome)

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Asked))
    new_game(home)
    with closing(Database(home)) as database:
        assert database.places()
        database.prepare()
    full = 2
    assert seen == [["wal", full, 1]] * 4


def test_looking_creates_nothing(home):
    assert run("games", "--json").stdout == "[]\n"
    assert not home.exists()


def test_a_newer_database_is_left_alone(database):
    change(database, "PRAGMA user_version = 99")
    refused_and_untouched(database, "from a newer lanplay")


def test_a_file_that_is_no_database_is_left_alone(database):
    database.write_bytes(b"shopping list\n" * 100)
    refused_and_untouched(database, "are damaged")


def test_a_database_cut_short_is_left_alone(database):
    database.write_bytes(database.read_bytes()[:6000])
    refused_and_untouched(database, "are damaged")


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE entries SET body = zeroblob(90) WHERE number = 9",
        "UPDATE entries SET signatures = (SELECT signatures FROM entries WHERE number = 1)",
        "DELETE FROM entries WHERE number = 9",
        "UPDATE places SET place = x'c1'",
    ],
)
def test_a_damaged_game_is_noticed(database, damage):
    name = json.loads(run("games", "--json").stdout)[0]["table"]
    change(database, damage)
    refused_and_untouched(database, "are damaged", [("export",), ("resume", name, "--json")])


def test_a_home_that_cannot_be_made_is_named(home):
    home.write_text("a file")
    done = run(*PLAY)
    assert (done.returncode, done.stdout) == (1, "")
    assert f"Nothing can be saved in {home}" in done.stderr


def test_a_read_only_home_can_be_read_and_says_that_it_cannot_be_written(home, database):
    prefix = mounted(f"mount --bind -o ro {home} {home}")
    assert "seed:" in run("export", prefix=prefix).stdout
    done = run(*PLAY, "--name", "Ann", prefix=prefix)
    assert (done.returncode, done.stdout) == (1, "")
    assert "Nothing can be saved" in done.stderr


def test_a_full_disk_stops_the_game_with_every_shown_move_saved(home):
    home.mkdir()
    script = f"mount -t tmpfs -o size=300k none {home}"
    prefix = mounted(script)
    both = f'{script} && "$@" {" ".join(PLAY)}; mount -o remount,size=9m {home}; "$@" export'
    done = run(prefix=(*prefix[:4], both, "sh"))
    assert "disk is full" in done.stderr
    shown = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]
    saved = done.stdout.split("\n\n")[-1].splitlines()
    assert [f"{e['player']}: {e['move']}" for e in shown if e["event"] == "move"] == saved != []


@posix
def test_no_move_is_sent_that_could_not_be_saved(start, tmp_path):
    table, small = unique_name(), {"LANPLAY_HOME": str(tmp_path / "small")}
    ann = start("host", "--table", table, "--name", "Ann", "--auto", "greedy")
    ann.wait_for("table")
    limit = ("sh", "-c", 'ulimit -f 500 && exec "$@"', "sh")
    bob = start("join", table, "--name", "Bob", "--auto", "random", prefix=limit, env=small)
    code, error = bob.wait()
    assert code == 1
    assert "Nothing can be saved" in error
    saved = run("export", env=small).stdout
    assert saved.count("\nBob: ") == len(ann.find("move", player="Bob")) > 0
    one_ending(ann, start("resume", "--auto", "greedy", env=small))


def test_a_key_is_held_by_one_at_a_time(home):
    first = KeyLock.take(home, b"key")
    assert KeyLock.take(home, b"key") is None
    first.release(for_good=False)
    KeyLock.take(home, b"key").release(for_good=True)
    assert list((home / "open").iterdir()) == []
