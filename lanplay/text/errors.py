"""Errors whose message is fit to show to a player as it stands."""


class LanplayError(Exception):
    """Something was refused or failed. The message names the cause, and the next step if any."""


class UnreadableMove(LanplayError):
    """The text is not a move in this game's notation."""


class IllegalMove(LanplayError):
    """The move or position can be read, but breaks a rule. The message is the rule."""


class RecordError(LanplayError):
    """A fault on one line of a record."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(line, reason)
        self.line = line
        self.reason = reason

    def __str__(self) -> str:
        return f"line {self.line}: {self.reason}"
