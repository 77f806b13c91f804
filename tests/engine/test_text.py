import pytest
from hypothesis import given
from hypothesis import strategies as st

from lanplay.text.errors import LanplayError
from lanplay.text.names import free_name, name_length, read_name, shorten
from lanplay.text.typed import clean, fold


def test_escapes_and_direction_overrides_are_removed_and_every_script_is_kept():
    assert clean("\x1b]0;x\x07 a\x9b\u202e\u2066b\r\nc\udc80") == "]0;x ab c"
    assert clean("می\u200cخواهم 世界 👩\u200d👧") == "می\u200cخواهم 世界 👩\u200d👧"


def test_a_name_is_measured_in_columns():
    assert read_name("世" * 12) == "世" * 12
    with pytest.raises(LanplayError, match="too long"):
        read_name("世" * 13)


@pytest.mark.parametrize("name", ["", " \t", "\x1b", "\u200d", "\u0301"])
def test_a_name_that_shows_nothing_is_refused(name):
    with pytest.raises(LanplayError, match="empty"):
        read_name(name)


def test_names_that_differ_only_in_case_or_accent_form_are_one():
    assert fold("ZOË") == fold("zoe\u0308")


def test_a_numbered_name_still_fits():
    name = "x" * 24
    assert free_name(name, [name, "x" * 21 + " 2"]) == "x" * 21 + " 3"


@given(st.text())
def test_cleaning_twice_changes_nothing_and_a_shortened_name_fits(text):
    assert clean(clean(text)) == clean(text)
    assert name_length(shorten(text)) <= 24
