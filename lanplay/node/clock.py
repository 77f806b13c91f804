"""A clock that never runs backwards, and that counts the time spent asleep."""

import time

import trio

_SLEEP_SECONDS = 3.0


class Clock:
    def __init__(self) -> None:
        self._lost = 0.0
        self._offset = time.time() - trio.current_time()

    def read(self) -> tuple[float, bool]:
        """The time, and whether the computer has slept since it was last read.

        A monotonic clock stops with the lid on Linux and macOS, but the wall clock does not.
        """
        now = trio.current_time()
        offset = time.time() - now
        jump, self._offset = offset - self._offset, offset
        slept = jump > _SLEEP_SECONDS
        if slept:
            self._lost += jump
        return now + self._lost, slept
