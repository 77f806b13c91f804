"""The start screen in words."""

from collections.abc import Sequence

from lanplay.engine.errors import LanplayError
from lanplay.engine.replay import replay
from lanplay.engine.text import counted, either, listed, read_name
from lanplay.node.model import Diagnose, Diagnosed, Event, Host, Join, Recall, Recalled
from lanplay.table.intents import Person
from lanplay.ui import listing
from lanplay.ui.history import History
from lanplay.ui.plain.asides import LessonMode, ViewerMode
from lanplay.ui.plain.session import Mode, Session, pick

GAMES_AT_ONCE = 10


class StartMode(Mode):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.listing = listing.Listing()
        self.told: dict[int, listing.Row] = {}
        self.say(
            f"lanplay. You are {listed([person.name for person in session.people])}.",
            'Say a table\'s number, "host", "play" for a game on this computer, "learn" or '
            '"help". Looking for tables nearby.',
        )

    def help(self) -> Sequence[str]:
        games = either(self.session.games.names)
        return [
            'Say a table\'s number to go there, or "watch" and its number. "tables" lists them.',
            f'"host" opens a table, "play" is a game on this computer, and "learn" is a lesson. '
            f"Each may be followed by {games}.",
            '"join" and an address finds a table that is not listed; "doctor" says why it is not.',
            '"games" tells of past games, and "replay" and a number steps through one.',
            '"name" and a name changes yours.',
        ]

    def hear(self, event: Event) -> None:
        if isinstance(event, Diagnosed):
            self.say(*(f"{f.level.capitalize()}: {f.text} {f.cure}" for f in event.findings))
        elif isinstance(event, Recalled):
            self.session.aside = ViewerMode(self.session, History.of_replay(replay(event.record)))

    def update(self) -> None:
        if self.session.aside:
            return
        saved, nearby = self.listing.rows(self.session.model, self.session.people)
        rows = {row.number: row for row in saved + nearby}
        gone = [row for number, row in self.told.items() if number not in rows]
        self.say(*(f"Table {row.number}, {row.name}, has gone." for row in gone))
        for row in rows.values():
            if row != self.told.get(row.number):
                start = f"{row.number}: {'Carry on at ' * (row in saved)}{row.name}"
                self.say(f"{start}, {row.title}, with {row.players}: {row.state}.")
        self.told = rows

    def command(self, line: str, rest: str) -> bool:
        session, (first, _, word) = self.session, line.partition(" ")
        if line.isdecimal() or (first in ("join", "resume") and word.isdecimal()):
            row = self._row(word or line)
            if row.intent is None:
                raise LanplayError(row.state)
            session.open(row.intent)
        elif first in ("join", "watch"):
            table = self._row(word).id if word.isdecimal() else rest or None
            session.open(Join(session.people if first == "join" else (), table))
        elif first == "host":
            session.open(Host(session.people, self._game(word)))
        elif first == "play":
            session.open(listing.play_here(session.people, self._game(word)))
        elif first == "learn":
            session.aside = LessonMode(session, self._game(word))
        elif first == "name":
            name = read_name(rest)
            session.people = (Person(name, session.people[0].age), *session.people[1:])
            self.say(f"You are {name}.")
            session.choose(name=name)
        elif first == "replay":
            saved = session.model.saved
            session.act(Recall(saved[pick(word or "1", len(saved), "game")].id), Recalled)
        elif line == "doctor":
            self.say("Checking the network. This takes a few seconds.")
            session.act(Diagnose(), Diagnosed)
        elif line in ("games", "all games"):
            self._past_games(None if first == "all" else GAMES_AT_ONCE)
        elif line in ("tables", "again"):
            self.say("" if self.told else listing.NOTHING_NEARBY)
            self.told = {}
        else:
            return False
        return True

    def _game(self, word: str) -> str:
        games = self.session.games
        return games.game(word or games.names[0]).name

    def _row(self, word: str) -> listing.Row:
        rows = {str(number): row for number, row in self.told.items()}
        if word not in rows:
            raise LanplayError('No table has that number. Say "tables" to hear them.')
        return rows[word]

    def _past_games(self, most: int | None) -> None:
        saved = self.session.model.saved
        self.say("" if saved else "No game has been played here yet.")
        for tally in listing.tallies(saved):
            self.say(
                f"{tally.name}, {tally.title}: {counted(tally.wins, 'win')} in "
                f"{counted(tally.games, 'game')}, best turn {tally.best_turn}."
            )
        for number, game in enumerate(saved[:most], 1):
            state = listing.ago(game.when) + ("" if game.finished else ", unfinished")
            self.say(f"Game {number}: {game.name}, {game.title}, {state}. {listing.outcome(game)}.")
        if most and len(saved) > most:
            self.say(f'There are {len(saved) - most} more: say "all games".')
