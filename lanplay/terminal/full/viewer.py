"""Stepping back and forth through a game, and its review."""

import re

from lanplay.engine.review import Review
from lanplay.terminal import words
from lanplay.terminal.canvas import Area
from lanplay.terminal.full import widgets
from lanplay.terminal.full.context import Screen, ScreenContext
from lanplay.terminal.full.dialogs import TextPage, turn_reminder
from lanplay.terminal.full.layout import GameLayout, bag, last_moves, latest
from lanplay.terminal.full.numbers import TypedNumber
from lanplay.terminal.history import History, reviewed
from lanplay.terminal.review import review_lines
from lanplay.terminal.spans import Button, Line, Span, paragraph

_STEPS = {
    "left": -1,
    "backspace": -1,
    "right": 1,
    " ": 1,
    "enter": 1,
    "pageup": -10,
    "pagedown": 10,
}


class Viewer(Screen):
    def __init__(self, desk: ScreenContext, history: History, at: int = 0) -> None:
        super().__init__(desk)
        self.history = history
        self.face = desk.games.face(history.game.name)
        self.stage = self.face.stage()
        self.review: Review | None = None
        self.go(at)

    def go(self, at: int) -> None:
        self.at = max(min(at, len(self.history.turns)), 0)
        self.stage.show(self.history.scene(self.at))

    def paint(self, area: Area) -> None:
        desk, scene, total = self.desk, self.stage.scene, len(self.history.turns)
        frame = GameLayout(area)
        position = [Span(f"Move {self.at} of {total}", "bold")]
        right = turn_reminder(desk) or bag(self.face, scene)
        widgets.header(area, f"{self.history.game.title} · looking back", position, right)
        self.stage.paint_board(frame.table())
        side = frame.players(self.face, scene)
        if not frame.narrow:
            self._paint_slider(side)
            side = side.part(0, 2)
        used = self.stage.paint_panel(side)
        last_moves(side.part(0, used + bool(used)), self.face, scene)
        told = latest(self.face, scene, area.width) or "Before the first move."
        if scene.view.finished:
            told += f" {words.verdict(scene.names, scene.view.scores, None)}"
        keys = [Button("←", "back", "left"), Button("→", "on", "right")]
        if self.history.replay:
            keys.append(Button("r", "review", "r"))
        keys += Button("Home", "start", "home"), Button("End", "end", "end"), *self.stage.buttons()
        leave = widgets.BACK if self in desk.overlays else Button("q", "quit", "q")
        widgets.footer(area, desk.note if desk.note.text else Span(told), keys, [leave])

    def press(self, key: str) -> None:
        ends = {"home": 0, "end": len(self.history.turns)}
        if key in _STEPS:
            self.go(self.at + _STEPS[key])
        elif key in ends:
            self.go(ends[key])
        elif key.startswith("move:"):
            self.go(int(key[5:]))
        elif key == "r" and self.history.replay:
            self.desk.push(ReviewPage(self))
        elif key in ("escape", "q", "v") and self in self.desk.overlays:
            self.desk.close(self)
        elif key in ("escape", "q"):
            self.desk.quit()
        elif self.stage.takes(key):
            self.stage.press(key)
        else:
            self.stray(key)

    def _paint_slider(self, area: Area) -> None:
        total, last = len(self.history.turns), area.width - 1
        knob = self.at * last // max(total, 1)
        for x in range(area.width):
            mark = "•" if x == knob else "━" if x < knob else "─"
            style = "accent bold" if x <= knob else "dim"
            area.put(x, 0, mark, style, f"move:{round(x * total / last)}")


class ReviewPage(TextPage):
    """A click on a line that names a turn, or that line's number, goes to just before it."""

    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer.desk, "Review", self._lines)
        self.viewer = viewer
        self._turns: list[str] = []
        self._number = TypedNumber()
        checked = viewer.history.replay
        assert checked
        self.replay = checked
        if viewer.review is None:
            self.desk.work(lambda: reviewed(checked, self.desk.games), self._keep)

    def _keep(self, review: Review) -> None:
        self.viewer.review = review

    def press(self, key: str) -> None:
        numbered = {str(number): turn for number, turn in enumerate(self._turns, 1)}
        is_part_of_a_number = self._number.takes(key)
        if number := self._number.press(key, numbered):
            key = numbered[number]
        if key in self._turns:
            self.viewer.go(int(key.removeprefix("turn:")) - 1)
            self.desk.close(self)
        elif is_part_of_a_number:
            self.desk.tell(self._number.prompt(), "bold")
        else:
            super().press(key)

    def _lines(self, room: int) -> list[Line]:
        if self.viewer.review is None:
            return paragraph("Going over every move...", room)
        rows = review_lines(
            self.replay, self.viewer.review, room - 5, ascii_only=self.desk.look.ascii
        )
        lines: list[Line] = []
        self._turns = []
        for row in rows:
            if named := re.match(r" .*?: turn (\d+),", row):
                self._turns.append(key := f"turn:{named[1]}")
                label = f" [{len(self._turns)}]"
                lines.append([Span(row, "", key), Span(label, "accent bold", key)])
            else:
                lines.append([Span(row)])
        tip = "Press a number in brackets, or click a line, to see that moment."
        return [*lines, [], *paragraph(tip, room, "dim")] if self._turns else lines
