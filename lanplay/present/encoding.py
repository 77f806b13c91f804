"""Views and news as JSON, in one viewer's language, for a front end that is not in this process."""

from collections.abc import Callable

import msgspec

from lanplay.text.phrase import Phrase


def encode(shown: object, translate: Callable[[Phrase], str]) -> bytes:
    """Each phrase becomes its text, and a page's view names its class in `type`."""

    def word(value: object) -> str:
        if not isinstance(value, Phrase):
            raise TypeError(type(value))
        return translate(value).replace(" :", "\N{NO-BREAK SPACE}:")  # as French sets it off

    return msgspec.json.encode(shown, enc_hook=word)
