"""Runs a game's lesson on the real engine, for either front end."""

from typing import Any

from lanplay.engine.replay import Turn, take_turn
from lanplay.terminal.face import GameScene, LessonStep
from lanplay.terminal.launch import Games
from lanplay.text.errors import LanplayError


class Lesson:
    def __init__(self, games: Games, name: str, learner: str) -> None:
        self.game, self.face = games.game(name), games.face(name)
        self.steps = self.face.lesson()
        self.at = 0
        self._names = (learner, "Robin" if learner != "Robin" else "Sam")
        self._solution: tuple[Any, Turn] | None = None

    @property
    def step(self) -> LessonStep:
        return self.steps[self.at]

    @property
    def solved(self) -> bool:
        return self._solution is not None

    @property
    def last(self) -> bool:
        return self.at == len(self.steps) - 1

    def scene(self) -> GameScene:
        if self._solution is None:
            return GameScene(self.game.view(self.step.state, 0), self._names, (), 0, my_turn=True)
        state, turn = self._solution
        return GameScene(self.game.view(state, 0), self._names, (turn,), 0)

    def hint(self) -> Any:
        return self.game.read_move(self.step.answer)

    def attempt(self, move: str) -> Turn:
        """Raises `LanplayError` if the move is illegal, or is not what the step asks for."""
        state, turn = take_turn(self.game, self.step.state, self.game.read_move(move))
        if not self.step.solved(turn):
            raise LanplayError("That is allowed, but it is not what this step asks. Try again.")
        self._solution = state, turn
        return turn

    def go(self, at: int) -> None:
        self.at, self._solution = at, None
