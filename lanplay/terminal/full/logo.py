"""The name, on tiles."""

from itertools import cycle

from lanplay.terminal.canvas import Picture, from_pixels
from lanplay.terminal.theme import HUES

_LOGO = """
    .##.. ..... ..... ..... .##.. ..... .....
    ..#.. .###. ####. ####. ..#.. .###. #...#
    ..#.. ....# #...# #...# ..#.. ....# #...#
    ..#.. .#### #...# #...# ..#.. .#### #...#
    ..#.. #...# #...# ####. ..#.. #...# .####
    .###. .#### #...# #.... .###. .#### ....#
    ..... ..... ..... #.... ..... ..... .###.
"""


def logo() -> Picture:
    """Each letter on a tile of its own."""
    blank = " ".join(["....."] * len("lanplay"))
    pixels = []
    for row in (blank, blank, *_LOGO.strip().splitlines(), blank):
        line: list[str] = []
        for letter, hue in zip(row.split(), cycle(HUES)):
            line += *(hue if dot == "#" else "face" for dot in f".{letter}."), "page"
        pixels.append(line)
    return from_pixels(pixels)
