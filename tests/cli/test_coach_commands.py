"""`review`, `ratings`, `adaptive` and the clock, through the real command."""

import json

from tests.processes import run


def play(*words):
    done = run("play", "quirky", "--name", "Ann", "--json", *words)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_saved_games_give_ratings_a_review_puzzles_and_an_adaptive_bot_that_follows_them():
    assert json.loads(run("ratings", "--json").stdout) == []
    assert "no ratings yet" in run("ratings").stdout
    play("--auto", "random", "--bots", "adaptive", "--seed", 2)
    assert {row["player"] for row in json.loads(run("ratings", "--json").stdout)} == {
        "Ann",
        "level3",
    }
    for bot in ("level5", "adaptive"):
        end = play("--auto", "random", "--bots", bot, "--head-start", f"{bot}=90", "--seed", 2)[-1]
        assert end["winners"] == [bot.capitalize()]
    found = json.loads(run("ratings", "--json").stdout)
    assert [list(row) for row in found] == [["player", "game", "rating", "games"]] * len(found)
    assert {row["player"] for row in found} - {"Ann", "level3", "level5"} in (
        {"level1"},
        {"level2"},
    )
    assert found == sorted(found, key=lambda row: -row["rating"])
    assert "level 3 bot" in run("ratings").stdout

    ann, _ = json.loads(run("review", "--json").stdout)["players"]
    assert {"player", "scores", "best", "missed", "luck", "lost", "accuracy"} < set(ann)
    assert ann["accuracy"] < 90
    assert run("review").stdout.startswith("You lost by")

    told = run("--plain", stdin=b"ratings\npuzzles\nhint\ndone\nnext\nleave\nquit\n").stdout
    assert "Ann, Quirky!: " in told
    assert "Puzzle 1 of 10" in told
    assert "Solved! It " in told
    assert "Puzzle 2 of 10" in told


def test_plain_mode_reviews_a_game_and_plays_on_from_a_turn():
    play("--auto", "easy", "--bots", "greedy", "--seed", "1")
    typed = b"replay 1\nreview\ntry 5\nhint\ndone\nnext\nleave\nquit\n"
    told = run("--plain", stdin=typed).stdout
    wanted = [
        "Going over every move",
        "The bag ",
        "Accuracy: ",
        "Better: Play ",
        "A try at turn 5",
    ]
    wanted += ["The coach agrees.", "\nGreedy ", "Your turn."]
    for words in wanted:
        assert words in told
        told = told[told.index(words) :]


def test_the_start_screen_reviews_the_last_game_and_offers_its_bot_again():
    play("--auto", "easy", "--bots", "level2", "--seed", "1")
    typed = b"review\nplay\nclock 30\nclock off\nquit\n"
    review, _, lobby = run("--plain", stdin=typed).stdout.partition("Seats: ")
    assert "Accuracy: " in review
    assert "2 Level2" in lobby
    assert "turn clock on" in lobby
    assert "A reminder after 30 seconds." in lobby


def test_a_mistyped_command_is_guessed():
    assert run("revew").stderr.endswith("Did you mean review?\n")
    assert "Did you mean" not in run("zzz").stderr


def test_the_arena_takes_a_list_of_options():
    words = "arena quirky easy easy --games 2 --option tilted,six-rows"
    assert run(*words.split()).returncode == 0


def test_a_clock_is_refused_outside_its_limits_and_otherwise_nudges(start):
    refused = run("play", "--clock", "2")
    assert (refused.returncode, "from 5 to 3,600" in refused.stderr) == (2, True)
    node = start("play", "quirky", "--name", "Ann", "--clock", "5")
    assert node.wait_for("nudge")["player"] == "Ann"
    assert not node.moves()
