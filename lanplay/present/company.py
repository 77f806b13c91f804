"""The people round a table: who watches, who plays next, and the evening's tally."""

from lanplay.engine.catalogue import Catalogue
from lanplay.engine.evening import EveningScore
from lanplay.present.commands import Act
from lanplay.present.page import Offer, Offers, Visit, read_number
from lanplay.present.table_words import evening_told, names_of
from lanplay.present.views import CompanyView, EveningRow
from lanplay.table.intents import AskForSeat, ChooseRule, SitOut
from lanplay.table.view import LineupView, TableView
from lanplay.table.watch.words import TOO_OLD_FOR_WATCHERS, too_old_to_swap
from lanplay.text.errors import LanplayError
from lanplay.text.names import shown_player_name
from lanplay.text.phrase import Phrase, joined, listed, plural
from lanplay.text.typed import fold

_ON_OR_OFF = {"on": True, "off": False}
_RULES = {"winner-stays": True, "take-turns": False}


def company(table: TableView, games: Catalogue) -> CompanyView:
    people = {one.name for one in table.watchers} | {s.name for s in table.seats if not s.bot}
    lineup = table.lineup
    return CompanyView(
        watchers=tuple(_watchers_told(table)),
        evening=tuple(_standing(one, is_bot=one.name not in people) for one in table.evening),
        lineup=tuple(_lineup_told(table, lineup, games)) if lineup else (),
        awaited=_awaited(table, lineup, games) if lineup else None,
        waits=any(one.place for one in table.bench),
    )


def company_offers(visit: Visit, table: TableView) -> Offers:
    """`next-seat` and `sit-out` turn over, unless their text says `on` or `off`."""
    bench, lineup = table.bench, table.lineup
    waits = any(one.place for one in bench)
    own = [at for at, seat in enumerate(table.seats) if seat.mine and not seat.bot]
    no_seat = None if bench else Phrase("Only someone who is watching by name can ask for a seat.")
    no_say = None
    if not own or visit.model.party:
        no_say = Phrase("The players choose what is next.")
    elif lineup is None:
        no_say = Phrase("Finish this game first.")
    elif lineup.too_old:
        no_say = too_old_to_swap(lineup.too_old)
    resting, winner_stays = (lineup.resting, lineup.winner_stays) if lineup else ((), False)
    no_rule = None if lineup and lineup.crowded else Phrase("There is a seat for everyone.")

    def sit_out(act: Act) -> None:
        seat = _own_seat(table, own, act.target)
        visit.send(SitOut(seat, _ON_OR_OFF.get(act.text, seat not in resting)))

    rests = len(own) == 1 and own[0] in resting
    return {
        "next-seat": Offer(
            lambda act: visit.send(AskForSeat(_ON_OR_OFF.get(act.text, not waits))),
            Phrase("Stop waiting for a seat") if waits else Phrase("Ask for the next seat"),
            TOO_OLD_FOR_WATCHERS if table.unlisted else no_seat,
        ),
        "sit-out": Offer(
            sit_out,
            Phrase("Play the next game after all") if rests else Phrase("Sit the next game out"),
            no_say,
        ),
        "rule": Offer(
            lambda act: visit.send(ChooseRule(_RULES.get(act.target, not winner_stays))),
            Phrase("Change to: take turns")
            if winner_stays
            else Phrase("Change to: the winner stays"),
            no_say or no_rule,
        ),
    }


def _standing(one: EveningScore, is_bot: bool) -> EveningRow:
    name = shown_player_name(one.name, is_bot)
    return EveningRow(name, one.wins, one.points, evening_told(one, name))


def _own_seat(table: TableView, own: list[int], word: str) -> int:
    """By its number or its name."""
    named = [seat for seat in own if not word or fold(table.seats[seat].name) == fold(word)]
    if len(named) == 1:
        return named[0]
    if word.isdecimal():
        return read_number(word, len(table.seats))
    names = listed([table.seats[seat].name for seat in own])
    raise LanplayError(Phrase("Say who will sit out. At this keyboard: {names}.", names=names))


def _watchers_told(table: TableView) -> list[Phrase]:
    told = []
    if queue := [one.name for one in table.watchers if one.place]:
        told.append(Phrase("Waiting for a seat: {names}.", names=joined(queue, ", ")))
    if others := [one.name for one in table.watchers if not one.place]:
        told.append(Phrase("Watching: {names}.", names=joined(others, ", ")))
    return told


def _next_title(table: TableView, lineup: LineupView, games: Catalogue) -> str:
    return games.game(lineup.game).title if lineup.game in games.names else table.game.title


def _awaited(table: TableView, lineup: LineupView, games: Catalogue) -> Phrase | None:
    asked = [
        seat
        for at, seat in enumerate(table.seats)
        if not seat.bot and seat.away is None and at not in lineup.resting
    ]
    names = [seat.name for seat in asked if seat.again != lineup.game]
    if len(names) in (0, len(asked)):
        return None
    title = _next_title(table, lineup, games)
    return Phrase("To play {game}, we are waiting for {names}.", names=listed(names), game=title)


def _lineup_told(table: TableView, lineup: LineupView, games: Catalogue) -> list[Phrase]:
    """Nothing, as long as the same people would simply play again."""
    names, told = names_of(table), []
    if (lineup.out or lineup.coming) and (lineup.stay or lineup.coming):
        playing = listed([*(names[seat] for seat in lineup.stay), *lineup.coming])
        title = _next_title(table, lineup, games)
        told.append(Phrase("Next at {game}: {names}.", game=title, names=playing))
    if lineup.out:
        told.append(Phrase("Out: {names}.", names=listed([names[seat] for seat in lineup.out])))
    is_left_waiting = sum(bool(one.place) for one in table.watchers) > len(lineup.coming)
    if lineup.too_old and (lineup.crowded or is_left_waiting):
        told.append(too_old_to_swap(lineup.too_old))
    elif lineup.crowded:
        seats = len(lineup.stay) + len(lineup.coming)
        told.append(plural("There is {n} seat.", "There are {n} seats.", seats))
        told.append(
            Phrase("The winner stays.") if lineup.winner_stays else Phrase("We take turns.")
        )
    return told
