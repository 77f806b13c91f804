import pytest
from msgspec.structs import replace

from lanplay.table import events, intents
from lanplay.table.context import Policy
from lanplay.table.intents import Person
from lanplay.table.view import Waiting
from lanplay.table.wire.codec import pack, unpack
from lanplay.table.wire.messages import Lobby, Open, Roster, Sit
from lanplay.text.errors import LanplayError


def names(node):
    return [seat.name for seat in node.view.seats]


def failure(node):
    return str(node.seen(events.Failed)[0].reason)


def test_the_game_starts_when_the_seats_are_full(room):
    ann, bob = room.host("Ann", seats=3), room.join("Bob")
    assert ann.view.waiting == Waiting("more", count=1)
    assert bob.play is None
    cy = room.join("Cy")
    assert ann.head.id == bob.head.id == cy.head.id
    assert cy.seen(events.Started) == [events.Started(("Ann", "Bob", "Cy"))]


def test_only_the_host_starts_and_only_with_enough_players(room):
    ann = room.host("Ann")
    assert ann.do(intents.Start()) == "Qwirkle needs at least 2 players."
    bob = room.join("Bob")
    assert "Only the host" in bob.do(intents.Start())
    assert ann.do(intents.Start()) is None
    assert bob.play is not None


def test_a_taken_name_is_refused_whatever_its_case_but_a_default_gets_a_number(room):
    ann = room.host("Ann")
    assert "name ANN is taken" in failure(room.join("ANN"))
    room.join(Person("ann", adjustable=True))
    assert names(ann) == ["Ann", "ann 2"]


def test_a_full_table_says_so(room):
    room.host("Ann", "Bob", game="quirky")
    assert "only 1 seat free" in failure(room.join("Cy", "Dee"))
    room.join("Cy")
    assert "The table is full" in failure(room.join("Dee"))


def test_a_game_that_has_started_says_so(room):
    room.start("Ann", "Bob")
    assert "already started" in failure(room.join("Cy"))


def test_guests_are_told_when_the_host_leaves(room):
    ann, bob = room.host("Ann"), room.join("Bob")
    ann.leave()
    assert failure(bob) == "The host left before the game started."


def test_guests_give_up_on_a_host_that_vanishes(room):
    ann, bob = room.host("Ann"), room.join("Bob")
    room.unplug(ann)
    room.wait(5)
    assert bob.view.waiting == Waiting("host-away", ("Ann",))
    room.wait(6)
    assert "The host left" in failure(bob)


def test_a_link_that_is_slow_to_come_up_is_waited_for_but_not_for_ever(room):
    ann = room.host("Ann")
    room.unplug(ann)
    bob, cy = room.join("Bob"), room.watch()
    room.wait(19)
    assert (bob.table.over, cy.table.over) == (False, False)
    room.wait(2)
    assert failure(bob) == failure(cy)


def test_a_guest_who_drops_out_keeps_the_seat_and_one_who_leaves_frees_it(room):
    ann, bob, cy = room.host("Ann"), room.join("Bob"), room.join("Cy")
    room.unplug(bob)
    cy.leave()
    assert names(ann) == ["Ann", "Bob"]
    assert ann.do(intents.Start()) == "Waiting for Bob to come back."
    room.plug(bob)
    assert ann.do(intents.Start()) is None
    assert bob.play is not None


def test_the_host_frees_and_reorders_seats(room):
    ann, bob, cy = room.host("Ann"), room.join("Bob"), room.join("Cy")
    ann.do(intents.FreeSeat(1), intents.AddBot("exec:/home/ann/bot"), intents.MoveSeat(1, 0))
    assert failure(bob) == "The host freed your seat."
    assert names(cy) == ["Cy", "Ann", "Exec"]
    assert "your own seat" in ann.do(intents.FreeSeat(1))
    assert not any(b"/home/ann" in frame for _, frame in room.frames)


def test_the_host_picks_the_game_and_its_options(room):
    ann, bob = room.host("Ann"), room.join("Bob")
    ann.do(intents.Choose("quirky", frozenset({"tilted"}), hints=False, private=True))
    assert (bob.view.game.name, bob.view.options, bob.view.hints) == (
        "quirky",
        {"tilted"},
        False,
    )
    assert len(bob.view.code) == 6
    ann.do(intents.Choose("qwirkle"), intents.AddBot("easy"), intents.AddPerson("Cy"))
    assert bob.view.options == frozenset()
    assert "Free a seat first" in ann.do(intents.Choose("quirky"))


def test_a_plan_that_cannot_be_seated_is_refused(room):
    with pytest.raises(LanplayError, match="2 or 3 players, not 4"):
        room.host("Ann", game="quirky", seats=4)
    with pytest.raises(LanplayError, match="3 players cannot share 2 seats"):
        room.host("Ann", bots=("easy", "easy"), seats=2)


def test_every_node_moves_the_seed(room):
    seeds = set()
    for guest in range(4):
        other = type(room)()
        ann = other.host("Ann", seats=2)
        other.luck.seed(guest + 1)
        other.join("Bob")
        seeds.add(ann.table.phase.log.opening.setup.seed)
    assert len(seeds) == 4


def test_a_wrong_reveal_loses_the_seat_and_is_named(room):
    ann, bob = room.host("Ann"), room.join("Bob")
    bob.tamper = lambda m: replace(m, reveal=bytes(32)) if isinstance(m, Sit) and m.reveal else m
    ann.do(intents.Start())
    assert names(ann) == ["Ann"]
    assert "Bob's lanplay cheated at the deal" in ann.notices()[0]
    assert "did not shuffle fairly" in str(bob.seen(events.Failed)[0].reason)


def test_a_host_that_picks_the_seed_gets_no_signature(room):
    ann, bob = room.host("Ann", seed="7"), room.join("Bob")
    honest = ann.table.phase.roster
    ann.table.phase._seed = None
    forged = honest.pack_opening([bytes(32), bytes(32)])
    ann.tamper = lambda m: Open(forged, ()) if isinstance(m, Open) else m
    ann.do(intents.Start())
    assert bob.membership.opening is None
    assert "does not match the commitments" in bob.notices()[0]


def test_a_deal_that_is_broken_off_is_in_view_of_all(room):
    ann, bob, cy = room.host("Ann"), room.join("Bob"), room.join("Cy")
    cy.tamper = lambda m: replace(m, reveal=None) if isinstance(m, Sit) else m
    ann.do(intents.Start())
    ann.do(intents.FreeSeat(2))
    assert bob.notices() == ["The deal was broken off, and will be made afresh."]


def test_a_crash_in_the_middle_of_the_deal_resumes(room):
    ann, bob = room.host("Ann"), room.join("Bob")
    bob.tamper = lambda m: replace(m, reveal=None) if isinstance(m, Sit) else m
    ann.do(intents.Start())
    bob.tamper = lambda message: message
    room.unplug(ann)
    bob.restart()
    ann.restart()
    assert ann.head.id == bob.head.id


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"game": "chess"}, "Update yours"),
        ({"rules": 2}, "Update yours"),
        ({"rules": 0}, "host must update"),
    ],
)
def test_a_game_that_cannot_be_played_here_says_who_must_update(room, change, told):
    def other_game(message):
        if not isinstance(message, Lobby):
            return message
        return replace(message, roster=pack(replace(unpack(message.roster, Roster), **change)))

    room.host("Ann").tamper = other_game
    assert told in failure(room.join("Bob"))


def test_a_guest_who_sleeps_in_the_lobby_keeps_the_seat(room):
    ann, bob = room.host("Ann"), room.join("Bob")
    bob.online = False
    room.wait(60)
    room.plug(bob)
    room.wait(1)
    assert ann.do(intents.Start()) is None
    assert bob.play is not None


def test_a_host_with_no_one_to_ask_frees_the_seat_of_a_guest_who_has_gone(room):
    ann, bob = room.host("Ann", seats=3), room.join("Bob")
    ann.table.context.policy = Policy(unattended=True)
    room.unplug(bob)
    room.wait(31)
    assert names(ann) == ["Ann"]
