"""Saved games as players think of them: listing them, picking one, and reading its record."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from lanplay.engine.catalogue import Catalogue
from lanplay.engine.errors import LanplayError
from lanplay.engine.record import Record
from lanplay.engine.text import fold, listed, quoted
from lanplay.node.model import Saved
from lanplay.store.claim import Claim
from lanplay.store.database import Database, Row, Summary
from lanplay.table.log import Log
from lanplay.table.opening import Charter
from lanplay.table.sight import Sight
from lanplay.table.wire import BadMessage


def summarise(sight: Sight) -> Summary:
    seats = list(enumerate(sight.seats))
    best = [0] * len(seats)
    scores, turn, turns, finished = tuple(best), 0, 0, False
    if (play := sight.play) is not None:
        scores, turn, finished = play.public.scores, play.public.turn, play.public.finished
        turns = len(play.turns)
        for made in play.turns:
            best[made.seat] = max(best[made.seat], made.points[made.seat])
    return Summary(
        sight.name,
        sight.game.name,
        tuple(seat.name for _, seat in seats),
        tuple(index for index, seat in seats if seat.mine and seat.bot is None),
        tuple(index for index, seat in seats if seat.bot is not None),
        scores,
        tuple(best),
        turn,
        turns,
        finished,
    )


class Shelf:
    def __init__(self, database: Database, catalogue: Catalogue) -> None:
        self.database, self._catalogue = database, catalogue

    def games(self) -> list[Saved]:
        """Latest first, with one row for a table however many of its nodes share this home."""
        return [self._saved(rows) for rows in self._tables(None) if _is_dealt(rows)]

    def record(self, table: str | bytes | None) -> Record:
        row = _furthest(self._some(table)[0])
        place = row.place
        if place.opening is None:
            raise LanplayError(f"{row.summary.name} has not started, so it has no record yet.")
        with self.reading():
            log = Log(Charter(place.opening, self._catalogue))
            for entry in self.database.entries(place.table):
                log.add(entry)
            return log.record(log.find(place.head))

    def claim(self, table: str | bytes | None, name: str | None) -> tuple[Row, Claim]:
        """The place to go back to, now held by this process."""
        tables = self._some(table)
        if name is not None:
            seated = [[row for row in rows if _has_seat(row, name)] for rows in tables]
            if not any(seated):
                people = [row.summary.players[s] for row in tables[0] for s in row.summary.mine]
                raise LanplayError(
                    f"{quoted(name)} has no seat to go back to here. "
                    f"{tables[0][0].summary.name} is saved for {listed(people)}."
                )
            tables = [rows for rows in seated if rows]
        # A finished game is worth going back to only to give others the end, or if asked for.
        wanted = [rows for rows in tables if not all(row.summary.finished for row in rows)]
        wanted = wanted or [r for r in tables[:1] if table or not all(x.place.delivered for x in r)]
        if not wanted:
            raise LanplayError("No saved game is unfinished. `lanplay games` lists them all.")
        for row in sorted(wanted[0], key=lambda row: row.summary.mine):
            if claim := Claim.take(self.database.home, row.key):
                return self._reread(row), claim
        raise LanplayError(
            f"{wanted[0][0].summary.name} is already open in another lanplay on this computer. "
            "Play there, or close it first."
        )

    def owed(self, since: float) -> Iterator[tuple[Row, Claim]]:
        """Claims the finished tables whose end some player may still lack."""
        for row in self.database.rows():
            due = row.summary.finished and not row.place.delivered and row.saved > since
            if due and (claim := Claim.take(self.database.home, row.key)):
                yield self._reread(row), claim

    @contextmanager
    def reading(self) -> Iterator[None]:
        """What was saved is verified like anything else, but a fault in it is the file's."""
        try:
            yield
        except BadMessage as error:
            raise self.database.damaged(str(error)) from None

    def _reread(self, row: Row) -> Row:
        """Whoever held the key may have saved again since the row was first read."""
        return next((new for new in self.database.rows() if new.key == row.key), row)

    def _tables(self, table: str | bytes | None) -> list[list[Row]]:
        tables: dict[bytes, list[Row]] = {}
        for row in self.database.rows():
            named = isinstance(table, str) and fold(table) == fold(row.summary.name)
            if named or table in (None, row.place.table):
                tables.setdefault(row.place.table, []).append(row)
        # A deal that was broken off may never be taken up, and must not hide a real game.
        return sorted(tables.values(), key=lambda rows: not _is_dealt(rows))

    def _some(self, table: str | bytes | None) -> list[list[Row]]:
        if tables := self._tables(table):
            return tables
        if isinstance(table, str):
            raise LanplayError(
                f"No saved game is called {quoted(table)}. `lanplay games` lists them."
            )
        raise LanplayError("No game is saved here yet. Start one with `lanplay`.")

    def _saved(self, rows: Sequence[Row]) -> Saved:
        game = _furthest(rows).summary
        known = game.game in self._catalogue.names
        return Saved(
            rows[0].place.table,
            game.name,
            game.game,
            self._catalogue.game(game.game).title if known else game.game,
            game.players,
            tuple(sorted({seat for row in rows for seat in row.summary.mine})),
            game.bots,
            game.scores,
            game.best_turns,
            game.turn,
            game.finished,
            rows[0].saved,
        )


def _is_dealt(rows: Sequence[Row]) -> bool:
    return any(row.place.opening is not None for row in rows)


def _furthest(rows: Sequence[Row]) -> Row:
    return max(rows, key=lambda row: (row.summary.finished, row.summary.moves))


def _has_seat(row: Row, name: str) -> bool:
    return any(fold(row.summary.players[seat]) == fold(name) for seat in row.summary.mine)
