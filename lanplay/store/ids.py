"""The short name of a saved game. Screens use it, so this module imports nothing."""


def game_id(table: bytes) -> str:
    """The same on every node, and for good: the first 8 hex digits of the table's id."""
    return table[:4].hex()
