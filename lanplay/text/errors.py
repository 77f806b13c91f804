"""Errors whose message is fit to show to a player as it stands."""

from lanplay.text.phrase import Phrase, verbatim


class LanplayError(Exception):
    """Something was refused or failed. The message names the cause, and the next step if any.

    `str(error)` is English. `phrase` is the same message, for a front end to translate.
    """

    def __init__(self, *args: object) -> None:
        super().__init__(*(str(each) if isinstance(each, Phrase) else each for each in args))
        given = args[0] if len(args) == 1 else None
        self.phrase = given if isinstance(given, Phrase) else verbatim(Exception.__str__(self))


class UnreadableMove(LanplayError):
    """The text is not a move in this game's notation."""


class IllegalMove(LanplayError):
    """The move or position can be read, but breaks a rule. The message is the rule."""


class RecordError(LanplayError):
    """A fault on one line of a record."""

    def __init__(self, line: int, reason: Phrase | str) -> None:
        super().__init__(line, reason)
        self.line = line
        self.reason = str(reason)
        self.fault = verbatim(reason)
        """`reason`, for translating."""
        self.phrase = Phrase("line {line}: {fault}", line=line, fault=reason)

    def __str__(self) -> str:
        return str(self.phrase)
