"""From what a player typed or picked to the one node to call, or to why there is none."""

import socket
from collections.abc import Collection, Sequence

import trio

from lanplay.engine.catalogue import Catalogue
from lanplay.net.addresses import Interfaces, looks_like_address, read_address
from lanplay.net.mdns import Discovery
from lanplay.net.probing import Prober, ProbeResult, probe
from lanplay.node.api import Nearby
from lanplay.table.opening import find_game
from lanplay.text.english import listed
from lanplay.text.errors import LanplayError
from lanplay.text.names import shorten
from lanplay.text.typed import fold, quoted

LOOK_SECONDS = 5
_OTHERS_SECONDS = 0.3
"""How long a second table has to show itself before the first is taken for the only one."""


def nearby(prober: Prober, catalogue: Catalogue) -> dict[Nearby, ProbeResult]:
    """One row for each table that is open or in play, with the node to call."""
    tables: dict[bytes, tuple[str, ProbeResult]] = {}
    for announcement, answer in prober.answers.values():
        table = answer.table or announcement.table
        _, known = tables.get(table, ("", None))
        # While the deal is made, only the host's card says that the lobby is still open.
        if known is None or (answer.card is not None and not answer.card.playing):
            tables[table] = announcement.name, answer
    return {
        _row(table, name, answer, catalogue): answer
        for table, (name, answer) in tables.items()
        if answer.card is None or not answer.card.finished
    }


def _row(table: bytes, name: str, answer: ProbeResult, catalogue: Catalogue) -> Nearby:
    card = answer.card
    if card is None:
        newer = answer.problem is not None and answer.problem.newer
        problem = "newer lanplay: update to join" if newer else "older lanplay: they must update"
        return Nearby(table, name, "", "", (), 0, False, False, answer.address, problem)
    title, trouble = card.game, None
    try:
        title = find_game(catalogue, card.game, card.rules, card.options).title
    except LanplayError:
        trouble = "another version of this game"
    players = tuple(map(shorten, card.players))
    return Nearby(
        table,
        shorten(card.name),
        card.game,
        title,
        players,
        card.seats,
        card.private,
        card.playing,
        answer.address,
        trouble,
    )


async def resolve(text: str) -> list[str]:
    """The `IP:PORT`s that a typed address stands for."""
    host, port = read_address(text)
    try:
        with trio.fail_after(LOOK_SECONDS):
            found = await trio.socket.getaddrinfo(host, port, socket.AF_INET, socket.SOCK_STREAM)
    except (OSError, UnicodeError, trio.TooSlowError):
        raise LanplayError(
            f"No computer is called {quoted(host)}. Use the address on the host's screen."
        ) from None
    return [f"{address[0]}:{port}" for *_, address in found]


async def find_table(
    discovery: Discovery,
    catalogue: Catalogue,
    table: str | bytes | None,
    seats: int,
    ours: Collection[bytes] = (),
) -> ProbeResult:
    """A node of the table meant, for this many people; with none, to watch.

    The tables that are `ours` have a seat for these people already, however full they are.
    """
    if isinstance(table, str) and looks_like_address(table):
        answer = await _at_address(discovery.interfaces, table)
    else:
        answer = await _by_name(discovery, catalogue, table, seats, ours)
    if answer.problem is not None:
        raise answer.problem
    if answer.card is not None:
        find_game(catalogue, answer.card.game, answer.card.rules, answer.card.options)
    return answer


async def _at_address(interfaces: Interfaces, text: str) -> ProbeResult:
    addresses = await resolve(text)
    with trio.move_on_after(LOOK_SECONDS):
        while True:
            if answer := await probe(interfaces, addresses):
                return answer
            await trio.sleep(0.2)
    raise LanplayError(
        f"No table answered at {addresses[0]} in {LOOK_SECONDS} seconds. Check the address on the "
        "host's screen, and that the host's firewall lets lanplay in; or run `lanplay doctor`."
    )


async def _by_name(
    discovery: Discovery,
    catalogue: Catalogue,
    table: str | bytes | None,
    seats: int,
    ours: Collection[bytes],
) -> ProbeResult:
    prober = Prober(discovery, lambda: None, table if isinstance(table, str) else "")
    matching: dict[Nearby, ProbeResult] = {}
    async with trio.open_nursery() as nursery:
        nursery.start_soon(prober.run)
        await discovery.ready.wait()
        with trio.move_on_after(LOOK_SECONDS):
            first_seen = None
            while True:
                matching = {r: a for r, a in nearby(prober, catalogue).items() if _is(r, table)}
                # With no name given, a table that is full or in play is not worth stopping for.
                if any(
                    table is not None or row.id in ours or _suits(row, seats) for row in matching
                ):
                    first_seen = first_seen or trio.current_time()
                    if (
                        isinstance(table, bytes)
                        or trio.current_time() > first_seen + _OTHERS_SECONDS
                    ):
                        break
                await trio.sleep(0.02)
        nursery.cancel_scope.cancel()
    rows = (
        [row for row in matching if row.id in ours and not row.playing]
        or [row for row in matching if _suits(row, seats)]
        or [row for row in matching if row.id in ours]
        or list(matching)
    )
    if len(rows) == 1:
        return matching[rows[0]]
    if not rows:
        raise _none_found(table, list(nearby(prober, catalogue)))
    raise _several_found(table, rows, seats)


def _is(row: Nearby, table: str | bytes | None) -> bool:
    return fold(row.name) == fold(table) if isinstance(table, str) else table in (None, row.id)


def _suits(row: Nearby, seats: int) -> bool:
    has_room = not row.playing and len(row.players) + seats <= row.seats
    return row.problem is None and (not seats or has_room)


def _none_found(table: str | bytes | None, others: Sequence[Nearby]) -> LanplayError:
    called = f" called {quoted(table)}" if isinstance(table, str) else ""
    opening = f"No table{called} answered in {LOOK_SECONDS} seconds."
    if others:
        names = listed([quoted(row.name) for row in others[:8]])
        return LanplayError(f"{opening} These are nearby: {names}. `lanplay tables` tells more.")
    return LanplayError(
        f"{opening} Is everyone on the same Wi-Fi? The host's screen shows an address: "
        "try `lanplay join ADDRESS:PORT`, or run `lanplay doctor`."
    )


def _several_found(table: str | bytes | None, rows: Sequence[Nearby], seats: int) -> LanplayError:
    choices = "; ".join(f"{row.name} ({listed(row.players)}) at {row.address}" for row in rows[:8])
    if not any(_suits(row, seats) for row in rows):
        return LanplayError(f"No table has a free seat: {choices}. `lanplay watch` follows one.")
    if isinstance(table, str):
        return LanplayError(
            f"{len(rows)} tables are called {quoted(table)}: {choices}. Choose one by its address."
        )
    return LanplayError(
        f"There are {len(rows)} tables: {choices}. Give the name of the one you want."
    )
