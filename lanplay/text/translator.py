"""Turns phrases into text in one language. Each viewer has their own; there is no global one."""

from collections.abc import Sequence
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from lanplay.text.phrase import Phrase

LANGUAGES = {
    "en": "English",
    "de": "Deutsch",
    "es": "Español",
    "fr": "Français",
    "nl": "Nederlands",
    "pl": "Polski",
}
"""Each code, and what the language calls itself."""
LOCALE = Path(__file__).parent / "locale"


class Translator:
    def __init__(self, language: str = "en", catalogue: NullTranslations | None = None) -> None:
        self.language = language
        self._catalogue = catalogue or _catalogue(language)

    def __call__(self, phrase: Phrase) -> str:
        return phrase.render(self.template)

    def template(self, phrase: Phrase) -> str | None:
        """The catalogue's entry for a phrase, forms and all; None where English must do."""
        catalogue, english, context = self._catalogue, phrase.english, phrase.context
        if catalogue is None or not english:  # the empty key is the catalogue's header
            return None
        if phrase.plural is not None:
            count = phrase.args["n"]
            assert isinstance(count, int)
            return catalogue.ngettext(english, phrase.plural, abs(count))
        found = catalogue.pgettext(context, english) if context else catalogue.gettext(english)
        return None if found == english else found


def recognised(text: str, phrases: Sequence[Phrase]) -> Phrase | None:
    """The one of these that reads so in some language."""
    translators = map(Translator, LANGUAGES)
    return next((one for say in translators for one in phrases if say(one) == text), None)


@cache
def _catalogue(language: str) -> NullTranslations | None:
    if language == "en":
        return None
    with (LOCALE / f"{language}.mo").open("rb") as file:
        return GNUTranslations(file)
