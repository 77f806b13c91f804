"""The settings, in words, and reading a choice of one."""

from typing import NamedTuple

from lanplay.store.choices import CHOICES, read_choice
from lanplay.text.colours import legend
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, either, in_context, verbatim
from lanplay.text.translator import LANGUAGES
from lanplay.text.typed import quoted


class Setting(NamedTuple):
    word: Phrase
    """What is typed for it."""
    label: Phrase
    text: Phrase


SETTINGS = {
    "colours": Setting(
        in_context("typed word", "colours"),
        Phrase("Colours"),
        Phrase("Try colour-blind if two of these colours look alike."),
    ),
    "background": Setting(
        in_context("typed word", "background"),
        Phrase("Background"),
        Phrase("Pieces stay black on either, so that their colours show."),
    ),
    "shapes": Setting(
        in_context("typed word", "shapes"),
        Phrase("Shapes"),
        Phrase("Choose ascii if these shapes are boxes, or out of line."),
    ),
    "letters": Setting(
        in_context("typed word", "letters"),
        Phrase("Colour letters"),
        Phrase("On each piece: {letters}.", letters=legend()),
    ),
    "points": Setting(
        in_context("typed word", "points"),
        Phrase("Show points"),
        Phrase("What each place would score, before you play there."),
    ),
    "celebrations": Setting(
        in_context("typed word", "celebrations"),
        Phrase("Celebrations"),
        Phrase("A moment of confetti for a big move and for a win."),
    ),
    "bell": Setting(
        in_context("typed word", "bell"),
        Phrase("Bell"),
        Phrase("Rings once when your turn begins."),
    ),
    "view": Setting(
        in_context("typed word", "view"),
        Phrase("View"),
        Phrase("Simple is for a child: totals, few words, and a lesson that points."),
    ),
    "language": Setting(
        in_context("typed word", "language"),
        Phrase("Language"),
        Phrase("With auto, this computer's own language is used."),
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
        in_context("a setting's value", "full"),
        in_context("a setting's value", "simple"),
    )
}


def value_name(value: str) -> Phrase:
    """A language is called by its own name, so that its speakers can find it."""
    return VALUES.get(value) or verbatim(LANGUAGES.get(value, value))


def values_of(key: str) -> Phrase:
    return either([value_name(value) for value in CHOICES[key]])


def read_setting(key: str, text: str) -> str:
    """As `read_choice`, but a refusal has the viewer's words in it, and not the file's."""
    if key not in SETTINGS:
        known = either([setting.word for setting in SETTINGS.values()])
        raise LanplayError(
            Phrase("There is no setting {name}. Try {known}.", name=quoted(key), known=known)
        )
    try:
        return read_choice(key, text)
    except LanplayError:
        raise LanplayError(
            Phrase(
                "{text} is not a choice for {setting}. Use {choices}.",
                text=quoted(text),
                setting=SETTINGS[key].word,
                choices=values_of(key),
            )
        ) from None
