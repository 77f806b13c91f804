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
    assert len(then) == len(now) == 3
    for at, (old, new) in enumerate(zip(then, now, strict=True)):
        assert new.items() >= old.items()
        record = (release / f"{at}.txt").read_text(encoding="utf-8")
        assert run("export", old["table"]).stdout == record
        assert run("export", new["id"]).stdout == record
        match = Match.from_record(record)
        assert (match.scores, match.finished) == (old["scores"], old["finished"])


@pytest.mark.parametrize(("at", "table"), [(0, "porch"), (1, "attic")])
def test_its_unfinished_games_are_played_to_the_end(release, start, at, table):
    nodes = [start("resume", table, "--name", name, "--auto", "greedy") for name in ("Ann", "Bob")]
    one_ending(*nodes)
    saved = (release / f"{at}.txt").read_text().split("\n\n")[1].splitlines()
    assert nodes[0].moves()[: len(saved)] == [line.split(": ")[1] for line in saved]


def test_its_private_game_still_needs_its_code(release, start):
    opened = start("resume", "attic", "--name", "Ann", "--auto", "greedy").wait_for("table")
    address = f"127.0.0.1:{opened['port']}"
    refused = run("watch", address, "--name", "Cy", "--json")
    assert (refused.returncode, "code" in refused.stderr) == (1, True)
    start("watch", address, "--name", "Cy", "--code", opened["code"]).wait_for("move", turn=4)


def test_its_finished_game_is_reviewed_and_rated(release):
    players = json.loads(run("review", "Zoë's table", "--json").stdout)["players"]
    assert [player["scores"][-1] for player in players] == [21, 45, 6]
    assert json.loads(run("ratings", "--json").stdout)[0]["player"] == "Bob"


def test_its_settings_are_read(release, home):
    assert load_settings(home) in (Settings(name="Ann"), Settings(name="Bob"))
