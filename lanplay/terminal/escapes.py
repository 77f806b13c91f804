"""The shapes of the escape sequences that terminals send, whether or not their meaning is known.

They are ECMA-48's, with what terminals add to it: Esc before any key for Alt, the three raw bytes
of the oldest mouse report, the Linux console's `ESC [ [ A`, and rxvt's `ESC [ 2 $`.
"""

import re

_BODY = r"[^\a\x1b\r\n\x03]*"
# Alt with ], P, _, ^ or X looks like the start of a string. These starts are no one's typing.
_SURE_STRING = r"(?:\][0-9]|P[0-9>$+!=|]|_G)"

WHOLE = re.compile(
    r"\x1b\x1b?(?:"
    r"\[(?:M.{3}|\[[A-E]|[0-9]+\$|[0-?]*[!-/]*[@-~]?)"
    r"|O[0-9;]*[!-~]?"
    rf"|[\]P_^X]{_BODY}(?:\a|\x1b\\)"
    rf"|{_SURE_STRING}{_BODY}"
    r")|\x1b[^\x1b\x03]?",
    re.DOTALL,
)
"""Matches at every Esc. A sequence that a control character breaks off ends just before it."""

UNFINISHED = re.compile(
    r"\x1b\x1b?(?:\[(?:M.{0,2}|\[|(?![0-9]+\$)[0-?]*[!-/]*)"
    rf"|O[0-9;]*|{_SURE_STRING}{_BODY}\x1b?)",
    re.DOTALL,
)
"""The start of a sequence, whose end is still to come."""

UNDECIDED = re.compile(rf"\x1b\x1b?|\x1b[\]P_^X]{_BODY}\x1b?")
"""Either keys that are complete, or the start of a sequence. Only a pause tells which."""


def without_sequences(line: str) -> str:
    return WHOLE.sub("", line)
