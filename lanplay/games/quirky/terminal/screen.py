"""Quirky! on the full screen: choose a point, see who would score, and press Enter."""

import re
from collections.abc import Sequence

from lanplay.games.quirky.board import (
    BLACK,
    BLUE,
    MARKERS,
    PIECES,
    PLACES,
    POINT_NAMES,
    PURPLE,
    Point,
)
from lanplay.games.quirky.face import words
from lanplay.games.quirky.face.painting import Showing, chip, paint_board
from lanplay.games.quirky.notation import Move, read_point, write_move
from lanplay.games.quirky.rules import (
    TRIANGLE_POINTS,
    View,
    gains,
    judge,
    legal_moves,
    stacks_after,
)
from lanplay.terminal.canvas import Area
from lanplay.terminal.face import GameScene, Stage
from lanplay.terminal.spans import Button, Line, Span, heading, paragraph
from lanplay.terminal.words import sentence
from lanplay.text.errors import LanplayError
from lanplay.text.width import cut

_WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class QuirkyStage(Stage):
    view: View

    def __init__(self) -> None:
        self._shown: tuple[View, bool] | None = None
        self.moves: list[Move] = []
        self.cursor: Point | None = None
        self.source: Point | None = None
        """The marker that a blue Quirk is to move, once that is chosen."""
        self.row = ""
        """A row's letter that has been typed, and waits for its number."""

    def show(self, scene: GameScene) -> None:
        self.scene, self.view = scene, scene.view
        if (scene.view, scene.my_turn) != self._shown:
            self._shown = scene.view, scene.my_turn
            drawn = self.view.drawn
            self.moves = (
                legal_moves(self.view, drawn) if scene.my_turn and drawn is not None else []
            )
            self._reset()

    def paint_board(self, area: Area) -> None:
        view, move, turns = self.view, self._move(), self.scene.turns
        recent = [turn.move for turn in self.scene.recent()]
        if move:
            made = words.made_by(view, move)
        else:
            made = words.made_by(turns[-1].before, turns[-1].move) if turns else []
        choices = {
            point: self._worth(moves) if area.look.points else Span("")
            for point, moves in self._choices().items()
        }
        showing = Showing(
            view.layout,
            stacks_after(view.stacks, move) if move else view.stacks,
            choices,
            self.cursor,
            self.source,
            made,
            {at for each in recent for at in (each.source, each.target) if at is not None},
        )
        paint_board(area.part(0, 0, rows=area.height - 1), showing)  # a prompt may take two rows

    def paint_panel(self, area: Area) -> int:
        view, scene, drawn = self.view, self.scene, self.view.drawn
        if drawn is None:
            return 0
        who = cut(scene.subject(view.turn), max(area.width - 17, 6))
        lines: list[Line] = [[*heading(f"{who} drew  "), chip(drawn)]]
        if drawn in MARKERS:
            meaning = f"{PIECES[drawn]} scores for {words.holder(scene, view, drawn)}"
        else:
            meaning = words.EFFECTS[drawn]
        if area.height < 4:
            area.line(0, 0, [*lines[0], Span(f" {sentence(meaning)}")])
            return 1
        lines += paragraph(sentence(meaning), area.width)
        if (move := self._move()) and self.cursor is not None:
            lines += [], *self._preview(move, area.width)
        return area.lines(0, 0, lines)

    def prompt(self) -> str:
        drawn, move = self.view.drawn, self._move()
        if not self.moves:
            return ""
        if self.row:
            return f"Row {self.row}: now the number."
        if drawn == PURPLE:
            return "Purple: everyone passes their colour on. Press Enter."
        if move and self.cursor is None:
            return f"There is nothing that {PIECES[move.piece]} can do. Press Enter."
        if move:
            outcome = words.gains_told(self.scene, gains(self.view, move))
            planned = words.move_planned(self.view, move)
            return f"{sentence(f'{planned}: {outcome}')} Press Enter, or click again."
        example = POINT_NAMES[next(iter(self._choices()))]
        if self.source is not None:
            return f"Where does the marker on {POINT_NAMES[self.source]} go? Try {example}."
        if self.cursor is not None:
            return f"Press Enter to pick up the marker on {POINT_NAMES[self.cursor]}."
        what = {BLUE: "a marker to move", BLACK: "a marker to take"}.get(drawn or 0, "a point")
        return f"Choose {what}: use the arrows, click it, or type one, like {example}."

    def buttons(self) -> list[Button]:
        if not self.moves:
            return []
        keys = [Button("arrows", "choose", "right")] if self._choices() else []
        if self._move() or self.cursor is not None:
            keys.append(Button("Enter", "play" if self._move() else "pick up", "enter"))
        return keys + [Button("Backspace", "undo", "backspace")] * (self.source is not None)

    def takes(self, key: str) -> bool:
        if key == "escape":
            return self.cursor is not None or self.source is not None or bool(self.row)
        named = key in (*_WAYS, "enter", " ", "backspace") or key.startswith("point:")
        playing = self.scene.live and self.scene.seat is not None
        return playing and (named or bool(re.fullmatch("[a-f1-6]", key)))

    def press(self, key: str) -> str | None:
        if not self.moves:
            raise LanplayError(f"It is {self.scene.mover}'s turn.")
        row, self.row = self.row, ""
        if key in ("escape", "backspace"):
            self._reset()
        elif key in ("enter", " "):
            return self._confirm(commit=key == "enter")
        elif not self._choices():
            raise LanplayError(self.prompt())
        elif key in _WAYS:
            self.cursor = self._nearest(_WAYS[key])
        elif key.startswith("point:"):
            if int(key[6:]) == self.cursor:
                return self._confirm(commit=True)
            self._choose(int(key[6:]))
        elif key.isalpha():
            # Nothing stays chosen, or a mistyped point and Enter would play the one before.
            self.row, self.cursor = key, None
        elif row:
            self._choose(read_point(row + key))
        else:
            raise LanplayError("A point is its row's letter and then its number, like c2.")
        return None

    def suggest(self, move: Move) -> None:
        self._reset()
        self.source = move.source if move.piece == BLUE else None
        self.cursor = move.source if move.target is None else move.target

    def read(self, text: str) -> str:
        return write_move(words.read_short(self.view, text)) if self.moves else text

    def _reset(self) -> None:
        self.cursor, self.source, self.row = None, None, ""

    def _choices(self) -> dict[Point, list[Move]]:
        """The points that may be chosen next, each with the moves that it leads to."""
        choices: dict[Point, list[Move]] = {}
        for move in self.moves:
            if self.source is None:
                point = move.target if move.source is None else move.source
            else:
                point = move.target if move.source == self.source else None
            if point is not None:
                choices.setdefault(point, []).append(move)
        return choices

    def _move(self) -> Move | None:
        """The move that Enter would play."""
        if not (choices := self._choices()):
            return self.moves[0] if self.moves else None
        if self.cursor is None or (self.view.drawn == BLUE and self.source is None):
            return None
        return choices[self.cursor][0]

    def _choose(self, point: Point) -> None:
        drawn, self.cursor = self.view.drawn, None
        assert drawn is not None
        if point == self.source:
            self.source = None
        elif point not in self._choices():
            if drawn in MARKERS or self.source is not None:
                judge(self.view, Move(drawn, self.source, point))
            raise LanplayError(f"There is no marker on {POINT_NAMES[point]} that can be moved.")
        elif drawn == BLUE and self.source is None:
            self.source = point
        else:
            self.cursor = point

    def _confirm(self, commit: bool) -> str | None:
        if move := self._move():
            return write_move(move) if commit else None
        if self.cursor is None:
            raise LanplayError(self.prompt())
        self._choose(self.cursor)
        return None

    def _nearest(self, way: tuple[int, int]) -> Point:
        """Left and right go round in reading order, so that they reach every choice."""
        choices = sorted(self._choices())
        if self.cursor is None:
            return choices[0 if sum(way) > 0 else -1]
        if way[0]:
            return choices[(choices.index(self.cursor) + way[0]) % len(choices)]
        row, column = PLACES[self.cursor]

        def distance(point: Point) -> tuple[int, int]:
            down, across = PLACES[point][0] - row, PLACES[point][1] - column
            return abs(down), abs(2 * across - down)

        ahead = [point for point in choices if (PLACES[point][0] - row) * way[1] > 0]
        return min(ahead, key=distance, default=self.cursor)

    def _worth(self, moves: Sequence[Move]) -> Span:
        """My points with a plus, or a rival's in brackets, for the best of these moves."""
        me = self.view.turn
        leads = (
            points[me] - max(got for seat, got in enumerate(points) if seat != me)
            for points in (gains(self.view, move) for move in moves)
        )
        lead = max(leads)
        return Span(f"+{lead}" if lead > 0 else f"({-lead})" if lead else "", "bold")

    def _preview(self, move: Move, room: int) -> list[Line]:
        view, made = self.view, words.made_by(self.view, move)
        lines: list[Line] = []
        for colour in sorted({colour for colour, _ in made}):
            own = [words.corners(corners) for each, corners in made if each == colour]
            who, points, style = "nobody", 0, "warn"
            if colour in view.colours:
                seat = view.colours.index(colour)
                who, points = self.scene.subject(seat), TRIANGLE_POINTS * len(own)
                style = "good" if self.scene.is_you(seat) else "warn"
            lines.append([Span(f"{cut(who, room - 5)} +{points}", f"{style} bold")])
            each = max((room - 2) // 10, 1)
            for at in range(0, len(own), each):
                lines.append([Span("  " + ", ".join(own[at : at + each]))])
        return lines or [[Span("No triangle, no points.", "dim")]]
