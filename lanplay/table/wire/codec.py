"""msgpack in and out, with every size bounded before anything is built."""

from typing import Any, TypeVar

import msgpack
import msgspec

PROTOCOL = 1
FRAME_BYTES = 65_536
_MOST_ITEMS = 256

T = TypeVar("T")


class BadMessage(Exception):
    """A peer erred. The text is ours, and says what was wrong."""


def pack(value: object) -> bytes:
    packed: bytes = msgpack.packb(msgspec.to_builtins(value, builtin_types=(bytes,)))
    return packed


def load(data: bytes) -> Any:
    """The plain values in `data`. They may be deeply nested, so never `repr` them."""
    if len(data) > FRAME_BYTES:
        raise BadMessage("a message is longer than 64 kB")
    try:
        return msgpack.unpackb(
            data, max_array_len=_MOST_ITEMS, max_map_len=_MOST_ITEMS, max_ext_len=0
        )
    except (ValueError, OverflowError, msgpack.UnpackException):
        raise BadMessage("a message is not valid msgpack") from None


def shape(value: Any, kind: type[T]) -> T:
    """The loaded value as a `kind`. Unknown fields are ignored."""
    try:
        return msgspec.convert(value, kind, builtin_types=(bytes,))
    except msgspec.ValidationError:
        raise BadMessage(f"a message is not a valid {kind.__name__.lower()}") from None


def unpack(data: bytes, kind: type[T]) -> T:
    return shape(load(data), kind)
