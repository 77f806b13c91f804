"""Qwirkle's turns in words."""

from collections.abc import Sequence
from typing import TypeAlias

from lanplay.engine.replay import Turn
from lanplay.games.qwirkle.board import Cell
from lanplay.games.qwirkle.names import COLOUR_NAMES, FAMILY_NAMES, SHAPE_NAMES, TILE_NAMES
from lanplay.games.qwirkle.notation import Move, Play, Trade
from lanplay.games.qwirkle.rules import View
from lanplay.games.qwirkle.scoring import goes_out, qwirkles, score_terms
from lanplay.games.qwirkle.tiles import Tile, colour_of, shape_of
from lanplay.present.game import GameScene, Telling
from lanplay.present.sums import points_as_sum
from lanplay.text.phrase import Phrase, in_context, joined, listed, plural

Scene: TypeAlias = GameScene[View, Move]
QwirkleTurn: TypeAlias = Turn[View, Move]


def cells_of(turn: QwirkleTurn) -> list[Cell]:
    return [cell for cell, _ in turn.move.placements] if isinstance(turn.move, Play) else []


def terms_of(turn: QwirkleTurn) -> list[int]:
    """Each line's points, then any end bonus."""
    cells = cells_of(turn)
    return score_terms(turn.after.board, cells, goes_out(turn.before, len(cells))) if cells else []


def cheer(count: int) -> Phrase:
    if count > 2:
        return Phrase("{count} Qwirkles!", count=count)
    return Phrase("Double Qwirkle!") if count == 2 else Phrase("Qwirkle!")


def tell(turn: QwirkleTurn, scene: Scene, telling: Telling) -> Phrase:
    done = _done(turn, scene)
    if not isinstance(turn.move, Play):
        return done
    made = len(qwirkles(turn.after.board, cells_of(turn)))
    points, total = points_as_sum(terms_of(turn), telling), turn.after.scores[turn.seat]
    score = Phrase("{points}, total {total}.", points=points, total=total)
    return joined([done, cheer(made) if made else None, score])


def tiles_named(tiles: Sequence[Tile]) -> Phrase:
    """As in "blue, red and orange crosses", which is quicker to hear than each in full."""
    colours, shapes = list(map(colour_of, tiles)), list(map(shape_of, tiles))
    if len(tiles) > 2 and len(set(shapes)) == 1:
        each = listed([COLOUR_NAMES[colour] for colour in colours])
        # Translators: tiles of one shape, as in "blue, red and orange crosses".
        return in_context(
            "tiles of one shape",
            "{colours} {shapes}",
            colours=each,
            shapes=FAMILY_NAMES[6 + shapes[0]],
        )
    if len(tiles) > 2 and len(set(colours)) == 1:
        each = listed([SHAPE_NAMES[shape] for shape in shapes])
        # Translators: tiles of one colour, as in "red circle, star and cross".
        return in_context(
            "tiles of one colour", "{colour} {shapes}", colour=COLOUR_NAMES[colours[0]], shapes=each
        )
    return listed([TILE_NAMES[tile] for tile in tiles])


def _done(turn: QwirkleTurn, scene: Scene) -> Phrase:
    move, name, you = turn.move, scene.names[turn.seat], scene.is_you(turn.seat)
    if isinstance(move, Play):
        tiles = tiles_named([tile for _, tile in sorted(move.placements)])
        if turn.stand_in:
            return Phrase("A bot, for {name}, played {tiles}.", name=name, tiles=tiles)
        if you:
            return Phrase("You played {tiles}.", tiles=tiles)
        return Phrase("{name} played {tiles}.", name=name, tiles=tiles)
    if isinstance(move, Trade):
        count = len(move.tiles)
        if turn.stand_in:
            return plural(
                "A bot, for {name}, traded {n} tile.",
                "A bot, for {name}, traded {n} tiles.",
                count,
                name=name,
            )
        if you:
            return plural("You traded {n} tile.", "You traded {n} tiles.", count)
        return plural("{name} traded {n} tile.", "{name} traded {n} tiles.", count, name=name)
    if turn.stand_in:
        return Phrase("A bot, for {name}, passed.", name=name)
    return Phrase("You passed.") if you else Phrase("{name} passed.", name=name)
