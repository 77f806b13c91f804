"""The end of a game: the result, and what to play next. Enter does nothing here."""

from functools import partial

from msgspec.structs import replace

from lanplay.engine.replay import replay
from lanplay.node.api import Event, Recall, Recalled
from lanplay.table.events import Ended
from lanplay.table.intents import Again
from lanplay.table.view import SeatView
from lanplay.terminal import words
from lanplay.terminal.canvas import Area
from lanplay.terminal.full import widgets
from lanplay.terminal.full.at_table import SeatedScreen
from lanplay.terminal.full.context import ScreenContext
from lanplay.terminal.full.dialogs import Item, Menu, confirm
from lanplay.terminal.full.layout import GameLayout
from lanplay.terminal.full.viewer import Viewer
from lanplay.terminal.history import History, honours, public_replay
from lanplay.terminal.seating import own_seat, scene_of
from lanplay.terminal.spans import Button, Line, Span, heading, paragraph, spread
from lanplay.text.english import counted
from lanplay.text.errors import LanplayError
from lanplay.text.width import cut, pad


class EndScreen(SeatedScreen):
    def __init__(self, desk: ScreenContext) -> None:
        super().__init__(desk)
        self.stage = self.face.stage()
        self._wanted = ""
        """The key that is waiting for the game's record."""
        self.update()

    def update(self) -> None:
        super().update()
        self.scene = scene_of(self.table, self.play, own_seat(self.play))
        self.stage.show(replace(self.scene, live=False))
        seats = range(len(self.scene.names))
        self.honours = [honours(self.face, self.play.turns, seat) for seat in seats]

    def hear(self, event: Event) -> None:
        if isinstance(event, Ended):
            self.confetti.throw("A TIE!" if len(event.winners) > 1 else self._verdict())
        elif isinstance(event, Recalled) and self._wanted:
            self._look_back(History.of_replay(replay(event.record)))

    def paint(self, area: Area) -> None:
        desk, frame = self.desk, GameLayout(area)
        length = counted(len(self.play.turns), "turn") + ("" if self.table.watching else ", saved")
        title = f"{self.table.game.title} · {self.table.name}"
        widgets.header(area, title, [Span(" GAME OVER ", widgets.BADGE)], [Span(length)])
        self.paint_question(frame)
        if frame.narrow:
            frame.announce(self._verdict())
        table = frame.table()
        self.stage.paint_board(table)
        self.confetti.paint(table)
        if frame.narrow:
            frame.players(self.face, self.scene)
        else:
            used = frame.side.lines(0, 0, self._results(frame.side.width))
            self.paint_chat(frame.side.part(0, used + 1))
        note = frame.beside(
            Span(words.waiting(self.table) or self.face.ending(self.scene)), desk.note
        )
        keys = [Button("←", "look back", "left"), Button("v", "review", "v")]
        if not self.table.watching:
            keys[:0] = Button("r", "play again", "r"), Button("g", "other game", "g")
            keys.append(Button("m", "message", "m"))
        widgets.footer(area, note, keys, [Button("Esc", "menu", "menu"), Button("q", "quit", "q")])

    def press(self, key: str) -> None:
        desk, game = self.desk, self.table.game.name
        if self.answers(key):
            return
        if key in ("r", "g") and self.table.watching:
            raise LanplayError("The players choose what is next. You will follow them there.")
        if key == "r":
            desk.backend.act(Again(game))
        elif key == "g":
            others = [
                Item(str(number), desk.games.game(name).title, partial(self._again, name))
                for number, name in enumerate((n for n in desk.games.names if n != game), 1)
            ]
            if len(others) == 1:
                others[0].act()
            else:
                desk.push(Menu(desk, "Play which game?", others))
        elif key in ("left", "right", "v"):
            self._wanted = key
            if self.table.watching:
                self._look_back(History.of_replay(public_replay(self.table, self.play)))
            else:
                desk.backend.act(Recall(self.table.id))
        elif key == "q" and not self.table.watching and any(map(_is_company, self.table.seats)):
            confirm(desk, "Quit?", "The others may want to play again.", "Quit", desk.quit)
        elif key == "q":
            desk.quit()
        elif self.stage.takes(key):
            self.stage.press(key)
        else:
            super().press("menu" if key == "tab" else key)

    def _again(self, game: str) -> None:
        self.desk.backend.act(Again(game))

    def _look_back(self, history: History) -> None:
        viewer = Viewer(
            self.desk, history, 0 if self._wanted == "right" else len(history.turns) - 1
        )
        self.desk.push(viewer)
        if self._wanted == "v":
            viewer.press("r")
        self._wanted = ""

    def _verdict(self) -> str:
        return words.verdict(self.scene.names, self.scene.view.scores, self.scene.seat)

    def _results(self, room: int) -> list[Line]:
        scene, feat = self.scene, self.face.feat
        places = words.ranking(scene.view.scores)
        lines = [*paragraph(self._verdict(), room, "good bold"), []]
        for place, seat in places:
            you = Span(" (you)" if seat == scene.seat else "", "dim")
            name = Span(f"{place} {cut(scene.names[seat], room - 12)}", "bold" * (place == 1))
            lines.append(spread([name, you], [Span(str(scene.view.scores[seat]), "bold")], room))
        lines += [], spread([], heading(f"{feat}  Best go"), room)
        for _, seat in places:
            feats, best = self.honours[seat]
            lines.append([Span(f"{pad(scene.names[seat], room - 12)}{feats:>3}{best:>9}")])
        return lines + self._rematch(room)

    def _rematch(self, room: int) -> list[Line]:
        people = [seat for seat in self.table.seats if not seat.bot]
        if not any(seat.again for seat in people):
            return []
        rows = []
        for seat in people:
            wish = "thinking" if seat.away is None else "away"
            wish = words.title_of(self.desk.games, seat.again) if seat.again else wish
            name = Span(cut(seat.name, room - len(wish) - 1))
            rows.append(spread([name], [Span(wish, "bold")], room))
        return [[], heading("Play again?"), *rows]


def _is_company(seat: SeatView) -> bool:
    return not seat.mine and seat.away is None
