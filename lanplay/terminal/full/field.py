"""One line of text being edited, a grapheme at a time."""

from lanplay.terminal.canvas import Area
from lanplay.terminal.escapes import without_sequences
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase
from lanplay.text.typed import CHAT_CHARACTERS, clean
from lanplay.text.width import columns, graphemes


class Field:
    def __init__(self, text: str = "") -> None:
        self.text, self.at = text, len(text)

    def press(self, key: str) -> None:
        """Raises `LanplayError`, having changed nothing, if there is no room for what is typed."""
        before, after = self.text[: self.at], self.text[self.at :]
        last, first = "".join(graphemes(before)[-1:]), "".join(graphemes(after)[:1])
        if len(key) == 1:
            before += key
        elif key == "backspace":
            before = before.removesuffix(last)
        elif key == "delete":
            after = after.removeprefix(first)
        elif key == "c-u":
            before = ""
        elif key == "c-w":
            before = before[: before.rstrip().rfind(" ") + 1]
        elif key == "left":
            before, after = before.removesuffix(last), last + after
        elif key == "right":
            before, after = before + first, after.removeprefix(first)
        elif key in ("home", "c-a"):
            before, after = "", before + after
        elif key in ("end", "c-e"):
            before, after = before + after, ""
        self._become(before, after)

    def paste(self, text: str) -> None:
        self._become(self.text[: self.at] + clean(without_sequences(text)), self.text[self.at :])

    def _become(self, before: str, after: str) -> None:
        if len(before + after) > CHAT_CHARACTERS:
            raise LanplayError(
                Phrase(
                    "That does not fit: a line has {most} characters at most.", most=CHAT_CHARACTERS
                )
            )
        self.text, self.at = before + after, len(before)

    def paint(self, area: Area) -> None:
        field = area.part(0, 0, rows=1, ground="on:panel")
        field.put(0, 0, "> ", "accent bold")
        text = field.part(2, 0)
        cursor = columns(self.text[: self.at])
        shift = max(cursor - text.width + 1, 0)
        text.put(-shift, 0, self.text, "bold")
        text.show_cursor(cursor - shift, 0)
