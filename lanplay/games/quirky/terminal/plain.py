"""Quirky! in plain mode: hear what each point would score, then say one."""

import re
from collections.abc import Sequence

from lanplay.games.quirky.board import BLUE, MARKERS, PIECES, PLACES, POINT_NAMES, PURPLE
from lanplay.games.quirky.face import words
from lanplay.games.quirky.notation import Move, read_point, write_move
from lanplay.games.quirky.rules import View, gains, legal_moves
from lanplay.terminal.face import GameScene, Reply, Talk
from lanplay.terminal.words import sentence
from lanplay.text.english import counted, listed
from lanplay.text.errors import LanplayError

_ROWS = "abcdef"
_POINT = r"[a-z] ?[0-9]{1,3}"


class QuirkyTalk(Talk):
    def __init__(self, points: bool) -> None:
        self.points = points
        self.view: View | None = None
        self.ready: Move | None = None
        """A hinted move that waits for "done"."""
        self.offered: list[Move] = []
        """The moves last read out with numbers, since b, d and e sound alike."""

    def show(self, scene: GameScene) -> None:
        self.scene = scene
        if scene.view != self.view:
            self.view, self.ready, self.offered = scene.view, None, []

    def briefing(self) -> list[str]:
        view, moves = self.scene.view, self._moves()
        lines = [f"You are {PIECES[view.colours[view.turn]]}. {self._drawn()}"]
        if moves[0] == Move(view.drawn):
            return [*lines, ("" if view.drawn == PURPLE else "It can do nothing. ") + 'Say "done".']
        if view.drawn != BLUE:
            return [*lines, self._offer(moves), "Say a point, or its number in that list."]
        scoring = [move for move in moves if any(gains(view, move))] * self.points
        lines += [self._offer(scoring)] if scoring else []
        sources = sorted({POINT_NAMES[move.source or 0] for move in moves})
        return [*lines, f"Say two points, or one to hear where it can go: {', '.join(sources)}."]

    def answer(self, line: str) -> list[str] | None:
        view: View = self.scene.view
        rows = range(view.layout.rows)
        if asked := re.fullmatch(r"row ?([a-z]|[0-9]{1,3})?", line):
            named = [row for row in rows if asked[1] in (_ROWS[row], str(row + 1))]
            if not named:
                raise LanplayError(f"The rows are a to {_ROWS[rows[-1]]}, or 1 to {len(rows)}.")
            return [words.row_told(view, named[0])]
        if asked := re.fullmatch(r"col(?:umn)? ?([0-9]{1,3})?", line):
            points = [at for at in view.layout.points if str(PLACES[at][1] + 1) == asked[1]]
            if not points:
                raise LanplayError(f"The columns are 1 to {len(rows)}.")
            return [" ".join(words.stack_told(view, at) for at in points)]
        if asked := re.fullmatch(f"about ({_POINT})", line):
            return self._about(read_point(asked[1]))
        match line:
            case "hand":
                return [f"{sentence(words.colours_told(self.scene, view))} {self._drawn()}".strip()]
            case "board":
                return [words.row_told(view, row) for row in rows]
            case "lines":
                return words.threats(self.scene)
            case "bag" | "unseen":
                left = [f"{count} {PIECES[piece]}" for piece, count in words.bag_counts(view)]
                return [f"{counted(view.pieces_in_bag, 'piece')} in the bag: {listed(left)}."]
        return None

    def play(self, line: str) -> Reply | None:
        view, moves = self.scene.view, self._moves()
        if line == "done":
            move = self.ready or (moves[0] if len(moves) == 1 else None)
            if move is None:
                raise LanplayError("Say a point first, such as c2.")
            return Reply(move=write_move(move))
        if line == "undo":
            self.ready = None
            return Reply(["Nothing is chosen."])
        if numbered := re.fullmatch("(?:at ?)?([0-9]{1,4})", line):
            if not 1 <= int(numbered[1]) <= len(self.offered):
                raise LanplayError('No choice has that number. Say "again" to hear them.')
            return Reply(move=write_move(self.offered[int(numbered[1]) - 1]))
        if view.drawn == BLUE and re.fullmatch(_POINT, line):
            if not (onward := [move for move in moves if move.source == read_point(line)]):
                raise LanplayError(f"There is no marker on {line} that can be moved.")
            return Reply([self._offer(onward), "Say a number from that list, or two points."])
        if line.startswith(PIECES) or re.match(_POINT, line):
            return Reply(move=write_move(words.read_short(view, line)))
        return None

    def suggest(self, move: Move) -> str:
        self.ready = move
        outcome = words.gains_told(self.scene, gains(self.scene.view, move))
        return f"Play {_spoken(move) or PIECES[move.piece]}: {outcome}."

    def _moves(self) -> list[Move]:
        return legal_moves(self.scene.view, self.scene.view.drawn)

    def _drawn(self) -> str:
        scene, view = self.scene, self.scene.view
        if view.drawn is None:
            return ""
        drew = f"{scene.subject(view.turn)} drew {words.piece_named(view.drawn)}"
        if view.drawn in MARKERS:
            whose = words.holder(scene, view, view.drawn)
            return f"{drew}; {PIECES[view.drawn]} scores for {whose}."
        return f"{drew}: {words.EFFECTS[view.drawn]}."

    def _offer(self, moves: Sequence[Move]) -> str:
        """The moves grouped by what they score, the best for the mover first."""
        view = self.scene.view
        groups: dict[tuple[int, ...], list[Move]] = {}
        for move in moves:
            groups.setdefault(
                gains(view, move) if self.points else (0,) * len(view.scores), []
            ).append(move)
        self.offered, told = [], []
        for points in sorted(groups, key=lambda got: sum(got) - 2 * got[view.turn]):
            each = enumerate(groups[points], len(self.offered) + 1)
            choices = ", ".join(f"{_spoken(move)} ({number})" for number, move in each)
            label = words.gains_told(self.scene, points) if self.points else "choices"
            told.append(sentence(f"{label}: {choices}"))
            self.offered += groups[points]
        return " ".join(told)

    def _about(self, point: int) -> list[str]:
        view = self.scene.view
        if point not in view.layout.points:
            raise LanplayError(f"This board has no {POINT_NAMES[point]}.")
        beside = " ".join(words.stack_told(view, at) for at in view.layout.neighbours[point])
        return [words.stack_told(view, point), f"Next to it: {beside}"]


def _spoken(move: Move) -> str:
    return " to ".join(POINT_NAMES[at] for at in (move.source, move.target) if at is not None)
