"""Letters without their accents: for a keyboard that lacks them, or a terminal that does."""

import unicodedata

_WHOLE = str.maketrans("łŁøØđĐ¿¡", "lLoOdD  ")
"""Unicode does not take these apart."""


def unaccented(text: str) -> str:
    """So "żółty" is "zolty". Only Latin letters change, and each stays one letter."""
    return text if text.isascii() else "".join(map(_base, text.translate(_WHOLE)))


def showable(text: str, encoding: str) -> str:
    """What the encoding lacks loses its accent, or else becomes a question mark."""
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        kept = (each if each.encode(encoding, "ignore") else unaccented(each) for each in text)
        return "".join(kept).encode(encoding, "replace").decode(encoding)
    return text


def _base(letter: str) -> str:
    base = unicodedata.normalize("NFD", letter)[0]
    return base if base.isascii() and base.isalpha() else letter
