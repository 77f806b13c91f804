"""What can be said of a game once every hand is known: who stood better, and who drew well."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from lanplay.engine.bag import SeededBag
from lanplay.games.qwirkle.best import best_points
from lanplay.games.qwirkle.bots.choices import (
    Choice,
    best_of,
    promising_plays,
    quick_choices,
    without,
)
from lanplay.games.qwirkle.bots.clues import NO_CLUE, SeatPosition, position_of
from lanplay.games.qwirkle.bots.endgame import margin_from
from lanplay.games.qwirkle.bots.features import FEATURES, features
from lanplay.games.qwirkle.bots.judge import Judge
from lanplay.games.qwirkle.notation import Move, Play, Trade
from lanplay.games.qwirkle.search import every_play
from lanplay.games.qwirkle.state import State
from lanplay.games.qwirkle.tiles import FAMILIES, HAND, TILES, Tile, mask_of, tiles_in
from lanplay.games.qwirkle.turns import view_of

_OTHER_DRAWS = 20
"""Each draw is compared with at least so many."""
_PLAYS_JUDGED = 4
_ENDGAME_WORK = 120


def tiles_left(state: State) -> int:
    return len(state.bag) + sum(map(len, state.hands))


def expected_totals(state: State, judge: Judge) -> list[float]:
    """Each seat's score, and what its own position promises beside the others'.

    The networks know the seat on turn and the one that has just moved. The rest lie between.
    """
    totals, seats = [], len(state.scores)
    for seat, score in enumerate(state.scores):
        seen, wait = features(position_of(view_of(state, seat))), (seat - state.turn) % seats
        now, last = (each(seen, seats - 2) for each in (judge.before_move, judge.after_move))
        edge = (now * (seats - 1 - wait) + last * wait) / (seats - 1)
        totals.append(score + edge * (seats - 1) / seats)
    return totals


def both_positions(state: State, choice: Choice) -> list[float]:
    """The features of what a choice leaves the mover, and of the next player's position then.

    That player's newest tiles count as still to be drawn: their luck is told at their own turn.
    """
    seats, left = len(state.hands), choice.left
    hand = state.hands[(state.turn + 1) % seats]
    last = state.recent[-1] if len(state.recent) == seats - 1 else None
    kept = hand[: HAND - len(last.tiles)] if last else ()
    own = min(HAND, len(left.hand) + left.bag)
    bag = left.bag - (own - len(left.hand)) + len(hand) - len(kept)
    clues = [choice.clue(), *left.clues[:-1]]
    theirs = SeatPosition(left.board, kept, bag, left.rivals - len(hand) + own, clues)
    return (choice.features or features(left)) + features(theirs)


def luck_at(states: Sequence[State], moves: Sequence[Move], index: int, judge: Judge) -> float:
    """What the mover's newest tiles were worth at this turn, above the average of that draw.

    The rivals have played since without seeing them, and have not yet used what they drew later.
    So any other tiles of that bag were just as likely, and the expectation is 0.
    """
    state, seats = states[index], len(states[0].hands)
    hand, is_dealt = state.hands[state.turn], index < seats
    if is_dealt:
        pool = [tile for tile in TILES for _ in range(states[0].board.left(tile))]
        count = HAND
    else:
        bag, move = states[index - seats].bag, moves[index - seats]
        assert isinstance(bag, SeededBag)
        pool = list(bag.pieces)
        count = min(_tiles_given(move), len(pool))
    if count in (0, len(pool)):
        return 0.0
    kept, known = hand[:-count], dict[tuple[Tile, ...], float]()
    real, grabs = position_of(view_of(state, state.turn)), _has_only_grabbed(states, index)

    def worth(drawn: Sequence[Tile]) -> float:
        if (tiles := tuple(sorted(drawn))) not in known:
            held = kept + tiles
            if is_dealt:
                known[tiles] = _dealt(states[0], held, judge)
            else:
                position = SeatPosition(real.board, held, real.bag, real.rivals, real.clues)
                known[tiles] = _held(state, position, grabs, judge)
        return known[tiles]

    return worth(hand[-count:]) - fmean(map(worth, _other_draws(pool, count, Random(index))))


def _tiles_given(move: Move) -> int:
    if isinstance(move, Play):
        return len(move.placements)
    return len(move.tiles) if isinstance(move, Trade) else 0


def _other_draws(pool: list[Tile], count: int, luck: Random) -> list[list[Tile]]:
    """Cut from shuffles of the whole pool, so that no tile is favoured by chance."""
    draws: list[list[Tile]] = []
    while len(draws) < _OTHER_DRAWS:
        luck.shuffle(pool)
        draws += (pool[at : at + count] for at in range(0, len(pool) - count + 1, count))
    return draws


def _has_only_grabbed(states: Sequence[State], index: int) -> bool:
    """Whether the mover has taken the most points at every earlier turn since the opening."""
    seat, seats = states[index].turn, len(states[0].hands)
    return all(
        states[at + 1].scores[seat] - states[at].scores[seat]
        >= best_points(states[at].board, mask_of(states[at].hands[seat]))
        for at in range(index % seats or seats, index, seats)
    )


def _held(state: State, position: SeatPosition, grabs: bool, judge: Judge) -> float:
    """The worth of a hand to the mover, who plays it with care, or just for the most points."""
    board, hand, output = position.board, position.hand, len(state.hands) - 2
    if not position.bag and len(state.hands) == 2:
        rival = without(state.hands[0] + state.hands[1], hand)
        return margin_from(board, hand, rival, 0 if grabs else _ENDGAME_WORK)
    found = [] if grabs else every_play(board, mask_of(hand))
    choices = [Choice(position, play) for play in promising_plays(hand, found, _PLAYS_JUDGED)]
    choice = best_of(choices or quick_choices(position, is_careless=True), judge)
    if choice.goes_out:
        return choice.points
    # The two networks err in different ways, so their mean is nearer the truth than either.
    both = both_positions(state, choice)
    edges = judge.open_hands(both, output), judge.after_move(both[:FEATURES], output)
    return choice.points + fmean(edges)


def _dealt(start: State, hand: tuple[Tile, ...], judge: Judge) -> float:
    """The worth of a first hand, whoever starts: as if it were to open the game itself."""
    clues = [NO_CLUE] * (len(start.hands) - 1)
    position = SeatPosition(start.board, hand, len(start.bag), HAND * len(clues), clues)
    if start.board.placements:
        return quick_choices(position, is_careless=True)[0].judged(judge).worth
    largest = max((tiles_in(mask_of(hand) & family) for family in FAMILIES), key=len)
    return Choice(position, Play(tuple(enumerate(largest)))).judged(judge).worth
