"""Games for the bots' tests to look at."""

from random import Random

from lanplay.engine.game import Setup
from lanplay.games import GAMES

TABLES = [(name, seats) for name in GAMES.names for seats in GAMES.game(name).seats]


def states(name, seats=2, seed="1", bot="greedy", options=()):
    """The state before each turn of a game that this bot plays in every seat."""
    game, choose, luck = GAMES.game(name), GAMES.bots(name).by_name[bot], Random(seed)
    state = game.start(Setup(seats, frozenset(options), seed=seed))
    while not state.finished:
        yield state
        state = game.play(state, choose(game.view(state, state.turn), luck))


def position(name, board, hand):
    """The first seat's view of a position, holding these pieces."""
    game = GAMES.game(name)
    return game.view(game.with_hand(game.start(Setup(2, board=board)), hand), 0)
