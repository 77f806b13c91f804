"""Qwirkle's computer players."""

from random import Random

from lanplay.engine.catalogue import Bots, Hint
from lanplay.games.qwirkle.notation import Move, Play
from lanplay.games.qwirkle.rules import GAME, View, give_up_turn, scored_plays


def random(view: View, luck: Random) -> Move:
    found = scored_plays(view)
    return Play(luck.choice(found)[1]) if found else give_up_turn(view)


def greedy(view: View, luck: Random) -> Move:
    return GAME.stand_in(view)


def hint(view: View) -> Hint[Move]:
    return Hint(GAME.stand_in(view), "scores the most")


BOTS: Bots[View, Move] = Bots({"random": random, "greedy": greedy}, hint)
