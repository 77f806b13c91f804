"""Presenters over real tables, driven by commands alone."""

from contextlib import suppress

import pytest

from lanplay.games import GAMES
from lanplay.node.api import ForgetGame, Model, Saved
from lanplay.present.commands import Act, ChooseSetting, Clear, Pick, Submit, TypeMove
from lanplay.table.intents import AnswerTakeBack, MakeMove
from lanplay.text.errors import LanplayError
from tests.present.people import deal, finish, hot_seat, lobby, presenter, watch

each_game = pytest.mark.parametrize("game", GAMES.names)
SECRET = [name for name in GAMES.names if GAMES.presenter(name).secret_hands]


def sent(viewer, kind):
    return [intent for intent in viewer.sent if isinstance(intent, kind)]


def refusal(viewer, command):
    """Why not. Nothing may have changed."""
    before = viewer.view, list(viewer.sent)
    with pytest.raises(LanplayError) as raised:
        viewer.do(command)
    assert (viewer.view, viewer.sent) == before
    return str(raised.value)


def typed_move(viewer):
    return TypeMove(viewer.view.turn, viewer.presenter.describe("plays").choices[0])


def name_of(viewer):
    return viewer.presenter.visit.people[0].name


@each_game
def test_a_whole_game_is_played_by_commands_and_all_see_one_result(room, game):
    people = deal(room, "Ann", "Bob", game=game)
    everyone = [*people, watch(room)]
    finish(room, people)
    table = people[0].node.play
    for viewer in everyone:
        view, news = viewer.view, viewer.news("move", "refusal")
        assert (view.kind, view.draft, view.my_turn) == ("end", None, False)
        assert tuple(seat.score for seat in view.seats) == table.public.scores
        assert view.result.rows == people[0].view.result.rows
        assert [each.kind for each in news] == ["move"] * len(table.turns)
    assert refusal(people[0], Clear()) == "The game is over."
    people[0].act("rematch")
    assert sum(seat.wish is not None for seat in people[1].view.seats) == 1


@each_game
def test_a_whole_game_is_played_at_one_keyboard(room, game):
    both = hot_seat(room, "Ann", "Bob", game=game)
    assert (both.view.shared, both.view.curtain) == (True, game in SECRET)
    finish(room, [both])
    assert not both.view.curtain
    assert len(sent(both, MakeMove)) == both.view.turn - 1


def test_only_the_host_changes_the_lobby_and_the_guest_sees_it(room):
    ann, bob = lobby(room, "Ann", "Bob")
    assert bob.view.offer("start") is None
    assert refusal(bob, Act("start")).startswith("Only the host")
    ann.act("game", GAMES.names[-1])
    bob.act("name", "", "Rob")
    assert bob.view.game == GAMES.names[-1]
    assert [str(seat.name) for seat in ann.view.seats] == ["Ann", "Rob"]


@each_game
def test_no_one_moves_out_of_turn(room, game):
    first, second = deal(room, "Ann", "Bob", game=game)
    watcher, move = watch(room), typed_move(first)
    for command in (move, Submit(1), Act("hint")):
        assert refusal(second, command) == f"It is {name_of(first)}'s turn."
        assert refusal(watcher, command) == "You are watching this game."


@each_game
def test_a_double_submit_sends_one_move(room, game):
    first, second = deal(room, "Ann", "Bob", game=game)
    first.stage()
    first.do(Submit(1), Submit(1))
    assert (len(sent(first, MakeMove)), second.view.turn, first.news("refusal")) == (1, 2, [])


@each_game
def test_a_submit_from_an_earlier_turn_plays_nothing(room, game):
    first, second = deal(room, "Ann", "Bob", game=game)
    first.move()
    second.move()
    first.stage()
    first.do(Submit(1))
    assert (len(sent(first, MakeMove)), first.view.turn) == (1, 3)
    first.do(Submit(3))
    assert second.view.turn == 4


@each_game
def test_a_take_back_is_asked_agreed_and_the_turn_played_again(room, game):
    first, second = deal(room, "Ann", "Bob", game=game)
    before = first.view
    assert before.offer("take-back") is None
    first.move()
    first.act("take-back")
    question = second.view.question
    assert name_of(first) in str(question.text)
    assert (second.view.asked, first.view.asked, first.view.question.yes) == (True, False, None)
    second.act("yes", question.id)
    assert (first.view.turn, first.view.board, first.view.draft) == (1, before.board, before.draft)
    assert first.view.question is second.view.question is None
    first.move()
    assert second.view.turn == 2


def test_a_take_back_that_is_refused_leaves_the_move(room):
    first, second = deal(room, "Ann", "Bob")
    first.move()
    first.act("take-back")
    second.act("no", second.view.question.id)
    assert (first.view.turn, first.view.question) == (2, None)
    assert [str(news.text) for news in first.news("notice")] == [
        f"{name_of(second)} said no to the take-back."
    ]


def test_an_answer_to_a_withdrawn_question_does_not_answer_the_next(room):
    first, second = deal(room, "Ann", "Bob")
    first.move()
    first.act("take-back")
    stale = Act("yes", second.view.question.id)
    first.act("no", first.view.question.id)
    assert refusal(second, stale) == "There is no question that this answers."
    first.act("take-back")
    assert refusal(second, stale) == "There is no question that this answers."
    assert (sent(second, AnswerTakeBack), second.view.asked) == ([], True)


def test_agreeing_to_take_back_one_move_is_not_agreeing_to_two(room):
    first, second, third = deal(room, "Ann", "Bob", "Cy")
    first.move()
    first.act("take-back")
    stale = Act("yes", third.view.question.id)
    second.move()
    assert refusal(third, stale) == "There is no question that this answers."


def test_a_question_is_answered_from_beneath_a_replay(room):
    first, second = deal(room, "Ann", "Bob")
    first.move()
    second.act("look-back")
    first.act("take-back")
    assert second.view.kind == "replay"
    second.act("yes", second.presenter.views()[0].question.id)
    assert first.view.turn == 1


def test_a_yes_to_forgetting_one_game_does_not_forget_another():
    saved = tuple(
        Saved(
            bytes([n]) * 16, "den", "x", "X", ("Ann", "Bob"), (0,), (), (1, 2), (1, 2), 0, True, 0
        )
        for n in (1, 2)
    )
    ann = presenter("Ann")
    ann.hear(Model(saved=saved))
    ann.do(Act("forget", "1"))
    stale = Act("yes", ann.view().question.id)
    ann.do(Act("forget", "2"))
    with pytest.raises(LanplayError):
        ann.do(stale)
    assert ann.do(Act("yes", ann.view().question.id)).intents == [ForgetGame(saved[1].id)]


@pytest.mark.parametrize("game", SECRET)
def test_the_curtain_falls_after_each_move_and_nothing_is_done_behind_it(room, game):
    both = hot_seat(room, "Ann", "Bob", game=game)
    for turn in (1, 2, 3):
        view = both.view
        assert (view.turn, view.curtain, view.draft) == (turn, True, None)
        for command in (Pick("1"), Submit(turn), Act("hint")):
            mover = view.seats[view.mover].name
            assert refusal(both, command) == f"Pass the keyboard to {mover} first."
        both.act("lift-curtain")
        assert [seat.is_you for seat in both.view.seats] == [seat.on_turn for seat in view.seats]
        both.move()
        assert [news.kind for news in both.news("hide", "move")] == ["hide", "move"]


@pytest.mark.parametrize("game", SECRET)
def test_a_take_back_at_one_keyboard_draws_the_curtain(room, game):
    both = hot_seat(room, "Ann", "Bob", game=game)
    both.move()
    both.act("lift-curtain")
    both.news()
    both.act("take-back")
    assert (both.view.turn, both.view.curtain, both.view.draft) == (1, True, None)
    assert both.news("hide")


@each_game
def test_a_hint_is_staged_for_the_asker_and_the_others_hear_only_that_it_was_used(room, game):
    first, second = deal(room, "Ann", "Bob", game=game)
    before = second.view
    first.act("hint")
    (hint,) = first.news("hint", "passing")
    assert (hint.kind, first.view.draft.whole, bool(hint.detail)) == ("hint", True, True)
    (told,) = second.news("hint", "passing")
    assert (told.kind, name_of(first) in str(told.text), second.view) == ("passing", True, before)
    first.do(Submit(1))
    assert second.view.turn == 2


def test_a_hint_that_comes_after_its_turn_is_dropped(room):
    first, second = deal(room, "Ann", "Bob")
    first.act("hint")
    late = first.node.events[-1]
    first.move()
    second.move()
    assert first.news("hint")
    first.node.events.append(late)
    assert (first.news("hint"), first.view.draft.whole) == ([], False)


def test_the_host_can_switch_hints_off(room):
    first, _ = deal(room, "Ann", "Bob", hints=False)
    assert refusal(first, Act("hint")) == "The host has switched hints off at this table."


@each_game
def test_switching_points_off_hides_them_at_once(room, game):
    first, _ = deal(room, "Ann", "Bob", game=game)
    for piece in [piece for piece in first.view.draft.pieces if piece.state == "free"][:1]:
        first.do(Pick(piece.id))
    assert all(target.gains for target in first.view.draft.targets)
    first.do(ChooseSetting("points", "off"))
    assert {target.gains for target in first.view.draft.targets} == {None}


@each_game
@pytest.mark.parametrize("topic", ["row", "column", "place", "where"])
def test_asking_about_nonsense_raises_only_a_refusal(room, game, topic):
    first, _ = deal(room, "Ann", "Bob", game=game)
    first.move()
    first.catch_up()
    for about in ("", "?", "z9", "-1", "9" * 5000):
        with suppress(LanplayError):
            first.presenter.describe(topic, about)
