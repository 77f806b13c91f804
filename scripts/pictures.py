"""Renders lanplay's screens to pictures, through a terminal emulator.

    python scripts/pictures.py docs                  the pictures in docs/pictures
    python scripts/pictures.py screens FOLDER        every screen, in every theme, at two sizes

Needs the `test` and `scripts` extras, and the DejaVu fonts.
"""

import argparse
import os
import sys
import tempfile
from functools import cache
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from lanplay.store.settings import Settings, save_settings  # noqa: E402
from lanplay.ui.canvas import Canvas  # noqa: E402
from lanplay.ui.full.terminal import encode_row  # noqa: E402
from tests.ui.sandbox import Window  # noqa: E402
from tests.ui.scenes import SCENES  # noqa: E402

THEMES = {
    "true-colour": Settings(colours="true-colour"),
    "256": Settings(colours="256"),
    "light": Settings(colours="256", background="light"),
    "colour-blind": Settings(colours="colour-blind"),
    "16": Settings(colours="16"),
    "no-colour": Settings(colours="none"),
    "ascii": Settings(colours="256", shapes="ascii"),
}
CELL = (9, 18)
XTERM = dict(
    zip(
        ["black", "red", "green", "brown", "blue", "magenta", "cyan", "white"],
        zip(
            ["000000", "cd0000", "00cd00", "cdcd00", "0000ee", "cd00cd", "00cdcd", "e5e5e5"],
            ["7f7f7f", "ff0000", "00ff00", "ffff00", "5c5cff", "ff00ff", "00ffff", "ffffff"],
            strict=True,
        ),
        strict=True,
    )
)


@cache
def font(bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 15)


def rgb(colour: str, default: str) -> str:
    name = colour.replace("bfight", "bright")  # pyte's spelling of one bright background
    shades = XTERM.get(name.removeprefix("bright"))
    return "#" + (shades["bright" in name] if shades else default if name == "default" else name)


@cache
def cell_picture(cell: pyte.screens.Char) -> Image.Image:
    ink, ground = rgb(cell.fg, "d0d0d0"), rgb(cell.bg, "101010")
    if cell.reverse:
        ink, ground = ground, ink
    picture = Image.new("RGB", CELL, ground)
    draw = ImageDraw.Draw(picture)
    if cell.data == "▄":  # terminals draw blocks themselves, edge to edge
        draw.rectangle((0, CELL[1] // 2, *CELL), ink)
    else:
        draw.text((0, 0), cell.data, ink, font(cell.bold))
    if cell.underscore:
        draw.line((0, CELL[1] - 2, CELL[0], CELL[1] - 2), ink)
    return picture


def photograph(screen: pyte.Screen) -> Image.Image:
    picture = Image.new("RGB", (screen.columns * CELL[0], screen.lines * CELL[1]))
    for y in range(screen.lines):
        for x in range(screen.columns):
            picture.paste(cell_picture(screen.buffer[y][x]), (x * CELL[0], y * CELL[1]))
    return picture


def develop(canvas: Canvas) -> Image.Image:
    screen = pyte.Screen(canvas.columns, canvas.rows)
    rows = enumerate(zip(canvas.letters, canvas.styles, strict=True))
    painted = "".join(encode_row(y, letters, styles, canvas.look) for y, (letters, styles) in rows)
    pyte.Stream(screen).feed(f"\x1b[?7l{painted}")
    return photograph(screen)


def side_by_side(pictures: list[Image.Image], across: int) -> Image.Image:
    wide, high = (max(picture.size[axis] for picture in pictures) + 8 for axis in (0, 1))
    down = -(-len(pictures) // across)
    sheet = Image.new("RGB", (wide * across - 8, high * down - 8), "white")
    for at, picture in enumerate(pictures):
        sheet.paste(picture, (at % across * wide, at // across * high))
    return sheet


def shoot(scene: str, theme: str, size: tuple[int, int]) -> Image.Image:
    with tempfile.TemporaryDirectory() as home:
        save_settings(Path(home), THEMES[theme])
        window = Window(Path(home), size)
        SCENES[scene](window)
        picture = develop(window.canvas())
        window.close()
    return picture


def screens(folder: Path, scenes: list[str], themes: list[str]) -> None:
    """Contact sheets, each of about the same size."""
    folder.mkdir(parents=True, exist_ok=True)
    for theme in themes:
        for size, across, each in (((80, 24), 3, 12), ((160, 48), 2, 4)):
            pictures = [shoot(scene, theme, size) for scene in scenes]
            for sheet, at in enumerate(range(0, len(pictures), each), 1):
                name = f"{theme}-{size[0]}x{size[1]}-{sheet}.png"
                side_by_side(pictures[at : at + each], across).save(folder / name)


def main() -> None:
    parser = argparse.ArgumentParser(description="Renders lanplay's screens to pictures.")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("docs")
    every = commands.add_parser("screens")
    every.add_argument("folder", type=Path)
    every.add_argument("--scenes", nargs="+", choices=SCENES, default=list(SCENES))
    every.add_argument("--themes", nargs="+", choices=THEMES, default=list(THEMES))
    arguments = parser.parse_args()
    os.environ.pop("NO_COLOR", None)
    os.environ["TERM"] = "xterm-256color"
    if arguments.command == "screens":
        screens(arguments.folder, arguments.scenes, arguments.themes)


if __name__ == "__main__":
    main()
