"""Spanish's genders and plurals, and its typed words at a table."""

import re
from functools import partial

import pytest

from lanplay.games.qwirkle.names import TILE_NAMES
from lanplay.games.qwirkle.present.words import tiles_named
from lanplay.games.qwirkle.tiles import CODES
from lanplay.terminal.vocabulary import Vocabulary
from lanplay.text.accents import unaccented
from lanplay.text.phrase import Phrase, plural
from lanplay.text.translator import Translator
from scripts.catalogues import LOCALE, each_form, read
from tests.text import playing

SPANISH = Translator("es")
play = partial(playing.play, "es")


def test_every_tile_agrees_with_its_shape():
    for tile in TILE_NAMES:
        name = SPANISH(tile)
        shape, colour = name.split()
        forms = [tile.render(SPANISH.template, form) for form in ("un", "el")]
        if shape in ("cruz", "estrella"):
            assert forms == [f"una {name}", f"la {name}"]
            assert colour in ("roja", "naranja", "amarilla", "verde", "azul", "morada")
        else:
            assert forms == [f"un {name}", f"el {name}"]
            assert colour in ("rojo", "naranja", "amarillo", "verde", "azul", "morado")


@pytest.mark.parametrize(
    ("codes", "said"),
    [
        ("ro yx", "Pusiste un círculo rojo y una cruz amarilla."),
        ("ro rt rc", "Pusiste un círculo, una estrella y un trébol de color rojo."),
        ("bx rx px", "Pusiste cruces de color azul, rojo y morado."),
    ],
)
def test_tiles_are_listed(codes, said):
    tiles = tiles_named([CODES.index(code) for code in codes.split()])
    assert SPANISH(Phrase("You played {tiles}.", tiles=tiles)) == said


@pytest.mark.parametrize(
    ("one", "many", "said"),
    [
        ("{n} cross", "{n} crosses", ["0 cruces", "1 cruz", "2 cruces"]),
        ("{n} clover", "{n} clovers", ["0 tréboles", "1 trébol", "2 tréboles"]),
        (
            "{n} seat free",
            "{n} seats free",
            ["0 asientos libres", "1 asiento libre", "2 asientos libres"],
        ),
    ],
)
def test_plurals(one, many, said):
    assert [SPANISH(plural(one, many, n)) for n in range(3)] == said


def test_questions_and_exclamations_are_opened():
    entries = [*read(LOCALE / "es.po")][1:]
    texts = [text.replace("Quirky!", "") for entry in entries for text in each_form(entry.string)]
    unopened = [
        text
        for text in texts
        if (text.count("¿"), text.count("¡")) != (text.count("?"), text.count("!"))
    ]
    assert unopened == []


@pytest.mark.parametrize("typed", [str, unaccented], ids=["accents", "none"])
def test_qwirkle_is_played_by_the_names_of_tiles(typed):
    opening = ("rombo amarillo", "en 1", "deshacer", "el rombo amarillo", "en 1")
    opening += ("rombo púrpura", "en la 1", "listo")
    looking = ("ayuda", "tablero", "líneas", "fila 0", "bolsa", "ocultas", "dónde", "puntos")
    said = play("qwirkle", *map(typed, (*opening, *looking, "cambiar 1 2", "listo", "salir")))
    assert "Tienes todas tus fichas en la mano." in said
    assert re.search("Pusiste un rombo (amarillo|morado) y un rombo", said)
    assert "Cambiaste 2 fichas." in said


def test_a_tile_is_read_without_its_accent():
    vocabulary = Vocabulary(SPANISH, TILE_NAMES)
    assert vocabulary.read("circulo rojo")[0] == "red circle"
    assert vocabulary.read("Un trebol azul")[0] == "blue clover"


def test_a_quirky_move_can_be_said_as_it_is_told():
    said = play("quirky", "fila a", "una ficha verde en d3")
    assert "a1 vacía." in said
    assert "Pusiste una ficha verde en d3." in said
