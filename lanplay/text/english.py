"""English grammar, for what is not yet a phrase."""

from collections.abc import Sequence


def listed(words: Sequence[str], last: str = "and") -> str:
    """As in "Ann, Bob and Cy"."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def either(words: Sequence[str]) -> str:
    return listed(words, "or")


def counted(number: int, noun: str) -> str:
    """As in "1 tile" and "2 tiles"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def with_article(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"
