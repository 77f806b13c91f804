"""What every registered game must do. A new game is held to all of this by being registered."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from lanplay.engine.bag import SeededBag
from lanplay.engine.catalogue import BOT_NAMES
from lanplay.engine.game import Setup
from lanplay.engine.record import Record, RecordLine, read_record, write_record
from lanplay.engine.replay import replay
from lanplay.games import GAMES
from lanplay.text.errors import IllegalMove, LanplayError, UnreadableMove
from lanplay.text.phrase import Phrase, verbatim

GOLDEN = Path(__file__).parent / "golden"
TABLES = [
    pytest.param((name, seats, options), id=f"{name}-{seats}-{'+'.join(options)}")
    for name in GAMES.names
    for seats in GAMES.game(name).seats
    for options in dict.fromkeys([(), tuple(GAMES.game(name).options)])
]


@cache
def playthrough(name, seats, options, seed="conformance"):
    """A seeded game, by bots that between them make every kind of move."""
    game, luck = GAMES.game(name), Random(seed)
    setup = Setup(seats, frozenset(options), seed=seed)
    state, lines = game.start(setup), []
    while not state.finished:
        bot = GAMES.bots(name).by_name[luck.choice(("random", "greedy"))]
        move = bot(game.view(state, state.turn), luck)
        lines.append(RecordLine(state.turn, game.write_move(move)))
        state = game.play(state, move)
    return replay(Record(game, tuple("ABCDEFGH"[:seats]), setup, tuple(lines)))


@pytest.fixture(params=TABLES)
def played(request):
    return playthrough(*request.param)


def test_the_same_seed_and_moves_give_the_same_states(played):
    game, again = played.record.game, replay(played.record)
    hashes = list(map(game.state_hash, played.states))
    assert hashes == list(map(game.state_hash, again.states))
    assert len(set(hashes)) == len(hashes)


@pytest.mark.parametrize("name", GAMES.names)
def test_another_process_gets_the_same_hash(name):
    played = playthrough(name, 2, tuple(GAMES.game(name).options))
    program = (
        "import sys, lanplay.games as g, lanplay.engine.record as r, lanplay.engine.replay as p;"
        "x = p.replay(r.read_record(sys.stdin.read(), g.GAMES));"
        "print(x.record.game.state_hash(x.states[-1]).hex())"
    )
    for hash_seed in "12":
        printed = subprocess.check_output(
            [sys.executable, "-c", program],
            input=write_record(played.record),
            text=True,
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
        )
        assert printed.strip() == played.record.game.state_hash(played.states[-1]).hex()


def test_moves_and_records_read_back_as_they_were_written(played):
    game = played.record.game
    for move in played.moves:
        text = game.write_move(move)
        assert game.read_move(text) == game.read_move(f"  {text.upper()} ") == move
        assert len(text) <= 200
    again = replay(read_record(write_record(played.record), GAMES))
    assert again.states[-1] == played.states[-1]


def test_a_view_holds_no_more_than_an_onlooker_knows_plus_its_own_hand(played):
    game, public = played.record.game, public_replay(played)
    for state, known in zip(played.states[:-1], public.states, strict=False):
        shown = game.shown(state)
        assert game.view(state, None) == game.view(
            game.with_hand(known, shown) if shown else known, None
        )
        view = game.view(state, state.turn)
        hand = " ".join(game.brief(view, played.record.players)["hand"])
        assert view == game.view(game.with_hand(known, hand), state.turn)


def test_no_view_holds_the_bag(played):
    game, state = played.record.game, played.states[3]
    other = replace(state, bag=SeededBag(state.bag.pieces, b"another seed"))
    for seat in (None, *range(played.record.setup.seats)):
        assert game.view(state, seat) == game.view(other, seat)


def test_every_listed_move_is_accepted_for_its_points_and_listed_once(played):
    game = played.record.game
    for state in played.states[:-1:3]:
        plays = game.plays(game.view(state, state.turn))
        assert len({game.write_move(move) for move, _ in plays}) == len(plays)
        assert [points for _, points in plays] == sorted((p for _, p in plays), reverse=True)
        for move, points in plays[:: len(plays) // 40 + 1]:
            assert game.play(state, move).scores[state.turn] == state.scores[state.turn] + points


def test_a_play_that_is_not_listed_is_refused(played):
    game, luck = played.record.game, Random(1)
    pool = [
        move for state in played.states for move, _ in game.plays(game.view(state, state.turn))[:30]
    ]
    refused = 0
    for state in played.states[1:-1]:
        listed = {move for move, _ in game.plays(game.view(state, state.turn))}
        for move in luck.sample(pool, 60):
            if move not in listed:
                with pytest.raises(IllegalMove):
                    game.play(state, move)
                refused += 1
    assert refused > 1000


def test_a_view_is_enough_to_refuse_a_move_as_the_table_would(played):
    game, luck = played.record.game, Random(3)

    def refusal(judge, *args):
        try:
            judge(*args)
        except IllegalMove as error:
            return error.phrase
        return None

    for state, made in zip(played.states, played.moves, strict=False):
        view = game.view(state, state.turn)
        for move in (made, *luck.sample(played.moves, 10)):
            assert refusal(game.check, view, move) == refusal(game.play, state, move)


def test_nothing_can_be_played_after_the_end(played):
    game, end = played.record.game, played.states[-1]
    assert game.plays(game.view(end, end.turn)) == []
    with pytest.raises(IllegalMove, match="already over"):
        game.play(end, played.moves[-1])


def test_the_public_side_of_a_game_scores_and_ends_as_the_seeded_one_does(played):
    public = public_replay(played)
    assert [(s.turn, s.scores, s.finished) for s in public.states] == [
        (s.turn, s.scores, s.finished) for s in played.states
    ]


def test_mangled_moves_are_refused_in_words(played):
    game, luck = played.record.game, Random(2)
    for state, line in zip(played.states, played.record.lines, strict=False):
        for _ in range(10):
            letters = list(line.move)
            letters[luck.randrange(len(letters))] = luck.choice("@,>-9 xé\0") * luck.choice(
                (0, 1, 12)
            )
            try:
                after = game.play(state, game.read_move("".join(letters)))
            except (UnreadableMove, IllegalMove) as error:
                assert str(error).isprintable()  # noqa: PT017
                assert error.phrase != verbatim(str(error))  # noqa: PT017
            else:
                assert after.turn != state.turn


@pytest.mark.parametrize("name", GAMES.names)
def test_the_golden_playthrough_is_what_the_stand_in_still_plays(name):
    """Draws, scoring, the state's description and the stand-in are all protocol."""
    text = (GOLDEN / f"{name}.txt").read_text()
    played = replay(read_record(text, GAMES))
    game = played.record.game
    for state, move in zip(played.states, played.moves, strict=False):
        assert game.stand_in(game.view(state, state.turn)) == move
    assert played.states[-1].finished
    assert f"# state {game.state_hash(played.states[-1]).hex()}" in text


@pytest.mark.parametrize("name", GAMES.names)
def test_a_game_has_every_bot_and_explains_its_options(name):
    game = GAMES.game(name)
    assert set(GAMES.bots(name).by_name) == set(BOT_NAMES)
    assert all(isinstance(line, Phrase) for line in (game.summary, *game.options.values()))
    with pytest.raises(LanplayError, match="no option"):
        game.read_options(["no-such-option"])


def test_nothing_outside_its_folder_names_a_game():
    """But for the registry's one line, and examples in help texts and docstrings."""
    source = Path(__file__).parents[2] / "lanplay"
    naming = [
        f"{path.relative_to(source).as_posix()}: {line.strip()}"
        for path in source.rglob("*.py")
        for line in path.read_text(encoding="utf-8").splitlines()
        for name in GAMES.names
        if name not in path.parts[len(source.parts) :]
        and (f'"{name}"' in line.lower() or f"games.{name}" in line)
    ]
    assert {line.split(":")[0] for line in naming} == {"games/__init__.py"}
    assert len(set(naming)) == 1


def public_replay(played):
    record, game = played.record, played.record.game
    lines = tuple(RecordLine(turn.seat, game.write_move(turn.move)) for turn in played.turns)
    setup = replace(record.setup, seed=None, first=played.states[0].turn)
    return replay(Record(game, record.players, setup, lines))
