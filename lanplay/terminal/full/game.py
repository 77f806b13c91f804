"""A game in progress."""

from lanplay.present.commands import Act
from lanplay.terminal.canvas import Area
from lanplay.terminal.full import chat, company, widgets
from lanplay.terminal.full.at_table import TableScreen
from lanplay.terminal.full.context import ScreenContext
from lanplay.terminal.full.dialogs import Item
from lanplay.terminal.full.parting import parting_item
from lanplay.terminal.full.typed_move import TypedMove
from lanplay.terminal.spans import Button, Line, Span, paragraph
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, joined


class GameScreen(TableScreen):
    def __init__(self, context: ScreenContext, depth: int) -> None:
        super().__init__(context, depth)
        self._moment = self._calls = 0

    def update(self) -> None:
        context, view = self.context, self.view
        begun = view.moment != self._moment
        if begun and context.note.style != "warn":  # a refusal or a hint was about the turn before
            context.tell(None)
        context.ring |= view.calls != self._calls
        self._moment, self._calls = view.moment, view.calls

    def paint(self, area: Area) -> None:
        context, view, layout = self.context, self.view, self.layout(area)
        turn = [*self._whose_turn(layout.name(view.mover, 16)), *self.clock()]
        widgets.header(area, self.title(), turn, layout.bag("u"))
        self.paint_questions(layout)
        if view.banner:
            layout.announce(view.banner, style="face on:spot bold")
        self.paint_table(layout)
        side = layout.players()
        used = self._paint_curtain(side) if view.curtain else self.board.paint_panel(side)
        side = layout.terms(side.part(0, used + 1 if used else 0))
        side = company.paint_watchers(side, view.company)
        layout.last_moves(chat.paint_latest(side, context, view))
        told = view.waiting or self.board.prompt()
        if view.curtain:
            told = Phrase("Pass the keyboard to {name}, who presses Space.", name=self._mover())
        prompt = Span(self.say(told) if told else "", "bold" if view.my_turn else "")
        if layout.news_row:
            rows = paragraph(layout.latest(), area.width - 2, "dim")
            top = layout.news_row + 1 - len(rows)
            area.part(0, top, rows=len(rows), ground="on:page").lines(1, 0, rows)
        elif not told:
            prompt = Span(layout.latest())
        kept = [widgets.HELP, self.menu_button()]
        widgets.footer(area, layout.beside(prompt, context.note), self._keys(), kept)

    def press(self, key: str) -> None:
        view = self.view
        if self.answers(key):
            return
        if view.curtain and key == "enter":  # which the last player may have pressed twice
            raise LanplayError(
                Phrase("Press Space when only {name} is looking.", name=self._mover())
            )
        if view.curtain and key == " ":
            self.do(Act("lift-curtain"))
        elif self.board.takes(key):
            self.board.press(key)
        elif key == "h":
            self._ask_for_a_hint()
        elif key == "/" and not view.watching:
            self._type_a_move()
        elif key == "v":
            self.do(Act("look-back"))
        elif key == "q":
            self.context.tell(
                Phrase("To leave, press Esc for the menu, or Ctrl-C. The game is saved.")
            )
        else:
            super().press(key)

    def menu_items(self) -> list[Item]:
        items = [Item("v", Phrase("Look back"), Act("look-back"))]
        if not self.view.no_unseen:
            items.append(Item("u", Phrase("Pieces not yet seen"), self.show_unseen))
        if self.view.my_turn:
            items.append(Item("/", Phrase("Type a move"), self._type_a_move))
        if self.view.offer("hint"):
            items.append(Item("h", Phrase("Hint"), self._ask_for_a_hint))
        if self.board.takes("z"):
            items.append(Item("z", Phrase("Zoom"), lambda: self.board.press("z")))
        if not self.view.watching:
            items.append(parting_item(self.context, self.view))
        return items

    def _type_a_move(self) -> None:
        self.context.push(TypedMove(self))

    def _ask_for_a_hint(self) -> None:
        self.do(Act("hint"))
        self.context.tell(Phrase("Thinking of a hint..."))

    def _mover(self) -> str:
        return self.say(self.view.seats[self.view.mover].name)

    def _whose_turn(self, name: str) -> Line:
        view = self.view
        if not (view.my_turn or view.curtain):
            turn = Phrase("{name}'s turn", name=name)
            turn = Phrase("Watching: {turn}", turn=turn) if view.watching else turn
            return [Span(self.say(turn))]
        turn = joined([Phrase("YOUR TURN"), name if view.shared else None], ", ")
        badge = Span(f" {self.say(turn)} ", widgets.BADGE)
        role = self.game.role(view.seats[view.mover].role, self.context.theme)
        return [badge, Span(" "), *role] if role else [badge]

    def _paint_curtain(self, area: Area) -> int:
        only = Phrase("Only {name} may look now. Press Space or click here.", name=self._mover())
        text = self.say(only)
        lines = [[], *paragraph(text, area.width - 2), []] if area.height > 1 else [[Span(text)]]
        curtain = area.part(0, 0, rows=len(lines), ground=widgets.BADGE)
        curtain.lines(1, 0, lines)
        curtain.target(0, 0, curtain.width, curtain.height, Act("lift-curtain"))
        return len(lines)

    def _keys(self) -> list[Button]:
        view, keys = self.view, []
        if view.curtain:
            return [Button(" ", Phrase("show my pieces"))]
        keys += company.buttons(view)
        if view.offer("hint"):
            keys.append(Button("h", Phrase("hint")))
        if not view.simple:
            if view.my_turn:
                keys.append(Button("/", Phrase("type")))
            keys.append(Button("v", Phrase("look back")))
            if view.offer("chat"):
                keys.append(chat.MESSAGE)
            if not view.no_unseen:
                keys.append(Button("u", Phrase("unseen")))
            keys.append(widgets.PHONES)
        return self.board.buttons() + [each for each in keys if not self.board.takes(each.key)]
