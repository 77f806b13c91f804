"""The score keeper: big totals, the list of turns, and a line to type the next one into."""

from collections import deque
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from lanplay.present.commands import Act, ActionId, Command, TypeMove
from lanplay.present.sheet_words import (
    SHEET_WORDS,
    as_typed,
    how_to_head_start,
    read_line,
    turn_text,
)
from lanplay.present.views import News, SheetView
from lanplay.terminal.canvas import Area
from lanplay.terminal.full import sheet_lists, widgets
from lanplay.terminal.full.confetti import Confetti
from lanplay.terminal.full.context import PageScreen, ScreenContext
from lanplay.terminal.full.dialogs import (
    Item,
    Menu,
    TextPage,
    TextPrompt,
    leave_table,
    quit_lanplay,
    show_code,
)
from lanplay.terminal.full.field import Field
from lanplay.terminal.full.table_menu import open_table_menu
from lanplay.terminal.full.totals import paint_totals
from lanplay.terminal.spans import Button, Span
from lanplay.terminal.vocabulary import Vocabulary
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, joined, plural, sentence
from lanplay.text.width import cut

_AT_THE_END = {"r": Act("rematch"), "g": Act("rematch", "other"), "v": Act("review")}
_LIST_COLUMNS = 25
_LEAST_FOR_THE_LIST = 64


class SheetScreen(PageScreen[SheetView]):
    def __init__(self, context: ScreenContext, depth: int) -> None:
        super().__init__(context, depth)
        self.field, self.confetti = Field(), Confetti(context)
        self.chosen: int | None = None
        """The number of the turn that is being corrected."""
        self._ahead: deque[str] = deque()
        """Lines that were typed while the one before was being saved."""
        self._begun_at: int | None = None
        """The turn that was due when the typing began. Another keypad may have entered it since."""
        self._was_over = self.view.result is not None

    @property
    def typing(self) -> bool:  # type: ignore[override]
        return self.view.result is None or self.chosen is not None

    def update(self) -> None:
        view = self.view
        if self.chosen is not None and self.chosen > len(view.rows):
            self.chosen = None
        if view.result and not self._was_over:
            self.confetti.throw(self.say(view.result.verdict))
        self._was_over = view.result is not None
        if self._ahead and not view.sent:
            self.context.later(0, self._catch_up)

    def hear(self, news: News) -> None:
        if news.kind == "refusal":
            self._ahead.clear()

    def paint(self, area: Area) -> None:
        view, say, result = self.view, self.say, self.view.result
        turns = plural("{n} turn", "{n} turns", len(view.rows))
        saved = [Span(say(joined([turns, Phrase("saved")], ", ")))]
        over = [Span(f" {say(Phrase('GAME OVER'))} ", widgets.BADGE)] if result else []
        widgets.header(area, say(joined([view.title, view.table], " · ")), over, saved)
        # A note may take two rows, and must not cover the line that is being typed.
        body = area.part(0, 1, rows=area.height - 5)
        if area.width >= _LEAST_FOR_THE_LIST:
            room = max(_LIST_COLUMNS, min(area.width // 3 - 1, 44))
            side = body.part(body.width - room - 1, 0, room)
            sheet_lists.paint_side(side, self.context, view, self.chosen, self._choose)
            body = body.part(0, 0, body.width - room - 1)
        seats = view.seats
        if result:
            best = {row.seat for row in result.rows if row.place == 1}
            seats = tuple(replace(seat, on_turn=at in best) for at, seat in enumerate(seats))
        paint_totals(body, seats, view.head_starts)
        self.confetti.paint(body)
        self._paint_entry(area.part(0, area.height - 4, rows=1))
        menu = Phrase("menu") if result else Phrase("undo, end, menu")
        kept = [Button("escape", menu, self._open_menu) if self.chosen is None else widgets.BACK]
        widgets.footer(area, self.context.note_or(self._advice()), self._keys(), kept)

    def press(self, key: str) -> None:
        view = self.view
        if step := widgets.scroll_step(key):
            number = max((self.chosen or view.turn) + step, 1)
            self._choose(number if number < view.turn else None)
        elif key == "escape" and (self.chosen is not None or (self.typing and self.field.text)):
            self.field, self.chosen = Field(), None
        elif key == "escape":
            self._open_menu()
        elif key == "tab":
            self.do(Act("lay", str(self.chosen or "")))
            self.field, self.chosen = Field(), None
        elif key == "?" and not (self.typing and self.field.text):
            self._help()
        elif key == widgets.PHONES.key and not (self.typing and self.field.text):
            show_code(self.context)
        elif not self.typing:
            self._press_at_the_end(key)
        elif key == "enter":
            self._enter()
        else:
            self._begin_typing()
            self.field.press(key)

    def paste(self, text: str) -> None:
        if not self.typing:
            super().paste(text)
        self._begin_typing()
        self.field.paste(text)

    def _press_at_the_end(self, key: str) -> None:
        if key in _AT_THE_END:
            self.do(_AT_THE_END[key])
        elif key == "u":
            self.do(self._act("take-back"))
        elif key == "q":
            quit_lanplay(self.context)
        else:
            self.stray(key)

    def _begin_typing(self) -> None:
        if not self.field.text:
            self._begun_at = None if self.view.sent or self._ahead else self.view.turn

    def _enter(self) -> None:
        typed, begun_at, self._begun_at = self.field.text, self._begun_at, None
        if not typed.strip():
            return
        if self.chosen is not None:
            self.do(Act("correct", str(self.chosen), turn_text(typed, self._english(typed))))
            self.chosen = None
        elif self.view.sent or self._ahead:
            self._ahead.append(typed)
        else:
            self._take(typed, begun_at)
        self.field = Field()

    def _catch_up(self) -> None:
        """After a slip, the lines behind it would count for the wrong players."""
        while self._ahead and not self.view.sent:
            typed = self._ahead.popleft()
            try:
                self._take(typed, None)
            except LanplayError as error:
                lines = joined([*self._ahead, self.field.text or None], "; ")
                left = Phrase("Not entered: {lines}.", lines=lines) if lines.args else None
                self._ahead.clear()
                self.field = Field(typed)
                raise LanplayError(joined([sentence(error.phrase), left])) from None

    def _take(self, typed: str, begun_at: int | None) -> None:
        line = self._english(typed)
        if line == "help":
            self._help()
        elif line == "quit":
            quit_lanplay(self.context)
        elif line == "leave":
            leave_table(self.context)
        elif line == "lay":
            self.do(Act("lay"))
        elif command := read_line(self.view, typed, line):
            is_turn = isinstance(command, TypeMove) and begun_at is not None
            self.do(replace(command, turn=begun_at) if is_turn else command)

    def _english(self, typed: str) -> str:
        words = self.context.games.terminal(self.view.game).words
        return Vocabulary(self.say, (*SHEET_WORDS, *words)).read(typed)[0]

    def _choose(self, number: int | None) -> None:
        """A move is put in the line to be edited. Points are quicker typed afresh."""
        if number and not self.view.rows:
            raise LanplayError(Phrase("No turn has been entered yet."))
        if self.field.text == self._offered(self.chosen):
            self.field = Field(self._offered(number))
        self.chosen = number

    def _offered(self, number: int | None) -> str:
        text = self.view.rows[number - 1].text if number else ""
        return "" if text[:1].isdecimal() else text

    def _act(self, action: ActionId) -> Command:
        return Act(action, str(self.view.moment))

    def _paint_entry(self, bar: Area) -> None:
        view, say = self.view, self.say
        if view.result and self.chosen is None:
            bar.centre(
                0, [Span(f" {cut(say(view.result.verdict), bar.width - 2)} ", widgets.BADGE)]
            )
            return
        seat = view.mover if self.chosen is None else view.rows[self.chosen - 1].turn.seat
        name = cut(say(view.seats[seat].name), bar.width // 3)
        label = Phrase("{name}'s turn", name=name)
        if self.chosen is not None:
            label = Phrase("Turn {number}, {name}", number=self.chosen, name=name)
        start = bar.put(1, 0, f" {say(label)} ", widgets.BADGE)
        self.field.paint(bar.part(start + 1, 0, bar.width - start - 2))

    def _advice(self) -> Phrase | None:
        view = self.view
        if self.chosen is not None:
            text = as_typed(view.rows[self.chosen - 1].text)
            return Phrase("It is {text}. Type what it should be, and press Enter.", text=text)
        if view.result:
            return view.result.reason
        how = Phrase("Type the points, like {examples}, and press Enter.", examples=view.examples)
        join = self.context.front.presenter.phones().join
        if join and join.cures:  # no browser has come yet
            how = Phrase(
                "Phones can open {address}, or press # for its QR code.", address=join.address
            )
        return view.latest if len(view.rows) >= len(view.seats) else joined([view.latest, how])

    def _keys(self) -> list[Button]:
        view = self.view
        if self.chosen is not None:
            return [Button("enter", Phrase("OK")), widgets.CHOOSE, Button("tab", Phrase("board"))]
        correct = [Button("↑↓", Phrase("correct"), "up")] if view.rows else []
        if view.result:
            again = Button("r", Phrase("play again")), Button("u", Phrase("undo"))
            rest = Button("v", Phrase("review")), Button("g", Phrase("other game")), widgets.QUIT
            return [*again, *correct, *rest]
        lay = [Button("tab", Phrase("board"))] if view.offer("lay") else []
        return [Button("enter", Phrase("add")), *correct, *lay, widgets.HELP]

    def _help(self) -> None:
        lines = partial(sheet_lists.help_lines, self.context, self.view)
        self.context.push(TextPage(self.context, Phrase("Help"), lines))

    def _open_menu(self) -> None:
        context, view = self.context, self.view
        starters = [
            Item(str(at), seat.name, Act("first", text=str(seat.name)))
            for at, seat in enumerate(view.seats, 1)
        ]
        head_start = TextPrompt(
            context, Phrase("Give a head start"), how_to_head_start(view), Act("head-start")
        )
        who = Menu(context, Phrase("Choose who starts"), starters)
        ways: dict[ActionId, tuple[str, Command | Callable[[], object]]] = {
            "take-back": ("u", self._act("take-back")),
            "correct": ("c", partial(self._choose, len(view.rows))),
            "lay": ("b", Act("lay")),
            "first": ("f", partial(context.push, who)),
            "head-start": ("h", partial(context.push, head_start)),
            "end": ("e", self._act("end")),
            "look-back": ("v", Act("look-back")),
        }
        items = [
            Item(key, action.label, then)
            for name, (key, then) in ways.items()
            if (action := view.offer(name)) and action.label
        ]
        open_table_menu(context, items)
