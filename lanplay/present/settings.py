"""The settings, in words."""

from typing import NamedTuple

from lanplay.text.phrase import Phrase, in_context, verbatim
from lanplay.text.translator import LANGUAGES


class Setting(NamedTuple):
    label: Phrase
    text: Phrase


SETTINGS = {
    "colours": Setting(
        Phrase("Colours"), Phrase("Try colour-blind if two of these colours look alike.")
    ),
    "background": Setting(
        Phrase("Background"), Phrase("Pieces stay black on either, so that their colours show.")
    ),
    "shapes": Setting(
        Phrase("Shapes"), Phrase("Choose ascii if these shapes are boxes, or out of line.")
    ),
    "letters": Setting(
        Phrase("Colour letters"), Phrase("Each piece carries the first letter of its colour.")
    ),
    "points": Setting(
        Phrase("Show points"), Phrase("What each place would score, before you play there.")
    ),
    "celebrations": Setting(
        Phrase("Celebrations"), Phrase("A moment of confetti for a big move and for a win.")
    ),
    "bell": Setting(Phrase("Bell"), Phrase("Rings once when your turn begins.")),
    "language": Setting(
        Phrase("Language"), Phrase("With auto, this computer's own language is used.")
    ),
}
VALUES = {
    phrase.english: phrase
    for phrase in (
        in_context("a setting's value", "auto"),
        in_context("a setting's value", "colour-blind"),
        in_context("a setting's value", "true-colour"),
        in_context("a setting's value", "none"),
        in_context("a setting's value", "dark"),
        in_context("a setting's value", "light"),
        in_context("a setting's value", "symbols"),
        in_context("a setting's value", "on"),
        in_context("a setting's value", "off"),
    )
}


def value_name(value: str) -> Phrase:
    """A language is called by its own name, so that its speakers can find it."""
    return VALUES.get(value) or verbatim(LANGUAGES.get(value, value))
