"""What the README and the docs tell people to do."""

import doctest
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import lanplay
from lanplay.cli.parser import build, parse
from lanplay.games import GAMES

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    *sorted(ROOT.glob("docs/*.md")),
    *sorted(ROOT.glob("protocol/**/*.md")),
]


def text(page):
    return page.read_text(encoding="utf-8")


def test_the_library_example_runs_and_covers_the_public_names():
    page = ROOT / "docs/library.md"
    failed, tried = doctest.testfile(str(page), module_relative=False)
    assert (failed, tried > 5) == (0, True)
    public = [*lanplay.__all__, *(name for name in vars(lanplay.Match) if name[0] != "_")]
    assert [name for name in public if not re.search(rf"[`.]{name}\b", text(page))] == []


@pytest.mark.skipif(Path(sys.prefix) != ROOT / ".venv", reason="it would have to install first")
def test_the_readmes_commands_play_and_test():
    play, test = re.findall(r"^python3 (scripts/\w+\.py)", text(ROOT / "README.md"), re.M)
    words = ["play", "--auto", "easy", "--json"]
    events = subprocess.check_output([sys.executable, play, *words], cwd=ROOT, text=True)
    assert json.loads(events.splitlines()[-1])["event"] == "end"
    subprocess.run([sys.executable, test, "-n0", "tests/engine/test_bag.py"], cwd=ROOT, check=True)


def test_every_command_line_in_the_manual_is_one_that_lanplay_takes():
    blocks = "\n".join(block for page in PAGES for block in text(page).split("```")[1::2])
    lines = re.findall(r"^lanplay\b(.*)", blocks, re.M)
    assert len(lines) > 5
    for line in lines:
        parse(GAMES.names, shlex.split(line.split(" > ")[0], comments=True))


def test_every_command_and_flag_is_in_the_manual():
    manual = "".join(map(text, PAGES))
    (commands,) = (a.choices for a in build(GAMES.names)._actions if isinstance(a.choices, dict))
    flags = {
        flag
        for parser in commands.values()
        for flag in re.findall(r"--[\w-]+", parser.format_usage())
    }
    assert [word for word in (*commands, *flags) if not re.search(rf"[` ]{word}\b", manual)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text(page)):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall("^#+ (.*)", text(target), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
