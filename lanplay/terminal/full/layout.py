"""The layout that a game, a lesson and a replay share: the board, and a column beside it.

Rows are scarce and a board is about as tall as it is wide, so all else goes at the side.
"""

from lanplay.present.views import GameView, SeatRow
from lanplay.terminal.canvas import Area
from lanplay.terminal.full.widgets import BADGE, away_for
from lanplay.terminal.game import TerminalGame
from lanplay.terminal.spans import Line, Span, heading, paragraph, spread, width
from lanplay.terminal.theme import Theme
from lanplay.text.phrase import Phrase
from lanplay.text.width import columns, cut, pad, wrap


class GameLayout:
    """Divides the screen. In a narrow one, `side` is two rows under the board."""

    def __init__(self, area: Area, game: TerminalGame, view: GameView) -> None:
        self._width, self._game, self._view, self._say = area.width, game, view, area.theme.say
        self.narrow = area.width < 64 or area.height < 18
        self.news_row = area.height - 3 if area.height >= 30 else None
        rows = area.height - (4 if self.news_row else 3)
        if self.narrow:
            if area.width < 60:  # the prompt takes two rows, and must not cover the hand
                rows -= 1
            self.board = area.part(0, 1, rows=rows - 2)
            self.side = area.part(1, rows - 1, rows=2)
        else:
            side = 24 if area.width < 100 else 32 if area.width < 140 else 42
            top = 2 if self.news_row else 1
            self.board = area.part(0, 1, area.width - side - 2, rows)
            # A row short, since a prompt may take two.
            self.side = area.part(area.width - side - 1, top, side, rows - top)
            if not area.theme.colour:  # with no colour, nothing else shows where the table ends
                area.lines(self.board.width, 1, [[Span("│")]] * rows)

    def announce(self, text: Phrase, keys: list[Line] | None = None, style: str = BADGE) -> None:
        """Takes the top of the board for something that must be read."""
        lines = [*paragraph(self._say(text), self.board.width - 2), *(keys or [])]
        self.board.part(0, 0, rows=len(lines), ground=style).lines(1, 0, lines)
        self.board = self.board.part(0, len(lines))

    def beside(self, prompt: Span, note: Span) -> Span:
        """What the footer is to say. News never hides the prompt; an answer to a key may."""
        if note.style != "warn" or not prompt.text or not note.text:
            return note if note.text else prompt
        if columns(prompt.text) + columns(note.text) + 4 <= self._width:
            return Span(f"{prompt.text} {note.text}", prompt.style)
        rows = paragraph(note.text, self.board.width - 2, note.style)[: self.board.height]
        grown = 0 if self.narrow else len(wrap(prompt.text, self._width - 2)) - 1
        top = self.board.height - len(rows) - grown
        self.board.part(0, top, rows=len(rows), ground="on:page").lines(1, 0, rows)
        return prompt

    def table(self) -> Area:
        """What is left of the board's area, painted as the table top."""
        return self.board.part(0, 0, ground="on:table")

    def players(self) -> Area:
        """Draws the scores, and gives the rest of the side."""
        side, seats = self.side, self._view.seats
        each = side.width // len(seats)
        for at, seat in enumerate(seats):
            if self.narrow:
                side.line(at * each, 0, self._player(seat, each - 2, side.theme))
            else:
                side.line(0, at, self._player(seat, side.width, side.theme))
        return side.part(0, 1 if self.narrow else len(seats) + 1)

    def last_moves(self, area: Area) -> None:
        """As many as fit, the latest first."""
        names = [self._say(seat.name) for seat in self._view.seats]
        lines = [heading(self._say(Phrase("Last moves")))]
        column = min(max(map(columns, names)), area.width // 4)
        for turn in self._view.recent:
            played = list(self._game.chips(turn.pieces, area.theme))
            if turn.note:
                note = self._say(turn.note)
                played.append(Span(f" {note}") if played else Span(note, "dim"))
            got, terms = turn.gains[turn.seat], turn.terms
            points = "+".join(map(str, terms)) if 1 < len(terms) < 5 else f"+{got}" if got else ""
            score = [Span(points, "good bold")]
            name = self._say(Phrase("bot")) if turn.stand_in else names[turn.seat]
            label = [Span(pad(name, max(column, columns(name))) + " ")]
            rows = [spread([*label, *played], score, area.width)]
            if width(rows[0]) > area.width:
                label = [Span(cut(name, area.width - len(points) - 1))]
                rows = [spread(label, score, area.width), [Span("  "), *played]]
            for seat, gift in enumerate(turn.gains):
                if gift and seat != turn.seat:
                    to = cut(self._say(Phrase("for {name}", name=names[seat])), area.width - 7)
                    score = [Span(f"+{gift}", "good bold")]
                    rows.append(spread([Span(f"  {to}")], score, area.width))
            if len(lines) + len(rows) > area.height:
                break
            lines += rows
        area.lines(0, 0, lines if lines[1:] else [])

    def latest(self) -> str:
        """The last move in words that take no more than two rows, if that can be done."""
        text = ""
        for phrase in self._view.latest:
            if len(wrap(text := self._say(phrase), self._width - 2)) <= 2:
                break
        return text

    def bag(self, press: str = "") -> Line:
        label = self._say(Phrase("Bag"))
        return [Span(f"{label} ", "", press), Span(str(self._view.bag), "bold", press)]

    def _player(self, seat: SeatRow, room: int, theme: Theme) -> Line:
        name, tag, style = self._say(seat.name), None, "dim"
        score = f"{seat.score:>4}" if room >= 20 else f" {seat.score}"
        right = [*self._game.role(seat.role, theme), Span(score, "bold")]
        if seat.covered:
            tag, style = Phrase("stand-in"), "warn"
        elif seat.away is not None:
            tag, style = away_for(seat.away), "warn"
        elif seat.is_you:
            tag = Phrase("(you)")
        elif seat.bot and "bot" not in name.lower():
            tag = Phrase("bot")
        tagged = f" {self._say(tag)}" if tag and not self.narrow else ""
        spare = room - width(right) - 3
        if style == "dim" and spare - columns(tagged) < min(columns(name), 8):
            tagged = ""  # the name says more
        name = cut(name, max(spare - columns(tagged), 2))
        mark = Span("> " if seat.on_turn else "  ", "accent bold")
        left = [mark, Span(name, "bold" if seat.on_turn else ""), Span(tagged, style)]
        return spread(left, right, room)
