"""Which language is chosen."""

import pytest

from lanplay.text.errors import LanplayError
from lanplay.text.languages import choose_language


@pytest.mark.parametrize("flag", ["de", "DE", "de-DE", "de_AT.UTF-8", "de_DE@euro", " deutsch "])
def test_a_language_is_known_however_it_is_spelt(flag):
    assert choose_language(flag, "en", {"LANG": "en_GB"}) == "de"


@pytest.mark.parametrize(
    ("flag", "code"), [("Français", "fr"), ("francais", "fr"), ("ESPANOL", "es"), ("nl_BE", "nl")]
)
def test_its_own_name_needs_no_accent(flag, code):
    assert choose_language(flag, "en", {}) == code


@pytest.mark.parametrize(
    ("flag", "setting", "expected"),
    [("en", "de", "en"), (None, "en", "en"), (None, "auto", "de"), ("auto", "en", "de")],
)
def test_the_flag_outranks_the_setting_and_that_the_system(flag, setting, expected):
    assert choose_language(flag, setting, {"LANG": "de_DE.UTF-8"}) == expected


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ("LANGUAGE=de LC_ALL=en_US", "de"),
        ("LANGUAGE=de LANG=C.UTF-8", "de"),
        ("LANGUAGE=ja::de_CH:en", "de"),
        ("LANGUAGE=en_GB:de", "en"),
        ("LANGUAGE=C:de", "en"),
        ("LANGUAGE=ja LANG=de_DE", "en"),
        ("LANGUAGE=de LC_ALL=C", "en"),
        ("LANGUAGE= LC_ALL= LANG=de_DE", "de"),
        ("LC_ALL=en_US LC_MESSAGES=de_DE", "en"),
        ("LC_MESSAGES=de_DE LANG=en_US", "de"),
        ("LC_ALL=ja_JP LANG=de_DE", "en"),
        ("LANG=den_CA", "en"),
    ],
)
def test_the_system_is_read_as_gettext_reads_it(variables, expected):
    environ = dict(pair.split("=") for pair in variables.split())
    assert choose_language(None, "auto", environ) == expected


@pytest.mark.parametrize("flag", ["ja", "", "../de"])
def test_a_flag_that_is_no_language_is_told_those_there_are(flag):
    with pytest.raises(LanplayError, match=r"Use en \(English\).* de \(Deutsch\)"):
        choose_language(flag, "auto", {})
