"""Text as people give it: decoding, cleaning, comparing, and quoting it back to them."""

import codecs
import re
import unicodedata
from collections.abc import Sequence

from wcwidth import iter_graphemes, wcswidth

from lanplay.text.errors import LanplayError

NAME_COLUMNS = 24
NAME_BYTES = 200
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
    text = unicodedata.normalize("NFKC", clean(text)).casefold()
    # Cleaned again, because normalising can bring new spaces: "¯" is a space and an accent.
    return clean(unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES))


def keyword(text: str) -> str:
    """Only the letters and digits, so that "Six rows" is `six-rows` and "Quirky!" is `quirky`."""
    return re.sub(r"[\W_]", "", fold(text))


def name_length(text: str) -> int:
    """What the limit on names counts. Every release must agree on it; `width` is for layout."""
    return max(wcswidth(text), 0)


def read_name(text: str, what: str = "name") -> str:
    """A player's or a table's name, cleaned. Raises `LanplayError` if it is empty or too long."""
    name = clean(text)
    if not name_length(name) or not fold(name):
        raise LanplayError(f"The {what} is empty. Give it at least one letter.")
    if name_length(name) > NAME_COLUMNS or len(name.encode()) > NAME_BYTES:
        raise LanplayError(
            f"The {what} {quoted(name)} is too long. Shorten it to {NAME_COLUMNS} letters."
        )
    return name


def shorten(text: str, room: int = NAME_COLUMNS) -> str:
    """Clean text, cut to fit as a name."""
    name = clean(text)[:NAME_BYTES]
    while name_length(name) > room or len(name.encode()) > NAME_BYTES - NAME_COLUMNS + room:
        name = "".join([*iter_graphemes(name)][:-1])
    return name.strip()


def free_name(wanted: str, taken: Sequence[str]) -> str:
    """The wanted name, with a number after it if someone has it already."""
    used = {fold(name) for name in taken}
    name, number = wanted, 1
    while fold(name) in used:
        number += 1
        name = f"{shorten(wanted, NAME_COLUMNS - 3)} {number}"
    return name


def check_free(name: str, taken: Sequence[str]) -> None:
    if fold(name) in map(fold, taken):
        raise LanplayError(f"The name {name} is taken at this table. Choose another name.")


def read_age(text: str) -> int:
    age = fold(text)
    if not re.fullmatch(r"[0-9]{1,3}", age) or int(age) > MAX_AGE:
        raise LanplayError(f"{quoted(text)} is not an age. Give whole years, up to {MAX_AGE}.")
    return int(age)


def quoted(text: str, most: int = 40) -> str:
    """Someone's text, made safe and short enough for a message."""
    shown = clean(text[: most * 4])
    return f'"{shown[:most]}..."' if len(shown) > most else f'"{shown}"'


def listed(words: Sequence[str], last: str = "and") -> str:
    """As in "Ann, Bob and Cy"."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def either(words: Sequence[str]) -> str:
    return listed(words, "or")


def counted(number: int, noun: str) -> str:
    """As in "1 tile" and "2 tiles"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def with_article(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"
