"""A real node, under a cap on memory, outlives whatever a stranger sends to its port."""

import socket
import sys
from contextlib import ExitStack, suppress
from functools import partial

import pytest
import trio

from lanplay.net.frames import BROKEN, Frames, frame
from lanplay.net.greeting import Hello, Versions, Welcome
from lanplay.net.table_code import CodeNeeded, prove_code
from lanplay.table.wire.codec import pack, unpack
from lanplay.table.wire.messages import Bye, Refusal, Scene, Watch, read_message
from lanplay.text.errors import LanplayError
from tests.net.caller import call, hangs_up
from tests.net.launcher import altered, no_deadlines
from tests.processes import one_ending, run, unique_name, wait_until
from tests.table.test_wire import HOSTILE

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs all of 127.0.0.0/8")
CAPPED = ("sh", "-c", 'ulimit -d 300000 && ulimit -t 60 && exec "$@"', "sh") * (
    sys.platform == "linux"
)


@pytest.fixture
def host(start):
    """An open table. Afterwards a real player must still be able to sit down and play.

    A node soon hangs up on any idle caller, which would pass for a refusal. So this one does not,
    unless a test asks for `deadlines`.
    """

    def host(*flags, deadlines=False):
        prefix = CAPPED if deadlines else (*CAPPED, *altered(no_deadlines))
        nodes.append(
            start("host", "--table", unique_name(), "--auto", "greedy", *flags, prefix=prefix)
        )
        return nodes[0], nodes[0].wait_for("table")["port"]

    nodes = []
    yield host
    table = nodes[0].find("table")[-1]
    if not nodes[0].find("start"):
        code = ("--code", table["code"]) if table["code"] else ()
        one_ending(nodes[0], start("join", f"127.0.0.1:{table['port']}", "--auto", "greedy", *code))


def framed(body):
    return len(body).to_bytes(4) + body


JUNK = [
    *map(framed, HOSTILE.values()),
    b"GET / HTTP/1.1\r\n\r\n",
    b"\xff\xff\xff\xff",
]


async def test_junk_in_the_clear_is_hung_up_on(host):
    _, port = host()
    bad_certificates = [frame(Hello(1, 1, junk)) for junk in (b"", b"\x30\x03abc")]
    for junk in (*JUNK, *bad_certificates):
        async with await trio.open_tcp_stream("127.0.0.1", port) as stream:
            with suppress(*BROKEN):
                await stream.send_all(junk)
            assert await hangs_up(stream)


async def test_junk_inside_tls_is_hung_up_on(host, tmp_path):
    _, port = host()
    for opening in (b"", frame(Watch())):
        for junk in (*JUNK, frame(Bye())):
            async with call(port, tmp_path) as (frames, _):
                with suppress(*BROKEN):
                    await frames.stream.send_all(opening + junk)
                assert await hangs_up(frames.stream)


async def test_a_handshake_that_stops_short_is_hung_up_on(host):
    _, port = host(deadlines=True)
    async with await trio.open_tcp_stream("127.0.0.1", port) as stream:
        await stream.send_all(frame(Hello(1, 1))[:-3])
        assert await hangs_up(stream)


async def test_a_watcher_that_falls_silent_is_hung_up_on(host, tmp_path):
    _, port = host(deadlines=True)
    async with call(port, tmp_path) as (frames, keys):
        await prove_code(frames, None, keys, insist=False)
        await frames.send(Watch())
        assert isinstance(read_message(await frames.receive()), Scene)
        assert await hangs_up(frames.stream)


@linux
def test_idle_connections_by_the_hundred_are_bounded_and_keep_no_one_out(host, start):
    node, port = host("--players", 2)

    def is_open(sock):
        try:
            return bool(sock.recv(1, socket.MSG_DONTWAIT))
        except BlockingIOError:
            return True
        except OSError:
            return False

    with ExitStack() as stack:

        def flood(sources, each):
            return [
                stack.enter_context(
                    socket.create_connection(("127.0.0.1", port), None, (source, 0))
                )
                for source in sources
                for _ in range(each)
            ]

        def answered():
            """Once a later call has been answered, all before it have been counted."""
            with socket.create_connection(("127.0.0.1", port), None, ("127.0.0.99", 0)) as last:
                last.sendall(frame(Hello(1, 1)))
                return last.recv(1)

        idle = flood(["127.0.0.1"], 100)
        wait_until(answered, "an answer")
        assert 0 < sum(map(is_open, idle)) <= 16
        idle += flood([f"127.0.0.{number}" for number in range(1, 26)], 16)
        wait_until(answered, "an answer")
        assert 16 < sum(map(is_open, idle)) <= 128
        player = start("join", f"127.0.0.1:{port}", "--auto", "greedy")
        while not player.events and player.popen.poll() is None:
            for sock in idle:
                sock.close()
            with suppress(ConnectionError):  # the game may be over already
                idle = flood(["127.0.0.2"], 50)
        one_ending(node, player)


@linux
async def test_sixty_four_watchers_that_never_read_hold_no_one_up(host, start, tmp_path):
    node, port = host(deadlines=True)
    answers = []

    async def watch(source, task_status):
        async with call(port, tmp_path, source) as (frames, keys):
            await prove_code(frames, None, keys, insist=False)
            await frames.send(Watch())
            answers.append(type(read_message(await frames.receive())))
            task_status.started()
            with suppress(*BROKEN):
                while True:
                    await trio.sleep(1)
                    await frames.send(Watch())

    async with trio.open_nursery() as nursery:
        for number in range(5 * 17):
            await nursery.start(watch, f"127.0.0.{2 + number // 17}")
        assert answers == ([Scene] * 16 + [Refusal]) * 4 + [Refusal] * 17
        player = start("join", f"127.0.0.1:{port}", "--auto", "greedy")
        await trio.to_thread.run_sync(one_ending, node, player)
        nursery.cancel_scope.cancel()


@linux
async def test_guesses_at_a_code_are_counted_and_wear_it_out(host, tmp_path):
    node, port = host("--private")
    code = node.find("table")[0]["code"]
    wrong = f"{(int(code) + 1) % 10**6:06}"

    async def guess(source, word):
        async with call(port, tmp_path, source) as (frames, keys):
            await prove_code(frames, word, keys, insist=True)

    for number in range(2, 12):
        for _ in range(5):
            with pytest.raises(CodeNeeded, match="wrong"):
                await guess(f"127.0.0.{number}", wrong)
        with pytest.raises(LanplayError, match="Too many wrong codes"):
            await guess(f"127.0.0.{number}", code)
    await trio.to_thread.run_sync(node.wait_for, "notice")
    assert node.find("table")[-1]["code"] != code


async def test_a_stranger_who_skips_the_code_hears_nothing(host, tmp_path):
    _, port = host("--private")
    async with call(port, tmp_path) as (frames, _):
        assert await frames.receive() == pack({"door": "code"})
        await frames.send(Watch())
        with pytest.raises(BROKEN):
            await frames.receive()


async def test_a_caller_of_another_version_is_told_ours(host):
    _, port = host()
    async with await trio.open_tcp_stream("127.0.0.1", port) as stream:
        await stream.send_all(frame({"lanplay": 9, "oldest": 8, "certificate": 5}))
        welcome = unpack(await Frames(stream).receive(), Welcome)
        assert (welcome.oldest, welcome.lanplay) == (1, 1)
        assert await hangs_up(stream)


@pytest.mark.parametrize(
    ("versions", "told"),
    [(Versions(3, 2), "Update yours"), (Versions(0, 0), "Its players must update")],
)
async def test_a_table_of_another_version_says_who_must_update(nursery, versions, told):
    async def answer(stream):
        await Frames(stream).receive()
        await stream.send_all(frame(versions))

    (listener,) = await nursery.start(partial(trio.serve_tcp, answer, 0, host="127.0.0.1"))
    address = f"127.0.0.1:{listener.socket.getsockname()[1]}"
    done = await trio.to_thread.run_sync(run, "join", address, "--json")
    assert done.returncode == 1
    assert told in done.stderr
