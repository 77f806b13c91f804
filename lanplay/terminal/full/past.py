"""Saved games, to step through or carry on with, and each player's wins and best turn."""

from functools import partial

from lanplay.engine.replay import replay
from lanplay.node.api import Event, ForgetGame, Recall, Recalled, Saved
from lanplay.terminal import listing
from lanplay.terminal.canvas import Area
from lanplay.terminal.full import widgets
from lanplay.terminal.full.context import Screen, ScreenContext
from lanplay.terminal.full.dialogs import confirm
from lanplay.terminal.full.viewer import Viewer
from lanplay.terminal.history import History
from lanplay.terminal.spans import Button, Line, Span, heading
from lanplay.text.width import pad

TALLY_ROWS = 6


class PastGames(Screen):
    def __init__(self, desk: ScreenContext) -> None:
        super().__init__(desk)
        self.at = 0

    def paint(self, area: Area) -> None:
        widgets.header(area, "Past games")
        sheet, games = widgets.sheet(area), self.desk.model.saved
        lines: list[Line] = [[]]
        if tallies := listing.tallies(games)[: max(TALLY_ROWS, sheet.height // 3)]:
            name = min(sheet.width - 32, 26)
            lines.append(heading(f"{pad('Players', name + 11)}Wins  Games  Best turn"))
            for tally in tallies:
                figures = f"{tally.wins:>4}{tally.games:>7}{tally.best_turn:>11}"
                lines.append([Span(f"  {pad(tally.name, name)}{pad(tally.title, 9)}{figures}")])
            lines.append([])
        lines.append(heading("Games" if games else "No game has been played here yet."))
        row = len(lines) + self.at
        for at, saved in enumerate(games):
            state = "" if saved.finished else "unfinished: "
            line = [
                Span(pad(saved.name, 14) + " ", "bold"),
                Span(pad(saved.title, 9)),
                Span(pad(state + listing.outcome(saved), sheet.width - 39)),
                Span(f"{listing.ago(saved.when):>13}", "dim"),
            ]
            lines.append(widgets.choice(line, at == self.at, f"game:{at}"))
        widgets.show_row(sheet, lines, row)
        keys = [Button("↑↓", "choose", "down"), Button("Enter", "step through", "enter")]
        note = self.desk.note
        if games:
            game = games[self.at]
            keys.append(Button("c", "back to the table" if game.finished else "carry on", "c"))
            keys.append(Button("f", "forget", "f"))
            note = note if note.text else Span(listing.described(game), "dim")
        widgets.footer(area, note, keys if games else [], [widgets.BACK])

    def update(self) -> None:
        self.at = max(min(self.at, len(self.desk.model.saved) - 1), 0)

    def press(self, key: str) -> None:
        desk, games = self.desk, self.desk.model.saved
        if key in ("escape", "q"):
            desk.close(self)
        elif games:
            clicked = key.startswith("game:")
            at = int(key[5:]) if clicked else widgets.moved(self.at, key, len(games))
            self.at = min(at, len(games) - 1)
            if clicked or key in ("enter", " "):
                desk.backend.act(Recall(games[self.at].id))
            elif key == "c":
                desk.open(listing.resume(games[self.at], desk.people))
            elif key in ("f", "delete"):
                self._forget(games[self.at])
            else:
                self.stray(key)

    def _forget(self, game: Saved) -> None:
        text = f"{listing.described(game)} It will be gone from this computer for good."
        forget = partial(self.desk.backend.act, ForgetGame(game.id))
        confirm(self.desk, "Forget this game?", text, "Forget it", forget)

    def hear(self, event: Event) -> None:
        if isinstance(event, Recalled) and self.desk.overlays[-1:] == [self]:
            self.desk.push(Viewer(self.desk, History.of_replay(replay(event.record))))
