"""What a page is sent once for each language: its words, and what there is to know of each game."""

import re

from msgspec import Struct

from lanplay.engine.catalogue import LADDER
from lanplay.present.game import PresentedGames
from lanplay.present.lobby import BOTS
from lanplay.present.table_words import bot_level
from lanplay.text.colours import LETTERS
from lanplay.text.languages import read_language
from lanplay.text.phrase import Phrase, verbatim
from lanplay.text.translator import LANGUAGES
from lanplay.web.words import WORDS


class GameEntry(Struct, frozen=True, kw_only=True):
    name: str
    title: str
    seats: tuple[int, ...]
    rules: tuple[Phrase, ...]
    layout: Phrase
    pieces: dict[str, Phrase]


class BotEntry(Struct, frozen=True):
    name: str
    level: Phrase
    text: Phrase


class Lexicon(Struct, frozen=True, kw_only=True):
    words: dict[str, Phrase]
    letters: dict[str, Phrase]
    games: tuple[GameEntry, ...]
    bots: tuple[BotEntry, ...]
    levels: tuple[BotEntry, ...]
    languages: dict[str, str]


def lexicon_of(games: PresentedGames) -> Lexicon:
    def entry(name: str) -> GameEntry:
        game, presenter = games.game(name), games.presenter(name)
        return GameEntry(
            name=name,
            title=game.title,
            seats=tuple(game.seats_with(game.options)),
            rules=tuple(presenter.rules),
            layout=presenter.layout,
            pieces=dict(presenter.pieces),
        )

    return Lexicon(
        words=dict(WORDS),
        letters=LETTERS,
        games=tuple(map(entry, games.names)),
        bots=tuple(BotEntry(name, bot_level(name), text) for name, text in BOTS.items()),
        levels=tuple(
            BotEntry(name, verbatim(at), bot_level(name)) for at, name in enumerate(LADDER, 1)
        ),
        languages=LANGUAGES,
    )


def accepted_language(header: str) -> str:
    """The one of lanplay's that an `Accept-Language` likes best; else English."""
    wishes = []
    for wish in header.split(",")[:32]:
        name, _, rest = wish.partition(";")
        weight = re.fullmatch(r"\s*q=([01](?:\.[0-9]{0,3})?)\s*", rest, re.IGNORECASE)
        if (code := read_language(name)) and (liking := float(weight[1]) if weight else 1):
            wishes.append((liking, code))
    return max(wishes, key=lambda wish: wish[0], default=(0, "en"))[1]
