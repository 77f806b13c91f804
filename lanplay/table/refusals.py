"""Turning a caller away, and being turned away.

A `Refusal` carries a reason and the facts behind it, and its receiver makes the sentence, so that
each player reads it in their own language. The sender makes the same sentence in English, as
`text`, for a client that does not know the reason or that is not given the facts.
"""

from typing import TypedDict, Unpack

from msgspec import UNSET
from msgspec.structs import replace

from lanplay.table.context import TableContext
from lanplay.table.wire.messages import Refusal
from lanplay.text.errors import LanplayError
from lanplay.text.names import check_free, read_name
from lanplay.text.phrase import Phrase, joined, plural, verbatim
from lanplay.text.typed import clean

_WITHOUT_FACTS = {
    "started": Phrase(
        "That game has already started. Follow it with `lanplay watch`, "
        "or, if you were playing, go back to it with `lanplay resume`."
    ),
    "closed": Phrase("The host left before the game started."),
    "private": Phrase("The host has made the table private. Ask for its code, and watch again."),
    "freed": Phrase("The host freed your seat."),
    "taken": Phrase(
        "While you were away, someone with your name took your seat. Join with another name."
    ),
    "update": Phrase("That table's game needs a newer lanplay. Update yours to play it."),
    "cheated": Phrase("Your lanplay did not shuffle fairly. Install it afresh, and join again."),
}


class _Facts(TypedDict, total=False):
    limit: int
    free: int
    wanted: int
    name: str


def turn_away(context: TableContext, peer: bytes, reason: str, **facts: Unpack[_Facts]) -> None:
    refusal = Refusal(reason, "", **facts)
    context.send([peer], replace(refusal, text=str(explain(refusal))))
    context.drop(peer)


def explain(refusal: Refusal) -> Phrase:
    """Why this node was turned away."""
    return _from_facts(refusal) or verbatim(clean(refusal.text))


def no_room(capacity: int, free: int, wanted: int) -> Phrase:
    if free == 0:
        return plural(
            "The table is full: all {n} seats are taken.",
            "The table is full: all {n} seats are taken.",
            capacity,
        )
    return plural(
        "The table has only {n} seat free, not {wanted}.",
        "The table has only {n} seats free, not {wanted}.",
        free,
        wanted=wanted,
    )


def _from_facts(refusal: Refusal) -> Phrase | None:
    match refusal:
        case Refusal(reason="full", limit=int(limit), free=int(free), wanted=int(wanted)):
            advice = Phrase("You can still follow it with `lanplay watch`.")
            return joined([no_room(limit, free, wanted), advice])
        case Refusal(reason="name") if refusal.name is not UNSET:
            return _fault_in(refusal.name)
        case Refusal(reason="crowded", limit=int(limit)):
            return plural(
                "That player's lanplay has {n} watcher already. Try later.",
                "That player's lanplay has {n} watchers already. Try later.",
                limit,
            )
        case Refusal(reason="crowded-address", limit=int(limit)):
            return plural(
                "{n} watches from your address already. Close one first.",
                "{n} watch from your address already. Close one first.",
                limit,
            )
    return _WITHOUT_FACTS.get(refusal.reason)


def _fault_in(refused: str) -> Phrase | None:
    """A name that was refused is either no fit name, which anyone can see, or is taken."""
    try:
        name = read_name(refused)
        check_free(name, taken=[name])
    except LanplayError as error:
        return error.phrase
    return None
