"""Prints what a player reads in one language, so that a translation can be checked in its place.

    python scripts/read_back.py fr screens    every screen of the terminal, at 80 by 24
    python scripts/read_back.py fr plain      a game of each kind in plain mode, and its review

For the page, see `page_pictures.py --lang`.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from lanplay.games import GAMES
from lanplay.text.translator import LANGUAGES, Translator
from tests.terminal.sandbox import Window
from tests.terminal.scenes import SCENES

LOOKING = ["help", "rules", "hand", "board", "lines", "all rows", "bag", "unseen", "score", "last"]
SAID = [*["hint", "done"] * 6, *LOOKING, *["hint", "done"] * 40, "review", "quit"]


def screens(language: str) -> None:
    os.environ.update(TERM="xterm", LC_ALL="C.UTF-8")
    for name, scene in SCENES.items():
        with tempfile.TemporaryDirectory() as home:
            window = Window(Path(home), say=Translator(language))
            scene(window)
            print(f"== {name}", *filter(None, window.text.split("\n")), "", sep="\n")
            window.close()


def plain(language: str) -> None:
    for game in GAMES.names:
        with tempfile.TemporaryDirectory() as home:
            words = f"play {game} --plain --name Ann --seed 1 --pace 0 --lang {language}".split()
            subprocess.run(
                [sys.executable, "-m", "lanplay", *words],
                input="".join(f"{line}\n" for line in SAID).encode(),
                env=os.environ | {"LANPLAY_HOME": home, "LANPLAY_INTERFACE": "127.0.0.1"},
                check=True,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("language", choices=LANGUAGES)
    parser.add_argument("what", choices=("screens", "plain"))
    args = parser.parse_args()
    (screens if args.what == "screens" else plain)(args.language)
