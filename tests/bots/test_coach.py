"""The coach: luck, losses, accuracy, chances and mistakes."""

import re
from functools import cache
from itertools import count
from random import Random
from statistics import correlation, fmean, stdev

import pytest
from msgspec.structs import replace

from lanplay.cli.series import Series, play_series
from lanplay.engine import coaching
from lanplay.engine.bag import SeededBag
from lanplay.engine.game import Setup, winners
from lanplay.engine.record import Record, RecordLine, read_record
from lanplay.engine.replay import replay
from lanplay.engine.review import review
from lanplay.games import GAMES
from lanplay.games.qwirkle.bots import hindsight
from lanplay.present.luck_words import summary
from lanplay.present.mistakes import MistakeWords
from lanplay.present.review import review_view
from lanplay.text.phrase import verbatim
from tests.bots.playing import position, states
from tests.studying import hasty

each_game = pytest.mark.parametrize("name", GAMES.names)
FIVE_REDS = "ro@0,0 rs@1,0 rd@2,0 rx@3,0 rt@4,0"


def played(name, *choosers, seed="coach", options=()):
    game, luck = GAMES.game(name), Random(seed)
    setup = Setup(len(choosers), frozenset(options), seed=seed)
    state, lines = game.start(setup), []
    while not state.finished:
        move = choosers[state.turn](game.view(state, state.turn), luck)
        lines.append(RecordLine(state.turn, game.write_move(move)))
        state = game.play(state, move)
    return replay(Record(game, ("Ann", "Bob", "Cy")[: len(choosers)], setup, tuple(lines)))


@cache
def coach_against_easy(name):
    bots, seen = GAMES.bots(name), []
    checked = played(name, lambda view, _: bots.advise(view), bots.by_name["easy"])
    return checked, review(checked, bots, lambda *told: seen.append(told)), seen


@each_game
def test_whoever_takes_every_hint_is_perfect_and_easy_is_not(name):
    checked, found, seen = coach_against_easy(name)
    ann, bob = found.players
    assert (ann.lost, ann.accuracy, ann.mistakes) == (0, 100, ())
    assert bob.lost > 15
    assert 20 < bob.accuracy < 85
    assert seen == [(done + 1, len(checked.turns)) for done in range(len(checked.turns))]


@each_game
def test_the_chances_add_up_and_end_with_the_winner(name):
    checked, found, _ = coach_against_easy(name)
    columns = list(zip(*(player.chances for player in found.players), strict=True))
    assert len(columns) == len(checked.states)
    assert all(sum(column) == pytest.approx(1, abs=0.002) for column in columns)
    assert 0.25 < columns[0][0] < 0.75
    assert tuple(seat for seat, chance in enumerate(columns[-1]) if chance) == winners(
        checked.states[-1]
    )


@each_game
def test_mistakes_are_ranked_by_chances_and_each_better_move_is_legal_and_has_words(name):
    checked, found, _ = coach_against_easy(name)
    game, mistakes = checked.record.game, found.players[1].mistakes
    assert 2 < len(mistakes) <= coaching.MOST_MISTAKES
    assert [one.chances_lost for one in mistakes] == sorted(
        (one.chances_lost for one in mistakes), reverse=True
    )
    for mistake in mistakes:
        game.play(checked.states[mistake.turn - 1], game.read_move(mistake.better))
        words = MistakeWords(GAMES, checked, mistake)
        made, better = words.view(1, 1).moves
        assert made.board != better.board
        assert "@" not in str(words.told())


@each_game
def test_every_pair_of_moves_has_a_reason_with_a_sentence(name):
    game, bots, kinds = GAMES.game(name), GAMES.bots(name), set()
    for state in states(name, bot="level3"):
        view = game.view(state, state.turn)
        better, plays = bots.advise(view), game.plays(view)
        for move, _ in plays[:: 1 + len(plays) // 8]:
            reasons = bots.coach.contrast(view, move, better)
            assert str(GAMES.presenter(name).explain(reasons)).endswith(".")
            kinds |= {reason.kind for reason in reasons}
    assert len(kinds) >= 5


@pytest.mark.parametrize(
    ("board", "hand", "made", "better", "told"),
    [
        (FIVE_REDS, "rc bo bs gd yx pt", "bo@0,1", "rc@5,0", "It makes a Qwirkle for 12 points."),
        (
            FIVE_REDS[:-7],
            "rt bo bs gd yx pt",
            "rt@4,0",
            "bo@0,1 bs@1,1",
            "It scores 1 point more. It does not open a Qwirkle for a red clover.",
        ),
    ],
)
def test_a_reason_is_in_a_players_words(board, hand, made, better, told):
    game, view = GAMES.game("qwirkle"), position("qwirkle", board, hand)
    reasons = GAMES.bots("qwirkle").coach.contrast(
        view, game.read_move(made), game.read_move(better)
    )
    assert str(GAMES.presenter("qwirkle").explain(reasons)) == told


def test_quirkys_luck_averages_exactly_nothing_over_the_draws():
    game, coach = GAMES.game("quirky"), GAMES.bots("quirky").coach
    for state in list(states("quirky", 3))[::9]:
        total, lucks = 0, set()
        for piece, copies in enumerate(state.public.unplayed):
            if copies:
                drawn = replace(state, public=replace(state.public, drawn=piece))
                lucks.add(luck := coach.luck([drawn], [game.stand_in(drawn.public)], 0))
                total += copies * luck
        assert total == pytest.approx(0, abs=1e-9)
        assert len(lucks) > 1


@pytest.mark.parametrize("seats", [3, 4])
def test_no_ones_chances_jump_just_because_their_turn_has_come(seats):
    coach, seen = GAMES.bots("qwirkle").coach, list(states("qwirkle", seats))[:-1]
    leads = [[total - fmean(totals) for total in totals] for totals in map(coach.totals, seen)]
    jumps = [leads[at][s.turn] - leads[at - 1][s.turn] for at, s in enumerate(seen) if at]
    assert abs(fmean(jumps)) < 1


@pytest.mark.parametrize(("seats", "bag"), [(2, 16), (3, 16), (2, 3)])
def test_qwirkles_luck_averages_exactly_nothing_over_the_draws(seats, bag):
    """The bag is stirred until each tile that it holds has been the one drawn."""
    game, coach = GAMES.game("qwirkle"), GAMES.bots("qwirkle").coach
    games = (list(states("qwirkle", seats, seed=str(n), options=["short"])) for n in count())
    seen, at = next(
        (seen, at)
        for seen in games
        for at, state in enumerate(seen)
        if len(state.bag) < bag and len(set(state.bag.pieces)) > 1
    )
    single = next(
        m for m, _ in game.plays(game.view(seen[at], seen[at].turn)) if len(m.placements) == 1
    )
    pieces, lucks = seen[at].bag.pieces, {}
    for stir in count():
        state = replace(seen[at], bag=SeededBag(pieces, b"%d" % stir))
        if (tile := state.bag.draw(1)[0][0]) not in lucks:
            line, move = [state], single
            for _ in range(seats):
                line.append(game.play(line[-1], move))
                move = game.stand_in(game.view(line[-1], line[-1].turn))
            lucks[tile] = coach.luck(seen[:at] + line, [single] * (at + seats), at + seats)
        if len(lucks) == len(set(pieces)):
            break
    assert fmean(lucks[tile] for tile in pieces) == pytest.approx(0, abs=1e-9)
    assert stdev(lucks.values()) > 0.2


def test_between_equals_qwirkles_luck_tells_the_margin(monkeypatch):
    monkeypatch.setattr(hindsight, "_OTHER_DRAWS", 1)
    bots, margins, lucks = GAMES.bots("qwirkle"), [], []
    for seed in range(10):
        checked = played(
            "qwirkle", *[bots.by_name["greedy"]] * 2, seed=str(seed), options=["short"]
        )
        signs = [1 - 2 * turn.seat for turn in checked.turns]
        each = (bots.coach.luck(checked.states, checked.moves, at) for at in range(len(signs)))
        lucks.append(sum(sign * luck for sign, luck in zip(signs, each, strict=True)))
        margins.append(checked.states[-1].scores[0] - checked.states[-1].scores[1])
    assert correlation(lucks, margins) > 0.7


@each_game
def test_with_no_seed_the_figures_are_those_that_the_record_tells(name):
    (result,) = play_series(Series(name, ("easy", "greedy"), 1, "sealed", keep_records=True))
    full, sealed = (
        review(replay(read_record(text, GAMES)), hasty(name)).players[0]
        for text in (result.record, re.sub("seed:.*", "", result.record))
    )
    assert None not in (full.luck, full.lost, full.accuracy)
    expected = (None,) * 3 if name == "qwirkle" else (full.luck, full.lost, full.accuracy)
    assert (sealed.luck, sealed.lost, sealed.accuracy) == expected
    assert sealed.chances
    assert sealed.mistakes


@pytest.mark.parametrize(
    "text",
    [
        "game: qwirkle\nplayers: Ann, Bob\nAnn: 4\nBob: 12\nend",
        "game: qwirkle\nplayers: Ann, Bob\nseed: 1\nboard: ro@0,0\n"
        + "Ann: trade 6\nBob: trade 6\n" * 101,
    ],
    ids=["points", "endless"],
)
def test_a_game_that_cannot_be_gone_over_has_no_figures(text):
    checked = replay(read_record(text, GAMES))
    found = review(checked, GAMES.bots("qwirkle"))
    assert {(one.luck, one.lost, one.accuracy, one.chances) for one in found.players} == {
        (None,) * 4
    }
    assert review_view(GAMES, checked, found).summary == ()


def test_a_whole_hand_that_is_traded_unnamed_is_weighed():
    text = (
        "game: qwirkle\nplayers: Ann, Bob\nseed: 1\n"
        "board: ro@0,0 bo@1,0 go@2,0 yo@3,0 ys@3,1 yd@3,2\n" + "Ann: trade 6\nBob: trade 6\n" * 2
    )
    checked = replay(read_record(text, GAMES))
    found = review(checked, GAMES.bots("qwirkle"))
    assert all(player.lost > 0 for player in found.players)
    told = (str(c.text) for one in review_view(GAMES, checked, found).players for c in one.comments)
    assert any("Better: Lay" in text for text in told)


@pytest.mark.parametrize(
    ("you", "starts", "luck", "told"),
    [
        (
            0,
            "",
            19,
            "You lost by 12. The bag gave Bob 19 points more than you; your play was 7 better.",
        ),
        (
            1,
            "",
            19,
            "You won by 12. The bag gave you 19 points more than Ann; Ann's play was 7 better.",
        ),
        (
            None,
            "",
            16,
            "Bob won by 12. The bag gave Bob 16 points more than Ann; Ann's play was 7 better. "
            "The coach cannot explain 3 more points in Bob's favour.",
        ),
        (
            0,
            "head-start: Ann=20\n",
            0,
            "You won by 8. The bag favoured no one; your play was 7 better. The coach cannot "
            "explain 19 more points in Bob's favour. Head starts made up 20 points.",
        ),
    ],
)
def test_the_summary_adds_up(you, starts, luck, told):
    text = f"game: qwirkle\nplayers: Ann, Bob\n{starts}Ann: 4\nBob: 16\nend"
    checked = replay(read_record(text, GAMES))
    found = review(checked, GAMES.bots("qwirkle"))
    ann, bob = found.players
    found = replace(found, players=(replace(ann, luck=0, lost=3), replace(bob, luck=luck, lost=10)))
    names = verbatim("Ann"), verbatim("Bob")
    assert " ".join(map(str, summary(checked, found, names, you))) == told
