"""Dutch's de and het, its plurals, and its typed words at a table."""

import re
from functools import partial

import pytest

from lanplay.games import GAMES
from lanplay.games.qwirkle.names import TILE_NAMES
from lanplay.games.qwirkle.present.words import tiles_named
from lanplay.games.qwirkle.tiles import CODES
from lanplay.present.sheet_words import SHEET_WORDS
from lanplay.terminal.vocabulary import Vocabulary
from lanplay.text.phrase import Phrase, plural
from lanplay.text.translator import Translator
from tests.text import playing

DUTCH = Translator("nl")
play = partial(playing.play, "nl")

INFLECTED = {
    "rood": "rode",
    "oranje": "oranje",
    "geel": "gele",
    "groen": "groene",
    "blauw": "blauwe",
    "paars": "paarse",
}
ARTICLES = {
    "cirkel": "de",
    "vierkant": "het",
    "ruit": "de",
    "kruis": "het",
    "ster": "de",
    "klaver": "de",
}


def test_a_colour_lacks_its_e_only_before_an_indefinite_het_word():
    pairs = [(colour, shape) for colour in INFLECTED for shape in ARTICLES]
    for tile, (colour, shape) in zip(TILE_NAMES, pairs, strict=True):
        article, definite = ARTICLES[shape], f"{INFLECTED[colour]} {shape}"
        name = f"{colour} {shape}" if article == "het" else definite
        forms = [tile.render(DUTCH.template, form) for form in ("", "een", "de", "je")]
        assert forms == [name, f"een {name}", f"{article} {definite}", f"je {definite}"]


@pytest.mark.parametrize(
    ("codes", "said"),
    [
        ("rx rt", "Je legt een rood kruis en een rode ster."),
        ("rx yx ox", "Je legt rode, gele en oranje kruisen."),
        ("bo bs bd", "Je legt een cirkel, vierkant en ruit in het blauw."),
    ],
)
def test_tiles_agree_in_a_list(codes, said):
    tiles = tiles_named([CODES.index(code) for code in codes.split()])
    assert DUTCH(Phrase("You played {tiles}.", tiles=tiles)) == said


def test_only_one_is_singular():
    bag = partial(plural, "{n} tile in the bag.", "{n} tiles in the bag.")
    assert [DUTCH(bag(n)) for n in (0, 1, 21)] == [
        "0 stenen in de zak.",
        "1 steen in de zak.",
        "21 stenen in de zak.",
    ]
    lines = partial(plural, "{n} line is open.", "{n} lines are open.")
    assert [DUTCH(lines(n)) for n in (1, 2)] == ["Er is 1 rijtje open.", "Er zijn 2 rijtjes open."]


@pytest.mark.parametrize(
    ("typed", "english"),
    [
        ("het rode kruis", "red cross"),
        ("rood rondje", "red circle"),
        ("7 is uit", "7 out"),
        ("plaats 2 punten tonen uit", "seat 2 points off"),
        ("bot op maat", "bot adaptive"),
        ("ruil alles", "trade all"),
        ("alles terug", "clear"),
    ],
)
def test_the_longest_spelling_is_read(typed, english):
    more = (*TILE_NAMES, *SHEET_WORDS, *GAMES.terminal("qwirkle").words)
    assert Vocabulary(DUTCH, more).read(typed)[0] == english


def test_qwirkle_is_played_by_the_names_of_tiles():
    opening = ("Gele ruit", "op 1", "ongedaan", "geel ruitje", "op 1", "de paarse ruit", "op 1")
    looking = ("hulp", "bord", "rijtjes", "rij min 1", "zak", "verborgen", "waar", "stand")
    said = play("qwirkle", *opening, "klaar", *looking, "ruil 1 en 2", "klaar", "stoppen")
    assert "Je hebt al je stenen in je hand." in said
    assert re.search("Je legt een (gele|paarse) ruit en een", said)
    assert "Je ruilt 2 stenen." in said


def test_a_setting_is_refused_in_dutch_words():
    said = play(
        "qwirkle", "instellen bel hard", "instellen lawaai aan", "instellen punten tonen uit"
    )
    assert "Gebruik aan of uit." in said
    assert "kleuren, achtergrond" in said
    assert "Bewaard: punten tonen" in said


def test_a_quirky_move_can_be_said_as_it_is_told():
    assert "Je legt groen op d3." in play("quirky", "groen op d3")
