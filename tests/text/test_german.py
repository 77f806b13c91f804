"""German can be played without a word of English. test_catalogues.py sees that it is complete."""

import re
from collections import defaultdict

import pytest

from lanplay.games.quirky.names import COLOUR_NAMES
from lanplay.games.qwirkle.names import TILE_NAMES
from lanplay.present.settings import VALUES
from lanplay.present.table_words import BOT_LEVELS
from lanplay.terminal.vocabulary import Vocabulary
from lanplay.text.phrase import Phrase, in_context
from lanplay.text.translator import Translator
from lanplay.text.typed import fold
from scripts.catalogues import LOCALE, each_form, read
from tests.processes import run

GERMAN = Translator("de")
ENTRIES = [*read(LOCALE / "de.po")][1:]
TYPED = [in_context("typed word", entry.id) for entry in ENTRIES if entry.context == "typed word"]
TYPEABLE = [*TYPED, *TILE_NAMES, *COLOUR_NAMES, *VALUES.values(), *BOT_LEVELS.values()]
VOCABULARY = Vocabulary(GERMAN, TYPEABLE)
NOT_UNDERSTOOD = "bedeutet hier nichts"


def spellings(phrase):
    forms = re.split("[|,]", GERMAN.template(phrase) or phrase.english)
    return [fold(form.rpartition("=")[2]) for form in forms]


def quotations(text):
    return re.findall(r'"([^"]+)"', text)


def play(game, *lines):
    flags = ("--plain", "--pace", 0, "--seed", 1, "--name", "Oma", "--lang", "de")
    done = run("play", game, *flags, stdin="".join(f"{line}\n" for line in lines).encode())
    assert (done.returncode, done.stderr) == (0, "")
    assert NOT_UNDERSTOOD not in done.stdout
    assert not re.findall(r"\b(?:the|you|your|and|of|is|say)\b", done.stdout.lower())
    return done.stdout


def test_every_spelling_is_read_as_its_own_word_so_none_clash():
    misread = [
        (spelling, phrase.english)
        for phrase in TYPEABLE
        for spelling in spellings(phrase)
        if VOCABULARY.read(spelling)[0] != phrase.english
    ]
    assert misread == []


def test_a_sentence_quotes_the_first_german_word_for_each_that_the_english_quotes():
    first = {phrase.english: spellings(phrase)[0] for phrase in TYPEABLE}

    def in_german(quotation):
        return first.get(quotation) or " ".join(first.get(w, w) for w in quotation.split())

    checked, wrong = 0, []
    for entry in ENTRIES:
        if any(re.search(r"/plain|/terminal/__init__", file) for file, _ in entry.locations):
            for english, german in zip(each_form(entry.id), each_form(entry.string), strict=True):
                quoted = [fold(each) for each in quotations(german)]
                wrong += [(q, german) for q in quotations(english) if in_german(q) not in quoted]
                understood = [VOCABULARY.read(each)[0].split()[0] for each in quoted]
                known = {word for each in first for word in each.split()}
                wrong += [(word, german) for word in understood if word not in known]
                checked += len(quoted)
    assert wrong == []
    assert checked > 100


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


def test_qwirkle_is_played_by_the_names_of_tiles():
    opening = ("gelbe Raute", "auf 1", "rückgängig", "gelbe raute", "auf 1", "lila Raute", "auf 1")
    looking = ("hilfe", "brett", "reihen", "zeile 0", "beutel", "verdeckt", "wo", "punkte")
    said = play("qwirkle", *opening, "fertig", *looking, "tauschen 1 und 2", "fertig", "beenden")
    assert "Alle deine Steine sind auf der Hand." in said
    assert re.search("Du legst eine (gelbe|lila) Raute und eine", said)
    assert "Du tauschst 2 Steine." in said


@pytest.mark.parametrize("game", ["qwirkle", "quirky"])
def test_a_whole_game_is_played_in_german(game):
    said = play(game, "hilfe", "regeln", *["tipp", "fertig"] * 60, "beenden")
    assert re.search("sieg|teilen sich den Sieg", said.partition("Spielende.")[2])


def test_a_setting_is_refused_in_german_words():
    said = play("qwirkle", "einstellen klingel laut", "einstellen lärm an")
    assert "Nimm an oder aus." in said
    assert "farben, hintergrund" in said


def test_a_quirky_move_can_be_said_as_it_is_told():
    assert re.search("Du legst .* auf d3", play("quirky", "grün auf d3"))
