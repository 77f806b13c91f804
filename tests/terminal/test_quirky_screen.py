"""Choosing a Quirky! move on the full screen."""

import re

import pytest

from lanplay.games.quirky.board import POINT_NAMES

THREE = ("Ann", "Bob", "Cy")


def played(window):
    return [line.move for line in window.table.lines]


def test_the_preview_names_who_would_score_and_for_which_triangles(window):
    window.table.deal("quirky", board="yellow@b1 yellow@b2 yellow@c3", hand="yellow")
    assert "Yellow scores for Bob." in window.text
    assert "c2 (6)" in window.text
    window.press("c", "2")
    assert re.search(r"Bob \+6\n.*b1 b2 c2 +b2 c2 c3", window.text)
    assert not played(window)
    window.press("enter")
    assert played(window) == ["yellow@c2"]
    assert window.text.count("*( Y )*") == 4


def test_a_click_previews_and_a_second_plays(window):
    window.table.deal("quirky", board="red@a1", hand="red")
    window.click("d3")
    assert not played(window)
    window.click(">[ R ]<")
    assert played(window) == ["red@d3"]


@pytest.mark.parametrize("keys", ["c2d3\n", "→\n←\n"], ids=["typed", "arrows"])
def test_blue_takes_two_points(window, keys):
    window.table.deal("quirky", board="red@c2", hand="blue")
    window.press(*({"\n": "enter", "→": "right", "←": "left"}.get(key, key) for key in keys))
    assert played(window) == ["blue c2>d3"]


def test_a_point_that_is_refused_gives_the_rule_and_leaves_nothing_chosen(window):
    window.table.deal("quirky", board="yellow@c2", hand="red")
    window.press(*"a1c2")
    assert "Stacking needs a purpose" in window.text
    window.press("enter")
    assert not played(window)


def test_a_typed_point_needs_no_colour(window):
    window.table.deal("quirky", board="red@c2", hand="black")
    window.press("/", *"C2", "enter")
    assert played(window) == ["black c2"]


def test_a_change_of_colours_stays_on_the_screen_until_my_next_move(window):
    window.table.deal("quirky", THREE, board="red@a1", hand="red")
    for move in ("red@e1", "purple", "green@e5"):
        window.table.move(move)
    assert "You are now GREEN. Your points stay yours." in window.text
    window.table.move("red@e3")
    assert "You are now" not in window.text


@pytest.mark.parametrize("options", [[], ["six-rows"]])
@pytest.mark.parametrize("colours", ["256", "none"])
def test_every_point_and_every_marker_shows_at_80_by_24(window, options, colours):
    window.choose(colours=colours, celebrations="off")
    window.table.deal("quirky", THREE, options=options)
    window.table.play_until(50)
    stacks = window.table.state.public.stacks
    board = "\n".join(row[:54] for row in window.text.split("\n")[1:-2] if "You are" not in row)
    assert all(name in board for name in POINT_NAMES[: len(stacks)])
    assert len(re.findall("[RYGryg]", board)) == sum(map(len, stacks))


def test_a_whole_game_plays_by_mouse(window):
    table = window.table
    table.deal("quirky", mine=(0, 1))
    for _ in range(200):
        if table.state.finished:
            break
        if chosen := re.search(r">\[ . \]<", window.text):
            window.click(chosen[0])
        elif choices := re.findall(r"\[ . \]", window.text):
            window.click(choices[-1])
        else:
            window.click("Enter play")
    assert "GAME OVER" in window.text, window.text


@pytest.mark.parametrize(
    ("hand", "keys", "told"),
    [
        ("red", "d3", "Red on d3: no points."),
        ("black", "c2", "Take green from c2: no points."),
        ("blue", "c2d3", "Green from c2 to d3: no points."),
    ],
)
def test_the_chosen_move_is_told_in_words(window, hand, keys, told):
    window.table.deal("quirky", board="green@c2", hand=hand)
    window.press(*keys)
    assert told in window.text


def test_a_short_name_is_not_cut_to_make_room_for_you(window):
    window.table.deal("quirky", ("Matilda", "Bob"))
    assert re.search(r"Matilda +red", window.text)
