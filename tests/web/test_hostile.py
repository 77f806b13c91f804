"""Every command from every kind of browser, and bytes at random."""

import json
import subprocess

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lanplay.node import api
from lanplay.node.node import Node
from lanplay.present.encoding import encode
from lanplay.table import intents
from lanplay.table.view import Pages as PagesIntent
from lanplay.text.translator import Translator
from lanplay.web.archive import Archive
from lanplay.web.requests import Describe, Order
from tests.store.homes import new_game
from tests.web.fuzzing import Pages, commands
from tests.web.handset import Handset, play_on
from tests.web.raw import ANSWERS

WORDS = ["", "1", "code", "exec:true", "../lanplay.db", "9" * 30, "²", "{name}\0\x1b[2J\u202e<b>"]
ENDS_THE_VISIT = ("free", "start", "rematch", "leave")
ASIDES = {"lobby": ["learn"], "game": ["learn", "look-back"], "end": ["look-back", "review"]}


def is_about_this_game(intent):
    """Puzzles with no replay would come from the saved games."""
    if isinstance(intent, api.FindPuzzles):
        return intent.replay is not None
    return isinstance(intent, api.ReviewGame | api.Consult)


def send_all(party, page, words, aside=None, last=False):
    """Straight to the room, and so some thousands a second."""
    viewer, reception = party.room.audience.find(page.hashed), party.computer._service._reception

    def send(command):
        order = {"tab": page.tab, "number": viewer.done + 1, "command": command}
        order = msgspec.json.decode(json.dumps(order), type=Order)
        if isinstance(order.command, Describe):
            encode(viewer.describe(order.command.topic, order.command.about), Translator())
        else:
            reception.obey(viewer, order)

    def each():
        for command in commands(words, ["", "exec:true"]):
            if (command.get("action") in ENDS_THE_VISIT or command["type"] == "SitDown") == last:
                if aside and len(viewer._presenter.views()) == 1:
                    send({"type": "Act", "action": aside})
                send(command)
        send({"type": "Act", "action": "close", "target": "all"})
        return encode(party.room.frame(viewer, 0, ""), Translator())

    return party.call(each)


@pytest.mark.parametrize(
    ("phase", "game"),
    [("lobby", "qwirkle"), ("game", "qwirkle"), ("game", "quirky"), ("end", "quirky")],
)
def test_no_command_reaches_past_the_table(laptop, home, monkeypatch, phase, game):
    other_game = new_game(home, moves=2)
    party = laptop().host(game=game, private=True, seats=None if phase == "lobby" else 2)
    leader, guest = party.seat("Ann", "Bob")
    if phase != "lobby":
        play_on(leader, guest, moves=2 if phase == "game" else None)
    onlookers = [Handset(party.bare_url).enter(), Handset(party.url).enter(), party.tv()]
    table, asked, read, act, record = party.table, [], set(), Node.act, Archive.record
    monkeypatch.setattr(Node, "act", lambda node, one: (asked.append(one), act(node, one)))
    monkeypatch.setattr(Archive, "record", lambda at, one: read.add(one) or record(at, one))
    monkeypatch.setattr(subprocess, "Popen", None)
    words = [*WORDS, other_game]

    def each_way(page):
        for aside in ASIDES[phase]:
            send_all(party, page, words[1::3], aside)
        return send_all(party, page, words)

    shown = [json.loads(each_way(page)) for page in onlookers]
    assert (shown[0]["state"], shown[0]["views"]) == ("knock", [])
    for page in (onlookers[0], onlookers[2]):
        send_all(party, page, words, last=True)
    assert all(is_about_this_game(one) or isinstance(one, PagesIntent) for one in asked)
    assert not read
    each_way(guest)
    assert not any(isinstance(one, intents.LobbyIntent) for one in asked)
    each_way(leader)
    party.call(lambda: None)
    assert (party.table.id, party.table.code) == (table.id, table.code)
    send_all(party, guest, words, last=True)
    send_all(party, leader, words, last=True)
    comings_and_goings = api.FollowSaved | api.JoinForPhone | PagesIntent
    for one in asked:
        is_ours = is_about_this_game(one) or one == api.AskRatings(("Ann", "Bob"))
        assert is_ours or isinstance(one, intents.TableIntent | comings_and_goings)
        assert not isinstance(one, intents.AddPerson)
        assert getattr(one, "bot", "easy") == "easy"
        assert getattr(one, "private", None) is None
    assert read == ({table.id} if phase == "end" else set())
    assert not (home / "settings.txt").exists()


def test_a_page_chooses_only_its_own_language_and_points(laptop):
    party = laptop().host()
    phone, other = Handset(party.url).enter(), Handset(party.url, language="de").enter()
    assert phone.do("ChooseSetting", key="bell", value="off")
    assert other.do("ChooseSetting", key="language", value="en") is None
    assert phone.do("ChooseSetting", key="language", value="de") is None
    other.poll()
    assert (phone.frame["language"], other.frame["language"]) == ("de", "en")


def test_names_and_chat_are_cleaned_and_stay_text(laptop):
    party = laptop().host()
    phone = Handset(party.url).enter()
    phone.do("SitDown", name="<i>{n}\x1b\u202e</i>")
    phone.until("lobby").act("chat", text="<script>{name}\x07")
    phone.until(lambda: phone.view["chat"])
    assert phone.view["chat"] == [
        {"name": "<i>{n}</i>", "text": "<script>{name}", "watching": False, "number": 1}
    ]


@pytest.mark.filterwarnings("ignore:Do not use the `random` module")  # zeroconf's threads do
def test_no_bytes_upset_the_server(laptop):
    target = Pages(laptop, laptop.crashes)
    samples = st.sampled_from(target.corpus()) | st.sampled_from([b"\0" + a for a, _ in ANSWERS])
    orders = st.sampled_from(list(commands(["1"], [""])))
    values = st.recursive(
        st.none() | st.integers() | st.floats() | st.text(max_size=8), st.lists, max_leaves=3
    )

    @st.composite
    def spliced(draw):
        data = draw(samples)
        at = draw(st.integers(0, min(len(data), 200)))
        return data[:at] + draw(st.binary(max_size=4)) + data[at + draw(st.integers(0, 3)) :]

    @st.composite
    def refilled(draw):
        command = draw(orders)
        changed = {**command, draw(st.sampled_from(sorted(command))): draw(values)}
        return bytes([draw(st.integers(2, 7))]) + json.dumps(changed).encode()

    @settings(max_examples=300)
    @given(spliced() | refilled() | st.binary())
    def feed(data):
        target(data)

    feed()
