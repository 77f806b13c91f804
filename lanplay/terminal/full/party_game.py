"""A party's game, for the whole room to read: the board, the scores, and how to join."""

from lanplay.present.commands import Act
from lanplay.present.views import JoinView
from lanplay.terminal.canvas import Area
from lanplay.terminal.full import chat, company, dialogs, scoreboard, widgets
from lanplay.terminal.full.at_table import TableScreen
from lanplay.terminal.full.bitmaps import qr_picture, size_of
from lanplay.terminal.spans import Button, Line, Span, flow, heading, paragraph
from lanplay.text.phrase import Phrase, joined
from lanplay.text.width import columns, cut, wrap

_BOARD_COLUMNS, _LEAST_BOARD_COLUMNS = 76, 36
"""What the QR code leaves to the board: as a rule, and while a player is missed."""


class PartyGameScreen(TableScreen):
    def paint(self, area: Area) -> None:
        view, join, layout = self.view, self.context.phones.join, self.layout(area)
        badge = Span(f" {self.say(self._status())} ", widgets.BADGE)
        widgets.header(area, self.title(), [badge, *self.clock()], layout.bag("u"))
        awaited = self.say(self._awaited())
        rows = area.height - 2 - max(len(wrap(awaited, area.width - 2)), 1)
        body = area.part(0, 1, rows=rows, ground="on:page")  # over the layout's own dividing line
        side = 24 if area.width < 100 else min(area.width * 3 // 10, 72)
        join = None if join and join.obstacle else join
        taken = _paint_code(body, join, side) if join else 0
        body = body.part(taken, 0)
        address = _address(join, body) if join and not taken else []
        if body.width < 60 or body.height < 14:
            rows = len(view.seats) + len(address)
            column = body.part(0, body.height - rows)
            column.lines(1, scoreboard.paint_scores(column, view, self.game), address)
            layout.board = body.part(0, 0, rows=body.height - rows)
        else:
            side = min(side, body.width - _LEAST_BOARD_COLUMNS)
            self._paint_side(body.part(body.width - side - 1, 0, side), join if address else None)
            board = body.part(0, 0, body.width - side - 2)
            headline = view.result.verdict if view.result else self._status()
            layout.board = board.part(0, scoreboard.paint_headline(board, self.say(headline)))
        if view.result and layout.board.height == body.height:
            layout.announce(view.result.verdict)
        if view.terms:
            layout.announce(joined(view.terms), style="on:page")
        self.paint_questions(layout)
        if view.result:
            company.paint_at_the_end(layout, view.company)
        if view.banner:
            layout.announce(view.banner, style="face on:spot bold")
        self.paint_table(layout)
        keys = [
            widgets.PHONES,
            Button("v", Phrase("review") if view.result else Phrase("look back")),
        ]
        note = layout.beside(Span(awaited), self.context.note)
        widgets.footer(area, note, keys, [widgets.HELP, self.menu_button(), widgets.QUIT])

    def press(self, key: str) -> None:
        if key == "v":
            self.do(Act("review" if self.view.result else "look-back"))
        elif key == "q":
            dialogs.quit_lanplay(self.context)
        elif key == "a":
            self.do(Act("next-address"))
        elif self.board.takes(key):
            self.board.press(key)
        else:
            super().press(key)

    def _status(self) -> Phrase:
        view = self.view
        name = cut(self.say(view.seats[view.mover].name), 16)
        return Phrase("GAME OVER") if view.result else Phrase("{name}'s turn", name=name)

    def _awaited(self) -> Phrase:
        view = self.view
        if view.result is None:
            return view.waiting or joined([])
        return view.waiting or view.company.awaited or view.result.reason

    def _paint_side(self, side: Area, join: JoinView | None) -> None:
        view = self.view
        used = scoreboard.paint_scores(side, view, self.game)
        rest = side.part(1, used + (side.height - used > 9))
        if join:
            lines = _address(join, rest)
            code = qr_picture(join.url, rest.width, rest.height - len(lines) - 5, side.theme)
            foot = rest.height - len(lines)
            rest.lines(0, foot, lines)
            if code:
                foot -= len(code)
                rest.stamp(0, foot, code)
            rest = rest.part(0, 0, rows=foot)
        tally = [] if view.result else company.tally(view.company, rest.width - 1, self.say)
        if tally and len(tally) + 4 <= rest.height:
            rest.lines(0, rest.height - len(tally) - 1, tally)
            rest = rest.part(0, 0, rows=rest.height - len(tally) - 2)
        if view.board.drawn and not view.result and rest.height >= 12:
            rest = rest.part(0, self.board.paint_panel(rest) + 1)
        used = scoreboard.paint_last_move(rest, view, self.game)
        rest = company.paint_watchers(rest.part(0, used + 1), view.company)
        chat.paint_latest(rest, self.context, view)


def _paint_code(body: Area, join: JoinView, side: int) -> int:
    """In a column on the left, if the board can spare it. Gives the columns that it took."""
    theme, say = body.theme, body.theme.say
    code = qr_picture(join.url, body.width - side - _BOARD_COLUMNS - 4, body.height - 4, theme)
    if code is None and join.missed:
        code = qr_picture(join.url, body.width - _LEAST_BOARD_COLUMNS - 2, body.height - 2, theme)
    if code is None:
        return 0
    wide, high = size_of(code)
    lines: list[Line] = [[Span(part, "bold")] for part in wrap(join.address, wide)]
    if body.height > high + 4:
        lines += flow(
            [[Span(say(Phrase("TV:")))], *([Span(part)] for part in wrap(join.tv, wide))], wide
        )
        lines += (row for note in join.notes for row in paragraph(say(note), wide, "dim"))
    column = body.part(1, max(body.height - high - len(lines) - 1, 0) // 2, wide)
    column.line(0, 0, heading(say(join.purpose)))
    column.stamp(0, 1, code)
    column.lines(0, high + 1, lines)
    return wide + 2


def _address(join: JoinView, area: Area) -> list[Line]:
    short = join.address.split("/")[2]
    address = join.address if columns(join.address) < area.width else short
    label = Span(area.theme.say(Phrase("Phones:")), "dim", widgets.PHONES.key)
    parts = ([Span(part, "", widgets.PHONES.key)] for part in wrap(address, area.width - 1))
    return flow([[label], *parts], area.width - 1)
