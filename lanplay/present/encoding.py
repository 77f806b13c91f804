"""Views and news as JSON, in one viewer's language, for a front end that is not in this process."""

import msgspec

from lanplay.text.phrase import Phrase
from lanplay.text.translator import Translator


def encode(shown: object, translator: Translator) -> bytes:
    """Each phrase becomes its text, and a page's view names its class in `type`."""

    def template(phrase: Phrase) -> str | None:
        """A browser would begin a line with the colon that French sets off."""
        found = translator.template(phrase)
        return found and found.replace(" :", "\N{NO-BREAK SPACE}:")

    def word(value: object) -> str:
        if not isinstance(value, Phrase):
            raise TypeError(type(value))
        return value.render(template)

    return msgspec.json.encode(shown, enc_hook=word)
