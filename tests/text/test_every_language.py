"""Each language can be played without a word of English. Its grammar has a file of its own."""

import re
from functools import cache

import pytest

from lanplay.games import GAMES
from lanplay.games.quirky.names import COLOUR_NAMES
from lanplay.games.qwirkle.names import TILE_NAMES
from lanplay.present.settings import VALUES
from lanplay.present.table_words import BOT_LEVELS
from lanplay.terminal.vocabulary import Vocabulary
from lanplay.text.accents import unaccented
from lanplay.text.colours import LETTERS, NAMES
from lanplay.text.phrase import Phrase, in_context
from lanplay.text.translator import Translator
from lanplay.text.typed import fold
from scripts.catalogues import LOCALE, TRANSLATED, each_form, read
from tests.processes import run
from tests.text.playing import play

pytestmark = pytest.mark.parametrize("code", TRANSLATED)


@cache
def entries(code):
    return [*read(LOCALE / f"{code}.po")][1:]


def typeable(code):
    typed = [
        in_context(one.context, one.id) for one in entries(code) if one.context == "typed word"
    ]
    return [*typed, *TILE_NAMES, *COLOUR_NAMES, *VALUES.values(), *BOT_LEVELS.values()]


def spellings(code, phrase):
    forms = re.split("[|,]", Translator(code).template(phrase) or phrase.english)
    return [fold(form.rpartition("=")[2]) for form in forms]


def quotations(text):
    return re.findall(r'"([^"]+)"', text)


def test_every_spelling_is_read_as_its_own_word_with_or_without_accents(code):
    vocabulary = Vocabulary(Translator(code), typeable(code))
    misread = [
        (typed, phrase.english)
        for phrase in typeable(code)
        for spelling in spellings(code, phrase)
        for typed in {spelling, unaccented(spelling)}
        if vocabulary.read(f"1 {typed}")[0] != f"1 {phrase.english}"
    ]
    assert misread == []


def test_a_sentence_quotes_the_first_spelling_of_each_word_that_the_english_quotes(code):
    vocabulary = Vocabulary(Translator(code), typeable(code))
    first = {phrase.english: spellings(code, phrase)[0] for phrase in typeable(code)}
    known = {word for each in first for word in each.split()}

    def translated(quotation):
        return first.get(quotation) or " ".join(first.get(w, w) for w in quotation.split())

    checked, wrong = 0, []
    for entry in entries(code):
        if any(re.search(r"/plain|/terminal/__init__", file) for file, _ in entry.locations):
            for text in each_form(entry.string):
                quoted = [fold(each) for each in quotations(text)]
                english = quotations(each_form(entry.id)[-1])
                wrong += [(each, text) for each in english if translated(each) not in quoted]
                understood = [vocabulary.read(each)[0].split()[0] for each in quoted]
                wrong += [(word, text) for word in understood if word not in known]
                checked += len(quoted)
    assert wrong == []
    assert checked > 100


def test_each_colour_has_a_letter_of_its_own_name_that_no_other_has(code):
    say = Translator(code)
    letters = {say(LETTERS[colour]): unaccented(fold(say(name))) for colour, name in NAMES.items()}
    assert len(letters) == 6
    assert all(re.fullmatch("[a-z]", letter) and letter in name for letter, name in letters.items())


def test_every_tile_has_a_name_of_its_own_in_every_form(code):
    say = Translator(code)
    forms = (re.findall(r"\|([\w-]+)=", say.template(tile)) for tile in TILE_NAMES)
    (labels,) = {frozenset(each) - {"also", "ascii"} for each in forms}
    for form in ("", *labels):
        assert len({tile.render(say.template, form) for tile in TILE_NAMES}) == len(TILE_NAMES)


def test_english_can_be_chosen_again(code):
    done = run("--plain", "--lang", code, stdin=b"set language en\n")
    assert done.stdout.endswith("Saved: language English.\n")


def test_decimals_follow_a_comma(code):
    said = Translator(code)(Phrase("{low:.1%} to {high:.1%}", low=0.125, high=0.5))
    assert re.findall("[0-9,.]+", said) == ["12,5", "50,0"]


@pytest.mark.parametrize("game", GAMES.names)
def test_a_whole_game_is_played_and_gone_over(code, game):
    say = Translator(code)
    words = ["help", "rules", *["hint", "done"] * 60, "review", "quit"]
    said = play(code, game, *(say(in_context("typed word", word)) for word in words))
    assert say(Phrase("Game over.")) in said
