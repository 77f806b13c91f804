"""The table's messages, and a line to write one."""

from lanplay.table.events import Said
from lanplay.table.intents import Say
from lanplay.terminal.canvas import Area
from lanplay.terminal.full import widgets
from lanplay.terminal.full.context import Screen, ScreenContext
from lanplay.terminal.full.dialogs import BOX_COLUMNS
from lanplay.terminal.full.field import Field
from lanplay.terminal.spans import Button, Line, Span
from lanplay.text.errors import LanplayError
from lanplay.text.typed import clean
from lanplay.text.width import wrap

# For those who cannot type yet, or who play by mouse alone.
_READY_MADE = ("Well played!", "Oops!", "One moment", "Good game")


def said_lines(said: Said, room: int) -> list[Line]:
    label = f"{said.name}:"
    rows = wrap(f"{label} {said.text}", room)
    if not rows[0].startswith(label):
        return [[Span(row)] for row in rows]
    first = [Span(label, "accent bold"), Span(rows[0].removeprefix(label))]
    return [first, *([Span(row)] for row in rows[1:])]


class ChatBox(Screen):
    floats = typing = lasting = True

    def __init__(self, desk: ScreenContext) -> None:
        super().__init__(desk)
        if desk.model.table and desk.model.table.watching:
            raise LanplayError("Only people with a seat can send messages.")
        self.field = Field(desk.draft)
        self.back = 0

    def paint(self, area: Area) -> None:
        room = min(BOX_COLUMNS, area.width - 4)
        lines = [line for said in self.desk.chat for line in said_lines(said, room)]
        inside = widgets.box(area, "Messages", room, min(len(lines), area.height // 2) + 3)
        log = inside.part(0, 0, rows=inside.height - 3)
        foot = max(len(lines) - log.height, 0)
        self.back = foot - widgets.scrolled(log, lines, foot - self.back)
        x = 0
        for text in _READY_MADE:
            x = inside.put(x, inside.height - 2, f"[{text}]", "dim", f"say:{text}") + 1
        self.field.paint(inside.part(0, inside.height - 1))
        widgets.footer(area, self.desk.note, [Button("Enter", "send", "enter")], [widgets.BACK])

    def press(self, key: str) -> None:
        if key in ("enter", "escape") or key.startswith("say:"):
            text = self.field.text if key == "enter" else key.partition(":")[2]
            if text := clean(text):
                self.desk.backend.act(Say(text))
            self.desk.close(self)
            if key == "enter":
                self.desk.draft = ""
            elif self.desk.draft:
                self.desk.tell("Your message is not sent. Press m to go on with it.", "warn")
        else:
            self.back -= widgets.scroll_step(key)
            self.field.press(key)
            self.desk.draft = self.field.text
