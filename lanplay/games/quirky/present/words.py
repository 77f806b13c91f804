"""Quirky!'s turns in words. Every score is told with the name of whoever gets it."""

from collections.abc import Sequence
from typing import TypeAlias

from lanplay.engine.replay import Turn
from lanplay.games.quirky.board import POINT_NAMES, PURPLE, Piece, Triangle, new_triangles
from lanplay.games.quirky.names import COLOUR_NAMES
from lanplay.games.quirky.notation import Move
from lanplay.games.quirky.rules import TRIANGLE_POINTS, View, stacks_after
from lanplay.present.game import GameScene, Telling
from lanplay.present.sums import points_as_sum
from lanplay.text.phrase import Phrase, joined, listed

Scene: TypeAlias = GameScene[View, Move]
QuirkyTurn: TypeAlias = Turn[View, Move]


def made_by(view: View, move: Move) -> list[tuple[Piece, Triangle]]:
    return new_triangles(view.layout, view.stacks, stacks_after(view.stacks, move))


def places_of(move: Move) -> list[str]:
    return [POINT_NAMES[at] for at in (move.source, move.target) if at is not None]


def scores_for(scene: Scene, colour: Piece) -> Phrase:
    name, colours = COLOUR_NAMES[colour], scene.view.colours
    if colour not in colours:
        return Phrase("{colour} scores for nobody", colour=name)
    if scene.is_you(seat := colours.index(colour)):
        return Phrase("{colour} scores for you", colour=name)
    return Phrase("{colour} scores for {name}", colour=name, name=scene.names[seat])


def gains_told(scene: Scene, points: Sequence[int]) -> Phrase:
    """As in "you get 3 and Bob gets 6"."""
    told = [
        Phrase("you get {points}", points=got)
        if scene.is_you(seat)
        else Phrase("{name} gets {points}", name=scene.names[seat], points=got)
        for seat, got in enumerate(points)
        if got
    ]
    return listed(told) if told else Phrase("no points")


def colours_told(scene: Scene, view: View) -> Phrase:
    return listed(
        [
            Phrase("you are {colour}", colour=COLOUR_NAMES[colour])
            if scene.is_you(seat)
            else Phrase("{name} is {colour}", name=scene.names[seat], colour=COLOUR_NAMES[colour])
            for seat, colour in enumerate(view.colours)
        ]
    )


def planned(view: View, move: Move) -> Phrase:
    """A move on the board that is yet to be made, as in "red on c2"."""
    first, *rest = places_of(move)
    if move.source is None:
        return Phrase("{colour} on {point}", colour=COLOUR_NAMES[move.piece], point=first)
    colour = COLOUR_NAMES[view.stacks[move.source][-1]]
    if rest:
        return Phrase(
            "{colour} from {point} to {target}", colour=colour, point=first, target=rest[0]
        )
    return Phrase("take {colour} from {point}", colour=colour, point=first)


def tell(turn: QuirkyTurn, scene: Scene, telling: Telling) -> Phrase:
    you = scene.is_you(turn.seat) and not turn.stand_in
    name = scene.names[turn.seat]
    done = (
        _you_did(turn)
        if you
        else _did(turn, Phrase("A bot, for {name},", name=name) if turn.stand_in else name)
    )
    if turn.move.piece == PURPLE:
        return joined(
            [
                done,
                Phrase("Colours change: now {colours}.", colours=colours_told(scene, turn.after)),
            ]
        )
    scored = [_scored(turn, scene, seat, telling) for seat, got in enumerate(turn.points) if got]
    return joined([done, *(scored or [Phrase("Nobody scores.")])])


def _scored(turn: QuirkyTurn, scene: Scene, seat: int, telling: Telling) -> Phrase:
    own = [
        " ".join(POINT_NAMES[point] for point in corners)
        for colour, corners in made_by(turn.before, turn.move)
        if colour == turn.before.colours[seat]
    ]
    points, name = points_as_sum([TRIANGLE_POINTS for _ in own], telling), scene.names[seat]
    if telling == "brief":
        if scene.is_you(seat):
            return Phrase("{points} to you.", points=points)
        return Phrase("{points} to {name}.", points=points, name=name)
    triangles, total = listed(own), turn.after.scores[seat]
    if scene.is_you(seat):
        return Phrase(
            "{points} to you for {triangles}, total {total}.",
            points=points,
            triangles=triangles,
            total=total,
        )
    return Phrase(
        "{points} to {name} for {triangles}, total {total}.",
        points=points,
        name=name,
        triangles=triangles,
        total=total,
    )


def _handled(turn: QuirkyTurn) -> Phrase:
    """The colour of the marker that was put, taken or moved, or else of the Quirk."""
    move = turn.move
    return COLOUR_NAMES[move.piece if move.source is None else turn.before.stacks[move.source][-1]]


def _you_did(turn: QuirkyTurn) -> Phrase:
    colour, places = _handled(turn), places_of(turn.move)
    if turn.move.piece == PURPLE:
        return Phrase("You played purple.")
    if not places:
        return Phrase("You drew {colour}, which had no effect.", colour=colour)
    if turn.move.source is None:
        return Phrase("You put {colour} on {point}.", colour=colour, point=places[0])
    if turn.move.target is None:
        return Phrase("You took {colour} from {point}.", colour=colour, point=places[0])
    return Phrase(
        "You moved {colour} from {point} to {target}.",
        colour=colour,
        point=places[0],
        target=places[1],
    )


def _did(turn: QuirkyTurn, name: Phrase) -> Phrase:
    colour, places = _handled(turn), places_of(turn.move)
    if turn.move.piece == PURPLE:
        return Phrase("{name} played purple.", name=name)
    if not places:
        return Phrase("{name} drew {colour}, which had no effect.", name=name, colour=colour)
    if turn.move.source is None:
        return Phrase("{name} put {colour} on {point}.", name=name, colour=colour, point=places[0])
    if turn.move.target is None:
        return Phrase(
            "{name} took {colour} from {point}.", name=name, colour=colour, point=places[0]
        )
    return Phrase(
        "{name} moved {colour} from {point} to {target}.",
        name=name,
        colour=colour,
        point=places[0],
        target=places[1],
    )
