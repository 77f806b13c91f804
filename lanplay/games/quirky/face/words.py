"""Quirky! in words. Every score is told with the name of whoever gets it."""

from collections.abc import Sequence

from lanplay.engine.replay import Turn
from lanplay.games.quirky.board import (
    BLACK,
    BLUE,
    MARKERS,
    PIECES,
    PLACES,
    POINT_NAMES,
    PURPLE,
    Piece,
    Point,
    Triangle,
    new_triangles,
)
from lanplay.games.quirky.notation import Move, read_move
from lanplay.games.quirky.rules import TRIANGLE_POINTS, View, judge, stacks_after
from lanplay.terminal.face import GameScene
from lanplay.text.english import counted, listed
from lanplay.text.errors import UnreadableMove
from lanplay.text.typed import fold

EFFECTS = {
    PURPLE: "everyone passes their colour on",
    BLUE: "move a top marker one step",
    BLACK: "put a top marker back in the bag",
}


def made_by(view: View, move: Move) -> list[tuple[Piece, Triangle]]:
    return new_triangles(view.layout, view.stacks, stacks_after(view.stacks, move))


def read_short(view: View, text: str) -> Move:
    """A legal move, where the piece may be left out: "c2", or "c2 d3". Raises `LanplayError`."""
    line = fold(text)
    if view.drawn is not None and not line.startswith(PIECES):
        if not any(letter.isdecimal() for letter in line):
            raise UnreadableMove("give a point by its row and number, such as c2")
        line = f"{PIECES[view.drawn]} {line}"
    move = read_move(line)
    judge(view, move)
    return move


def piece_named(piece: Piece) -> str:
    return f"a {PIECES[piece]} {'marker' if piece in MARKERS else 'Quirk'}"


def corners(triangle: Triangle) -> str:
    return " ".join(POINT_NAMES[point] for point in triangle)


def holder(scene: GameScene, view: View, colour: Piece) -> str:
    return scene.who(view.colours.index(colour)) if colour in view.colours else "nobody"


def gains_told(scene: GameScene, points: Sequence[int]) -> str:
    """As in "you get 3 and Bob gets 6"."""
    told = [
        f"{scene.who(seat)} get{'' if scene.is_you(seat) else 's'} {got}"
        for seat, got in enumerate(points)
        if got
    ]
    return listed(told) or "no points"


def colours_told(scene: GameScene, view: View) -> str:
    return listed(
        [
            f"{scene.who(seat)} {'are' if scene.is_you(seat) else 'is'} {PIECES[colour]}"
            for seat, colour in enumerate(view.colours)
        ]
    )


def move_told(view: View, move: Move) -> str:
    """What was done, to follow a name."""
    if move.piece == PURPLE:
        return "played purple"
    if move.source is None:
        if move.target is None:
            return f"drew {PIECES[move.piece]}, which had no effect"
        return f"put {PIECES[move.piece]} on {POINT_NAMES[move.target]}"
    marker = f"{PIECES[view.stacks[move.source][-1]]} from {POINT_NAMES[move.source]}"
    if move.target is None:
        return f"took {marker}"
    return f"moved {marker} to {POINT_NAMES[move.target]}"


def move_planned(view: View, move: Move) -> str:
    """A move on the board that is yet to be made, as in "red on c2"."""
    places = [POINT_NAMES[at] for at in (move.source, move.target) if at is not None]
    if move.source is None:
        return f"{PIECES[move.piece]} on {places[0]}"
    marker = f"{PIECES[view.stacks[move.source][-1]]} from {' to '.join(places)}"
    return f"take {marker}" if move.target is None else marker


def tell(turn: Turn, scene: GameScene, with_corners: bool = True) -> str:
    who = f"A bot, for {scene.who(turn.seat)}," if turn.stand_in else scene.subject(turn.seat)
    done = f"{who} {move_told(turn.before, turn.move)}."
    if turn.move.piece == PURPLE:
        return f"{done} Colours change: now {colours_told(scene, turn.after)}."
    made, scored = made_by(turn.before, turn.move), []
    for seat, got in enumerate(turn.points):
        if got and not with_corners:
            scored.append(f"{got} points to {scene.who(seat)}.")
        elif got:
            own = [corners(each) for colour, each in made if colour == turn.before.colours[seat]]
            parts = f"{' + '.join([str(TRIANGLE_POINTS)] * len(own))} = " * (len(own) > 1)
            scored.append(
                f"{parts}{got} points to {scene.who(seat)} for {listed(own)}, "
                f"total {turn.after.scores[seat]}."
            )
    return " ".join([done, *(scored or ["Nobody scores."])])


def stack_told(view: View, point: Point) -> str:
    markers = [PIECES[marker] for marker in reversed(view.stacks[point])]
    return f"{POINT_NAMES[point]} {' on '.join(markers) or 'empty'}."


def row_told(view: View, row: int) -> str:
    return " ".join(stack_told(view, at) for at in view.layout.points if PLACES[at][0] == row)


def threats(scene: GameScene) -> list[str]:
    """For each colour, the points where one more marker would make triangles."""
    view, lines = scene.view, []
    for colour in MARKERS:
        points = [
            f"{POINT_NAMES[at]} ({counted(len(made), 'triangle')})"
            for at in view.layout.points
            if colour not in view.stacks[at] and (made := made_by(view, Move(colour, target=at)))
        ]
        whose = f"{PIECES[colour].capitalize()}, for {holder(scene, view, colour)},"
        lines.append(f"{whose} would score on {listed(points) or 'no point'}.")
    return lines


def bag_counts(view: View) -> list[tuple[Piece, int]]:
    return [(piece, count - (piece == view.drawn)) for piece, count in enumerate(view.unplayed)]
