"""A position between turns, as the expert's search and its network see it."""

from typing import NamedTuple

from lanplay.games.quirky.board import BLACK, BLUE, MARKERS, PURPLE, Piece
from lanplay.games.quirky.bots.masks import POINTS, WIDTH, Geometry, Layers, Result, layers_of
from lanplay.games.quirky.rules import QUIRKS_OF_A_COLOUR, TRIANGLE_POINTS, View

FEATURES = 7 + 26 * len(MARKERS)
OUTPUTS = (2 + 3) * (QUIRKS_OF_A_COLOUR + 1)


class SearchState(NamedTuple):
    """Seats are counted from the thinker's own, which is 0."""

    layers: Layers
    unplayed: tuple[int, ...]
    colours: tuple[Piece, ...]
    scores: tuple[int, ...]
    turn: int

    def after(self, piece: Piece, result: Result) -> "SearchState":
        layers, made, returned = result
        unplayed, colours, scores = list(self.unplayed), self.colours, self.scores
        unplayed[piece] -= 1
        if returned is not None:
            unplayed[returned] += 1
        if any(made):
            owners = zip(scores, colours, strict=True)
            scores = tuple([score + TRIANGLE_POINTS * made[colour] for score, colour in owners])
        if piece == PURPLE:
            colours = colours[-1:] + colours[:-1]
        return SearchState(layers, tuple(unplayed), colours, scores, (self.turn + 1) % len(colours))

    def output(self) -> int:
        """Which of the network's outputs judges it.

        The number of seats, who draws next, and how often the colours will yet change hands each
        alter what every feature means, so each case has an output of its own.
        """
        mover = self.turn + (0 if len(self.colours) == 2 else 2)
        return mover * (QUIRKS_OF_A_COLOUR + 1) + self.unplayed[PURPLE]

    def features(self, board: Geometry) -> list[float]:
        """The bag; then each colour's prospects, the thinker's first and an unowned one's last."""
        unplayed, colours, shape = self.unplayed, self.colours, board.shape
        tops, unders, deeps = self.layers
        left = sum(unplayed)
        tall = (unders | unders >> WIDTH | unders >> 2 * WIDTH) & POINTS
        full = (deeps | deeps >> WIDTH | deeps >> 2 * WIDTH) & POINTS
        empty = board.points & ~(tops | tops >> WIDTH | tops >> 2 * WIDTH)
        welcoming = board.welcoming(tops)
        found = [
            left / 25,
            max(16 - left, 0) / 8,
            empty.bit_count() / 6,
            unplayed[BLUE] / 2,
            unplayed[BLACK] / 2,
            4 * unplayed[PURPLE] / left,
            left % len(colours) / 2 if left < 12 else 0.25,
        ]
        for colour in colours if len(colours) == 3 else (*colours, sum(MARKERS) - sum(colours)):
            shift = WIDTH * colour
            top, under = tops >> shift & POINTS, unders >> shift & POINTS
            deep = deeps >> shift & POINTS
            room = board.points & ~(top | under | deep)
            one, two, three, single, double, triple, _ = shape(top)
            alive = board.triangles & ~three & ~shape(under | deep).one
            # Where both other colours are down, this one will stay on top to the end.
            lasting = shape(top & full | room & tall)
            legal = room & welcoming or room
            safe = (legal & ~single).bit_count()
            now = bool(room & single) + bool(room & double) + bool(room & triple)
            uncovered = bool(under & single) + bool(under & double) + bool(under & triple)
            chance = unplayed[colour] / left
            found += (
                3 * chance,
                now,
                3 * chance * now,
                (room & single).bit_count() / 2,
                (room & double).bit_count(),
                (empty & single).bit_count(),
                (room & tall & single).bit_count() / 2,
                0 if safe or not legal else 3 * chance * (1 + (not legal & ~double)),
                safe == 1,
                min(safe, 8) / 4,
                (room & ~single & ~shape(top | room).purpose).bit_count(),
                uncovered * unplayed[BLACK] / 2,
                8 * uncovered * (unplayed[BLACK] + unplayed[BLUE]) / left,
                (under & single).bit_count() / 2,
                4 * now * unplayed[BLUE] / left,
                three.bit_count() / 2,
                (alive & two).bit_count() / 2,
                (alive & one & ~two).bit_count() / 5,
                (alive & ~one).bit_count() / 10,
                (alive & lasting.one).bit_count() / 4,
                (alive & lasting.two).bit_count() / 2,
                (alive & lasting.three).bit_count(),
                (alive & shape(top & full).one).bit_count() / 2,
                (shape(top | under).three & ~three).bit_count() / 4,
                top.bit_count() / 5,
                (room & ~empty).bit_count() / 5,
            )
        return found


def position_of(view: View) -> SearchState:
    """For the seat on turn, with the drawn piece still among those unplayed."""
    seat = view.turn
    colours, scores = (row[seat:] + row[:seat] for row in (view.colours, view.scores))
    return SearchState(layers_of(view.stacks), view.unplayed, colours, scores, 0)
