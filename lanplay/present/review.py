"""A game's review in words: luck and skill, how the game went, and what each player missed."""

from collections.abc import Iterator, Sequence

from lanplay.engine.coaching import seats_of
from lanplay.engine.replay import Replay
from lanplay.engine.review import Miss, PlayerReview, Review
from lanplay.present import luck_words
from lanplay.present.commands import Act
from lanplay.present.game import PresentedGames
from lanplay.present.history import recorded_names
from lanplay.present.mistakes import MistakeWords
from lanplay.present.views import Comment, PlayerReport, ReviewView
from lanplay.text.phrase import Phrase, joined, listed, plural

MISTAKES_LISTED = 3


def review_view(
    games: PresentedGames, replay: Replay, review: Review, readers: Sequence[str] = ()
) -> ReviewView:
    """If just one of the `readers` played, they are "you"."""
    if not replay.turns:
        return ReviewView(note=Phrase("No move has been made, so there is nothing to review."))
    names, own = recorded_names(replay.record), seats_of(replay, readers)
    players = tuple(
        PlayerReport(
            name,
            player.scores,
            tuple(round(100 * chance) for chance in player.chances or ()),
            plural("{name}: {n} point", "{name}: {n} points", player.scores[-1], name=name),
            tuple(_comments(games, player, replay)),
        )
        for name, player in zip(names, review.players, strict=True)
    )
    note = Phrase("The record has no seed, so only other uses of the pieces played were weighed.")
    if not replay.knows_the_board:
        note = Phrase("Turns that were given as points cannot be weighed against other moves.")
    is_judged = review.players[0].luck is not None
    return ReviewView(
        summary=tuple(luck_words.summary(replay, review, names, own[0] if len(own) == 1 else None)),
        story=tuple(_story(players)),
        players=players,
        note=note if not review.hands_known else luck_words.MEANINGS if is_judged else None,
    )


def _story(players: Sequence[PlayerReport]) -> Iterator[Phrase]:
    """The scores at each quarter of the game, and who was likeliest to win."""
    turns = len(players[0].scores) - 1
    for turn in sorted({max(turns * quarter // 4, 1) for quarter in range(1, 5)}):
        scores = listed([joined([player.name, player.scores[turn]]) for player in players])
        odds = None
        if players[0].chances and turn < turns:
            first = max(players, key=lambda player: player.chances[turn])
            odds = Phrase(
                "{name}'s chance of winning was {percent}%.",
                name=first.name,
                percent=first.chances[turn],
            )
        yield joined([Phrase("After turn {turn}: {scores}.", turn=turn, scores=scores), odds])


def _comments(games: PresentedGames, player: PlayerReview, replay: Replay) -> Iterator[Comment]:
    if figures := luck_words.figures(player):
        yield Comment(figures)
    if best := player.best:
        text = plural(
            "Best turn: turn {turn}, for {n} point.",
            "Best turn: turn {turn}, for {n} points.",
            best.points,
            turn=best.turn,
        )
        yield Comment(text, Act("step", str(best.turn)))
    else:
        yield Comment(Phrase("No move scored."))
    if player.chances:
        found = [
            Comment(MistakeWords(games, replay, one).told(), Act("mistake", str(one.turn)))
            for one in player.mistakes[:MISTAKES_LISTED]
        ]
    else:  # the game has no coach
        found = [Comment(_missed(miss), Act("step", str(miss.turn))) for miss in player.missed]
    yield from found
    if not found and replay.knows_the_board:
        yield Comment(Phrase("No missed chance found."))


def _missed(miss: Miss) -> Phrase:
    spared, move, points = (
        miss.cost - (miss.better_points - miss.points),
        miss.better,
        miss.better_points,
    )
    if spared > 0:
        better = Phrase(
            "{move} would have scored {points} and given a rival {count} fewer",
            move=move,
            points=points,
            count=spared,
        )
    elif spared:
        better = Phrase(
            "{move} would have scored {points} and given a rival {count} more",
            move=move,
            points=points,
            count=-spared,
        )
    else:
        better = Phrase("{move} would have scored {points}", move=move, points=points)
    return plural(
        "Missed {n} point: turn {turn}, {move} scored {points}; {better}.",
        "Missed {n} points: turn {turn}, {move} scored {points}; {better}.",
        miss.cost,
        turn=miss.turn,
        move=miss.move,
        points=miss.points,
        better=better,
    )
