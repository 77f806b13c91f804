"""A lesson on the full screen: the real board and keys, with a task above them."""

from lanplay.terminal.canvas import Area
from lanplay.terminal.full import help_pages, widgets
from lanplay.terminal.full.confetti import Confetti
from lanplay.terminal.full.context import Screen, ScreenContext
from lanplay.terminal.full.layout import GameLayout, last_moves
from lanplay.terminal.full.typed_move import TypedMove
from lanplay.terminal.lesson import Lesson
from lanplay.terminal.spans import Button, Span
from lanplay.text.errors import LanplayError


class LessonScreen(Screen):
    def __init__(self, desk: ScreenContext, game: str) -> None:
        super().__init__(desk)
        self.lesson = Lesson(desk.games, game, desk.people[0].name if desk.people else "Ann")
        self._go(0)

    def _go(self, at: int) -> None:
        self.lesson.go(at)
        self.confetti = Confetti(self.desk)
        self.stage = self.lesson.face.stage()
        self.stage.show(self.lesson.scene())

    def paint(self, area: Area) -> None:
        lesson, stage, frame = self.lesson, self.stage, GameLayout(area)
        step = [Span(f"Step {lesson.at + 1} of {len(lesson.steps)}", "bold")]
        widgets.header(area, f"Learn {lesson.game.title}", step)
        frame.announce(lesson.step.praise if lesson.solved else lesson.step.task)
        table = frame.table()
        stage.paint_board(table)
        self.confetti.paint(table)
        side = frame.players(lesson.face, stage.scene)
        if lesson.solved:
            last_moves(side, lesson.face, stage.scene)
            prompt = lesson.face.tell(stage.scene.turns[-1], stage.scene)
            keys = [Button("Enter", "finish" if lesson.last else "next step", "enter")]
        else:
            stage.paint_panel(side)
            prompt = stage.prompt()
            keys = stage.buttons()
            keys.insert(min(len(keys), 3), Button("Tab", "skip", "skip"))
            if not stage.takes("h"):
                keys.insert(min(len(keys), 2), Button("h", "show me", "hint"))
        note = frame.beside(Span(prompt, "bold"), self.desk.note)
        widgets.footer(area, note, keys, [Button("Esc", "leave", "leave")])

    def press(self, key: str) -> None:
        desk, lesson = self.desk, self.lesson
        if not lesson.solved and self.stage.takes(key):
            if move := self.stage.press(key):
                self._attempt(move)
        elif key in ("escape", "leave", "q"):
            desk.close(self)
        elif key in ("tab", "skip") or (lesson.solved and key in ("enter", " ")):
            if lesson.last:
                desk.close(self)
                desk.tell("That is the whole game. You are ready to play!", "good")
            else:
                self._go(lesson.at + 1)
        elif key in ("h", "hint") and not lesson.solved:
            self.stage.suggest(lesson.hint())
            desk.tell("Like this. Now press Enter.", "good")
        elif key == "/" and not lesson.solved:
            desk.push(TypedMove(desk, lesson.game, self.stage, self._attempt, self.press))
        elif key == "?":
            help_pages.open_common(desk, key, lesson.game.name)
        else:
            self.stray(key)

    def _attempt(self, move: str) -> None:
        lesson = self.lesson
        try:
            turn = lesson.attempt(move)
        except LanplayError as error:
            raise LanplayError(f"{error} Press h to be shown.") from None
        self.stage.show(lesson.scene())
        if lesson.face.feats(turn):
            self.confetti.throw(lesson.face.cheer(turn))
