"""How things look on this terminal: a palette for each colour depth, and what may be drawn.

A *style* is words, such as `"red on:face bold"`: a colour's role, `on:` and the role behind it,
and any of `bold`, `underline` and `reverse`. A later word overrules an earlier one.
"""

import re
from collections.abc import Mapping

from lanplay.store.choices import Settings
from lanplay.system import SYSTEM
from lanplay.text.colours import LETTERS
from lanplay.text.translator import Translator

HUES = ("red", "orange", "yellow", "green", "blue", "purple")

# Automatic reduction turns green and blue into one cyan, so each depth has its own six.
_TRUE_HUES = ("dd3344", "ee9933", "ffff00", "66ffcc", "22bbee", "9944ff")
_256_HUES = (196, 208, 226, 85, 75, 165)
_COLOUR_BLIND_HUES = (196, 214, 229, 36, 153, 135)
_16_HUES = (91, 33, 93, 32, 94, 95)

# Each role on a dark and on a light background, out of 256 colours, and then its code out of 16.
# With 16 the page is the terminal's own, so nothing on it may depend on whether that is dark.
_ROLES = {
    "page": (234, 231, None),
    "panel": (236, 254, None),
    "text": (253, 234, None),
    "dim": (247, 241, None),
    "accent": (117, 25, 36),
    "good": (114, 22, 32),
    "bad": (210, 124, 31),
    "warn": (222, 94, 35),
    "table": (238, 251, 90),
    "grid": (245, 242, 37),
    "spot": (252, 231, 37),
    "fresh": (252, 231, 97),
    # Pieces are black on every background, so that the six hues are always seen against one colour.
    "face": (16, 16, 30),
    "white": (231, 231, 97),
    "gold": (220, 220, 93),
}
_ATTRIBUTES = {"bold": "1", "underline": "4", "reverse": "7"}
_BADGES = ("gold", "spot", "good")
_MODERN_TERMINALS = ("256", "direct", "kitty", "alacritty", "foot", "ghostty", "wezterm")
_OLD_TERMINALS = ("linux", "screen.linux", "vt1", "vt2", "vt3", "vt5", "ansi", "cons25")


class Theme:
    """The player's settings, with each "auto" decided for this terminal, and their language."""

    def __init__(
        self, settings: Settings, environ: Mapping[str, str], encoding: str, say: Translator
    ) -> None:
        self.say = say
        self.depth = _depth(settings.colours, environ)
        self.colour = self.depth != "none"
        self.ascii = settings.shapes == "ascii" or (
            settings.shapes == "auto" and not _shows_symbols(environ, encoding)
        )
        self.rich = self.depth in ("true-colour", "256")
        """There are enough colours to tell things by shade alone."""
        self.pixels = self.rich and not self.ascii
        """Pictures can be drawn in half blocks."""
        colour_blind = settings.colours == "colour-blind"
        # A multiplexer may reduce colours for a terminal that cannot be seen from here.
        doubtful = colour_blind or not self.pixels or _is_multiplexed(environ)
        self.letters = (
            not self.colour or settings.letters == "on" or (settings.letters == "auto" and doubtful)
        )
        self.letter_of = {hue: say(letter) for hue, letter in LETTERS.items()}
        self.celebrations = settings.celebrations == "on"
        self.bell = settings.bell == "on"
        self.light = settings.background == "light" or (
            settings.background == "auto" and environ.get("COLORFGBG", "").endswith((";7", ";15"))
        )
        self._colours = self._palette(colour_blind)
        self._codes: dict[str, str] = {}

    def _palette(self, colour_blind: bool) -> dict[str, tuple[str, str]]:
        """Each role's SGR parameters, as ink and as background."""
        if not self.rich:
            codes = {role: shades[2] for role, shades in _ROLES.items()}
            codes.update(zip(HUES, _16_HUES, strict=True))
            return {role: (str(n), str(n + 10)) for role, n in codes.items() if n and self.colour}
        numbers = {role: light if self.light else dark for role, (dark, light, _) in _ROLES.items()}
        numbers.update(zip(HUES, _COLOUR_BLIND_HUES if colour_blind else _256_HUES, strict=True))
        tails = {role: f"8;5;{number}" for role, number in numbers.items()}
        if self.depth == "true-colour" and not colour_blind:
            for role, rgb in zip(HUES, _TRUE_HUES, strict=True):
                tails[role] = "8;2;" + ";".join(map(str, bytes.fromhex(rgb)))
        return {role: (f"3{tail}", f"4{tail}") for role, tail in tails.items()}

    def code(self, style: str) -> str:
        """The escape sequence that selects this style."""
        if style not in self._codes:
            ink, ground, parts = "text", "page", ["0"]
            for word in style.split():
                if word in _ATTRIBUTES:
                    parts.append(_ATTRIBUTES[word])
                elif word.startswith("on:"):
                    ground = word[3:]
                else:
                    ink = word
            if not self.colour and ground in _BADGES:
                parts.append(_ATTRIBUTES["reverse"])
            if not self.rich and ink not in self._colours:
                ink = "white" if ground == "table" else ink
            parts += [
                self._colours[role][side]
                for side, role in enumerate((ink, ground))
                if role in self._colours
            ]
            self._codes[style] = f"\x1b[{';'.join(parts)}m"
        return self._codes[style]


def _depth(chosen: str, environ: Mapping[str, str]) -> str:
    if chosen not in ("auto", "colour-blind"):
        return chosen
    term = environ.get("TERM", "")
    if environ.get("NO_COLOR") or re.match("vt[0-9]", term) or term.endswith(("-m", "-mono")):
        return "none"
    if not SYSTEM.terminals_vary:
        return "true-colour"
    modern = any(word in term for word in _MODERN_TERMINALS)
    # COLORTERM is inherited by whatever runs inside the terminal that set it.
    claimed = environ.get("COLORTERM") in ("truecolor", "24bit") and (modern or "xterm" in term)
    if claimed and not _is_multiplexed(environ) and environ.get("TERM_PROGRAM") != "Apple_Terminal":
        return "true-colour"
    return "256" if modern else "16"


def _is_multiplexed(environ: Mapping[str, str]) -> bool:
    named = any(environ.get(name) for name in ("STY", "TMUX", "ZELLIJ"))
    return named or environ.get("TERM", "").startswith(("screen", "tmux", "dvtm"))


def _shows_symbols(environ: Mapping[str, str], encoding: str) -> bool:
    """Python writes UTF-8 in the C locale too, so the locale itself is asked."""
    if "utf" not in encoding.lower() or environ.get("TERM", "").startswith(_OLD_TERMINALS):
        return False
    if not SYSTEM.terminals_vary:
        return True
    # This LC_CTYPE may be no one's choice: Python sets it where it finds the C locale.
    ctype = environ.get("LC_CTYPE", "").replace("C.UTF-8", "")
    locale = (environ.get("LC_ALL") or ctype or environ.get("LANG", "")).lower()
    if not locale:
        return not _is_multiplexed(environ)
    is_utf8 = "utf" in locale or ("." not in locale and locale not in ("c", "posix"))
    # In East Asian locales, many terminals draw these shapes two columns wide.
    return is_utf8 and not locale.startswith(("ja", "ko", "zh"))
