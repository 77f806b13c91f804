"""Quirky!'s computer players."""

from random import Random

from lanplay.engine.catalogue import Bots, Hint
from lanplay.games.quirky.notation import Move
from lanplay.games.quirky.rules import GAME, View, legal_moves


def random(view: View, luck: Random) -> Move:
    assert view.drawn is not None
    return luck.choice(legal_moves(view, view.drawn))


def greedy(view: View, luck: Random) -> Move:
    return GAME.stand_in(view)


def hint(view: View) -> Hint[Move]:
    return Hint(GAME.stand_in(view), "gains the most on your rivals")


BOTS: Bots[View, Move] = Bots({"random": random, "greedy": greedy}, hint)
