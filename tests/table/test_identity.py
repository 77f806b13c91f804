"""A seat belongs to a person, whatever others are called and however often they restart."""

import pytest
from msgspec import UNSET
from msgspec.structs import replace

from lanplay.table import events, intents
from lanplay.table.context import Policy
from lanplay.table.intents import Person
from lanplay.table.lobby.guest import Guest
from lanplay.table.table import Table, TwinReached
from lanplay.table.wire.messages import Lobby

SAM = Person("Sam", adjustable=True)


def names(node):
    return [seat.name for seat in node.view.seats]


def join_as_an_old_client(room, person):
    guest = Guest(room._visitor(None), [person])
    guest._visit = UNSET
    return room._add(guest)


def restart_with_its_key(room, node, person):
    room.unplug(node)
    node.table, node.events = (
        Table(Guest(room.context(node.table.context.membership), [person])),
        [],
    )
    room.plug(node)


@pytest.mark.parametrize(("holder", "comer"), [("new", "new"), ("new", "old"), ("old", "new")])
def test_a_guest_who_sleeps_keeps_her_seat_from_a_namesake(room, holder, comer):
    join = {"new": room.join, "old": lambda person: join_as_an_old_client(room, person)}
    ann, sam = room.host("Ann"), join[holder](SAM)
    room.unplug(sam)
    room.wait(6)
    join[comer](SAM)
    room.plug(sam)
    room.wait(1)
    assert names(ann) == ["Ann", "Sam", "Sam 2"]
    assert [seat.mine for seat in sam.view.seats] == [False, True, False]
    assert not sam.seen(events.Failed)


@pytest.mark.parametrize("host", ["Ann", "Sam"])
def test_an_old_client_that_restarts_takes_its_seat_over_by_name(room, host):
    ann, first = room.host(host), join_as_an_old_client(room, SAM)
    seated = names(ann)
    room.unplug(first)
    second = join_as_an_old_client(room, SAM)
    assert (names(ann), second.view.seats[1].mine) == (seated, True)
    room.plug(first)
    assert "someone with your name took your seat" in str(first.seen(events.Failed)[0].reason)


def test_a_guest_who_restarts_with_her_key_has_her_numbered_seat(room):
    host, sam = room.host("Sam"), room.join(SAM)
    restart_with_its_key(room, sam, SAM)
    assert names(host) == names(sam) == ["Sam", "Sam 2"]


def test_a_seat_that_was_freed_meanwhile_does_not_bar_a_fresh_start(room):
    ann, sam = room.host("Ann"), room.join(SAM)
    room.unplug(sam)
    ann.do(intents.FreeSeat(1))
    restart_with_its_key(room, sam, SAM)
    assert names(ann) == names(sam) == ["Ann", "Sam"]


def test_host_and_guest_change_their_names_in_the_lobby(room):
    host, guest = room.host("pi"), room.join(Person("pi", adjustable=True))
    draft = host.table.phase._draft
    draft._change(draft.seated, name="pi's table")
    assert "is taken" in guest.do(intents.Rename(1, "PI"))
    assert "at this keyboard" in guest.do(intents.Rename(0, "Zed"))
    guest.do(intents.Rename(1, "Bob"))
    host.do(intents.Rename(0, "Ann"))
    assert (names(guest), guest.view.name) == (["Ann", "Bob"], "Ann's table")
    host.do(intents.Start())
    assert guest.seen(events.Started) == [events.Started(("Ann", "Bob"))]
    assert "before the deal" in guest.do(intents.Rename(1, "Cy"))


def test_a_guest_is_told_when_the_host_is_too_old_to_change_a_name(room):
    host = room.host("Ann")
    host.tamper = lambda sent: replace(sent, renames=UNSET) if isinstance(sent, Lobby) else sent
    assert "too old" in room.join("Bob").do(intents.Rename(1, "Cy"))


def test_a_line_said_just_after_a_change_of_name_is_heard_under_the_new_one(room):
    ann, bob, cy = room.host("Ann"), room.join("Bob"), room.join("Cy")
    bob.do(intents.Rename(1, "Rob"), intents.Say("that is better"))
    for node in (ann, cy):
        assert node.notices() == []
        assert node.seen(events.Said) == [events.Said("Rob", "that is better")]


def test_such_a_line_is_not_passed_to_an_older_guest_who_would_blame_the_host(room):
    room.host("Ann")
    bob, cy = room.join("Bob"), Guest(room._visitor(None), [Person("Cy")])
    cy = room._add(cy, tamper=lambda sent: replace(sent, can=UNSET))
    bob.do(intents.Rename(1, "Rob"), intents.Say("that is better"))
    bob.do(intents.Say("hello"))
    assert cy.seen(events.Said) == [events.Said("Rob", "hello")]


def twin_shows_itself(room, node, seconds, address="192.0.2.0:1"):
    for _ in range(seconds):
        node.do(TwinReached(address))
        room.wait(1)


def test_a_node_with_a_twin_stops_signing_then_stands_aside_until_its_player_chooses(room):
    ann, bob = room.start("Ann", "Bob")
    twin_shows_itself(room, ann, 1)
    assert "open on two computers" in ann.move()
    assert [(each.kind, each.players) for each in bob.play.differences] == [("twin", ("Ann",))]
    twin_shows_itself(room, ann, 7)
    assert (ann.play.twin, ann.table.context.links) == (True, set())
    ann.do(intents.ChooseComputer(here=True))
    twin_shows_itself(room, ann, 7)
    assert (ann.play.twin, ann.move(), bob.head.id) == (False, None, ann.head.id)


def test_the_twin_that_was_there_first_plays_on_once_the_other_has_gone(room):
    ann, bob = room.start("Ann", "Bob")
    room.wait(10)
    twin_shows_itself(room, ann, 4)
    room.wait(4)
    assert (ann.play.twin, bob.play.differences, ann.move()) == (False, (), None)


def test_a_twin_with_no_one_to_ask_leaves_and_says_why(room):
    ann, _ = room.start("Ann", "Bob")
    ann.table.context.policy = Policy(unattended=True)
    twin_shows_itself(room, ann, 4)
    assert "open on another computer too" in str(ann.seen(events.Failed)[0].reason)


def test_a_restart_is_not_taken_for_a_twin(room):
    nodes = room.start("Ann", "Bob", "Cy", "Dee")
    for _ in range(12):
        nodes[0].restart()
        room.wait(0.5)
        assert nodes[0].notices() == []
