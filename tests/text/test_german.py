"""German's cases, and its typed words at a table."""

import re
from collections import defaultdict
from functools import partial

from lanplay.games.qwirkle.names import TILE_NAMES
from lanplay.present.table_words import bot_level
from lanplay.text.phrase import Phrase, plural
from lanplay.text.translator import Translator
from tests.text import playing

GERMAN = Translator("de")
play = partial(playing.play, "de")


def test_every_tile_has_every_case():
    tiles_with = defaultdict(set)
    for tile in TILE_NAMES:
        for form in ("akk", "dat", "der", "den", "deinem", "keinen"):
            tiles_with[form].add(tile.render(GERMAN.template, form).split(" ", 1)[0])
    assert tiles_with == {
        "akk": {"einen", "eine", "ein"},
        "dat": {"einem", "einer"},
        "der": {"der", "die", "das"},
        "den": {"den", "die", "das"},
        "deinem": {"deinem", "deiner"},
        "keinen": {"keinen", "keine", "kein"},
    }
    assert GERMAN(Phrase("You played {tiles}.", tiles=TILE_NAMES[0])) == (
        "Du legst einen roten Kreis."
    )


def test_a_plural_takes_the_case_of_its_sentence():
    ago = [GERMAN(plural("{n} day ago", "{n} days ago", n)) for n in (1, 2)]
    tiles = [GERMAN(plural("{n} tile", "{n} tiles", n)) for n in (0, 1, 2)]
    assert ago + tiles == ["vor 1 Tag", "vor 2 Tagen", "0 Steine", "1 Stein", "2 Steine"]


def test_a_bot_reads_well_whether_its_level_is_a_word_or_a_number():
    bots = [GERMAN(Phrase("{level} bot", level=bot_level(bot))) for bot in ("easy", "level3")]
    assert bots == ["Bot (leicht)", "Bot (Stufe 3)"]


def test_a_tile_can_be_typed_without_its_umlaut():
    said = play("qwirkle", "grüner Stern", "gruner Stern", "gruener Stern")
    assert said.count("grüne Stern gehört nicht zur Eröffnung") == 3


def test_qwirkle_is_played_by_the_names_of_tiles():
    opening = ("gelbe Raute", "auf 1", "rückgängig", "gelbe raute", "auf 1", "lila Raute", "auf 1")
    looking = ("hilfe", "brett", "reihen", "zeile 0", "beutel", "verdeckt", "wo", "punkte")
    said = play("qwirkle", *opening, "fertig", *looking, "tauschen 1 und 2", "fertig", "beenden")
    assert "Alle deine Steine sind auf der Hand." in said
    assert re.search("Du legst eine (gelbe|lila) Raute und eine", said)
    assert "Du tauschst 2 Steine." in said


def test_a_setting_is_refused_in_german_words():
    said = play("qwirkle", "einstellen klingel laut", "einstellen lärm an")
    assert "Nimm an oder aus." in said
    assert "farben, hintergrund" in said


def test_a_quirky_move_can_be_said_as_it_is_told():
    assert re.search("Du legst .* auf d3", play("quirky", "grün auf d3"))
