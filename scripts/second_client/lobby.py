"""lobby.md: a guest's side of the deal."""

import secrets

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from . import wire
from .log import GAMES, node_keys
from .wire import Broken, Map


class Guest:
    def __init__(self, private: Ed25519PrivateKey, name: str) -> None:
        self.private, self.key, self.name = private, wire.public(private), name
        self.roster_id = self.secret = self.opening = b""
        self.keys: list[bytes] = []
        self.dealing = False
        self.commitments: list[bytes] = []
        self.revealed_round = -1
        self.signatures: dict[int, bytes] = {}

    @property
    def dealt(self) -> bool:
        return bool(self.opening) and len(self.signatures) == len(self.keys)

    def _commitment(self, key: bytes, secret: bytes) -> bytes:
        return wire.digest("commitment", self.roster_id, key, secret)

    def state(self) -> Map:
        """The message that says all that this guest has to say."""
        if self.opening:
            signatures = sorted(self.signatures.items())
            return {"type": "open", "opening": self.opening, "signatures": signatures}
        sit: Map = {"type": "sit", "people": [{"name": self.name}]}
        if self.dealing:
            sit |= {"roster": self.roster_id, "commitment": self._commitment(self.key, self.secret)}
        if self.commitments:
            sit["reveal"] = self.secret
        return sit

    def receive(self, message: Map) -> None:
        if message["type"] == "refusal":
            raise Broken(f"the host refuses: {message['text']!r}")
        if message["type"] == "lobby" and not self.opening:
            self._on_lobby(message)
        elif message["type"] == "open":
            self._on_open(message)

    def _on_lobby(self, lobby: Map) -> None:
        roster = wire.unpack(lobby["roster"], wire.ROSTER)
        if roster["round"] <= self.revealed_round:
            return
        game = GAMES.get(roster["game"])
        if not game or roster["rules"] != 1 or not set(roster["options"]) <= set(game.OPTIONS):
            raise Broken("this client must update: it lacks the table's game, rules or options")
        if (roster_id := wire.digest("roster", lobby["roster"])) != self.roster_id:
            self.roster_id, self.keys = roster_id, node_keys(roster)
            self.secret, self.commitments = secrets.token_bytes(32), []
        self.dealing = lobby["dealing"] and self.key in self.keys
        if self.dealing and len(roster["seats"]) not in game.SEATS:
            raise Broken("the game cannot be played with that many seats")
        if self.dealing and len(lobby["commitments"]) == len(self.keys):
            own = lobby["commitments"][self.keys.index(self.key)]
            if own == self._commitment(self.key, self.secret):
                self.commitments, self.revealed_round = lobby["commitments"], roster["round"]

    def _on_open(self, message: Map) -> None:
        opening = wire.unpack(message["opening"], wire.OPENING)
        reveals = opening["reveals"]
        if (
            not self.commitments
            or wire.digest("roster", opening["roster"]) != self.roster_id
            or len(reveals) != len(self.keys)
            or list(map(self._commitment, self.keys, reveals)) != self.commitments
            or opening["seed"] != wire.digest("seed", self.roster_id, *reveals).hex()
            or self.opening not in (b"", message["opening"])
        ):
            raise Broken("the opening is not the one that was agreed")
        opening_id = wire.digest("opening", message["opening"])
        for node, signature in message["signatures"]:
            if node >= len(self.keys) or not wire.verified(self.keys[node], signature, opening_id):
                raise Broken("a signature of the opening is false")
            self.signatures[node] = signature
        self.opening = message["opening"]
        self.signatures[self.keys.index(self.key)] = self.private.sign(opening_id)
