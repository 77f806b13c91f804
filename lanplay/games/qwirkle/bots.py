"""Qwirkle's computer players."""

from random import Random

from lanplay.engine.bag import UNKNOWN, SealedBag
from lanplay.engine.catalogue import Bots, Hint
from lanplay.games.qwirkle.notation import Move, Play, write_tiles
from lanplay.games.qwirkle.rules import GAME, State, View, give_up_turn, scored_plays


def random(view: View, luck: Random) -> Move:
    found = scored_plays(view)
    return Play(luck.choice(found)[1]) if found else give_up_turn(view)


def greedy(view: View, luck: Random) -> Move:
    return GAME.stand_in(view)


def hint(view: View) -> Hint[Move]:
    return Hint(GAME.stand_in(view), "scores the most")


def worth(view: View, move: Move) -> float:
    return check(view, move).scores[view.turn]


def check(view: View, move: Move) -> State:
    hands = [(UNKNOWN,) * size for size in view.hand_sizes]
    hands[view.turn] = view.hand + hands[view.turn][len(view.hand) :]
    bag = SealedBag(view.tiles_in_bag)
    return GAME.play(
        State(view.board, tuple(hands), bag, view.scores, view.turn, view.finished), move
    )


def reveals(move: Move) -> str:
    return write_tiles(tile for _, tile in move.placements) if isinstance(move, Play) else ""


BOTS: Bots[View, Move] = Bots(
    {"random": random, "easy": random, "greedy": greedy, "expert": greedy},
    hint,
    worth,
    check,
    reveals,
)
