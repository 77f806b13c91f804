"""What each release stored opens whole, and what it printed is still printed."""

import json
import shutil
from pathlib import Path

import pytest

from lanplay import Match
from lanplay.store.choices import Settings
from lanplay.store.settings import load_settings
from tests.processes import one_ending, run

RELEASES = sorted((Path(__file__).parent / "fixtures").iterdir())


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, home):
    shutil.copytree(request.param / "home", home)
    return request.param


def test_its_games_are_listed_and_exported_as_they_were(release):
    then, now = (
        json.loads((release / "games.json").read_text()),
        json.loads(run("games", "--json").stdout),
    )
    assert len(then) == len(now) > 0
    for old, new in zip(then, now, strict=True):
        assert new.items() >= old.items()
        record = (release / f"{old['game']}.txt").read_text(encoding="utf-8")
        assert run("export", old["table"]).stdout == record
        assert run("export", new["id"]).stdout == record
        match = Match.from_record(record)
        assert (match.scores, match.finished) == (old["scores"], old["finished"])


def test_its_unfinished_game_is_played_to_the_end(release, start):
    nodes = [start("resume", "--name", name, "--auto", "greedy") for name in ("Ann", "Bob")]
    one_ending(*nodes)
    saved = (release / "qwirkle.txt").read_text().split("\n\n")[1].splitlines()
    assert nodes[0].moves()[: len(saved)] == [line.split(": ")[1] for line in saved]


def test_its_settings_are_read(release, home):
    assert load_settings(home) == Settings(name="Bob")
