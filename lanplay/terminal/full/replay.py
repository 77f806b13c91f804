"""Stepping back and forth through a game."""

from lanplay.present.commands import Act
from lanplay.terminal.canvas import Area
from lanplay.terminal.full import widgets
from lanplay.terminal.full.totals import paint_totals
from lanplay.terminal.full.with_board import ScreenWithBoard
from lanplay.terminal.spans import Button, Span
from lanplay.text.phrase import Phrase, in_context, joined

_FAR = 1_000_000
_STEPS = {"left": -1, "backspace": -1, "right": 1, " ": 1, "enter": 1}
_STEPS |= {"pageup": -10, "pagedown": 10, "home": -_FAR, "end": _FAR}


class ReplayScreen(ScreenWithBoard):
    def paint(self, area: Area) -> None:
        view, say, layout = self.view, self.say, self.layout(area)
        assert view.progress
        at, total = view.progress.at, view.progress.of
        position = [Span(say(Phrase("Move {at} of {of}", at=at, of=total)), "bold")]
        reminder = widgets.reminder(self.context)
        title = say(joined([view.title, None if reminder else Phrase("looking back")], " · "))
        bag = layout.bag() if view.knows_the_board else []
        widgets.header(area, title, position, reminder or bag)
        if view.knows_the_board:
            self.paint_table(layout)
        else:
            paint_totals(layout.board.part(0, 0, rows=layout.board.height - 1), view.seats)
        side = layout.players()
        if not layout.narrow:
            _paint_slider(side, at, total)
            side = side.part(0, 2)
        used = self.board.paint_panel(side)
        layout.last_moves(side.part(0, used + 1 if used else 0))
        verdict = joined([view.result.stopped, view.result.verdict]) if view.result else None
        told = joined([layout.latest() or Phrase("Before the first move."), verdict])
        keys = [
            Button("←", in_context("by a move", "back"), "left"),
            Button("→", Phrase("on"), "right"),
        ]
        if view.offer("review"):
            keys.append(Button("v", Phrase("review")))
        if view.offer("try"):
            keys.append(Button("t", Phrase("try a move")))
        keys += (
            Button("home", in_context("the first move", "start")),
            Button("end", Phrase("end")),
            *self.board.buttons(),
        )
        leave = widgets.BACK if view.offer("close") else widgets.QUIT
        widgets.footer(area, self.context.note_or(told), keys, [leave])

    def press(self, key: str) -> None:
        view = self.view
        if key in _STEPS and view.progress:
            self.do(Act("step", str(max(min(view.progress.at + _STEPS[key], view.progress.of), 0))))
        elif key in ("v", "r") and view.offer("review"):
            self.do(Act("review"))
        elif key == "t" and view.offer("review"):
            self.do(Act("try"))
        elif key in ("escape", "q", "v") and view.offer("close"):
            self.do(Act("close"))
        elif key in ("escape", "q"):
            self.context.quit()
        elif self.board.takes(key):
            self.board.press(key)
        else:
            self.stray(key)


def _paint_slider(area: Area, at: int, total: int) -> None:
    last = area.width - 1
    knob = at * last // max(total, 1)
    for x in range(area.width):
        mark = "•" if x == knob else "━" if x < knob else "─"
        go = Act("step", str(round(x * total / last)))
        area.put(x, 0, mark, "accent bold" if x <= knob else "dim", go)
