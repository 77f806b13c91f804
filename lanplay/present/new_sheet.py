"""Before a score sheet: which game, and who plays."""

from msgspec.structs import replace

from lanplay.engine.record import split_list
from lanplay.engine.sheet import Sheet
from lanplay.node.sheet_api import KeepScore
from lanplay.present.commands import Act
from lanplay.present.page import BasePage, Offer, Offers, Visit
from lanplay.present.table_words import next_game
from lanplay.present.views import NewSheetView, Switch
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase

ASK_FOR_NAMES = Phrase("Who is playing? Give the names in the order of play, with commas: Ann, Bob")


class NewSheetPage(BasePage):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        assert isinstance(visit.opening, KeepScore)
        self._wish = visit.opening

    def view(self) -> NewSheetView:
        game = self.visit.games.game(self._wish.game)
        implied = game.more_seats[0] if game.more_seats else None
        switches = tuple(
            Switch(option, game.option_label(option), text, option in self._wish.options, True)
            for option, text in game.options.items()
            if option != implied
        )
        return NewSheetView(
            game=game.name,
            title=game.title,
            most=game.seats_with(game.options)[-1],
            switches=switches,
            actions=self.actions(),
        )

    def offers(self) -> Offers:
        return {
            "start": Offer(self._start),
            "game": Offer(self._choose_game),
            "switch": Offer(self._switch),
            "leave": Offer(lambda _: self.visit.browse()),
        }

    def _start(self, act: Act) -> None:
        wish = replace(self._wish, names=tuple(split_list(act.text)))
        if not wish.names:
            raise LanplayError(ASK_FOR_NAMES)
        Sheet.begin(self.visit.games.game(wish.game), wish.names, wish.options, wish.head_starts)
        self.visit.open(wish)

    def _choose_game(self, act: Act) -> None:
        """With no target, the next."""
        name = self.game_named(act.target or next_game(self.visit.games, self._wish.game))
        if name != self._wish.game:
            self._wish = replace(self._wish, game=name, options=frozenset())

    def _switch(self, act: Act) -> None:
        option = self.visit.games.game(self._wish.game).read_options([act.target])
        self._wish = replace(self._wish, options=self._wish.options ^ option)
