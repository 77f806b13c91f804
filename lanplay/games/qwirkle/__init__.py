"""Qwirkle, by Susan McKinley Ross."""
