from collections import Counter
from hashlib import sha256
from unittest.mock import patch

from lanplay.engine import bag as bags
from lanplay.engine.bag import UNKNOWN, fill_bag


def test_a_draw_is_sha256_of_the_seed_and_a_counter():
    first = int.from_bytes(sha256(b"seed" + bytes(8)).digest()[:4]) % 100
    assert fill_bag(range(100), "seed").draw(1)[0] == (first,)


def test_drawing_leaves_the_old_bag_as_it_was_and_stops_when_it_is_empty():
    bag = fill_bag([3, 1, 2], "seed")
    drawn, rest = bag.draw(5)
    assert (sorted(drawn), len(rest), len(bag)) == ([1, 2, 3], 0, 3)


def test_numbers_that_would_bias_the_draw_are_thrown_away():
    class Digests:
        values = iter((b"\xff" * 32, bytes(3) + b"\x02" + bytes(28)))

        def __init__(self, data):
            self.digest = lambda: next(self.values)

    with patch.object(bags, "sha256", Digests):
        drawn, rest = fill_bag([10, 11, 12], "seed").draw(1)
    assert (drawn, rest.counter) == ((12,), 2)


def test_every_piece_is_about_as_likely_to_come_first():
    firsts = Counter(fill_bag(range(6), str(seed)).draw(1)[0] for seed in range(6000))
    assert all(900 < count < 1100 for count in firsts.values())


def test_with_no_seed_only_the_count_is_known():
    drawn, rest = fill_bag(range(5), None).draw(2)
    assert (drawn, len(rest), len(rest.mix([1]))) == ((UNKNOWN, UNKNOWN), 3, 4)
