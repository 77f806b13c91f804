"""The language of one command. It is needed before the words are parsed, to say what is wrong."""

import os
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from lanplay.store.home import find_home
from lanplay.store.settings import load_settings
from lanplay.text.errors import LanplayError
from lanplay.text.languages import choose_language
from lanplay.text.translator import Translator


def choose_translator(words: Sequence[str]) -> Translator:
    """English with `--json`, which is for programs; otherwise as `choose_language` has it."""
    words = [*takewhile(lambda word: word != "--", words)]
    flag = None
    for word, following in zip(words, [*words[1:], None], strict=False):
        name, equals, value = word.partition("=")
        if name == "--json":
            return Translator()
        if name == "--lang":
            flag = value if equals else following
    if flag is not None:
        with suppress(LanplayError):  # the parser refuses it, in the language chosen below
            return Translator(choose_language(flag, "auto", os.environ))
    return Translator(choose_language(None, load_settings(find_home()).language, os.environ))
