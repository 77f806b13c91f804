"""The interface between a game and the front ends: how it looks, speaks and is taught.

Each game's folder has a `face.FACE`. The front ends supply all that games have in common: seats,
scores, questions, chat, menus, the curtain, the replay viewer and the running of a lesson.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from lanplay.engine.replay import Turn
from lanplay.terminal.canvas import Area
from lanplay.terminal.spans import Button, Line
from lanplay.terminal.theme import Theme


class GameScene(Struct, frozen=True):
    """One moment of a game, as one person sees it."""

    view: Any
    """The view of `seat`, or an onlooker's."""
    names: tuple[str, ...]
    turns: tuple[Turn, ...]
    seat: int | None = None
    """Who "you" is."""
    my_turn: bool = False
    live: bool = True
    """False when looking back: nothing can be played, and only the last move is marked."""

    @property
    def mover(self) -> str:
        seat: int = self.view.turn
        return self.names[seat]

    def is_my_move(self, number: int) -> bool:
        return self.my_turn and number == len(self.turns) + 1

    def is_you(self, seat: int) -> bool:
        return seat == self.seat and self.live

    def who(self, seat: int) -> str:
        return "you" if self.is_you(seat) else self.names[seat]

    def subject(self, seat: int) -> str:
        """As `who`, for the start of a sentence."""
        return "You" if self.is_you(seat) else self.names[seat]

    def recent(self) -> tuple[Turn, ...]:
        """The turns since this person's own; for an onlooker, or if there are none, the last."""
        start = len(self.turns)
        if self.seat is not None and self.live:
            while start and self.turns[start - 1].seat != self.seat:
                start -= 1
        return self.turns[start:] or self.turns[-1:]

    def since_own_move(self) -> tuple[Turn, ...]:
        """This person's last turn and all after it; for an onlooker, the last round."""
        own = [
            at for at, turn in enumerate(self.turns) if turn.seat == self.seat and not turn.stand_in
        ]
        return (
            self.turns[-len(self.names) :]
            if self.seat is None
            else self.turns[max(own, default=0) :]
        )


class Stage(ABC):
    """A game on the full screen, and the move that one person is putting together on it."""

    scene: GameScene

    @abstractmethod
    def show(self, scene: GameScene) -> None:
        """Called before all else, and on every change. Drops what no longer fits of a move."""

    @abstractmethod
    def paint_board(self, area: Area) -> None: ...

    @abstractmethod
    def paint_panel(self, area: Area) -> int:
        """Draws the pieces in hand and what they would do, and gives the rows that it used.

        In a narrow terminal the area is one row high.
        """

    @abstractmethod
    def prompt(self) -> str:
        """What to do next, in a sentence; empty if there is nothing."""

    @abstractmethod
    def buttons(self) -> list[Button]:
        """The keys that are of use now, the most useful first."""

    @abstractmethod
    def takes(self, key: str) -> bool:
        """Whether this key, or click, is the game's just now."""

    @abstractmethod
    def press(self, key: str) -> str | None:
        """A move in the game's notation, if the key commits one. Raises `LanplayError`."""

    @abstractmethod
    def suggest(self, move: Any) -> None:
        """Sets a legal move up, so that Enter plays it."""

    @abstractmethod
    def read(self, text: str) -> str:
        """A typed move, in the game's full notation. Raises `LanplayError`."""


class Reply(Struct, frozen=True):
    lines: Sequence[str] = ()
    move: str | None = None
    """In the game's notation, if the line commits one."""


class Talk(ABC):
    """A game in plain mode: whole sentences, with no glyphs. Lines come folded to lower case."""

    scene: GameScene
    points: bool
    """Whether it says what each choice would score."""

    @abstractmethod
    def show(self, scene: GameScene) -> None:
        """Called before all else, and on every change."""

    @abstractmethod
    def briefing(self) -> list[str]:
        """What the player needs to know as their turn begins."""

    @abstractmethod
    def answer(self, line: str) -> list[str] | None:
        """Answers `board`, `hand`, `bag`, `lines`, `row`, `column` and the like; else None."""

    @abstractmethod
    def play(self, line: str) -> Reply | None:
        """A step towards a move, on the player's turn; None if the line is nothing of the kind.

        Raises `LanplayError`.
        """

    @abstractmethod
    def suggest(self, move: Any) -> str:
        """Sets a legal move up, so that "done" plays it, and puts it into words."""

    def drew(self, turn: Turn) -> str:
        """What the player has drawn for the turn that they have just made."""
        return ""


class LessonStep(Struct, frozen=True):
    """One exercise of a lesson. The learner has the first seat."""

    state: Any
    task: str
    solved: Callable[[Turn], bool]
    answer: str
    """A move that solves it, for the hint."""
    praise: str


class Face(ABC):
    secret_hands: bool
    """Whether people who share a keyboard need a curtain between their turns."""
    rules: Sequence[str]
    """The game in a few short paragraphs."""
    keys: Sequence[tuple[str, str]]
    """For the full screen's help: each key or mark, and what it means."""
    commands: Sequence[str]
    """For plain mode's help."""
    layout: str = ""
    """How the board is laid out, for someone who cannot see it."""
    feat: str
    """What is counted at the end, in the plural: "Qwirkles"."""

    @abstractmethod
    def stage(self) -> Stage: ...

    @abstractmethod
    def talk(self, points: bool) -> Talk:
        """With `points`, it says what each choice would score."""

    @abstractmethod
    def lesson(self) -> Sequence[LessonStep]: ...

    @abstractmethod
    def sample(self, look: Theme) -> Line:
        """One of each kind of piece, to judge the settings by."""

    @abstractmethod
    def primer(self, look: Theme) -> list[Line]:
        """The game at a glance: four lines of up to 70 columns."""

    @abstractmethod
    def bag(self, view: Any) -> int:
        """How many pieces are left to draw."""

    @abstractmethod
    def tell(self, turn: Turn, scene: GameScene) -> str:
        """The turn in sentences: what was played, and how it scored."""

    @abstractmethod
    def note(self, turn: Turn, scene: GameScene, look: Theme) -> tuple[Line, str]:
        """The turn for the list of last moves: what was played, and the mover's points."""

    @abstractmethod
    def feats(self, turn: Turn) -> Sequence[int]:
        """The seat that each of this turn's feats counts for."""

    @abstractmethod
    def cheer(self, turn: Turn) -> str:
        """A word or two to celebrate a turn that has feats."""

    @abstractmethod
    def unseen(self, scene: GameScene, look: Theme) -> list[Line]:
        """The pieces that are in the bag or in other hands."""

    @abstractmethod
    def ending(self, scene: GameScene) -> str:
        """Why the game is over."""

    def tell_briefly(self, turn: Turn, scene: GameScene) -> str:
        """For where `tell` is too long."""
        return self.tell(turn, scene)

    def role(self, view: Any, seat: int, look: Theme) -> Line:
        """What stands beside a player's name, such as the colour that they hold."""
        return []

    def banner(self, scene: GameScene) -> str:
        """News that must not be missed. It stays across the board for as long as it is given."""
        return ""
