"""Board games across a home network, in the terminal, with no server.

The names in `__all__` are the public library. Every module beneath is private.
"""

from lanplay.library import Match, ScoredMove
from lanplay.text.errors import IllegalMove, LanplayError, RecordError, UnreadableMove

__all__ = ["IllegalMove", "LanplayError", "Match", "RecordError", "ScoredMove", "UnreadableMove"]
