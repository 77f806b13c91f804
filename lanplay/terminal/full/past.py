"""Saved games, to step through or carry on with, and each player's wins and best turn."""

from functools import partial

from msgspec.structs import astuple

from lanplay.present.commands import Act, ActionId
from lanplay.present.saved import rivalry_told
from lanplay.present.views import SavedRow, StartView
from lanplay.terminal.canvas import Area
from lanplay.terminal.full import widgets
from lanplay.terminal.full.context import PageScreen, Screen
from lanplay.terminal.full.dialogs import Item, Menu
from lanplay.terminal.spans import Button, Line, Span, grid, heading, paragraph
from lanplay.text.phrase import Phrase, joined

TALLY_ROWS = 6
_KEYS: dict[str, ActionId] = {"enter": "replay", " ": "replay", "c": "resume", "f": "forget"}
_KEYS |= {"v": "review", "delete": "forget"}


class PastGames(Screen):
    def __init__(self, start: PageScreen[StartView]) -> None:
        super().__init__(start.context)
        self.start, self.at = start, 0

    def paint(self, area: Area) -> None:
        say, sheet, games = self.say, widgets.sheet(area), self.start.view.past
        self.at = max(min(self.at, len(games) - 1), 0)
        widgets.header(area, say(Phrase("Past games")))
        title = Phrase("Games") if games else Phrase("No game has been played here yet.")
        lines = [[], *self._tallies(sheet), *self._rivalries(sheet), heading(say(title))]
        rows = [self._cells(game) for game in games]
        row = len(lines) + self.at
        for at, line in enumerate(grid(rows, sheet.width - 2, [2, 0])):
            lines.append(widgets.choice(line, at == self.at, partial(self._act, "replay", at)))
        widgets.show_row(sheet, lines, row)
        keys, about = [], None
        if games:
            game = games[self.at]
            again = Phrase("back to the table") if game.finished else Phrase("carry on")
            keys = [Button("enter", Phrase("step through")), Button("c", again)]
            keys[1:1] = [Button("v", Phrase("review"))] if game.finished else []
            keys += Button("r", Phrase("ratings")), Button("p", Phrase("puzzles"))
            keys += Button("f", Phrase("forget")), widgets.CHOOSE
            about = joined([Phrase("Game {id}", id=game.id), game.when, game.scores], " · ")
        widgets.footer(area, self.context.note_or(about, "dim"), keys, [widgets.BACK])

    def press(self, key: str) -> None:
        if key in ("escape", "q"):
            self.context.close(self)
        elif key in ("r", "p"):
            self.context.do(Act("ratings" if key == "r" else "puzzles"))
        elif key in _KEYS:
            self._act(_KEYS[key], self.at)
        else:
            self.stray(key)
            self.at = widgets.moved(self.at, key, len(self.start.view.past))

    def _act(self, action: ActionId, at: int) -> None:
        self.at = at
        self.context.do(Act(action, str(at + 1)))
        question = self.start.view.question
        if action == "forget" and question and question.yes and question.no:
            items = [Item("n", question.no, Act("no")), Item("y", question.yes, Act("yes"))]
            self.context.push(Menu(self.context, Phrase("Past games"), items, question.text))

    def _cells(self, game: SavedRow) -> Line:
        say, when = self.say, game.when if game.finished else Phrase("unfinished")
        named = Span(say(game.name), "bold"), Span(game.title)
        return [*named, Span(say(game.scores)), Span(say(when), "dim")]

    def _rivalries(self, sheet: Area) -> list[Line]:
        """Those who have met most, as many as leave room for the games."""
        pairs = self.start.view.rivalries[: max(sheet.height // 6, 1)]
        rows = [
            row for pair in pairs for row in paragraph(self.say(rivalry_told(pair)), sheet.width)
        ]
        return [heading(self.say(Phrase("Who has beaten whom"))), *rows, []] if rows else []

    def _tallies(self, sheet: Area) -> list[Line]:
        titles = Phrase("Players"), joined([]), Phrase("Wins"), Phrase("Games"), Phrase("Best turn")
        tallies = self.start.view.tallies[: max(TALLY_ROWS, sheet.height // 3)]
        rows = [[Span(str(cell)) for cell in astuple(tally)] for tally in tallies]
        head = [Span(self.say(title), "accent bold") for title in titles]
        return [*grid([head, *rows], sheet.width, [0], right=(2, 3, 4)), []] if rows else []
