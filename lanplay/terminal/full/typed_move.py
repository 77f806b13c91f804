"""Typing a move, with completion, in the two rows under the board."""

from functools import partial
from os.path import commonprefix

from lanplay.present.commands import Act, Command, Submit, TypeMove, Undo
from lanplay.terminal.canvas import Area
from lanplay.terminal.full import widgets
from lanplay.terminal.full.dialogs import TypingBox
from lanplay.terminal.full.field import Field
from lanplay.terminal.full.with_board import ScreenWithBoard
from lanplay.terminal.spans import Button, Span, buttons, width
from lanplay.terminal.vocabulary import Vocabulary
from lanplay.text.phrase import Phrase
from lanplay.text.typed import fold


def completions(plays: list[list[str]], text: str) -> list[str]:
    """The words that could come next in a legal play, in an order that gives no advice."""
    *whole, begun = fold(text + "x")[:-1].split(" ")
    fitting = [play for play in plays if set(whole) <= set(play)]
    words = sorted({word for play in fitting for word in play} - set(whole))
    return [w for w in words if w.startswith(begun)] or [w for w in words if begun in w]


class TypedMove(TypingBox):
    def __init__(self, page: ScreenWithBoard) -> None:
        super().__init__(page.context)
        self.page, self.field = page, Field()
        self._plays: tuple[int, list[list[str]]] = -1, []

    def paint(self, area: Area) -> None:
        area.part(0, area.height - 2, ground="on:page")
        widgets.footer(area, self.context.note, [])
        x = 3
        for word in () if self.context.note.text else self._completions():
            if x + len(word) + 3 > area.width:  # half a move would read as another move
                area.put(x, area.height - 2, "…", "dim")
                break
            x = area.put(x, area.height - 2, word, "dim", partial(self._complete, [word])) + 2
        keys = [Button("tab", Phrase("complete")), Button("enter", Phrase("play")), widgets.BACK]
        hints = [Span("  "), *buttons(keys if area.width >= 76 else keys[-1:], self.say), Span(" ")]
        bar = area.part(0, area.height - 1, ground="on:panel")
        self.field.paint(bar.part(1, 0, bar.width - width(hints) - 1))
        bar.line(bar.width - width(hints), 0, hints)

    def press(self, key: str) -> None:
        if key == "escape" or (key in ("enter", "backspace") and not self.field.text):
            self.context.close(self)
        elif key == "enter":
            self._enter()
        elif key == "tab":
            self._complete(self._completions())
        else:
            self.field.press(key)

    def _completions(self) -> list[str]:
        if self._plays[0] != self.page.view.moment:
            plays = self.page.describe("plays").choices
            self._plays = self.page.view.moment, [play.split() for play in plays]
        return completions(self._plays[1], self.field.text)

    def _complete(self, words: list[str]) -> None:
        head, space, begun = self.field.text.rpartition(" ")
        word = f"{words[0]} " if len(words) == 1 else commonprefix(words)  # noqa: RUF071
        if len(word) >= len(begun):
            self.field = Field(head + space + word)

    def _enter(self) -> None:
        page, turn = self.page, self.page.view.turn
        line, rest = Vocabulary(self.say, page.game.words).read(self.field.text)
        named: dict[str, Command] = {"undo": Undo(), "done": Submit(turn), "hint": Act("hint")}
        if line.partition(" ")[0] == "say":
            page.do(Act("chat", text=rest))
        elif line in ("help", "quit"):
            page.press("?" if line == "help" else "q")
        else:
            page.do(named.get(line, TypeMove(turn, line)))
        self.context.close(self)
