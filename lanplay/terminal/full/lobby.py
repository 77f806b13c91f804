"""The lobby: who has sat down, what will be played, and how others can come."""

from collections.abc import Callable
from functools import partial

from lanplay.table.intents import AddBot, AddPerson, Choose, FreeSeat, MoveSeat, Rename, Start
from lanplay.table.view import TableView
from lanplay.terminal import words
from lanplay.terminal.canvas import Area
from lanplay.terminal.full import help_pages, widgets
from lanplay.terminal.full.chat import ChatBox
from lanplay.terminal.full.context import Screen, ScreenContext
from lanplay.terminal.full.dialogs import Item, Menu, TextPrompt, confirm
from lanplay.terminal.seating import check_rename, own_people
from lanplay.terminal.spans import Button, Line, Span, heading, paragraph
from lanplay.text.english import listed
from lanplay.text.errors import LanplayError
from lanplay.text.names import read_name
from lanplay.text.width import cut, pad


class LobbyScreen(Screen):
    table: TableView

    def __init__(self, desk: ScreenContext) -> None:
        super().__init__(desk)
        self.cursor = ""
        """The key of the row that the arrows have reached. With none, Enter starts the game."""
        self._present: list[str] = []
        self.update()

    def update(self) -> None:
        assert self.desk.model.table
        self.table = self.desk.model.table
        present = [seat.name for seat in self.table.seats if seat.away is None]
        if present != self._present and self.desk.note.style == "bad":
            self.desk.tell("")  # a refusal to start was about other players
        self._present = present

    def paint(self, area: Area) -> None:
        desk, table = self.desk, self.table
        mine = listed([seat.name for seat in table.seats if seat.mine and not seat.bot])
        role = f"You are {mine}{', the host' if table.hosting else ''}" if mine else "Watching"
        title = f"lanplay · {table.name} · {table.game.title}"
        widgets.header(area, title, right=[Span(cut(role, area.width // 2), "", "n")])
        sheet = widgets.sheet(area)
        lines = [heading("Seats"), *self._seats(sheet.width), [], *self._choices(sheet.width)]
        if invitation := words.invitation(desk.model, table):
            lines += [], *(row for text in invitation for row in paragraph(text, sheet.width))
        if sheet.width >= 76:
            lines += self._guidance(sheet.height - len(lines))
        if len(lines) < sheet.height:
            lines.insert(0, [])
        marked = (at for at, line in enumerate(lines) if line and line[0].text == "> ")
        note = desk.note if desk.note.text else Span(self._prompt(), "bold")
        if note.style == "warn":
            note = Span(f"{note.text} {self._prompt()}", "warn")
        note = widgets.show_sheet(sheet, lines, next(marked, 0), note)
        widgets.footer(area, note, self._keys(), [widgets.HELP, Button("Esc", "leave", "escape")])

    def press(self, key: str) -> None:
        desk, table = self.desk, self.table
        if key == "escape":
            self._leave(desk.browse)
        elif key == "q":
            self._leave(desk.quit)
        elif key == "n" and (own := own_people(table)):
            self._ask_name(own[0])
        elif key == "m":
            desk.push(ChatBox(desk))
        elif key in ("?", "s", "l"):
            help_pages.open_common(desk, key, table.game.name)
        elif table.hosting:
            self._host(key)
        elif key in ("enter", "b", "g"):
            raise LanplayError("Only the host can change the table or start the game.")
        else:
            self.stray(key)

    def _guidance(self, rows: int) -> list[Line]:
        """As much as fits. Being able to see the pieces comes before the rules."""
        face, look = self.desk.games.face(self.table.game.name), self.desk.look
        sample = [Span("Can you tell these apart?  ", "", "s"), *face.sample(look)]
        check: list[Line] = [[], [*sample, Span("  If not, press s.", "", "s")]]
        primer = face.primer(look)
        forms = [[], heading("How to play"), *primer, *check], [[], *primer, *check], check
        return next((form for form in forms if len(form) <= rows), [])

    def _host(self, key: str) -> None:
        act, table = self.desk.backend.act, self.table
        if key in ("enter", " ") and self.cursor in self._order()[1:]:
            key = self.cursor
        options = {str(number): name for number, name in enumerate(table.game.options, 1)}
        if key in ("enter", "start"):
            act(Start())
        elif key.startswith("seat:"):
            self._seat_menu(int(key[5:]))
        elif key == "b":
            self._seat_menu(len(table.seats))
        elif key == "x":
            others = [at for at, seat in enumerate(table.seats) if seat.bot or not seat.mine]
            chosen = int(self.cursor[5:]) if self.cursor.startswith("seat:") else None
            if chosen is None and not others:
                raise LanplayError("Choose a seat with the arrows first.")
            self._seat_menu(others[-1] if chosen is None else chosen)
        elif key == "g":
            names = self.desk.games.names
            act(Choose(game=names[(names.index(table.game.name) + 1) % len(names)]))
        elif key in options:
            act(Choose(options=table.options ^ {options[key]}))
        elif key == "h":
            act(Choose(hints=not table.hints))
        elif key == "c" and self.desk.model.port:
            act(Choose(private=table.code is None))
        else:
            self.stray(key)
            order = self._order()
            at = order.index(self.cursor) if self.cursor in order else 0
            self.cursor = order[widgets.moved(at, key, len(order))]

    def _order(self) -> list[str]:
        seats = (f"seat:{at}" for at in range(self.table.capacity))
        return ["", *seats, "g", *(key for key, *_ in self._switches())]

    def _seat_menu(self, at: int) -> None:
        desk, seats, act = self.desk, self.table.seats, self.desk.backend.act
        self.cursor = ""
        if at < len(seats):
            items = [Item("x", "Free this seat", partial(act, FreeSeat(at)))]
            if at in own_people(self.table):
                items.append(Item("n", "Change the name", partial(self._ask_name, at)))
            if at:
                items.append(Item("u", "Move up", partial(act, MoveSeat(at, at - 1))))
            if at < len(seats) - 1:
                items.append(Item("d", "Move down", partial(act, MoveSeat(at, at + 1))))
            desk.push(Menu(desk, seats[at].name, items))
        elif len(seats) >= self.table.capacity:
            raise LanplayError("Every seat is taken. Press x to free one.")
        else:
            items = [
                Item(str(number), f"{bot} bot: {text}", partial(act, AddBot(bot)))
                for number, (bot, text) in enumerate(words.BOTS.items(), 1)
            ]
            ask = "Who else will play at this keyboard?"
            entry = TextPrompt(
                desk, "Their name", ask, lambda name: act(AddPerson(read_name(name)))
            )
            items.append(Item("p", "a person, at this keyboard", partial(desk.push, entry)))
            desk.push(Menu(desk, "Who takes the seat?", items))

    def _ask_name(self, at: int) -> None:
        old = self.table.seats[at].name

        def rename(text: str) -> None:
            seat, name = check_rename(self.table, old, text)
            self.desk.backend.act(Rename(seat, name))
            if self._is_first(old):
                self.desk.rename(name)

        self.desk.push(
            TextPrompt(self.desk, "A new name", f"What should others call {old}?", rename)
        )

    def _is_first(self, name: str) -> bool:
        """Whether this is the person whose name is remembered."""
        return len(own_people(self.table)) == 1 or name == self.desk.people[0].name

    def _leave(self, way: Callable[[], None]) -> None:
        table = self.table
        if table.watching:
            way()
        elif not table.hosting:
            confirm(self.desk, "Leave?", "Your seat will be free for others.", "Leave", way)
        else:
            alone = all(seat.mine for seat in table.seats)
            text = "The game has not started." if alone else "Others are waiting at your table."
            confirm(self.desk, "Leave?", text, "Close the table", way)

    def _row(self, key: str, line: Line) -> Line:
        return widgets.choice(line, key == self.cursor, key if self.table.hosting else "")

    def _seats(self, room: int) -> list[Line]:
        table, rows, name_room = self.table, [], min(room // 2, 32)
        for at in range(table.capacity):
            if at < len(table.seats):
                seat = table.seats[at]
                you = " (you)" if seat.mine and not seat.bot else ""
                name = Span(pad(cut(seat.name, name_room - 7) + you, name_room), "bold")
                state = Span(words.presence(seat), "good")
                if at in own_people(table)[:1]:
                    state = Span("here; n changes your name", "good", "n")
                elif seat.away is not None:
                    state = Span(f"away {words.clock(seat.away)}, seat kept", "warn")
            else:
                name = Span(pad("free", name_room), "dim")
                offered = table.hosting and at == len(table.seats)
                state = Span("b seats a bot, or a person here" if offered else "", "dim")
            rows.append(self._row(f"seat:{at}", [Span("   "), name, state]))
        return rows

    def _switches(self) -> list[tuple[str, bool, str, str]]:
        table = self.table
        switches = [
            (str(number), name in table.options, name, text)
            for number, (name, text) in enumerate(table.game.options.items(), 1)
        ]
        switches.append(("h", table.hints, "hints", "Anyone may ask for a hint, and all are told."))
        if self.desk.model.port and table.hosting:
            text = "Only those who have the code may sit down or watch."
            switches.append(("c", table.code is not None, "ask for a code", text))
        return switches

    def _choices(self, room: int) -> list[Line]:
        table = self.table

        def key(letter: str) -> Span:
            return Span(f"{letter if table.hosting else '':<3}", "accent bold")

        titles = [self.desk.games.game(name).title for name in self.desk.games.names]
        games = [
            Span(f"[{title}]", widgets.BADGE) if title == table.game.title else Span(f" {title} ")
            for title in titles
            if table.hosting or title == table.game.title
        ]
        rows = [heading("Game"), self._row("g", [key("g"), *games])]
        rows += paragraph(table.game.summary, room, "dim", indent=5)
        for letter, on, name, text in self._switches():
            label = Span(f"[{'x' if on else ' '}] {name:<16}", "bold" if on else "")
            rows.append(self._row(letter, [key(letter), label, Span(cut(text, room - 25), "dim")]))
        return rows

    def _prompt(self) -> str:
        table = self.table
        if table.hosting and self.cursor:
            return "Enter changes this row."
        ready = len(table.seats) in table.game.seats and all(s.away is None for s in table.seats)
        if table.hosting and ready:
            return "Press Enter to start" + (", or wait for more." if self.desk.model.port else ".")
        return words.waiting(table)

    def _keys(self) -> list[Button]:
        table = self.table
        keys = [Button("m", "message", "m")] if self.desk.model.port and not table.watching else []
        keys += Button("l", "learn to play", "l"), Button("s", "colours", "s")
        if not table.hosting:
            return keys
        start = Button("Enter", "change", "enter")
        if self.cursor not in self._order()[1:]:
            start = Button("Enter", "start", "start")
        return [start, Button("b", "bot", "b"), Button("x", "free a seat", "x"), *keys]
