"""Small catalogues, made the way that the real ones are."""

from gettext import GNUTranslations
from io import BytesIO

from babel.messages.catalog import Catalog

from lanplay.text.translator import Translator
from scripts.catalogues import as_mo


def catalogue(code, entries):
    """A key is a template, a singular and a plural, or "context::template"."""
    made = Catalog(locale=code)
    for key, translation in entries.items():
        context, _, english = key.rpartition("::") if isinstance(key, str) else ("", "", key)
        made.add(english, translation, context=context or None)
    return made


def translator(code, entries):
    return Translator(code, GNUTranslations(BytesIO(as_mo(catalogue(code, entries), code))))
