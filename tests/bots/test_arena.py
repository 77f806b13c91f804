"""`lanplay arena`: its counts, its records, and its refusals."""

import json
import sys
from argparse import Namespace

import pytest

from lanplay.cli.arena import Standings, interval, run
from lanplay.cli.parser import parse
from lanplay.cli.series import GameResult, Series
from lanplay.engine.game import winners
from lanplay.engine.record import read_record
from lanplay.engine.replay import replay
from lanplay.games import GAMES
from lanplay.text.errors import LanplayError
from lanplay.text.translator import Translator
from tests import processes


@pytest.fixture
def arena(capsys):
    def arena(game="qwirkle", bots=("greedy", "random"), **flags):
        usual = {"games": 6, "seed": "1", "option": [], "jobs": 1, "records": None, "json": True}
        assert run(Namespace(game=game, bots=list(bots), say=Translator(), **usual | flags)) == 0
        return capsys.readouterr().out

    return arena


@pytest.mark.parametrize("game", GAMES.names)
def test_the_result_depends_on_the_seed_and_not_on_the_jobs(game, arena):
    assert arena(game, games=7) == arena(game, games=7, jobs=3) != arena(game, games=7, seed="2")


def test_the_records_show_each_deal_from_each_seat_and_add_up_to_the_result(arena, tmp_path):
    bots, folder = ("easy", "greedy", "random"), tmp_path / "new" / "games"
    result = json.loads(arena("quirky", bots, records=str(folder), option=["Tilted"]))
    games = [replay(read_record(path.read_bytes(), GAMES)) for path in sorted(folder.iterdir())]
    assert result["games"] == len(games) == 6
    assert {game.record.setup.options for game in games} == {frozenset(["tilted"])}
    for bot, row in zip(bots, result["bots"], strict=True):
        seats = [(game, game.record.players.index(bot)) for game in games]
        assert len({(game.record.setup.seed, seat) for game, seat in seats}) == 6
        assert row["bot"] == bot
        assert row["wins"] == sum(winners(game.states[-1]) == (seat,) for game, seat in seats)
        total = sum(game.states[-1].scores[seat] for game, seat in seats)
        assert row["mean_score"] == pytest.approx(total / 6, abs=0.001)
    assert len({game.record.setup.seed for game in games}) == 2


def test_the_command_needs_only_a_game_and_bots_and_repeats_itself(arena):
    done = processes.run("arena", "quirky", "greedy", "random", "--json")
    assert done.stdout == arena("quirky", games=json.loads(done.stdout)["games"])


def test_a_tie_is_a_shared_win():
    standings = Standings(Series("qwirkle", ("easy", "greedy"), 2, "1"))
    standings.add(GameResult(0, (9, 9), (0, 1), ""))
    standings.add(GameResult(1, (9, 4), (0,), ""))
    counts = [(row["wins"], row["ties"], row["win_rate"]) for row in standings.rows()]
    assert counts == [(1, 1, 0.75), (0, 1, 0.25)]


def test_the_interval_is_wilsons():
    assert interval(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_the_table_has_a_row_for_each_bot(arena):
    *_, first, second = arena(json=False).splitlines()
    assert first.split()[:7] == ["greedy", "6", "0", "100.0%", "61.0%", "to", "100.0%"]
    assert second.split()[:2] == ["random", "0"]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ({"bots": ["greedy"]}, "2, 3 or 4 players, not 1"),
        ({"option": ["tilted"]}, "no option"),
        ({"seed": "x" * 200}, "Shorten it"),
        ({"records": __file__}, "Records cannot be saved"),
    ],
)
def test_bad_arguments_are_refused(flags, words, arena):
    with pytest.raises(LanplayError, match=words):
        arena(**flags)


@pytest.mark.parametrize(
    ("flag", "words"),
    [("--jobs=0", "1 to 60"), ("--jobs=61", "1 to 60"), ("--games=0", "1 to 10,000,000")],
)
def test_a_number_out_of_range_is_wrong_usage_and_names_the_true_limit(flag, words, capsys):
    command = ["arena", "qwirkle", "easy", "easy"]
    assert parse(GAMES.names, [*command, "--jobs=60"]).jobs == 60
    with pytest.raises(SystemExit, match="2"):
        parse(GAMES.names, [*command, flag])
    assert words in capsys.readouterr().err


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_failing_bot_stops_the_arena_with_its_answer(jobs, arena):
    with pytest.raises(LanplayError, match=r'Game \d: .* answered "42"'):
        arena(bots=["greedy", f'exec:"{sys.executable}" -c "print(42)"'], jobs=jobs)


def test_bots_that_only_trade_are_stopped(arena, monkeypatch):
    game = GAMES.game("qwirkle")

    def trader(view, luck):
        return game.read_move("trade 6") if view.board.tiles else game.stand_in(view)

    monkeypatch.setitem(GAMES.bots("qwirkle").by_name, "easy", trader)
    with pytest.raises(LanplayError, match="has not ended after 2000 turns"):
        arena(bots=["easy", "easy"])
