"""The score keeper in words: who plays, each turn's points, and laying a turn piece by piece."""

from collections.abc import Sequence

from lanplay.present.commands import Act, TypeMove
from lanplay.present.new_sheet import ASK_FOR_NAMES
from lanplay.present.seat_terms import head_starts_told
from lanplay.present.sheet_words import SHEET_WORDS, read_line
from lanplay.present.table_words import evening_told
from lanplay.present.views import NewSheetView, ResultView, SheetView
from lanplay.terminal.plain.context import Mode
from lanplay.terminal.plain.with_board import ModeWithBoard
from lanplay.terminal.sheet_help import sheet_help
from lanplay.text.phrase import Phrase, either, joined, listed, plural


class NewSheetMode(Mode[NewSheetView]):
    def begin(self) -> None:
        self.say(self._chosen(), self.help()[0], ASK_FOR_NAMES)

    def help(self) -> Sequence[Phrase]:
        games = either(self.context.front.visit.games.names)
        how = Phrase(
            'Say "game" and {games} to choose the game, or "options" to hear its options.',
            games=games,
        )
        return [how, ASK_FOR_NAMES]

    def command(self, line: str, rest: str) -> bool:
        first, _, word = line.partition(" ")
        if "," not in line and first in ("game", "option") and word:
            self.do(
                Act("game", word)
                if first == "game"
                else Act("switch", self.option_named(self.view.switches, rest))
            )
            self.say(self._chosen())
        elif line == "options":
            self.say(*(joined([each.label, each.text], ": ") for each in self.view.switches))
            self.say(Phrase('Say "option" and its name to switch one on or off.'))
        elif line and not line.startswith("#"):
            self.do(Act("start", text=self.context.typed))
        return True

    def _chosen(self) -> Phrase:
        view = self.view
        game = joined([view.title, *(each.label for each in view.switches if each.on)], ", ")
        return Phrase(
            "Keeping score for {game}, with up to {most} players.", game=game, most=view.most
        )


class SheetMode(Mode[SheetView]):
    def begin(self) -> None:
        view, games = self.view, self.context.front.launch.games
        self.words = (*SHEET_WORDS, *games.terminal(view.game).words)
        self._moment, self._entered = view.moment, len(view.rows)
        names = tuple(seat.name for seat in view.seats)
        self.say(
            Phrase(
                'Keeping score for {game}: {players}. Say "help" at any time.',
                game=view.title,
                players=listed(names),
            ),
            head_starts_told(names, view.head_starts),
        )
        if view.rows:
            so_far = plural("{n} move so far.", "{n} moves so far.", len(view.rows))
            self.say(so_far, *self._describe("latest"), *self._describe("score"))
        if not view.result:
            self.say(Phrase("Give each turn's points, like {examples}.", examples=view.examples))
        self.say(*self._situation())

    def help(self) -> Sequence[Phrase]:
        return [
            *sheet_help(self.view),
            Phrase(
                '"score", "last", "history" for the numbered turns, "evening" for tonight\'s wins, '
                '"replay" and "rules" change nothing.'
            ),
            Phrase('At the end: "rematch", "other" for another game, "review", or "leave".'),
        ]

    def update(self) -> None:
        view = self.view
        if view.moment != self._moment:
            is_new_turn = len(view.rows) > self._entered
            self._moment, self._entered = view.moment, len(view.rows)
            if not (is_new_turn or view.result):
                self.say(*self._describe("score"))
            if view is self.context.presenter.view():
                self.say(*self._situation())

    def command(self, line: str, rest: str) -> bool:
        if line in ("score", "last", "history", "rules"):
            self.say(*self._describe(line))
        elif line in ("turn", "again", "who"):
            self.say(*self._situation())
        elif line == "evening":
            self.say(*self._evening() or [Phrase("No game has been finished tonight.")])
        elif line in ("replay", "review"):
            self.do(Act("look-back", "start") if line == "replay" else Act("review"))
        elif line in ("lay", "board"):
            self.do(Act("lay"))
        elif command := read_line(self.view, self.context.typed, line):
            self.do(command)
        return True

    def _describe(self, topic: str) -> Sequence[Phrase]:
        told = self.context.presenter.describe(topic, "", self._depth)
        return told.lines if told else ()

    def _situation(self) -> list[Phrase]:
        view = self.view
        if view.result:
            return self._results(view.result)
        return [
            Phrase("Turn {number}, {name}.", number=view.turn, name=view.seats[view.mover].name)
        ]

    def _results(self, result: ResultView) -> list[Phrase]:
        places = [
            Phrase(
                "{place}: {name}, {points}. Best turn: {best}.",
                place=row.place,
                name=self.view.seats[row.seat].name,
                points=plural("{n} point", "{n} points", self.view.seats[row.seat].score),
                best=row.best_turn,
            )
            for row in result.rows
        ]
        is_later_game = any(one.games > 1 for one in self.view.evening)
        return [
            joined([Phrase("Game over."), result.reason, result.verdict]),
            *places,
            *(self._evening() if is_later_game else ()),
            Phrase('Say "rematch", "undo", "review" or "quit".'),
        ]

    def _evening(self) -> list[Phrase]:
        lines = [*map(evening_told, self.view.evening)]
        return [joined([Phrase("Tonight:"), *lines])] if lines else []


class LayingMode(ModeWithBoard):
    _turn = 0

    def begin(self) -> None:
        self.say(joined(self.describe("board").lines), *self.help()[:2])

    def help(self) -> Sequence[Phrase]:
        back = Phrase('"take back" undoes a whole turn, and "back" returns to giving points.')
        return [self.game.free_commands, back, self.game.commands[-1], self.layout]

    def update(self) -> None:
        view = self.view
        if view.turn != self._turn:
            self._turn, name = view.turn, view.seats[view.mover].name
            self.tell(Phrase("Turn {number}, {name}.", number=view.turn, name=name))

    def command(self, line: str, rest: str) -> bool:
        draft = self.view.draft
        is_staged = draft is not None and bool(draft.laid or draft.targets)
        moment = str(self.view.moment)
        if line in ("back", "leave", "end"):
            self.do(Act("close"))
            self.say(Phrase("The board is closed."))
            if line == "end":
                self.do(Act("end", moment))
        elif line == "take back" or (line == "undo" and not is_staged):
            self.do(Act("take-back", moment))
        elif line == "again":
            self.say(*self.last)
        elif (lines := self.answer(line)) is not None:
            self.tell(*lines)
        elif line[:1].isdecimal():
            self.say(*self.help()[:2])
        elif line.startswith("trade"):
            self.do(TypeMove(self.view.turn, line))  # by its count, where a player gives numbers
        else:
            return not line or self.play(line)
        return True
