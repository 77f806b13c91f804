"""What the game and its end have in common: the table's questions, chat, and the menu."""

from collections.abc import Iterator
from functools import partial

from lanplay.present.commands import Act, ActionId
from lanplay.present.views import ClockView
from lanplay.terminal.full import company
from lanplay.terminal.full.chat import open_chat
from lanplay.terminal.full.dialogs import Item, TextPage, show_code
from lanplay.terminal.full.help_pages import show_help
from lanplay.terminal.full.layout import GameLayout
from lanplay.terminal.full.table_menu import open_table_menu
from lanplay.terminal.full.widgets import PHONES
from lanplay.terminal.full.with_board import ScreenWithBoard
from lanplay.terminal.spans import Button, Line, Span, flow
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, joined

_IN_THE_MENU: dict[str, ActionId] = {"t": "take-back", "b": "stand-in", "j": "join-line"}


class TableScreen(ScreenWithBoard):
    _clock_ends: tuple[ClockView | None, float] = None, 0.0
    _is_ticking = False

    def title(self) -> str:
        return self.say(joined([self.view.title, self.view.table], " · "))

    def clock(self) -> Line:
        """The time left for this turn, if the table has a clock. It repaints every second."""
        clock, context = self.view.clock, self.context
        if clock is None:
            return []
        if clock is not self._clock_ends[0]:
            self._clock_ends = clock, context.clock() + clock.left
        left = max(round(self._clock_ends[1] - context.clock()), 0)
        if left and not self._is_ticking:
            self._is_ticking = True
            context.later(1, partial(setattr, self, "_is_ticking", False))
        return [Span(" "), Span(f"{left // 60}:{left % 60:02}", "" if left else "warn bold")]

    def menu_button(self) -> Button:
        return Button("escape", Phrase("menu"), self.open_menu)

    def paint_questions(self, layout: GameLayout) -> None:
        """Questions take no keys but y and n, so that one cannot be answered by a stray Enter."""
        view = self.view
        if question := view.question:
            keys: list[Line] = []
            for key, action, label in self._answers():
                answer = f" {key}  {self.say(label)} "
                keys.append([Span(answer, "white on:face", Act(action, question.id)), Span(" ")])
            if keys and self.above:  # a box on top has the keyboard
                keys = [[Span(self.say(Phrase("Press Esc to answer.")), "bold")]]
            layout.announce(question.text, flow(keys, layout.board.width - 1))
        for text in view.held_up:
            layout.announce(text, style="face on:spot")

    def answers(self, key: str) -> bool:
        """Takes y or n, before the board can, for the question that is on the screen."""
        for letter, action, _ in self._answers():
            if key == letter:
                if self.seen and self.seen.question == self.view.question:
                    self.do(Act(action))
                return True
        return False

    def press(self, key: str) -> None:
        context = self.context
        if key == "m":
            open_chat(context, self.view)
        elif company.takes(self.view, key):
            company.press(context, self.view, key)
        elif key == "u":
            self.show_unseen()
        elif key == "?":
            show_help(context, self.view.game, self.view.party)
        elif key == PHONES.key:
            show_code(context)
        elif key in ("escape", "tab"):
            self.open_menu()
        else:
            self.stray(key)

    def show_unseen(self) -> None:
        context, title = self.context, Phrase("Not yet seen")
        if self.view.no_unseen:
            raise LanplayError(self.view.no_unseen)
        context.push(TextPage(context, title, lambda _: self.game.unseen(self.view, context.theme)))

    def menu_items(self) -> list[Item]:
        return []

    def open_menu(self) -> None:
        context, view, items = self.context, self.view, self.menu_items()
        if (chat := view.offer("chat")) and chat.label:
            items.append(Item("m", chat.label, partial(open_chat, context, view)))
        items += company.menu_items(context, view)
        for key, name in _IN_THE_MENU.items():
            if (action := view.offer(name)) and action.label:
                items.append(Item(key, action.label, Act(name, str(view.moment))))
        notes = [*view.terms, *([view.code] if view.code else [])]
        open_table_menu(context, items, joined(notes) if notes else None, not view.watching)

    def _answers(self) -> Iterator[tuple[str, ActionId, Phrase]]:
        question = self.view.question
        if question and question.yes:
            yield "y", "yes", question.yes
        if question and question.no:
            yield "n", "no", question.no
