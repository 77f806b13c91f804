"""Quirky!, by Martin H. Samuel."""
