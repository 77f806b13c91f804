"""Keyboards and terminals that lack a language's letters, and French spacing."""

import pytest

from lanplay.text.accents import showable, unaccented
from lanplay.text.width import wrap


def test_only_latin_letters_lose_their_accents():
    assert unaccented("Żółty carré, één, ≠ й 한") == "Zolty carre, een, ≠ й 한"


@pytest.mark.parametrize(
    ("encoding", "shown"),
    [("utf-8", "żółty carré ●"), ("latin-1", "zólty carré ?"), ("ascii", "zolty carre ?")],
)
def test_a_terminal_is_sent_the_nearest_that_it_can_show(encoding, shown):
    assert showable("żółty carré ●", encoding) == shown


def test_no_row_begins_with_a_mark_that_belongs_to_the_row_before():
    assert wrap("À toi de jouer ! Un conseil ?", 14) == ["À toi de", "jouer ! Un", "conseil ?"]
