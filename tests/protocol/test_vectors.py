"""The product against the frozen vectors, so that the wire cannot drift unnoticed."""

import json
from functools import partial
from pathlib import Path

import msgpack
import pytest
import spake2
import trio
import trio.testing

from lanplay.engine.bag import fill_bag
from lanplay.engine.game import Setup
from lanplay.games import GAMES
from lanplay.net.frames import Frames
from lanplay.net.table_code import Door, Proof, prove_code
from lanplay.table.chat import ChatRoom
from lanplay.table.context import Membership, Policy, TableContext
from lanplay.table.log import Log
from lanplay.table.opening import CheckedOpening, CheckedRoster
from lanplay.table.play.approval import Approvals, DueEntry
from lanplay.table.play.presence import Presence
from lanplay.table.wire.codec import BadMessage, pack, unpack
from lanplay.table.wire.keys import Key
from lanplay.table.wire.messages import (
    Chat,
    Heard,
    Message,
    Signed,
    SignedEntry,
    Sync,
    Ticket,
    read_message,
)
from lanplay.text.errors import IllegalMove

PROTOCOL = Path(__file__).parents[2] / "protocol"
raw = bytes.fromhex


def vectors(name):
    def unspelt(value):
        return raw(value["hex"]) if set(value) == {"hex"} else value

    return json.loads((PROTOCOL / "vectors" / f"{name}.json").read_text(), object_hook=unspelt)


def signed_entry(vector):
    return SignedEntry(raw(vector["body"]), tuple((n, raw(s)) for n, s in vector["signatures"]))


def signed(vector):
    return Signed(raw(vector["body"]), raw(vector["signature"]))


TABLE, FRAMES, PHONE = vectors("table"), vectors("frames"), vectors("phone")
TERMS = vectors("terms")


@pytest.fixture
def log():
    log = Log(CheckedOpening(raw(TABLE["opening"]), GAMES))
    for vector in TABLE["entries"]:
        position = log.add(signed_entry(vector))
        facts = position.id.hex(), sorted(position.covered), log.writer(position)
        assert facts == (vector["id"], vector["covered"], vector["writer"])
    return log


@pytest.mark.parametrize("vector", vectors("bag"), ids=lambda vector: vector["seed"][:4])
def test_the_bag(vector):
    bag = fill_bag(vector["pieces"], vector["seed"])
    for step in vector["steps"]:
        drawn, bag = bag.draw(step["draw"])
        bag = bag.mix(step["put_back"])
        assert (list(drawn), bag.describe()) == (step["drawn"], step["then"])


def test_every_message_is_read_and_written_as_its_vector_says():
    messages = [read_message(raw(vector["body"])) for vector in FRAMES["valid"]]
    assert {type(message) for message in messages} == set(Message.__args__)
    for message, vector in zip(messages, FRAMES["valid"], strict=True):
        assert msgpack.unpackb(pack(message)).items() >= vector["says"].items()
    assert [read_message(raw(body)) for body in FRAMES["ignored"]] == [None]


@pytest.mark.parametrize("vector", FRAMES["invalid"], ids=lambda vector: vector["what"])
def test_an_invalid_frame_is_refused(vector):
    with pytest.raises(BadMessage, match=vector["reason"]):
        read_message(raw(vector["body"]))


def test_the_opening(log):
    opening, roster = log.opening, log.roster
    assert roster.pack_opening(list(map(raw, TABLE["secrets"]))).hex() == TABLE["opening"]
    assert (roster.id.hex(), opening.id.hex()) == (TABLE["roster_id"], TABLE["opening_id"])
    assert [commitment.hex() for commitment in opening.commitments()] == TABLE["commitments"]
    keys = [Key(raw(private)) for private in TABLE["private_keys"]]
    assert [key.public.hex() for key in keys] == [key.hex() for key in roster.keys] == TABLE["keys"]
    assert [key.sign(opening.id).hex() for key in keys] == TABLE["opening_signatures"]


@pytest.mark.parametrize("vector", TABLE["invalid"], ids=lambda vector: vector["what"])
def test_an_invalid_entry_is_refused(log, vector):
    with pytest.raises(BadMessage) as caught:
        log.add(signed_entry(vector))
    assert str(caught.value) == vector["reason"]


def test_a_status_and_a_remark(log):
    context = TableContext(
        Membership(log.roster.table, raw(TABLE["private_keys"][0])), GAMES, Policy(), bytes, 0
    )
    presence = Presence(context, log, 0)
    (peer,) = presence.hear(presence.peer(1), Sync(fresh=(signed(TABLE["status"]),)))
    assert (peer.node, peer.number, peer.status.head.hex()) == (1, 42, TABLE["entries"][-1]["id"])
    heard = ChatRoom(context).hear(log.roster, b"", Chat(signed(TABLE["remark"])), dealt=True)
    assert heard == Heard("Zoë", "well played")


def phone_context(log, node):
    private, ticket = raw(TABLE["private_keys"][node]), Ticket(0, 0, bytes(32))
    membership = Membership(log.roster.table, private, ticket=ticket)
    return TableContext(membership, GAMES, Policy(), bytes, 0)


@pytest.mark.parametrize("number", range(len(PHONE["entries"])))
def test_a_proposal_is_sealed_and_opened_as_its_vector_says(log, number):
    for vector in PHONE["entries"][: number + 1]:
        log.add(entry := signed_entry(vector))
    previous, kind, argument, _ = msgpack.unpackb(entry.body)
    at, node = log.positions[previous], entry.signatures[0][0]
    node = log.writer(at) if kind == "take-back" else node
    approvals = Approvals(phone_context(log, node), log, node)
    assert approvals.is_needed(at) == ("proposal" in vector)
    if "proposal" in vector:
        due = DueEntry(kind, argument, entry.signatures if kind == "take-back" else ())
        assert approvals.allowed(at, due) is None
        view = approvals.view(at)
        assert (view.position.hex(), view.proposal.hex()) == (vector["label"], vector["proposal"])
        approvals.approve(at, raw(vector["proposal"]))
        assert approvals.allowed(at, None) == due


@pytest.mark.parametrize("body", PHONE["invalid"], ids=["a short secret", "too high an epoch"])
def test_an_invalid_phone_is_refused(body):
    with pytest.raises(BadMessage, match="not a valid phone"):
        read_message(raw(body))


def test_a_status_of_a_later_epoch_outranks_the_old_copys(log):
    presence = Presence(phone_context(log, 0), log, 0)
    peer = presence.peer(1)
    presence.hear(peer, Sync(fresh=(signed(PHONE["status"]), signed(TABLE["status"]))))
    status = peer.status
    assert (status.number, status.web) == (3 * 2**32 + 1, ("192.0.2.23:7529",))
    assert (status.invitation, status.browsers) == ("a" * 22, True)


async def test_the_door(nursery, monkeypatch):
    door = vectors("door")
    monkeypatch.setattr(
        spake2, "SPAKE2_A", partial(spake2.SPAKE2_A, entropy_f=lambda n: b"\x01" * n)
    )
    dialler, listener = map(Frames, trio.testing.memory_stream_pair())
    keys = raw(door["dialler"]["key"]), raw(door["listener"]["key"])
    nursery.start_soon(prove_code, dialler, door["code"], keys, True)
    await listener.send(Door("code"))
    assert unpack(await listener.receive(), Proof).spake.hex() == door["dialler"]["spake"]
    await listener.send(Proof(raw(door["listener"]["spake"]), raw(door["confirm"]["listener"])))
    assert unpack(await listener.receive(), Proof).confirm.hex() == door["confirm"]["dialler"]


def test_an_opening_with_terms():
    opening = CheckedOpening(raw(TERMS["opening"]), GAMES)
    game, (ann, zoe) = opening.roster.game, opening.roster.seats
    assert game.describe(game.start(opening.setup)) == TERMS["description"]
    assert (opening.setup.options, opening.setup.scores) == ({"short"}, (0, 20))
    assert ann.without == ("hints", "points", "unseen")
    assert read_message(raw(TERMS["sit"])).can == zoe.can


@pytest.mark.parametrize("vector", TERMS["invalid"], ids=lambda vector: vector["what"])
def test_a_roster_with_invalid_terms_is_refused(vector):
    with pytest.raises(BadMessage, match=vector["reason"]):
        CheckedOpening(
            CheckedRoster(raw(vector["roster"]), GAMES).pack_opening([bytes(32)] * 2), GAMES
        )


@pytest.mark.parametrize(
    ("name", "vector"),
    [(n, v) for n in GAMES.names for v in vectors(n)] + [("qwirkle", v) for v in TERMS["games"]],
)
def test_a_game_by_the_stand_in(name, vector):
    game = GAMES.game(name)
    setup = Setup(
        vector["seats"],
        frozenset(vector["options"]),
        tuple(vector["ages"]),
        vector["seed"],
        head_starts=tuple(vector.get("head_starts", ())),
    )
    states = [game.start(setup)]
    for text in vector["moves"]:
        state = states[-1]
        assert game.write_move(game.stand_in(game.view(state, state.turn))) == text
        states.append(game.play(state, game.read_move(text)))
    assert [game.state_hash(state).hex() for state in states] == vector["hashes"]
    for at, description in vector["descriptions"].items():
        assert game.describe(states[int(at)]) == description
    for invalid in vector["invalid"]:
        with pytest.raises(IllegalMove):
            game.play(states[invalid["after"]], game.read_move(invalid["move"]))
