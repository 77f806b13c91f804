"""The layout that a game, a lesson and a replay share: the board, and a column beside it.

Rows are scarce and a board is about as tall as it is wide, so all else goes at the side.
"""

from collections.abc import Sequence

from lanplay.table.view import SeatView
from lanplay.terminal import words
from lanplay.terminal.canvas import Area
from lanplay.terminal.face import Face, GameScene
from lanplay.terminal.full.widgets import BADGE
from lanplay.terminal.spans import Line, Span, heading, paragraph, spread, width
from lanplay.terminal.theme import Theme
from lanplay.text.width import columns, cut, pad, wrap


class GameLayout:
    """Divides the screen. In a narrow one, `side` is two rows under the board."""

    def __init__(self, area: Area) -> None:
        self._width = area.width
        self.narrow = area.width < 64 or area.height < 18
        self.news_row = area.height - 3 if area.height >= 30 else None
        rows = area.height - (4 if self.news_row else 3)
        if self.narrow:
            rows -= area.width < 60  # the prompt takes two rows, and must not cover the hand
            self.board = area.part(0, 1, rows=rows - 2)
            self.side = area.part(1, rows - 1, rows=2)
        else:
            side = 24 if area.width < 100 else 32 if area.width < 140 else 42
            top = 2 if self.news_row else 1
            self.board = area.part(0, 1, area.width - side - 2, rows)
            self.side = area.part(
                area.width - side - 1, top, side, rows - top
            )  # a prompt may take two rows
            if not area.look.colour:  # with no colour, nothing else shows where the table ends
                area.lines(self.board.width, 1, [[Span("│")]] * rows)

    def announce(self, text: str, keys: Line = (), style: str = BADGE) -> None:
        """Takes the top of the board for something that must be read."""
        room = self.board.width - 2
        lines = paragraph(text, room)
        if keys:
            lines.append(keys)
        self.board.part(0, 0, rows=len(lines), ground=style).lines(1, 0, lines)
        self.board = self.board.part(0, len(lines))

    def beside(self, prompt: Span, note: Span) -> Span:
        """What the footer is to say. News never hides the prompt; an answer to a key may."""
        if note.style != "warn" or not prompt.text:
            return note if note.text else prompt
        if columns(prompt.text) + columns(note.text) + 4 <= self._width:
            return Span(f"{prompt.text}  {note.text}", prompt.style)
        rows = paragraph(note.text, self.board.width - 2, note.style)[: self.board.height]
        grown = len(wrap(prompt.text, self._width - 2)) - 1
        top = self.board.height - len(rows) - (0 if self.narrow else grown)
        self.board.part(0, top, rows=len(rows), ground="on:page").lines(1, 0, rows)
        return prompt

    def table(self) -> Area:
        """What is left of the board's area, painted as the table top."""
        return self.board.part(0, 0, ground="on:table")

    def players(self, face: Face, scene: GameScene, seats: Sequence[SeatView] = ()) -> Area:
        """Draws the scores, and gives the rest of the side."""
        side, count = self.side, len(scene.names)
        if self.narrow:
            x, each = 0, side.width // count
            for seat in range(count):
                side.line(x + seat * each, 0, _player(face, scene, seat, each - 2, None, side.look))
            return side.part(0, 1)
        for seat in range(count):
            sight = seats[seat] if seats else None
            side.line(0, seat, _player(face, scene, seat, side.width, sight, side.look))
        return side.part(0, count + 1)


def _player(
    face: Face, scene: GameScene, seat: int, room: int, sight: SeatView | None, look: Theme
) -> Line:
    on_turn = seat == scene.view.turn and not scene.view.finished
    right = [*face.role(scene.view, seat, look), Span(f"{scene.view.scores[seat]:>4}", "bold")]
    if room < 20:
        right[-1] = Span(f" {scene.view.scores[seat]}", "bold")
    tag = Span(" (you)" if scene.is_you(seat) and room >= 20 else "", "dim")
    if sight and sight.covered:
        tag = Span(" stand-in", "warn")
    elif sight and sight.away is not None:
        tag = Span(f" away {words.clock(sight.away)}", "warn")
    elif sight and sight.bot and "bot" not in sight.name.lower():
        tag = Span(" bot", "dim")
    spare = room - width(right) - 3
    if tag.style == "dim" and spare - width([tag]) < min(width([Span(scene.names[seat])]), 8):
        tag = Span("")  # the name says more
    name = cut(scene.names[seat], max(spare - width([tag]), 2))
    mark = Span("> " if on_turn else "  ", "accent bold")
    return spread([mark, Span(name, "bold" if on_turn else ""), tag], right, room)


def last_moves(area: Area, face: Face, scene: GameScene) -> None:
    """As many as fit, the latest first."""
    if area.height < 2 or not scene.turns:
        return
    lines = [heading("Last moves")]
    column = min(max(width([Span(name)]) for name in scene.names), area.width // 4)
    for turn in reversed(scene.turns):
        played, points = face.note(turn, scene, area.look)
        score = [Span(points, "good bold")]
        name = "bot" if turn.stand_in else scene.names[turn.seat]
        room = area.width - width([*played, *score]) - 2
        if room >= max(column, columns(name)):
            label = Span(pad(name, max(column, columns(name))) + " ")
            rows = [spread([label, *played], score, area.width)]
        else:
            name = cut(name, area.width - len(points) - 1)
            rows = [spread([Span(name)], score, area.width), [Span("  "), *played]]
        for seat, got in enumerate(turn.points):
            if got and seat != turn.seat:
                gift = Span(f"  for {cut(scene.names[seat], area.width - 11)}")
                rows.append(spread([gift], [Span(f"+{got}", "good bold")], area.width))
        if len(lines) > 1 and len(lines) + len(rows) > area.height:
            break
        lines += rows
    area.lines(0, 0, lines)


def latest(face: Face, scene: GameScene, room: int) -> str:
    """The last move in words that take no more than two rows, if that can be done."""
    if not scene.turns:
        return ""
    told = face.tell(scene.turns[-1], scene)
    return told if len(wrap(told, room - 2)) <= 2 else face.tell_briefly(scene.turns[-1], scene)


def bag(face: Face, scene: GameScene, key: str = "") -> Line:
    return [Span("Bag ", "", key), Span(str(face.bag(scene.view)), "bold", key)]
