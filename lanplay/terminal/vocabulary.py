"""The words that can be typed, in the viewer's language. English always works too.

A translation may give more spellings than the one that is shown: `ja|also=j,jo`.
Accents may be left out.
"""

from collections.abc import Iterable

from lanplay.present.settings import SETTINGS, VALUES
from lanplay.present.table_words import BOT_LEVELS
from lanplay.text.accents import unaccented
from lanplay.text.phrase import Phrase, in_context
from lanplay.text.translator import Translator
from lanplay.text.typed import fold

WORDS = (
    in_context("typed word", "help"),
    in_context("typed word", "quit"),
    in_context("typed word", "set"),
    in_context("typed word", "say"),
    in_context("typed word", "rules"),
    in_context("typed word", "leave"),
    in_context("typed word", "back"),
    in_context("typed word", "yes"),
    in_context("typed word", "no"),
    in_context("typed word", "again"),
    in_context("typed word", "host"),
    in_context("typed word", "party"),
    in_context("typed word", "phones"),
    in_context("typed word", "play"),
    in_context("typed word", "learn"),
    in_context("typed word", "join"),
    in_context("typed word", "watch"),
    in_context("typed word", "resume"),
    in_context("typed word", "replay"),
    in_context("typed word", "forget"),
    in_context("typed word", "doctor"),
    in_context("typed word", "games"),
    in_context("typed word", "all games"),
    in_context("typed word", "tables"),
    in_context("typed word", "name"),
    in_context("typed word", "who"),
    in_context("typed word", "options"),
    in_context("typed word", "start"),
    in_context("typed word", "bot"),
    in_context("typed word", "person"),
    in_context("typed word", "free"),
    in_context("typed word", "move"),
    in_context("typed word", "to"),
    in_context("typed word", "game"),
    in_context("typed word", "option"),
    in_context("typed word", "hints"),
    in_context("typed word", "no help"),
    in_context("typed word", "head-start"),
    in_context("typed word", "suggest"),
    in_context("typed word", "seat"),
    in_context("typed word", "code"),
    in_context("typed word", "ready"),
    in_context("typed word", "turn"),
    in_context("typed word", "score"),
    in_context("typed word", "last"),
    in_context("typed word", "history"),
    in_context("typed word", "hint"),
    in_context("typed word", "take back"),
    in_context("typed word", "stand in"),
    in_context("typed word", "finish"),
    in_context("typed word", "resign"),
    in_context("typed word", "hand over"),
    in_context("typed word", "give seat"),
    in_context("typed word", "rematch"),
    in_context("typed word", "other"),
    in_context("typed word", "next seat"),
    in_context("typed word", "just watch"),
    in_context("typed word", "sit out"),
    in_context("typed word", "play on"),
    in_context("typed word", "winner stays"),
    in_context("typed word", "take turns"),
    in_context("typed word", "evening"),
    in_context("typed word", "review"),
    in_context("typed word", "try"),
    in_context("typed word", "puzzles"),
    in_context("typed word", "ratings"),
    in_context("typed word", "clock"),
    in_context("typed word", "level"),
    in_context("typed word", "skip"),
    in_context("typed word", "next"),
    in_context("typed word", "end"),
    in_context("typed word", "done"),
    in_context("typed word", "undo"),
    in_context("typed word", "hand"),
    in_context("typed word", "board"),
    in_context("typed word", "bag"),
    in_context("typed word", "unseen"),
    in_context("typed word", "lines"),
    in_context("typed word", "row"),
    in_context("typed word", "all rows"),
    in_context("typed word", "column"),
    in_context("typed word", "about"),
    in_context("typed word", "at"),
)
_ALSO = {
    "exit": "quit",
    "?": "help",
    "settings": "set",
    "scores": "score",
    "takeback": "take back",
    "take-back": "take back",
    "stand-in": "stand in",
    "head start": "head-start",
    "finish and count": "finish",
    "hand over to": "hand over",
    "give seat to": "give seat",
    "play again": "rematch",
    "col": "column",
    "puzzle": "puzzles",
    "rating": "ratings",
    "phone": "phones",
    "qr": "phones",
}
_ALONE = {"y": "yes", "n": "no"}
"""Within a line these may be a language's own words, as "y" is in Spanish."""
_LONGEST = 3


class Vocabulary:
    def __init__(self, say: Translator, more: Iterable[Phrase] = ()) -> None:
        self._say = say
        settings = (setting.word for setting in SETTINGS.values())
        phrases = (*WORDS, *settings, *VALUES.values(), *BOT_LEVELS.values(), *more)
        self._english: dict[str, str] = {}
        for phrase in phrases:
            for form in (say.template(phrase) or "").replace("|", ",").split(","):
                self._english.setdefault(fold(form.rpartition("=")[2]), phrase.english)
        bare = {unaccented(form): english for form, english in self._english.items()}
        own = {phrase.english: phrase.english for phrase in phrases}
        self._english = bare | self._english | own | _ALSO

    def read(self, typed: str) -> tuple[str, str]:
        """The line in lower-case English, and what follows its first word just as it was typed."""
        words, english, used = fold(typed).strip(" .!\"'").split(), [], []
        if len(words) == 1:
            words = [_ALONE.get(words[0], words[0])]
        while words:
            sizes = range(min(_LONGEST, len(words)), 0, -1)
            size = next((size for size in sizes if " ".join(words[:size]) in self._english), 1)
            word, words = " ".join(words[:size]), words[size:]
            english.append(self._english.get(word, word))
            used.append(size)
        return " ".join(english), " ".join(typed.split()[used[0] if used else 0 :])
