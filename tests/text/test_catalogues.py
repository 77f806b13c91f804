"""Every language is whole, sound and compiled, and the script that keeps it so."""

import re
from gettext import c2py
from string import Formatter

import pytest
from babel import Locale

from scripts import catalogues
from scripts.catalogues import LOCALE, PACKAGE, TRANSLATED, as_mo, as_po, each_form, extract, merge
from tests.text.samples import catalogue

CASES = {"capital", "upper", "sentence"}
TILES = ("{n} tile in {place}", "{n} tiles in {place}")
SOURCE = """
# Translators: a seat
# at a table.
SEAT = Phrase("seat " "{n}", n=Phrase("one"))
def tell(n):
    return [
        # An ordinary comment.
        plural("a tile", "{n} tiles", n),
        # Translators: a verb.
        phrase.in_context("a button", "Pass"),
        Phrase("{name}: {n:,}"),
        Phrase("95% sure"),
    ]
"""


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def forms_asked_for(template):
    specs = " ".join(spec or "" for _, _, spec, _ in Formatter().parse(template))
    return {word for word in specs.split() if re.fullmatch(r"a|[^\W\d_][\w-]+", word)} - CASES


def faults(translations):
    """What is wrong with the entries that are translated."""
    form_of = c2py(translations.plural_expr)
    only_for_one = {form_of(1)} - {form_of(n) for n in range(200) if n != 1}
    entries = [*translations][1:]
    texts = [text for entry in entries for text in each_form(entry.string)]
    defined = {each.partition("=")[0] for text in texts for each in text.split("|")[1:]}
    found = []
    for entry in entries:
        english = [placeholders(each) for each in each_form(entry.id)]
        allowed = set().union(*english, ["n"] if entry.pluralizable else [])
        if entry.pluralizable and len(entry.string) != translations.num_plurals:
            found.append(f"{entry.id} has {len(entry.string)} plural forms")
        for index, text in enumerate(each_form(entry.string)):
            needed = english[-1]
            if entry.pluralizable and index in only_for_one:
                needed = english[0] - {"n"}
            main, *others = text.split("|")
            found += [
                f"{each!r} is not form=text" for each in others if not re.match(r"[\w-]+=.", each)
            ]
            for each in [main, *(other.partition("=")[2] for other in others)] if text else []:
                try:
                    used, asked = placeholders(each), forms_asked_for(each)
                except ValueError:
                    found.append(f"{each!r} has a stray brace")
                    continue
                found += [f"{each!r} invents {name}" for name in sorted(used - allowed)]
                found += [f"{each!r} loses {name}" for name in sorted(needed - used)]
                found += [f"{each!r} asks for the form {form}" for form in sorted(asked - defined)]
    return found


def follows_plural_rules(translations, code):
    """Whether it parts the whole numbers as Unicode's own rules for the language do."""
    form_of, category_of = c2py(translations.plural_expr), Locale.parse(code).plural_form
    numbers = [*range(200), 1_000_000]
    forms, categories = [*map(form_of, numbers)], [*map(category_of, numbers)]
    pairs = set(zip(forms, categories, strict=True))
    return len(pairs) == len(set(forms)) == len(set(categories)) == translations.num_plurals


def written(code):
    return catalogues.read(LOCALE / f"{code}.po")


@pytest.fixture(scope="module")
def templates():
    return extract(PACKAGE)


@pytest.fixture
def sample(tmp_path):
    def sample(**files):
        (tmp_path / "package").mkdir(exist_ok=True)
        for name, source in files.items():
            (tmp_path / "package" / f"{name}.py").write_text(source)
        return extract(tmp_path / "package")

    return sample


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_phrase_is_translated(templates, code):
    missing = catalogues.untranslated(merge(templates, written(code), code))
    assert [entry.id for entry in missing] == []


@pytest.mark.parametrize("code", TRANSLATED)
def test_the_catalogue_is_updated_and_compiled(templates, code):
    def contents(catalogue):
        return [(each.context, each.id) for each in catalogue]

    translations = written(code)
    is_updated = set(contents(translations)) == set(contents(templates))
    assert is_updated, "run scripts/catalogues.py update"
    is_compiled = (LOCALE / f"{code}.mo").read_bytes() == as_mo(translations, code)
    assert is_compiled, "run scripts/catalogues.py compile"


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_translation_can_be_filled_in(code):
    assert faults(written(code)) == []
    assert follows_plural_rules(written(code), code)


@pytest.mark.parametrize(
    ("code", "entries", "fault"),
    [
        ("de", {"{name} won": "{Name} {name} gewinnt"}, "invents Name"),
        ("de", {"{name} won": "gewonnen"}, "loses name"),
        ("de", {"{name} won": "{name gewinnt"}, "stray brace"),
        ("de", {"{hue} star": "{hue} Stern|dat=einem Stern"}, "loses hue"),
        ("de", {"star": "Stern|dat={hue} Stern"}, "invents hue"),
        ("de", {"star": "Stern|Sterne"}, "is not form=text"),
        ("de", {"by {tile}": "bei {tile:dat}", "star": "Stern|akk=Stern"}, "the form dat"),
        ("de", {"by {tile:a}": "bei {tile:a}"}, "the form a"),
        ("de", {TILES: ("ein Stein in {place}", "Steine in {place}")}, "loses n"),
        ("de", {TILES: ("ein Stein", "{n} Steine in {place}")}, "loses place"),
        ("ru", {TILES: ("{place}", "{n} {place}", "{n} {place}")}, "loses n"),
        ("pl", {TILES: ("{n} {place}", "{n} {place}")}, "2 plural forms"),
    ],
)
def test_a_faulty_translation_is_found(code, entries, fault):
    (found,) = faults(catalogue(code, entries))
    assert fault in found


def test_a_sound_translation_has_no_fault():
    entries = {
        "by {tile:a}, {n:,} {x:.1f}": "bei {tile:dat capital}, {n:d} {x:.1f}",
        "star": "Stern|dat=einem Stern",
        TILES: ("ein Stein in {place}", "{n} Steine in {place}"),
    }
    assert faults(catalogue("de", entries)) == []


def test_another_languages_plural_rules_are_noticed():
    verdicts = [follows_plural_rules(catalogue(code, {}), "pl") for code in ("pl", "de", "ru")]
    assert verdicts == [True, False, False]


def test_update_writes_each_phrase_once_with_its_files_and_notes(sample):
    templates = sample(a=SOURCE, b='Phrase("one")\nPhrase("one")')
    header, *entries = as_po(merge(templates, catalogue("pl", {}), "pl")).decode().split("\n\n")
    assert "nplurals=3" in header
    assert "Date" not in header
    assert [entry.splitlines() for entry in entries] == [
        ["#. Translators: a seat at a table.", "#: package/a.py", 'msgid "seat {n}"', 'msgstr ""'],
        ["#: package/a.py package/b.py", 'msgid "one"', 'msgstr ""'],
        [
            "#: package/a.py",
            'msgid "a tile"',
            'msgid_plural "{n} tiles"',
            *(f'msgstr[{at}] ""' for at in range(3)),
        ],
        [
            "#. Translators: a verb.",
            "#: package/a.py",
            'msgctxt "a button"',
            'msgid "Pass"',
            'msgstr ""',
        ],
        ["#: package/a.py", 'msgid "95% sure"', 'msgstr ""'],
    ]


def test_update_keeps_only_translations_of_the_very_same_english(sample, tmp_path):
    old = catalogue(
        "de",
        {
            "one": "eins",
            "95% sure": "zu 95% sicher",
            "seat {n}.": "Platz {n}.",
            "Pass": "Pass",
            ("a tile", "many tiles"): ("ein Stein", "viele Steine"),
        },
    )
    old["95% sure"].flags.add("fuzzy")
    templates, path = sample(a=SOURCE), tmp_path / "de.po"
    first = merge(templates, old, "de")
    missing = [each_form(entry.id)[0] for entry in catalogues.untranslated(first)]
    assert missing == ["seat {n}", "a tile", "Pass", "95% sure"]
    path.write_bytes(as_po(first))
    assert b"eins" in path.read_bytes()
    assert b"Platz" not in path.read_bytes()
    again = merge(templates, catalogues.read(path), "de")
    assert (as_po(again), as_mo(again, "de")) == (as_po(first), as_mo(first, "de"))


@pytest.mark.parametrize("other", ['Phrase("a tile")', 'plural("a tile", "some tiles", 2)'])
def test_two_phrases_cannot_share_a_singular(sample, other):
    with pytest.raises(catalogues.Clash, match=r"package/b\.py"):
        sample(a=SOURCE, b=other)
