"""Putting a Qwirkle move together on the full screen."""

import re

import pytest

from lanplay.games.qwirkle.rules import GAME
from lanplay.present.commands import Put
from lanplay.table.intents import MakeMove

REDS = "ro@0,0 rs@1,0"
HAND = "rd rx bs gt ro yc"


def sent(window):
    return [intent.move for intent in window.table.intents if isinstance(intent, MakeMove)]


@pytest.fixture
def reds(window):
    window.table.deal(board=REDS, hand=HAND)
    return window


def test_tile_spot_tile_spot_enter_plays_and_shows_how_it_scored(reds):
    reds.press("1")
    reds.click(">a<")
    reds.press("2")
    assert re.search(r"a \+5 +b \+5 +c \+4 +d \+4", reds.text)
    reds.press("c")
    assert "Laid: 4 points" in reds.text
    assert not sent(reds)
    reds.press("enter")
    assert sent(reds) == ["rd@-1,0 rx@2,0"]


def test_a_score_of_several_lines_is_shown_as_a_sum(window):
    window.table.deal(board="rc@0,0 oc@1,0 yc@2,0 gc@3,0 bc@4,0 bs@4,1 ps@5,1", hand="pc")
    window.press("1")
    assert "QWIRKLE!" in window.text
    window.press(" ")
    assert "Laid: 12 + 2 = 14" in window.text
    window.press("enter")
    assert "12+2" in window.text


def test_a_tile_that_fits_nowhere_is_marked_and_says_so(reds):
    assert "(4)" in reds.text
    assert "(3)" not in reds.text
    reds.press("4")
    assert "The green star fits nowhere just now." in reds.text


def test_a_click_on_the_wrong_cell_gives_the_rule_and_keeps_the_tile(reds):
    reds.press("5", Put("2,0"))
    assert "That line already has a red circle." in reds.text
    reds.press("a", "enter")
    assert sent(reds) == ["ro@1,-1"]


def test_lifting_a_tile_lifts_those_that_depended_on_it(reds):
    reds.press("1", Put("2,0"), "2", Put("3,0"))
    reds.click("r◆+")
    assert "laid" not in reds.text


def test_backspace_lifts_one_tile_and_escape_all_before_it_opens_the_menu(reds):
    reds.press("1", "a", "2", "a", "backspace")
    assert reds.text.count("laid") == 1
    reds.press("2", "a", "escape")
    assert "laid" not in reds.text
    assert "Back to the game" not in reds.text
    reds.press("escape")
    assert "Back to the game" in reds.text


def test_an_opening_must_be_the_largest_set(window):
    window.table.deal(hand="ro rs gd gx rt yc")
    window.press("3")
    assert "cannot join the opening" in window.text
    window.press("1", "a", "2", "a", "enter")
    assert "must open with your largest set, which has 3 tiles" in window.text
    window.press("5", "a", "enter")
    assert sent(window) == ["ro@0,0 rs@1,0 rt@2,0"]


def test_two_identical_tiles_can_be_traded(window):
    window.table.deal(board=REDS, hand="gt gt rd")
    window.press("t", "1", "2", "enter")
    assert sent(window) == ["trade gt gt"]


def test_with_nothing_that_fits_digits_and_enter_trade(window):
    window.table.deal(board=REDS, hand="gt yc bx bd pc pt")
    assert "Nothing fits, so you must trade" in window.text
    window.press("2", "enter")
    assert sent(window) == ["trade yc"]


def test_tiles_staged_out_of_turn_wait_for_an_enter_that_follows_my_turn(window):
    table = window.table
    table.deal()
    table.play_until(6, seat=1)
    window.press(re.search(r"╰ (\d) ╯", window.text)[1], "a", "enter")
    assert "It is Bob's turn." in window.text
    table.move(f"trade {GAME.brief(GAME.view(table.state, 1), ())['hand'][0]}")
    window.deliver()
    window.context.attempt(window.router.press, "enter")  # typed before the screen said so
    assert not sent(window)
    window.press("enter")
    assert len(sent(window)) == 1


def test_a_staged_tile_whose_place_is_taken_goes_back_to_the_hand(window):
    window.table.deal(board=REDS, hand=HAND)
    window.table.move("trade gt")
    window.press("1", Put("2,0"))
    window.table.move("rc@2,0")
    assert "took the place of 1 tile of yours" in window.text
    assert "laid" not in window.text


def test_a_typed_move_is_completed_and_a_refusal_keeps_the_text(reds):
    reds.press("/", *"ro@2,0", "enter")
    assert "That line already has a red circle." in reds.text
    assert "> ro@2,0" in reds.text
    reds.press("c-u", *"RD@2,0 rx@3", "tab", "enter")
    assert sent(reds) == ["rd@2,0 rx@3,0"]


def test_a_hint_stages_the_move_but_does_not_play_it(reds):
    reds.press("h")
    assert "Hint: It scores 7 points." in reds.text
    assert not sent(reds)
    reds.press("enter")
    assert len(sent(reds)) == 1


def test_spots_carry_no_points_when_those_are_switched_off(reds):
    reds.press("1")
    assert "+3" in reds.text
    reds.choose(points="off")
    assert "+3" not in reds.text
    assert "a 3" not in reds.text


def test_only_tiles_laid_since_my_last_turn_are_marked(window):
    window.choose(celebrations="off")
    window.table.deal(names=("Ann", "Bob", "Cy"))
    window.table.play_until(20, seat=0)
    laid = sum(len(turn.move.placements) for turn in window.table.turns[-2:])
    assert len(re.findall("[●■◆✕✱✤]'", window.text)) == laid


def test_spots_out_of_view_are_counted_and_the_arrows_bring_them_in(window):
    window.size = (64, 18)
    window.table.deal(board="ro@0,-12 ro@0,12", hand="rs")
    window.press("1")
    assert "▼ 4 spots" in window.text
    window.press("left")
    assert "▲ 4 spots" in window.text
    assert "h<" in window.text


def test_nothing_moves_under_the_mouse_while_a_play_is_put_together(window):
    window.table.deal()
    window.table.play_until(12, seat=0)

    def places():
        return {key: (xs, ys) for xs, ys, key in window.canvas().targets if isinstance(key, Put)}

    before = places()
    window.press(re.search(r"╰ (\d) ╯", window.text)[1], "a")
    assert before.items() <= places().items()


def test_the_curtain_hides_each_hand_until_space(window):
    window.table.deal(mine=(0, 1))
    window.table.play_until(3, seat=1)
    window.press("enter", "1", "h", "u")
    assert "Your tiles" not in window.text
    assert str(108 - len(window.table.state.board.tiles)) in window.text
    window.press("escape", " ")
    assert "Your tiles" in window.text
    window.press("h", "enter")
    assert "Only Ann may look" in window.text
    assert "Your tiles" not in window.text


def test_done_is_not_offered_until_the_opening_is_whole(window):
    window.table.deal(hand="ro rs gd bx rt yc")
    window.press("1", "a", "2", "a")
    assert "Enter done" not in window.text
    window.press("5", "a")
    assert "Enter done" in window.text


def test_no_completion_is_cut_short_at_the_edge(reds):
    reds.press("/")
    *moves, rest = reds.text.split("\n")[-2].split()
    assert all(re.fullmatch(r"..@-?\d,-?\d", move) for move in moves)
    assert rest == "…"


@pytest.mark.parametrize("keys", ["t", "tt", ["t", "backspace"], ["1", "escape", "t"]])
def test_a_trade_that_is_forced_cannot_be_cancelled_into_a_pass(window, keys):
    window.table.deal(board="yo@0,0 ys@1,0", hand="bx bx gt rd pc rd")
    window.press(*keys)
    assert ("you must trade" in window.text, "empty" in window.text) == (True, False)
    window.press("3", "enter")
    assert sent(window) == ["trade gt"]
