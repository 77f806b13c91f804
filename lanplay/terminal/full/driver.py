"""The terminal itself: its modes, its keys and clicks, and the painting of a canvas on it.

prompt_toolkit supplies each platform's input and output. Its layout and renderer are not used:
they visit every cell on every key, where comparing whole rows costs almost nothing.
"""

import errno
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import groupby

from prompt_toolkit.input import Input
from prompt_toolkit.input.ansi_escape_sequences import REVERSE_ANSI_SEQUENCES
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import Output

from lanplay.system import SYSTEM
from lanplay.terminal.canvas import Canvas
from lanplay.terminal.full.keys import PASTE_END, PASTE_START
from lanplay.terminal.theme import Theme
from lanplay.text.accents import showable

_WINDOWS_BUTTONS = {"MOUSE_DOWN": 0, "SCROLL_UP": 64, "SCROLL_DOWN": 65}
_MAY_BE_NARROWER = re.compile("[\u0900-\u1fff\u2e80-\U0010ffff]")
# Each stands for one column, so that a layout is the same either way.
_ASCII = str.maketrans(
    "─━═│┃║╭╮╰╯┏┓┗┛╔╗╚╝·•…←→↑↓▲▼◀▶‹›★",
    "--=|||++++++++++++.*~<>^v^v<><>*",
)


def as_sent(press: KeyPress) -> str:
    """What a terminal would have sent for a key that the Windows console gave by name."""
    if press.key == Keys.WindowsMouseEvent:
        button, kind, x, y = press.data.split(";")
        if kind not in _WINDOWS_BUTTONS or (kind == "MOUSE_DOWN" and button != "LEFT"):
            return ""
        return f"\x1b[<{_WINDOWS_BUTTONS[kind]};{int(x) + 1};{int(y) + 1}M"
    if press.key == Keys.BracketedPaste:
        return PASTE_START + press.data + PASTE_END
    if press.key == Keys.Vt100MouseEvent:
        return press.data
    return REVERSE_ANSI_SEQUENCES.get(press.key, "") if isinstance(press.key, Keys) else press.key


class Terminal:
    def __init__(self, keys: Input, output: Output) -> None:
        self.keys, self._output = keys, output
        self._shown: Canvas | None = None
        self._title = ""
        self._taken = ExitStack()

    @property
    def encoding(self) -> str:
        return self._output.encoding() or "ascii"

    def size(self) -> tuple[int, int]:
        size = self._output.get_size()
        return size.columns, size.rows

    def read(self) -> str:
        """What has arrived. prompt_toolkit's own parser would split a sequence that it lacks."""
        # By name, since the class that has one cannot be imported on Windows.
        if reader := getattr(self.keys, "stdin_reader", None):
            return str(reader.read())
        return "".join(map(as_sent, [*self.keys.read_keys(), *self.keys.flush_keys()]))

    def take_over(self) -> None:
        """Also after a stop, when a shell may have changed any mode."""
        self.give_back()
        while True:
            try:
                self._taken.enter_context(self._modes())
                break
            except SYSTEM.mode_error as error:
                # In the background, setting a mode stops lanplay until `fg` interrupts the call.
                if error.args[0] != errno.EINTR:
                    raise
        self._shown, self._title = None, ""

    def give_back(self) -> None:
        self._taken.close()

    @contextmanager
    def _modes(self) -> Iterator[None]:
        output = self._output
        with SYSTEM.passing_clicks(), self.keys.raw_mode():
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
        if old and (old.columns, old.rows, old.theme) != (
            canvas.columns,
            canvas.rows,
            canvas.theme,
        ):
            old = None
        # Mode 2026 asks the terminal to show the frame only once it has all of it.
        parts = ["\x1b[?2026h\x1b[?25l"]
        for y, (letters, styles) in enumerate(zip(canvas.letters, canvas.styles, strict=True)):
            if old is None or letters != old.letters[y] or styles != old.styles[y]:
                parts.append(encode_row(y, letters, styles, canvas.theme))
        if canvas.cursor:
            parts.append(f"\x1b[{canvas.cursor[1] + 1};{canvas.cursor[0] + 1}H\x1b[?25h")
        if title != self._title:
            self._output.set_title(title)
        self._shown, self._title = canvas, title
        self._output.write_raw(showable("".join(parts), self.encoding) + "\x1b[?2026l")
        self._output.flush()


def encode_row(y: int, letters: list[str], styles: list[str], theme: Theme) -> str:
    parts, x = [f"\x1b[{y + 1};1H"], 0
    for style, run in groupby(styles):
        start, x = x, x + len(list(run))
        text = "".join(letters[start:x])
        if theme.ascii:
            text = text.translate(_ASCII)
        # Letters that the terminal shows narrower than we count would leave old cells behind them.
        doubtful = not text.isascii() and ("" in letters[start:x] or _MAY_BE_NARROWER.search(text))
        erase = f"\x1b[{x - start}X" if doubtful else ""
        parts += theme.code(style), erase, text
        # A terminal may take a character to be wider or narrower than we do. Saying where the
        # next run starts keeps that from shifting the rest of the row.
        if not text.isascii() and "▄" not in text and x < len(letters):
            parts.append(f"\x1b[{x + 1}G")
    return "".join(parts)
