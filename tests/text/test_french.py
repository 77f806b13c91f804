"""French's genders, elisions and plurals, and its typed words at a table."""

import re
from functools import partial

import pytest

from lanplay.games.qwirkle.names import TILE_NAMES
from lanplay.games.qwirkle.present.words import tiles_named
from lanplay.text.accents import unaccented
from lanplay.text.phrase import Phrase, in_context, plural
from lanplay.text.translator import Translator
from scripts.catalogues import LOCALE, each_form, read
from tests.text import playing

FRENCH = Translator("fr")
play = partial(playing.play, "fr")

MASCULINE = ("rouge", "orange", "jaune", "vert", "bleu", "mauve")
FEMININE = ("rouge", "orange", "jaune", "verte", "bleue", "mauve")


@pytest.mark.parametrize(
    ("at", "shape", "colours", "articles"),
    [
        (0, "rond", MASCULINE, ("un ", "le ", "ton ", "de ")),
        (1, "carré", MASCULINE, ("un ", "le ", "ton ", "de ")),
        (2, "losange", MASCULINE, ("un ", "le ", "ton ", "de ")),
        (3, "croix", FEMININE, ("une ", "la ", "ta ", "de ")),
        (4, "étoile", FEMININE, ("une ", "l'", "ton ", "d'")),
        (5, "trèfle", MASCULINE, ("un ", "le ", "ton ", "de ")),
    ],
)
def test_colours_and_articles_agree_with_the_shape(at, shape, colours, articles):
    for tile, colour in zip(TILE_NAMES[at::6], colours, strict=True):
        forms = [tile.render(FRENCH.template, form) for form in ("", "un", "le", "ton", "de")]
        assert forms == [f"{article}{shape} {colour}" for article in ("", *articles)]


@pytest.mark.parametrize(
    ("tiles", "said"),
    [
        ([18, 21], "Tu poses un rond vert et une croix verte."),
        ([18, 21, 22], "Tu poses un rond, une croix et une étoile en vert."),
        ([4, 22, 28], "Tu poses des étoiles en rouge, vert et bleu."),
    ],
)
def test_a_list_of_tiles_has_its_articles(tiles, said):
    assert FRENCH(Phrase("You played {tiles}.", tiles=tiles_named(tiles))) == said


def test_de_is_elided_before_a_vowel():
    beside = (
        in_context("what a spot is beside", "{tile:a}", tile=TILE_NAMES[21]),
        Phrase("your {tile}", tile=TILE_NAMES[21]),
        Phrase("a row of {count} {kind}", count=3, kind=Phrase("stars")),
    )
    assert [FRENCH(Phrase("left of {what}", what=what)) for what in beside] == [
        "à gauche d'une croix verte",
        "à gauche de ta croix verte",
        "à gauche d'une rangée de 3 étoiles",
    ]


def test_no_name_follows_a_word_that_it_might_elide():
    before_a_name = re.compile(r"\b(?:de|que) \{(?:names?|player|other|holder|was|mover|due)\}")
    texts = (text for entry in read(LOCALE / "fr.po") for text in each_form(entry.string))
    assert [text for text in texts if before_a_name.search(text)] == []


@pytest.mark.parametrize(
    ("n", "points", "lines"),
    [
        (0, "0 point", "0 ligne est ouverte."),
        (1, "1 point", "1 ligne est ouverte."),
        (2, "2 points", "2 lignes sont ouvertes."),
    ],
)
def test_zero_and_one_are_singular(n, points, lines):
    assert FRENCH(plural("{n} point", "{n} points", n)) == points
    assert FRENCH(plural("{n} line is open.", "{n} lines are open.", n)) == lines


@pytest.mark.parametrize("typed", [str, unaccented], ids=["accents", "none"])
def test_qwirkle_is_played_by_the_names_of_tiles(typed):
    opening = ("losange jaune", "case 1", "annuler", "le losange jaune", "case 1")
    opening += ("losange violet", "en 1", "terminé")
    looking = ("aide", "règles", "plateau", "lignes", "rangée 0", "sac", "cachées", "où", "score")
    trading = ("l'étoile orange", "échanger 1 et 2", "fini", "quitter")
    said = play("qwirkle", *map(typed, (*opening, *looking, *trading)))
    assert "Toutes tes tuiles sont dans ta main." in said
    assert re.search("Tu poses un losange (jaune|mauve) et un losange", said)
    assert "Tu n'as pas d'étoile orange." in said
    assert "Tu échanges 2 tuiles." in said


def test_a_setting_is_refused_in_french_words():
    said = play("qwirkle", "régler sonnerie forte", "régler bruit activé")
    assert "Utilise activé ou désactivé." in said
    assert "couleurs, fond" in said


def test_a_quirky_move_can_be_said_as_it_is_told():
    assert "Tu poses un pion vert en d3." in play("quirky", "vert en d3")
