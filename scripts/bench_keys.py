"""Times the real program's answer to a key, on a Qwirkle board that is nearly full.

    python scripts/bench_keys.py

The time runs from writing the key to the terminal until the last byte of the new frame is read.
Needs the `test` extra, and a system with pseudo-terminals.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time

import pexpect

TARGET_MS = 30
KEYS_TIMED = 300
SIZES = ((80, 24), (160, 48), (480, 154))
FRAME_END = b"\x1b[?2026l"
LANPLAY = [sys.executable, "-m", "lanplay"]


def play_most_of_a_game(environment: dict[str, str]) -> None:
    table = ["play", "--bots", "greedy", "--name", "Ann", "--seed", "1", "--pace", "0", "--plain"]
    told = subprocess.run(
        [*LANPLAY, *table],
        input="hint\ndone\n" * 21 + "board\n",
        env=environment,
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    print(next(line for line in told.splitlines() if "tiles, in columns" in line))


def time_keys(environment: dict[str, str], size: tuple[int, int], keys: str) -> list[float]:
    child = pexpect.spawn(
        LANPLAY[0], [*LANPLAY[1:], "resume"], env=environment, dimensions=size[::-1]
    )
    child.delaybeforesend = child.delayafterread = None
    child.maxread = 1 << 20
    child.expect_exact(b"YOUR TURN")
    child.expect_exact(FRAME_END)
    child.expect(pexpect.TIMEOUT, timeout=0.5)
    times = []
    for at in range(KEYS_TIMED):
        start = time.perf_counter()
        child.send(keys[at % len(keys)])
        seen = b""
        while not seen.endswith(FRAME_END):
            seen = seen[-len(FRAME_END) :] + os.read(child.child_fd, 1 << 20)
        times.append((time.perf_counter() - start) * 1000)
    child.sendcontrol("c")
    child.expect(pexpect.EOF)
    return times


def main() -> int:
    slowest = 0.0
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"LANPLAY_HOME": home, "LANPLAY_INTERFACE": "127.0.0.1"}
        environment |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "PYTHONUTF8": "1"}
        environment.pop("NO_COLOR", None)
        play_most_of_a_game(environment)
        for size in SIZES:
            for name, keys in (
                ("pick, lay, lift", "1a\x7f2a\x7f3a\x7f4a\x7f5a\x7f6a\x7f"),
                ("zoom", "z"),
            ):
                times = time_keys(environment, size, keys)
                median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
                slowest = max(slowest, p95)
                label = f"{size[0]:>3} by {size[1]:<3} {name:<16}"
                print(f"{label} median {median:5.1f} ms, 95th percentile {p95:5.1f} ms")
    print(f"The target is {TARGET_MS} ms: {'met' if slowest <= TARGET_MS else 'missed'}.")
    return slowest > TARGET_MS


if __name__ == "__main__":
    sys.exit(main())
