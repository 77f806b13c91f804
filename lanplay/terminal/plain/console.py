"""Whole lines in and out. Editing is left to the terminal, which a screen reader understands."""

import os
import re
import shutil
import sys
from collections import deque
from collections.abc import Callable

import trio

from lanplay.system import SYSTEM
from lanplay.terminal.escapes import without_sequences
from lanplay.terminal.stdin import read_lines
from lanplay.text.accents import showable
from lanplay.text.typed import clean, decode

LINES_AHEAD = 200
"""Input is read no further ahead than this, so that an endless pipe cannot fill the memory."""
_HALF_A_FLAG = re.compile("([\U0001f1e6-\U0001f1ff]{2})|[\U0001f1e6-\U0001f1ff]")
ERASE_HISTORY = "\x1b[3J"
"""Touches neither the cursor nor what is on the screen, which is what a screen reader follows."""


class Console:
    def __init__(self, reading: bool) -> None:
        self.interactive = reading and sys.stdin is not None and SYSTEM.is_terminal(sys.stdin)
        self.typed: deque[str] = deque()
        self.exhausted = False
        """The input has ended, though some of it may still wait in `typed`."""
        self.broken = False
        """Nobody is reading the output any more."""
        self._unwritten: list[str] = []
        self._prompted = False
        self._wanted = trio.Event()

    def say(self, *lines: str) -> None:
        self._unwritten += [f"{clean(line)}\n" for line in lines if line]

    def scroll_away(self) -> None:
        """Pushes a hand off the screen, and out of its history, before the next person looks."""
        if self.interactive:
            self._unwritten.append("\n" * shutil.get_terminal_size().lines + ERASE_HISTORY)

    def ring(self) -> None:
        """Only for someone at a terminal: a script reads nothing but lines."""
        if self.interactive and SYSTEM.is_terminal(sys.stdout):
            self._unwritten.append("\a")

    def take(self) -> str:
        self._wanted.set()
        return self.typed.popleft()

    async def flush(self, prompt: bool) -> None:
        """On a thread, since a full pipe or a paused terminal must not stall the table."""
        if text := self._text(prompt):
            await trio.to_thread.run_sync(self._write, text)

    def close(self) -> None:
        text = self._text(False)
        self._write(f"{text}\n" if self._prompted else text)

    async def read(self, wake: Callable[[], None]) -> None:
        arriving = read_lines()
        while lines := await trio.to_thread.run_sync(
            lambda: next(arriving, []), abandon_on_cancel=True
        ):
            self.typed += map(_as_typed, lines)
            self._prompted = False
            wake()
            while len(self.typed) > LINES_AHEAD:
                self._wanted = trio.Event()
                await self._wanted.wait()
        self.exhausted = True
        wake()

    def _text(self, prompt: bool) -> str:
        text, self._unwritten = "".join(self._unwritten), []
        if text and self._prompted:
            # Whatever is half typed stays in the terminal's own buffer, and still counts.
            text, self._prompted = f"\n{text}", False
        if prompt and self.interactive and not self._prompted:
            text, self._prompted = f"{text}> ", True
        return text

    def _write(self, text: str) -> None:
        encoding = sys.stdout.encoding or "ascii"
        try:
            with SYSTEM.obeying_escapes(os.environ) as obeys:
                if not (obeys and SYSTEM.is_terminal(sys.stdout)):
                    text = text.replace(ERASE_HISTORY, "")
                sys.stdout.write(showable(text, encoding))
                sys.stdout.flush()
        except OSError:
            self.broken = True


def _as_typed(line: bytes) -> str:
    """The terminal edits the line. It leaves in it the codes of arrows and other such keys, and
    its Backspace may take only one byte of a letter, or half of a flag."""
    edited = SYSTEM.is_terminal(sys.stdin)
    text = line.decode(sys.stdin.encoding, "ignore") if edited else decode(line)
    return clean(_HALF_A_FLAG.sub(r"\1", without_sequences(text)))
