"""A draft reaches each legal move and no other. A new game is held to this by being registered."""

from contextlib import suppress
from functools import cache
from itertools import combinations
from random import Random
from typing import Any, NamedTuple

import pytest
from msgspec.structs import replace

from lanplay.engine.game import Setup
from lanplay.engine.replay import take_turn
from lanplay.games import GAMES
from lanplay.present.commands import Clear, Lift, Pick, Put, SetMode, Undo
from lanplay.present.game import GameScene
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import verbatim

SEEDS = (0, 1, 2, 3, 4, 5, 31, 41, 121, 129, 691, 864)
"""The later ones were picked because a player is left with no play, which is rare."""
POSITIONS = 40
"""About as many are kept for each game, and half as many for each of its options."""
MOST_PLAYS = 60
"""A position with more takes long to explore, since its pieces can be laid in any order."""
NONSENSE = ("", " ", "0", "-1", "99", "1.0", "٣", "²", "z9", "a0", "0,0", "9" * 5000, "{n}", "\0")

TABLES = [
    pytest.param(name, options, id="-".join((name, *options)))
    for name in GAMES.names
    for every in [tuple(GAMES.game(name).options)]
    for options in dict.fromkeys([(), *((one,) for one in every), every])
]


class Position(NamedTuple):
    game: Any
    state: Any
    turns: tuple

    @property
    def view(self):
        return self.game.view(self.state, self.state.turn)

    def scene(self, seat):
        names = tuple(map(verbatim, "ABCDEFGH"[: len(self.state.scores)]))
        my_turn = seat == self.state.turn and not self.state.finished
        return GameScene(self.game.view(self.state, seat), names, self.turns, seat, my_turn)

    def draft(self, seat):
        return GAMES.presenter(self.game.name).draft(self.scene(seat))

    def after(self, move):
        state, turn = take_turn(self.game, self.state, move)
        return Position(self.game, state, (*self.turns, turn))

    def outcome(self, move):
        """The same for all ways of writing one move. Raises if the move is illegal."""
        return self.game.describe(self.game.play(self.state, move))


@cache
def positions(name, options):
    """From seeded games, a position or two of every kind that came up."""
    game, kinds = GAMES.game(name), {}
    for seed in SEEDS[:3] if options else SEEDS:
        luck, seats = Random(seed), game.seats[seed % len(game.seats)]
        at = Position(game, game.start(Setup(seats, frozenset(options), seed=str(seed))), ())
        while not at.state.finished:
            view, bag = at.view, GAMES.presenter(name).bag(at.view)
            plays = game.plays(view)
            stage = "opening" if not at.turns else "middle" if bag > 3 else "late" if bag else "dry"
            if len(plays) <= MOST_PLAYS:
                kind = stage, game.shown(at.state), min(len(plays), 2)
                kinds.setdefault(kind, []).append(at)
            at = at.after(luck.choice(plays[:3])[0] if plays else game.stand_in(view))
    each = max(POSITIONS // (2 if options else 1) // len(kinds), 1)
    return [at for found in kinds.values() for at in Random(0).sample(found, min(each, len(found)))]


@cache
def ways_to_give_up_a_turn(name):
    """The first word of whatever the stand-in does when it has no play."""
    game = GAMES.game(name)
    views = [at.view for at in positions(name, ()) if not game.plays(at.view)]
    return {game.write_move(game.stand_in(view)).split()[0] for view in views}


def legal_moves(at, verbs):
    """By the rules alone: the plays, and each such word with any part of the hand."""
    game, moves = at.game, [move for move, _ in at.game.plays(at.view)]
    hand = game.brief(at.view, "ABCDEFGH"[: len(at.state.scores)])["hand"]
    for verb in sorted(verbs):
        for pieces in (p for count in range(len(hand) + 1) for p in combinations(hand, count)):
            with suppress(LanplayError):
                game.check(at.view, move := game.read_move(" ".join((verb, *pieces))))
                moves.append(move)
    return moves


def offered(view):
    return [
        *(Pick(piece.id) for piece in view.pieces if piece.state == "free"),
        *(Put(target.place) for target in view.targets),
        *(SetMode(mode) for mode in view.modes),
    ]


def whole_move(draft):
    """None if it cannot be played yet, as its view must then say."""
    view, move = draft.view(), None
    with suppress(LanplayError):
        move = draft.move()
    assert (move is not None) == (view is not None and view.whole)
    return move


def reachable_moves(first):
    drafts, seen, moves = [first], set(), []
    while drafts:
        view = (draft := drafts.pop()).view()
        look = replace(view, laid=frozenset(view.laid)), frozenset(draft.board().places)
        if look not in seen:
            seen.add(look)
            drafts += [draft.edit(step) for step in offered(view)]
            moves.append(whole_move(draft))
    return [move for move in moves if move is not None]


def any_step(draft, luck):
    view = draft.view()
    if view and offered(view) and luck.random() < 0.5:
        return luck.choice(offered(view))
    words = [placed.place for placed in draft.board().places[-20:]]
    if view:
        words += [*view.laid * 5, *(piece.id for piece in view.pieces), *view.modes]
    word = luck.choice(luck.choice([words or NONSENSE, NONSENSE, ("lay", "trade", "pass")]))
    return luck.choice([Pick(word), Put(word), Lift(word), SetMode(word), Undo(), Clear()])


def test_the_seeds_still_force_a_trade_and_a_pass():
    assert {"trade", "pass"} <= set().union(*map(ways_to_give_up_a_turn, GAMES.names))


@pytest.mark.parametrize(("name", "options"), TABLES)
def test_what_a_draft_offers_reaches_each_legal_move_and_no_other(name, options):
    for at in positions(name, options):
        first, write = at.draft(at.state.turn), at.game.write_move
        legal = legal_moves(at, ways_to_give_up_a_turn(name))
        reached = {at.outcome(move) for move in reachable_moves(first)}
        assert legal
        assert [write(move) for move in legal if at.outcome(move) not in reached] == []
        for move in legal[::7]:
            assert at.outcome(whole_move(first.suggest(move))) == at.outcome(move)


@pytest.mark.parametrize(("name", "options"), TABLES)
def test_no_steps_at_all_make_an_illegal_move_even_as_the_game_goes_on(name, options):
    luck = Random(0)
    walks = [
        (at, seat)
        for at in positions(name, options)
        for seat in (at.state.turn, luck.choice([(at.state.turn + 1) % len(at.state.scores), None]))
    ]
    for at, seat in walks:
        draft = at.draft(seat)
        for count in range(24):
            if count in (12, 18) and not at.state.finished:
                at = at.after(at.game.stand_in(at.view))
                draft = draft.follow(at.scene(seat))
            before, step = (draft.view(), draft.board()), any_step(draft, luck)
            edited = draft
            with suppress(LanplayError):
                edited = draft.edit(step)
            assert (draft.view(), draft.board()) == before
            draft = edited
            if at.scene(seat).my_turn and (move := whole_move(draft)) is not None:
                at.outcome(move)
