"""From opening a table to the signed deal: the host, a guest, and the signing."""
