import tracemalloc

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lanplay.table.messages import Get, Watch, read_message
from lanplay.table.wire import BadMessage, pack

HOSTILE = {
    "empty": b"",
    "junk": b"\xc1",
    "truncated": pack(Get(bytes(32), ()))[:-9],
    "trailing bytes": pack(Watch()) + b"\0",
    "oversized": pack({"type": "watch", "padding": bytes(65_536)}),
    "deep": b"\x91" * 60_000,
    "deep and wide": b"\xdc\x01\x00" * 20_000,
    "four billion items": b"\xdd\xff\xff\xff\xff",
    "four billion bytes": b"\xc6\xff\xff\xff\xff",
    "deep in a field": b"\x82\xa4type\xa5watch\xa5ended" + b"\x91" * 900 + b"\xc0",
    "not UTF-8": b"\x81\xa4type\xa2\xff\xfe",
    "a number for a key": b"\x81\x01\x02",
    "a list for a key": b"\x81\x90\x02",
    "a list for a type": msgpack.packb({"type": ["watch"]}),
    "an extension": msgpack.packb({"type": "watch", "ended": msgpack.ExtType(1, b"x")}),
    "a timestamp": msgpack.packb({"type": "watch", "ended": msgpack.Timestamp(1)}),
    "a bool for a number": msgpack.packb({"type": "lobby", "roster": b"", "capacity": True}),
    "text for bytes": msgpack.packb({"type": "differs", "entry": "A" * 43 + "="}),
}


@pytest.mark.parametrize("frame", HOSTILE.values(), ids=HOSTILE)
def test_a_hostile_frame_is_refused_in_little_memory(frame):
    tracemalloc.start()
    try:
        with pytest.raises(BadMessage):
            read_message(frame)
        assert tracemalloc.get_traced_memory()[1] < 4_000_000
    finally:
        tracemalloc.stop()


def test_unknown_fields_and_messages_are_ignored():
    assert read_message(pack({"type": "watch", "ended": True, "mood": [1]})) == Watch(True)
    assert read_message(pack({"type": "dance"})) is None


@given(st.binary(max_size=60), st.sampled_from(["sync", "sit", "scene", "open", "lobby"]))
def test_any_bytes_give_a_message_or_a_refusal(tail, kind):
    try:
        message = read_message(b"\x82" + pack("type") + pack(kind) + tail)
    except BadMessage:
        return
    assert message is None or read_message(pack(message)) == message
