"""`--lang`, the setting, and commands that leave no English in another language."""

import argparse
import io
import json
import re
import sys

import pytest

from lanplay.cli import language, network
from lanplay.cli.main import main
from lanplay.cli.parser import build, parse
from lanplay.games import GAMES
from lanplay.node import saved_games
from lanplay.node.api import Nearby
from lanplay.store.settings import change_settings
from lanplay.text.phrase import Phrase
from lanplay.text.translator import LANGUAGES, Translator
from lanplay.text.width import columns
from tests.processes import run
from tests.store.homes import TO_THE_END, change, new_game
from tests.text.made_up import MADE_UP, made_up, plain_words
from tests.text.samples import translator

(COMMANDS,) = (a.choices for a in build(GAMES.names)._actions if isinstance(a.choices, dict))
TYPED = {
    *COMMANDS,
    *GAMES.names,
    *("lanplay", "random", "easy", "greedy", "expert", "exec", "bash", "zsh", "tcsh"),
    *LANGUAGES,
    *("level", "adaptive"),
}
NAMES = {"Ann", "Bob", "Qwirkle", "kitchen"}
RECORD = "game: qwirkle\nplayers: Ann, Bob\nAnn: ro@0,0 bo@1,0\n"


@pytest.fixture
def lanplay(capsys, monkeypatch, tmp_path):
    """Runs a command with the made-up language standing in for German."""

    def stand_in(code="en"):
        return Translator() if code == "en" else MADE_UP

    def lanplay(*words, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        try:
            code = main(words)
        except SystemExit as stop:
            code = stop.code
        return code, "".join(capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setattr(language, "Translator", stand_in)
    monkeypatch.setattr(saved_games, "Translator", stand_in)
    (tmp_path / "1").write_text(RECORD)
    return lanplay


def english_in(text):
    """But for what is typed: flags, examples, paths, ids and moves."""
    typed = r"(?m)--[a-z-]+|^  lanplay( \S+)*|\S*[/\\]\S*|\b[0-9a-f]{8}\b|\b[roygbp][osdxtc]\b"
    return plain_words(re.sub(typed, " ", text)) - NAMES


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_has_no_english_left(lanplay, command):
    code, text = lanplay(*command.split(), "--help", "--lang", "de")
    assert (code, english_in(text) - TYPED - {"ANN", "BOB"}) == (0, set())
    assert made_up("show this help") in text


@pytest.mark.parametrize(
    "words",
    [
        "77",
        "games 77",
        "forget",
        "completion 77",
        "host --port",
        "host --port 77777",
        "host --pace 7:7",
        "host --age 777",
        "host --private=7",
        "host --name Ann --names Bob",
        "join --stand-in-after 5",
        "--auto easy",
    ],
)
def test_wrong_usage_has_no_english_left(lanplay, words):
    code, text = lanplay("--lang=de", *words.split())
    assert (code, english_in(text) - TYPED - {"ANN", "BOB"}) == (2, set())
    assert made_up("error") in text


@pytest.mark.parametrize(
    "words",
    [
        "games",
        "tables --wait 0",
        "replay 1",
        "replay 2",
        "replay kitchen",
        "moves 1",
        "export 7",
        "backup 2",
        "backup 1",
        "restore 1",
        "restore 2",
        "forget kitchen --yes",
        "arena qwirkle easy random --games 2",
    ],
)
def test_a_command_has_no_english_left(lanplay, home, words):
    new_game(home, moves=TO_THE_END if words == "games" else 2, when=2e10)
    new_game(home, "kitchen", moves=1)
    damaged = bytes.fromhex(new_game(home, "Bob's table"))
    change(home, "DELETE FROM entries WHERE substr(table_id, 1, 4) = ?", damaged)
    _, text = lanplay(*words.split(), "--lang", "de")
    in_the_record = {"Easy"} if words == "replay kitchen" else set()
    assert english_in(text) - {"easy", "random"} == in_the_record
    assert not text.isascii()


@pytest.mark.parametrize("words", ["doctor", "review 1 --plain", "moves 1 --hand 77"])
def test_what_lower_layers_say_has_no_english_left(lanplay, words):
    _, text = lanplay(*words.split(), "--lang", "de")
    others_tables = re.sub(r"\bt[0-9a-f]{8}\b", "", text)  # tests beside this one share loopback
    assert english_in(others_tables) - {"lo"} == set()


def test_a_restore_has_no_english_left(lanplay, home, monkeypatch):
    new_game(home)
    lanplay("backup", "2")
    monkeypatch.setenv("LANPLAY_HOME", str(home / "other"))
    for expected in ("Added the game", "This home already"):
        _, text = lanplay("restore", "2", "--lang", "de")
        assert (made_up(expected) in text, english_in(text)) == (True, set())


def test_tables_are_translated_and_line_up_but_not_in_json(lanplay, monkeypatch):
    usual = {
        "id": b"",
        "game": "qwirkle",
        "title": "Qwirkle",
        "players": ("Ann",),
        "seats": 4,
        "address": "127.0.0.1:7",
    }
    rows = [
        Nearby(name="Ann's table", private=True, playing=False, **usual),
        Nearby(name="台所", private=False, playing=True, **usual),
        Nearby(name="Bob", private=False, playing=True, problem=Phrase("too new"), **usual),
    ]
    monkeypatch.setattr(network, "nearby", lambda *_: rows)
    _, text = lanplay("tables", "--wait", "0", "--lang", "de")
    assert (english_in(text), len(set(map(columns, text.splitlines())))) == (set(), 1)
    listed = json.loads(lanplay("tables", "--wait", "0", "--lang", "de", "--json")[1])
    assert (listed[0]["table"], listed[0]["problem"], listed[2]["problem"]) == (
        "Ann's table",
        None,
        "too new",
    )


def test_the_flag_goes_anywhere_and_outranks_the_setting_and_the_system(lanplay, home, monkeypatch):
    def is_english(*words):
        return lanplay(*words)[1].isascii()

    assert is_english("games")
    assert not is_english("--lang", "de", "games")
    assert is_english("--lang", "de", "games", "--lang=en")
    assert is_english("replay", "--", "--lang=de")
    monkeypatch.setenv("LANGUAGE", "de")
    assert not is_english("games")
    change_settings(home, {"language": "en"})
    assert is_english("games")
    assert not is_english("games", "--lang", "Deutsch")


@pytest.mark.parametrize(
    "words",
    ["replay 2 --json", "--json replay", "games --json --help", "completion zsh", "export"],
)
def test_json_completion_and_records_are_english(lanplay, home, words):
    new_game(home)
    assert lanplay(*words.split(), "--lang", "de") == lanplay(*words.split())


def test_an_unknown_language_is_wrong_usage(lanplay):
    code, text = lanplay("games", "--lang", "xx")
    assert code == 2
    assert '"xx" is not a language that lanplay has. Use en (English)' in text


def test_a_records_fault_still_begins_with_its_file_and_line(lanplay, tmp_path):
    (tmp_path / "1").write_text(RECORD + "Bob: bo@2,0\n")
    assert lanplay("replay", "1", "--lang", "de")[1].startswith("1:4: ")


def test_a_saved_game_answers_to_its_translated_name(lanplay, home):
    game = new_game(home)
    new_game(home, "Bob's table")
    name = MADE_UP(Phrase("{name}'s table", name="Ann"))
    assert name in lanplay("games", "--lang", "de")[1]
    assert json.loads(lanplay("forget", name.upper(), "--yes", "--json")[1])["id"] == game


@pytest.mark.parametrize(
    ("answer", "code"),
    [("Ja", 0), ("j", 0), ("yes", 0), ("y", 0), ("nein", 1), ("no", 1), ("oui", 1)],
)
def test_forget_takes_an_answer_in_either_language(lanplay, home, monkeypatch, answer, code):
    german = translator("de", {"typed word::yes": "ja", "typed word::no": "nein"})
    monkeypatch.setattr(language, "Translator", lambda code: german)
    result, text = lanplay("forget", new_game(home), stdin=f"{answer}\n")
    assert (result, "Type ja or nein: " in text) == (code, True)
    assert ("is not yes" in text) == (answer == "oui")


def test_a_failure_in_an_arenas_job_is_translated(lanplay):
    bot = f'exec:"{sys.executable}" -c pass'
    code, text = lanplay("arena", "qwirkle", "easy", bot, "--jobs", "2", "--lang", "de")
    assert (code, text.split()[0]) == (1, made_up("Game"))


def test_help_is_translated_only_when_shown_and_for_no_other_parser(capsys):
    def refuse(phrase):
        raise AssertionError(phrase)

    assert parse(GAMES.names, ["host", "--port", "7"], refuse).port == 7
    with pytest.raises(SystemExit):
        parse(GAMES.names, ["--help"], MADE_UP)
    assert argparse.ArgumentParser("other").format_usage() == "usage: other [-h]\n"


def test_the_real_german_is_used_without_babel():
    words = ("games", "--lang", "xx")
    done = run(*words, env={"LANGUAGE": "de", "LC_ALL": "C.UTF-8", "PYTHONPROFILEIMPORTTIME": "1"})
    assert " oder pl (Polski)" in done.stderr
    assert ("msgspec" in done.stderr, "babel" in done.stderr) == (True, False)
