"""What tiles are called on a screen. The words in `tiles` are notation, and never translated.

Each tile has a name of its own, since in many languages a colour must agree with its shape.
"""

from lanplay.games.qwirkle.tiles import COLOURS
from lanplay.text.colours import NAMES
from lanplay.text.phrase import Phrase

COLOUR_NAMES = tuple(NAMES[colour] for colour in COLOURS)
SHAPE_NAMES = (
    Phrase("circle"),
    Phrase("square"),
    Phrase("diamond"),
    Phrase("cross"),
    Phrase("star"),
    Phrase("clover"),
)
# Several tiles of one colour or of one shape, as in "a row of 3 greens".
FAMILY_NAMES = (
    Phrase("reds"),
    Phrase("oranges"),
    Phrase("yellows"),
    Phrase("greens"),
    Phrase("blues"),
    Phrase("purples"),
    Phrase("circles"),
    Phrase("squares"),
    Phrase("diamonds"),
    Phrase("crosses"),
    Phrase("stars"),
    Phrase("clovers"),
)
TILE_NAMES: tuple[Phrase, ...] = (
    Phrase("red circle"),
    Phrase("red square"),
    Phrase("red diamond"),
    Phrase("red cross"),
    Phrase("red star"),
    Phrase("red clover"),
    Phrase("orange circle"),
    Phrase("orange square"),
    Phrase("orange diamond"),
    Phrase("orange cross"),
    Phrase("orange star"),
    Phrase("orange clover"),
    Phrase("yellow circle"),
    Phrase("yellow square"),
    Phrase("yellow diamond"),
    Phrase("yellow cross"),
    Phrase("yellow star"),
    Phrase("yellow clover"),
    Phrase("green circle"),
    Phrase("green square"),
    Phrase("green diamond"),
    Phrase("green cross"),
    Phrase("green star"),
    Phrase("green clover"),
    Phrase("blue circle"),
    Phrase("blue square"),
    Phrase("blue diamond"),
    Phrase("blue cross"),
    Phrase("blue star"),
    Phrase("blue clover"),
    Phrase("purple circle"),
    Phrase("purple square"),
    Phrase("purple diamond"),
    Phrase("purple cross"),
    Phrase("purple star"),
    Phrase("purple clover"),
)
