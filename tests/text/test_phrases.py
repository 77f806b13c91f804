"""Phrases in English, and through a translator."""

import pickle

import pytest

from lanplay.text.errors import LanplayError, RecordError
from lanplay.text.names import shown_player_name, shown_table_name
from lanplay.text.phrase import (
    Phrase,
    either,
    in_context,
    joined,
    listed,
    plural,
    sentence,
    verbatim,
)
from lanplay.text.translator import Translator
from lanplay.text.width import columns
from tests.text.made_up import MADE_UP, plain_words
from tests.text.samples import translator

TILES = ("{n} tile", "{n} tiles")
CIRCLE, STAR = Phrase("red circle"), Phrase("orange star")
POLISH = translator("pl", {TILES: ("{n} płytka", "{n} płytki", "{n} płytek")})
GERMAN = translator(
    "de",
    {
        TILES: ("ein Stein", "{n} Steine"),
        "red circle": "roter Kreis|dat=einem roten Kreis",
        "orange star": "oranger Stern|dat=einem orangen Stern",
        "next to {tile:a}": "neben {tile:dat}",
        "{some} and {last}": "{some} und {last}",
        "{name} played": "{name} hat gespielt",
        "{name}'s table": "Tisch von {name}",
        "a bot's name::Easy": "Leicht",
        "a button::Pass": "Passen",
        "Pass": "Pass ab",
    },
)


@pytest.mark.parametrize(
    ("phrase", "english"),
    [
        (Phrase("{name} has {n:,}", name="Ann", n=1200), "Ann has 1,200"),
        (plural(*TILES, 0), "0 tiles"),
        (plural(*TILES, 1), "1 tile"),
        (Phrase("{x:a}, {y:a capital}", x=CIRCLE, y=STAR), "a red circle, An orange star"),
        (Phrase("{tile:upper}", tile=CIRCLE), "RED CIRCLE"),
        (sentence(Phrase("that line is full")), "That line is full."),
        (sentence(Phrase("is it?")), "Is it?"),
        (joined(["One.", None, Phrase("Two.")]), "One. Two."),
        (listed([]), ""),
        (listed(["Ann"]), "Ann"),
        (listed(["Ann", "Bob", "Cy"]), "Ann, Bob and Cy"),
        (either([1, 2]), "1 or 2"),
    ],
)
def test_a_phrase_reads_as_english(phrase, english):
    assert str(phrase) == Translator()(phrase) == english


@pytest.mark.parametrize(
    ("count", "word"),
    [
        (0, "płytek"),
        (1, "płytka"),
        (2, "płytki"),
        (5, "płytek"),
        (12, "płytek"),
        (22, "płytki"),
        (-2, "płytki"),
    ],
)
def test_a_plural_follows_its_own_languages_rules(count, word):
    assert POLISH(plural(*TILES, count)) == f"{count} {word}"


def test_translators_side_by_side_keep_to_their_own_languages():
    one = plural(*TILES, 1)
    texts = [say(one) for say in (GERMAN, POLISH, str, GERMAN)]
    assert texts == ["ein Stein", "1 płytka", "1 tile", "ein Stein"]


def test_what_a_catalogue_lacks_is_english_with_its_values_translated():
    assert GERMAN(Phrase("no {tile}", tile=CIRCLE)) == "no roter Kreis"
    assert GERMAN(plural("{n} seat", "{n} seats", 2)) == "2 seats"
    assert GERMAN(joined([])) == ""


def test_french_has_its_space_before_a_colon_or_a_semicolon():
    line = joined(["Ann", joined([3, None, 4], "; ")], ": ")
    assert (str(line), Translator("fr")(line)) == ("Ann: 3; 4", "Ann : 3 ; 4")


def test_a_translation_asks_for_a_form_and_a_list_hands_it_on():
    text = GERMAN(Phrase("next to {tile:a}", tile=listed([CIRCLE, STAR])))
    assert text == "neben einem roten Kreis und einem orangen Stern"


def test_a_context_tells_equal_words_apart():
    assert (GERMAN(in_context("a button", "Pass")), GERMAN(Phrase("Pass"))) == ("Passen", "Pass ab")


@pytest.mark.parametrize("name", ["{name}", "{", "}}{0}", "a|dat=b", "red circle", "%s"])
def test_a_name_is_never_a_template(name):
    for value in (name, verbatim(name), listed([name])):
        assert GERMAN(Phrase("{name} played", name=value)) == f"{name} hat gespielt"


def test_only_default_names_are_translated():
    tables = [shown_table_name(name) for name in ("Ann's table", "kitchen")]
    players = [shown_player_name("Easy 2", True), shown_player_name("Easy", False)]
    assert [*map(GERMAN, tables + players)] == ["Tisch von Ann", "kitchen", "Leicht 2", "Easy"]


def test_an_error_is_english_and_keeps_its_phrase():
    error = LanplayError(CIRCLE)
    assert (str(error), GERMAN(error.phrase)) == ("red circle", "roter Kreis")
    fault = RecordError(3, CIRCLE)
    assert (str(fault), GERMAN(fault.fault)) == ("line 3: red circle", "roter Kreis")


def test_phrases_are_values_that_can_cross_to_another_process():
    two = plural(*TILES, 2)
    assert len({two, pickle.loads(pickle.dumps(two)), plural(*TILES, 3)}) == 2


def test_the_made_up_language_is_longer_and_leaves_only_values():
    phrase = Phrase(
        "{name} is away, so a bot plays {n:,} of {{their}} turns. Type {word} to go on.",
        name="Ann",
        n=1200,
        word=in_context("typed word", "yes"),
    )
    text = MADE_UP(phrase)
    assert plain_words(text) == {"Ann"}
    assert "1,200 óóḟ {ţĥééííŕ}" in text
    assert 1.2 < columns(text) / len(str(phrase)) < 1.4
    letters = MADE_UP(Phrase("abcdefghijklmnopqrstuvwxyz"))
    assert [columns(each) for each in (letters, letters.upper())] == [31, 31]
    assert letters.upper() == MADE_UP(Phrase("ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
