"""A phone that comes late waits by name, and takes turns with one that has played."""

from playwright.sync_api import expect

from tests.browser.devices import SMALL, SMALL_SIDEWAYS, SMALL_TV
from tests.browser.plain_party import PlainParty
from tests.browser.test_every_screen import AXE, MISFITS, VIOLATIONS
from tests.browser.test_table import press


def faults_of(device):
    found = device.page.evaluate(MISFITS)
    if AXE.exists():
        if not device.page.evaluate("'axe' in window"):
            device.page.evaluate(AXE.read_text(encoding="utf-8"))
        found += device.page.evaluate(VIOLATIONS)
    return found


def test_a_latecomer_keeps_its_place_through_a_reload_and_swaps_in(chromium, hosts):
    party = PlainParty(hosts[0], "quirky", "--players", 2, "--bots", "greedy")
    ann = chromium.open(party.url, SMALL).sit("Ann")
    pat, tv = chromium.open(party.url, SMALL), chromium.open(party.url + "tv", SMALL_TV)
    press(pat, "Wait for a seat")
    pat.page.get_by_role("textbox").fill("Pat")
    press(pat, "OK")
    expect(tv(".company")).to_have_text("Waiting for a seat: Pat.")
    pat.page.reload()
    expect(pat.button("Stop waiting for a seat")).to_be_visible()
    ann.play_on()
    press(ann, "Menu", "Sit the next game out")
    for device in (ann, pat, tv):
        expect(device(".lineup")).to_have_text("Next at Quirky!: Greedy and Pat. Out: Ann.")
    assert faults_of(pat) + faults_of(tv) == []
    press(ann, "Play again")
    pat.until("your-turn")
    expect(tv(".tally")).to_contain_text("Ann")
    assert ann.until("watching")
    assert faults_of(ann) + faults_of(tv) == []


def test_a_crowded_result_keeps_the_rematch_in_view_and_says_whom_it_waits_for(chromium, hosts):
    party = PlainParty(hosts[0], "--players", 4, "--bots", "greedy,greedy", "--option", "short")
    ann = chromium.open(party.url, SMALL).sit("Ann")
    max_ = chromium.open(party.url, SMALL_SIDEWAYS).sit("Maximilian Alexander von")
    for phone in (ann, max_):
        phone.until("your-turn", "waiting")
    press(ann, "Menu", "Finish, resign or change seats", "Finish and count")
    press(max_, "Agree")
    while ann.state != "over":
        ann.wait(lambda: {ann.state, max_.state} & {"your-turn", "over"}, "a turn")
        for phone in (one for one in (ann, max_) if one.state == "your-turn"):
            phone.play_hint()
    for phone in (ann, max_):
        expect(phone.button("Play again")).to_be_in_viewport(ratio=1)
    press(max_, "Look back")
    press(ann, "Play Quirky!")
    expect(ann(".rematch")).to_contain_text("waiting for Maximilian Alexander von.")
    press(max_, "Back to the game")
    expect(max_(".rematch .primary")).to_have_text("Play Quirky!")
    assert faults_of(ann) + faults_of(max_) == []
