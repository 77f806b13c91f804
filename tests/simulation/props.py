"""Savings that let a hundred thousand schedules run in an hour."""

from collections import deque
from contextlib import contextmanager
from functools import cache
from hashlib import sha256, sha512
from random import Random
from unittest.mock import patch

from lanplay.engine.game import Setup
from lanplay.games import GAMES
from lanplay.table.wire import keys

ENDINGS = 64


class _PretendKey:
    """Signs with a plain hash. The rogue never forges one, so it is as good as the real thing."""

    def __init__(self, private):
        self.private = private
        self.public = sha256(private).digest()

    def sign(self, hashed):
        return sha512(self.public + hashed).digest()


@contextmanager
def pretend_signatures():
    def verify(public, hashed, signature):
        return sha512(public + hashed).digest() == signature

    with patch.object(keys, "Key", _PretendKey), patch.object(keys, "verify", verify):
        yield


@cache
def _ending(name, seats, number):
    game, luck = GAMES.game(name), Random(number)
    states = [game.start(Setup(seats, seed=str(number)))]
    while not states[-1].finished:
        state = states[-1]
        states.append(game.play(state, game.stand_in(game.view(state, state.turn))))
    return states[-luck.randint(8, 18)]


@cache
def _late_game(name):
    lately = deque(maxlen=8)

    class Late(type(GAMES.game(name))):
        def start(self, setup):
            return _ending(name, setup.seats, sha256(setup.seed.encode()).digest()[0] % ENDINGS)

        def state_hash(self, state):
            """Every machine hashes each state. One that differs at all is hashed afresh."""
            for known, hashed in lately:
                if known == state:
                    return hashed
            lately.appendleft((state, super().state_hash(state)))
            return lately[0][1]

    return Late()


class LateGames:
    """The real games, joined some eight to eighteen moves before their end."""

    names = GAMES.names
    game = staticmethod(_late_game)
    bots = staticmethod(GAMES.bots)
