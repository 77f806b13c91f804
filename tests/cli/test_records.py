"""replay and moves, as scripts rely on them."""

import json

import pytest

from lanplay.cli.main import main
from tests.processes import run

RECORD = (
    "game: qwirkle\nplayers: Ann, Bob\n\nAnn: ro@0,0 bo@1,0 go@2,0\nBob: rs@0,1\nAnn: trade 2\n"
)


@pytest.fixture
def lanplay(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def lanplay(*words, record=RECORD):
        (tmp_path / "game.txt").write_text(record)
        return main(words), *capsys.readouterr()

    return lanplay


def test_replay_scores_a_record(lanplay):
    code, out, _ = lanplay("replay", "game.txt", "--json")
    assert code == 0
    assert json.loads(out) == {
        "game": "qwirkle",
        "players": ["Ann", "Bob"],
        "finished": False,
        "winners": [],
        "scores": {"Ann": 3, "Bob": 2},
        "turns": [
            {"player": "Ann", "move": "ro@0,0 bo@1,0 go@2,0", "points": {"Ann": 3}},
            {"player": "Bob", "move": "rs@0,1", "points": {"Bob": 2}},
            {"player": "Ann", "move": "trade 2", "points": {}},
        ],
    }


def test_points_name_whoever_scored(lanplay):
    record = "game: quirky\nplayers: Ann, Bob\nboard: yellow@a1 yellow@b1\nAnn: yellow@b2\n"
    out = lanplay("replay", "game.txt", "--json", record=record)[1]
    assert json.loads(out)["turns"][0]["points"] == {"Bob": 3}


def test_a_fault_gives_the_file_the_line_and_the_rule(lanplay):
    result = lanplay("replay", "game.txt", record=RECORD + "Bob: bo@3,0\n")
    assert result == (1, "", "game.txt:7: that line already has a blue circle\n")


def test_a_file_that_is_not_there_is_named(lanplay):
    code, _, error = lanplay("replay", "gone.txt")
    assert (code, error.split(":")[0]) == (1, "gone.txt")


def test_moves_lists_each_play_once_best_first(lanplay):
    moves = json.loads(lanplay("moves", "game.txt", "--hand", "yo yo", "--json")[1])
    assert moves == [
        {"move": "yo@-1,0", "points": 4},
        {"move": "yo@3,0", "points": 4},
        {"move": "yo@1,-1", "points": 2},
        {"move": "yo@2,-1", "points": 2},
        {"move": "yo@2,1", "points": 2},
    ]


def test_openings_are_listed_from_the_origin_to_the_right(lanplay):
    out = lanplay("moves", "game.txt", "--hand", "ro rs gd", "--json", record=RECORD[:32])[1]
    assert [move["move"] for move in json.loads(out)] == ["ro@0,0 rs@1,0", "rs@0,0 ro@1,0"]


@pytest.mark.parametrize(
    ("hand", "cause"),
    [
        ((), "Give it with --hand"),
        (("--hand", "ro ro ro"), "only 3"),
        (("--hand", "zz"), "not a tile"),
    ],
)
def test_moves_needs_a_hand_that_could_be_held(lanplay, hand, cause):
    code, _, error = lanplay("moves", "game.txt", *hand)
    assert code == 1
    assert cause in error


def test_a_dash_reads_standard_input():
    assert run("replay", "-", stdin=RECORD.encode("utf-16")).stdout.endswith(
        "Ann 3, Bob 2\nNot finished: it is Bob's turn.\n"
    )


@pytest.mark.parametrize(
    "words",
    [
        ["dance"],
        ["host", "--players", "x"],
        ["play", "--pace", "nan"],
        ["--json"],
        ["join", "--stand-in-after", "5"],
    ],
)
def test_wrong_usage_exits_with_two(words):
    with pytest.raises(SystemExit) as caught:
        main(words)
    assert caught.value.code == 2


@pytest.mark.parametrize("shell", ["bash", "zsh"])
def test_completion_knows_the_commands_and_flags(lanplay, shell):
    script = lanplay("completion", shell)[1]
    assert "resume" in script
    assert "--stand-in-after" in script
