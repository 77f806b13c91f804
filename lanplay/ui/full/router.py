"""Picks the screen that the model calls for, and hands it keys and events.

Screens are imported as they are needed, so that the first one is drawn without waiting for them.
"""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from lanplay.engine.errors import LanplayError
from lanplay.node.model import Event, Join, Model
from lanplay.table.events import Failed, HintUsed, Notice, Refused, Rewound, Said
from lanplay.ui.canvas import Area, Canvas
from lanplay.ui.full.chrome import footer, header
from lanplay.ui.full.desk import Desk, Screen
from lanplay.ui.spans import Button, Span, buttons, paragraph
from lanplay.ui.words import news

LEAST_COLUMNS, LEAST_ROWS = 40, 12
CHAT_LINES = 200
NEWS_SECONDS = 6
"""How long news hides the prompt, if the column at the side shows it too."""


class Router:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        desk.opening = desk.launch.first
        desk.on_first_table = desk.opening is not None
        self._cramped = False
        self._passing = Span("")
        """The latest note that goes by itself, and does not outlive its screen."""
        self._place = self._where()
        self.base = self._build(self._place[0])

    def begin(self) -> None:
        if self.desk.launch.first:
            self.desk.open(self.desk.launch.first)
        elif self.desk.launch.replay is None:
            self.desk.browse()

    def hear(self, model: Model, events: Sequence[Event]) -> None:
        desk = self.desk
        desk.model = model
        if model.table:
            desk.opening = None
        self._settle()
        for screen in self._screens():
            screen.update()
        if self._place[0] == "end":
            events = [event for event in events if not isinstance(event, HintUsed)]
        if told := [text for event in events if (text := news(event, model.table))]:
            refused = any(isinstance(event, Refused) for event in events)
            desk.tell(" ".join(told[-3:]), "bad" if refused else "warn")
            if not any(isinstance(event, Refused | Notice | Rewound) for event in events):
                self._passing = desk.note
                desk.later(NEWS_SECONDS, partial(self._expire, desk.note))
        for event in events:
            if isinstance(event, Said):
                desk.chat[:] = [*desk.chat[-CHAT_LINES:], event]
            elif isinstance(event, Failed):
                self._failed(event)
            for screen in self._screens():
                screen.hear(event)

    def press(self, key: str) -> None:
        top = self._screens()[-1]
        if len(key) == 1 and (self._cramped or not top.typing):
            key = key.lower()
        if self._cramped:
            if key in ("p", "q"):
                self.desk.quit(to_plain=key == "p")
        elif top.typing or not key.startswith("paste:"):
            self.desk.tell("")
            top.press(key)
            self._settle()

    def paint(self, canvas: Canvas) -> None:
        self._cramped = canvas.columns < LEAST_COLUMNS or canvas.rows < LEAST_ROWS
        if self._cramped:
            _paint_cramped(canvas.area())
            return
        screens = self._screens()
        lowest = max(at for at, screen in enumerate(screens) if not screen.floats)
        for screen in screens[lowest:]:
            canvas.targets.clear()
            screen.paint(canvas.area())

    def title(self) -> str:
        table = self.desk.model.table
        if table is None:
            return "lanplay"
        mine = table.play is not None and table.play.mover is not None
        return f"{'Your turn - ' if mine else ''}{table.name} - lanplay"

    def _expire(self, note: Span) -> None:
        if self.desk.note is note:
            self.desk.tell("")

    def _screens(self) -> list[Screen]:
        return [self.base, *self.desk.overlays]

    def _where(self) -> tuple[str, bytes]:
        desk, table = self.desk, self.desk.model.table
        if desk.launch.replay:
            return "replay", b""
        if table is None:
            return "opening" if desk.opening or desk.on_first_table else "start", b""
        if table.play is None:
            return "lobby", table.id
        return "end" if table.play.public.finished else "game", table.id

    def _settle(self) -> None:
        place = self._where()
        if place != self._place:
            self._place = place
            self._expire(self._passing)
            # What was open belongs to the screen that has gone, but a half-written message stays.
            self.desk.overlays[:] = [
                screen for screen in self.desk.overlays if screen.lasting and place[1]
            ]
            self.base = self._build(place[0])

    def _build(self, kind: str) -> Screen:
        if kind == "opening":
            return Opening(self.desk)
        if kind == "start":
            from lanplay.ui.full.start import StartScreen

            return StartScreen(self.desk)
        if kind == "lobby":
            from lanplay.ui.full.lobby import LobbyScreen

            return LobbyScreen(self.desk)
        if kind == "game":
            from lanplay.ui.full.game import GameScreen

            return GameScreen(self.desk)
        if kind == "end":
            from lanplay.ui.full.ending import EndScreen

            return EndScreen(self.desk)
        from lanplay.ui.full.viewer import Viewer
        from lanplay.ui.history import History

        assert self.desk.launch.replay
        return Viewer(self.desk, History.of_replay(self.desk.launch.replay))

    def _failed(self, failure: Failed) -> None:
        from lanplay.ui.full.dialogs import Entry, Item, Menu

        desk, asked = self.desk, self.desk.opening

        def give_up() -> None:
            if desk.on_first_table:
                desk.fail(LanplayError(failure.reason))
            else:
                desk.browse()

        if failure.needs_code and isinstance(asked, Join):
            desk.push(
                Entry(
                    desk,
                    "The table's code",
                    failure.reason,
                    lambda code: desk.open(replace(asked, code=code)),
                    cancel=give_up,
                )
            )
        else:
            give_up()
            self._settle()
            desk.push(Menu(desk, "Sorry", [Item("", "OK", lambda: None)], failure.reason))


class Opening(Screen):
    """While a table is being looked for or opened."""

    def paint(self, area: Area) -> None:
        header(area, "lanplay")
        area.lines(2, 2, paragraph(self.desk.model.busy or "One moment...", area.width - 4))
        keys = [Button("Esc", "start screen", "escape"), Button("q", "quit", "q")]
        footer(area, self.desk.note, [], keys)

    def press(self, key: str) -> None:
        if key == "escape":
            self.desk.browse()
        elif key == "q":
            self.desk.quit()


def _paint_cramped(area: Area) -> None:
    keys = [Button("p", "plain mode", "p"), Button("q", "quit", "q")]
    area.lines(0, 0, [[Span("Window too small.", "bold")], *(buttons([key]) for key in keys)])
    area.lines(0, 3, paragraph(f"It needs {LEAST_COLUMNS} by {LEAST_ROWS}.", area.width))
