"""Polish's cases, genders and three plurals, and its typed words at a table."""

import re
from functools import partial

import pytest

from lanplay.games.qwirkle.names import TILE_NAMES
from lanplay.games.qwirkle.present.words import tiles_named
from lanplay.text.accents import unaccented
from lanplay.text.phrase import Phrase, plural
from lanplay.text.translator import Translator
from scripts.catalogues import LOCALE, each_form, read
from tests.text import playing

POLISH = Translator("pl")
FORMS = ("", "acc", "gen", "ins", "twojego", "twoim")
play = partial(playing.play, "pl")


def forms_of(tile):
    return [tile.render(POLISH.template, form) for form in FORMS]


def test_every_colour_agrees_with_its_shape_in_every_case():
    neuter, masculine, feminine = "e e ego m", "[yi] [yi] ego m", "a ą ej ą"
    genders = [neuter, masculine, masculine, masculine, feminine, feminine] * 6
    for tile, endings in zip(TILE_NAMES, genders, strict=True):
        *cases, your_gen, your_ins = forms_of(tile)
        for name, ending in zip(cases, endings.split(), strict=True):
            assert re.fullmatch(rf"\w+{ending} \w+", name)
        yours = ("twojej", "twoją") if endings == feminine else ("twojego", "twoim")
        assert (your_gen, your_ins) == (f"{yours[0]} {cases[2]}", f"{yours[1]} {cases[3]}")


@pytest.mark.parametrize(
    ("tile", "cases"),
    [
        (0, "czerwone kółko, czerwone kółko, czerwonego kółka, czerwonym kółkiem"),
        (26, "niebieski romb, niebieski romb, niebieskiego rombu, niebieskim rombem"),
        (16, "żółta gwiazdka, żółtą gwiazdkę, żółtej gwiazdki, żółtą gwiazdką"),
    ],
)
def test_a_tile_of_each_gender_is_declined(tile, cases):
    assert forms_of(TILE_NAMES[tile])[:4] == cases.split(", ")


@pytest.mark.parametrize(
    ("tiles", "said"),
    [
        ([4, 0], "Kładziesz czerwoną gwiazdkę i czerwone kółko."),
        ([0, 4, 5], "Kładziesz kółko, gwiazdkę i koniczynę w kolorze czerwonym."),
        ([4, 16, 28], "Kładziesz czerwone, żółte i niebieskie gwiazdki."),
    ],
)
def test_a_list_of_tiles_takes_the_sentences_case(tiles, said):
    assert POLISH(Phrase("You played {tiles}.", tiles=tiles_named(tiles))) == said


def test_your_tile_takes_the_prepositions_case():
    what = Phrase("your {tile}", tile=TILE_NAMES[4])
    assert POLISH(Phrase("below {what}", what=what)) == "pod twoją czerwoną gwiazdką"
    assert POLISH(Phrase("left of {what}", what=what)) == "na lewo od twojej czerwonej gwiazdki"


@pytest.mark.parametrize(
    ("n", "said"),
    [
        (0, "W worku jest 0 klocków."),
        (1, "W worku jest 1 klocek."),
        (2, "W worku są 2 klocki."),
        (5, "W worku jest 5 klocków."),
        (12, "W worku jest 12 klocków."),
        (21, "W worku jest 21 klocków."),
        (22, "W worku są 22 klocki."),
    ],
)
def test_a_number_chooses_its_noun_and_its_verb(n, said):
    assert POLISH(plural("{n} tile in the bag.", "{n} tiles in the bag.", n)) == said


def test_no_player_is_given_a_gender_by_a_past_tense():
    gendered = re.compile(r"\w+ł[ea]ś\b|\{(?:names?|player)\} (?:nie )?\w+(?:ł|ła|ły|[aiy]li)\b")
    texts = [text for entry in [*read(LOCALE / "pl.po")][1:] for text in each_form(entry.string)]
    assert [text for text in texts if gendered.search(text)] == []


@pytest.mark.parametrize("spelt", [str, unaccented], ids=["accents", "no accents"])
def test_qwirkle_is_played_by_the_names_of_tiles(spelt):
    opening = ("żółty romb", "na 1", "cofnij", "Żółty romb", "na 1", "fioletowy romb", "na 1")
    looking = ("pomoc", "plansza", "linie", "rząd 0", "worek", "ukryte", "gdzie", "wynik", "ręka")
    lines = (*opening, "gotowe", *looking, "wymień 1 i 2", "gotowe", "zakończ")
    said = play("qwirkle", *map(spelt, lines))
    assert "Wszystkie klocki masz na ręce." in said
    assert re.search("Kładziesz (żółty|fioletowy) romb i", said)
    assert "Wymieniasz 2 klocki." in said


def test_a_setting_is_refused_in_polish_words():
    said = play("qwirkle", "ustaw dzwonek głośno", "ustaw hałas włącz")
    assert "Do wyboru: włączone lub wyłączone." in said
    assert "kolory, tło" in said


def test_a_quirky_move_can_be_said_as_it_is_told():
    assert "Kładziesz zielony na d3." in play("quirky", "zielony na d3")
