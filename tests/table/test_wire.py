import tracemalloc
from collections import Counter
from itertools import product

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import inspect

from lanplay.table.wire.codec import BadMessage, pack
from lanplay.table.wire.messages import Get, Message, Watch, read_message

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


def valid(info):
    """Values of a type, within the bounds that it declares. Optional fields may be left out."""

    def sizes(spare):
        least = info.min_length or 0
        return {"min_size": least, "max_size": min(info.max_length or 256, least + spare)}

    match info:
        case inspect.StructType():
            needed = {field.name: valid(field.type) for field in info.fields if field.required}
            rest = {field.name: valid(field.type) for field in info.fields if not field.required}
            return st.fixed_dictionaries(needed, optional=rest).map(lambda got: info.cls(**got))
        case inspect.UnionType():
            return st.one_of(*map(valid, info.types))
        case inspect.VarTupleType():
            return st.lists(valid(info.item_type), **sizes(3)).map(tuple)
        case inspect.TupleType():
            return st.tuples(*map(valid, info.item_types))
        case inspect.StrType(pattern=None):
            return st.text(**sizes(40))
        case inspect.StrType():
            return st.from_regex(info.pattern)
        case inspect.BytesType():
            return st.binary(**sizes(40))
        case inspect.IntType():
            return st.integers(info.ge, info.le if info.lt is None else info.lt - 1)
        case inspect.LiteralType():
            return st.sampled_from(info.values)
        case inspect.BoolType():
            return st.booleans()
        case inspect.NoneType():
            return st.none()
    raise NotImplementedError(f"no way to make up a {info}")


@pytest.mark.parametrize("kind", Message.__args__, ids=lambda kind: kind.__name__)
def test_any_valid_message_is_read_as_it_was_written(kind):
    @settings(max_examples=25)
    @given(valid(inspect.type_info(kind)))
    def check(message):
        assert read_message(pack(message)) == message

    check()


def test_a_damaged_message_is_refused_or_ignored_or_read_as_a_sound_one():
    outcomes = Counter()

    @settings(max_examples=60)
    @given(valid(inspect.type_info(Message)), st.binary(min_size=1, max_size=2))
    def check(message, patch):
        frame = pack(message)
        for at, cut in product(range(len(frame)), (0, len(patch))):
            try:
                read = read_message(frame[:at] + patch + frame[at + cut :])
            except BadMessage:
                outcomes["refused"] += 1
            else:
                outcomes["ignored" if read is None else "same" if read == message else "other"] += 1
                assert read is None or read_message(pack(read)) == read

    check()
    assert outcomes.keys() >= {"refused", "ignored", "other"}
