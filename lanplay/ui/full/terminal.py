"""The terminal itself: its modes, its keys and clicks, and the painting of a canvas on it.

prompt_toolkit supplies each platform's input and output. Its layout and renderer are not used:
they visit every cell on every key, where comparing whole rows costs almost nothing.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import groupby

from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import Output

from lanplay.ui.canvas import Canvas
from lanplay.ui.look import Look

Click = tuple[int, int]

_NAMES = {"c-m": "enter", "c-j": "enter", "c-h": "backspace", "c-i": "tab", "c-@": " "}
_WHEEL = {64: "wheel-up", 65: "wheel-down", 66: "wheel-left", 67: "wheel-right"}
_WINDOWS_WHEEL = {"SCROLL_UP": "wheel-up", "SCROLL_DOWN": "wheel-down"}
_REPORT = re.compile(r"\x1b\[(<?)(\d{1,9});(\d{1,9});(\d{1,9})([mM])")
_MODIFIERS = 4 | 8 | 16
# Each stands for one column, so that a layout is the same either way.
_ASCII = str.maketrans(
    "─━═│┃║╭╮╰╯┏┓┗┛╔╗╚╝·•…←→↑↓▲▼◀▶‹›★",
    "--=|||++++++++++++.*~<>^v^v<><>*",
)


def read_key(press: KeyPress) -> str | Click | None:
    """A character, a key's name such as "enter", "paste:" and the text, or a click."""
    if press.key == Keys.Vt100MouseEvent:
        return _read_mouse(press.data)
    if press.key == Keys.WindowsMouseEvent:
        button, kind, x, y = press.data.split(";")
        clicked = (button, kind) == ("LEFT", "MOUSE_DOWN")
        return (int(x), int(y)) if clicked else _WINDOWS_WHEEL.get(kind)
    if press.key == Keys.BracketedPaste:
        return f"paste:{press.data}"
    if isinstance(press.key, Keys):
        return None if press.key.value.startswith("<") else _NAMES.get(press.key, press.key.value)
    return press.key


def _read_mouse(data: str) -> str | Click | None:
    if report := _REPORT.fullmatch(data):
        button, x, y = map(int, report.group(2, 3, 4))
        button -= 0 if report[1] else 32
        if report[5] == "m":
            return None
    elif len(data) == 6:
        # The oldest form: three bytes, which arrive as surrogates when they are not ASCII.
        button, x, y = ((ord(letter) & 0xFF) - 32 for letter in data[3:])
    else:
        return None
    button &= ~_MODIFIERS
    return (x - 1, y - 1) if button == 0 else _WHEEL.get(button)


class Terminal:
    def __init__(self, keys: Input, output: Output) -> None:
        self.keys, self._output = keys, output
        self._shown: Canvas | None = None
        self._title = ""

    @property
    def encoding(self) -> str:
        return self._output.encoding() or "ascii"

    def size(self) -> tuple[int, int]:
        size = self._output.get_size()
        return size.columns, size.rows

    @contextmanager
    def taken_over(self) -> Iterator[None]:
        output = self._output
        with self.keys.raw_mode():
            try:
                output.enter_alternate_screen()
                output.disable_autowrap()
                output.enable_bracketed_paste()
                output.enable_mouse_support()
                # Report clicks but not every movement, and put the window's title aside.
                output.write_raw("\x1b[?1003l\x1b[?1000h\x1b[22;0t")
                yield
            finally:
                output.write_raw("\x1b[0m\x1b[?25h")
                output.set_title("")
                output.write_raw("\x1b[23;0t")
                output.disable_mouse_support()
                output.disable_bracketed_paste()
                output.enable_autowrap()
                output.quit_alternate_screen()
                with suppress(OSError):  # the terminal has hung up
                    output.flush()

    def forget(self) -> None:
        """The next canvas is painted whole."""
        self._shown = None

    def bell(self) -> None:
        self._output.bell()

    def paint(self, canvas: Canvas, title: str) -> None:
        old = self._shown
        if old and (old.columns, old.rows, old.look) != (canvas.columns, canvas.rows, canvas.look):
            old = None
        # Mode 2026 asks the terminal to show the frame only once it has all of it.
        parts = ["\x1b[?2026h\x1b[?25l"]
        for y, (letters, styles) in enumerate(zip(canvas.letters, canvas.styles, strict=True)):
            if old is None or letters != old.letters[y] or styles != old.styles[y]:
                parts.append(encode_row(y, letters, styles, canvas.look))
        if canvas.cursor:
            parts.append(f"\x1b[{canvas.cursor[1] + 1};{canvas.cursor[0] + 1}H\x1b[?25h")
        if title != self._title:
            self._output.set_title(title)
        self._shown, self._title = canvas, title
        self._output.write_raw("".join(parts) + "\x1b[?2026l")
        self._output.flush()


def encode_row(y: int, letters: list[str], styles: list[str], look: Look) -> str:
    parts, x, wide = [f"\x1b[{y + 1};1H"], 0, "" in letters
    for style, run in groupby(styles):
        start, x = x, x + len(list(run))
        text = "".join(letters[start:x])
        if look.ascii:
            text = text.translate(_ASCII)
        # Wide characters that the terminal shows narrow would leave old cells behind them.
        erase = f"\x1b[{x - start}X" if wide and "" in letters[start:x] else ""
        parts += look.code(style), erase, text
        # A terminal may take a character to be wider or narrower than we do. Saying where the
        # next run starts keeps that from shifting the rest of the row.
        if not text.isascii() and "▄" not in text and x < len(letters):
            parts.append(f"\x1b[{x + 1}G")
    return "".join(parts)
