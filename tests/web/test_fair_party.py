"""Head starts and help, as phones set them and are held to them."""

from lanplay.node import api
from lanplay.table.intents import Person
from tests.web.handset import Handset, together


def action(phone, name):
    return next(one for one in phone.view["actions"] if one["id"] == name)


def test_the_leading_phone_takes_a_suggestion_and_limits_a_seat(laptop):
    earlier = laptop(auto="random")
    wish = api.HostTable(
        (Person("Cy"),), "quirky", "secret", 2, ("greedy",), offline=True, seed="1"
    )
    earlier.open(wish).until(lambda: earlier.model.done)
    behind, ahead = earlier.table.play.public.scores
    earlier.close()
    party = laptop().host(game="quirky")
    gone, leader, cy = (Handset(party.url).sit(name) for name in ("Ann", "Greedy", "Cy"))
    gone.act("leave")
    points = round((ahead - behind) / 5) * 5
    leader.until(lambda: action(leader, "suggest")["label"] == f"Suggested head start: Cy {points}")
    assert party.table.suggested == (("Greedy", 0), ("Cy", points))
    assert cy.act("seat-help", "1", "no-help on").startswith("Only the host")
    leader.act("suggest")
    leader.act("seat-help", "1", "no-help on")
    leader.until(lambda: len(leader.view["terms"]) == 2).act("start")
    together([leader, cy], lambda: leader.state == "your-turn" and cy.state == "waiting")
    assert [seat["score"] for seat in cy.view["seats"]] == [0, points]
    assert (leader.view["unseen"], bool(cy.view["unseen"])) == ([], True)
    while not leader.view["draft"]["targets"]:  # a Quirk may have nowhere to go
        leader.move()
        cy.move()
        together([leader, cy], lambda: leader.state == "your-turn" and cy.state == "waiting")
    assert {target["gains"] for target in leader.view["draft"]["targets"]} == {None}
    assert "switched off" in leader.order("Describe", topic="unseen")[1][0]
    assert not any(b"Suggested" in data for data in cy.heard)
    assert not any(b"secret" in data for data in leader.heard)
    assert cy.enter(view="simple").until("waiting").view["simple"]


def test_a_phone_that_waits_at_a_full_table_is_seated_when_room_is_made(laptop):
    party = laptop().host(bots=("easy",) * 3)
    ann, bob = Handset(party.url).sit("Ann"), Handset(party.url, language="de").enter()
    bob.until("join").do("WatchAs", name="Bob", place=0)
    told = ["Waiting for a seat: Bob.", "The option big-table seats up to 6."]
    ann.until(lambda: ann.view["company"]["watchers"] == told)
    assert "big-table" not in [switch["label"] for switch in bob.view["switches"]]
    ann.act("switch", "big-table", "on")
    ann.until(lambda: len(ann.view["seats"]) == 5)


def test_the_leading_phone_hears_who_found_no_seat_and_makes_room(laptop):
    party = laptop().host(bots=("easy",) * 3)
    ann, bob = Handset(party.url).sit("Ann"), Handset(party.url).enter().until("join")
    bob.do("SitDown", name="Bob")
    ann.until(lambda: ann.told("There was no seat for Bob. The option big-table"))
    ann.act("switch", "big-table", "on")
    party.until(lambda: party.table.capacity == 6)
    assert len(bob.sit("Bob").view["seats"]) == 5
