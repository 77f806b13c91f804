"""The thinking that is asked for about finished games. It runs in a thread, one thing at a time."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any

import trio

from lanplay.engine.catalogue import Bots, Catalogue
from lanplay.engine.coaching import Puzzle, puzzles_in
from lanplay.engine.record import Record
from lanplay.engine.replay import Replay, replay
from lanplay.engine.review import Review, review
from lanplay.node import api
from lanplay.node.publishing import Publish
from lanplay.node.saved_games import SavedGames
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase
from lanplay.text.typed import fold

GAMES_FOR_PUZZLES, MOST_PUZZLES = 5, 10
_MOST_WAITING = 32
_STEPS_TOLD = 10


def consulted(wish: api.Consult, bots: Bots[Any, Any]) -> api.Consulted:
    if wish.move is None:
        move = bots.by_name["expert"](wish.view, Random(0))
        return api.Consulted(wish, move, bots.reasons(wish.view, move), 0.0)
    assert bots.coach, "a game with no coach offers no try"
    verdict = bots.coach.weigh(wish.view, wish.move)
    return api.Consulted(wish, wish.move, bots.reasons(wish.view, wish.move), verdict.lost)


def rated(wish: api.AskRatings, games: Sequence[api.Saved]) -> api.Rated:
    from lanplay.node.ratings import ratings  # openskill is slow to load

    found = ratings(games)
    if wish.names is not None:
        names = set(map(fold, wish.names))
        found = [one for one in found if one.is_bot or fold(one.player) in names]
    return api.Rated(wish, tuple(found))


class Studies:
    def __init__(self, catalogue: Catalogue, saved_games: SavedGames, publish: Publish) -> None:
        self._catalogue, self._saved_games, self._publish = catalogue, saved_games, publish
        self._thinking = trio.CapacityLimiter(1)
        self._reviewed: tuple[Record, Review] | None = None
        """A room full of phones may all ask about one game."""

    def take(self, wish: api.Study, nursery: trio.Nursery) -> None:
        if self._thinking.statistics().tasks_waiting >= _MOST_WAITING:
            busy = Phrase("The coach has too much to do. Ask again in a moment.")
            self._publish([api.StudyRefused(wish, busy)])
        elif isinstance(wish, api.AskRatings):
            nursery.start_soon(self._rate, wish, self._saved_games.games())
        elif isinstance(wish, api.FindPuzzles):
            games = [wish.replay] if wish.replay else self._latest_of(wish.names)
            nursery.start_soon(self._find_puzzles, wish, list(games))
        elif isinstance(wish, api.Consult):
            nursery.start_soon(self._consult, wish)
        else:
            nursery.start_soon(self._review, wish.replay)

    def _latest_of(self, names: tuple[str, ...]) -> Iterator[Replay]:
        wanted = set(map(fold, names))
        theirs = (
            saved
            for saved in self._saved_games.games()
            if saved.finished and not saved.is_sheet and wanted & set(map(fold, saved.players))
        )
        for saved in islice(theirs, GAMES_FOR_PUZZLES):
            with suppress(LanplayError):  # a damaged game is told of where games are listed
                yield replay(self._saved_games.record(saved.id))

    async def _find_puzzles(self, wish: api.FindPuzzles, games: list[Replay]) -> None:
        found: list[Puzzle] = []
        async with self._thinking:
            for game in games:
                if len(found) < MOST_PUZZLES:
                    bots = self._catalogue.bots(game.record.game.name)
                    found += await trio.to_thread.run_sync(
                        puzzles_in, game, bots, wish.names, abandon_on_cancel=True
                    )
        self._publish([api.PuzzlesFound(wish, tuple(found[:MOST_PUZZLES]))])

    async def _rate(self, wish: api.AskRatings, games: Sequence[api.Saved]) -> None:
        async with self._thinking:
            self._publish(
                [await trio.to_thread.run_sync(rated, wish, games, abandon_on_cancel=True)]
            )

    async def _consult(self, wish: api.Consult) -> None:
        bots = self._catalogue.bots(wish.game)
        async with self._thinking:
            self._publish(
                [await trio.to_thread.run_sync(consulted, wish, bots, abandon_on_cancel=True)]
            )

    async def _review(self, game: Replay) -> None:
        def tell(done: int, turns: int) -> None:
            if (step := _STEPS_TOLD * done // turns) > _STEPS_TOLD * (done - 1) // turns:
                news = [api.Reviewing(game, 100 * step // _STEPS_TOLD)]
                trio.from_thread.run_sync(self._publish, news)

        bots = self._catalogue.bots(game.record.game.name)
        async with self._thinking:
            if self._reviewed is None or self._reviewed[0] != game.record:
                found = await trio.to_thread.run_sync(
                    review, game, bots, tell, abandon_on_cancel=True
                )
                self._reviewed = game.record, found
            self._publish([api.Reviewed(game, self._reviewed[1])])
