"""Phones that watch by name, and swap with those that play."""

from lanplay.node import api
from lanplay.table.events import Said
from tests.web.handset import Handset, play_on, together


def watch(url, name, place=None):
    phone = Handset(url).enter()
    assert phone.do("WatchAs", name=name, place=place) is None
    return phone.until(lambda: phone.frame["bench"])


def company(phone, part):
    return phone.view["company"][part]


def test_the_phone_that_had_the_partys_node_swaps_with_one_that_waited(laptop):
    party = laptop().host(game="quirky", seats=2)
    ann, bob = party.seat("Ann", "Bob")
    assert "is taken" in Handset(party.url).enter().do("WatchAs", name="ann")
    pat, tv = watch(party.url, "Pat", place=0), party.tv()
    pat.act("chat", text="Go on")
    said = {"name": "Pat", "text": "Go on", "watching": True, "number": 1}
    ann.until(lambda: ann.view["chat"] == [said])
    tv.until(lambda: company(tv, "watchers") == ["Waiting for a seat: Pat."])
    play_on(ann, bob)
    assert ann.act("sit-out") is None
    tv.until(lambda: company(tv, "lineup") == ["Next at Quirky!: Bob and Pat.", "Out: Ann."])
    bob.act("rematch")
    phones = [ann, bob, pat, tv]
    together(phones, lambda: all(company(one, "evening") for one in phones) and pat.frame["signer"])
    assert (ann.frame["you"], ann.frame["bench"]["name"], pat.frame["you"]) == (None, "Ann", "Pat")
    play_on(pat, bob, moves=3)
    assert party.model.party
    assert party.phones == {"Bob", "Pat"}

    bench, tally = ann.frame["bench"], company(tv, "evening")
    party.close()
    restarted = laptop().open(api.ResumeTable())
    for phone in phones[:3]:
        phone.turn_to(restarted.url)
        phone.enter()
        if phone is ann:  # before any player is back
            assert ann.do("WatchAs", **bench) is None
    play_on(pat, bob, moves=5)
    together(phones[:3], lambda: company(bob, "watchers") == ["Waiting for a seat: Ann."])
    assert company(bob, "evening") == company(ann.until("watching"), "evening") == tally
    ann.act("leave")
    bob.until(lambda: not company(bob, "watchers"))


def test_a_phone_that_waits_at_a_full_lobby_gets_the_seat_that_is_freed(laptop):
    party = laptop().host(game="quirky")
    ann, _, cy = (Handset(party.url).sit(name) for name in ("Ann", "Bob", "Cy"))
    pat = watch(party.url, "Pat", place=0)
    ann.until(lambda: company(ann, "watchers"))
    assert pat.state == "watching"
    cy.act("leave")
    pat.until(lambda: pat.frame["you"] == "Pat")
    ann.until(lambda: not company(ann, "watchers"))


def test_a_phone_that_waits_keeps_its_place_at_another_computer(laptop):
    party = laptop().host(game="quirky", seats=2, bots=("greedy",))
    other = laptop("other").join(party, "Cy")
    other.until(lambda: other.table.play)
    pat = watch(party.url, "Pat", place=0)
    bench = pat.until(lambda: pat.frame["bench"]["place"]).frame["bench"]
    pat.until(lambda: pat.frame["around"]["others"])
    party.close()
    pat.turn_to(other.url)
    assert pat.enter().do("WatchAs", **bench) is None
    pat.until(lambda: pat.frame["bench"] == bench)
    pat.act("chat", text="Still here")
    other.until(lambda: [said.text for said in other.seen(Said)] == ["Still here"])
