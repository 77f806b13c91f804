"""The terms of a score and the opening rule, held to what the rules themselves do."""

from itertools import combinations

import pytest
from msgspec.structs import replace

from lanplay.engine.game import Setup
from lanplay.games.qwirkle.notation import read_tiles
from lanplay.games.qwirkle.rules import GAME
from lanplay.games.qwirkle.scoring import (
    goes_out,
    may_open_with,
    opening_size,
    qwirkles,
    score_terms,
)
from tests.bots.playing import position, states


@pytest.mark.parametrize(
    ("board", "play", "out", "terms", "full_lines"),
    [
        ("", "ro@0,0", False, [1], 0),
        ("yo@0,0 yx@0,1", "po@1,0 px@1,1", False, [2, 2, 2], 0),
        ("bo@0,0 bs@1,0 bd@2,0 bx@3,0", "bt@4,0 bc@5,0", True, [12, 6], 1),
    ],
)
def test_each_line_is_one_term_and_the_end_bonus_comes_last(board, play, out, terms, full_lines):
    move = GAME.read_move(play)
    after = GAME.play(GAME.start(Setup(2, board=board)), move).board
    cells = [cell for cell, _ in move.placements]
    assert score_terms(after, cells, out) == terms
    assert len(qwirkles(after, cells)) == full_lines


def test_the_terms_add_up_to_what_the_rules_give():
    bonuses = 0
    for state in states("qwirkle"):
        for move, _ in GAME.plays(GAME.view(state, state.turn))[:10]:
            after, cells = GAME.play(state, move), [cell for cell, _ in move.placements]
            out = goes_out(GAME.view(state, None), len(cells))
            gained = after.scores[state.turn] - state.scores[state.turn]
            assert sum(score_terms(after.board, cells, out)) == gained
            bonuses += out
    assert bonuses


def test_going_out_is_judged_for_the_views_own_seat_even_off_its_turn():
    view = replace(position("qwirkle", "ro@0,0", "rs rd"), hand_sizes=(2, 5), turn=1)
    assert not goes_out(view, 2)
    assert [count for count in range(7) if goes_out(replace(view, tiles_in_bag=0), count)] == [2]


@pytest.mark.parametrize("hand", ["ro rs rd bo go yt", "ro ro rs rs bt gt", "ro os yd gx bt pc"])
def test_tiles_may_open_only_if_a_legal_opening_has_them_all(hand):
    view = position("qwirkle", "", hand)
    openings = [[tile for _, tile in move.placements] for move, _ in GAME.plays(view)]
    assert {opening_size(view)} == set(map(len, openings))
    for size in (1, 2, 3):
        parts = {part for opening in openings for part in combinations(opening, size)}
        for tiles in combinations((*view.hand, *read_tiles("rc")), size):
            assert may_open_with(view, tiles) == (tiles in parts)


def test_there_is_no_opening_once_tiles_are_down():
    assert opening_size(position("qwirkle", "ro@0,0", "rs rd")) == 0
