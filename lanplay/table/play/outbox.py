"""Entries that are new to this node, its own and others' alike, on their way to disk and peers."""

from lanplay.table.context import TableContext
from lanplay.table.wire.messages import SignedEntry


class Outbox:
    def __init__(self, context: TableContext) -> None:
        self._context = context
        self._unsent: list[tuple[SignedEntry, bytes | None]] = []

    def add(self, signed: SignedEntry, source: bytes | None = None) -> None:
        """Saves an entry, and keeps it for the next broadcast. `source` is who sent it here."""
        self._context.out.entries.append(signed)
        self._unsent.append((signed, source))

    def take_all(self) -> list[tuple[SignedEntry, bytes | None]]:
        unsent, self._unsent = self._unsent, []
        return unsent
