"""The start screen in words."""

from collections.abc import Sequence

from lanplay.engine.replay import replay
from lanplay.node.api import (
    Diagnose,
    Diagnosed,
    Event,
    ForgetGame,
    HostTable,
    JoinTable,
    Recall,
    Recalled,
    Saved,
)
from lanplay.store.ids import game_id
from lanplay.table.events import Notice
from lanplay.terminal import listing
from lanplay.terminal.history import History
from lanplay.terminal.plain.asides import LessonMode, ViewerMode
from lanplay.terminal.plain.context import Mode, PlainContext, pick
from lanplay.text.english import counted, either, listed
from lanplay.text.errors import LanplayError
from lanplay.text.names import read_name

GAMES_AT_ONCE = 10


class StartMode(Mode):
    def __init__(self, session: PlainContext) -> None:
        super().__init__(session)
        self.listing = listing.Listing()
        self.told: dict[int, listing.Row] = {}
        self._doomed: Saved | None = None
        """The game that a "yes" would forget."""
        self.say(f"lanplay. You are {listed([person.name for person in session.people])}.")
        if listing.is_nameless(session.people, session.settings):
            self.say('That is only this computer\'s login. Say "name" and your own name.')
        self.say(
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
            '"games" tells of past games. "replay" and a number steps through one, "forget" and a '
            'number deletes one, and "resume" and its id goes back to its table.',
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
        doomed, self._doomed = self._doomed, None
        is_number = word.isdecimal() and word not in self._ids()
        if line.isdecimal() or (first in ("join", "resume") and is_number):
            row = self._row(word or line)
            if row.intent is None:
                raise LanplayError(row.state)
            session.open(row.intent)
        elif first in ("join", "watch"):
            table = self._row(word).id if word.isdecimal() else rest or None
            session.open(JoinTable(session.people if first == "join" else (), table))
        elif first == "host":
            session.open(HostTable(session.people, self._game(word)))
        elif first == "play":
            session.open(listing.play_here(session.people, self._game(word)))
        elif first == "learn":
            session.aside = LessonMode(session, self._game(word))
        elif first == "name":
            name = read_name(rest)
            self.say(f"You are {name}.")
            session.rename(name)
        elif first == "replay":
            session.act(Recall(self._saved(word or "1").id), Recalled)
        elif first == "resume":
            session.open(listing.resume(self._saved(word), session.people))
        elif first == "forget":
            self._doomed = self._saved(word)
            self.say(listing.described(self._doomed), 'Forget it for good? Say "yes" or "no".')
        elif doomed and line in ("yes", "y"):
            session.act(ForgetGame(doomed.id), Notice)
        elif doomed and line in ("no", "n"):
            self.say("It is kept.")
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

    def _ids(self) -> dict[str, Saved]:
        return {game_id(game.id): game for game in self.session.model.saved}

    def _saved(self, word: str) -> Saved:
        saved = self.session.model.saved
        return self._ids().get(word) or saved[pick(word, len(saved), "game")]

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
            self.say(
                f"Game {number}: {game.name}, {game.title}, {state}. {listing.outcome(game)}. "
                f"Its id is {game_id(game.id)}."
            )
        if most and len(saved) > most:
            self.say(f'There are {len(saved) - most} more: say "all games".')
