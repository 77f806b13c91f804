"""What a table is asking one person. One question is put at a time, the most pressing first."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from lanplay.present import table_words
from lanplay.present.views import QuestionView
from lanplay.table import intents
from lanplay.table.intents import TableIntent
from lanplay.table.view import PlayView, Split
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase


class _Reply(Struct, frozen=True):
    label: Phrase
    intent: TableIntent | None = None
    """None only puts the question away."""


class _Question(Struct, frozen=True):
    text: Phrase
    yes: _Reply | None
    no: _Reply | None


class Confirmation(Struct, frozen=True):
    """Something to confirm."""

    text: Phrase
    label: Phrase
    intent: TableIntent


_KEEP_WAITING = _Reply(Phrase("Keep waiting"))
_NEVER_MIND = Phrase("Never mind")


class Questions:
    def __init__(self) -> None:
        self._current: _Question | None = None
        self._count = 0
        self._put_away: set[_Question] = set()
        self._raised: _Question | None = None
        """One that the person brought up themselves, from the menu."""
        self._choices: list[Confirmation] = []
        """A no to one brings up the next."""

    def update(self, play: PlayView) -> None:
        asked = list(_asked(play))
        self._put_away.intersection_update(asked)
        asked = [question for question in asked if question not in self._put_away]
        if self._raised not in (*map(_split, play.splits), _are_you_sure(play)):
            self._raised = None
        if play.public.finished or not play.views:
            self._choices = []
        current = self._confirming() or self._raised or next(iter(asked), None)
        if current != self._current:
            self._count, self._current = self._count + 1, current

    def view(self) -> QuestionView | None:
        if (question := self._current) is None:
            return None
        yes, no = (reply.label if reply else None for reply in (question.yes, question.no))
        return QuestionView(str(self._count), question.text, yes, no)

    def answer(self, yes: bool, which: str) -> TableIntent | None:
        """`which` is the id of the question that was seen, or empty for whatever is asked now."""
        question = self._current if which in ("", str(self._count)) else None
        reply = (question.yes if yes else question.no) if question else None
        if question is None or reply is None:
            raise LanplayError(Phrase("There is no question that this answers."))
        if question == self._confirming():
            self._choices = [] if yes else self._choices[1:]
        elif reply.intent is None:
            self._put_away.add(question)
        self._raised = None
        return reply.intent

    def drop_own(self) -> None:
        """Those that the person brought up. A yes that is meant for others must not resign."""
        self._choices, self._raised = [], None

    def confirm_stand_in(self, play: PlayView) -> None:
        self._raised = _are_you_sure(play)

    def reopen(self, split: Split) -> None:
        self._raised = _split(split)

    def confirm(self, choices: Sequence[Confirmation], play: PlayView) -> None:
        self._choices = list(choices)
        self.update(play)

    def _confirming(self) -> _Question | None:
        if not self._choices:
            return None
        first, no = self._choices[0], Phrase("Another seat") if self._choices[1:] else _NEVER_MIND
        return _Question(first.text, _Reply(first.label, first.intent), _Reply(no))


def awaits_an_answer(play: PlayView) -> bool:
    """Whether others are held up until this person answers."""
    take_back, call = play.take_back, play.stand_in_call
    asked = bool(take_back and not take_back.answered) or bool(call and call.for_me)
    asked |= bool(play.finish and not play.finish.answered)
    return asked or play.twin or any(split.open for split in play.splits)


def _are_you_sure(play: PlayView) -> _Question | None:
    if (name := play.waiting_for) is None or play.stand_in_call:
        return None
    text = Phrase(
        "{name} is still here, and may be thinking. Ask to let a bot play this turn?", name=name
    )
    return _Question(text, _Reply(Phrase("Ask"), intents.CallStandIn(name)), _KEEP_WAITING)


def _split(split: Split) -> _Question:
    join = _Reply(Phrase("Join"), intents.Settle(split.line, True))
    stay = _Reply(Phrase("Stay"), intents.Settle(split.line, False))
    return _Question(table_words.split_told(split), join, stay)


def _asked(play: PlayView) -> Iterator[_Question]:
    if play.twin:
        yield _Question(
            Phrase(
                "This game is open on another computer too, from a copy of this one's lanplay "
                "folder. Only one of the two can play your seat."
            ),
            _Reply(Phrase("Play here"), intents.ChooseComputer(True)),
            _Reply(Phrase("Leave it to the other"), intents.ChooseComputer(False)),
        )
    if call := play.stand_in_call:
        text, refuse = table_words.call_told(call), intents.AnswerStandIn(False)
        if call.for_me:
            agree = _Reply(Phrase("Let it"), intents.AnswerStandIn(True))
            yield _Question(text, agree, _Reply(Phrase("No, I am here"), refuse))
        else:
            yield _Question(text, None, _Reply(_NEVER_MIND, refuse) if call.mine else None)
    yield from (_split(split) for split in play.splits if split.open)
    if asked := play.take_back:
        text, no = table_words.take_back_told(asked), intents.AnswerTakeBack(False)
        if asked.answered:
            yield _Question(text, None, _Reply(_NEVER_MIND, no) if asked.mine else None)
        else:
            agree = _Reply(Phrase("Agree"), intents.AnswerTakeBack(True))
            yield _Question(text, agree, _Reply(Phrase("Refuse"), no))
    if motion := play.finish:
        text, play_on = table_words.finish_told(motion), intents.AnswerFinish(False)
        if motion.answered:
            yield _Question(text, None, _Reply(_NEVER_MIND, play_on) if motion.mine else None)
        else:
            agree = _Reply(Phrase("Agree"), intents.AnswerFinish(True))
            yield _Question(text, agree, _Reply(Phrase("Play on"), play_on))
    if play.comeback:
        yield _Question(
            table_words.comeback_told(play.comeback),
            _Reply(Phrase("Go back"), intents.GoBack(True)),
            _Reply(Phrase("Play on"), intents.GoBack(False)),
        )
    if play.offer_stand_in and (name := play.waiting_for):
        yield _Question(
            Phrase("{name} is away. The game is saved, and goes on when they are back.", name=name),
            _Reply(Phrase("Let a bot play"), intents.CallStandIn(name)),
            _KEEP_WAITING,
        )
