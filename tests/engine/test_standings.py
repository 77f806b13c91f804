from lanplay.engine.game import lead, leaders
from lanplay.engine.replay import Turn, best_turns


def test_a_lead_is_over_the_nearest_rival():
    assert [lead((9, 3, 6), seat) for seat in range(3)] == [3, -6, -3]


def test_seats_that_tie_all_lead():
    assert leaders((7, 2, 7)) == (0, 2)


def test_points_from_a_rivals_move_are_no_best_turn():
    made = [(0, (6, 0, 0)), (1, (9, 3, 3)), (0, (3, 0, 0))]
    turns = [Turn(seat, None, points, None, None) for seat, points in made]
    assert best_turns(turns, 3) == (6, 3, 0)
