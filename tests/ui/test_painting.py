"""What is sent to the terminal, and what is made of what it sends."""

import io

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.output.vt100 import Vt100_Output

from lanplay.store.settings import Settings
from lanplay.ui.canvas import Canvas
from lanplay.ui.full.terminal import Terminal, read_key
from lanplay.ui.look import Look
from lanplay.ui.spans import cells, pad, wrap

LOOK = Look(Settings(colours="256"), {}, "utf-8")
TEXT = st.text("ab 太🎲é\u0301\u200d\ufe0f\x1b\u202e\n", max_size=30)


@given(TEXT, st.integers(2, 12))
def test_text_is_padded_and_wrapped_by_its_width_on_the_screen(text, room):
    assert len(cells(pad(text, room))) == room
    assert all(len(cells(row)) <= room for row in wrap(text, room))


@given(st.lists(st.lists(st.tuples(st.integers(-3, 9), st.text("ab太郎", max_size=5))), max_size=4))
def test_the_terminal_ends_up_showing_each_canvas_however_wide_characters_overlap(frames):
    screen, written = pyte.Screen(8, 2), io.StringIO()
    terminal = Terminal(DummyInput(), Vt100_Output(written, lambda: Size(2, 8)))
    for frame in frames:
        canvas = Canvas(8, 2, LOOK)
        for at, (x, text) in enumerate(frame):
            canvas.area().put(x, 0, text, "bold" * (at % 2))
        terminal.paint(canvas, "")
        pyte.Stream(screen).feed("\x1b[?7l" + written.getvalue())
        assert [screen.buffer[0][x].data for x in range(8)] == canvas.letters[0]


@pytest.mark.parametrize(
    ("data", "keys"),
    [
        ("a\r\x7f\x1b[A\t", ["a", "enter", "backspace", "up", "tab"]),
        ("\x1b[<0;300;7M\x1b[<0;300;7m", [(299, 6)]),
        ("\x1b[M !!\x1b[M#!!", [(0, 0)]),
        ("\x1b[32;5;6M", [(4, 5)]),
        ("\x1b[<65;1;1M\x1b[<2;1;1M\x1b[<35;1;1M", ["wheel-down"]),
        ("\x1b[200~q\r\x1b[201~", ["paste:q\r"]),
    ],
)
def test_keys_and_each_kind_of_mouse_report_are_read(data, keys):
    presses = []
    Vt100Parser(presses.append).feed_and_flush(data)
    assert [key for key in map(read_key, presses) if key] == keys
