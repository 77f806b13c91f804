"""A private table's door: SPAKE2 on a short code, inside TLS and bound to both its keys.

Each run tests one guess and gives nothing to work on offline, so six digits are enough as long as
guesses are counted.
"""

import hmac
import re
from collections import Counter, deque
from collections.abc import Callable
from typing import Annotated, Any, Literal

import trio
from msgspec import Meta, Struct

from lanplay.net.frames import Frames
from lanplay.table.context import CODE_DIGITS
from lanplay.table.wire.codec import BadMessage, unpack
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase
from lanplay.text.typed import keyword, quoted

GUESSES_A_MINUTE = 5
GUESSES_IN_ALL = 50


class Door(Struct, frozen=True):
    """The listener's first frame inside TLS."""

    door: Literal["open", "code", "wait"]


class Proof(Struct, frozen=True):
    spake: Annotated[bytes, Meta(max_length=33)] = b""
    confirm: Annotated[bytes, Meta(max_length=32)] = b""


class CodeNeeded(LanplayError):
    """Another try, with the right code, would work."""


NO_CODE = Phrase("That table is private. Ask its host for the code, and give it with --code.")


def read_code(text: str) -> str:
    code = keyword(text).translate(str.maketrans("oil", "011"))
    if not re.fullmatch(rf"\d{{{CODE_DIGITS}}}", code):
        raise CodeNeeded(
            Phrase(
                "{text} is not the code: a code is {digits} digits. It is on the host's screen.",
                text=quoted(text),
                digits=CODE_DIGITS,
            )
        )
    return f"{int(code):0{CODE_DIGITS}}"


class CodeChecker:
    def __init__(self, worn_out: Callable[[], None]) -> None:
        self._worn_out = worn_out
        self._wrong: deque[tuple[float, str]] = deque(maxlen=GUESSES_IN_ALL * 20)
        self._trying: Counter[str] = Counter()
        self._total = 0

    async def admit(self, frames: Frames, host: str, code: str, keys: tuple[bytes, bytes]) -> None:
        """Returns if the dialler knows the code. `keys` are the dialler's, then the listener's."""
        # A try in progress may yet be wrong, so it holds one of the address's guesses.
        while (wrong := self._lately_wrong(host)) + self._trying[host] >= GUESSES_A_MINUTE:
            if wrong >= GUESSES_A_MINUTE:
                await frames.send(Door("wait"))
                raise BadMessage("too many wrong codes")
            await trio.sleep(0.05)
        self._trying[host] += 1
        guessed = right = False
        try:
            await frames.send(Door("code"))
            theirs = unpack(await frames.receive(), Proof)
            side, mine = await trio.to_thread.run_sync(_begin, "B", code, keys)
            secret = await trio.to_thread.run_sync(_finish, side, theirs.spake)
            # From here the dialler learns whether it guessed right, even if it then hangs up.
            guessed = True
            await frames.send(Proof(mine, _confirmation(secret, b"listener")))
            confirm = unpack(await frames.receive(), Proof).confirm
            right = hmac.compare_digest(confirm, _confirmation(secret, b"dialler"))
            if not right:
                raise BadMessage("a wrong code")
        finally:
            self._trying -= Counter([host])
            if guessed and not right:
                self._count_wrong(host)

    def _lately_wrong(self, host: str) -> int:
        since = trio.current_time() - 60
        return sum(when > since and where == host for when, where in self._wrong)

    def _count_wrong(self, host: str) -> None:
        self._wrong.append((trio.current_time(), host))
        self._total += 1
        if self._total % GUESSES_IN_ALL == 0:
            self._worn_out()


async def prove_code(
    frames: Frames, code: str | None, keys: tuple[bytes, bytes], insist: bool
) -> None:
    """The dialler's side. With `insist`, the listener too must show that it knows the code."""
    door = unpack(await frames.receive(), Door).door
    if door == "open":
        if insist:
            raise LanplayError(
                Phrase(
                    "That table asks for no code, so it is not the private table that you mean. "
                    "To sit there anyway, join without a code."
                )
            )
        return
    if door == "wait":
        raise LanplayError(
            Phrase("Too many wrong codes came from this computer. Try again in a minute.")
        )
    if code is None:
        raise CodeNeeded(NO_CODE)
    side, mine = await trio.to_thread.run_sync(_begin, "A", code, keys)
    await frames.send(Proof(mine))
    theirs = unpack(await frames.receive(), Proof)
    secret = await trio.to_thread.run_sync(_finish, side, theirs.spake)
    if not hmac.compare_digest(theirs.confirm, _confirmation(secret, b"listener")):
        raise CodeNeeded(Phrase("That code is wrong. Check it on the host's screen and try again."))
    await frames.send(Proof(confirm=_confirmation(secret, b"dialler")))


def _begin(role: str, code: str, keys: tuple[bytes, bytes]) -> tuple[Any, bytes]:
    # Importing it computes three curve points, which open tables need not wait for.
    from spake2 import SPAKE2_A, SPAKE2_B

    side = (SPAKE2_A if role == "A" else SPAKE2_B)(code.encode(), idA=keys[0], idB=keys[1])
    return side, side.start()


def _finish(side: Any, theirs: bytes) -> bytes:
    try:
        return bytes(side.finish(theirs))
    except Exception:  # spake2 reports a bad point by assertion, and by errors with no common base
        raise BadMessage("a SPAKE2 message is not valid") from None


def _confirmation(secret: bytes, role: bytes) -> bytes:
    return hmac.digest(secret, b"lanplay " + role, "sha256")
