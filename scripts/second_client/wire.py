"""README.md: the encoding, hashes and signatures; and the shape of all that this client reads."""

import hashlib
import re
from collections.abc import Callable
from typing import Any

import msgpack
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

Map = dict[str, Any]
Shape = Callable[[Any], Any]
"""Gives back its value, with any defaults filled in, or raises Broken."""


class Broken(Exception):
    """This client cannot go on."""


def digest(purpose: str, *parts: bytes) -> bytes:
    return hashlib.sha256(b"lanplay " + purpose.encode() + b"\0" + b"".join(parts)).digest()


def public(private: Ed25519PrivateKey) -> bytes:
    return private.public_key().public_bytes_raw()


def verified(key: bytes, signature: bytes, message: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, message)
    except InvalidSignature:
        return False
    return True


def pack(value: object) -> bytes:
    return bytes(msgpack.packb(value))


def unpack(data: bytes, shape: Shape) -> Any:
    try:
        return shape(msgpack.unpackb(data, max_array_len=256, max_map_len=256))
    except (ValueError, msgpack.UnpackException) as error:
        raise Broken("the other side sent what is not valid MessagePack") from error


def such(kind: type, test: Callable[[Any], object] = lambda _: True) -> Shape:
    def shape(value: Any) -> Any:
        if type(value) is not kind or not test(value):
            raise Broken(f"the other side sent {value!r:.60} where it does not belong")
        return value

    return shape


def number(least: int, most: int) -> Shape:
    return such(int, lambda value: least <= value <= most)


def sized(kind: type, least: int, most: int) -> Shape:
    return such(kind, lambda value: least <= len(value) <= most)


def optional(item: Shape) -> tuple[Shape, None]:
    return lambda value: None if value is None else item(value), None


def array(item: Shape, most: int = 256) -> Shape:
    return lambda value: [item(each) for each in sized(list, 0, most)(value)]


def row(*items: Shape) -> Shape:
    exact = sized(list, len(items), len(items))
    return lambda value: [item(each) for item, each in zip(items, exact(value), strict=True)]


def record(**fields: Shape | tuple[Shape, Any]) -> Shape:
    """A field is a shape, or a shape and a default. Unknown fields are dropped."""

    def shape(value: Any) -> Map:
        given, result = such(dict)(value), {}
        for name, field in fields.items():
            item, default = field if isinstance(field, tuple) else (field, None)
            result[name] = item(given.get(name, default))
        return result

    return shape


BOOL, BIN, TEXT = such(bool), such(bytes), such(str)
BIN32, BIN64 = sized(bytes, 32, 32), sized(bytes, 64, 64)
COUNT, INDEX = number(0, 2**53), number(0, 7)
WORD = such(str, re.compile("[a-z0-9-]{1,32}").fullmatch)
SIGNATURES = array(row(INDEX, BIN64), 8)
ENTRIES = array(record(body=BIN, signatures=SIGNATURES), 64)
STATUSES = array(record(body=sized(bytes, 0, 3072), signature=BIN64), 8)

VERSIONS = record(lanplay=COUNT, oldest=COUNT)
WELCOME = record(key=BIN32, certificate=BIN, card=optional(record(playing=BOOL)))
SEAT = record(name=sized(str, 1, 200), key=BIN32, age=optional(number(0, 150)))
ROSTER = record(round=COUNT, game=WORD, rules=COUNT, options=array(WORD, 16), seats=array(SEAT, 8))
OPENING = record(roster=BIN, reveals=array(BIN32, 8), seed=TEXT)
BODY = row(BIN32, TEXT, lambda argument: argument, BIN32)
STATUS = record(
    node=INDEX,
    number=COUNT,
    head=BIN32,
    ask=optional(COUNT),
    answer=optional(record(turn=COUNT, signature=optional(BIN64))),
    leaving=(BOOL, False),
)
MESSAGES = {
    "lobby": record(
        roster=BIN, capacity=number(1, 8), dealing=(BOOL, False), commitments=(array(BIN32, 8), [])
    ),
    "refusal": record(reason=WORD, text=sized(str, 0, 500)),
    "open": record(opening=BIN, signatures=SIGNATURES),
    "sync": record(entries=(ENTRIES, []), fresh=(STATUSES, []), stale=(STATUSES, [])),
    "get": record(head=BIN32, have=array(BIN32, 32)),
    "page": record(head=BIN32, entries=ENTRIES),
    "differs": record(entry=BIN32),
}


def message(value: Any) -> Map:
    """Of a message that this client has no use for, only the type is kept."""
    kind = record(type=TEXT)(value)["type"]
    return {"type": kind, **MESSAGES.get(kind, record())(value)}
