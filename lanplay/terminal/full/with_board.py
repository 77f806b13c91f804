"""What every screen with a board on it has: the game's own screen, and confetti."""

from lanplay.present.commands import Command, Submit, TypeMove
from lanplay.present.views import Description, GameView, News
from lanplay.terminal.canvas import Area
from lanplay.terminal.full.confetti import Confetti
from lanplay.terminal.full.context import PageScreen, ScreenContext
from lanplay.terminal.full.layout import GameLayout
from lanplay.text.phrase import Phrase


class ScreenWithBoard(PageScreen[GameView]):
    def __init__(self, context: ScreenContext, depth: int) -> None:
        super().__init__(context, depth)
        self.game = context.games.terminal(self.view.game)
        self.board = self.game.screen(self)
        self.confetti = Confetti(context)
        self.seen: GameView | None = None
        """The view that was last painted."""

    def do(self, command: Command) -> None:
        """A move counts only for the turn that was on the screen."""
        seen = self.seen.turn if self.seen else None
        if not isinstance(command, Submit | TypeMove) or command.turn == seen:
            super().do(command)

    def describe(self, topic: str, about: str = "") -> Description:
        return self.context.front.presenter.describe(topic, about) or Description(())

    def hear(self, news: News) -> None:
        if self is not self.context.pages[-1]:
            return
        if news.kind == "cheer":
            self.confetti.throw(self.say(news.text))
        elif news.kind == "hint":
            self.context.tell(self.hinted(news.text), "good")

    def hinted(self, why: Phrase) -> Phrase:
        return Phrase("Hint: {why}", why=why)

    def layout(self, area: Area) -> GameLayout:
        self.seen = self.view
        return GameLayout(area, self.game, self.view)

    def paint_table(self, layout: GameLayout) -> None:
        table = layout.table()
        self.board.paint_board(table)
        self.confetti.paint(table)
