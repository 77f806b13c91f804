"""A table in play. Every player's node runs the same."""
