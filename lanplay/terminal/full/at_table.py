"""What the game and its end have in common: the table's questions, chat, and the menu."""

from functools import partial

from lanplay.present import table_words
from lanplay.table.intents import AskTakeBack, Settle, TableIntent
from lanplay.table.view import PlayView, TableView
from lanplay.terminal.canvas import Area
from lanplay.terminal.face import GameScene
from lanplay.terminal.full import help_pages
from lanplay.terminal.full.chat import ChatBox, said_lines
from lanplay.terminal.full.confetti import Confetti
from lanplay.terminal.full.context import Screen, ScreenContext
from lanplay.terminal.full.dialogs import Item, Menu, TextPage
from lanplay.terminal.full.layout import GameLayout
from lanplay.terminal.seating import Question, Questions
from lanplay.terminal.spans import Line, Span
from lanplay.terminal.words import held_up
from lanplay.text.errors import LanplayError


class SeatedScreen(Screen):
    table: TableView
    play: PlayView
    scene: GameScene

    def __init__(self, desk: ScreenContext) -> None:
        super().__init__(desk)
        assert desk.model.table
        self.face = desk.games.face(desk.model.table.game.name)
        self.questions = Questions()
        self._shown: Question | None = None
        self.confetti = Confetti(desk)

    def update(self) -> None:
        table = self.desk.model.table
        assert table
        assert table.play
        self.table, self.play = table, table.play

    def paint_question(self, frame: GameLayout) -> None:
        """Questions take no keys but y and n, so that one cannot be answered by a stray Enter."""
        self._shown = question = self.questions.current(self.play)
        keys: list[Span] = []
        # A box on top has the keyboard, so the answers are not on offer.
        if question and not self.desk.overlays:
            for letter, answer in (("y", question.yes), ("n", question.no)):
                if answer:
                    label = f" {letter}  {answer.text} "
                    keys += Span(label, "white on:face", f"answer:{letter}"), Span("  ")
        if question:
            frame.announce(question.text, keys)
        if not any(split.open for split in self.play.splits):
            for difference in self.play.differences:
                frame.announce(held_up(difference), style="face on:spot")

    def answers(self, key: str) -> bool:
        """Takes y or n, before the board can, for the question that is on the screen."""
        question, letter = self.questions.current(self.play), key.removeprefix("answer:")
        answer = {"y": question.yes, "n": question.no}.get(letter) if question else None
        if question and answer and question == self._shown:
            self._shown = None
            self._act(self.questions.answer(question, answer))
        return answer is not None

    def paint_chat(self, area: Area) -> Area:
        """Puts the latest messages at the foot of the area, and gives what is left."""
        lines: list[Line] = []
        room = area.height // 2
        for said in reversed(self.desk.chat):
            rows = said_lines(said, area.width)
            if lines and len(lines) + len(rows) > room:
                break
            lines[:0] = rows[:room]
        area.lines(0, area.height - len(lines), lines)
        area.target(0, area.height - len(lines), area.width, len(lines), "message")
        return area.part(0, 0, rows=area.height - len(lines) - (area.height > 8 and bool(lines)))

    def press(self, key: str) -> None:
        desk = self.desk
        if key in ("m", "message"):
            desk.push(ChatBox(desk))
        elif key == "u":
            desk.push(
                TextPage(desk, "Not yet seen", lambda _: self.face.unseen(self.scene, desk.look))
            )
        elif key == "?":
            help_pages.open_common(desk, key, self.table.game.name)
        elif key in ("escape", "menu"):
            code = f"To watch, others need the code {self.table.code}." if self.table.code else ""
            desk.push(Menu(desk, "Menu", [*self.menu_items(), *self._table_items()], code))
        else:
            self.stray(key)

    def menu_items(self) -> list[Item]:
        return []

    def _act(self, intent: TableIntent | None) -> None:
        if intent:
            self.desk.backend.act(intent)

    def _call_stand_in(self, player: str) -> None:
        if player != self.play.waiting_for:
            raise LanplayError(f"The table is not waiting for {player} any more.")
        self._act(self.questions.call_stand_in(self.table, self.play))

    def _table_items(self) -> list[Item]:
        desk, play, act = self.desk, self.play, self.desk.backend.act
        items = []
        if not self.table.watching:
            items.append(Item("m", "Send a message", partial(self.press, "message")))
        if play.take_back_to is not None and not play.take_back:
            ask = partial(act, AskTakeBack(play.take_back_to))
            items.append(Item("t", "Ask to take back my last move", ask))
        if play.waiting_for:
            call = partial(self._call_stand_in, play.waiting_for)
            items.append(Item("b", f"Let a bot play for {play.waiting_for}", call))
        for split in play.splits:
            choices = [
                Item("n", "Stay", partial(act, Settle(split.line, False))),
                Item("y", "Join", partial(act, Settle(split.line, True))),
            ]
            menu = Menu(desk, "Two lines of play", choices, str(table_words.split_told(split)))
            items.append(Item("j", "Join the other line of play", partial(desk.push, menu)))
        saved = "" if self.table.watching else " (the game is saved)"
        return [
            *items,
            Item("s", "Colours and shapes", partial(help_pages.open_common, desk, "s", None)),
            Item("p", "Plain mode, for screen readers", partial(desk.quit, True)),
            Item("l", f"Leave for the start screen{saved}", desk.browse),
            Item("q", f"Quit{saved}", desk.quit),
        ]
