from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from lanplay.engine.bag import CountedBag, SeededBag
from lanplay.engine.game import Setup, winners
from lanplay.games.qwirkle.notation import Trade, read_tiles
from lanplay.games.qwirkle.rules import GAME
from lanplay.games.qwirkle.tiles import CODES, TILES, largest_set, mask_of
from lanplay.text.errors import IllegalMove, UnreadableMove

FIVE_BLUES = "bo@0,0 bs@1,0 bd@2,0 bx@3,0 bt@4,0"


def position(board="", hand=None, bag=None):
    state = GAME.start(Setup(2, board=board))
    if hand is not None:
        state = replace(state, hands=(read_tiles(hand), state.hands[1]))
    if bag is not None:
        state = replace(state, bag=SeededBag(tuple(sorted(read_tiles(bag))), b"seed"))
    return state


def after(play, **where):
    return GAME.play(position(**where), GAME.read_move(play))


def points(play, **where):
    return after(play, **where).scores[0]


def refusal(play, **where):
    with pytest.raises(IllegalMove) as caught:
        after(play, **where)
    return str(caught.value)


def test_tiles_may_go_at_both_ends_of_a_line():
    assert points(board="ro@0,0 bo@1,0", play="go@-1,0 yo@2,0") == 4


def test_a_tile_in_two_lines_counts_in_both():
    assert points(board="gs@0,0 gd@1,0 ys@0,1", play="yd@1,1") == 2 + 2


def test_a_play_beside_a_line_scores_every_line_that_it_makes():
    assert points(board="yo@0,0 yx@0,1", play="po@1,0 px@1,1") == 2 + 2 + 2


def test_a_qwirkle_is_twelve_however_many_tiles_finish_it():
    assert points(board=FIVE_BLUES, play="bc@5,0") == 12
    assert points(board="bd@2,0 bx@3,0 bt@4,0", play="bo@0,0 bs@1,0 bc@5,0") == 12


def test_one_tile_can_make_two_qwirkles():
    clovers = "rc@5,1 oc@5,2 yc@5,3 gc@5,-1 pc@5,-2"
    assert points(board=f"{FIVE_BLUES} {clovers}", play="bc@5,0") == 24


def test_a_tile_may_join_two_lines():
    assert points(board="go@0,0 gs@2,0 gd@3,0", play="gx@1,0") == 4


@pytest.mark.parametrize(
    ("board", "play", "rule"),
    [
        ("gt@0,0 gt@2,0", "gs@1,0", "that line already has a green star"),
        ("go@0,0 bs@2,0", "gs@1,0", "all share a colour or all share a shape"),
        ("oo@0,0", "oo@1,0", "that line already has an orange circle"),
        (f"{FIVE_BLUES} bo@6,0", "bc@5,0", "never holds more than six"),
        (FIVE_BLUES, "ro@0,1 rx@3,1", "one unbroken line"),
        (FIVE_BLUES, "ro@0,1 rs@1,-1", "one row or one column"),
        (FIVE_BLUES, "ro@9,9", "must touch"),
        (FIVE_BLUES, "ro@1,0", "already a tile at 1,0"),
        (FIVE_BLUES, "ro@0,1 go@0,1", "already a tile at 0,1"),
        ("ro@0,0 ro@2,2 ro@4,4 rs@6,6", "ro@7,6", "only 3 of the red circle"),
        ("", "trade 2", "must open with tiles"),
        (FIVE_BLUES, "trade 7", "one to six"),
        (FIVE_BLUES, "trade 0", "one to six"),
        (FIVE_BLUES, "trade bo bo bo", "only 3 of the blue circle"),
        (FIVE_BLUES, "pass", "only when the bag is empty"),
    ],
)
def test_a_refusal_names_the_rule(board, play, rule):
    assert rule in refusal(board=board, play=play)


def test_an_opening_of_one_tile_scores_one_and_may_lie_anywhere():
    assert points(play="ro@-5000000,70000") == 1


def test_the_opening_must_be_the_largest_set_but_any_of_them_in_any_order():
    hand = "ro rs rs bo gd yc"
    assert "largest set, which has 2 tiles" in refusal(hand=hand, play="gd@0,0")
    assert points(hand=hand, play="rs@0,0 ro@0,1") == points(hand=hand, play="bo@0,0 ro@1,0") == 2


def test_the_largest_set_starts_then_the_oldest_then_the_earlier_seat():
    ties = 0
    for seed in map(str, range(60)):
        state = GAME.start(Setup(3, seed=seed))
        sets = [largest_set(mask_of(hand)) for hand in state.hands]
        tied = [seat for seat in range(3) if sets[seat] == max(sets)]
        ties += len(tied) > 1
        assert GAME.start(Setup(3, ages=(7, 9, 40), seed=seed)).turn == tied[-1]
        for ages in ((), (9, 9, 9), (7, 9, None)):
            assert GAME.start(Setup(3, ages=ages, seed=seed)).turn == tied[0]
    assert ties > 10


def test_only_tiles_in_hand_may_be_played():
    assert refusal(board=FIVE_BLUES, hand="ro", play="go@0,1") == "you do not hold a green circle"


def test_two_identical_tiles_may_be_traded_but_one_cannot_be_traded_twice():
    state = after(board=FIVE_BLUES, hand="ro ro gs", bag="yc pc", play="trade ro ro")
    assert sorted(state.hands[0]) == sorted(read_tiles("gs yc pc"))
    assert state.bag.pieces == read_tiles("ro ro")
    assert "only 1 of the green square" in refusal(
        board=FIVE_BLUES, hand="ro gs", play="trade gs gs"
    )


def test_no_more_may_be_traded_than_the_bag_holds():
    where = {"board": FIVE_BLUES, "hand": "ro rs rd"}
    assert "holds only 2 tiles" in refusal(**where, bag="yc pc", play="trade ro rs rd")
    assert "bag is empty" in refusal(**where, bag="", play="trade ro")


def test_a_known_hand_must_name_what_it_trades():
    assert "name the tiles" in refusal(board=FIVE_BLUES, hand="ro rs", bag="yc", play="trade 1")


def test_passing_needs_an_empty_bag_and_nothing_that_fits():
    assert after(board="bo@0,0", hand="rs", bag="", play="pass").turn == 1
    assert "nothing fits" in refusal(board="bo@0,0", hand="rs ro", bag="", play="pass")


def test_the_last_tile_with_the_bag_empty_ends_the_game_with_six_more():
    end = after(board=FIVE_BLUES, hand="ro", bag="", play="ro@0,1")
    assert (end.scores, end.finished, winners(end)) == ((2 + 6, 0), True, (0,))
    assert not after(board=FIVE_BLUES, hand="ro", bag="yc", play="ro@0,1").finished


def test_the_end_bonus_is_listed_only_for_a_whole_hand():
    state = replace(position(FIVE_BLUES), bag=CountedBag(0))
    assert GAME.plays(GAME.view(GAME.with_hand(state, "bc"), 0))[0][1] == 12
    assert GAME.plays(GAME.view(position(FIVE_BLUES, "bc", ""), 0))[0][1] == 18


def test_the_game_ends_with_no_bonus_when_nothing_can_ever_fit():
    block = [f"{CODES[tile]}@{tile // 6},{tile % 6}" for tile in TILES]
    end = after(board=" ".join(block[1:]), play=block[0])
    assert (end.scores, end.finished) == ((24, 0), True)


def test_a_tie_is_shared():
    assert winners(replace(position(), scores=(9, 9), finished=True)) == (0, 1)


@pytest.mark.parametrize(
    "text", ["", "ro", "ro@1", "rz@0,0", "ro@0,0,0", "trade", "trade ro 2", "ro@1.5,0"]
)
def test_what_is_not_a_move_is_unreadable_and_not_illegal(text):
    with pytest.raises(UnreadableMove):
        GAME.read_move(text)


@settings(max_examples=30)
@given(st.integers(2, 4), st.integers(0, 10**9))
def test_108_tiles_are_conserved_and_no_view_holds_anothers_hand(seats, seed):
    state, luck = GAME.start(Setup(seats, seed=str(seed))), Random(seed)
    while not state.finished:
        view = GAME.view(state, state.turn)
        move = GAME.stand_in(view)
        if view.board.tiles and view.tiles_in_bag and luck.random() < 0.2:
            move = Trade(tuple(luck.sample(view.hand, luck.randint(1, min(6, view.tiles_in_bag)))))
        state = GAME.play(state, move)
        held = [tile for hand in state.hands for tile in hand]
        assert Counter([*state.board.tiles.values(), *held, *state.bag.pieces]) == dict.fromkeys(
            TILES, 3
        )
        swapped = replace(state, hands=(state.hands[0], *((0,) * len(h) for h in state.hands[1:])))
        assert GAME.view(state, 0) == GAME.view(swapped, 0)
