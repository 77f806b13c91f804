"""Picks the screen that the model calls for, and hands it keys and events.

Screens are imported as they are needed, so that the first one is drawn without waiting for them.
"""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from lanplay.node.api import Event, JoinTable, Model
from lanplay.table.events import Failed, HintUsed, Notice, Refused, Rewound, Said
from lanplay.terminal.canvas import Area, Canvas
from lanplay.terminal.full.context import Screen, ScreenContext, StrayKey
from lanplay.terminal.full.keys import as_command
from lanplay.terminal.full.widgets import footer, header
from lanplay.terminal.spans import Button, Span, buttons, paragraph
from lanplay.terminal.words import news
from lanplay.text.errors import LanplayError

LEAST_COLUMNS, LEAST_ROWS = 40, 12
CHAT_LINES = 200
NEWS_SECONDS = 6
"""How long news stays, if the column at the side shows it too."""
RUN_SECONDS = 0.4
"""Keys this close together are one run of typing, and were all meant for one screen."""
NOTICE_SECONDS = 1.0
"""How long it takes to notice that what one was typing into has gone."""


class Router:
    def __init__(self, desk: ScreenContext) -> None:
        self.desk = desk
        desk.opening = desk.launch.first
        desk.on_first_table = desk.opening is not None
        self._cramped = False
        self._passing = Span("")
        """The latest note that goes by itself, and does not outlive its screen."""
        self._painted = False
        self._deaf_until = self._strayed = self._closed_by_enter = float("-inf")
        self._deaf_for = 0.0
        self._place = self._where()
        self.base = self._build(self._place[0])

    @property
    def typing(self) -> bool:
        return self._screens()[-1].typing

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

    def press(self, typed: str) -> None:
        """A key acts only on the screen that it was meant for."""
        desk, top, now = self.desk, self._screens()[-1], self.desk.clock()
        key = typed if top.typing else as_command(typed)
        if not self._painted:
            self._ignore_keys(RUN_SECONDS)
        elif now < self._deaf_until:
            self._ignore_keys(self._deaf_for)
        elif self._cramped and not top.typing:
            if key in (button.key for button in self._cramped_keys()):
                desk.quit(to_plain=key == "p")
        elif key == "enter" and self._would_play_on_the_rebound(now):
            self._closed_by_enter = now
        elif key.startswith("paste:") and not top.typing:
            raise LanplayError("There is nowhere to paste here.")
        else:
            desk.tell("")
            try:
                top.press(key)
            except StrayKey:
                self._strayed = now
                desk.tell(_stray_told(typed), "warn")
            if key == "enter" and top not in self._screens():
                self._closed_by_enter = now
            self._settle()

    def paint(self, canvas: Canvas) -> None:
        self._painted = True
        self._cramped = canvas.columns < LEAST_COLUMNS or canvas.rows < LEAST_ROWS
        if self._cramped:
            _paint_cramped(canvas.area(), self._cramped_keys())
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

    def _ignore_keys(self, pause: float) -> None:
        """Until the keys have paused for this long."""
        self._deaf_for, self._deaf_until = pause, self.desk.clock() + pause

    def _would_play_on_the_rebound(self, now: float) -> bool:
        """Whether an Enter now would be the double of one that has just closed a box."""
        on_the_board = self._place[0] == "game" and not self.desk.overlays
        return on_the_board and now - self._closed_by_enter < RUN_SECONDS

    def _cramped_keys(self) -> list[Button]:
        """A lobby's seat is not given up by one letter."""
        leave = Button("q", "quit", "q")
        if self._place[0] == "lobby" or self.typing:
            leave = Button("Ctrl-C", "quit", "c-c")
        return [leave] if self.typing else [Button("p", "plain mode", "p"), leave]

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
            staying = [screen for screen in self.desk.overlays if screen.lasting and place[1]]
            if len(staying) < len(self.desk.overlays):
                self._ignore_keys(NOTICE_SECONDS)
            elif self.desk.clock() - self._strayed < RUN_SECONDS and not staying:
                self._ignore_keys(RUN_SECONDS)
            self.desk.overlays[:] = staying
            self.base, self._painted = self._build(place[0]), bool(staying)

    def _build(self, kind: str) -> Screen:
        if kind == "opening":
            return OpeningScreen(self.desk)
        if kind == "start":
            from lanplay.terminal.full.start import StartScreen

            return StartScreen(self.desk)
        if kind == "lobby":
            from lanplay.terminal.full.lobby import LobbyScreen

            return LobbyScreen(self.desk)
        if kind == "game":
            from lanplay.terminal.full.game import GameScreen

            return GameScreen(self.desk)
        if kind == "end":
            from lanplay.terminal.full.ending import EndScreen

            return EndScreen(self.desk)
        from lanplay.terminal.full.viewer import Viewer
        from lanplay.terminal.history import History

        assert self.desk.launch.replay
        return Viewer(self.desk, History.of_replay(self.desk.launch.replay))

    def _failed(self, failure: Failed) -> None:
        from lanplay.terminal.full.dialogs import Item, Menu, TextPrompt

        desk, asked = self.desk, self.desk.opening

        def give_up() -> None:
            if desk.on_first_table:
                desk.fail(LanplayError(str(failure.reason)))
            else:
                desk.browse()

        if failure.needs_code and isinstance(asked, JoinTable):
            desk.push(
                TextPrompt(
                    desk,
                    "The table's code",
                    str(failure.reason),
                    lambda code: desk.open(replace(asked, code=code)),
                    cancel=give_up,
                )
            )
        else:
            give_up()
            self._settle()
            desk.push(Menu(desk, "Sorry", [Item("", "OK", lambda: None)], str(failure.reason)))


class OpeningScreen(Screen):
    """While a table is being looked for or opened."""

    def paint(self, area: Area) -> None:
        header(area, "lanplay")
        area.lines(
            2,
            2,
            paragraph(
                "Looking for the table..." if self.desk.model.searching else "One moment...",
                area.width - 4,
            ),
        )
        keys = [Button("Esc", "start screen", "escape"), Button("q", "quit", "q")]
        footer(area, self.desk.note, [], keys)

    def press(self, key: str) -> None:
        if key == "escape":
            self.desk.browse()
        elif key == "q":
            self.desk.quit()
        else:
            self.stray(key)


def _stray_told(key: str) -> str:
    if not key.isascii():
        return f'The key "{key}" does nothing. Use Latin letters.'
    name = {" ": "Space", "enter": "Enter"}.get(key, f'The key "{key}"')
    return f"{name} does nothing here."


def _paint_cramped(area: Area, keys: Sequence[Button]) -> None:
    area.lines(0, 0, [[Span("Window too small.", "bold")], *(buttons([key]) for key in keys)])
    area.lines(0, 3, paragraph(f"It needs {LEAST_COLUMNS} by {LEAST_ROWS}.", area.width))
