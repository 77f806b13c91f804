"""The settings file, and the theme that it gives on each terminal."""

import stat
import sys

import pytest

from lanplay.store.choices import Settings
from lanplay.store.settings import change_settings, load_settings, save_settings
from lanplay.terminal.theme import HUES, Theme
from lanplay.text.errors import LanplayError
from lanplay.text.translator import Translator
from tests.text.made_up import MADE_UP, plain_words

TYPED = "name: Zoë\ncolours: colour-blind\nbell: off\n"
CHOSEN = Settings(name="Zoë", colours="colour-blind", bell="off")


def write(home, data):
    home.mkdir(exist_ok=True)
    (home / "settings.txt").write_bytes(data)
    return home / "settings.txt"


@pytest.mark.parametrize("name", ["Zoë", "Ann #1", '"Al"', "Bob, Jr;", "name: x", "= 太郎"])
def test_any_name_comes_back_as_it_was_saved(home, name):
    save_settings(home, Settings(name=name, points="off"))
    assert load_settings(home) == Settings(name=name, points="off")


@pytest.mark.parametrize(
    "data",
    [
        TYPED.encode("utf-16"),
        TYPED.encode("cp1252"),
        TYPED.replace("\n", "\r\n").encode("utf-8-sig"),
        TYPED.replace("\n", "\r").encode(),
        'My settings\n\n NAME = "Zoe\u0308"\nColors :\tColor Blind # Dad\nbell=No'.encode(),
    ],
)
def test_the_file_reads_the_same_however_it_was_typed_or_saved(home, data):
    write(home, data)
    assert load_settings(home) == CHOSEN


def test_a_bad_value_is_named_and_the_rest_still_hold(home):
    write(home, f"{TYPED}shapes: round\n".encode())
    settings = load_settings(home)
    assert (settings.name, settings.shapes) == ("Zoë", "auto")
    assert 'settings.txt:4: "round" is not a choice for shapes.' in str(settings.problems[0])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("bel: off", '"bel" is not a setting. Did you mean bell?'),
        ("Color = none", '"Color" is not a setting. Did you mean colours?'),
        ("back ground: dark", '"back ground" is not a setting. Did you mean background?'),
        ("volume: 11", '"volume" is not a setting. Use name, colours,'),
        ("points", '"points" has no value.'),
        ("make it quiet", '"make it quiet" is not a setting. Write one like'),
        ("42", '"42" is not a setting.'),
        (": off", '": off" is not a setting.'),
    ],
)
def test_a_line_that_is_not_a_setting_is_named(home, line, words):
    path = write(home, f"{line}\n  # bel: on\n\n---\n{TYPED}".encode())
    settings = load_settings(home)
    assert (settings.bell, len(settings.problems)) == ("off", 1)
    assert str(settings.problems[0]).startswith(f"{path}:1: {words}")


def test_saving_keeps_every_line_that_it_does_not_change(home):
    path = write(home, b"# mine\nvolume: 11\nbell: on\nshapes: round\n")
    save_settings(home, Settings(bell="off"))
    assert path.read_text() == "# mine\nvolume: 11\nbell: off\nshapes: round\n"


@pytest.mark.parametrize("line", ["language: de", "Lang = Deutsch", "language: de_AT.UTF-8"])
def test_a_language_is_set_by_its_code_or_its_own_name(home, line):
    write(home, line.encode())
    assert load_settings(home) == Settings(language="de")


def test_a_change_keeps_what_was_saved_meanwhile(home):
    path = write(home, TYPED.encode())
    change_settings(home, {"language": "de", "bell": "on"})
    assert path.read_text("utf-8") == TYPED.replace("off", "on") + "language: de\n"


def test_a_problem_can_be_translated(home):
    path = write(home, b"bell: 7\n7\nbel: on\nbell\n")
    text = " ".join(map(MADE_UP, load_settings(home).problems)).replace(str(path), "")
    assert plain_words(text) == {"bell", "bel", "on", "off"}


def test_a_damaged_file_stops_nothing_and_is_never_overwritten(home):
    path = write(home, bytes(range(256)) * 9)
    assert "not a plain text file" in str(load_settings(home).problems[0])
    with pytest.raises(LanplayError, match="left alone"):
        save_settings(home, CHOSEN)
    assert path.read_bytes() == bytes(range(256)) * 9


def test_a_home_that_cannot_be_made_is_explained(home):
    home.write_text("a file")
    with pytest.raises(LanplayError, match="LANPLAY_HOME"):
        save_settings(home, CHOSEN)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no mode bits")
def test_only_the_owner_can_read_it(home):
    save_settings(home, CHOSEN)
    assert [stat.S_IMODE(path.stat().st_mode) for path in (home, *home.iterdir())] == [0o700, 0o600]


@pytest.mark.parametrize(
    ("environ", "encoding", "expected"),
    [
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, "utf-8", "true-colour"),
        ({"TERM": "tmux-256color", "LANG": "C.UTF-8"}, "UTF-8", "256 letters"),
        ({"TERM": "xterm"}, "utf-8", "16 letters"),
        ({"TERM": "linux"}, "utf-8", "16 letters ascii"),
        ({"TERM": "xterm-256color"}, "cp1252", "256 letters ascii"),
        ({"TERM": "xterm-256color", "NO_COLOR": "1"}, "utf-8", "none letters"),
        ({"TERM": "xterm-256color", "COLORFGBG": "0;15"}, "utf-8", "256 light"),
    ],
)
def test_the_theme_suits_the_terminal(environ, encoding, expected):
    theme = Theme(Settings(), environ, encoding, Translator())
    flags = [flag for flag in ("letters", "ascii", "light") if getattr(theme, flag)]
    assert " ".join([theme.depth, *flags]) == expected


@pytest.mark.parametrize("colours", ["true-colour", "256", "16", "colour-blind"])
def test_each_palette_has_six_hues_of_its_own(colours):
    theme = Theme(Settings(colours=colours), {"TERM": "xterm-256color"}, "utf-8", Translator())
    assert len({theme.code(hue) for hue in HUES}) == 6
    assert theme.letters == (colours in ("16", "colour-blind"))
