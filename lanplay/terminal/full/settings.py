"""The settings screen, with sample pieces that change as the player chooses."""

from lanplay.store.settings import CHOICES
from lanplay.terminal.canvas import Area
from lanplay.terminal.full import widgets
from lanplay.terminal.full.context import Screen, ScreenContext
from lanplay.terminal.full.dialogs import turn_reminder
from lanplay.terminal.spans import Button, Line, Span, heading, width
from lanplay.text.width import pad

_ROWS = {
    "colours": ("Colours", "Try colour-blind if two of these colours look alike."),
    "background": ("Background", "Pieces stay black on either, so that their colours show."),
    "shapes": ("Shapes", "Choose ascii if these shapes are boxes, or out of line."),
    "letters": ("Colour letters", "Each piece carries the first letter of its colour."),
    "points": ("Show points", "What each place would score, before you play there."),
    "celebrations": ("Celebrations", "A moment of confetti for a big move and for a win."),
    "bell": ("Bell", "Rings once when your turn begins."),
}


class SettingsScreen(Screen):
    def __init__(self, desk: ScreenContext) -> None:
        super().__init__(desk)
        self.at = 0

    def paint(self, area: Area) -> None:
        desk, sheet = self.desk, widgets.sheet(area)
        widgets.header(area, "Settings", turn_reminder(desk))
        lines: list[Line] = [[], *(self._row(key, sheet.width) for key in _ROWS), []]
        lines.append(heading("Can you tell these apart?"))
        for name in desk.games.names:
            lines += [], [Span("  "), *desk.games.face(name).sample(desk.look)]
        lines += [], *desk.games.face(desk.games.names[0]).primer(desk.look)
        note = desk.note if desk.note.text else Span(list(_ROWS.values())[self.at][1])
        note = widgets.show_sheet(sheet, lines, self.at + 1, note)
        keys = [Button("↑↓", "choose", "down"), Button("←→", "change", "right")]
        widgets.footer(area, note, keys, [widgets.BACK])

    def press(self, key: str) -> None:
        name = list(_ROWS)[self.at]
        if key in ("escape", "q", "s"):
            self.desk.close(self)
        elif key.startswith("set:"):
            _, name, value = key.split(":")
            self.at = list(_ROWS).index(name)
            self.desk.choose(**{name: value or self._next(name, 1)})
        elif key in ("left", "right", "enter", " "):
            self.desk.choose(**{name: self._next(name, -1 if key == "left" else 1)})
        else:
            self.stray(key)
            self.at = widgets.moved(self.at, key, len(_ROWS))

    def _next(self, name: str, step: int) -> str:
        values = CHOICES[name]
        return values[(values.index(getattr(self.desk.settings, name)) + step) % len(values)]

    def _row(self, name: str, room: int) -> Line:
        now, chosen = getattr(self.desk.settings, name), name == list(_ROWS)[self.at]
        label = widgets.choice([Span(pad(_ROWS[name][0], 16))], chosen, f"set:{name}:")
        values = [
            Span(f"[{value}]", widgets.BADGE, f"set:{name}:")
            if value == now
            else Span(f" {value} ", "dim", f"set:{name}:{value}")
            for value in CHOICES[name]
        ]
        if width([*label, *values]) > room:
            values = [values[CHOICES[name].index(now)]]
        return [*label, *values]
