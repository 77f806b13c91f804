"""The parts of the experts, each against something slower and plainer."""

from random import Random

import pytest
from msgspec.structs import replace

from lanplay.engine.neural_net import WEIGHT_SCALE, NeuralNet, Weights
from lanplay.games.quirky import moves as quirky
from lanplay.games.quirky.bots.expert import choices, new_search
from lanplay.games.quirky.bots.position import position_of
from lanplay.games.qwirkle.best import best_points
from lanplay.games.qwirkle.bots import clues
from lanplay.games.qwirkle.bots.choices import judged_choices, quick_choices
from lanplay.games.qwirkle.bots.endgame import finish, margin_after
from lanplay.games.qwirkle.bots.expert import expert
from lanplay.games.qwirkle.bots.features import features
from lanplay.games.qwirkle.bots.futures import Future
from lanplay.games.qwirkle.bots.guessing import Dealer, GuessedDeal, unseen_tiles
from lanplay.games.qwirkle.bots.judge import trained_judge
from lanplay.games.qwirkle.notation import Pass, Trade
from lanplay.games.qwirkle.rules import GAME
from lanplay.games.qwirkle.tiles import mask_of
from tests.bots.playing import states


def test_the_network_gives_what_plain_sums_give():
    luck = Random(1)
    rows = [[luck.randint(-3000, 3000) for _ in range(7)] for _ in range(12)]
    inputs, biases, outputs = rows[:9], rows[9], rows[10:]
    features = [luck.randint(-40, 40) / 8 for _ in inputs]
    units = [
        max(bias + sum(x * row[unit] for x, row in zip(features, inputs, strict=True)), 0)
        for unit, bias in enumerate(biases)
    ]
    for output, weights in enumerate(outputs):
        plain = sum(x * weight for x, weight in zip(units, weights, strict=True)) / WEIGHT_SCALE**2
        assert NeuralNet(Weights(inputs, biases, outputs))(features, output) == pytest.approx(plain)


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize("options", [(), ("free-stacking",), ("tilted", "six-rows")])
def test_quirkys_search_reaches_the_positions_that_the_rules_do(seats, options):
    for state in states("quirky", seats, bot="random", options=options):
        for piece in (piece for piece, count in enumerate(state.public.unplayed) if count):
            view = replace(state.public, drawn=piece)
            for move, reached in choices(view, new_search(view)):
                later = replace(quirky.after(view, move), turn=view.turn)
                assert reached == position_of(later)._replace(turn=1)


def margin_with_best_play(state):
    """For the seat on turn, from the rules alone."""
    return max(margin_of(state, move) for move in legal(state))


def legal(state):
    return [move for move, _ in GAME.plays(GAME.view(state, state.turn))] or [Pass()]


def margin_of(state, move):
    after = GAME.play(state, move)
    gain = after.scores[state.turn] - state.scores[state.turn]
    return gain if after.finished else gain - margin_with_best_play(after)


def test_the_qwirkle_endgame_finds_the_best_move_where_greedy_often_does_not():
    greedy_errors = 0
    for seed in range(10):
        state = next(state for state in states("qwirkle", seed=str(seed)) if not state.bag)
        # Two tiles each, few enough to search by the rules; and a lead, so that it defends.
        scores = tuple(100 * (seat == state.turn) for seat in range(2))
        state = replace(state, hands=tuple(hand[:2] for hand in state.hands), scores=scores)
        view, best = GAME.view(state, state.turn), margin_with_best_play(state)
        assert margin_of(state, finish(view, state.hands[1 - state.turn])) == best
        greedy_errors += margin_of(state, GAME.stand_in(view)) < best
    assert greedy_errors


def test_the_qwirkle_endgame_keeps_a_sure_tie():
    temptations = 0
    for seed in range(30):
        state = next(state for state in states("qwirkle", seed=str(seed)) if not state.bag)
        state = replace(state, hands=tuple(hand[:3] for hand in state.hands))
        view, rival = GAME.view(state, state.turn), state.hands[1 - state.turn]

        def margin(lead, view=view, rival=rival):
            scores = tuple(lead * (seat == view.turn) for seat in range(2))
            return margin_after(view, rival, finish(replace(view, scores=scores), rival), 3000)

        best = margin(100)
        assert margin(-best) == best
        temptations += margin(-100) < best
    assert temptations


def dealer(view):
    return Dealer(view, clues.position_of(view), trained_judge(), Random(1))


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_a_guessed_deal_holds_just_the_unseen_tiles(seats):
    for state in states("qwirkle", seats):
        view = GAME.view(state, state.turn)
        deal = dealer(view).deal()
        assert sorted(sum(deal.hands, deal.bag)) == unseen_tiles(view)
        rivals = state.hands[state.turn + 1 :] + state.hands[: state.turn]
        assert list(map(len, deal.hands)) == list(map(len, rivals))


@pytest.mark.parametrize("seats", [2, 3])
def test_guessed_hands_seldom_hold_a_much_richer_play_than_the_next_rival_made(seats):
    richer = [0, 0]
    for state in (one for seed in "123" for one in list(states("qwirkle", seats, seed))[5:35]):
        view = GAME.view(state, state.turn)
        if last := view.recent[-1]:
            for blind, seen in enumerate((view, replace(view, recent=()))):
                deals = dealer(seen)
                for _ in range(10):
                    kept = deals.deal().hands[0][: 6 - len(last.tiles)]
                    richest = best_points(last.board, mask_of(kept + last.tiles))
                    richer[blind] += richest > last.points + 4
    assert richer[0] < 0.7 * richer[1]  # a good player does hold some such plays back


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_game_played_on_in_thought_scores_and_looks_as_the_rules_have_it(seats):
    for state in list(states("qwirkle", seats))[3::4]:
        view, seat = GAME.view(state, state.turn), state.turn
        choice = next(
            c for c in judged_choices(view, trained_judge(), 5) if c.points or not state.bag
        )
        line = [GAME.play(state, choice.move)]
        while len(line) < seats and not line[-1].finished:
            line.append(GAME.play(line[-1], careless_move(line[-1])))
        hands, end = [*state.hands[seat + 1 :], *state.hands[:seat]], line[-1]
        drawn = state.bag.draw(len(state.bag))[0]
        future = Future(choice, GuessedDeal(hands, drawn), trained_judge(), is_careless=True)
        future.play_round()
        gains = [new - old for old, new in zip(state.scores, end.scores, strict=True)]
        assert (future.gains, future.is_over) == (gains[seat:] + gains[:seat], end.finished)
        if not end.finished:
            assert features(future.position()) == features(clues.position_of(GAME.view(end, seat)))


def careless_move(state):
    position = clues.position_of(GAME.view(state, state.turn))
    return quick_choices(position, is_careless=True)[0].move


def test_behind_at_the_end_the_expert_risks_more_than_when_ahead():
    """Only the scores differ, so only a choice by winning chances can tell the two apart."""
    differences = 0
    for seed in range(6):
        state = next(state for state in states("qwirkle", seed=str(seed)) if len(state.bag) < 8)
        leads = [
            tuple(100 + lead * (seat == state.turn) for seat in range(2)) for lead in (-12, 12)
        ]
        views = [GAME.view(replace(state, scores=scores), state.turn) for scores in leads]
        differences += len({expert(view, Random(1), 600) for view in views}) - 1
    assert differences


def test_the_expert_never_answers_a_trade_with_a_trade_by_choice():
    state = list(states("qwirkle"))[10]
    traded = GAME.play(state, Trade(state.hands[state.turn][:1]))
    for before, may_trade in (state, True), (traded, False):
        considered = judged_choices(GAME.view(before, before.turn), trained_judge(), 5)
        assert any(isinstance(choice.move, Trade) for choice in considered) == may_trade
