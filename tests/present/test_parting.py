import pytest

from lanplay.table import intents
from lanplay.text.errors import LanplayError
from tests.present.people import Viewer, deal, finish, hot_seat, watch


def asked(person):
    return str(person.view.question.text)


def told(person):
    return [str(news.text) for news in person.news("notice")]


def test_everyone_is_asked_sees_the_last_round_and_is_told_why_it_ended(room):
    first, second = people = deal(room, "Ann", "Bob")
    watcher = watch(room)
    first.act("finish")
    assert asked(second).endswith("asks to finish and count, after one last round.")
    assert (second.view.asked, first.view.asked) == (True, False)
    second.act("yes")
    room.wait(0.5)
    assert {str(one.view.banner) for one in (*people, watcher)} == {"Last round: 2 turns to go."}
    assert first.view.offer("finish") is None
    finish(room, people)
    for one in (first, watcher):
        assert str(one.view.result.reason) == "The players agreed to finish and count."
    watcher.act("look-back")
    assert watcher.view.kind == "replay"


def test_with_no_one_else_to_ask_it_is_only_confirmed(room):
    both = hot_seat(room, "Ann", "Bob")
    both.move()
    both.act("finish")
    assert asked(both) == "Count after 1 more turn?"
    both.act("no")
    assert (both.view.question, both.view.banner) == (None, None)
    both.act("finish")
    both.act("yes")
    assert told(both) == ["Last round: 1 turn to go."]


def test_at_a_shared_keyboard_each_seat_is_offered_in_turn(room):
    both = hot_seat(room, "Ann", "Bob")
    mover, other = (str(both.view.seats[at].name) for at in (both.view.mover, 1 - both.view.mover))
    both.act("resign")
    assert asked(both) == f"Does {mover} resign? A bot plays on in that seat."
    both.act("no")
    assert asked(both).startswith(f"Does {other} resign?")
    both.act("yes")
    assert told(both) == [f"{other} has resigned. The seat goes to Greedy."]
    assert (both.view.curtain, both.view.my_turn, both.view.question) == (False, True, None)
    both.act("take-seat", "", "Cy")
    assert asked(both) == "Give Greedy's seat, with 0 points, to Cy? Cy will play here."
    both.act("yes")
    assert both.view.curtain, "Cy could see the hand on turn"


def test_the_last_to_resign_is_warned_and_named_in_the_result(room):
    ann = Viewer(room.host("Ann", bots=("easy",), seats=2), "Ann")
    ann.act("resign")
    assert asked(ann) == "Does Ann resign? The game ends."
    ann.act("yes")
    assert str(ann.view.result.reason) == "Ann resigned. No one is left to play."


def test_a_question_from_the_table_takes_the_place_of_ones_own(room):
    ann, bob = deal(room, "Ann", "Bob")
    ann.act("resign")
    calls = ann.view.calls
    bob.act("finish")
    room.wait(0.5)
    assert asked(ann).endswith("asks to finish and count, after one last round.")
    assert ann.view.calls == calls + 1


def test_a_name_is_a_watchers_only_once_they_have_asked(room):
    first, _ = deal(room, "Ann", "Bob")
    dee = room.watch(name="Dee")
    room.wait(1)
    for name, reason in (("dee", "must ask for a seat first"), ("bob", "is taken"), ("", "empty")):
        with pytest.raises(LanplayError, match=reason):
            first.act("hand-over", "", name)
    dee.do(intents.AskForSeat())
    room.wait(1)
    assert str(first.view.seat_prompt.text) == "Who takes the seat? Waiting for a seat: Dee."
    first.act("hand-over", "", "dee")
    first.act("yes")
    room.wait(1)
    assert (first.view.watching, dee.play.mover is not None) == (True, True)


def test_the_menu_says_whose_lanplay_is_too_old(room, monkeypatch):
    monkeypatch.setattr("lanplay.table.lobby.guest.ABILITIES", ())
    first, _ = deal(room, "Ann", "Bob")
    reasons = {action.id: str(action.refused) for action in first.view.actions}
    assert {reasons[action] for action in ("finish", "resign", "hand-over", "take-seat")} == {
        "Bob began this game with a lanplay that is too old for that."
    }
