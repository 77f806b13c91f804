"""Quirky!'s computer players."""

from random import Random

from lanplay.engine.bag import SealedBag
from lanplay.engine.catalogue import Bots, Hint
from lanplay.games.quirky.board import PIECES
from lanplay.games.quirky.notation import Move
from lanplay.games.quirky.rules import GAME, State, View, legal_moves


def random(view: View, luck: Random) -> Move:
    assert view.drawn is not None
    return luck.choice(legal_moves(view, view.drawn))


def greedy(view: View, luck: Random) -> Move:
    return GAME.stand_in(view)


def hint(view: View) -> Hint[Move]:
    return Hint(GAME.stand_in(view), "gains the most on your rivals")


def worth(view: View, move: Move) -> float:
    scores = check(view, move).scores
    return 2 * scores[view.turn] - sum(scores)


def check(view: View, move: Move) -> State:
    return GAME.play(State(view, SealedBag(view.pieces_in_bag)), move)


def reveals(move: Move) -> str:
    return PIECES[move.piece]


BOTS: Bots[View, Move] = Bots(
    {"random": random, "easy": random, "greedy": greedy, "expert": greedy},
    hint,
    worth,
    check,
    reveals,
)
