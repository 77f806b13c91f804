"""Asking before a bot plays for someone who is here, and saying what a table is waiting for."""

import pytest
from msgspec.structs import replace

from lanplay.table import events, intents
from lanplay.table.view import Difference, StandInCall
from lanplay.table.wire.messages import Sync


@pytest.fixture
def three(room):
    """Ann is on turn, and everyone has been in touch for long enough to vouch for her."""
    nodes = room.start("Ann", "Bob", "Cy")
    room.wait(9)
    return nodes


def heads(room):
    return {node.head.id for node in room.nodes}


def test_a_player_who_is_here_is_told_and_nothing_is_played_while_she_has_time(room, three):
    ann, bob, cy = three
    before = heads(room)
    bob.do(intents.CallStandIn("Ann"))
    room.wait(19)
    call = StandInCall("Bob", "Ann", 20, mine=False, for_me=False)
    assert ann.play.stand_in_call == replace(call, for_me=True)
    assert bob.play.stand_in_call == replace(call, mine=True)
    assert cy.play.stand_in_call == call
    assert (heads(room), ann.seen(events.Said)) == (before, [])


@pytest.mark.parametrize("way", ["yes", "silence", "gone"])
def test_the_whole_table_follows_a_stand_in_that_was_asked_for(room, three, way):
    ann, bob, cy = three
    made = len(bob.play.turns)
    bob.do(intents.CallStandIn("Ann"))
    if way == "yes":
        ann.do(intents.AnswerStandIn(True))
    elif way == "gone":
        ann.leave()
        room.nodes.remove(ann)
    room.wait(20.5 if way == "silence" else 0.5)
    assert [turn.stand_in for turn in cy.play.turns[made:]] == [True]
    assert len(heads(room)) == 1
    assert not any(node.play.splits or node.play.stand_in_call for node in room.nodes)


@pytest.mark.parametrize("way", ["no", "move", "withdrawn"])
def test_a_call_ends_with_no_bot_if_she_says_no_or_moves_or_it_is_withdrawn(room, three, way):
    ann, bob, _ = three
    bob.do(intents.CallStandIn("Ann"))
    room.wait(18)
    if way == "move":
        ann.move()
    else:
        (ann if way == "no" else bob).do(intents.AnswerStandIn(False))
    room.wait(30)
    assert not any(node.seen(events.StoodIn) or node.play.stand_in_call for node in room.nodes)
    assert bob.notices() == ["Ann is here, and wants to play."] * (way == "no")


def test_a_client_that_knows_nothing_of_calls_is_told_in_chat(room, three, monkeypatch):
    ann, bob, _ = three
    monkeypatch.setattr(ann.table.phase._calls, "review", lambda head: None)
    bob.do(intents.CallStandIn("Ann"))
    room.wait(10)
    (said,) = ann.seen(events.Said)
    assert "A bot will play your turn in 20 seconds" in said.text


def test_everyone_hears_who_is_holding_back_an_unasked_stand_in(room, three):
    ann, bob, cy = three
    watcher = room.watch()
    bob.stand_in_at_once()
    room.wait(2)
    assert bob.play.differences == ()
    cy.do(intents.Settle(cy.play.splits[0].line, join=False))
    room.wait(2)
    assert bob.play.differences == (Difference("holding", ("Ann", "Cy"), "Ann"),)
    assert cy.play.differences == (Difference("held", ("Bob",), "Ann"),)
    assert watcher.play.differences == (Difference("apart", ("Ann", "Bob")),)
    ann.move()
    room.wait(4)
    assert bob.play.differences == (Difference("split", ("Ann", "Cy")),)
    bob.do(intents.Settle(bob.play.splits[0].line, join=True))
    room.wait(1)
    assert [node.play.differences for node in room.nodes] == [()] * 4


def test_both_sides_hear_when_a_move_does_not_get_through(room):
    ann, bob = room.start("Ann", "Bob")
    ann.tamper = lambda sent: Sync(fresh=sent.fresh) if isinstance(sent, Sync) else Sync()
    ann.move()
    room.wait(4)
    assert ann.play.differences == (Difference("behind", ("Bob",)),)
    assert bob.play.differences == (Difference("ahead", ("Ann",)),)


def test_a_take_back_says_whose_answer_is_awaited(room, three):
    ann, bob, cy = three
    ann.move()
    ann.do(intents.AskTakeBack(ann.play.take_back_to))
    assert ann.play.take_back.awaited == ("Bob", "Cy")
    cy.do(intents.AnswerTakeBack(True))
    assert ann.play.take_back.awaited == cy.play.take_back.awaited == ("Bob",)
    assert bob.play.take_back.awaited == ()
