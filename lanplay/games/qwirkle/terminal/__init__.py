"""Qwirkle in a terminal."""

from collections.abc import Sequence

from lanplay.games.qwirkle.names import COLOUR_NAMES, SHAPE_NAMES, TILE_NAMES
from lanplay.games.qwirkle.terminal.art import chip
from lanplay.games.qwirkle.terminal.free_screen import FreeQwirkleScreen
from lanplay.games.qwirkle.terminal.plain import QwirkleDialogue
from lanplay.games.qwirkle.terminal.screen import QwirkleScreen
from lanplay.games.qwirkle.tiles import CODES
from lanplay.present.views import GameView
from lanplay.terminal.game import TerminalGame
from lanplay.terminal.spans import KEY_NAMES, Line, Span, width
from lanplay.terminal.theme import Theme
from lanplay.text.colours import legend
from lanplay.text.phrase import Phrase, in_context, joined, plural
from lanplay.text.width import columns, pad

_PRIMER = (
    (Phrase("Make lines of one colour"), "ro,rs,rd,rt", plural("{n} point", "{n} points", 4)),
    (Phrase("or of one shape"), "rc,bc,gc", plural("{n} point", "{n} points", 3)),
    (Phrase("Never the same tile twice"), "ro,rs,ro", Phrase("not allowed")),
    (
        Phrase("Six in a line is a Qwirkle"),
        "ro,oo,yo,go,bo,po",
        plural("{n} point", "{n} points", 12),
    ),
)


class TerminalQwirkle(TerminalGame):
    screen, dialogue = QwirkleScreen, QwirkleDialogue
    free_screen = FreeQwirkleScreen
    free_commands = Phrase(
        'Say a tile, such as "red circle", then "at" and a place\'s number. Repeat, then say '
        '"done". A trade is "trade" and how many.'
    )
    keys = (
        (
            "1-6",
            Phrase(
                "Pick a tile. One in round brackets fits nowhere. You can plan out of turn too."
            ),
        ),
        (
            "a-s",
            Phrase("Put it on the spot with that letter. Or choose with the arrows, then Space."),
        ),
        (KEY_NAMES["enter"], Phrase("Finish your turn. Nothing counts until then.")),
        (
            KEY_NAMES["backspace"],
            Phrase("Lift the last tile. Esc lifts them all, and a click lifts any."),
        ),
        ("t", Phrase("Trade: pick the tiles, then Enter.")),
        (joined(["z", KEY_NAMES["arrows"]], ", "), Phrase("Zoom, and scroll the board.")),
        (
            Phrase("underline"),
            Phrase("A tile that is new since your last turn. With letters on it has a ' too."),
        ),
        (Phrase("letters"), legend()),
        ("+ !", Phrase("With letters on: a tile that you are laying, and a tile of a Qwirkle.")),
        (
            "gx@2,3",
            Phrase(
                "A typed move: green cross at column 2, row 3. Its letters are the same in every "
                "language: r red, o orange, y yellow, g green, b blue and p purple; then o circle, "
                "s square, d diamond, x cross, t star and c clover."
            ),
        ),
    )
    commands = (
        Phrase(
            "To play: say a tile's number, then \"at\" and a place's number. "
            'Repeat, then say "done".'
        ),
        Phrase(
            '"about" and a number describes a place, and "more" lists more. '
            '"undo" lifts a tile, and "clear" lifts all.'
        ),
        Phrase(
            '"trade" and tile numbers trades them. A whole move can be typed too: gx@2,3 yx@2,4.'
        ),
        Phrase(
            'To look around: "hand", "board", "lines", "all rows", "row" or "column" and a number, '
            '"bag", "unseen", and "where" for where the latest tiles went.'
        ),
    )
    words = (
        *TILE_NAMES,
        in_context("typed word", "more"),
        in_context("typed word", "clear"),
        in_context("typed word", "trade"),
        in_context("typed word", "pass"),
        in_context("typed word", "all"),
        in_context("typed word", "and"),
        in_context("typed word", "minus"),
        in_context("typed word", "where"),
        in_context("typed word", "all lines"),
    )

    def chips(self, pieces: Sequence[str], theme: Theme) -> Line:
        return [chip(CODES.index(piece), theme) for piece in pieces]

    def sample(self, theme: Theme) -> Line:
        return [Span(" ", "on:face"), *self.chips(CODES[::7], theme)]

    def primer(self, theme: Theme) -> list[Line]:
        widest, lines = max(columns(theme.say(text)) for text, *_ in _PRIMER), list[Line]()
        for text, codes, worth in _PRIMER:
            tiles = [Span(" ", "on:face"), *self.chips(codes.split(","), theme)]
            gap = " " * (21 - width(tiles))
            rule = Span(f"  {pad(theme.say(text), widest + 2)}")
            lines.append([rule, *tiles, Span(gap + theme.say(worth))])
        return lines

    def unseen(self, view: GameView, theme: Theme) -> list[Line]:
        say, total = theme.say, sum(count for _, count in view.unseen)
        told = plural(
            "{n} tile is in the bag or in other hands.",
            "{n} tiles are in the bag or in other hands.",
            total,
        )
        names = [say(name) for name in COLOUR_NAMES]
        margin = max(map(columns, names)) + 2
        shapes = "".join(pad(say(shape), 11) for shape in SHAPE_NAMES)
        lines: list[Line] = [[Span(say(told))], [], [Span(" " * margin + shapes, "dim")]]
        for colour, name in enumerate(names):
            row = [Span(pad(name, margin), "dim")]
            for piece, count in view.unseen[6 * colour : 6 * colour + 6]:
                copies = self.chips([piece] * count, theme) or [Span("-", "dim")]
                row += *copies, Span(" " * (11 - width(copies)))
            lines += row, []
        return lines


TERMINAL = TerminalQwirkle()
