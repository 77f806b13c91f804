"""A game in words, from its first move to the rematch."""

from collections.abc import Sequence
from functools import partial

from lanplay.engine.replay import replay
from lanplay.node.api import Event, Hinted, Recall, Recalled
from lanplay.table.events import Moved, Rewound
from lanplay.table.intents import Again, AskHint, AskTakeBack, MakeMove, Settle
from lanplay.terminal import words
from lanplay.terminal.face import GameScene
from lanplay.terminal.history import History, honours, public_replay
from lanplay.terminal.plain.asides import ViewerMode, review_told, scores_told, spoken
from lanplay.terminal.plain.context import Mode, PlainContext
from lanplay.terminal.seating import Question, Questions, own_seat, scene_of
from lanplay.text.english import counted, listed
from lanplay.text.errors import LanplayError

_ANY_TIME = (
    *("help", "say", "set", "rules", "leave", "quit", "exit", "yes", "no", "score", "who"),
    *("last", "again", "history", "replay", "take", "stand", "join", "rematch", "other"),
)


class GameMode(Mode):
    def __init__(self, session: PlainContext, interrupted: bool = False) -> None:
        super().__init__(session)
        assert session.model.table
        self.face = session.games.face(session.model.table.game.name)
        self.talk = self.face.talk(session.points)
        self.questions = Questions()
        self._question: Question | None = None
        self._turn: tuple[int, int | None] | None = None
        self._lifted: tuple[int, int | None] | None = None
        """The turn whose curtain has been lifted."""
        self._last: Sequence[str] = ()
        self._standing: list[str] = []
        self._wanted = ""
        self._interrupted = interrupted
        """The game has cut a lesson short, and the next line may have been typed for that."""
        self._look()
        players = listed([seat.name for seat in self.table.seats])
        self.say(
            f'{self.table.game.title} at {self.table.name}: {players}. Say "help" at any time.'
        )

    def help(self) -> Sequence[str]:
        return [
            *self.face.commands,
            self.face.layout,
            '"score", "who", "last" for the latest moves, "history" for all, "again" to repeat, '
            '"hint" and "rules" never cost your turn. "replay" steps through the game so far.',
            '"say" and a message chats. "take back" asks to undo your last move. "stand in" lets '
            'a bot play for whoever is awaited. "yes" and "no" answer a question.',
            'At the end: "rematch", "other" for another game, "review", or "leave".',
        ]

    def hear(self, event: Event) -> None:
        self._look()
        scene = self.scene
        if isinstance(event, Moved) and not event.earlier:
            seat = event.turn.seat
            if self._hidden and seat in self.play.views:
                self.session.console.scroll_away()
            alone = len(self.play.views) == 1
            told = spoken(self.face, event.turn, scene if alone else self._public_scene())
            mine = alone and seat == scene.seat
            self.say(f"{told} {self.talk.drew(event.turn) if mine else ''}")
            self._turn = self._turn or (-1, None)
        elif isinstance(event, Rewound) and self._hidden:
            self._lifted = None
            self.session.console.scroll_away()
        elif isinstance(event, Hinted) and scene.is_my_move(event.turn):
            self._tell(
                f'Hint: {self.talk.suggest(event.move)} This {event.reasons[0].kind}. Say "done" to play it.'
            )
        elif isinstance(event, Recalled) and self._wanted:
            self._look_back(History.of_replay(replay(event.record)))

    def update(self) -> None:
        self._look()
        play = self.play
        if self._turn is None and play.turns:
            self.say(f"{counted(len(play.turns), 'move')} so far.", *self._recent())
        if (turn := (len(play.turns), play.mover)) != self._turn:
            self._turn = turn
            self._tell(*self._situation())
        standing = [
            words.waiting(self.table),
            *map(words.held_up, play.differences),
            *self._wishes(),
        ]
        self.say(*(line for line in standing if line not in self._standing))
        self._standing = standing
        question = self.questions.current(play) if play.views else None
        if question and question != self._question:
            answers = (("yes", question.yes), ("no", question.no))
            choices = [f'"{word}": {answer.text.lower()}' for word, answer in answers if answer]
            self._tell(question.text + (f" Say {', or '.join(choices)}." if choices else ""))
        self._question = question

    def holds(self, line: str) -> bool:
        play, on_turn = self.play, self.table.seats[self.play.public.turn]
        if not play.views or play.mover is not None or play.take_back or play.twin:
            return False
        if play.public.finished:
            people = [seat for seat in self.table.seats if not seat.bot]
            agreed = len({seat.again for seat in people}) == 1
            asked = any(seat.mine and seat.again for seat in people)
            return asked and (agreed or line.partition(" ")[0] not in _ANY_TIME)
        # Our own bot is about to move, and a script should see the same game however long it takes.
        if on_turn.mine and on_turn.bot and not self._question:
            return True
        try:
            return line.partition(" ")[0] not in _ANY_TIME and self.talk.answer(line) is None
        except LanplayError:
            return False

    def answers(self, line: str) -> bool:
        return self._question is not None and line in ("yes", "y", "no", "n")

    def command(self, line: str, rest: str) -> bool:
        self._look()
        interrupted, self._interrupted = self._interrupted, False
        if (lines := self._told(line)) is not None:
            self._tell(*lines)
            return True
        if self._ask_table(line):
            return True
        if self._curtain and self.session.console.interactive and line != "ready":
            # Not Enter alone, which the last player may have pressed twice.
            public = self.talk.answer(line) if line != "hand" else None
            self.say(*(public or self._situation()))
            return True
        if self._curtain:
            self._lifted = self._turn
            self._look()
            if line in ("", "ready"):
                self._tell(*self._situation())
                return True
        if (lines := self.talk.answer(line)) is not None:
            self._tell(*lines)
        elif line:
            return self._play(line, interrupted)
        return True

    @property
    def _hidden(self) -> bool:
        return len(self.play.views) > 1 and self.face.secret_hands

    @property
    def _curtain(self) -> bool:
        turn = len(self.play.turns), self.play.mover
        return self._hidden and self.play.mover is not None and self._lifted != turn

    def _look(self) -> None:
        table = self.session.model.table
        assert table
        assert table.play
        self.table, self.play = table, table.play
        self.scene = scene_of(table, table.play, None if self._curtain else own_seat(table.play))
        self.talk.points = self.session.points
        self.talk.show(self.scene)

    def _public_scene(self) -> GameScene:
        return scene_of(self.table, self.play, None)

    def _tell(self, *lines: str) -> None:
        self._last = lines
        self.say(*lines)

    def _recent(self) -> list[str]:
        turns = self.play.turns[-len(self.table.seats) :]
        return [spoken(self.face, turn, self.scene) for turn in turns]

    def _situation(self) -> list[str]:
        scene = self.scene
        if scene.view.finished:
            return self._results()
        if self._curtain:
            return [f'Pass the keyboard to {scene.mover}, who says "ready".']
        if not scene.my_turn:
            return [f"{scene.mover}'s turn."]
        scores, me = scene.view.scores, scene.view.turn
        rival = max((seat for seat in range(len(scores)) if seat != me), key=scores.__getitem__)
        verb = "leads with" if scores[rival] > scores[me] else "has"
        name = f", {scene.mover}" if len(self.play.views) > 1 else ""
        start = (
            f"Your turn{name}. You have {scores[me]}; {scene.names[rival]} {verb} {scores[rival]}."
        )
        return [start, *self.talk.briefing()]

    def _results(self) -> list[str]:
        scene, lines = self.scene, []
        for place, seat in words.ranking(scene.view.scores):
            feats, best = honours(self.face, scene.turns, seat)
            lines.append(
                f"{place}: {scene.names[seat]}, {counted(scene.view.scores[seat], 'point')}. "
                f"{self.face.feat}: {feats}. Best turn: {best}."
            )
        verdict = words.verdict(scene.names, scene.view.scores, scene.seat)
        following = 'Say "rematch", "other" for another game, "review" or "quit".'
        return [
            f"Game over. {self.face.ending(scene)} {verdict}",
            *lines,
            following * bool(self.play.views),
        ]

    def _wishes(self) -> list[str]:
        return [
            f"{seat.name} would like to play {words.title_of(self.session.games, seat.again)} next."
            for seat in self.table.seats
            if seat.again and not seat.bot
        ]

    def _told(self, line: str) -> Sequence[str] | None:
        scene, nothing = self.scene, ["No move has been made."]
        match line:
            case "again":
                return self._last
            case "turn":
                return self._situation()
            case "score" | "scores":
                return [scores_told(scene)]
            case "who":
                return [" ".join(f"{s.name}: {words.presence(s)}." for s in self.table.seats)]
            case "last":
                return self._recent() or nothing
            case "history":
                turns = enumerate(scene.turns, 1)
                return [f"{n}: {spoken(self.face, turn, scene)}" for n, turn in turns] or nothing
        return None

    def _ask_table(self, line: str) -> bool:
        session, play, game = self.session, self.play, self.table.game.name
        first, _, word = line.partition(" ")
        if line in ("yes", "y", "no", "n"):
            question = self._question
            answer = question and (question.yes if line[0] == "y" else question.no)
            if not question or not answer:
                raise LanplayError("There is no question that this answers.")
            if intent := self.questions.answer(question, answer):
                session.act(intent)
        elif line in ("take back", "takeback", "take-back"):
            if play.take_back_to is None:
                raise LanplayError("You have no move that can be taken back just now.")
            session.act(AskTakeBack(play.take_back_to))
        elif line in ("stand in", "stand-in"):
            if intent := self.questions.call_stand_in(self.table, play):
                session.act(intent)
        elif line == "join" and play.splits:
            session.act(Settle(play.splits[0].line, True))
        elif first in ("rematch", "other") or line == "play again":
            names = session.games.names
            following = names[(names.index(game) + 1) % len(names)]
            wanted = following if first == "other" else game
            named = word if word not in ("", "again", "game") else wanted
            session.act(Again(session.games.game(named).name))
        elif line == "replay" and not play.public.finished:
            session.aside = ViewerMode(session, History.of_table(self.table, play))
        elif line in ("replay", "review"):
            self._fetch(line)
        else:
            return False
        return True

    def _fetch(self, wanted: str) -> None:
        if not self.play.public.finished:
            raise LanplayError("The review comes once the game is over.")
        self._wanted = wanted
        if self.table.watching:
            self._look_back(History.of_replay(public_replay(self.table, self.play)))
        else:
            self.session.act(Recall(self.table.id), Recalled)

    def _look_back(self, history: History) -> None:
        if self._wanted == "review":
            self.session.job = partial(review_told, self.session, history)
        else:
            self.session.aside = ViewerMode(self.session, history)
        self._wanted = ""

    def _play(self, line: str, interrupted: bool) -> bool:
        if self.play.public.finished:
            raise LanplayError('The game is over. Say "help" for what you can do now.')
        if not self.play.views:
            raise LanplayError('You are watching. Say "help" for what you can ask.')
        if not self.scene.my_turn:
            raise LanplayError(
                f'It is {self.scene.mover}\'s turn. Say "help" for what you can ask.'
            )
        if line == "hint":
            self.session.act(AskHint(), Hinted)
        elif (reply := self.talk.play(line)) is None:
            return False
        elif reply.move and interrupted:
            raise LanplayError("This is the real game now. Say that again to play it.")
        elif reply.move:
            self.session.act(MakeMove(reply.move, len(self.play.turns) + 1), Moved)
        else:
            self._tell(*reply.lines)
        return True
