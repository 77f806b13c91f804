"""What the README and the docs tell people to do."""

import doctest
import json
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import venv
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


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """The scripts in a folder of their own, with a `.venv` that borrows this Python's packages.

    Its pip only notes what it is asked to install. `.ci/run` tries the real one.
    """
    clone = tmp_path.resolve() / "clone"
    shutil.copytree(ROOT / "scripts", clone / "scripts")
    shutil.copy(ROOT / "pyproject.toml", clone)
    venv.create(clone / ".venv", symlinks=sys.platform != "win32")
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": clone / ".venv"}))
    (packages / "borrowed.pth").write_text("\n".join([str(ROOT), *sys.path]))
    (packages / "pip.py").write_text(
        "import sys\n"
        "if 'install' in sys.argv:\n"
        "    with open('installed', 'a', encoding='utf-8') as notes:\n"
        "        print(sys.argv[-1], file=notes)\n"
    )
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    for name in ("PYTHONPATH", "PYTEST_ADDOPTS"):
        monkeypatch.delenv(name, raising=False)
    return clone


def test_the_readmes_commands_install_once_and_then_play_and_test(clone):
    def python(*words):
        return subprocess.run([sys.executable, *words], cwd=clone, capture_output=True, text=True)

    play, test = re.findall(r"^python3 (scripts/\w+\.py)", text(ROOT / "README.md"), re.M)
    played = python(play, "play", "--auto", "easy", "--json")
    assert played.returncode == 0, played.stderr
    assert json.loads(played.stdout.splitlines()[-1])["event"] == "end"
    (clone / "tests").mkdir()
    (clone / "tests/test_two.py").write_text("def test_a(): pass\ndef test_b(): assert False\n")
    tested = python(test, "-n0")
    assert (tested.returncode, "1 failed, 1 passed" in tested.stdout) == (1, True), tested
    assert python(play, "--version").returncode == 0
    assert text(clone / "installed").splitlines() == [str(clone), f"{clone}[test]"]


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
