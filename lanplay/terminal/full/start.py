"""The start screen: games to carry on with, tables nearby, and the ways to begin."""

from itertools import cycle

from lanplay.node.api import HostTable, JoinTable
from lanplay.terminal import listing
from lanplay.terminal.canvas import Area, Picture, from_pixels
from lanplay.terminal.full import widgets
from lanplay.terminal.full.context import Screen, ScreenContext
from lanplay.terminal.full.numbers import TypedNumber
from lanplay.terminal.spans import Button, Line, Span, heading, paragraph, spread
from lanplay.terminal.theme import HUES
from lanplay.text.english import listed
from lanplay.text.errors import LanplayError
from lanplay.text.names import read_name
from lanplay.text.width import cut, pad

_NEW = {
    "h": "Host a table for people nearby",
    "p": "Play here, with bots or by sharing this keyboard",
    "l": "Learn to play",
    "g": "Past games, wins and best turns",
}
_ROWS_FOR_THE_LOGO = 32
_LOGO = """
    .##.. ..... ..... ..... .##.. ..... .....
    ..#.. .###. ####. ####. ..#.. .###. #...#
    ..#.. ....# #...# #...# ..#.. ....# #...#
    ..#.. .#### #...# #...# ..#.. .#### #...#
    ..#.. #...# #...# ####. ..#.. #...# .####
    .###. .#### #...# #.... .###. .#### ....#
    ..... ..... ..... #.... ..... ..... .###.
"""
_MISSING = {"a": "Join by address", "d": "Find out why"}


class StartScreen(Screen):
    def __init__(self, desk: ScreenContext) -> None:
        super().__init__(desk)
        self.listing = listing.Listing()
        self.chosen = ""
        """Empty until the player moves, so that the cursor can go to a table as it appears."""
        self.impatient = False
        self._number = TypedNumber()
        desk.later(listing.PATIENCE, lambda: setattr(self, "impatient", True))

    def paint(self, area: Area) -> None:
        desk = self.desk
        names = cut(listed([person.name for person in desk.people]), area.width - 36)
        you = [Span("You are ", "", "n"), Span(names, "bold", "n")]
        widgets.header(area, "", right=[*you, Span(" (n to change)", "dim", "n")])
        for x, letter in enumerate(" lanplay "):
            area.put(1 + x, 0, letter, f"{HUES[(x - 1) % len(HUES)]} on:face bold")
        sheet = widgets.sheet(area)
        lines, cursor = self._lines(sheet.width), self._cursor()
        if desk.look.pixels and sheet.height >= _ROWS_FOR_THE_LOGO and sheet.width >= 60:
            logo = _logo()
            sheet.stamp((sheet.width - len(logo[0][0])) // 2, 1, logo)
            sheet = sheet.part(0, len(logo) + 2)
        row = next(at for at, line in enumerate(lines) if line and line[0].key == _click(cursor))
        widgets.show_row(sheet, lines, row)
        keys = [Button("↑↓", "choose", "down"), Button("Enter", "go", "enter")]
        if (table := self._tables().get(cursor)) and isinstance(table.intent, JoinTable):
            keys.append(Button("w", "watch", "w"))
        keys += Button("s", "colours and shapes", "s"), widgets.HELP
        tip = Span("Screen reader? Try lanplay --plain", "dim")
        widgets.footer(area, desk.note if desk.note.text else tip, keys, [Button("q", "quit", "q")])

    def press(self, key: str) -> None:
        desk, tables, cursor = self.desk, self._tables(), self._cursor()
        is_part_of_a_number, number = self._number.takes(key), self._number.press(key, tables)
        if is_part_of_a_number and not number:
            self.chosen = self._number.digits or self.chosen
            desk.tell(self._number.prompt(), "bold")
            return
        key = number or (cursor if key in ("enter", " ") else key.removeprefix("row:"))
        if key in tables:
            if (intent := tables[key].intent) is None:
                raise LanplayError(tables[key].state)
            desk.open(intent)
        elif key == "w" and cursor in tables:
            desk.open(JoinTable((), tables[cursor].id))
        elif key == "h":
            desk.open(HostTable(desk.people, desk.games.names[0]))
        elif key == "p":
            desk.open(listing.play_here(desk.people, desk.games.names[0]))
        elif key == "q":
            desk.quit()
        elif len(key) == 1:
            self._open_page(key)
        else:
            order = [*self._invitation(), *tables, *_NEW, *_MISSING]
            if (at := widgets.moved(order.index(cursor), key, len(order))) != order.index(cursor):
                self.chosen = order[at]

    def _open_page(self, key: str) -> None:
        from lanplay.terminal.full import dialogs, help_pages

        desk = self.desk
        if key == "n":
            desk.push(
                dialogs.TextPrompt(desk, "Your name", "What should others call you?", self._name)
            )
        elif key == "a":
            text = "Type the address that the host's screen shows, such as 192.0.2.23:40123."
            desk.push(dialogs.TextPrompt(desk, _MISSING[key], text, self._join))
        elif key == "d":
            desk.push(help_pages.Doctor(desk))
        elif key == "g":
            from lanplay.terminal.full.past import PastGames

            desk.push(PastGames(desk))
        elif key in ("?", "s", "l"):
            help_pages.open_common(desk, key, None)
        else:
            self.stray(key)

    def _name(self, text: str) -> None:
        self.desk.rename(read_name(text))

    def _join(self, address: str) -> None:
        self.desk.open(JoinTable(self.desk.people, address))

    def _tables(self) -> dict[str, listing.Row]:
        saved, nearby = self.listing.rows(self.desk.model, self.desk.people)
        return {str(row.number): row for row in saved + nearby}

    def _invitation(self) -> dict[str, str]:
        people, settings = self.desk.people, self.desk.settings
        if not listing.is_nameless(people, settings):
            return {}
        return {"n": f"Choose your name: others see you as {people[0].name}"}

    def _cursor(self) -> str:
        tables = self._tables()
        if self.chosen in (*self._invitation(), *tables, *_NEW, *_MISSING):
            return self.chosen
        inviting = [key for key, row in tables.items() if row.inviting]
        return next(iter([*inviting, *tables]), "h")

    def _lines(self, room: int) -> list[Line]:
        model, cursor = self.desk.model, self._cursor()
        saved, nearby = self.listing.rows(model, self.desk.people)

        def entry(key: str, line: Line) -> Line:
            label = Span(f"{key:<3}", "accent bold")
            return widgets.choice([label, *line], key == cursor, _click(key))

        def tables(rows: list[listing.Row]) -> list[Line]:
            return [entry(str(row.number), _columns(row, room - 5)) for row in rows]

        def actions(named: dict[str, str]) -> list[Line]:
            return [entry(key, [Span(pad(text, room - 5))]) for key, text in named.items()]

        lines: list[Line] = [[]]
        if invitation := self._invitation():
            lines += *actions(invitation), []
        if saved:
            lines += heading("Carry on"), *tables(saved), []
        lines.append(spread(heading("Tables nearby"), [Span("still looking", "dim")], room))
        waiting = listing.NOTHING_NEARBY if self.impatient else "Looking..."
        lines += tables(nearby) or paragraph(waiting, room, "dim", indent=2)
        lines += [], heading("Something new"), *actions(_NEW), []
        address = f"This computer is {model.address}" if model.address and room > 50 else ""
        lines.append(spread(heading("Table missing?"), [Span(address, "dim")], room))
        return lines + actions(_MISSING)


def _click(key: str) -> str:
    """A click on row 1 is not the first digit of 11."""
    return f"row:{key}" if key.isdecimal() else key


def _logo() -> Picture:
    """Each letter on a tile of its own."""
    blank = " ".join(["....."] * len("lanplay"))
    pixels = []
    for row in (blank, blank, *_LOGO.strip().splitlines(), blank):
        line: list[str] = []
        for letter, hue in zip(row.split(), cycle(HUES)):
            line += *(hue if dot == "#" else "face" for dot in f".{letter}."), "page"
        pixels.append(line)
    return from_pixels(pixels)


def _columns(row: listing.Row, room: int) -> Line:
    name, state = max(room // 5, 12), min(30, room - 13)
    title = 9 if room > 60 else 0
    players = max(room - name - title - state - 2, 0)
    return [
        Span(pad(row.name, name) + " ", "bold"),
        Span(pad(row.title, title)),
        Span(pad(row.players, players) + " "),
        Span(pad(row.state, state), "good" if row.inviting else "dim"),
    ]
