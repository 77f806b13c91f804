"""`lanplay score` as a real process."""

import json

import pytest

from lanplay.present.called import OUT
from lanplay.text.translator import LANGUAGES, Translator
from tests.processes import run
from tests.store.homes import mounted


def events(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_json_tells_each_line_as_a_table_would(lanplay):
    lines = "\ufeff7\r\n\r\n# a note\r\n4 + 12 # a Qwirkle\nseven\n1\nundo\n"
    lines += "correct 1 9\n5 out\nundo\nEnd"
    done = run(
        "score", "--names", "Ann,Bob", "--head-start", "Bob=2", "--json", stdin=lines.encode()
    )
    told = events(done)
    assert (done.returncode, done.stderr) == (0, "")
    assert " ".join(f"{one['event']}{one.get('turn', '')}" for one in told) == (
        "start move1 move2 refused move3 notice rewind2 rewind0 move1 move2 move3 end rewind2 end"
    )
    move = {"turn": 3, "player": "Ann", "move": "5 out", "scores": {"Ann": 20, "Bob": 18}}
    assert told[10] == {"event": "move", **move}
    assert (told[-1]["scores"], told[-1]["winners"]) == ({"Ann": 9, "Bob": 18}, ["Bob"])
    assert told[-1]["evening"][0] == {"player": "Bob", "games": 1, "wins": 1, "points": 18}
    assert lanplay("export")[1].endswith("head-start: Bob=2\n\nAnn: 9\nBob: 4+12\nend\n")
    assert "Best turn: turn 2, for 16 points." in lanplay("review")[1]
    assert "The players stopped here" in lanplay("replay", lanplay.ids()[0])[1]


def test_what_was_printed_outlives_a_kill_and_resumes(start):
    sheet = start("score", "--names", "A,B,C,D,E,F")
    for line in ("ro@0,0 bo@1,0", "trade 2", "5"):
        sheet.type(line)
    sheet.wait_for("move", turn=3)
    sheet.kill()
    done = run("resume", "--json", stdin=b"6\n")
    assert [one.get("move") for one in events(done)] == [None, *sheet.moves(), "6"]
    assert done.returncode == 0


def test_names_keep_their_letters_in_an_ascii_locale():
    words = "score", "--names", "Ann,Zoë", "--head-start", "Zoë=2", "--json"
    done = run(*words, stdin=b"0\n", env={"LC_ALL": "C", "PYTHONUTF8": "0"})
    assert events(done)[-1]["scores"] == {"Ann": 0, "Zoë": 2}


def test_a_full_disk_stops_a_program_and_keeps_all_that_was_printed(home):
    home.mkdir()
    prefix = mounted(f"mount -t tmpfs -o size=200k none {home}")
    script = 'yes 7 | head -200 | "$@" score --names A,B --json; echo $? >&2; "$@" export --json'
    done = run(prefix=(*prefix, "sh", "-c", script, "sh"))
    *told, exported = events(done)
    assert 1 < len(told) - 1 == exported["record"].count(": 7") < 200
    assert ("Nothing can be saved" in done.stderr, done.stderr.split()[-1]) == (True, "1")


@pytest.mark.parametrize("code", LANGUAGES)
def test_going_out_can_be_typed_as_the_screens_show_it(code):
    line = f"7 {Translator(code)(OUT)}\n"
    run("score", "--names", "Ann,Bob", "--lang", code, stdin=line.encode())
    assert "Ann: 7 out" in run("export").stdout


def test_plain_mode_asks_for_names_lays_tiles_and_looks_back_in_german():
    lines = (
        "Ann\nAnn, Ja\nzuerst ja\nlegen\nroter Kreis\nauf 1\nfertig\ntauschen 2\nzurück\n7 raus\n"
        "rückblick\nende\nbrett\nverlassen\nrevanche quirky\n3, Ja=6\nändern 1 3, Ja 9\nabend\n"
    )
    told = run("score", "--lang", "de", stdin=lines.encode()).stdout
    for words in (
        "Ja beginnt.",
        "Ja hat ausgemacht: 7 plus 6",
        "Brett nicht bekannt",
        "Zug 1 ist jetzt 3, Ja=9",
        "Ja: 1 Sieg in 1 Spiel, 14 Punkte.",
        "lanplay resume",
    ):
        assert words in told


def test_flags_that_cannot_work_are_refused_before_anything_is_saved(home, lanplay):
    for words, told in {
        "score --json": "--names Ann,Bob",
        "score quirky --names a,b,c,d": "for 2 or 3 players",
        "score --names a,b --head-start c=3": "names no player",
        "--auto easy score --names a,b": "No bot can play",
    }.items():
        code, _, error = lanplay(*words.split())
        assert (code, told in error) == (1, True)
    assert not home.exists()


def test_plain_mode_gives_the_address_when_phones_are_asked_for():
    told = run("score", "--names", "Ann,Bob", "--phones", stdin=b"7\n").stdout
    assert "http://127.0.0.1:" in told
