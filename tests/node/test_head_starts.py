import pytest

from lanplay.cli.rule_flags import read_head_start_flags
from lanplay.node.api import Saved
from lanplay.node.head_starts import suggest
from lanplay.text.errors import LanplayError


def game(starts=(), kind="qwirkle", finished=True, **scores):
    names, points = tuple(scores), tuple(scores.values())
    return Saved(
        b"", "", kind, "", names, (), (), points, points, 0, finished, None, head_starts=starts
    )


@pytest.mark.parametrize(
    ("games", "points"),
    [
        ([game(Ann=130, Cy=100), game(ann=141, CY=100)], {"Ann": 0, "Cy": 35}),
        ([game((0, 30), Ann=130, Cy=130)], {"Ann": 0, "Cy": 30}),
        ([game(Ann=100, Cy=90, Expert=200)], {"Ann": 0, "Cy": 10}),
        ([game(Ann=140, Cy=100), game(Ann=100, Cy=120)], {"Ann": 0, "Cy": 10}),
        ([game(Ann=102, Cy=100)] * 5 + [game(Ann=300, Cy=0)], {"Ann": 0, "Cy": 0}),
        ([game(Ann=9, Bob=90), game((), "quirky", Ann=9, Cy=0)], {}),
        ([game(finished=False, Ann=90, Cy=0)], {}),
    ],
)
def test_the_suggestion(games, points):
    assert suggest(games, "qwirkle", ["Ann", "Cy", "Newcomer"]) == points


def test_the_flag_is_read_forgivingly():
    flags = ["Ann=20, Player 2 = +5", '"Smith, Jo": 7', "Cy 0"]
    assert read_head_start_flags(flags) == (
        ("Ann", 20),
        ("Player 2", 5),
        ("Smith, Jo", 7),
        ("Cy", 0),
    )


@pytest.mark.parametrize(
    "flag", ["", "Ann", "20", "=20", "Ann=-5", "Ann=2.5", "Ann=1000", "A=1,a=2"]
)
def test_a_flag_that_is_no_head_start_is_refused(flag):
    with pytest.raises(LanplayError):
        read_head_start_flags([flag])
