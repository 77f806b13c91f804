"""Whose eyes a table is seen through, and what it is asking them."""

from collections.abc import Iterator

from msgspec import Struct

from lanplay.table.intents import AnswerTakeBack, CallStandIn, GoBack, Settle, TableIntent
from lanplay.table.sight import PlaySight, Sight
from lanplay.ui.face import Scene


def own_seat(play: PlaySight) -> int | None:
    """Who "you" is. At a shared keyboard that is the mover, and between their turns nobody."""
    return next(iter(play.views)) if len(play.views) == 1 else play.mover


def scene_of(table: Sight, play: PlaySight, seat: int | None) -> Scene:
    view = play.public if seat is None else play.views[seat]
    names = tuple(each.name for each in table.seats)
    return Scene(view, names, play.turns, seat, seat is not None and seat == play.mover)


class Answer(Struct, frozen=True):
    text: str
    intent: TableIntent | None
    """None only puts the question away."""


class Question(Struct, frozen=True):
    text: str
    yes: Answer | None
    no: Answer | None


class Questions:
    """The most pressing of a table's open questions, less those that were put away."""

    def __init__(self) -> None:
        self._put_away: set[Question] = set()

    def current(self, play: PlaySight) -> Question | None:
        asked = list(_asked(play))
        self._put_away.intersection_update(asked)
        return next((question for question in asked if question not in self._put_away), None)

    def answer(self, question: Question, answer: Answer) -> TableIntent | None:
        if answer.intent is None:
            self._put_away.add(question)
        return answer.intent


def _asked(play: PlaySight) -> Iterator[Question]:
    for split in play.splits:
        if split.open:
            join, stay = Settle(split.line, True), Settle(split.line, False)
            yield Question(split.text, Answer("Join", join), Answer("Stay", stay))
    if play.comeback:
        back, on = Answer("Go back", GoBack(True)), Answer("Play on", GoBack(False))
        yield Question(play.comeback.text, back, on)
    if asked := play.take_back:
        agree, refuse = AnswerTakeBack(True), AnswerTakeBack(False)
        if asked.mine:
            yield Question(asked.text, None, Answer("Never mind", refuse))
        elif asked.answered:
            yield Question(f"{asked.text} Waiting for the others.", None, None)
        else:
            yield Question(asked.text, Answer("Agree", agree), Answer("Refuse", refuse))
    if play.offer_stand_in and play.waiting_for:
        yield Question(
            f"{play.waiting_for} is away. The game is saved, and goes on when they are back.",
            Answer("Let a bot play", CallStandIn(play.waiting_for)),
            Answer("Keep waiting", None),
        )
