"""Screens that any other may open: a menu, a line to type, and a page to read."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from lanplay.terminal.canvas import Area
from lanplay.terminal.full import widgets
from lanplay.terminal.full.context import Screen, ScreenContext
from lanplay.terminal.full.field import Field
from lanplay.terminal.seating import awaits_an_answer
from lanplay.terminal.spans import Button, Line, Span, paragraph
from lanplay.text.typed import clean
from lanplay.text.width import cells, pad

BOX_COLUMNS = 60


class Item(NamedTuple):
    key: str
    text: str
    act: Callable[[], object]


class Menu(Screen):
    floats = True

    def __init__(
        self, desk: ScreenContext, title: str, items: Sequence[Item], text: str = ""
    ) -> None:
        super().__init__(desk)
        self.title, self.items, self.text = title, items, text
        self.at = 0

    def paint(self, area: Area) -> None:
        longest = max(len(cells(text)) for text in (self.text, *(i.text for i in self.items)))
        room = min(max(longest + 6, 30), BOX_COLUMNS, area.width - 4)
        lines = [*paragraph(self.text, room), []] if self.text else []
        row = len(lines) + self.at
        for at, item in enumerate(self.items):
            line = [Span(f"{item.key:<3}", "accent bold"), Span(pad(item.text, room - 5))]
            lines.append(widgets.choice(line, at == self.at, f"item:{at}"))
        widgets.show_row(widgets.box(area, self.title, room, len(lines)), lines, row)
        keys = [Button("↑↓", "choose", "down"), Button("Enter", "go", "enter")]
        widgets.footer(area, self.desk.note, keys, [widgets.BACK])

    def press(self, key: str) -> None:
        for at, item in enumerate(self.items):
            if key in (item.key, f"item:{at}") or (key in ("enter", " ") and at == self.at):
                self.desk.close(self)
                item.act()
                return
        if key == "escape":
            self.desk.close(self)
        self.stray(key)
        self.at = widgets.moved(self.at, key, len(self.items))


def confirm(
    desk: ScreenContext, title: str, text: str, deed: str, act: Callable[[], object]
) -> None:
    """Asks before something that cannot be undone. Enter alone says no."""
    desk.push(Menu(desk, title, [Item("n", "No", lambda: None), Item("y", deed, act)], text))


class TextPrompt(Screen):
    """Asks for one line. It stays open, with the reason, if `accept` raises `LanplayError`."""

    floats = typing = True

    def __init__(
        self,
        desk: ScreenContext,
        title: str,
        text: str,
        accept: Callable[[str], object],
        cancel: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__(desk)
        self.title, self.text, self.accept, self.cancel = title, text, accept, cancel
        self.field = Field()

    def paint(self, area: Area) -> None:
        room = min(BOX_COLUMNS, area.width - 4)
        lines = paragraph(self.text, room)
        inside = widgets.box(area, self.title, room, len(lines) + 2)
        inside.lines(0, 0, lines)
        self.field.paint(inside.part(0, inside.height - 1))
        widgets.footer(area, self.desk.note, [Button("Enter", "OK", "enter")], [widgets.BACK])

    def press(self, key: str) -> None:
        if key == "escape":
            self.desk.close(self)
            self.cancel()
        elif key != "enter":
            self.field.press(key)
        elif text := clean(self.field.text):
            self.accept(text)
            self.desk.close(self)


class TextPage(Screen):
    """Text to read, laid out afresh for whatever width there is."""

    def __init__(
        self, desk: ScreenContext, title: str, lines: Callable[[int], Sequence[Line]]
    ) -> None:
        super().__init__(desk)
        self.title, self.lines = title, lines
        self.top = 0

    def paint(self, area: Area) -> None:
        widgets.header(area, self.title, turn_reminder(self.desk))
        sheet = widgets.sheet(area)
        lines = [[], *self.lines(sheet.width - 1)]
        self.top = widgets.scrolled(sheet, lines, self.top)
        keys = [Button("↑↓", "scroll", "pagedown")] if len(lines) > sheet.height else []
        widgets.footer(area, self.desk.note, keys, [widgets.BACK])

    def press(self, key: str) -> None:
        if key in ("escape", "enter", "q", "?"):
            self.desk.close(self)
        elif key != " ":
            self.stray(key)
        self.top += widgets.scroll_step("pagedown" if key == " " else key)


def turn_reminder(desk: ScreenContext) -> Line:
    """For the top of a screen that hides the game."""
    play = desk.model.table and desk.model.table.play
    if play and awaits_an_answer(play):
        return [Span(" A question: press Esc ", widgets.BADGE, "escape")]
    if play and play.differences:
        return [Span(" The game is held up: press Esc ", widgets.BADGE, "escape")]
    mine = play and play.mover is not None
    return [Span(" Your turn: press Esc ", widgets.BADGE, "escape")] if mine else []
