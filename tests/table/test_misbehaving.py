"""One modified peer for each rule. Each is refused, named, and outlived."""

import tracemalloc

import pytest
from msgspec.structs import replace

from lanplay.table import events
from lanplay.table.context import Policy
from lanplay.table.log import ENTRIES_BY_A_NODE, entry_id
from lanplay.table.wire import keys
from lanplay.table.wire.codec import pack
from lanplay.table.wire.messages import (
    Chat,
    Entry,
    Remark,
    Scene,
    Signed,
    SignedEntry,
    Status,
    Sync,
)
from tests.table.room import Room


def forge(cheat, kind, argument, state=None, body=None, signers=None):
    """Sends an entry, and a status that points at it, to everyone."""
    replica = cheat.table.phase
    head, game, key = replica.head, replica.roster.game, replica.context.key
    if state is None and kind == "move":
        state = game.state_hash(game.play(head.step.state, game.read_move(argument)))
    body = body or pack(Entry(head.id, kind, argument, state or head.step.state_hash))
    signatures = tuple((node, key.sign(entry_id(body))) for node in signers or [replica.me])
    push(cheat, SignedEntry(body, signatures), Status(replica.me, 10_000, entry_id(body)))


def push(cheat, entry, status):
    replica, body = cheat.table.phase, pack(status)
    signature = replica.context.key.sign(keys.digest("status", replica.log.opening.id, body))
    for peer in replica.wanted():
        cheat.send(peer, Sync((entry,) if entry else (), (Signed(body, signature),)))
    cheat.room.deliver()


def legal_move(node, rank=0):
    game, state = node.view.game, node.head.step.state
    return game.write_move(game.plays(game.view(state, state.turn))[rank][0])


@pytest.fixture
def table(room):
    """Ann is to move, with tiles down. Afterwards the game must still play to one end."""
    ann, bob, cy = nodes = room.start("Ann", "Bob", "Cy")
    for node in nodes:
        node.move()
    yield nodes
    for node in nodes:
        room.plug(node)
    room.wait(2)
    room.finish()
    assert ann.seen(events.Ended) == bob.seen(events.Ended) == cy.seen(events.Ended) != []


def refused(node, cheat, why, head):
    assert node.head is head
    assert any(text.startswith(f"{cheat}'s lanplay") and why in text for text in node.notices())


def test_a_move_out_of_turn_and_for_another_seat(table):
    _, bob, cy = table
    head = cy.head
    forge(bob, "move", legal_move(bob))
    refused(cy, "Bob", "it is for Ann to move", head)


def test_a_move_under_another_players_name(table):
    _, bob, cy = table
    head = cy.head
    forge(bob, "move", legal_move(bob), signers=[0])
    refused(cy, "Bob", "a signature is false", head)


def test_an_illegal_move_is_refused_in_the_engines_words(table):
    ann, bob, _ = table
    head = bob.head
    forge(ann, "move", "pass", state=bytes(32))
    refused(bob, "Ann", "you may pass only when the bag is empty", head)


def test_a_move_in_another_spelling(table):
    ann, bob, _ = table
    head = bob.head
    forge(ann, "move", legal_move(ann).upper())
    refused(bob, "Ann", "standard way", head)


def test_an_entry_in_another_encoding(table):
    _, bob, cy = table
    head = cy.head
    forge(bob, "stand-in", None, body=pack([head.id, "stand-in", None, head.step.state_hash, 1]))
    refused(cy, "Bob", "encoded", head)


def test_a_false_state_hash_stops_there_with_a_report(table):
    ann, bob, _ = table
    head = bob.head
    forge(ann, "move", legal_move(ann), state=bytes(32))
    refused(bob, "Ann", "disagree about the game", head)
    ((name, report),) = bob.reports
    assert name in bob.notices()[0]
    assert report.startswith("turn 1\nscores ")


def test_an_entry_replayed_from_another_table(table):
    ann, bob, _ = table
    elsewhere = Room().start("Ann", "Bob", "Cy", table=bytes(16))[0]
    elsewhere.move()
    assert elsewhere.key == ann.key
    head, stored = bob.head, len(bob.entries)
    push(ann, elsewhere.entries[0], Status(0, 10_000, entry_id(elsewhere.entries[0].body)))
    assert (bob.head, len(bob.entries)) == (head, stored)


def test_a_stand_in_move_that_is_not_the_stand_ins(room, table):
    ann, bob, cy = table
    room.unplug(ann)
    bob.table.context.policy = Policy(pace=1)
    bob.stand_in_at_once()
    head = cy.head
    forge(bob, "move", legal_move(bob, rank=-1))
    refused(cy, "Bob", "must be the stand-in's own", head)


def test_a_take_back_that_only_one_has_signed(table):
    ann, bob, _ = table
    head = bob.head
    forge(ann, "take-back", head.step.number - 1, state=head.step.before.state_hash)
    refused(bob, "Ann", "everyone's agreement", head)


def test_an_entry_padded_with_copies_of_its_signature(table):
    ann, bob, _ = table
    head = bob.head
    forge(ann, "move", legal_move(ann), signers=[0] * 8)
    refused(bob, "Ann", "given twice", head)


def test_a_writer_that_covers_itself(table):
    ann, bob, _ = table
    head = bob.head
    forge(ann, "stand-in", None)
    refused(bob, "Ann", "one of the other players", head)


def test_a_status_for_someone_else(table):
    _, bob, cy = table
    head, replica = cy.head, bob.table.phase
    # The entry is sound, so Cy would follow it if the status that points at it were Ann's own.
    body, position = replica.log.draft(bob.head, "stand-in", None)
    entry = SignedEntry(body, ((replica.me, replica.context.key.sign(position.id)),))
    bob.send(cy.key, Sync((entry,)))
    push(bob, None, Status(0, 2**53, position.id, leaving=True))
    assert entry in cy.entries
    refused(cy, "Bob", "false signature", head)
    assert cy.view.seats[0].away is None


def test_chat_in_someone_elses_name(room, table):
    ann, bob, cy = table
    for key in (bob.key, ann.key):
        body = pack(Remark(key, bytes(16), "Ann", "I resign"))
        signature = bob.table.context.key.sign(keys.digest("chat", bob.membership.table, body))
        bob.send(cy.key, Chat(Signed(body, signature)))
    room.deliver()
    assert (cy.seen(events.Said), len(cy.notices())) == ([], 2)


def test_a_fault_is_named_once_however_often_it_comes(table):
    _, bob, cy = table
    for _ in range(5):
        forge(bob, "move", legal_move(bob))
    assert len(cy.notices()) == 1


def test_a_flood_of_branches_stops_at_the_limit_in_bounded_memory(room):
    room.host("Ann", seats=2)
    room.join("Bob")
    cheat = room.mover()
    (victim,) = (node for node in room.nodes if node is not cheat)
    cheat.online = False  # it sends, but hears nothing back
    tiles = [word.split("@")[0] for word in legal_move(cheat).split()]
    try:
        for row in range(ENTRIES_BY_A_NODE + 9):
            if row == ENTRIES_BY_A_NODE * 9 // 10:  # tracing is slow, so only the last tenth
                tracemalloc.start()
            forge(cheat, "move", " ".join(f"{tile}@{x},{row}" for x, tile in enumerate(tiles)))
        assert 0 < tracemalloc.get_traced_memory()[1] < 6_000_000
    finally:
        tracemalloc.stop()
    assert len(victim.entries) == 5_000
    assert any("at most 5,000 entries" in text for text in victim.notices())


def test_a_watcher_does_not_believe_in_the_end_of_a_game_that_has_not_begun(room):
    host = room.host("Ann")
    watcher = room.watch()
    host.tamper = lambda sent: replace(sent, state=bytes(32)) if type(sent) is Scene else sent
    room.wait(2)
    assert watcher.view.play is None
    assert not watcher.table.is_done()
