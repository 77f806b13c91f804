"""What pieces are called on a screen. `board.PIECES` is notation, and part of the state hash."""

from lanplay.text.phrase import Phrase

COLOUR_NAMES = (
    Phrase("red"),
    Phrase("yellow"),
    Phrase("green"),
    Phrase("purple"),
    Phrase("blue"),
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
