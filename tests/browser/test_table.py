"""All that goes on around the moves."""

import re

from playwright.sync_api import expect

from tests.browser.devices import SMALL_TV
from tests.browser.plain_party import PlainParty

NOISES = """
window.noises = { tones: 0, buzzes: 0 };
navigator.vibrate = () => noises.buzzes++;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { noises.tones++; start.call(this, at); };
"""


def press(device, *names):
    for name in names:
        device.press(device.button(name))


def mover_and_other(ann, bob):
    mover = ann.wait(lambda: next((p for p in (ann, bob) if p.state == "your-turn"), None), "turn")
    return mover, bob if mover is ann else ann


def test_the_leader_sets_the_table_and_names_and_chat_stay_text(chromium, party):
    computer = party()
    name, line = "<img src=x>{name}$&", "</p><script>alert(1)</script> &amp; {count}"
    tv = chromium.open(computer.url + "tv", SMALL_TV)
    ann, bob = chromium.open(computer.url).sit("Ann"), chromium.open(computer.url)
    bob("#name").fill("ann")
    bob.press("#sit")
    expect(bob(".toast.bad")).to_be_visible()
    bob.sit("Bob")
    assert (ann("#start").count(), bob("#start").count(), tv("#start").count()) == (1, 0, 0)
    press(bob, "Change the seat of Bob")
    bob.page.get_by_role("textbox").fill(name)
    press(bob, "Rename")
    press(ann, f"Change the seat of {name}", "Move up", "Add a bot", re.compile("^expert"))
    expect(tv(".seats b")).to_have_text([name, "Ann", "Expert"])
    press(ann, "Change the seat of Expert", "Move up")
    expect(ann(".seats b")).to_have_text([name, "Expert", "Ann"])
    press(ann, "Change the seat of Expert", "Change this bot", "level 3")
    expect(tv(".seats b")).to_have_text([name, "Level3", "Ann"])
    press(ann, "Change the seat of Level3", "Free this seat", "Quirky!")
    ann.press(ann.page.get_by_role("switch", name="six-rows"))
    expect(bob(".wish").first).to_contain_text("21 points")
    press(bob, "Messages")
    bob.page.get_by_role("textbox").fill(line)
    press(bob, "Send")
    press(ann, "New messages")
    expect(ann(".chat li")).to_have_text(f"{name} {line}")
    press(ann, "Close")
    ann.press("#start")
    expect(tv("h1")).to_have_text(f"{name}'s turn")
    expect(bob(".sheet")).to_have_count(0)
    expect(tv(".triangle > circle")).to_have_count(21)
    assert [device("main img, main script").count() for device in (ann, bob, tv)] == [0, 0, 0]


def test_staging_out_of_turn_a_take_back_and_a_stand_in(chromium, party):
    computer = party("--players", 2)
    phones = [chromium.open(computer.url, script=NOISES).sit(name) for name in ("Ann", "Bob")]
    first, second = mover_and_other(*phones)
    assert ("Your turn" in first.page.title(), second.page.title()) == (True, "lanplay")
    buzzes = second.page.evaluate("noises.buzzes")
    first.play_hint()
    second.until("your-turn")
    assert second(".mark.fresh, .mark.feat").count() == second("[data-laid]").count() > 0
    assert second.page.evaluate("noises.buzzes") == buzzes + 1
    second.wait(lambda: second.page.evaluate("noises.tones"), "sound")

    press(first, "Trade")
    first.press(first(".hand button").first)
    expect(first("#submit")).to_have_text("Trade 1")
    expect(first("#submit")).to_be_disabled()
    second.play_hint()
    first.submit()

    press(second, "Menu", "Learn to play")
    expect(second(".note.due")).to_be_visible()
    press(first, "Menu", "Ask to take back my last move")
    press(second, "Agree", "Close")
    first.until("your-turn")
    assert first.turn == 2

    buzzes = first.page.evaluate("noises.buzzes")
    press(second, "Menu", re.compile("^Let a bot play for"), "Ask")
    first.wait(lambda: first.page.evaluate("noises.buzzes") > buzzes, "buzz for the question")
    press(first, "Let it")
    expect(second(".last")).to_contain_text("Bot, for")

    press(first, "Menu", "Leave")
    first.until("watching")
    press(first, "Back to my seat")
    expect(first(".hand button")).to_have_count(6)


def test_settings_take_hold_at_once_and_outlast_a_reload(chromium, party):
    ann = chromium.open(party("quirky", "--bots", "easy").url, script=NOISES).sit("Ann")

    def style(selector, name):
        return ann(selector).first.evaluate(f"element => getComputedStyle(element).{name}")

    def look():
        return style("html", "color"), style(".red .face", "fill"), style(".letter", "display")

    before = look()
    press(ann, "Menu", "Settings", "Dark")
    for name in ("Colour-blind palette", "Sound", "Buzz", "Show points"):
        ann.press(ann.page.get_by_role("switch", name=name))
    press(ann, "Deutsch")
    expect(ann(".sheet h1")).to_have_text("Einstellungen")
    ann.page.reload()
    expect(ann("#start")).to_have_text("Spiel starten")
    expect(ann("html")).to_have_attribute("lang", "de")
    assert "E" in ann(".yellow .letter").all_text_contents()
    assert [old != new for old, new in zip(before, look(), strict=True)] == [True] * 3
    press(ann, "Spielen lernen")
    expect(ann(".target")).to_have_count(13)
    expect(ann(".target text")).to_have_count(0)
    press(ann, "Schließen")
    ann.press("#start")
    ann.play_on(until_turn=2)
    assert ann.page.evaluate("noises") == {"tones": 0, "buzzes": 0}


def test_the_review_leads_to_its_moves_and_a_rematch_may_be_of_the_other_game(chromium, hosts):
    ann = chromium.open(PlainParty(hosts[0], "--bots", "greedy,greedy,greedy").url).sit("Ann")
    ann.press("#start")
    ann.play_on()
    moves = ann.turn
    press(ann, "Review")
    expect(ann(".chart:not(.key) polyline")).to_have_count(8)  # chances, and scores
    best = ann.button(re.compile("^Best turn")).first
    turn = int(re.search(r"turn (\d+)", best.inner_text())[1])
    ann.press(best)
    expect(ann(".play h1")).to_have_text(f"Move {turn} of {moves}")
    press(ann, "To the start", "Next move")
    expect(ann(".play h1")).to_have_text(f"Move 1 of {moves}")
    ann.page.get_by_role("slider").fill("7")
    expect(ann(".play h1")).to_have_text(f"Move 7 of {moves}")
    press(ann, "Close", "Play Quirky!")
    expect(ann(".games [aria-pressed=true], .triangle").first).to_be_visible()
    assert ann.state != "over"
