"""A backup is whole or refused, and restoring one only ever adds."""

import os
import shutil
import stat
import time
from hashlib import sha256
from pathlib import Path

import pytest
from msgspec.structs import replace

from lanplay.store.backup import read_backup, write_backup
from lanplay.store.rows import Summary, decode
from lanplay.table.context import Membership
from lanplay.text.errors import LanplayError
from tests.store.homes import change, contents, new_game, play_on

RELEASED = Path(__file__).parents[1] / "fixtures/1.0.0/home"


def results(lanplay, file="a.bak", home=None):
    return [game["result"] for game in lanplay.json("restore", file, home=home)["games"]]


def places_in(home):
    """Decoded, since a row from an earlier release is written back with this one's fields."""
    rows = sorted(contents(home)[0])
    return [(*row[:3], decode(row[3], Membership), decode(row[4], Summary), row[5]) for row in rows]


def test_a_backup_restores_every_game_in_order_and_the_settings(home, lanplay, tmp_path):
    shutil.copytree(RELEASED, home)
    new_game(home, when=time.time() + 1e8), new_game(home, when=1e9)
    assert lanplay.json("backup", "a.bak") == {"file": "a.bak", "games": 5, "left_out": []}
    new = tmp_path / "new"
    assert results(lanplay, home=new) == ["added"] * 5
    assert lanplay("games", home=new) == lanplay("games")
    assert (new / "settings.txt").read_text() == (home / "settings.txt").read_text()
    assert places_in(new) == places_in(home)
    before = contents(new)
    assert (results(lanplay, home=new), contents(new)) == (["unchanged"] * 5, before)
    if os.name == "posix":
        for path in (tmp_path / "a.bak", new, *new.rglob("*")):
            assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0


def test_a_plain_copy_of_a_released_database_restores(lanplay, tmp_path):
    shutil.copytree(RELEASED, tmp_path / "old")
    files = sorted((tmp_path / "old").iterdir())
    assert results(lanplay, "old/lanplay.db") == ["added"] * 3
    assert sorted((tmp_path / "old").iterdir()) == files
    assert lanplay("games") == lanplay("games", home=tmp_path / "old")


def test_restored_games_fall_among_the_homes_by_date(home, lanplay, tmp_path):
    other = tmp_path / "other"
    a, c = new_game(other, when=1.1e9), new_game(other, when=1.3e9)
    b, d = new_game(home, when=1.2e9), new_game(home, when=1.4e9)
    lanplay("backup", "a.bak", home=other)
    lanplay("restore", "a.bak")
    assert lanplay.ids() == [d, c, b, a]
    new_game(other, when=time.time() + 1e8)
    lanplay("backup", "a.bak", home=other)
    lanplay("restore", "a.bak")
    assert lanplay.ids()[0] == d


@pytest.fixture
def twins(home, tmp_path):
    """One game of four moves, in two homes."""
    game = new_game(home)
    return game, shutil.copytree(home, tmp_path / "other")


@pytest.mark.parametrize(
    ("here", "there", "result", "moves"), [(0, 3, "extended", 7), (3, 1, "unchanged", 7)]
)
def test_a_game_is_lengthened_and_never_shortened(home, lanplay, twins, here, there, result, moves):
    game, other = twins
    play_on(home, game, here), play_on(other, game, there)
    lanplay("backup", "a.bak", home=other)
    assert (results(lanplay), lanplay.moves(game)) == ([result], moves)
    assert results(lanplay) == ["unchanged"]


def test_a_game_that_went_two_ways_stays_on_the_homes_line(home, lanplay, twins):
    game, other = twins
    play_on(home, game, 2), play_on(other, game, 5, "random")
    lanplay("backup", "a.bak", home=other)
    record = lanplay("export")
    assert "went on differently" in lanplay("restore", "a.bak")[2]
    after = contents(home)
    assert (lanplay("export"), len(after[1])) == (record, 4 + 2 + 5)
    assert (results(lanplay), contents(home)) == (["diverged"], after)


def test_an_open_game_is_backed_up_but_not_restored_over(home, lanplay, twins, start):
    game, other = twins
    play_on(other, game, 6), new_game(other, "more")
    lanplay("backup", "a.bak", home=other)
    node = start("resume", game)
    node.wait_for("turn")
    assert lanplay.json("backup", "b.bak")["games"] == 1
    assert results(lanplay) == ["added", "open"]
    assert lanplay.moves(game) == len(node.moves()) < 10


def test_mending_keeps_the_moves_made_since_the_backup(home, lanplay):
    game = new_game(home)
    lanplay("backup", "a.bak")
    play_on(home, game, 5)
    record = lanplay("export")
    for damage in ("places SET place = x'00'", "entries SET body = x'00' WHERE number = 2"):
        change(home, f"UPDATE {damage}")
        assert (results(lanplay), lanplay("export")) == (["mended"], record)


def test_moves_beyond_a_gap_wait_for_a_backup_that_fills_it(home, lanplay):
    game = new_game(home)
    lanplay("backup", "a.bak")
    play_on(home, game, 3)
    lanplay("backup", "b.bak")
    play_on(home, game, 3)
    change(home, "UPDATE entries SET body = x'00' WHERE number = 6")
    assert (results(lanplay), lanplay.moves(game)) == (["partly-mended"], 5)
    assert (results(lanplay, "b.bak"), lanplay.moves(game)) == (["extended"], 10)


def test_only_settings_that_the_home_lacks_are_added(home, lanplay, tmp_path):
    for folder, text in ((home, "# mine\nbell: on\n"), (tmp_path / "b", "bell: off\nname: Cy\nx")):
        folder.mkdir()
        (folder / "settings.txt").write_text(text)
    lanplay("backup", "a.bak", home=tmp_path / "b")
    assert lanplay.json("restore", "a.bak")["settings"] == ["name"]
    assert (home / "settings.txt").read_text() == "# mine\nbell: on\nname: Cy\n"


def test_any_changed_byte_or_cut_is_noticed(home, lanplay, tmp_path):
    new_game(home, moves=1)
    lanplay("backup", "a.bak")
    sound, path = (tmp_path / "a.bak").read_bytes(), tmp_path / "bad.bak"
    for at in range(len(sound)):
        for data in (sound[:at], sound[:at] + bytes([sound[at] ^ 3]) + sound[at + 1 :]):
            path.write_bytes(data)
            with pytest.raises(LanplayError, match=r"is damaged|not a lanplay backup"):
                read_backup(path)


def test_a_bad_backup_is_refused_before_a_home_is_made(home, lanplay, tmp_path):
    other, line = tmp_path / "other", b"lanplay backup 2\n"
    new_game(other, "a"), new_game(other, "b")
    lanplay("backup", "a.bak", home=other)
    forged = read_backup(tmp_path / "a.bak")
    *_, entries = forged.entries.values()
    entries[1] = replace(entries[1], signatures=entries[0].signatures)
    write_backup(tmp_path / "forged", forged)
    (tmp_path / "newer").write_bytes(line + sha256(line).digest())
    (tmp_path / "text").write_text("game: qwirkle\n")
    (tmp_path / "cut").write_bytes((other / "lanplay.db").read_bytes()[:-1])
    for name, statement in {
        "unsigned": "UPDATE entries SET signatures = x'90' WHERE number = 2",
        "later": "PRAGMA user_version = 2",
        "foreign": "DROP TABLE places",
    }.items():
        change(other, statement)
        shutil.copy(other / "lanplay.db", tmp_path / name)
    for words, names in {
        "is damaged": ["forged", "cut", "unsigned"],
        "newer lanplay": ["newer", "later"],
        "not a lanplay backup": ["text", "foreign"],
        "cannot be read": ["gone", "other"],
    }.items():
        for name in names:
            code, out, error = lanplay("restore", name)
            assert (code, out, words in error, home.exists()) == (1, "", True, False), name


@pytest.mark.parametrize(
    "name",
    ["home/lanplay.db", "home/lanplay.db-wal", "home/settings.txt", "home", "note", "no/a.bak"],
)
def test_a_backup_takes_the_place_of_no_other_file(home, lanplay, tmp_path, name):
    new_game(home)
    (tmp_path / "note").write_text("milk")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    assert lanplay("backup", name)[0] == 1
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before


def test_an_old_backup_is_replaced_unless_it_is_still_needed(home, lanplay, tmp_path):
    bad = new_game(home, "bad")
    lanplay("backup", "a.bak")
    new_game(home, "sound")
    assert lanplay.json("backup", "a.bak")["games"] == 2
    assert "other games" in lanplay("backup", "a.bak", home=tmp_path / "empty")[2]
    change(home, "UPDATE places SET place = x'00' WHERE rowid = 1")
    assert "holds a sound copy" in lanplay("backup", "a.bak")[2]
    assert lanplay.json("backup", "b.bak") == {"file": "b.bak", "games": 1, "left_out": [bad]}
    assert results(lanplay) == ["unchanged", "mended"]
