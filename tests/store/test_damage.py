"""One fault costs at most one game, and a backup gives it back.

Every ninth byte is tried. With LANPLAY_TEST_EVERY_NTH_BYTE=1 all are, which takes two minutes.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from random import Random

import msgspec
import pytest

from lanplay.engine.record import write_record
from lanplay.games import GAMES
from lanplay.node.api import Model
from lanplay.node.backups import back_up, restore_backup
from lanplay.present.encoding import encode
from lanplay.present.page import Visit
from lanplay.present.presenter import Presenter
from lanplay.store.choices import Settings
from lanplay.store.ids import game_id
from lanplay.table.table import Table, restore
from lanplay.text.errors import LanplayError
from lanplay.text.translator import Translator
from tests.processes import one_ending, run
from tests.store.homes import TO_THE_END, change, contents, context_for, new_game, saved_games_in

RELEASED = Path(__file__).parents[1] / "fixtures/1.0.0/home"
EVERY = int(os.environ.get("LANPLAY_TEST_EVERY_NTH_BYTE", "9"))
ODD_VALUES = ("x''", "'text'", "CAST(x'ff00fe' AS TEXT)", "-7", "1e300", "9e999", "zeroblob(32)")
COLUMNS = {
    "places": ("table_id", "key", "saved", "place", "summary", "contacts"),
    "entries": ("table_id", "id", "body", "signatures"),
}


def edit(home, column, **fields):
    """Changes fields in the latest row. None removes one."""
    ((number, data),) = change(home, f"SELECT max(rowid), {column} FROM places")
    value = msgspec.msgpack.decode(data) | fields
    value = {key: item for key, item in value.items() if item is not None or key not in fields}
    packed = msgspec.msgpack.encode(value)
    change(home, f"UPDATE places SET {column} = ? WHERE rowid = ?", packed, number)


def faults(column, value):
    luck = Random(column)
    for odd in (*ODD_VALUES, f"CAST({column} AS TEXT)", f"substr({column}, 2)"):
        yield odd, ()
    if isinstance(value, bytes):
        for at in range(luck.randrange(EVERY), len(value), EVERY):
            byte = value[at] ^ luck.choice((1, 128, luck.randrange(1, 256)))
            yield "?", (value[:at] + bytes([byte]) + value[at + 1 :],)


def use_everything(saved_games):
    """As the start screen and the commands would."""
    games = saved_games.games()
    presenter = Presenter(Visit(GAMES, (), Settings(), lambda: 2e9))
    presenter.hear(Model(saved=tuple(games)))
    encode(presenter.view(), Translator())
    held = list(saved_games.owed(0))
    with suppress(LanplayError):
        held.append(saved_games.claim(None, None))
    for row, lock in held:
        lock.release(for_good=False)
        Table(restore(context_for(row.place), saved_games.database.entries(row.place.table))).step(
            [], 0
        )
    return games


@pytest.mark.parametrize(
    ("table", "column"), [(table, name) for table in COLUMNS for name in COLUMNS[table]]
)
def test_any_change_to_a_column_costs_one_game_at_most_and_restore_mends_it(
    home, tmp_path, table, column
):
    other, victim = new_game(home, "other", 2), new_game(home, "victim", 3)
    with saved_games_in(home) as saved_games:
        records = {game: write_record(saved_games.record(game)) for game in (other, victim)}
        untouched = saved_games.games()[1]
        back_up(saved_games, tmp_path / "good.bak")
    sound = (home / "lanplay.db").read_bytes()
    last = f"rowid = (SELECT max(rowid) - {int(table == 'entries')} FROM {table})"
    ((value,),) = change(home, f"SELECT {column} FROM {table} WHERE {last}")
    for fault, values in faults(column, value):
        (home / "lanplay.db").write_bytes(sound)
        change(home, f"UPDATE {table} SET {column} = {fault} WHERE {last}", *values)
        damaged = (home / "lanplay.db").read_bytes()
        with saved_games_in(home) as saved_games:
            assert untouched in use_everything(saved_games)
            assert write_record(saved_games.record(other)) == records[other]
            try:
                assert write_record(saved_games.record(victim)) == records[victim]
            except LanplayError:
                assert column not in ("saved", "summary", "contacts", "id")
                assert [
                    victim in text and "victim" in text for text in map(str, saved_games.damaged())
                ] == [True]
                assert write_record(saved_games.record(None)) == records[other]
        assert (home / "lanplay.db").read_bytes() == damaged
        with saved_games_in(home) as saved_games:
            restore_backup(saved_games, tmp_path / "good.bak")
            assert write_record(saved_games.record(victim)) == records[victim], (fault, values)
            assert (saved_games.damaged(), len(saved_games.database.places())) == ([], 2)


@pytest.mark.parametrize(
    "fields",
    [
        {"private_key": b"short"},
        {"private_key": bytes(32)},
        {"head": None},
        {"head": bytes(32)},
        {"signatures": []},
        {"bots": [["Easy", "eazy"]]},
        {"code": "\x1b[2J"},
    ],
)
def test_a_damaged_game_is_named_and_the_rest_go_on(home, lanplay, fields):
    sound, bad = new_game(home, "sound"), new_game(home, "bad")
    edit(home, "place", **fields)
    before = contents(home)
    for words in (["games"], ["games", "--json"], ["export"], ["review"]):
        code, out, error = lanplay(*words)
        assert (code, bad in out, error.count("\n")) == (0, False, 1)
        assert f'{bad} ("bad")' in error
        assert f"`lanplay forget {bad}`" in error
    assert lanplay("export", sound) == (0, lanplay("export")[1], "")
    assert lanplay("export", bad)[:2] == (1, "")
    assert (lanplay.ids(), contents(home)) == ([sound], before)


def test_a_place_is_never_opened_under_another_keys_lock(home):
    new_game(home)
    change(home, "UPDATE places SET key = zeroblob(32)")
    with saved_games_in(home) as saved_games, pytest.raises(LanplayError, match="set aside"):
        saved_games.claim(None, None)


def test_resume_passes_over_a_game_with_a_false_signature_and_says_so(home):
    new_game(home, "sound")
    bad = new_game(home, "bad")
    change(
        home,
        "UPDATE entries SET signatures = (SELECT min(signatures) FROM entries) WHERE number > 4",
    )
    done = run("resume", "--auto", "greedy", "--json")
    assert (done.returncode, '"table": "sound"' in done.stdout) == (0, True)
    assert bad in done.stderr
    done = run("resume", "--auto", "greedy", "--json")
    assert (done.returncode, done.stderr.count(f'{bad} ("bad")')) == (1, 1)


@pytest.mark.parametrize(
    "fields",
    [{"mine": [9]}, {"turn": -3}, {"scores": [1]}, {"name": "\x1b[2J"}, {"finished": None}],
)
def test_a_damaged_summary_is_worked_out_again(home, lanplay, fields):
    new_game(home, moves=TO_THE_END, game="quirky")
    before = lanplay("games", "--json")
    edit(home, "summary", **fields)
    assert lanplay("games", "--json") == before


def test_the_start_screen_is_owed_no_damaged_game(home):
    sound, bad = (new_game(home, name, TO_THE_END, game="quirky") for name in "ab")
    edit(home, "place", delivered=False)
    change(home, "UPDATE places SET rowid = 9 WHERE rowid = 1")
    edit(home, "place", delivered=False)
    change(
        home,
        "UPDATE entries SET signatures = x'90' WHERE number = (SELECT max(number) FROM entries)",
    )
    with saved_games_in(home) as saved_games:
        ((row, lock),) = saved_games.owed(0)
        lock.release(for_good=False)
        assert game_id(row.place.table) == sound
        assert bad in str(saved_games.damaged()[0])


def test_players_whose_contacts_are_lost_find_each_other(home, start):
    shutil.copytree(RELEASED, home)
    change(home, "UPDATE places SET contacts = x'c1'")
    one_ending(*[start("resume", "attic", "--name", n, "--auto", "greedy") for n in ("Ann", "Bob")])


def test_a_damaged_seat_leaves_the_other_seat_at_its_table(home, lanplay):
    shutil.copytree(RELEASED, home)
    ids, query = (
        lanplay.ids(),
        "SELECT max(rowid) FROM places GROUP BY table_id HAVING count(*) = 2",
    )
    change(home, f"UPDATE places SET place = x'00' WHERE rowid IN ({query})")
    assert lanplay.ids() == ids
    assert "one of its seats is set aside" in lanplay("games")[2]


def test_a_changed_byte_anywhere_in_the_file_is_never_a_traceback(home, lanplay):
    new_game(home, "a"), new_game(home, "b")
    path, luck = home / "lanplay.db", Random(1)
    sound = path.read_bytes()
    used = [at for at, byte in enumerate(sound) if byte]
    for at in luck.sample(used, len(used) // (EVERY * 9)):
        for file in home.glob("lanplay.db-*"):
            file.unlink()
        path.write_bytes(sound[:at] + bytes([sound[at] ^ luck.randrange(1, 256)]) + sound[at + 1 :])
        for words in (["games"], ["export"], ["forget", "a", "--yes"]):
            assert lanplay(*words)[0] in (0, 1)
