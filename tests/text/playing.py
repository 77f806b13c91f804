"""A game in plain mode, in one language."""

import re

from lanplay.text.phrase import Phrase
from lanplay.text.translator import Translator
from tests.processes import run

NOT_UNDERSTOOD = Phrase('{line} means nothing here. Say "help" for what does.', line="\0")


def play(code, game, *lines):
    """What is said. Fails if a line is not understood, or if any English shows."""
    flags = ("--plain", "--pace", 0, "--seed", 1, "--name", "Ola", "--lang", code)
    done = run("play", game, *flags, stdin="".join(f"{line}\n" for line in lines).encode())
    assert (done.returncode, done.stderr) == (0, "")
    assert max(Translator(code)(NOT_UNDERSTOOD).split("\0"), key=len) not in done.stdout
    assert not re.findall(r"\b(?:the|you|your|and|say|with)\b", done.stdout.lower())
    return done.stdout
