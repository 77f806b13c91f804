"""A lesson and the replay viewer, in words."""

from collections.abc import Sequence
from functools import partial

from lanplay.engine.replay import Turn
from lanplay.terminal.face import Face, GameScene
from lanplay.terminal.history import History, reviewed
from lanplay.terminal.lesson import Lesson
from lanplay.terminal.plain.context import Mode, PlainContext, pick
from lanplay.terminal.review import review_lines
from lanplay.terminal.words import verdict
from lanplay.text.english import counted, listed
from lanplay.text.errors import LanplayError

_UNWRAPPED = 1000


def spoken(face: Face, turn: Turn, scene: GameScene) -> str:
    """With no signs, which a screen reader may be set to skip."""
    return face.tell(turn, scene).replace(" + ", " plus ").replace(" = ", " is ")


def scores_told(scene: GameScene) -> str:
    pairs = zip(scene.names, scene.view.scores, strict=True)
    return f"Scores: {', '.join(f'{name} {score}' for name, score in pairs)}."


def review_told(session: PlainContext, history: History) -> Sequence[str]:
    assert history.replay
    review = reviewed(history.replay, session.games)
    return review_lines(history.replay, review, _UNWRAPPED, ascii_only=True, chart=False)


class LessonMode(Mode):
    def __init__(self, session: PlainContext, game: str) -> None:
        super().__init__(session)
        self.lesson = Lesson(
            session.games, game, session.people[0].name if session.people else "Ann"
        )
        self.say(
            f"A lesson in {self.lesson.game.title.rstrip('!')}. {self.lesson.face.layout}",
            'Say "hint" to be shown a step, "skip" to pass it by, or "leave" to stop.',
        )
        self._go(0)

    def help(self) -> Sequence[str]:
        face, also = self.lesson.face, '"again", "hint", "skip", "rules" and "leave" work here too.'
        return [*face.commands, face.layout, also]

    def command(self, line: str, rest: str) -> bool:
        lesson, talk = self.lesson, self.talk
        talk.points = self.session.points
        if line in ("leave", "back"):
            self._finish("The lesson is closed.")
        elif line in ("skip", "again"):
            self._go(lesson.at + (line == "skip"))
        elif line == "rules":
            self.say(*lesson.face.rules)
        elif line == "hint":
            self.say(f'{talk.suggest(lesson.hint())} Say "done".')
        elif (lines := talk.answer(line)) is not None:
            self.say(*lines)
        elif (reply := talk.play(line)) is None:
            return False
        elif reply.move:
            turn = lesson.attempt(reply.move)
            self.say(spoken(lesson.face, turn, lesson.scene()), lesson.step.praise)
            self._go(lesson.at + 1)
        else:
            self.say(*reply.lines)
        return True

    def _go(self, at: int) -> None:
        lesson = self.lesson
        if at == len(lesson.steps):
            self._finish("That is the whole game. You are ready to play!")
            return
        lesson.go(at)
        self.talk = lesson.face.talk(self.session.points)
        self.talk.show(lesson.scene())
        self.say(f"Step {at + 1} of {len(lesson.steps)}. {lesson.step.task}")
        self.say(" ".join(self.talk.answer("board") or ()), *self.talk.briefing())

    def _finish(self, text: str) -> None:
        self.say(f'{text} Say "help" for what comes next.')
        self.session.aside = None


class ViewerMode(Mode):
    def __init__(self, session: PlainContext, history: History) -> None:
        super().__init__(session)
        self.history, self.at = history, 0
        self.face = session.games.face(history.game.name)
        self.talk = self.face.talk(points=True)
        self.talk.show(history.scene(0))
        length = counted(len(history.turns), "move")
        self.say(f"{history.game.title}: {listed(history.names)}, {length}.", self.help()[0])

    def help(self) -> Sequence[str]:
        review = '"review", ' if self.history.replay else ""
        return [
            f'Press Enter for the next move. Or say "back", a move\'s number, "end", {review}'
            '"score", "board" or "leave".',
            self.face.commands[-1],
        ]

    def command(self, line: str, rest: str) -> bool:
        session, total = self.session, len(self.history.turns)
        steps = {"": self.at + 1, "next": self.at + 1, "back": self.at - 1, "again": self.at}
        steps |= {"start": 0, "end": total}
        if line in steps or line.isdecimal():
            self._go(steps[line] if line in steps else pick(line, total, "move") + 1)
        elif line == "score":
            self.say(scores_told(self.talk.scene))
        elif line == "review" and self.history.replay:
            session.job = partial(review_told, session, self.history)
        elif line == "leave":
            self.say("The replay is closed.")
            session.done, session.aside = session.aside is not self, None
        elif (lines := self.talk.answer(line)) is not None:
            self.say(*lines)
        else:
            return False
        return True

    def _go(self, at: int) -> None:
        if not 0 <= at <= len(self.history.turns):
            raise LanplayError("That was the last move." if at > 0 else "This is the start.")
        self.at, scene = at, self.history.scene(at)
        self.talk.show(scene)
        self.say(f"{at}: {spoken(self.face, scene.turns[-1], scene)}" if at else "The start.")
        if scene.view.finished:
            self.say(f"{scores_told(scene)} {verdict(scene.names, scene.view.scores, None)}")
