"""Quirky!'s moves, and how they are written."""

import re

from msgspec import Struct

from lanplay.games.quirky.board import (
    BLACK,
    BLUE,
    MARKERS,
    PIECES,
    POINT_NAMES,
    PURPLE,
    Piece,
    Point,
    Stacks,
)
from lanplay.games.quirky.names import COLOUR_NAMES
from lanplay.text.errors import UnreadableMove
from lanplay.text.phrase import Phrase, either
from lanplay.text.typed import fold, quoted


class Move(Struct, frozen=True):
    """A marker has a target, black a source, blue both. A Quirk with no effect has neither."""

    piece: Piece
    source: Point | None = None
    target: Point | None = None


_POINT = r"([a-z] ?[0-9]{1,3})"
_MARKER = re.compile(rf"([a-z]+) ?@ ?{_POINT}(?:[ ,;]+|$)")
_MOVE = re.compile(rf"([a-z]+)(?:(?: ?@ ?| ){_POINT}(?:(?: ?(?:-*>|-|to) ?| ){_POINT})?)?")


def read_move(text: str) -> Move:
    match = _MOVE.fullmatch(fold(text).rstrip(". "))
    if match is None:
        raise UnreadableMove(
            Phrase(
                "{text} cannot be read. Write red@c2, blue c2>d3, black c2 or purple",
                text=quoted(text),
            )
        )
    piece = read_piece(match[1])
    points = [read_point(name) for name in match.group(2, 3) if name]
    if piece in MARKERS:
        if len(points) == 1:
            return Move(piece, target=points[0])
    elif not points or len(points) == {BLUE: 2, BLACK: 1, PURPLE: 0}[piece]:
        return Move(piece, *points)
    raise UnreadableMove(_how_to_write(piece))


def _how_to_write(piece: Piece) -> Phrase:
    if piece == PURPLE:
        return Phrase('a move with purple is written like "purple", with no point')
    c2, d3 = read_point("c2"), read_point("d3")
    example = (
        Move(piece, target=c2)
        if piece in MARKERS
        else Move(piece, c2, d3 if piece == BLUE else None)
    )
    return Phrase(
        'a move with {colour} is written like "{example}"',
        colour=COLOUR_NAMES[piece],
        example=write_move(example),
    )


def read_piece(text: str) -> Piece:
    word = fold(text)
    if word not in PIECES:
        raise UnreadableMove(
            Phrase(
                "{text} is not a piece. They are {pieces}", text=quoted(text), pieces=either(PIECES)
            )
        )
    return PIECES.index(word)


def read_point(text: str) -> Point:
    name = fold(text).replace(" ", "")
    if name not in POINT_NAMES:
        raise UnreadableMove(
            Phrase(
                "there is no point {text}. Row a has a1, row b has b1 and b2, and so on",
                text=quoted(name),
            )
        )
    return POINT_NAMES.index(name)


def read_markers(text: str) -> list[tuple[Piece, Point]]:
    words = fold(text).rstrip(". ")
    markers, at = [], 0
    while at < len(words):
        match = _MARKER.match(words, at)
        if match is None or read_piece(match[1]) not in MARKERS:
            raise UnreadableMove(
                Phrase(
                    "{text} cannot be read. Write each marker like red@c2, bottom first",
                    text=quoted(words[at:]),
                )
            )
        markers.append((read_piece(match[1]), read_point(match[2])))
        at = match.end()
    return markers


def write_move(move: Move) -> str:
    points = ">".join(POINT_NAMES[at] for at in (move.source, move.target) if at is not None)
    return f"{PIECES[move.piece]}{'@' if move.piece in MARKERS else ' '}{points}".rstrip()


def write_stacks(stacks: Stacks) -> str:
    return " ".join(
        f"{PIECES[marker]}@{POINT_NAMES[point]}"
        for point, stack in enumerate(stacks)
        for marker in stack
    )
