"""Being turned away: the receiver makes the sentence, and the wire still carries the English."""

import pytest

from lanplay.table import events, intents
from lanplay.table.intents import Person
from lanplay.table.wire.messages import Refusal, read_message
from tests.table.room import Room

WATCH = " You can still follow it with `lanplay watch`."


def full(room):
    room.host("Ann", bots=("easy",) * 3)
    return room.join("Bob")


def one_seat_short(room):
    room.host("Ann", bots=("easy",) * 2)
    return room.join("Bob", "Cy")


def named(name):
    def case(room):
        room.host("Ann")
        return room.join("Bob", Person(name))

    return case


def late(room):
    room.start("Ann", "Bob")
    return room.join("Cy")


def freed(room):
    ann, bob = room.host("Ann"), room.join("Bob")
    ann.do(intents.FreeSeat(1))
    return bob


def closed(room):
    ann, bob = room.host("Ann"), room.join("Bob")
    ann.leave()
    return bob


def crowd(count, host=None):
    def case(room):
        room.host("Ann")
        return [room.watch(host) for _ in range(count)][-1]

    return case


CASES = [
    (full, f"The table is full: all 4 seats are taken.{WATCH}"),
    (one_seat_short, f"The table has only 1 seat free, not 2.{WATCH}"),
    (named(" ANN"), "The name ANN is taken at this table. Choose another name."),
    (named("bob"), "The name bob is taken at this table. Choose another name."),
    (named(" "), "The name is empty. Give it at least one letter."),
    (named("x" * 25), f'The name "{"x" * 25}" is too long. Shorten it to 24 letters.'),
    (
        late,
        "That game has already started. Follow it with `lanplay watch`, "
        "or, if you were playing, go back to it with `lanplay resume`.",
    ),
    (freed, "The host freed your seat."),
    (closed, "The host left before the game started."),
    (crowd(65), "That player's lanplay has 64 watchers already. Try later."),
    (crowd(17, "192.0.2.99"), "16 watch from your address already. Close one first."),
]


def shouted(phrase):
    """In a made-up language, which has every template and leaves what is verbatim alone."""
    return phrase.render(lambda each: "WORDS" if " " in each.english.replace("} {", "") else None)


@pytest.mark.parametrize(("case", "english"), CASES)
def test_a_refusal_is_worded_by_its_receiver_and_sent_in_english_too(case, english):
    room = Room()
    node = case(room)
    (failed,) = node.seen(events.Failed)
    sent = (read_message(frame) for peer, frame in room.frames if peer == node.key)
    assert {message.text for message in sent if isinstance(message, Refusal)} == {english}
    assert str(failed.reason) == english
    assert set(shouted(failed.reason).split()) == {"WORDS"}


@pytest.mark.parametrize(
    ("refusal", "shown"),
    [
        (Refusal("freed", "Something else."), "The host freed your seat."),
        (Refusal("full", "All 4 are taken."), "All 4 are taken."),
        (Refusal("name", "Not that {name}."), "Not that {name}."),
        (Refusal("crowded", "Too many."), "Too many."),
        (Refusal("asleep", "Come \x1b[31mlater.\n", limit=3), "Come later."),
    ],
)
def test_the_senders_text_is_shown_only_if_the_reason_or_the_facts_are_lacking(
    room, refusal, shown
):
    ann, bob = room.host("Ann"), room.join("Bob")
    ann.send(bob.key, refusal)
    room.deliver()
    assert [str(failed.reason) for failed in bob.seen(events.Failed)] == [shown]
