"""How much of a result was the bag's doing, and how much the players', in a player's words."""

from collections.abc import Iterator, Sequence

from lanplay.engine.replay import Replay
from lanplay.engine.review import PlayerReview, Review
from lanplay.text.phrase import Phrase, plural

MEANINGS = Phrase(
    "Luck is what the draws were worth, above the average. Points given away are what better "
    "moves would have gained by the end."
)


def figures(player: PlayerReview) -> Phrase | None:
    if player.luck is None or player.lost is None or player.accuracy is None:
        return None
    return Phrase(
        "Luck: {luck}. Points given away: {lost}. Accuracy: {accuracy} of 100.",
        luck=f"{round(player.luck):+}" if round(player.luck) else "0",
        lost=round(player.lost),
        accuracy=round(player.accuracy),
    )


def summary(
    replay: Replay, review: Review, names: Sequence[Phrase], you: int | None
) -> Iterator[Phrase]:
    """For this person beside their best rival; or else for the winner beside the next."""
    end, starts = replay.states[-1], replay.record.setup.scores
    ranked = sorted(range(len(names)), key=lambda seat: -end.scores[seat])
    one = ranked[0] if you is None else you
    other = next(seat for seat in ranked if seat != one)
    first, second = review.players[one], review.players[other]
    if first.luck is None or second.luck is None or first.lost is None or second.lost is None:
        return
    name, rival = None if one == you else names[one], names[other]
    margin, given = end.scores[one] - end.scores[other], starts[one] - starts[other]
    bag, play = round(first.luck) - round(second.luck), round(second.lost) - round(first.lost)
    if end.finished:
        yield _result(margin, name)
    yield Phrase("{bag}; {play}.", bag=_bag(bag, name, rival), play=_play(play, name, rival))
    if end.finished and (rest := margin - given - bag - play):
        yield _rest(rest, name, rival)
    if given:
        yield plural(
            "Head starts made up {n} point.", "Head starts made up {n} points.", abs(given)
        )


def _result(margin: int, name: Phrase | None) -> Phrase:
    if not margin:
        return Phrase("It was a tie.")
    if name:
        return plural("{name} won by {n}.", "{name} won by {n}.", margin, name=name)
    if margin > 0:
        return plural("You won by {n}.", "You won by {n}.", margin)
    return plural("You lost by {n}.", "You lost by {n}.", -margin)


def _bag(more: int, name: Phrase | None, rival: Phrase) -> Phrase:
    if not more:
        return Phrase("The bag favoured no one")
    if name:
        lucky, other = (name, rival) if more > 0 else (rival, name)
        return plural(
            "The bag gave {name} {n} point more than {other}",
            "The bag gave {name} {n} points more than {other}",
            abs(more),
            name=lucky,
            other=other,
        )
    if more > 0:
        return plural(
            "The bag gave you {n} point more than {name}",
            "The bag gave you {n} points more than {name}",
            more,
            name=rival,
        )
    return plural(
        "The bag gave {name} {n} point more than you",
        "The bag gave {name} {n} points more than you",
        -more,
        name=rival,
    )


def _play(better: int, name: Phrase | None, rival: Phrase) -> Phrase:
    if not better:
        return Phrase("the play was even")
    if better > 0 and not name:
        return plural("your play was {n} better", "your play was {n} better", better)
    who = name if name and better > 0 else rival
    return plural(
        "{name}'s play was {n} better", "{name}'s play was {n} better", abs(better), name=who
    )


def _rest(points: int, name: Phrase | None, rival: Phrase) -> Phrase:
    """What no one draw or move accounts for."""
    if points > 0 and not name:
        return plural(
            "The coach cannot explain {n} more point in your favour.",
            "The coach cannot explain {n} more points in your favour.",
            points,
        )
    return plural(
        "The coach cannot explain {n} more point in {name}'s favour.",
        "The coach cannot explain {n} more points in {name}'s favour.",
        abs(points),
        name=name if name and points > 0 else rival,
    )
