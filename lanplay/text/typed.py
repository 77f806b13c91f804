"""Text as people give it: decoding, cleaning, comparing, and quoting it back to them."""

import codecs
import re
import unicodedata

from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase

CHAT_CHARACTERS = 500
MAX_AGE = 150

# Persian and Indic spelling, and many emoji, need the two joiners. No other format character stays.
_JOINERS = "\u200c\u200d"
_ESCAPES = re.compile(r"\x1b\[[0-9;]*m")
"""Colours, in text that was copied from a terminal."""
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("‘’‚ʼ", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("→⟶➔➜➡›\uf0e0", ">")
    | dict.fromkeys("、،", ",")
    | dict.fromkeys(_JOINERS + "\ufe0e\ufe0f")
)


def decode(data: bytes) -> str:
    """The text of a file saved as UTF-8, UTF-16, UTF-32 or Windows-1252."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    start = data[:400]
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) // 8:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    # Line by line, because a file that two editors have touched may hold both encodings.
    return "".join(map(_decode_line, data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


def split_lines(text: str) -> list[str]:
    """As an editor counts them, whichever system ended them, even one after another."""
    return re.split("\r{0,2}\n|[\r\v\x85\u2028\u2029]", text)


def clean(text: str) -> str:
    """One line that is safe on a terminal: no escapes, no direction overrides, single spaces."""
    if not text.isprintable():
        text = _ESCAPES.sub("", text)
        text = text.translate({ord(letter): None for letter in set(text) if _is_unsafe(letter)})
    # Normalising a pile of accents takes the square of its height, and no word has a high one.
    if not text.isascii() and (accents := "".join(sorted(filter(_is_accent, set(text))))):
        text = re.sub(f"([{accents}]{{8}})[{accents}]+", r"\1", text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _is_unsafe(letter: str) -> bool:
    harmless = letter.isspace() or letter in _JOINERS
    return not harmless and unicodedata.category(letter) in ("Cc", "Cf", "Cs")


def _is_accent(letter: str) -> bool:
    return unicodedata.category(letter) in ("Mn", "Mc", "Lm")


def fold(text: str) -> str:
    """The form in which typed text is compared: lower case, with plain punctuation and digits."""
    if text.isascii():
        return clean(text).lower()
    text = unicodedata.normalize("NFKC", clean(text)).casefold()
    # Cleaned again, because normalising can bring new spaces: "¯" is a space and an accent.
    return clean(unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES))


def keyword(text: str) -> str:
    """Only the letters and digits, so that "Six rows" is `six-rows` and "Quirky!" is `quirky`."""
    return re.sub(r"[\W_]", "", fold(text))


def read_age(text: str) -> int:
    age = fold(text)
    if not re.fullmatch(r"[0-9]{1,3}", age) or int(age) > MAX_AGE:
        raise LanplayError(
            Phrase(
                "{text} is not an age. Give whole years, up to {most}.",
                text=quoted(text),
                most=MAX_AGE,
            )
        )
    return int(age)


def quoted(text: str, most: int = 40) -> str:
    """Someone's text, made safe and short enough for a message."""
    shown = clean(text[: most * 4])
    return f'"{shown[:most]}..."' if len(shown) > most else f'"{shown}"'
