"""The Qwirkle expert: a first judgement of many moves, then a race among the best few."""

from math import sqrt
from random import Random

from lanplay.games.qwirkle.bots.choices import Choice, judged_choices
from lanplay.games.qwirkle.bots.clues import position_of
from lanplay.games.qwirkle.bots.endgame import finish, is_endgame
from lanplay.games.qwirkle.bots.futures import CARELESS_EVERY, Foresight
from lanplay.games.qwirkle.bots.guessing import Dealer, unseen_tiles
from lanplay.games.qwirkle.bots.judge import Judge, trained_judge
from lanplay.games.qwirkle.notation import Move
from lanplay.games.qwirkle.state import View

PLAYS_JUDGED = 60
WORK = 10_000
"""The most positions judged in looking ahead from one move. A clear choice takes few or none.

It is divided by the number of rivals, so that a person waits no longer for several experts.
"""
_RUNNERS = 8
_TRUST = 25
"""The first judgement counts for as much as this many deals."""
_LATE, _LATE_TRUST = 8, 10
"""With so few tiles in the bag, who goes out first matters, and it is poor at that."""
_PLAY_OUT_FROM = 3
"""With so few, it is better to play to the end than to ask the network."""
_USUAL_VARIANCE = 9.0
"""Of the difference between two moves in one deal."""
_DOUBT = 2.2
_TRIFLE = 0.1
"""A move drops out once, allowing for so many standard errors, it cannot be this much better."""


def expert(view: View, luck: Random, work: int = WORK) -> Move:
    """With no `work`, the first judgement stands until the hands are known."""
    if is_endgame(view):
        return finish(view, tuple(unseen_tiles(view)))
    judge = trained_judge()
    choices = judged_choices(view, judge, PLAYS_JUDGED)
    work //= len(view.scores) - 1
    return (_race(view, choices[:_RUNNERS], judge, luck, work) if work else choices[0]).move


class _Runner:
    def __init__(self, choice: Choice, trust: int) -> None:
        self.choice, self._trust = choice, trust
        self.merits: list[float] = []

    def standing(self) -> float:
        trust = self._trust
        return (trust * self.choice.worth + sum(self.merits)) / (trust + len(self.merits))

    def could_beat(self, leader: "_Runner") -> bool:
        gaps = [own - other for own, other in zip(self.merits, leader.merits, strict=True)]
        variance = (sum([gap * gap for gap in gaps]) + 8 * _USUAL_VARIANCE) / (len(gaps) + 8)
        error = sqrt(variance / (self._trust + len(gaps)))
        return self.standing() + _DOUBT * error > leader.standing() + _TRIFLE


def _race(view: View, choices: list[Choice], judge: Judge, luck: Random, work: int) -> Choice:
    """All that are still in it meet the same deals, so that luck falls on them alike."""
    trust = _LATE_TRUST if view.tiles_in_bag <= _LATE else _TRUST
    runners = _still_in([_Runner(choice, trust) for choice in choices])
    if len(runners) == 1:
        return choices[0]
    dealer = Dealer(view, position_of(view), judge, luck)
    foresight = Foresight(view, judge, choices[0], view.tiles_in_bag <= _PLAY_OUT_FROM)
    deals, next_cut = 0, 8
    while len(runners) > 1 and foresight.work < work:
        deal, deals = dealer.deal(), deals + 1
        foresight.work += len(deal.hands)
        for runner in runners:
            runner.merits.append(foresight.merit(runner.choice, deal, not deals % CARELESS_EVERY))
        if deals == next_cut:
            runners, next_cut = _still_in(runners), deals + max(8, deals // 4)
    return max(runners, key=_Runner.standing).choice


def _still_in(runners: list[_Runner]) -> list[_Runner]:
    leader = max(runners, key=_Runner.standing)
    return [runner for runner in runners if runner is leader or runner.could_beat(leader)]
