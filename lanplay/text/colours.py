"""The colours of pieces, and the letters that tell them apart for those who cannot by sight."""

from lanplay.text.phrase import Phrase, in_context, joined

NAMES = {
    "red": Phrase("red"),
    "orange": Phrase("orange"),
    "yellow": Phrase("yellow"),
    "green": Phrase("green"),
    "blue": Phrase("blue"),
    "purple": Phrase("purple"),
}
LETTERS = {
    # Translators: one small letter from a to z, out of the colour's name. All six must differ.
    "red": in_context("red's letter", "r"),
    "orange": in_context("orange's letter", "o"),
    "yellow": in_context("yellow's letter", "y"),
    "green": in_context("green's letter", "g"),
    "blue": in_context("blue's letter", "b"),
    "purple": in_context("purple's letter", "p"),
}


def legend(*colours: str) -> Phrase:
    """As in "r red, g green". With no colours, all six."""
    return joined([joined([LETTERS[each], NAMES[each]]) for each in colours or NAMES], ", ")
