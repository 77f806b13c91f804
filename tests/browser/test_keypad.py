"""The score keeper's keypad on a small phone, and its scoreboard on a TV, in every language."""

from playwright.sync_api import expect

from tests.browser.conftest import need
from tests.browser.devices import SMALL, SMALL_TV
from tests.browser.fitting import MISFITS, misfits_in_other_languages
from tests.browser.test_every_screen import AXE, VIOLATIONS


def test_a_phone_keeps_the_score_and_the_tv_shows_it(chromium, hosts):
    need(None if AXE.exists() else "axe-core is missing: run `npm ci` in scripts/page_tools")
    process = hosts[0].start("score", "--names", "Ann,Bob,Cy,Di,Ed,Wilhelmine-Luise", "--phones")
    url, faults = process.wait_for("table")["web"], []
    phone = chromium.open(url, SMALL, locale="de")
    tv = chromium.open(url + "tv", SMALL_TV, locale="de")

    def look(name, device):
        if not device.page.evaluate("'axe' in window"):
            device.page.evaluate(AXE.read_text(encoding="utf-8"))
        for check in (MISFITS, VIOLATIONS):
            faults.extend(f"{name}: {fault}" for fault in device.page.evaluate(check))
        faults.extend(f"{name} {fault}" for fault in misfits_in_other_languages(device))

    def tap(*keys):
        for key in keys:
            phone.press(phone.button(key))

    assert (phone.until("your-turn"), tv.until("watching")) == ("your-turn", "watching")
    tap("4", "+", "1", "3", "Löschen", "2")
    look("keypad", phone)
    phone("#submit").dblclick()
    expect(tv(".totals b")).to_have_text(["16", *"00000"])
    phone.wait(lambda: phone.turn == 1, "turn")

    tap("9")
    process.type("5")
    phone.wait(lambda: phone.turn == 2, "the keyboard's turn")
    phone.press("#submit")
    expect(phone(".toast.bad")).to_contain_text("9")

    phone.press(".latest button >> nth=0")
    phone.press(".sheet .entered button >> nth=1")
    tap("8")
    phone.press("#correct")
    expect(tv(".totals b")).to_have_text([*"850000"])
    look("scoreboard", tv)

    tap("Menü")
    phone.press(".sheet .list button >> nth=1")
    phone.press("#end")
    assert phone.until("over") == tv.until("over")
    look("result", phone)
    phone.press(".beside .primary")
    tv.until("watching")

    tap("Menü")
    for target in ("#lay", "#pick", ".picker button >> nth=7"):
        phone.press(target)
    phone.press(".place")
    phone.submit()
    expect(tv(".beside .piece")).to_have_count(1)
    assert not faults, "\n".join(faults)
