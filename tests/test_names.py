"""A class's name has one meaning in the whole package, and says what the class does."""

import ast
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "lanplay"
RIDDLES = {"porch", "shelf", "outpost", "steward"}
IN_EVERY_GAME = {"State", "View", "Move"}
"""The three types that `engine/game.py` asks of each game, which mean the same in all."""


@cache
def classes():
    """Each name, and the files that define it."""
    found = defaultdict(list)
    for path in sorted(PACKAGE.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ClassDef):
                found[node.name].append(path.relative_to(PACKAGE))
    return found


def is_once_in_each_game(files):
    games = {file.parts[1] for file in files if file.parts[0] == "games"}
    return len(games) == len(files)


def test_no_class_name_has_two_meanings():
    clashes = {
        name: [file.as_posix() for file in files]
        for name, files in classes().items()
        if len(files) > 1 and not (name in IN_EVERY_GAME and is_once_in_each_game(files))
    }
    assert clashes == {}


def test_no_class_or_module_is_named_by_a_riddle():
    names = [*classes(), *(path.stem for path in PACKAGE.rglob("*.py"))]
    assert "Presenter" in names
    assert [
        name for name in names if RIDDLES & set(map(str.lower, re.findall("[A-Z]?[a-z]+", name)))
    ] == []
