"""The table's messages, and a line to write one."""

from collections.abc import Sequence
from functools import partial

from lanplay.present.chat import READY_MADE, speaker
from lanplay.present.commands import Act
from lanplay.present.views import ChatLine, GameView, LobbyView
from lanplay.terminal.canvas import Area
from lanplay.terminal.full import widgets
from lanplay.terminal.full.context import ScreenContext
from lanplay.terminal.full.dialogs import BOX_COLUMNS, TypingBox
from lanplay.terminal.full.field import Field
from lanplay.terminal.spans import Button, Line, Span, flow
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase
from lanplay.text.translator import Translator
from lanplay.text.typed import clean
from lanplay.text.width import cut, wrap

MESSAGE = Button("m", Phrase("message"))


def open_chat(context: ScreenContext, view: LobbyView | GameView) -> None:
    if refused := next(action.refused for action in view.actions if action.id == "chat"):
        raise LanplayError(refused)
    context.push(ChatBox(context))


def paint_latest(area: Area, context: ScreenContext, view: GameView) -> Area:
    """Puts the latest messages at the foot of the area, and gives what is left."""
    lines: list[Line] = []
    room = area.height // 2
    for said in reversed(view.chat):
        rows = _said_lines(said, area.theme.say, area.width, room)
        if not room or (lines and len(lines) + len(rows) > room):
            break
        lines[:0] = rows
    top = area.height - len(lines)
    area.lines(0, top, lines)
    area.target(0, top, area.width, len(lines), partial(open_chat, context, view))
    gap = 1 if lines and area.height > 8 else 0
    return area.part(0, 0, rows=top - gap)


def _said_lines(said: ChatLine, say: Translator, room: int, most: int = 999) -> list[Line]:
    label = f"{say(speaker(said))}:"
    rows = wrap(f"{label} {say(said.text)}", room)
    if len(rows) > most > 0:
        rows[most - 1 :] = [cut(" ".join(rows[most - 1 :]), room)]
    if not rows[0].startswith(label):
        return [[Span(row)] for row in rows]
    first = [Span(label, "accent bold"), Span(rows[0].removeprefix(label))]
    return [first, *([Span(row)] for row in rows[1:])]


class ChatBox(TypingBox):
    lasting = True

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self.field = Field(context.draft)
        self.back = 0

    def paint(self, area: Area) -> None:
        room = min(BOX_COLUMNS, area.width - 4)
        lines = [line for said in self._chat() for line in _said_lines(said, self.say, room)]
        texts = map(self.say, READY_MADE)
        ready = flow(([Span(f"[{t}]", "dim", partial(self._send, t))] for t in texts), room)
        rows = min(len(lines), area.height // 2) + len(ready) + 2
        inside = self.box(area, Phrase("Messages"), room, rows)
        log = inside.part(0, 0, rows=inside.height - len(ready) - 2)
        foot = max(len(lines) - log.height, 0)
        self.back = foot - widgets.scrolled(log, lines, foot - self.back)
        inside.lines(0, inside.height - len(ready) - 1, ready)
        self.field.paint(inside.part(0, inside.height - 1))
        widgets.footer(area, self.context.note, [Button("enter", Phrase("send"))], [widgets.BACK])

    def press(self, key: str) -> None:
        if key == "enter":
            self._send(self.field.text)
            self.context.draft = ""
        elif key == "escape":
            self._send("")
            if self.context.draft:
                self.context.tell(Phrase("Not sent. Press m to go on with it."), "warn")
        else:
            self.back -= widgets.scroll_step(key)
            self.field.press(key)

    def _send(self, text: str) -> None:
        if clean(text):
            self.context.do(Act("chat", text=text))
        self.context.draft = self.field.text
        self.context.close(self)

    def _chat(self) -> Sequence[ChatLine]:
        view = self.context.pages[0].view
        return view.chat if isinstance(view, LobbyView | GameView) else ()
