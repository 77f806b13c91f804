"""What every mode with a board has: the game's own dialogue."""

from collections.abc import Sequence

from lanplay.present.views import Description, GameView, News
from lanplay.terminal.plain.context import Mode, PlainContext
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, joined


class ModeWithBoard(Mode[GameView]):
    def __init__(self, context: PlainContext, depth: int) -> None:
        super().__init__(context, depth)
        games = context.front.launch.games
        name = self.view.game
        self.game, self.layout = games.terminal(name), games.presenter(name).layout
        self.words, self.dialogue = self.game.words, self.game.dialogue(self)
        self.last: Sequence[Phrase | None] = ()
        """What "again" repeats."""

    def describe(self, topic: str, about: str = "") -> Description:
        return self.context.presenter.describe(topic, about, self._depth) or Description(())

    def tell(self, *lines: Phrase | None) -> None:
        self.last = lines
        self.say(*lines)

    def hear(self, news: News) -> None:
        if news.kind == "hint":
            hint = Phrase("Hint: {why}", why=joined([news.detail, news.text]))
            self.tell(joined([hint, Phrase('Say "done" to play it.')]))

    def answer(self, line: str) -> Sequence[Phrase] | None:
        """To a question that costs no turn; else None."""
        if line in ("rules", "score", "last", "history"):
            return self.describe(line).lines
        return self.dialogue.answer(line)

    def play(self, line: str) -> bool:
        if why_not := self.view.cannot_move:
            raise LanplayError(joined([why_not, Phrase('Say "help" for what you can do now.')]))
        if lines := self.dialogue.play(line):
            self.tell(*lines)
        return lines is not None
