"""Pages that can be opened from anywhere: help, the network check, and the ways to the rest."""

from collections.abc import Sequence
from functools import partial

from lanplay.node.api import Diagnose, Diagnosed, Event, Finding
from lanplay.terminal.full.context import ScreenContext
from lanplay.terminal.full.dialogs import Item, Menu, TextPage
from lanplay.terminal.spans import Line, Span, heading, paragraph
from lanplay.text.width import pad, wrap

_AT_A_TABLE = (
    ("/", "Type a move. Tab completes it."),
    ("h", "A hint, if the host allows them. The others are told."),
    ("u", "The pieces that you have not seen yet."),
    ("v", "Look back through the moves so far."),
    ("m", "Send a message to the table."),
    ("y n", "Answer a question from the table."),
    ("Esc", "The menu: take back a move, let a bot stand in, settings, leave."),
    ("Ctrl-C", "Leave at once. The game is saved after every move."),
)
_ABOUT = (
    "One person chooses Host. Everyone else on the same Wi-Fi starts lanplay and picks that "
    "table. There is no server, and the game goes on even if the host leaves.",
    "Every move is saved. A game that you left waits under Carry on.",
    "Choose with the arrows and Enter, with the key beside a row, or with the mouse. Each key "
    "in the bottom row can be clicked too.",
    "If colours or shapes are hard to tell apart, press s. For a screen reader, start with "
    "lanplay --plain.",
)
_LEVELS = {"ok": "good", "warning": "warn", "problem": "bad"}


def open_common(desk: ScreenContext, key: str, game: str | None) -> None:
    """Help, settings and lessons, for the game at hand if there is one."""
    if key == "?":
        desk.push(
            TextPage(desk, "Help", partial(_game_help, desk, game) if game else _general_help)
        )
    elif key == "s":
        from lanplay.terminal.full.settings import SettingsScreen

        desk.push(SettingsScreen(desk))
    elif key == "l" and game:
        from lanplay.terminal.full.lesson import LessonScreen

        desk.push(LessonScreen(desk, game))
    elif key == "l":
        items = [
            Item(str(number), desk.games.game(name).title, partial(open_common, desk, key, name))
            for number, name in enumerate(desk.games.names, 1)
        ]
        desk.push(Menu(desk, "Learn to play", items, "Each lesson takes about two minutes."))


def _general_help(room: int) -> list[Line]:
    return [line for text in _ABOUT for line in (*paragraph(text, room), [])]


def _game_help(desk: ScreenContext, game: str, room: int) -> list[Line]:
    face = desk.games.face(game)
    lines = [heading(desk.games.game(game).title), *face.primer(desk.look), [], heading("Keys")]
    lines += *_glossary([*face.keys, *_AT_A_TABLE], room), [], heading("Rules")
    return lines + [line for text in face.rules for line in (*paragraph(text, room), [])]


def _glossary(entries: Sequence[tuple[str, str]], room: int) -> list[Line]:
    return [
        [Span(pad("" if at else key, 12), "bold"), Span(row)]
        for key, text in entries
        for at, row in enumerate(wrap(text, room - 12))
    ]


class Doctor(TextPage):
    def __init__(self, desk: ScreenContext) -> None:
        super().__init__(desk, "Why a table may be missing", self._report)
        self.findings: tuple[Finding, ...] | None = None
        desk.backend.act(Diagnose())

    def hear(self, event: Event) -> None:
        if isinstance(event, Diagnosed):
            self.findings = event.findings

    def _report(self, room: int) -> list[Line]:
        if self.findings is None:
            return paragraph("Checking the network. This takes a few seconds...", room)
        lines: list[Line] = []
        for finding in self.findings:
            for at, row in enumerate(wrap(str(finding.text), room - 9)):
                level = Span(pad("" if at else finding.level, 9), f"{_LEVELS[finding.level]} bold")
                lines.append([level, Span(row)])
            if finding.cure:
                lines += paragraph(str(finding.cure), room, "accent", indent=9)
            lines.append([])
        return lines
