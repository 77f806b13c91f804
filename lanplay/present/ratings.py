"""The ratings, as a page over any other."""

from collections.abc import Sequence

from lanplay.engine.catalogue import Catalogue
from lanplay.node.api import AskRatings, Event, Rated, Rating, StudyRefused
from lanplay.present.page import BasePage, Offer, Offers, Visit
from lanplay.present.table_words import bot_level
from lanplay.present.views import News, RatingRow, RatingsView
from lanplay.text.phrase import Phrase, in_context, plural, verbatim

HEADINGS = Phrase("Players"), Phrase("Game"), in_context("column", "Rating"), Phrase("Games")


def rating_rows(found: Sequence[Rating], games: Catalogue) -> tuple[RatingRow, ...]:
    """Each kind of game together, and best first within it."""
    rows = []
    for one in sorted(found, key=lambda one: (*games.names, one.game).index(one.game)):
        bot = Phrase("{level} bot", level=bot_level(one.player))
        name = bot if one.is_bot else verbatim(one.player)
        title = games.game(one.game).title if one.game in games.names else one.game
        told = plural(
            "{name}, {game}: {rating} after {n} game.",
            "{name}, {game}: {rating} after {n} games.",
            one.games,
            name=name,
            game=title,
            rating=one.rating,
        )
        rows.append(RatingRow(name, title, one.rating, one.games, told))
    return tuple(rows)


def note_on(rows: Sequence[RatingRow]) -> Phrase:
    if not rows:
        return Phrase("There are no ratings yet. They come from the finished games saved here.")
    return Phrase(
        "People begin at 1000, and bots at their strength. Whoever is 100 ahead wins about two "
        "games in three, as each level does against the one below."
    )


class RatingsPage(BasePage):
    def __init__(self, visit: Visit) -> None:
        """A browser is told only of the bots, and of the people at its table."""
        super().__init__(visit)
        seats = visit.model.table.seats if visit.model.table else ()
        self._asked = AskRatings(tuple(seat.name for seat in seats) if visit.guest else None)
        self._rows: tuple[RatingRow, ...] | None = None
        visit.send(self._asked)

    def hear(self, event: Event) -> None:
        if isinstance(event, Rated) and event.asked is self._asked:
            self._rows = rating_rows(event.ratings, self.visit.games)
        elif isinstance(event, StudyRefused) and event.asked is self._asked:
            self.visit.tell(News("refusal", event.reason))
            self.visit.asides.remove(self)

    def view(self) -> RatingsView:
        return RatingsView(
            headings=HEADINGS,
            rows=self._rows or (),
            note=None if self._rows is None else note_on(self._rows),
            actions=self.actions(),
        )

    def offers(self) -> Offers:
        return {"close": Offer(self.close)}
