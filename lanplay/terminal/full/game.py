"""A game in progress."""

from functools import partial

from lanplay.node.api import Event, Hinted
from lanplay.table.events import Moved, Refused, Rewound
from lanplay.table.intents import AskHint, MakeMove
from lanplay.terminal import words
from lanplay.terminal.canvas import Area
from lanplay.terminal.face import Stage
from lanplay.terminal.full import widgets
from lanplay.terminal.full.at_table import SeatedScreen
from lanplay.terminal.full.context import ScreenContext
from lanplay.terminal.full.dialogs import Item
from lanplay.terminal.full.layout import GameLayout, bag, last_moves, latest
from lanplay.terminal.full.typed_move import TypedMove
from lanplay.terminal.full.viewer import Viewer
from lanplay.terminal.history import History
from lanplay.terminal.seating import awaits_an_answer, own_seat, scene_of
from lanplay.terminal.spans import Button, Line, Span, paragraph
from lanplay.text.errors import LanplayError
from lanplay.text.width import cut

_MENU = Button("Esc", "menu", "menu")


class GameScreen(SeatedScreen):
    def __init__(self, desk: ScreenContext) -> None:
        super().__init__(desk)
        self.stage: Stage = self.face.stage()
        self._turn: tuple[int, int | None] | None = None
        """The count of moves and who may make the next: a change in it begins a turn."""
        self._curtain = False
        self._seen = False
        """This turn has been on the screen, so an Enter is meant for it."""
        self._sent = self._asked = False
        self.update()

    def update(self) -> None:
        super().update()
        play = self.play
        if (turn := (len(play.turns), play.mover)) != self._turn:
            self._turn, self._seen, self._sent = turn, False, False
            shared = len(play.views) > 1 and self.face.secret_hands
            self._curtain = shared and play.mover is not None
            self.desk.ring |= play.mover is not None
            if self.desk.note.style != "warn":  # a refusal or a hint was about the turn before
                self.desk.tell("")
        self.desk.ring |= awaits_an_answer(play) and not self._asked
        self._asked = awaits_an_answer(play)
        self.scene = scene_of(self.table, play, None if self._curtain else own_seat(play))
        self.stage.show(self.scene)

    def hear(self, event: Event) -> None:
        if isinstance(event, Moved) and not event.earlier and self.face.feats(event.turn):
            self.confetti.throw(self.face.cheer(event.turn))
        elif isinstance(event, Refused | Rewound):
            self._sent = False
        elif isinstance(event, Hinted) and self.scene.is_my_move(event.turn):
            self.stage.suggest(event.move)
            self.desk.tell(f"Hint: this {event.reasons[0].kind}.", "good")

    def paint(self, area: Area) -> None:
        desk, scene, frame = self.desk, self.scene, GameLayout(area)
        self._seen = True
        title = f"{self.table.game.title} · {self.table.name}"
        widgets.header(area, title, self._whose_turn(), bag(self.face, scene, "u"))
        self.paint_question(frame)
        if banner := self.face.banner(scene):
            frame.announce(banner, style="face on:spot bold")
        table = frame.table()
        self.stage.paint_board(table)
        self.confetti.paint(table)
        side = frame.players(self.face, scene, self.table.seats)
        used = self._paint_curtain(side) if self._curtain else self.stage.paint_panel(side)
        last_moves(self.paint_chat(side.part(0, used + bool(used))), self.face, scene)
        told = latest(self.face, scene, area.width)
        prompt = Span(self._prompt(), "bold" if scene.my_turn else "")
        if frame.news_row:
            rows = paragraph(told, area.width - 2, "dim")
            area.part(0, frame.news_row + 1 - len(rows), rows=len(rows), ground="on:page").lines(
                1, 0, rows
            )
        elif not prompt.text:
            prompt = Span(told)
        widgets.footer(area, frame.beside(prompt, desk.note), self._keys(), [widgets.HELP, _MENU])

    def press(self, key: str) -> None:
        desk = self.desk
        if self.answers(key):
            return
        if self._curtain and key in (" ", "enter"):
            # Not Enter: the last player may have pressed it twice.
            if key == "enter":
                raise LanplayError(f"Press Space when only {self._mover()} is looking.")
            self._curtain = False
            self.update()
        elif self.stage.takes(key):
            if move := self.stage.press(key):
                self.commit(move)
        elif key in ("h", "hint"):
            self._check_turn()
            desk.backend.act(AskHint())
            desk.tell("Thinking of a hint...")
        elif key == "/" and self.play.views:
            desk.push(TypedMove(desk, self.table.game, self.stage, self.commit, self.press))
        elif key == "v":
            history = History.of_table(self.table, self.play)
            desk.push(Viewer(desk, history, len(history.turns) - 1))
        elif key == "q":
            desk.tell("To leave, press Esc for the menu, or Ctrl-C. The game is saved.")
        else:
            super().press(key)

    def commit(self, move: str) -> None:
        self._check_turn()
        if self._seen and not self._sent:
            self._sent = True
            self.desk.backend.act(MakeMove(move, len(self.play.turns) + 1))

    def menu_items(self) -> list[Item]:
        entries = [("v", "Look back", "v"), ("u", "Pieces not yet seen", "u")]
        if self.scene.my_turn:
            entries.append(("/", "Type a move", "/"))
            if self.table.hints:
                entries.append(("h", "Hint", "hint"))
        if self.stage.takes("z"):
            entries.append(("z", "Zoom", "z"))
        items = [Item(key, text, partial(self.press, press)) for key, text, press in entries]
        return [Item("", "Back to the game", lambda: None), *items]

    def _mover(self) -> str:
        return self.scene.mover

    def _check_turn(self) -> None:
        if self._curtain:
            raise LanplayError(f"Press Space first, when only {self._mover()} is looking.")
        if not self.play.views:
            raise LanplayError("You are watching this game.")
        if not self.scene.my_turn:
            mine = self.play.public.turn == self.scene.seat
            raise LanplayError(
                "You cannot move just yet." if mine else f"It is {self._mover()}'s turn."
            )

    def _whose_turn(self) -> Line:
        if self.play.mover is None:
            watching = "Watching: " if self.table.watching else ""
            return [Span(f"{watching}{cut(self._mover(), 16)}'s turn")]
        who = f", {cut(self._mover(), 16)}" if len(self.play.views) > 1 else ""
        role = self.face.role(self.scene.view, self.play.mover, self.desk.look)
        return [
            Span(f" YOUR TURN{who} ", widgets.BADGE),
            *([Span(" you are "), *role] if role else []),
        ]

    def _prompt(self) -> str:
        if self._curtain:
            return f"Pass the keyboard to {self._mover()}, who presses Space."
        return words.waiting(self.table) or self.stage.prompt()

    def _paint_curtain(self, area: Area) -> int:
        text = f"Only {self._mover()} may look now. Press Space or click here."
        lines = [[], *paragraph(text, area.width - 2), []] if area.height > 1 else [[Span(text)]]
        curtain = area.part(0, 0, rows=len(lines), ground=widgets.BADGE)
        curtain.lines(1, 0, lines)
        curtain.target(0, 0, curtain.width, curtain.height, " ")
        return len(lines)

    def _keys(self) -> list[Button]:
        if self._curtain:
            return [Button("Space", "show my pieces", " ")]
        keys = [Button("h", "hint", "hint")] if self.scene.my_turn and self.table.hints else []
        if self.scene.my_turn:
            keys.append(Button("/", "type", "/"))
        keys.append(Button("v", "look back", "v"))
        if not self.table.watching:
            keys.append(Button("m", "message", "message"))
        keys.append(Button("u", "unseen", "u"))
        return self.stage.buttons() + [key for key in keys if not self.stage.takes(key.label)]
