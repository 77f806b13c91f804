"""Frames on a stream in memory. The clock is virtual, so to wait for more bytes is to fail."""

import pytest
import trio
import trio.testing

from lanplay.net.frames import Frames, frame
from lanplay.table.wire.codec import BadMessage, pack


@pytest.fixture
def stream(autojump_clock):
    return trio.StapledStream(*trio.testing.memory_stream_one_way_pair())


async def receive(frames):
    with trio.fail_after(1):
        return await frames.receive()


@pytest.mark.parametrize("length", [(65_537).to_bytes(4), b"GET ", b"\xff\xff\xff\xff"])
async def test_too_long_a_frame_is_refused_on_its_length_alone(stream, length):
    await stream.send_all(length)
    with pytest.raises(BadMessage, match="longer than 64 kB"):
        await receive(Frames(stream))


async def test_a_frame_of_the_greatest_length_is_taken(stream):
    await stream.send_all((65_536).to_bytes(4) + bytes(65_536))
    assert await receive(Frames(stream)) == bytes(65_536)


@pytest.mark.parametrize("size", [1, 3, 100])
async def test_frames_come_out_whole_however_their_bytes_arrive(stream, nursery, size):
    values, frames = ["first", b"", ["third"]], Frames(stream)
    data = b"".join(map(frame, values))

    async def trickle():
        for at in range(0, len(data), size):
            await stream.send_all(data[at : at + size])
            await trio.sleep(0.01)

    nursery.start_soon(trickle)
    assert [await receive(frames) for _ in values] == list(map(pack, values))


@pytest.mark.parametrize("kept", [0, 2, 4, 6])
async def test_a_stream_that_ends_inside_a_frame_gives_no_frame(stream, kept):
    await stream.send_all(frame("cut short")[:kept])
    await stream.send_eof()
    with pytest.raises(EOFError):
        await receive(Frames(stream))


async def test_nothing_sent_ahead_in_the_clear_is_handed_over_to_tls(stream):
    frames = Frames(stream)
    await stream.send_all(frame("hello") + b"x")
    await receive(frames)
    with pytest.raises(BadMessage, match="between the greeting and TLS"):
        frames.hand_over()
