"""Choosing a numbered row by typing, where 1 may be the start of 11."""

from collections.abc import Collection

from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase


class TypedNumber:
    def __init__(self) -> None:
        self.digits = ""
        """What has been typed of a number that may go on."""

    def press(self, key: str, numbers: Collection[str]) -> str | None:
        """The number, once no other begins with it or Enter is pressed. Other keys start afresh."""
        typed, self.digits = self.digits, ""
        if key in ("enter", " ") and typed:
            fitting = [typed] if typed in numbers else []
        elif len(key) == 1 and key.isdecimal():
            typed += key
            fitting = [number for number in numbers if number.startswith(typed)]
        else:
            return None
        if not fitting:
            raise LanplayError(Phrase("Nothing here has the number {number}.", number=typed))
        if fitting == [typed]:
            return typed
        self.digits = typed
        return None

    def takes(self, key: str) -> bool:
        """Whether the key is a digit, or ends or cancels a number."""
        ends = bool(self.digits) and key in ("enter", " ", "escape", "backspace")
        return ends or (len(key) == 1 and key.isdecimal())

    def prompt(self) -> Phrase | None:
        told = Phrase("Number {number}: type its next digit, or press Enter.", number=self.digits)
        return told if self.digits else None
