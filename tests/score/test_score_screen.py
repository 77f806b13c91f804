"""The score keeper on the full screen."""

from random import Random

import pytest

from lanplay.games import GAMES
from lanplay.node.api import Web
from lanplay.node.sheet_api import EnterTurn
from tests.terminal.sandbox import URL
from tests.terminal.test_every_screen import SIZES
from tests.terminal.test_whole_text import in_every_language


def turns(window):
    return window.table.model.sheet.sheet.texts


def test_from_the_start_screen_to_a_result_and_back_into_the_game(window):
    window.press("k", *"Ann", "enter")
    assert "Put a comma" in window.text
    window.press(*", Bob", "enter", "7", "enter", "enter", *"4+x", "enter")
    assert ("cannot be read" in window.text, "> 4+x" in window.text) == (True, True)
    window.press("backspace", *"12", "enter", "up", "up", "9", "enter", *"3 out", "enter")
    assert (turns(window), "Ann wins by 2!" in window.text) == (("9", "4+12", "3 out"), True)
    window.press("u")
    assert "Turn 3 is taken back: Ann, 3 out." in window.text


def test_tiles_are_laid_turn_after_turn_and_an_earlier_turn_is_laid_again(window):
    window.table.keep_score()
    window.press("tab", *"11a51a", "enter", "t", "t", "enter", *"41a", "enter", "u", "tab")
    assert turns(window) == ("ro@0,0 bo@1,0", "trade 2")
    window.press("up", "up", "tab", *"12a", "enter")
    assert (turns(window), "Turns" in window.text) == (("rs@0,0", "trade 2"), True)


def test_lines_typed_faster_than_they_are_saved_count_in_order_up_to_a_slip(window):
    window.table.keep_score()
    window.canvas()
    for key in ("3", "enter", "4", "enter", "x", "enter", "6", "enter"):
        window.context.attempt(window.router.press, key)
    window.wait(lambda text: "Not entered: 6." in " ".join(text.split()))
    assert turns(window) == ("3", "4")


def test_a_turn_that_another_keypad_entered_meanwhile_is_not_given_to_the_next_player(window):
    window.table.keep_score()
    window.press("7")
    window.table.act(EnterTurn(window.table.model.sheet.id, 1, "7"))
    window.press("enter")
    assert (turns(window), "entered already" in window.text) == (("7",), True)


@in_every_language
def test_six_long_names_are_whole_beside_big_totals(window):
    names = [letter * 24 for letter in "ABCDEF"]
    window.table.keep_score(*["84"] * 13, names=names, head_starts=f"{names[5]}=20")
    assert all(name in window.text for name in names)
    assert sum("█" in row for row in window.text.split("\n")) == 6  # two for each row of names


@pytest.mark.parametrize("game", GAMES.names)
def test_no_keys_or_clicks_crash_it(window, game):
    luck, most = Random(game), 0
    keys = [*"112233456abcdtuv/? +", "escape", "backspace", "tab", "tab", "up", "down", "right"]
    window.table.keep_score(game=game, names=("Ann", "Bob", "太郎"))
    for step in range(750):
        if luck.random() < 0.03:
            window.size = luck.choice(SIZES[2:6])
        if step % 150 == 149:
            window.table.publish(sheet=None)
            window.deliver()
            window.table.keep_score(game=game)
        window.now += 2
        targets = [key for *_, key in window.canvas().targets if key]
        key = luck.choice(targets if targets and luck.random() < 0.3 else keys + ["enter"] * 6)
        window.context.attempt(window.router.press, key)
        most = max(most, len(turns(window)))
    assert most > 2


def test_one_key_shows_the_qr_code_at_a_sheet(window):
    window.table.keep_score()
    window.press("#")
    assert "Scan to keep score" in window.text


def test_the_pages_address_is_shown_until_a_phone_has_come(window):
    window.table.publish(web=Web((URL,)))
    window.table.keep_score()
    assert f"Phones can open {URL}," in window.text
    window.press("7", "enter")
    assert ("7 points" in window.text, URL in window.text) == (True, True)
    window.table.publish(web=Web((URL,), visited=True))
    assert URL not in window.text
