"""A moment of celebration, which covers no piece and delays no key."""

from random import Random

from lanplay.terminal.canvas import Area
from lanplay.terminal.full.context import ScreenContext
from lanplay.terminal.full.widgets import BADGE
from lanplay.terminal.spans import Span
from lanplay.terminal.theme import HUES

FRAMES = 16
FRAME_SECONDS = 0.1
_CELLS_FOR_EACH_FLAKE = 30
_MOST_FLAKES = 300


class Confetti:
    def __init__(self, context: ScreenContext) -> None:
        self.context = context
        self.text = ""
        self.frames_left = 0

    def throw(self, text: str) -> None:
        if self.context.theme.celebrations:
            if not self.frames_left:
                self.context.later(FRAME_SECONDS, self._tick)
            self.text, self.frames_left = text, FRAMES

    def _tick(self) -> None:
        self.frames_left -= 1
        if self.frames_left:
            self.context.later(FRAME_SECONDS, self._tick)

    def paint(self, area: Area) -> None:
        if not self.frames_left or not area.width or not area.height:
            return
        # The same flakes are drawn in every frame, each a little lower.
        luck, fallen = Random(self.text), FRAMES - self.frames_left
        for _ in range(min(area.width * area.height // _CELLS_FOR_EACH_FLAKE, _MOST_FLAKES)):
            x, start = luck.randrange(area.width), luck.randrange(-area.height // 2, area.height)
            y = start + fallen * luck.randint(2, 5) * area.height // 80
            flake, hue = luck.choice("•·,~"), luck.choice(HUES)
            beside = range(max(x - 1, 0), min(x + 2, area.width))  # so that no label grows
            if 0 <= y < area.height and all(area.is_clear(at, y) for at in beside):
                area.put(x, y, flake, f"{hue} bold")
        area.centre(0, [Span(f"  ★ {self.text} ★  ", BADGE)])
