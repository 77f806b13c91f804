"""Whose eyes a table is seen through, and what it is asking them."""

from collections.abc import Iterator

from msgspec import Struct

from lanplay.present import table_words
from lanplay.table.intents import (
    AnswerStandIn,
    AnswerTakeBack,
    CallStandIn,
    ChooseComputer,
    GoBack,
    Settle,
    TableIntent,
)
from lanplay.table.view import PlayView, StandInCall, TableView, TakeBackQuestion
from lanplay.terminal.face import GameScene
from lanplay.text.errors import LanplayError
from lanplay.text.names import check_free, read_name


def own_seat(play: PlayView) -> int | None:
    """Who "you" is. At a shared keyboard that is the mover, and between their turns nobody."""
    return next(iter(play.views)) if len(play.views) == 1 else play.mover


def own_people(table: TableView) -> list[int]:
    """The seats of the people at this keyboard."""
    return [at for at, seat in enumerate(table.seats) if seat.mine and not seat.bot]


def check_rename(table: TableView, old: str, typed: str) -> tuple[int, str]:
    """The seat and its new name. Raises `LanplayError` before anything is sent or remembered."""
    name, names = read_name(typed), [seat.name for seat in table.seats]
    if old not in names:
        raise LanplayError(f"{old} has no seat any more.")
    check_free(name, [other for other in names if other != old])
    return names.index(old), name


def scene_of(table: TableView, play: PlayView, seat: int | None) -> GameScene:
    view = play.public if seat is None else play.views[seat]
    names = tuple(each.name for each in table.seats)
    return GameScene(view, names, play.turns, seat, seat is not None and seat == play.mover)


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
        self._unsure: tuple[str | None, int] | None = None
        """Whom this person has asked to replace, and at which move, until they confirm it."""

    def current(self, play: PlayView) -> Question | None:
        asked = list(_asked(play))
        if self._unsure != (play.waiting_for, len(play.turns)):
            self._unsure = None
        elif not play.stand_in_call:
            asked.insert(0, _are_you_sure(play))
        self._put_away.intersection_update(asked)
        return next((question for question in asked if question not in self._put_away), None)

    def answer(self, question: Question, answer: Answer) -> TableIntent | None:
        self._unsure = None
        if answer.intent is None:
            self._put_away.add(question)
        return answer.intent

    def call_stand_in(self, table: TableView, play: PlayView) -> TableIntent | None:
        """At once for someone who is away. For one who is here, it becomes a question."""
        if not any(seat.name == play.waiting_for and seat.away is None for seat in table.seats):
            return CallStandIn(play.waiting_for)
        self._unsure = play.waiting_for, len(play.turns)
        self._put_away.discard(_are_you_sure(play))
        return None


def awaits_an_answer(play: PlayView) -> bool:
    """Whether others are held up until this person answers."""
    take_back, call = play.take_back, play.stand_in_call
    asked = bool(take_back and not take_back.answered) or bool(call and call.for_me)
    return asked or play.twin or any(split.open for split in play.splits)


def _are_you_sure(play: PlayView) -> Question:
    name = play.waiting_for
    return Question(
        f"{name} is still here, and may be thinking. Ask {name} to let a bot play this turn?",
        Answer("Ask", CallStandIn(name)),
        Answer("Keep waiting", None),
    )


def _asked(play: PlayView) -> Iterator[Question]:
    if play.twin:
        yield Question(
            "This game is open on another computer too, from a copy of this one's lanplay "
            "folder. Only one of the two can play your seat.",
            Answer("Play here", ChooseComputer(True)),
            Answer("Leave it to the other", ChooseComputer(False)),
        )
    if play.stand_in_call:
        yield _stand_in_question(play.stand_in_call)
    for split in play.splits:
        if split.open:
            join, stay = Settle(split.line, True), Settle(split.line, False)
            yield Question(
                str(table_words.split_told(split)), Answer("Join", join), Answer("Stay", stay)
            )
    if play.take_back:
        yield _take_back_question(play.take_back)
    if play.comeback:
        back, on = Answer("Go back", GoBack(True)), Answer("Play on", GoBack(False))
        yield Question(str(table_words.comeback_told(play.comeback)), back, on)
    if play.offer_stand_in and play.waiting_for:
        yield Question(
            f"{play.waiting_for} is away. The game is saved, and goes on when they are back.",
            Answer("Let a bot play", CallStandIn(play.waiting_for)),
            Answer("Keep waiting", None),
        )


def _stand_in_question(call: StandInCall) -> Question:
    agree, refuse = AnswerStandIn(True), AnswerStandIn(False)
    limit = f"With no answer in {call.seconds} seconds, it will."
    if call.for_me:
        text = f"{call.caller} asks if a bot may play your turn. {limit}"
        return Question(text, Answer("Let it", agree), Answer("No, I am here", refuse))
    if call.mine:
        text = f"You asked {call.player} if a bot may play this turn. {limit}"
        return Question(text, None, Answer("Never mind", refuse))
    return Question(f"{call.caller} asked {call.player} if a bot may play. {limit}", None, None)


def _take_back_question(asked: TakeBackQuestion) -> Question:
    agree, refuse = AnswerTakeBack(True), AnswerTakeBack(False)
    if not asked.answered:
        return Question(
            str(table_words.take_back_told(asked)), Answer("Agree", agree), Answer("Refuse", refuse)
        )
    return Question(
        str(table_words.take_back_told(asked)),
        None,
        Answer("Never mind", refuse) if asked.mine else None,
    )
