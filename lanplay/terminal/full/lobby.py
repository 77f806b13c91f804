"""The lobby: who has sat down, what will be played, and how others can come."""

from functools import partial

from lanplay.present.commands import Act
from lanplay.present.views import LobbyView
from lanplay.terminal.canvas import Area
from lanplay.terminal.full import chat, company, seat_menus, widgets
from lanplay.terminal.full.context import PageScreen, ScreenContext
from lanplay.terminal.full.dialogs import (
    leave_table,
    quit_lanplay,
    show_code,
)
from lanplay.terminal.full.help_pages import show_help
from lanplay.terminal.full.settings import SettingsScreen
from lanplay.terminal.spans import (
    Button,
    Line,
    Span,
    beside,
    buttons,
    flow,
    grid,
    heading,
    paragraph,
    spread,
)
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, joined, listed
from lanplay.text.width import columns, cut, pad

_SWITCH_KEYS = {"hints": "h", "no-help": "0", "clock": "k", "code": "c"}
_KEYS = {"enter": Act("start"), "g": Act("game"), "l": Act("learn"), "+": Act("suggest")}


class LobbyScreen(PageScreen[LobbyView]):
    def __init__(self, context: ScreenContext, depth: int) -> None:
        super().__init__(context, depth)
        self.cursor: int | str = ""
        """The seat or the key of the row that the arrows have reached. With none, Enter starts."""
        self._scroll = 0
        """For a guest, who has no rows to choose."""
        self._waiting = self.view.waiting

    def update(self) -> None:
        if self.view.waiting != self._waiting and self.context.note.style == "bad":
            self.context.tell(None)  # a refusal to start was about other players
        self._waiting = self.view.waiting

    def paint(self, area: Area) -> None:
        view, say, sheet = self.view, self.say, widgets.sheet(area)
        names = listed([seat.name for seat in view.seats if seat.is_you])
        role = Phrase("You are {names}", names=names) if view.offer("name") else Phrase("Watching")
        if view.party:
            role = Phrase("Party")
        elif view.hosting:
            role = Phrase("You are {names}, the host", names=names)
        you = Span(cut(say(role), area.width // 2), "", "" if view.party else "n")
        widgets.header(area, say(joined([view.table, view.title], " · ")), right=[you])
        phones = Button(widgets.PHONES.key, Phrase("QR code for phones and TVs"))
        offer = buttons([phones], say) if view.networked else []
        title = spread(heading(say(Phrase("Seats"))), offer, sheet.width)
        seats = [title, *self._seats(sheet.width), *self._head_starts(sheet.width)]
        seats += company.watchers(view.company, sheet.width, say)
        choices = [[], *self._choices(sheet.width)]
        invitation = [
            row
            for texts, style in ((view.obstacles, "warn bold"), (view.invitation, ""))
            for text in texts
            for row in paragraph(say(text), sheet.width, style)
        ]
        lines = [*seats, *choices, [], *invitation] if invitation else [*seats, *choices]
        if invitation and len(lines) > sheet.height:  # the arrows never go below the last choice
            lines = [*seats, [], *invitation, *choices]
        self._scroll = max(min(self._scroll, len(lines) - sheet.height), 0)
        if sheet.width >= 76:
            lines += self._guidance(sheet.width, sheet.height - len(lines))
        if len(lines) < sheet.height:
            lines.insert(0, [])
        row = widgets.chosen_row(lines, self._scroll + sheet.height - 2)
        note = widgets.show_sheet(sheet, lines, row, self.note())
        widgets.footer(area, note, self._keys(), [widgets.HELP, self.way_out()])

    def note(self) -> Span:
        note = self.context.note_or(self._prompt(), "bold")
        if note.style == "warn":
            return Span(self.say(joined([note.text, self._prompt()])), "warn")
        return note

    def way_out(self) -> Button:
        return Button("escape", Phrase("leave"))

    def press(self, key: str) -> None:
        context, view, order = self.context, self.view, self._order()
        row = self.cursor if key in ("enter", " ") and self.cursor in order[1:] else key
        if isinstance(row, int):
            self._seat_menu(row)
        elif row == "-" and view.hosting and view.awaited:
            seat_menus.open_awaited(context, view)
        elif row in (acts := {**_KEYS, **self._switches()}):
            self.do(acts[row])
        elif key in ("escape", "q"):
            (quit_lanplay if key == "q" else leave_table)(context, view.offer("leave"))
        elif key == widgets.PHONES.key:
            show_code(context)
        elif key == "b":
            self._seat_menu(len(view.seats))
        elif key == "x" and view.hosting:
            if not view.seats:
                raise LanplayError(Phrase("No one has sat down yet."))
            others = [at for at, seat in enumerate(view.seats) if not seat.is_you] or [0]
            self._seat_menu(self.cursor if isinstance(self.cursor, int) else others[-1])
        elif key == "n" and view.offer("name"):
            own = next(at for at, seat in enumerate(view.seats) if seat.is_you)
            seat_menus.ask_name(context, view, own)
        elif key == "w" and view.offer("next-seat"):
            company.press(context, view, key)
        elif key == "m":
            chat.open_chat(context, view)
        elif key == "s":
            context.push(SettingsScreen(context))
        elif key == "?":
            show_help(context, view.game, view.party)
        else:
            self.stray(key)
            self._scroll += 0 if view.hosting else widgets.scroll_step(key)
            at = order.index(self.cursor) if self.cursor in order else 0
            self.cursor = order[widgets.moved(at, key, len(order))]

    def _switches(self) -> dict[str, Act]:
        each = enumerate(self.view.switches, 1)
        return {_SWITCH_KEYS.get(one.id, str(at)): Act("switch", one.id) for at, one in each}

    def _order(self) -> list[int | str]:
        view = self.view
        extras = ["-"] * bool(view.awaited) + ["+"] * bool(view.offer("suggest"))
        rows: list[int | str] = ["", *range(view.capacity), *extras, "g", *self._switches()]
        return rows if view.hosting else rows[:1]

    def _seat_menu(self, at: int) -> None:
        self.cursor = ""
        seat_menus.open_seat(self.context, self.view, at)

    def _seats(self, room: int) -> list[Line]:
        view, say, rows = self.view, self.say, list[Line]()
        for seat in view.seats:
            state = Span(say(seat.presence or joined([])), "good")
            if seat.is_you and not any(row[1].press for row in rows):
                state = Span(say(Phrase("here; n changes your name")), "good", "n")
            elif seat.away is not None:
                state = Span(
                    say(Phrase("{away}, seat kept", away=widgets.away_for(seat.away))), "warn"
                )
            if seat.terms and seat.away is None and room >= 60:
                state = Span(say(seat.terms), "accent")
            rows.append(
                [
                    Span(
                        say(joined([seat.name, Phrase("(you)") if seat.is_you else None])), "bold"
                    ),
                    state,
                ]
            )
        for at in range(len(rows), view.capacity):
            offer = joined([])
            if view.hosting and at == len(view.seats):
                offer = Phrase("b seats a bot, or a person here")
                offer = Phrase("b seats a bot") if view.party else offer
            rows.append(
                [Span(pad(say(Phrase("free")), min(room // 3, 24)), "dim"), Span(say(offer), "dim")]
            )
        return [
            widgets.choice(
                [Span("   "), *row],
                at == self.cursor,
                partial(self._seat_menu, at) if view.hosting else "",
            )
            for at, row in enumerate(grid(rows, room - 5, [1, 0] if room < 60 else [0]))
        ]

    def _head_starts(self, room: int) -> list[Line]:
        """And each seat's terms, if there was no room for them beside its name."""
        view, say, suggestion = self.view, self.say, self.view.offer("suggest")
        told = {
            "": joined(view.terms if room < 60 else ()),
            "-": joined(text for _, text in view.awaited),
            "+": suggestion.label if suggestion else None,
        }
        lines: list[Line] = []
        for key, text in told.items():
            if text and (words := say(text)):
                press = key if view.hosting else ""
                rows = beside([Span(f"{press:<3}", "accent bold")], words, room - 2, "accent")
                lines += widgets.choices(rows, 0, bool(key) and key == self.cursor, press)
        return lines

    def _choices(self, room: int) -> list[Line]:
        view, say, games = self.view, self.say, self.context.games

        def row(key: str, label: Line, text: str = "") -> list[Line]:
            label = [Span(f"{key if view.hosting else '':<3}", "accent bold"), *label]
            rows = beside(label, text, room - 2, "dim") if text and room >= 60 else [label]
            return widgets.choices(rows, 0, key == self.cursor, key if view.hosting else "")

        chips = [
            Span(f"[{view.title}]", widgets.BADGE)
            if name == view.game
            else Span(f" {games.game(name).title} ", "", Act("game", name))
            for name in (games.names if view.hosting else [view.game])
        ]
        lines = [
            heading(say(Phrase("Game"))),
            *row("g", chips),
            *paragraph(say(view.summary), room, "dim", indent=5),
        ]
        widest = max((columns(say(switch.label)) for switch in view.switches), default=0)
        for key, switch in zip(self._switches(), view.switches, strict=True):
            label = f"[{'x' if switch.on else ' '}] {pad(say(switch.label), widest + 2)}"
            lines += row(
                key, [Span(label, "bold" if switch.on else "")], say(switch.refused or switch.text)
            )
        return lines

    def _guidance(self, room: int, rows: int) -> list[Line]:
        """As much as fits. Being able to see the pieces comes before the rules."""
        game, theme, say = self.context.games.terminal(self.view.game), self.context.theme, self.say
        ask, cure = Phrase("Can you tell these apart?"), Phrase("If not, press s.")
        asked = [Span(say(ask), "", "s")], game.sample(theme), [Span(say(cure), "", "s")]
        check = [[], *flow(asked, room)]
        primer = game.primer(theme)
        title = heading(say(Phrase("How to play")))
        forms = [[], title, *primer, *check], [[], *primer, *check], check
        return next((form for form in forms if len(form) <= rows), [])

    def _prompt(self) -> Phrase | None:
        view = self.view
        if view.hosting and self.cursor != "":
            return Phrase("Enter changes this row.")
        if not (view.hosting and view.ready):
            return view.waiting
        if view.party and any(not seat.bot for seat in view.seats):
            return Phrase("Start on the first phone, or press Enter here.")
        if view.networked:
            return Phrase("Press Enter to start, or wait for more.")
        return Phrase("Press Enter to start.")

    def _keys(self) -> list[Button]:
        view = self.view
        keys = (
            [chat.MESSAGE]
            if (view.networked or view.offer("next-seat")) and view.offer("chat")
            else []
        )
        keys += company.buttons(view)
        keys += Button("l", Phrase("learn to play")), Button("s", Phrase("settings"))
        if not view.hosting:
            return keys
        start = Button("enter", Phrase("start") if self.cursor == "" else Phrase("change"))
        return [start, Button("b", Phrase("bot")), Button("x", Phrase("free a seat")), *keys]
