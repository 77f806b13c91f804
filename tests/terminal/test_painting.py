"""What is sent to the terminal, and what is made of what it sends."""

import io

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output.vt100 import Vt100_Output

from lanplay.store.choices import Settings
from lanplay.terminal.canvas import Canvas
from lanplay.terminal.full.driver import Terminal
from lanplay.terminal.theme import Theme
from lanplay.text.translator import Translator
from lanplay.text.width import cells, columns, cut, pad, wrap

THEME = Theme(Settings(colours="256"), {}, "utf-8", Translator())
TEXT = st.text("ab 太🎲🇩किé\u0301\u200d\ufe0f\x1b\u202e\n", max_size=30)


class InUtf8(io.StringIO):
    encoding = "utf-8"


@given(TEXT, st.integers(2, 12))
def test_text_is_padded_and_wrapped_by_its_width_on_the_screen(text, room):
    assert len(cells(pad(text, room))) == room
    assert all(len(cells(row)) <= room for row in wrap(text, room))


@given(st.lists(st.lists(st.tuples(st.integers(-3, 9), st.text("ab太郎", max_size=5))), max_size=4))
def test_the_terminal_ends_up_showing_each_canvas_however_wide_characters_overlap(frames):
    screen, written = pyte.Screen(8, 2), InUtf8()
    terminal = Terminal(DummyInput(), Vt100_Output(written, lambda: Size(2, 8)))
    for frame in frames:
        canvas = Canvas(8, 2, THEME)
        for at, (x, text) in enumerate(frame):
            canvas.area().put(x, 0, text, "bold" * (at % 2))
        terminal.paint(canvas, "")
        pyte.Stream(screen).feed("\x1b[?7l" + written.getvalue())
        assert [screen.buffer[0][x].data for x in range(8)] == canvas.letters[0]


@pytest.mark.parametrize(
    ("text", "width"),
    [("किशोर", 5), ("அருண்குமார்", 9), ("সৌমিত্র", 6), ("क्षत्रिय", 6), ("🇩🇪", 2), ("太郎", 4)],
)
def test_a_name_gets_the_columns_that_a_terminal_gives_each_of_its_letters(text, width):
    assert columns(text) == width


def test_text_is_cut_and_broken_only_between_graphemes():
    assert [cut("किशोर", room) for room in (3, 4, 5)] == ["कि…", "कि…", "किशोर"]
    assert wrap("🇩🇪🇫🇷🇮🇹", 3) == ["🇩🇪", "🇫🇷", "🇮🇹"]


UTF8 = {"LANG": "en_GB.UTF-8", "COLORTERM": "truecolor"}


@pytest.mark.parametrize(
    ("environ", "depth", "letters", "only_ascii"),
    [
        ({"TERM": "xterm-256color"}, "true-colour", False, False),
        ({"TERM": "screen", "STY": "1.pts"}, "16", True, False),
        ({"TERM": "screen.xterm-256color", "STY": "1.pts"}, "256", True, False),
        ({"TERM": "xterm-256color", "STY": "1.pts"}, "256", True, False),
        ({"TERM": "tmux-256color"}, "256", True, False),
        ({"TERM": "xterm-256color", "TERM_PROGRAM": "Apple_Terminal"}, "256", False, False),
        ({"TERM": "linux"}, "16", True, True),
        ({"TERM": "vt100"}, "none", True, True),
        ({"TERM": "xterm-256color", "LC_ALL": "C"}, "true-colour", True, True),
        ({"TERM": "xterm-256color", "LANG": "C", "LC_CTYPE": "C.UTF-8"}, "true-colour", True, True),
        ({"TERM": "xterm-256color", "LANG": "de_DE.ISO-8859-1"}, "true-colour", True, True),
        ({"TERM": "xterm-256color", "LANG": "ja_JP.UTF-8"}, "true-colour", True, True),
        ({"TERM": "screen-256color", "LANG": ""}, "256", True, True),
    ],
)
def test_nothing_is_drawn_that_this_terminal_may_not_show(environ, depth, letters, only_ascii):
    theme = Theme(Settings(), UTF8 | environ, "utf-8", Translator())
    assert (theme.depth, theme.letters, theme.ascii) == (depth, letters, only_ascii)
