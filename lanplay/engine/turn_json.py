"""A turn as programs are shown it: by `exec:` bots, `--json`, and the library."""

from collections.abc import Sequence
from typing import Any

from lanplay.engine.game import Game, M, S, V


def listed_plays(game: Game[S, V, M], view: V) -> list[dict[str, Any]]:
    return [{"move": game.write_move(move), "points": points} for move, points in game.plays(view)]


def question(game: Game[S, V, M], view: V, players: Sequence[str]) -> dict[str, Any]:
    """Holds only what the seat on turn, whose view this is, may know."""
    return {
        "game": game.name,
        "you": players[view.turn],
        "players": list(players),
        "scores": dict(zip(players, view.scores, strict=True)),
        **game.brief(view, players),
        "moves": listed_plays(game, view),
    }
