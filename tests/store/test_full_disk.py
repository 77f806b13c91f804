"""What only reads works where nothing can be written, and sees the moves that a crash left."""

import json
import os
import shutil
import stat
from contextlib import closing

import pytest

from lanplay.store.database import Database
from lanplay.store.key_lock import KeyLock
from lanplay.store.snapshot import open_snapshot
from tests.processes import run
from tests.store.homes import mounted, new_game, play_on


@pytest.fixture
def crashed(tmp_path):
    """A home with two moves in its database, and five more in a leftover -wal."""
    live = tmp_path / "live"
    game = new_game(live, moves=2)
    with closing(Database(live)) as bystander:
        bystander.prepare()
        play_on(live, game, 3), play_on(live, game, 2)
        return shutil.copytree(live, tmp_path / "crashed")


def moves_in(path):
    with closing(open_snapshot(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return db.execute("SELECT count(*) FROM entries").fetchone()[0]


def test_a_snapshot_has_what_was_committed_and_nothing_torn(crashed):
    path, wal = crashed / "lanplay.db", crashed / "lanplay.db-wal"
    log, seen = wal.read_bytes(), []
    for size in [*range(0, len(log), 997), len(log)]:
        wal.write_bytes(log[:size])
        seen.append(moves_in(path))
    assert (seen == sorted(seen), set(seen)) == (True, {2, 5, 7})
    wal.write_bytes(log[:-1] + bytes([log[-1] ^ 1]))
    assert moves_in(path) == 5


@pytest.mark.parametrize(("lost", "moves"), [("", 7), ("shm", 7), ("shm wal", 2)])
@pytest.mark.parametrize("trouble", ["full", "read-only"])
def test_reading_needs_no_room(home, crashed, lanplay, tmp_path, trouble, lost, moves):
    for suffix in lost.split():
        (crashed / f"lanplay.db-{suffix}").unlink()
    home.mkdir()
    stop = f"mount -o remount,ro {home}"
    if trouble == "full":
        stop = f"! cat /dev/zero >{home}/filler 2>/dev/null"
    prefix = mounted(f"mount -t tmpfs -o size=1m none {home} && cp -r {crashed}/* {home} && {stop}")
    commands = ["games", "export", "replay $G", "review", "moves $G --hand ro", "backup a.bak"]
    if lost == "shm":
        commands += ["tables --wait 0", "doctor"]
    script = 'G="$1"; shift; ' + " && ".join(f'"$@" {words} --json' for words in commands)
    game = lanplay.ids(tmp_path / "live")[0]
    done = run(prefix=(*prefix, "sh", "-c", script, "sh", game))
    assert (done.returncode, done.stderr) == (0, "")
    assert len(json.loads(done.stdout.splitlines()[2])["turns"]) == moves
    lanplay("restore", "a.bak")
    assert lanplay.moves(game) == moves


def test_a_backup_that_does_not_fit_leaves_the_old_one(home, lanplay, tmp_path):
    new_game(home)
    lanplay("backup", "a.bak")
    (tmp_path / "stick").mkdir()
    fill = "cp a.bak stick && ! cat /dev/zero >stick/filler 2>/dev/null"
    prefix = mounted(f"mount -t tmpfs -o size=64k none stick && {fill}")
    script = '"$@" backup stick/a.bak; cmp a.bak stick/a.bak && ls -A stick'
    done = run(prefix=(*prefix, "sh", "-c", script, "sh"))
    assert done.stdout.split() == ["a.bak", "filler"]
    assert "No space left" in done.stderr


def test_a_key_that_is_never_saved_stays_out_of_the_home(home):
    lock = KeyLock.unsaved(b"key")
    path = lock.write_pem(b"secret")
    assert (path.read_bytes(), home.exists()) == (b"secret", False)
    if os.name == "posix":
        assert [stat.S_IMODE(one.stat().st_mode) for one in (path.parent, path)] == [0o700, 0o600]
    lock.release(for_good=False)
    assert not path.parent.exists()
