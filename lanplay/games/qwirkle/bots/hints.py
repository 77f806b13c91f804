"""Advice: the expert's first judgement, and the plainest reasons for it."""

from lanplay.engine.catalogue import Hint, Reason
from lanplay.games.qwirkle.board import Board
from lanplay.games.qwirkle.bots.choices import Choice, judged_choices, trained_judge
from lanplay.games.qwirkle.bots.expert import PLAYS_JUDGED
from lanplay.games.qwirkle.notation import Move, Play, Trade
from lanplay.games.qwirkle.rules import View
from lanplay.games.qwirkle.tiles import (
    COLOURS,
    EXTENDS,
    FAMILIES,
    NAMES,
    QWIRKLE,
    SHAPES,
    Mask,
    mask_of,
    tiles_in,
)
from lanplay.text.english import counted, with_article

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six")


def hint(view: View) -> Hint[Move]:
    choice = judged_choices(view, trained_judge(), PLAYS_JUDGED)[0]
    return Hint(choice.move, (Reason(explain(view, choice)),))


def explain(view: View, choice: Choice) -> str:
    move, kept = choice.move, _kept(choice)
    if isinstance(move, Trade):
        gamble = "trades a poor turn" if view.board.fitting() & mask_of(view.hand) else "trades"
        return _sentence([f"{gamble} for {counted(len(move.tiles), 'fresh tile')}", *kept])
    if not isinstance(move, Play):
        return "is all that you can do, since nothing fits and the bag is empty"
    points = counted(choice.points, "point")
    if not choice.kept and not view.tiles_in_bag:
        return f"plays your last tile, for {points} with the bonus"
    lines = choice.board.lines_through([cell for cell, _ in move.placements])
    made = sum(len(line) == QWIRKLE for line in lines)
    qwirkles = "a Qwirkle" if made == 1 else f"{_NUMBERS[min(made, 6)]} Qwirkles"
    score = f"makes {qwirkles} for {points}" if made else f"scores {points}"
    return _sentence([score, *kept, _openings(view, choice)])


def _kept(choice: Choice) -> list[str]:
    held = mask_of(choice.kept)
    sizes = [(held & family).bit_count() for family in FAMILIES]
    name = (*COLOURS, *SHAPES)[sizes.index(max(sizes))]
    plural = f"{name}es" if name.endswith("s") else f"{name}s"
    return [f"keeps {_NUMBERS[max(sizes)]} {plural}"] if max(sizes) > 1 else []


def _openings(view: View, choice: Choice) -> str:
    """What the move does about lines of five whose last tile is still to be had."""
    before, after = _finishers(view.board), _finishers(choice.board)
    if mine := after & mask_of(choice.kept):
        return f"leaves a Qwirkle for your {NAMES[tiles_in(mine)[0]]}"
    if after:
        return f"leaves a Qwirkle open for {with_article(NAMES[tiles_in(after)[0]])}"
    return "leaves no Qwirkle open" + (" any more" if before & ~mask_of(view.hand) else "")


def _finishers(board: Board) -> Mask:
    tiles = 0
    for _, fits, _, row, _, _, column, _, _ in board.anchors.values():
        if 1 in (EXTENDS[row].bit_count(), EXTENDS[column].bit_count()):
            tiles |= fits
    return tiles & ~board.laid[2]


def _sentence(clauses: list[str]) -> str:
    *first, last = clauses
    return f"{', '.join(first)}, and {last}" if first else last
