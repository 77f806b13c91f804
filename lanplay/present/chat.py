"""Messages at a table. The ready-made ones reach each reader in their own language."""

from lanplay.present.views import ChatLine
from lanplay.text.phrase import Phrase, verbatim
from lanplay.text.translator import recognised

READY_MADE = (Phrase("Well played!"), Phrase("Oops!"), Phrase("One moment"), Phrase("Good game"))
"""For those who cannot type yet, who play by mouse alone, or who share no language."""


def as_heard(text: str) -> Phrase:
    """The wire carries only the sender's text, which is what a 1.0.0 and `--json` show."""
    return recognised(text, READY_MADE) or verbatim(text)


def speaker(said: ChatLine) -> Phrase:
    return Phrase("{name} (watching)", name=said.name) if said.watching else verbatim(said.name)
