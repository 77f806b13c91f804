"""Renders lanplay's screens to pictures, through a terminal emulator.

    python scripts/pictures.py docs                  the pictures in docs/pictures
    python scripts/pictures.py screens FOLDER        every screen, in every theme, at two sizes

Needs the `test` and `scripts` extras, and the DejaVu fonts.
"""

# ruff: noqa: E402

import argparse
import os
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from lanplay.engine.game import Setup
from lanplay.engine.record import Record, RecordLine
from lanplay.engine.replay import replay
from lanplay.games import GAMES
from lanplay.store.choices import Settings
from lanplay.store.settings import save_settings
from lanplay.terminal.canvas import Canvas
from lanplay.terminal.full.driver import encode_row
from lanplay.terminal.full.with_board import ScreenWithBoard
from lanplay.terminal.spans import paragraph
from tests.terminal.sandbox import Window
from tests.terminal.scenes import SCENES
from tests.terminal.terminal import Terminal

THEMES = {
    "true-colour": Settings(colours="true-colour"),
    "256": Settings(colours="256"),
    "light": Settings(colours="256", background="light"),
    "colour-blind": Settings(colours="colour-blind"),
    "16": Settings(colours="16"),
    "no-colour": Settings(colours="none"),
    "ascii": Settings(colours="256", shapes="ascii"),
}
# The seed, the turns played first, and the keys that follow a hint.
IN_PLAY = {"qwirkle": (1, 2, "\x7f\x7f1"), "quirky": (3, 11, "\x1b[5~")}
# A position, and a move in it.
EXAMPLES = {
    "qwirkle-line": ("ro@0,0 rs@1,0", "rd@2,0 rt@-1,0"),
    "qwirkle-two-lines": ("go@0,0 gs@1,0 gd@2,0 bo@0,1", "bs@1,1 bd@2,1"),
    "qwirkle-six": ("rc@0,0 oc@1,0 yc@2,0 gc@3,0 bc@4,0 ps@5,1", "pc@5,0"),
    "quirky-triangles": ("red@a1 red@c1 red@e3 yellow@d2 green@b2", "red@c3"),
    "quirky-stack": ("red@d2 red@d3 yellow@c2 green@e1", "red@c2"),
    "quirky-black": ("yellow@c1 yellow@e1 yellow@e3 red@e3 red@b2", "black e3"),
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
    painted = "".join(encode_row(y, letters, styles, canvas.theme) for y, (letters, styles) in rows)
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


def game_in_play(game: str, seed: int, turns: int, keys: str) -> Image.Image:
    """The real program, part of the way through a game against two bots."""
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(LANPLAY_HOME=home, LANPLAY_INTERFACE="127.0.0.1")
        table = f"play {game} --name Ann --bots greedy,easy --seed {seed} --pace 0 --plain"
        command = [sys.executable, "-m", "lanplay", *table.split()]
        subprocess.run(command, input=b"hint\ndone\n" * turns, capture_output=True, check=True)
        with Terminal("resume", size=(150, 50), COLORTERM="truecolor") as terminal:
            terminal.wait("YOUR TURN")
            terminal.send("h")
            terminal.wait("Hint: ")
            terminal.send(keys)
            terminal.wait("Put the|Press Enter, or")
            return photograph(terminal.screen)


def example(name: str, board: str, move: str) -> Image.Image:
    """A move as the engine judges it and the screen draws it, over the program's own words."""
    played = replay(
        Record(GAMES.game(name), ("Ann", "Bob"), Setup(2, board=board), (RecordLine(0, move),))
    )
    with tempfile.TemporaryDirectory() as home:
        save_settings(Path(home), THEMES["true-colour"])
        window = Window(Path(home), replay=played)
        window.press("end")
        window.close()
    screen, theme = window.context.pages[0], window.context.theme
    assert isinstance(screen, ScreenWithBoard)
    canvas = Canvas(92, 36, theme)
    screen.game.screen(screen).paint_board(canvas.area().part(0, 0, ground="on:table"))
    drawn = [
        (x, y)
        for y, row in enumerate(canvas.styles)
        for x, style in enumerate(row)
        if style.split() not in (["on:table"], ["on:table", "grid"])
    ]
    (left, right), (top, foot) = ((min(axis), max(axis) + 1) for axis in zip(*drawn, strict=True))
    columns, rows = max(right - left + 4, 72), range(max(top - 1, 0), min(foot + 1, canvas.rows))
    left = (left + right - columns) // 2
    caption = paragraph(str(screen.view.latest[0]), columns - 2)
    cropped = Canvas(columns, len(rows) + len(caption), theme)
    kept = slice(left, left + columns)
    cropped.area().stamp(0, 0, [(canvas.letters[y][kept], canvas.styles[y][kept]) for y in rows])
    cropped.area().lines(1, len(rows), caption)
    return develop(cropped)


def docs() -> None:
    folder = ROOT / "docs" / "pictures"
    folder.mkdir(parents=True, exist_ok=True)
    pictures = {name: game_in_play(name, *how) for name, how in IN_PLAY.items()}
    pictures |= {name: example(name.split("-")[0], *how) for name, how in EXAMPLES.items()}
    themes = ("colour-blind", "light", "no-colour", "ascii")
    pictures["themes"] = side_by_side([shoot("qwirkle", theme, (80, 24)) for theme in themes], 2)
    for name, picture in pictures.items():
        picture.quantize(dither=Image.Dither.NONE).save(folder / f"{name}.png", optimize=True)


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
    else:
        docs()


if __name__ == "__main__":
    main()
