"""A game's review, and each of its mistakes beside the better move."""

from msgspec.structs import replace

from lanplay.present.commands import Act, Command
from lanplay.present.views import Description, GameView, MistakeView, MoveShown, ReviewView
from lanplay.terminal.canvas import Area
from lanplay.terminal.full import widgets
from lanplay.terminal.full.context import PageScreen, ScreenContext
from lanplay.terminal.full.dialogs import TextPage
from lanplay.terminal.full.numbers import TypedNumber
from lanplay.terminal.review import review_lines
from lanplay.terminal.spans import Button, Line, Span, paragraph
from lanplay.text.phrase import Phrase, joined

_MISTAKE_KEYS = {
    "left": Act("mistake", "previous"),
    "right": Act("mistake", "next"),
    " ": Act("mistake", "next"),
    "t": Act("try"),
    "escape": Act("close"),
    "q": Act("close"),
}
_BAR_COLUMNS = 30
_MARGIN = 3
"""For the numbers, beside the indent that comments have."""


class ReviewScreen(PageScreen[ReviewView]):
    """A click on a line that names a turn, or that line's number, shows that turn."""

    def __init__(self, context: ScreenContext, depth: int) -> None:
        super().__init__(context, depth)
        self._text = TextPage(context, Phrase("Review"), self._lines)
        self._number = TypedNumber()
        self._moments: dict[str, Act] = {}

    def paint(self, area: Area) -> None:
        view = self.view
        if view.shown:
            self._paint_mistake(area, view.shown)
            return
        count = sum(bool(one.shown_by) for player in view.players for one in player.comments)
        self._text.keys = [Button(f"1-{count}", Phrase("see that turn"), "1")] if count else []
        self._text.keys += [Button("p", Phrase("puzzles"))] if view.offer("puzzles") else []
        self._text.paint(area)

    def press(self, key: str) -> None:
        if self.view.shown:
            if key in _MISTAKE_KEYS:
                self.do(_MISTAKE_KEYS[key])
            else:
                self.stray(key)
        elif self._number.takes(key):
            if number := self._number.press(key, self._moments):
                self.do(self._moments[number])
            self.context.tell(self._number.prompt(), "bold")
        elif key in ("escape", "enter", "q"):
            self.do(Act("close"))
        elif key == "p" and self.view.offer("puzzles"):
            self.do(Act("puzzles"))
        else:
            self._text.press(key)

    def _lines(self, room: int) -> list[Line]:
        view = self.view
        if not view.ready:
            done = (span := min(_BAR_COLUMNS, room - 5)) * view.percent // 100
            bar = [Span("━" * done, "accent bold"), Span("─" * (span - done), "dim")]
            told = paragraph(self.say(Phrase("Going over every move...")), room)
            return [*told, [*bar, Span(f" {view.percent}%")]]
        lines: list[Line] = []
        self._moments = {}
        for row, comment in review_lines(
            view, self.say, room - 5, ascii_only=self.context.theme.ascii
        ):
            if comment is None or comment.shown_by is None:
                lines.append([Span(" " * _MARGIN * row.startswith(" ") + row)])
            else:
                number, go = str(len(self._moments) + 1), comment.shown_by
                self._moments[number] = go
                lines.append(
                    [Span(f"[{number}]".ljust(_MARGIN), "accent bold", go), Span(row, "", go)]
                )
        return lines

    def _paint_mistake(self, area: Area, shown: MistakeView) -> None:
        context, say = self.context, self.say
        game, beneath = context.games.terminal(shown.game), context.pages[self._depth - 1].view
        assert isinstance(beneath, GameView)
        count = [Span(say(Phrase("Mistake {at} of {of}", at=shown.at, of=shown.of)), "bold")]
        widgets.header(area, say(Phrase("Review")), count, widgets.reminder(context))
        body = area.part(1, 1, area.width - 2, area.height - 3)
        top = body.lines(0, 0, paragraph(say(shown.cost), body.width, "bold"))
        if shown.hand:
            hand = [Span(f"{say(Phrase('In hand:'))} "), *game.chips(shown.hand, area.theme)]
            top = body.lines(0, top, [hand])
        half = (body.width - 2) // 2
        texts = [paragraph(say(move.told), half) for move in shown.moves]
        why = paragraph(say(shown.why), body.width, "good")
        rows = max(body.height - top - 1 - max(map(len, texts)) - len(why), 0)
        for at, (move, text) in enumerate(zip(shown.moves, texts, strict=True)):
            side = body.part(at * (half + 2), top, half)
            side.put(0, 0, say(move.title), "accent bold")
            game.screen(_Still(beneath, move)).paint_board(
                side.part(0, 1, rows=rows, ground="on:table")
            )
            side.lines(0, rows + 1, text)
        body.lines(0, body.height - len(why), why)
        keys = [Button("t", Phrase("try a move"))] if self.view.offer("try") else []
        keys.append(Button("←→", Phrase("other mistakes"), "right"))
        widgets.footer(area, context.note_or(joined([])), keys, [widgets.BACK])


class _Still:
    """Stands in for a page, so that a game's own screen paints one board that does nothing."""

    def __init__(self, view: GameView, move: MoveShown) -> None:
        self.view = replace(view, board=move.board, draft=None, recent=(), result=None)

    def do(self, command: Command) -> None:
        pass

    def describe(self, topic: str, about: str = "") -> Description:
        return Description(())
