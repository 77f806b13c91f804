"""The settings screen, with sample pieces that change as the player chooses."""

from functools import partial

from lanplay.present.commands import ChooseSetting
from lanplay.present.settings import SETTINGS, value_name
from lanplay.store.choices import CHOICES
from lanplay.terminal.canvas import Area
from lanplay.terminal.full import widgets
from lanplay.terminal.full.context import Screen
from lanplay.terminal.spans import Button, Line, Span, flow, heading, width
from lanplay.text.accents import unaccented
from lanplay.text.phrase import Phrase
from lanplay.text.width import columns, pad

_ORDER = list(SETTINGS)


class SettingsScreen(Screen):
    at = 0

    def paint(self, area: Area) -> None:
        context, games, sheet = self.context, self.context.games, widgets.sheet(area)
        widgets.header(area, self.say(Phrase("Settings")), widgets.reminder(context))
        rows = [row for key in _ORDER for row in self._rows(key, sheet.width)]
        lines: list[Line] = [[], *rows, []]
        lines.append(heading(self.say(Phrase("Can you tell these apart?"))))
        for name in games.names:
            lines += [], [Span("  "), *games.terminal(name).sample(context.theme)]
        lines += [], *games.terminal(games.names[0]).primer(context.theme)
        note = context.note_or(SETTINGS[_ORDER[self.at]].text)
        note = widgets.show_sheet(sheet, lines, widgets.chosen_row(lines), note)
        keys = [widgets.CHOOSE, Button("←→", Phrase("change"), "right")]
        widgets.footer(area, note, keys, [widgets.BACK])

    def press(self, key: str) -> None:
        if key in ("escape", "q", "s"):
            self.context.close(self)
        elif key in ("left", "right", "enter", " "):
            self._choose(_ORDER[self.at], step=-1 if key == "left" else 1)
        else:
            self.stray(key)
            self.at = widgets.moved(self.at, key, len(_ORDER))

    def _choose(self, key: str, step: int) -> None:
        self.at, values = _ORDER.index(key), CHOICES[key]
        self.context.do(ChooseSetting(key, values[(self._now(key) + step) % len(values)]))

    def _now(self, key: str) -> int:
        return CHOICES[key].index(getattr(self.context.front.visit.settings, key))

    def _rows(self, key: str, room: int) -> list[Line]:
        widest = max(columns(self.say(setting.label)) for setting in SETTINGS.values()) + 2
        onward, now = partial(self._choose, key, 1), self._now(key)
        named = [Span(pad(self.say(SETTINGS[key].label), widest))]
        label = widgets.choice(named, key == _ORDER[self.at], onward)
        names = [self.say(value_name(value)) for value in CHOICES[key]]
        if key == "language" and self.context.theme.ascii:
            names = [*map(unaccented, names)]
        values = [
            Span(f"[{name}]", widgets.BADGE, onward)
            if at == now
            else Span(f" {name} ", "dim", partial(self._choose, key, at - now))
            for at, name in enumerate(names)
        ]
        if width([*label, *values]) <= room:
            return [[*label, *values]]
        if key != "language":
            return [[*label, values[now]]]
        # Someone who cannot read this screen must still see their own language on it.
        first, *rest = flow([[value] for value in values], room - width(label))
        return [[*label, *first], *([Span(" " * width(label)), *row] for row in rest)]
