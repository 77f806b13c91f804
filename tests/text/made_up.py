"""A made-up language, in which any English that is left on a screen stands out.

It is the English with an accent on every letter and each vowel doubled, which makes it about 30%
longer, as real translations are.
"""

import re
from gettext import NullTranslations
from string import Formatter, ascii_letters

from lanplay.text.translator import Translator

_ACCENTED = "áḃçďéḟğĥíĵķĺṁñóṕɋŕšţúṽŵẋýžÁḂÇĎÉḞĞĤÍĴĶĹṀÑÓṔɊŔŠŢÚṼŴẊÝŽ"
_LETTERS = {
    ord(plain): accented * 2 if plain in "aeiouAEIOU" else accented
    for plain, accented in zip(ascii_letters, _ACCENTED, strict=True)
}


def made_up(template):
    parts = []
    for text, name, spec, _ in Formatter().parse(template):
        parts.append(text.translate(_LETTERS).replace("{", "{{").replace("}", "}}"))
        if name is not None:
            parts.append(f"{{{name}:{spec}}}" if spec else f"{{{name}}}")
    return "".join(parts)


def plain_words(text):
    """The words that did not come through the made-up language."""
    return set(re.findall("[A-Za-z]{2,}", text))


class _Catalogue(NullTranslations):
    def gettext(self, message):
        return made_up(message)

    def pgettext(self, context, message):
        return made_up(message)

    def ngettext(self, one, many, n):
        return made_up(one if n == 1 else many)


MADE_UP = Translator("xx", _Catalogue())
