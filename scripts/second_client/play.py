"""play.md: one node in play. It does no I/O: messages go in, and messages come out."""

import math
import sys
from dataclasses import dataclass

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from . import wire
from .bag import Illegal
from .log import Differs, Log, Position
from .wire import Map

BEAT, TOUCH, HEARING, SPLIT, CATCH_UP = 0.5, 4.0, 2.5, 1.5, 2.0


@dataclass
class Peer:
    status: Map
    signed: Map
    heard: float


class Node:
    def __init__(self, private: Ed25519PrivateKey, log: Log, neighbour: int) -> None:
        """`neighbour` is the node at the other end of the one link."""
        self.private, self.log, self.neighbour = private, log, neighbour
        self.me = log.keys.index(wire.public(private))
        self.others = set(range(len(log.keys))) - {self.me}
        self.head = log.root
        self.peers: dict[int, Peer] = {}
        self.numbers = {self.me: 0}
        self.splits: dict[int, float] = {}
        self.written: list[Map] = []
        self.said: Map = {}
        self.now = 0.0
        self.began = self.behind_since = math.inf
        self.link_heard = self.synced = -math.inf

    def in_touch(self) -> dict[int, Map]:
        return {
            node: peer.status
            for node, peer in self.peers.items()
            if self.now - peer.heard < TOUCH and not peer.status["leaving"]
        }

    @property
    def done(self) -> bool:
        """The game is over, and every peer has the end or is away."""
        all_known = self.peers.keys() == self.others or self.now - self.began > TOUCH
        agreed = all(status["head"] == self.head.id for status in self.in_touch().values())
        return self.head.game.turn is None and all_known and agreed

    def receive(self, message: Map, now: float) -> list[Map]:
        """Takes in a message, and gives the replies. Call `step` next."""
        self.now = self.link_heard = now
        replies = self._take(message.get("entries", []))
        match message["type"]:
            case "sync":
                for signed in message["stale"]:
                    self._note(signed)
                heads = set()
                for signed in message["fresh"]:
                    if (status := self._note(signed)) and status["node"] != self.me:
                        self.peers[status["node"]] = Peer(status, signed, now)
                        heads.add(status["head"])
                replies += [self._get(head) for head in heads - self.log.positions.keys()]
            case "page" if message["entries"] and message["head"] not in self.log.positions:
                last = wire.digest("entry", message["entries"][-1]["body"])
                if last in self.log.positions:
                    replies.append(self._get(message["head"], last))
            case "get" if message["head"] in self.log.positions:
                replies.append(self._page(message["head"], message["have"]))
            case "differs":
                print(f"a peer has another state at {message['entry'].hex()}", file=sys.stderr)
                print(self.head.game.describe(), file=sys.stderr)
        return replies

    def _take(self, entries: list[Map]) -> list[Map]:
        replies = []
        for entry in entries:
            try:
                self.log.add(entry)
            except Illegal as error:
                print(f"refused an entry: {error}", file=sys.stderr)
                if isinstance(error, Differs):
                    entry_id = wire.digest("entry", entry["body"])
                    replies.append({"type": "differs", "entry": entry_id})
        return replies

    def _note(self, signed: Map) -> Map | None:
        """The status, if it is true and new."""
        status: Map = wire.unpack(signed["body"], wire.STATUS)
        node, hashed = status["node"], wire.digest("status", self.log.root.id, signed["body"])
        if node >= len(self.log.keys) or status["number"] <= self.numbers.get(node, -1):
            return None
        if not wire.verified(self.log.keys[node], signed["signature"], hashed):
            print("refused a status: its signature is false", file=sys.stderr)
            return None
        self.numbers[node] = status["number"]
        return status

    def _get(self, head: bytes, *also: bytes) -> Map:
        line = [position.id for position in self.head.line()]
        have = [line[2**power - 1] for power in range(len(line).bit_length())]
        return {"type": "get", "head": head, "have": [*also, *have]}

    def _page(self, head: bytes, have: list[bytes]) -> Map:
        entries = []
        for position in self.log.positions[head].line():
            if position.id in have or position.entry is None:
                break
            entries.append(position.entry)
        return {"type": "page", "head": head, "entries": entries[::-1][:64]}

    def step(self, now: float) -> list[Map]:
        """Follows the others, does the writer's work, and gives a `sync` if one is due."""
        self.now, self.began = now, min(self.began, now)
        behind = False
        for node, peer in self.peers.items():
            if now - peer.heard >= TOUCH:
                self.splits.pop(node, None)
            elif theirs := self.log.positions.get(peer.status["head"]):
                self._follow(node, theirs)
            else:
                behind = True
        self.behind_since = min(self.behind_since, now) if behind else math.inf
        if not behind or now - self.behind_since > CATCH_UP:
            while len(self.written) < 64 and self._write():
                pass
        if self._status() != self.said or now - self.synced >= BEAT:
            return [self.sync()]
        return []

    def _follow(self, node: int, theirs: Position) -> None:
        ahead, mine = theirs.beyond(self.head), self.head.beyond(theirs)
        since = self.splits.pop(node, self.now)
        if not ahead:
            return
        kinds = [position.kind for position in mine]
        slight = set(kinds) <= {"move", "back"} and kinds.count("move") < len(self.log.owners)
        if not mine or (ahead[0].kind == "stand-in" and slight):
            self.head = theirs
        elif self.now - since < SPLIT:
            self.splits[node] = since
        else:
            self.head = min(
                (self.head, theirs),
                key=lambda head: (-sum(p.kind == "move" for p in head.line()), head.id),
            )

    def _question(self) -> int | None:
        """The number of moves in the take-back that is being put, if there is one."""
        statuses = self.in_touch()
        if statuses.keys() != self.others or self.head.game.turn is None:
            return None
        asks = [s["ask"] for s in statuses.values() if s["head"] == self.head.id]
        standing = len(self.head.games) - 1
        return min((ask for ask in asks if ask is not None and ask < standing), default=None)

    def _write(self) -> bool:
        """Appends one entry, if it is this node's to write."""
        head, statuses = self.head, self.in_touch()
        if self.log.writer(head) != self.me:
            return False
        for node in sorted(head.covered & statuses.keys()):
            theirs = self.log.positions.get(statuses[node]["head"])
            if theirs is None or theirs not in head.line():
                continue
            if head.kind != "stand-in" and node in theirs.covered:
                return self._append("back", node, {})
        if (turn := self._question()) is not None:
            answers = {
                node: status["answer"]["signature"]
                for node, status in statuses.items()
                if status["head"] == head.id and (status["answer"] or {}).get("turn") == turn
            }
            if None not in answers.values():
                return answers.keys() == self.others and self._append("take-back", turn, answers)
        return self._append("move", head.game.stand_in(), {})

    def _append(self, kind: str, argument: object, cosigned: dict[int, bytes]) -> bool:
        body = self.log.body(self.head, kind, argument)
        entry_id = wire.digest("entry", body)
        signatures = cosigned | {self.me: self.private.sign(entry_id)}
        entry = {"body": body, "signatures": sorted(signatures.items())}
        self._take([entry])
        if entry_id not in self.log.positions:
            return False
        self.head = self.log.positions[entry_id]
        self.written.append(entry)
        return True

    def _status(self) -> Map:
        hears = [self.neighbour] if self.now - self.link_heard < HEARING else []
        status = {"node": self.me, "head": self.head.id, "hears": hears}
        if (turn := self._question()) is not None:
            entry_id = wire.digest("entry", self.log.body(self.head, "take-back", turn))
            status["answer"] = {"turn": turn, "signature": self.private.sign(entry_id)}
        return status

    def sync(self, leaving: bool = False) -> Map:
        self.said, self.synced = self._status(), self.now
        self.numbers[self.me] += 1
        body = wire.pack(self.said | {"number": self.numbers[self.me], "leaving": leaving})
        signature = self.private.sign(wire.digest("status", self.log.root.id, body))
        fresh, stale = [{"body": body, "signature": signature}], list[Map]()
        for peer in self.peers.values():
            (fresh if self.now - peer.heard < TOUCH else stale).append(peer.signed)
        entries, self.written = self.written, []
        return {"type": "sync", "entries": entries, "fresh": fresh, "stale": stale}
