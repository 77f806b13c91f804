"""Chat: signed, passed on once, and never stored.

A watcher's line is an *aside*. The node that it follows signs for it, under a label and in a
message of its own, so that no lanplay, however old, can take it for a player's.
"""

from collections import deque

from lanplay.table.context import TableContext
from lanplay.table.opening import CheckedRoster
from lanplay.table.wire import keys
from lanplay.table.wire.codec import BadMessage, pack, unpack
from lanplay.table.wire.messages import Aside, Chat, Heard, Overheard, Remark, Signed
from lanplay.text.errors import LanplayError
from lanplay.text.names import shorten
from lanplay.text.phrase import Phrase
from lanplay.text.typed import CHAT_CHARACTERS, clean, fold

LINES_A_SECOND = 5
ASIDES_A_SECOND = 2
"""From one watcher. A node passes on `LINES_A_SECOND` from all of them."""
_REMEMBERED = 1_000


class ChatRoom:
    def __init__(self, context: TableContext) -> None:
        self._context = context
        self._seen: dict[bytes, None] = {}
        self._recent: dict[tuple[bytes, str], deque[float]] = {}
        """The times of each key's latest lines, of each kind apart."""

    def say(self, roster: CheckedRoster, name: str, text: str, hint: bool = False) -> Heard:
        text = "" if hint else self._fit(text, "line", LINES_A_SECOND)
        self._context.send(roster.known.numbers, Chat(self._sign("chat", name, text, hint)))
        return Heard(name, text, hint)

    def aside(self, name: str, text: str) -> Aside:
        """From someone on this node's own bench."""
        return Aside(name, self._fit(text, "own", ASIDES_A_SECOND))

    def relay(self, roster: CheckedRoster, watcher: bytes, aside: Aside) -> Aside | None:
        """Tells the other players. None for a line that is empty, or is one too many."""
        text, own = clean(aside.text)[:CHAT_CHARACTERS], self._context.key.public
        # One more than the watcher allows itself, since lines bunch up on their way.
        if not text or not self._within_rate(watcher, "aside", ASIDES_A_SECOND + 1):
            return None
        if not self._within_rate(own, "relayed"):
            return None
        self._context.send(roster.known.numbers, Overheard(self._sign("aside", aside.name, text)))
        return Aside(aside.name, text)

    def overhear(self, roster: CheckedRoster, source: bytes, told: Overheard) -> Aside | None:
        hashed = self._digest("aside", told.remark.body)
        if hashed in self._seen:
            return None
        remark = unpack(told.remark.body, Remark)
        if not roster.known.has(remark.key):
            return None
        if not keys.verify(remark.key, hashed, told.remark.signature):
            raise BadMessage("a line of chat has a false signature")
        self._remember(hashed)
        is_a_players = fold(shorten(remark.name)) in map(fold, roster.names)
        if is_a_players or not self._within_rate(remark.key, "relayed"):
            return None
        others = [key for key in roster.known.numbers if key not in (source, remark.key)]
        self._context.send(others, told)
        return Aside(remark.name, clean(remark.text)[:CHAT_CHARACTERS])

    def hear(self, roster: CheckedRoster, source: bytes, chat: Chat, dealt: bool) -> Heard | None:
        """None for a line that was heard before, or is one too many.

        Before the deal, a line may cross with a change of its speaker's name. It is then heard
        under the name that the roster has.
        """
        hashed = self._digest("chat", chat.remark.body)
        if hashed in self._seen:
            return None
        remark = unpack(chat.remark.body, Remark)
        if not roster.known.has(remark.key):
            return None
        node = roster.node_with(remark.key)
        names = [roster.names[seat] for seat in roster.seats_of(node)]
        is_misnamed = remark.name not in (*names, *roster.known.names[node])
        if is_misnamed and dealt:
            raise BadMessage("a line of chat is in someone else's name")
        if not keys.verify(remark.key, hashed, chat.remark.signature):
            raise BadMessage("a line of chat has a false signature")
        self._remember(hashed)
        # Hints are counted apart, so that chatter cannot hide one.
        if not self._within_rate(remark.key, "hint" if remark.hint else "line"):
            return None
        others = [key for key in roster.known.numbers if key not in (source, remark.key)]
        if is_misnamed:
            # A 1.0.0 would blame whoever passed it on.
            others = [key for key in others if any(s.can for s in roster.seats if s.key == key)]
        self._context.send(others, chat)
        name = roster.who(node) if is_misnamed else remark.name
        return Heard(name, clean(remark.text)[:CHAT_CHARACTERS], remark.hint)

    def _fit(self, typed: str, kind: str, most: int) -> str:
        text = clean(typed)
        if not text:
            raise LanplayError(Phrase("There is nothing to say."))
        if len(text) > CHAT_CHARACTERS:
            raise LanplayError(
                Phrase("A line of chat has {most} characters at most.", most=CHAT_CHARACTERS)
            )
        if not self._within_rate(self._context.key.public, kind, most):
            raise LanplayError(
                Phrase("That is more than {most} lines a second. Slow down.", most=most)
            )
        return text

    def _sign(self, label: str, name: str, text: str, hint: bool = False) -> Signed:
        context = self._context
        body = pack(Remark(context.key.public, context.random_bytes(16), name, text, hint))
        hashed = self._digest(label, body)
        self._remember(hashed)
        return Signed(body, context.key.sign(hashed))

    def _digest(self, label: str, body: bytes) -> bytes:
        return keys.digest(label, self._context.membership.table, body)

    def _remember(self, hashed: bytes) -> None:
        self._seen[hashed] = None
        if len(self._seen) > _REMEMBERED:
            del self._seen[next(iter(self._seen))]

    def _within_rate(self, key: bytes, kind: str, most: int = LINES_A_SECOND) -> bool:
        now = self._context.now
        self._recent = {k: times for k, times in self._recent.items() if now - times[-1] < 1}
        times = self._recent.setdefault((key, kind), deque(maxlen=most))
        if len(times) == most and now - times[0] < 1:
            return False
        times.append(now)
        return True
