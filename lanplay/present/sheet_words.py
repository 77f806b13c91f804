"""A score sheet in words, and the lines that can be typed at one."""

import re

from lanplay.engine.called import looks_called
from lanplay.engine.record import uncomment_names
from lanplay.engine.sheet import Sheet
from lanplay.present.commands import Act, Command, TypeMove
from lanplay.present.seat_terms import head_starts_told
from lanplay.present.views import SheetView
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, either, in_context, joined
from lanplay.text.typed import clean, fold, keyword

_OUT = in_context("typed word", "out")
SHEET_WORDS = (
    _OUT,
    in_context("typed word", "correct"),
    in_context("typed word", "first"),
    in_context("typed word", "head-start"),
    in_context("typed word", "lay"),
    in_context("typed word", "evening"),
)
BOARD_LEFT = Phrase("That was points, so the board is no longer known. Undo it to go on laying.")
HOW_TO_CORRECT = Phrase('Give the turn\'s number and then its points, like "correct 3 12".')


def read_line(view: SheetView, typed: str, english: str) -> Command | None:
    """None for a blank line or a comment. `english` is the line with its words translated."""
    typed, english = uncomment_names(clean(typed)), uncomment_names(english).strip(" .!")
    word, _, more = english.partition(" ")
    rest = typed.partition(" ")[2]
    if not typed:
        return None
    if keyword(english) in ("undo", "takeback"):
        return Act("take-back", str(view.moment))
    if keyword(english) in ("end", "theend"):
        return Act("end", str(view.moment))
    if word in ("rematch", "other"):
        return Act("rematch", word if word == "other" else more.removeprefix("game").strip())
    if word == "first":
        return Act("first", text=rest.strip('"'))
    if word.rstrip(":") == "head-start":
        if not rest:
            raise LanplayError(how_to_head_start(view))
        return Act("head-start", text=rest)
    if word == "correct":
        numbered = [re.fullmatch(r"(\d+)(?:[.:]? |:)(.+)", text) for text in (rest, more)]
        if not (numbered[0] and numbered[1]):
            raise LanplayError(HOW_TO_CORRECT)
        return Act("correct", numbered[1][1], turn_text(numbered[0][2], numbered[1][2]))
    return TypeMove(view.turn, turn_text(typed, english))


def turn_text(typed: str, english: str) -> str:
    """A name may look like a word that has a translation, so one among points is left as it is."""
    if not fold(typed).endswith(" off"):  # Dutch has one word for "off" and "out"
        english = re.sub(r"(?<=\d) off$", " out", english)
    has_names = looks_called(typed) or ":" in typed
    return typed if has_names and not re.search(r"\bout\)?$", english) else english or fold(typed)


def as_typed(text: str) -> Phrase:
    """A turn as the record has it, but with its one word in the viewer's language."""
    points = text.removesuffix(f" {_OUT}")
    return joined([points, None if points == text else _OUT])


def examples(sheet: Sheet) -> Phrase:
    game, players = sheet.record.game, sheet.record.players
    if game.scores_for_others:
        rival = players[(sheet.played.states[-1].turn + 1) % len(players)]
        return either([0, 3, f'"3, {rival}=6"'])
    return either([7, "4+12", *([joined([7, _OUT])] if game.out_bonus is not None else [])])


def how_to_head_start(view: SheetView) -> Phrase:
    return Phrase(
        'Give a name and its points, like "{name}=20". 0 takes all head starts away.',
        name=view.seats[0].name,
    )


def change_told(old: Sheet, new: Sheet) -> Phrase | None:
    """Of anything but a new turn or the end. It says what was there, to be put back."""
    players, setup = new.record.players, new.record.setup
    if new.due < old.due:
        return Phrase(
            "Turn {number} is taken back: {name}, {text}.",
            number=new.due,
            name=players[old.played.turns[-1].seat],
            text=as_typed(old.aside[-1] or old.texts[-1]),
        )
    if old.record.setup.first != setup.first:
        return Phrase("{name} starts.", name=players[setup.first])
    if old.record.setup != setup:
        return head_starts_told(players, setup.scores) or Phrase("No one has a head start.")
    if new.due > old.due or (new.record.stopped and not old.finished):
        return None
    for at, (was, now) in enumerate(zip(old.texts, new.texts, strict=True)):
        if was != now:
            corrected = Phrase(
                "Turn {number} is now {text}, and was {old}.",
                number=at + 1,
                text=as_typed(now),
                old=as_typed(old.aside[at] or was),
            )
            hidden = any(new.aside) and not any(old.aside)
            return joined([corrected, Phrase("Later turns keep their points.") if hidden else None])
    if old.finished and not new.finished:
        return Phrase("The game goes on.")
    return Phrase("That is as it was.")
