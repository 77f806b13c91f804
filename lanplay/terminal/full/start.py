"""The start screen: games to carry on with, tables nearby, and the ways to begin."""

from functools import partial

from lanplay.present.commands import Act
from lanplay.present.start import CHECKING, LEVELS, NOTHING_NEARBY
from lanplay.present.views import StartView, TableRow
from lanplay.terminal.canvas import Area
from lanplay.terminal.full import widgets
from lanplay.terminal.full.context import PageScreen, ScreenContext
from lanplay.terminal.full.dialogs import Menu, TextPage, TextPrompt, game_items, quit_lanplay
from lanplay.terminal.full.help_pages import show_help
from lanplay.terminal.full.logo import logo
from lanplay.terminal.full.numbers import TypedNumber
from lanplay.terminal.full.past import PastGames
from lanplay.terminal.full.settings import SettingsScreen
from lanplay.terminal.spans import Button, Line, Span, beside, grid, heading, paragraph, spread
from lanplay.terminal.theme import HUES
from lanplay.text.phrase import Phrase
from lanplay.text.width import columns, cut, pad

PATIENCE = 5
"""Seconds with no table in sight before saying what to check."""
_ROWS_FOR_THE_LOGO = 32
_NEW = {
    "h": Phrase("Host a table for people nearby"),
    "t": Phrase("Party: everyone plays on their phone"),
    "p": Phrase("Play here, with bots or by sharing this keyboard"),
    "l": Phrase("Learn to play"),
    "k": Phrase("Keep score for a wooden set"),
    "g": Phrase("Past games, reviews and ratings"),
}
_TABLES = {"t": Act("party"), "h": Act("host"), "p": Act("play-here")}
_MISSING = {"a": Phrase("Join by address"), "d": Phrase("Find out why")}
_STYLES = {"ok": "good bold", "warning": "warn bold", "problem": "bad bold"}


class StartScreen(PageScreen[StartView]):
    def __init__(self, context: ScreenContext, depth: int) -> None:
        super().__init__(context, depth)
        self.chosen = ""
        """Empty until the player moves, so that the cursor can go to a table as it appears."""
        self.impatient = False
        self._number = TypedNumber()
        context.later(PATIENCE, lambda: setattr(self, "impatient", True))

    def paint(self, area: Area) -> None:
        context, say, sheet = self.context, self.say, widgets.sheet(area)
        names = cut(say(self.view.you), area.width - 36)
        you = Phrase("You are {names} (n to change)", names=names)
        widgets.header(area, "", right=[Span(say(you), "", "n")])
        for x, letter in enumerate(" lanplay "):
            area.put(1 + x, 0, letter, f"{HUES[(x - 1) % len(HUES)]} on:face bold")
        lines = self._lines(sheet.width)
        if context.theme.pixels and sheet.height >= _ROWS_FOR_THE_LOGO and sheet.width >= 60:
            picture = logo()
            sheet.stamp((sheet.width - len(picture[0][0])) // 2, 1, picture)
            sheet = sheet.part(0, len(picture) + 2)
        widgets.show_row(sheet, lines, widgets.chosen_row(lines))
        keys = [widgets.CHOOSE, widgets.GO]
        if any(row.number == self._cursor() and not row.saved for row in self.view.tables):
            keys.append(Button("w", Phrase("watch")))
        keys += Button("s", Phrase("settings")), widgets.HELP
        tip = context.note_or(Phrase("Screen reader? Try lanplay --plain"), "dim")
        widgets.footer(area, tip, keys, [widgets.QUIT])

    def press(self, key: str) -> None:
        order, cursor = self._order(), self._cursor()
        if self._number.takes(key):
            if number := self._number.press(key, order):
                self._go(number)
            self.chosen = self._number.digits or self.chosen
            self.context.tell(self._number.prompt(), "bold")
            return
        self._number.digits = ""
        if key in ("enter", " ") or len(key) == 1:
            self._go(cursor if key in ("enter", " ") else key)
        elif (moved := order[widgets.moved(order.index(cursor), key, len(order))]) != cursor:
            self.chosen = moved

    def _go(self, key: str) -> None:
        context = self.context
        if key.isdecimal() or (key == "w" and self._cursor().isdecimal()):
            self.do(Act("watch", self._cursor()) if key == "w" else Act("open", key))
        elif key in _TABLES:
            self.do(_TABLES[key])
        elif key == "l":
            text = Phrase("Each lesson takes about two minutes.")
            context.push(Menu(context, _NEW[key], game_items(context, "learn"), text))
        elif key == "k":
            self.do(Act("keep-score"))
        elif key == "n":
            text = Phrase("What should others call you?")
            context.push(TextPrompt(context, Phrase("Your name"), text, Act("name")))
        elif key == "a":
            text = Phrase(
                "Type the address that the host's screen shows, such as 192.0.2.23:40123."
            )
            context.push(TextPrompt(context, _MISSING[key], text, Act("join")))
        elif key == "d":
            self.do(Act("doctor"))
            context.push(TextPage(context, Phrase("Why a table may be missing"), self._findings))
        elif key in ("g", "s"):
            context.push(PastGames(self) if key == "g" else SettingsScreen(context))
        elif key == "?":
            show_help(context, None)
        elif key == "q":
            quit_lanplay(context)
        else:
            self.stray(key)

    def _order(self) -> list[str]:
        invitation = ["n"] if self.view.nameless else []
        return [*invitation, *(row.number for row in self.view.tables), *_NEW, *_MISSING]

    def _cursor(self) -> str:
        if self.chosen in self._order():
            return self.chosen
        tables = sorted(self.view.tables, key=lambda row: not row.inviting)
        return tables[0].number if tables else "h"

    def _lines(self, room: int) -> list[Line]:
        view, say, cursor = self.view, self.say, self._cursor()

        def entry(key: str, line: Line) -> Line:
            label = Span(f"{key:<3}", "accent bold")
            return widgets.choice([label, *line], key == cursor, partial(self._go, key))

        def actions(named: dict[str, Phrase]) -> list[Line]:
            return [entry(key, [Span(pad(say(text), room - 5))]) for key, text in named.items()]

        rows = grid([self._cells(row) for row in view.tables], room - 5, [2, 1, 3])
        tables = [entry(row.number, line) for row, line in zip(view.tables, rows, strict=True)]
        saved = sum(row.saved for row in view.tables)
        lines: list[Line] = [[]]
        if view.nameless:
            invitation = Phrase("Choose your name: others see you as {name}", name=view.you)
            lines += *actions({"n": invitation}), []
        if saved:
            lines += heading(say(Phrase("Carry on"))), *tables[:saved], []
        looking = [Span(say(Phrase("still looking")), "dim")]
        lines.append(spread(heading(say(Phrase("Tables nearby"))), looking, room))
        waiting = NOTHING_NEARBY if self.impatient else Phrase("Looking...")
        known = [row for one in view.obstacles for row in paragraph(say(one), room, "warn", 2)]
        lines += [*tables[saved:], *known] or paragraph(say(waiting), room, "dim", indent=2)
        lines += [], heading(say(Phrase("Something new"))), *actions(_NEW), []
        address = say(Phrase("This computer is {address}", address=view.address))
        aside = [Span(address, "dim")] if view.address and room > 50 else []
        lines.append(spread(heading(say(Phrase("Table missing?"))), aside, room))
        return lines + actions(_MISSING)

    def _cells(self, row: TableRow) -> Line:
        state = Span(self.say(row.state), "good" if row.inviting else "dim")
        return [
            Span(self.say(row.name), "bold"),
            Span(row.title),
            Span(self.say(row.players)),
            state,
        ]

    def _findings(self, room: int) -> list[Line]:
        say, findings, lines = self.say, self.view.findings, list[Line]()
        if findings is None:
            return paragraph(say(CHECKING), room)
        widest = max(columns(say(level)) for level in LEVELS.values()) + 2
        for each in findings:
            level = Span(pad(say(LEVELS[each.level]), widest), _STYLES[each.level])
            lines += beside([level], say(each.text), room)
            if each.cure:
                lines += paragraph(say(each.cure), room, "accent", indent=widest)
            lines.append([])
        return lines
