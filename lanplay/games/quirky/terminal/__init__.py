"""Quirky! in a terminal."""

from collections.abc import Sequence

from lanplay.games.quirky.board import BLACK, BLUE, MARKERS, PIECES, PURPLE, RED
from lanplay.games.quirky.names import COLOUR_NAMES
from lanplay.games.quirky.terminal.free_screen import FreeQuirkyScreen
from lanplay.games.quirky.terminal.painting import chip, ink, letter_of
from lanplay.games.quirky.terminal.plain import QuirkyDialogue
from lanplay.games.quirky.terminal.screen import QuirkyScreen
from lanplay.present.views import GameView
from lanplay.terminal.game import TerminalGame
from lanplay.terminal.spans import KEY_NAMES, Line, Span
from lanplay.terminal.theme import Theme
from lanplay.text.colours import legend
from lanplay.text.phrase import Phrase, joined
from lanplay.text.width import columns, pad, wrap


class TerminalQuirky(TerminalGame):
    screen, dialogue = QuirkyScreen, QuirkyDialogue
    free_screen = FreeQuirkyScreen
    free_commands = Phrase(
        'Say the piece and its point: "red c2", "blue c2 d3", "black c2" or "purple".'
    )
    keys = (
        (
            joined(["c2", KEY_NAMES["arrows"]], ", "),
            Phrase("Choose a point, and see who would score. For blue, choose two."),
        ),
        (KEY_NAMES["enter"], Phrase("Play it. With the mouse, click the point again.")),
        ("[ ]", Phrase("A point that you may choose. Small letters are the markers beneath.")),
        (Phrase("letters"), legend(*(PIECES[marker] for marker in MARKERS))),
        ("+3 (3)", Phrase("Points there for you, and points there for a rival.")),
        (
            "* '",
            Phrase("A corner of a new triangle, and a point that changed since your last turn."),
        ),
    )
    commands = (
        Phrase(
            "To play: say a point, such as c2, or its number in the list. For blue say two: c2 d3."
        ),
        Phrase(
            'To look around: "board", "all rows", "row" and a letter or number, "column" and a '
            'number, "about" and a point, "lines" for where each colour could score, "hand" for '
            'the piece drawn and who holds which colour, and "bag".'
        ),
    )
    words = COLOUR_NAMES

    def chips(self, pieces: Sequence[str], theme: Theme) -> Line:
        return [
            Span(
                f" {letter_of(at, theme)} " if at in MARKERS else theme.say(COLOUR_NAMES[at]),
                ink(at),
            )
            for at in map(PIECES.index, pieces)
        ]

    def sample(self, theme: Theme) -> Line:
        return [span for marker in MARKERS for span in (chip(marker, theme), Span(" "))][:-1]

    def primer(self, theme: Theme) -> list[Line]:
        red, say = chip(RED, theme), theme.say
        rule = Phrase(
            "Three of a colour in a triangle of any size score 3, for whoever holds that colour."
        )
        first, *rest = wrap(say(rule), 60)
        quirks = [
            span for quirk in (BLUE, BLACK, PURPLE) for span in (chip(quirk, theme), Span(" "))
        ]
        return [
            [Span("     "), red, Span(f"      {first}")],
            [Span("  "), red, Span(" "), red, Span(f"   {' '.join(rest)}")],
            [Span("  "), Span(say(Phrase("You must play what you draw, even a rival's colour.")))],
            [Span("  "), *quirks, Span(say(Phrase("move, remove, and swap colours.")))],
        ]

    def unseen(self, view: GameView, theme: Theme) -> list[Line]:
        lines: list[Line] = [[Span(theme.say(Phrase("Still in the bag:")))]]
        for piece, count in view.unseen:
            lines += [], [Span(f"{count:>4}  ", "bold"), chip(PIECES.index(piece), theme)]
        return lines

    def role(self, piece: str, theme: Theme) -> Line:
        names = [theme.say(COLOUR_NAMES[marker]) for marker in MARKERS]
        widest, at = max(5, *map(columns, names)), PIECES.index(piece)
        return [Span(pad(" " * ((widest - columns(names[at])) // 2) + names[at], widest), ink(at))]


TERMINAL = TerminalQuirky()
