"""What each release stored opens whole, and what it printed is still printed."""

import json
import shutil
from pathlib import Path

import pytest

from lanplay import Match
from lanplay.store.settings import load_settings
from tests.processes import one_ending, run
from tests.web.handset import Handset, play_on

RELEASES = sorted((Path(__file__).parent / "fixtures").iterdir())

with_phones_and_sheets = pytest.mark.parametrize(
    "release", RELEASES[1:], indirect=True, ids=lambda folder: folder.name
)


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, home):
    shutil.copytree(request.param / "home", home)
    return request.param


def games_of(release):
    """Each as that release listed it, with its record, by name."""
    return {
        game["table"]: (game, (release / f"{at}.txt").read_text(encoding="utf-8"))
        for at, game in enumerate(json.loads((release / "games.json").read_text()))
    }


def moves_in(record):
    return [line.split(": ")[1] for line in record.split("\n\n")[1].splitlines()]


def test_its_games_are_listed_and_exported_as_they_were(release):
    then, now = games_of(release).values(), json.loads(run("games", "--json").stdout)
    assert len(now) >= 3
    for (old, record), new in zip(then, now, strict=True):
        assert new.items() >= old.items()
        assert run("export", old["table"]).stdout == record
        assert run("export", new["id"]).stdout == record
        match = Match.from_record(record)
        assert (match.scores, match.finished) == (old["scores"], old["finished"])


@pytest.mark.parametrize("table", ["porch", "attic"])
def test_its_unfinished_games_are_played_to_the_end(release, start, table):
    nodes = [start("resume", table, "--name", name, "--auto", "greedy") for name in ("Ann", "Bob")]
    one_ending(*nodes)
    saved = moves_in(games_of(release)[table][1])
    assert nodes[0].moves()[: len(saved)] == saved


def test_its_private_game_still_needs_its_code(release, start):
    opened = start("resume", "attic", "--name", "Ann", "--auto", "greedy").wait_for("table")
    address = f"127.0.0.1:{opened['port']}"
    refused = run("watch", address, "--name", "Cy", "--json")
    assert (refused.returncode, "code" in refused.stderr) == (1, True)
    start("watch", address, "--name", "Cy", "--code", opened["code"]).wait_for("move", turn=4)


def test_its_finished_game_is_reviewed_and_rated(release):
    scores = games_of(release)["Zoë's table"][0]["scores"]
    players = json.loads(run("review", "Zoë's table", "--json").stdout)["players"]
    assert {player["player"]: player["scores"][-1] for player in players} == scores
    rated = {row["player"]: row for row in json.loads(run("ratings", "--json").stdout)}
    assert (rated["Zoë"]["games"], rated["Bob"]["games"]) == (1, 1)
    assert (rated["Bob"]["rating"] > rated["Zoë"]["rating"]) == (scores["Bob"] > scores["Zoë"])


def test_its_settings_are_read(release, home):
    lines = (release / "home" / "settings.txt").read_text().splitlines()
    stored, settings = dict(line.split(": ") for line in lines), load_settings(home)
    assert "name" in stored
    assert {key: getattr(settings, key) for key in stored} == stored


@with_phones_and_sheets
def test_its_phones_have_their_seats_back_and_play_on(release, start):
    party = start("resume", "den")
    url = party.wait_for("table")["web"]
    tickets = json.loads((release / "tickets.json").read_text())
    phones = [Handset(url, ticket).enter() for ticket in tickets.values()]
    for phone, name in zip(phones, tickets, strict=True):
        phone.until(lambda phone=phone, name=name: phone.frame["you"] == name)
    saved = moves_in(games_of(release)["den"][1])
    play_on(*phones, moves=len(saved) + 3)
    party.wait_for("move", turn=len(saved) + 3)
    assert party.moves()[: len(saved)] == saved
    assert party.wait_for("start")["head_starts"] == {"Cy": 20}
    assert phones[0].view["clock"]["allowed"] == 600


@with_phones_and_sheets
def test_its_score_sheet_is_kept_on(release):
    told = run("resume", "kitchen", "--json", stdin=b"2\nend\n").stdout.splitlines()
    assert json.loads(told[-1])["scores"] == {"Ann": 2 + 5, "Cy": 9 + 16 + 2}
