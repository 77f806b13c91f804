"""Typing a move, with completion, in the two rows under the board."""

from collections.abc import Callable
from itertools import takewhile

from lanplay.engine.game import AnyGame
from lanplay.table.intents import Say
from lanplay.terminal.canvas import Area
from lanplay.terminal.face import Stage
from lanplay.terminal.full import widgets
from lanplay.terminal.full.context import Screen, ScreenContext
from lanplay.terminal.full.field import Field
from lanplay.terminal.spans import Button, Span, buttons, width
from lanplay.text.typed import clean, fold

_AS_KEYS = {"undo": "backspace", "done": "enter", "hint": "hint", "help": "?", "quit": "menu"}


def completions(plays: list[list[str]], text: str) -> list[str]:
    """The words that could come next in a legal play, in an order that gives no advice."""
    *whole, begun = fold(text + "x")[:-1].split(" ")
    fitting = [play for play in plays if set(whole) <= set(play)]
    words = sorted({word for play in fitting for word in play} - set(whole))
    return [w for w in words if w.startswith(begun)] or [w for w in words if begun in w]


class TypedMove(Screen):
    floats = typing = True

    def __init__(
        self,
        desk: ScreenContext,
        game: AnyGame,
        stage: Stage,
        commit: Callable[[str], None],
        press: Callable[[str], None],
    ) -> None:
        super().__init__(desk)
        self.game, self.stage, self.commit, self.press_beneath = game, stage, commit, press
        self.field = Field()
        self.update()

    def update(self) -> None:
        scene = self.stage.scene
        plays = self.game.plays(scene.view) if scene.my_turn else []
        self.plays = [self.game.write_move(move).split() for move, _ in plays]

    def paint(self, area: Area) -> None:
        area.part(0, area.height - 2, ground="on:page")
        keys = [Button("Tab", "complete", "tab"), Button("Enter", "play", "enter"), widgets.BACK]
        offered = completions(self.plays, self.field.text)
        widgets.footer(area, self.desk.note, [])
        if not self.desk.note.text:
            x = 3
            for word in offered:
                if x + len(word) + 3 > area.width:  # half a move would read as another move
                    area.put(x, area.height - 2, "…", "dim")
                    break
                x = area.put(x, area.height - 2, word, "dim", f"word:{word}") + 2
        hints = [Span("  "), *buttons(keys if area.width >= 76 else keys[-1:]), Span(" ")]
        bar = area.part(0, area.height - 1, ground="on:panel")
        self.field.paint(bar.part(1, 0, bar.width - width(hints) - 1))
        bar.line(bar.width - width(hints), 0, hints)

    def press(self, key: str) -> None:
        text = self.field.text
        if key == "escape" or (key in ("enter", "backspace") and not text):
            self.desk.close(self)
        elif key == "enter":
            self._enter(clean(text))
        elif key == "tab" or key.startswith("word:"):
            words = completions(self.plays, text) if key == "tab" else [key[5:]]
            head, begun = text[: text.rfind(" ") + 1], text[text.rfind(" ") + 1 :]
            shared = takewhile(lambda each: len(set(each)) == 1, zip(*words, strict=False))
            word = "".join(each[0] for each in shared) + " " * (len(words) == 1)
            if len(word) >= len(begun):
                self.field = Field(head + word)
        else:
            self.field.press(key)

    def _enter(self, text: str) -> None:
        first, _, rest = text.partition(" ")
        if fold(first) == "say":
            self.desk.backend.act(Say(rest))
        elif fold(text) in _AS_KEYS:
            self.press_beneath(_AS_KEYS[fold(text)])
        else:
            self.commit(self.stage.read(text))
        self.desk.close(self)
