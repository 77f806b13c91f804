"""A game in words, from its first move to the rematch; and a lesson."""

from collections.abc import Sequence

from lanplay.present.commands import Act, ActionId, Command, Submit, TypeMove
from lanplay.present.table_words import wishes
from lanplay.present.views import Pointer, ResultView
from lanplay.terminal.plain import company
from lanplay.terminal.plain.start import question_told
from lanplay.terminal.plain.with_board import ModeWithBoard
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, joined, listed, plural, sentence

_ACTS = {
    "yes": Act("yes"),
    "no": Act("no"),
    "take back": Act("take-back"),
    "stand in": Act("stand-in"),
    "join": Act("join-line"),
    "replay": Act("look-back", "start"),
    "review": Act("review"),
    "puzzles": Act("puzzles"),
    "finish": Act("finish"),
    "resign": Act("resign"),
}
_WITH_A_NAME: dict[str, ActionId] = {"hand over": "hand-over", "give seat": "take-seat"}
_ANY_TIME = (
    *company.FIRST_WORDS,
    *("finish", "resign", "give", "hand"),
    *("help", "say", "set", "rules", "leave", "quit", "yes", "no", "score", "who"),
    *("last", "again", "history", "replay", "take", "stand", "join", "rematch", "other"),
    *("phones", "ratings"),
)


class GameMode(ModeWithBoard):
    _moment = _calls = 0
    _company: Sequence[Phrase | None] = ()
    _interrupted = False
    """The game has cut a lesson short, and the next line may have been typed for that."""

    def interrupt_lesson(self) -> None:
        self._interrupted = True
        self.say(Phrase("The lesson stops here, because the real game begins."))

    def begin(self) -> None:
        view = self.view
        players = listed([seat.name for seat in view.seats])
        self.say(
            Phrase(
                '{game} at {table}: {players}. Say "help" at any time.',
                game=view.title,
                table=view.table or "",
                players=players,
            )
        )
        self.say(*(() if view.result else view.terms))
        if view.turn > 1:
            self.say(view.banner)
            so_far = plural("{n} move so far.", "{n} moves so far.", view.turn - 1)
            self.say(so_far, *self.describe("last").lines)

    def help(self) -> Sequence[Phrase]:
        if self.view.party:
            looks = Phrase('"board", "score", "who", "last" and "history" tell of the game.')
            return [looks, self.layout]
        return [
            *self.game.commands,
            self.layout,
            Phrase(
                '"score", "who", "last" for the latest moves, "history" for all, "again" to '
                'repeat, "hint" and "rules" never cost your turn. "replay" steps through the game '
                "so far."
            ),
            Phrase(
                '"say" and a message chats. "take back" asks to undo your last move. "stand in" '
                'lets a bot play for whoever is awaited. "yes" and "no" answer a question.'
            ),
            Phrase(
                '"finish" asks for one last round. "resign" leaves a bot in your seat. "hand over" '
                'and a name gives them your seat, and "give seat" and a name gives them a bot\'s.'
            ),
            Phrase('At the end: "rematch", "other" for another game, "review", or "leave".'),
            Phrase(
                'Then "try" and a turn\'s number plays it again, "puzzles" sets your missed '
                'chances, and "ratings" tells who is how strong.'
            ),
            *company.advice(self.view),
        ]

    def update(self) -> None:
        view = self.view
        begun, wanted = view.moment != self._moment, view.calls != self._calls
        self._moment, self._calls = view.moment, view.calls
        if wanted and self.context.front.visit.settings.bell == "on":
            self.context.console.ring()
        if begun:
            self.tell(*self._situation())
        question = None if view.watching else question_told(view.question)
        if question and question not in self._standing:
            self.last = [question]
        self.say_what_is_new(view.waiting, *view.held_up, *wishes(view.seats), question)
        self._tell_of_company()

    def _tell_of_company(self) -> None:
        view = self.view
        lines = [
            *view.company.watchers,
            joined(view.company.lineup) if view.company.lineup else None,
        ]
        lines += company.advice(view)
        self.say(*(line for line in lines if line not in self._company))
        self._company = lines

    def holds(self, line: str) -> bool:
        view, first = self.view, line.partition(" ")[0]
        mover = view.seats[view.mover]
        if view.watching or view.my_turn or view.curtain or view.asked:
            return False
        if view.result:
            wanted = {seat.wish for seat in view.seats if not seat.bot}
            asked = any(seat.mine and seat.wish for seat in view.seats)
            return asked and (len(wanted) == 1 or first not in _ANY_TIME)
        # Our own bot is about to move, and a script should see the same game however long it takes.
        if mover.mine and mover.bot and not view.question:
            return True
        try:
            return first not in _ANY_TIME and self.dialogue.answer(line) is None
        except LanplayError:
            return False

    def do(self, command: Command) -> None:
        if self._interrupted and isinstance(command, Submit | TypeMove):
            raise LanplayError(Phrase("This is the real game now. Say that again to play it."))
        super().do(command)

    def command(self, line: str, rest: str) -> bool:
        try:
            if action := _WITH_A_NAME.get(" ".join(line.split()[:2])):
                self.do(Act(action, text=rest))
                return True
            return self._command(line)
        finally:
            self._interrupted = False

    def _command(self, line: str) -> bool:
        first, _, word = line.partition(" ")
        if line in _ACTS:
            self.do(_ACTS[line])
        elif first in ("rematch", "other"):
            self.do(Act("rematch", first if first == "other" else word.removeprefix("game")))
        elif first == "try":
            self.do(Act("try", word))
        elif wish := company.read_wish(line):
            self.do(wish)
        elif line == "evening":
            self.tell(
                company.tally_told(self.view.company) or Phrase("This is tonight's first game.")
            )
        elif line == "again":
            self.say(*self.last)
        elif line == "who":
            seats = [(seat.name, seat.presence or "") for seat in self.view.seats]
            self.tell(
                joined(Phrase("{name}: {state}.", name=n, state=s) for n, s in seats),
                *self.view.terms,
            )
            self.say(*self.view.company.watchers, self.view.code)
        # Not Enter alone, which the last player may have pressed twice. A script need not say it.
        elif self.view.curtain and (line == "ready" or not self.context.console.interactive):
            self.do(Act("lift-curtain"))
            return self._command("turn" if line in ("", "ready") else line)
        elif line == "hand" and self.view.curtain:
            self.tell(*self._situation())
        elif (lines := self.answer(line)) is not None:
            self.tell(*lines)
        elif line == "turn" or self.view.curtain:
            self.tell(*self._situation())
        elif line == "hint":
            self.do(Act("hint"))
        elif line:
            return self.play(line)
        return True

    def _situation(self) -> list[Phrase | None]:
        view = self.view
        name = view.seats[view.mover].name
        if view.result:
            return self._results(view.result)
        if view.curtain:
            return [Phrase('Pass the keyboard to {name}, who says "ready".', name=name)]
        if not view.my_turn:
            return [Phrase("{name}'s turn.", name=name)]
        turn = Phrase("Your turn, {name}.", name=name) if view.shared else Phrase("Your turn.")
        return [joined([turn, *self.describe("lead").lines]), *self.dialogue.briefing()]

    def _results(self, result: ResultView) -> list[Phrase | None]:
        lines: list[Phrase | None] = [joined([Phrase("Game over."), result.reason, result.verdict])]
        for row in result.rows:
            seat = self.view.seats[row.seat]
            points = plural("{n} point", "{n} points", seat.score)
            if self.view.simple:
                lines.append(sentence(joined([seat.name, points], ": ")))
                continue
            lines.append(
                Phrase(
                    "{place}: {name}, {points}. {feat}: {feats}. Best turn: {best}.",
                    place=row.place,
                    name=seat.name,
                    points=points,
                    feat=result.feat,
                    feats=row.feats,
                    best=row.best_turn,
                )
            )
        lines.append(company.tally_told(self.view.company))
        following = Phrase('Say "rematch", "other" for another game, "review" or "quit".')
        return [*lines, *self.view.terms, None if self.view.watching else following]


class LessonMode(ModeWithBoard):
    _told = ""
    _pointed: Pointer | None = None

    def begin(self) -> None:
        title = Phrase("A lesson in {game}.", game=self.view.title.rstrip("!"))
        if self.view.simple:
            self.say(title)
            return
        self.say(
            joined([title, self.layout]),
            Phrase('Say "hint" to be shown a step, "skip" to pass it by, or "leave" to stop.'),
        )

    def help(self) -> Sequence[Phrase]:
        also = Phrase('"again", "hint", "skip", "rules" and "leave" work here too.')
        return [*self.game.commands, self.layout, also]

    def update(self) -> None:
        view, step = self.view, self.view.progress
        assert step
        if step.solved:
            self.say(*self.describe("latest").lines, step.task)
            self.do(Act("step"))
        elif view.id != self._told:
            self._told = view.id
            self.say(joined([Phrase("Step {at} of {of}.", at=step.at, of=step.of), step.task]))
            board = self.describe("rows").lines or self.describe("board").lines
            self.say(None if view.simple else joined(board), *self._directions())
        elif step.pointer and step.pointer != self._pointed:
            self.say(*self._directions())
        self._pointed = step.pointer

    def command(self, line: str, rest: str) -> bool:
        acts = {"skip": Act("step"), "again": Act("step", "again"), "hint": Act("hint")}
        if line in ("leave", "back"):
            self.do(Act("close"))
            self.say(Phrase('The lesson is closed. Say "help" for what comes next.'))
        elif line in acts:
            self.do(acts[line])
        elif (lines := self.answer(line)) is not None:
            self.say(*lines)
        else:
            return self.play(line)
        return True

    def tell(self, *lines: Phrase | None) -> None:
        """A step that moves the pointer on is answered by the next direction alone."""
        step = self.view.progress
        if not (step and step.pointer and step.pointer != self._pointed):
            super().tell(*lines)

    def _directions(self) -> Sequence[Phrase]:
        step, told = self.view.progress, None
        if step and (pointer := step.pointer):
            common = {"submit": Phrase('Say "done".'), "undo": Phrase('Say "undo".')}
            told = common.get(pointer.does) or self.dialogue.line_for(pointer)
        return [told] if told else self.dialogue.briefing()
