"""Which language a person at this computer reads: the flag, else the setting, else the system's."""

import re
from collections.abc import Mapping

from lanplay.system import SYSTEM
from lanplay.text.accents import unaccented
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, either
from lanplay.text.translator import LANGUAGES
from lanplay.text.typed import fold, keyword, quoted

_LOCALE_NAME = re.compile(r"([a-z]{2,3})(?:[-_.@].*)?")
_UNTRANSLATED = ("C", "POSIX")
_BY_OWN_NAME = {unaccented(fold(own)): code for code, own in LANGUAGES.items()}


def choose_language(flag: str | None, setting: str, environ: Mapping[str, str]) -> str:
    """A key of `LANGUAGES`. Raises `LanplayError` if the flag names a language that is not one."""
    if flag is None:
        return read_language(setting) or _system_language(environ)
    if keyword(flag) == "auto":
        return _system_language(environ)
    if code := read_language(flag):
        return code
    known = [f"{code} ({name})" for code, name in LANGUAGES.items()]
    raise LanplayError(
        Phrase(
            "{text} is not a language that lanplay has. Use {languages}.",
            text=quoted(flag),
            languages=either(known),
        )
    )


def read_language(text: str) -> str | None:
    """The code for "de", "DE", "de-DE", "de_AT.UTF-8" or "Deutsch"; None if there is none."""
    name = unaccented(fold(text))
    if locale := _LOCALE_NAME.fullmatch(name):
        name = locale[1]
    return name if name in LANGUAGES else _BY_OWN_NAME.get(name)


def _system_language(environ: Mapping[str, str]) -> str:
    """By gettext's rules: `LANGUAGE` outranks the locale, unless that is set to `C`."""
    locale = environ.get("LC_ALL") or environ.get("LC_MESSAGES") or environ.get("LANG")
    if locale in _UNTRANSLATED:
        return "en"
    named = environ.get("LANGUAGE") or locale
    for name in named.split(":") if named else SYSTEM.desktop_languages(environ):
        if name in _UNTRANSLATED:
            break
        if code := read_language(name):
            return code
    return "en"
