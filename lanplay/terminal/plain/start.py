"""The start screen in words, and the way from it to a table."""

from collections.abc import Sequence

from lanplay.node.api import Finding
from lanplay.present.commands import Act, ActionId
from lanplay.present.saved import rivalry_told
from lanplay.present.start import CHECKING, LEVELS, NOTHING_NEARBY
from lanplay.present.views import OpeningView, QuestionView, StartView, TableRow
from lanplay.terminal.plain.context import Mode
from lanplay.text.phrase import Phrase, either, joined, plural, sentence

GAMES_AT_ONCE = 10
_WITH_A_TARGET: dict[str, ActionId] = {
    "host": "host",
    "party": "party",
    "play": "play-here",
    "learn": "learn",
    "score": "keep-score",
    "replay": "replay",
    "review": "review",
    "resume": "resume",
    "forget": "forget",
}


def question_told(question: QuestionView | None) -> Phrase | None:
    if question is None:
        return None
    yes = question.yes and Phrase('Say "yes": {answer}.', answer=question.yes)
    no = question.no and Phrase('Say "no": {answer}.', answer=question.no)
    return joined([question.text, yes, no])


class StartMode(Mode[StartView]):
    def begin(self) -> None:
        self._told: dict[str, TableRow] = {}
        self.say(Phrase("lanplay. You are {names}.", names=self.view.you))
        if self.view.nameless:
            self.say(Phrase('That is only this computer\'s login. Say "name" and your own name.'))
        self.say(
            Phrase(
                'Say a table\'s number, "host", "play" for a game on this computer, "learn" or '
                '"help". Looking for tables nearby.'
            )
        )

    def help(self) -> Sequence[Phrase]:
        return [
            Phrase(
                'Say a table\'s number to go there, or "watch" and its number. "tables" lists them.'
            ),
            Phrase(
                '"host" opens a table, "play" is a game on this computer, and "learn" is a lesson. '
                "Each may be followed by {games}.",
                games=either(self.context.front.visit.games.names),
            ),
            Phrase('"party" opens a table at which everyone plays on their phone.'),
            Phrase(
                '"join" and an address finds a table that is not listed; '
                '"doctor" says why it is not.'
            ),
            Phrase(
                '"games" tells of past games. "replay" and a number steps through one, "forget" '
                'and a number deletes one, and "resume" and its id goes back to its table.'
            ),
            Phrase('"review" and a number goes over one with the coach.'),
            Phrase('"ratings" tells who is how strong, and "puzzles" sets your missed chances.'),
            Phrase('"score" keeps the score of a game on a wooden set.'),
            Phrase('"name" and a name changes yours.'),
        ]

    def update(self) -> None:
        view = self.view
        findings = map(_finding_told, view.findings or ())
        self.say_what_is_new(question_told(view.question), *view.obstacles, *findings)
        if view is not self.context.presenter.view():
            return
        rows = {row.number: row for row in view.tables}
        for row in self._told.values():
            if row.number not in rows:
                self.say(
                    Phrase("Table {number}, {name}, has gone.", number=row.number, name=row.name)
                )
        self.say(*(_row_told(row) for row in rows.values() if row != self._told.get(row.number)))
        self._told = rows

    def command(self, line: str, rest: str) -> bool:
        first, _, word = line.partition(" ")
        is_number = word.isdecimal() and all(word != game.id for game in self.view.past)
        if line.isdecimal() or (first in ("join", "resume") and is_number):
            self.do(Act("open", word or line))
        elif first == "watch":
            self.do(Act("watch", word) if is_number else Act("watch", text=rest))
        elif first == "join":
            self.do(Act("join", text=rest))
        elif first in _WITH_A_TARGET and (word or first != "forget"):
            self.do(Act(_WITH_A_TARGET[first], word))
        elif first == "name":
            self.do(Act("name", text=rest))
            self.say(Phrase("You are {names}.", names=self.view.you))
        elif line == "puzzles":
            self.do(Act("puzzles"))
        elif line == "doctor":
            self.say(CHECKING)
            self.do(Act("doctor"))
        elif line in ("games", "all games"):
            self._past_games(None if line == "all games" else GAMES_AT_ONCE)
        elif line in ("tables", "again"):
            self.say(*self.view.obstacles or [None if self._told else NOTHING_NEARBY])
            self._told = {}
        else:
            return False
        return True

    def _past_games(self, most: int | None) -> None:
        past = self.view.past
        self.say(None if past else Phrase("No game has been played here yet."))
        for tally in self.view.tallies:
            wins = plural("{n} win", "{n} wins", tally.wins)
            self.say(
                plural(
                    "{name}, {game}: {wins} in {n} game, best turn {best}.",
                    "{name}, {game}: {wins} in {n} games, best turn {best}.",
                    tally.games,
                    name=tally.name,
                    game=tally.title,
                    wins=wins,
                    best=tally.best_turn,
                )
            )
        self.say(*(sentence(rivalry_told(pair)) for pair in self.view.rivalries[:most]))
        for number, game in enumerate(past[:most], 1):
            state = None if game.finished else Phrase("unfinished")
            about = joined([game.name, game.title, game.when, state], ", ")
            self.say(
                Phrase(
                    "Game {number}: {about}. {scores}. Its id is {id}.",
                    number=number,
                    about=about,
                    scores=game.scores,
                    id=game.id,
                )
            )
        if most and len(past) > most:
            self.say(Phrase('There are {count} more: say "all games".', count=len(past) - most))


class OpeningMode(Mode[OpeningView]):
    def update(self) -> None:
        view, context = self.view, self.context
        is_scripted = context.front.visit.first and not context.console.interactive
        if (view.code_needed or view.question) and is_scripted:
            if not context.presenter.failure:  # a script's next line is no answer to this
                self.do(Act("leave"))
        elif view.question:
            self.say_what_is_new(question_told(view.question))
        else:
            how = view.code_needed and self.help()[0]
            self.say_what_is_new(view.status, *view.obstacles, view.code_needed, how)

    def command(self, line: str, rest: str) -> bool:
        if self.view.question and line != "back":
            if line in ("yes", "no"):
                self.do(Act("yes" if line == "yes" else "no"))
            return line in ("yes", "no", "")
        if line:
            self.do(Act("leave") if line == "back" else Act("code", text=line))
        return True

    def help(self) -> Sequence[Phrase]:
        if asked := question_told(self.view.question):
            return [asked]
        return [Phrase('Type the code that the host\'s screen shows, or "back".')]


def _finding_told(found: Finding) -> Phrase:
    text = joined([found.text, found.cure])
    return Phrase("{level:capital}: {text}", level=LEVELS[found.level], text=text)


def _row_told(row: TableRow) -> Phrase:
    return Phrase(
        "{number}: {table}, {game}, with {players}: {state}.",
        number=row.number,
        table=Phrase("Carry on at {table}", table=row.name) if row.saved else row.name,
        game=row.title,
        players=row.players,
        state=row.state,
    )
