"""How wide text is on a terminal, and cutting, padding and wrapping by that one measure.

Terminals disagree. Most give each code point its own columns, and some draw a whole grapheme in
fewer. The wider reading is taken: it can leave a gap, where the narrower would lose letters.

wcwidth takes long to load, so it waits for the first letter beyond ASCII.
"""

import re
import unicodedata
from functools import lru_cache

from lanplay.text.typed import clean

# Terminals agree on the parts of joined emoji, but not on joiners, skin tones or selectors. So the
# parts are what is shown.
_UNSTEADY = re.compile(
    "[\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff]|\u200d(?=[\u2190-\u2bff\U0001f000-\U0001faff])"
)

_WORD = re.compile(r"\S+(?: [?!:;](?!\S))?")


def graphemes(text: str) -> list[str]:
    """What a reader takes for single letters, such as a flag, or a consonant with its vowel."""
    if text.isascii():
        return list(text)
    from wcwidth import iter_graphemes

    return list(iter_graphemes(text))


@lru_cache(maxsize=4096)
def cells(text: str) -> tuple[str, ...]:
    """One string for each column. A wide character is followed by an empty one."""
    if not text.isprintable():
        text = " ".join(map(clean, text.split(" ")))
    found: list[str] = []
    for letter in _UNSTEADY.sub("", text):
        size = _size(letter)
        if size > 0:
            found += (letter, "")[:size]
        elif size == 0 and found:
            found[-1 if found[-1] else -2] += letter
    return tuple(found)


def columns(text: str) -> int:
    return len(cells(text))


def cut(text: str, room: int) -> str:
    """The text, with an ellipsis in place of what does not fit."""
    if columns(text) <= room:
        return text
    return _divide("".join(cells(text)), room - 1)[0] + "…" if room > 0 else ""


def pad(text: str, room: int) -> str:
    """Exactly this wide."""
    shown = cells(cut(text, room))
    return "".join(shown) + " " * (room - len(shown))


def wrap(text: str, room: int) -> list[str]:
    """Lines no wider than the room. A word that is wider is broken.

    A mark that French sets off with a space stays with the word before it.
    """
    room = max(room, 2)
    rows, row = [], ""
    for word in ("".join(cells(word)) for word in _WORD.findall(" ".join(text.split()))):
        if row and columns(row) + 1 + columns(word) > room:
            rows.append(row)
            row = ""
        row = f"{row} {word}" if row else word
        while columns(row) > room:
            fitting, rest = _divide(row, room)
            if not fitting:  # one grapheme is wider than the room
                fitting, rest = row[0], row[1:]
            rows.append(fitting)
            row = rest
    return [*rows, row]


def _size(letter: str) -> int:
    if " " <= letter <= "~":
        return 1
    from wcwidth import wcwidth

    is_spacing_vowel = letter >= "\u0900" and unicodedata.category(letter) == "Mc"
    is_half_a_flag = "\U0001f1e6" <= letter <= "\U0001f1ff"
    return 1 if is_spacing_vowel or is_half_a_flag else wcwidth(letter)


def _divide(text: str, room: int) -> tuple[str, str]:
    """The whole graphemes that fit, and the rest."""
    length = 0
    for grapheme in graphemes(text):
        room -= columns(grapheme)
        if room < 0:
            break
        length += len(grapheme)
    return text[:length], text[length:]
