"""What pieces are called on a screen. `board.PIECES` is notation, and part of the state hash."""

from lanplay.text.colours import NAMES
from lanplay.text.phrase import Phrase

COLOUR_NAMES = (
    *(NAMES[colour] for colour in ("red", "yellow", "green", "purple", "blue")),
    Phrase("black"),
)
PIECE_NAMES = (
    Phrase("red marker"),
    Phrase("yellow marker"),
    Phrase("green marker"),
    Phrase("purple Quirk"),
    Phrase("blue Quirk"),
    Phrase("black Quirk"),
)
