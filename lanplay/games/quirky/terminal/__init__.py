"""How Quirky! looks and speaks."""

from collections.abc import Sequence

from lanplay.engine.replay import Turn
from lanplay.games.quirky.board import BLACK, BLUE, MARKERS, PIECES, PURPLE, RED
from lanplay.games.quirky.face import lesson, words
from lanplay.games.quirky.face.painting import chip, ink
from lanplay.games.quirky.face.stage import QuirkyStage
from lanplay.games.quirky.face.talk import QuirkyTalk
from lanplay.games.quirky.notation import write_move
from lanplay.games.quirky.rules import TRIANGLE_POINTS, View
from lanplay.terminal.face import Face, GameScene, LessonStep, Stage, Talk
from lanplay.terminal.spans import Line, Span
from lanplay.terminal.theme import Theme
from lanplay.terminal.words import sentence


class QuirkyFace(Face):
    secret_hands = False
    feat = "Triangles"
    rules = (
        "Each player holds a colour. On your turn you draw one piece, and must play it whatever "
        "its colour.",
        "A marker goes on any empty point. It may go on a stack that lacks its colour, if it "
        "finishes a triangle there or blocks another colour's. Only the top of a stack counts.",
        "Three of a colour at the corners of a triangle, of any size, score 3 for whoever holds "
        "that colour. It scores again each time that it is uncovered.",
        "A blue Quirk moves a top marker one step. Black puts one back in the bag. Purple makes "
        "everyone pass their colour on, but scores stay.",
        "The game ends when the bag is empty. The highest score wins.",
    )
    keys = (
        ("c2, arrows", "Choose a point, and see who would score. For blue, choose two."),
        ("Enter", "Play it. With the mouse, click the point again."),
        ("[ ]", "A point that you may choose. Small letters are the markers beneath."),
        ("+3 (3)", "Points there for you, and points there for a rival."),
        ("* '", "A corner of a new triangle, and a point that changed since your last turn."),
    )
    layout = (
        "The board is a triangle. Row a is its top point, a1. Row b has b1 and b2, and each row "
        "is one longer. Just below b1 lie c1 and c2, and below b2 lie c2 and c3. So a1, b1 and b2 "
        "make a small triangle, and a1, c1 and c3 a bigger one."
    )
    commands = (
        "To play: say a point, such as c2, or its number in the list. For blue say two: c2 d3.",
        'To look around: "board", "row" and a letter or number, "column" and a number, "about" '
        'and a point, "lines" for where each colour could score, "hand" for the piece drawn '
        'and who holds which colour, and "bag".',
    )

    def stage(self) -> Stage:
        return QuirkyStage()

    def talk(self, points: bool) -> Talk:
        return QuirkyTalk(points)

    def lesson(self) -> Sequence[LessonStep]:
        return lesson.steps()

    def sample(self, look: Theme) -> Line:
        return [span for marker in MARKERS for span in (chip(marker), Span(" "))]

    def primer(self, look: Theme) -> list[Line]:
        red = chip(RED)
        quirks = [span for quirk in (BLUE, BLACK, PURPLE) for span in (chip(quirk), Span(" "))]
        return [
            [
                Span("     "),
                red,
                Span("      Three of a colour in a triangle of any size score 3,"),
            ],
            [Span("  "), red, Span(" "), red, Span("   for whoever holds that colour.")],
            [Span("  You must play what you draw, even a rival's colour.")],
            [Span("  "), *quirks, Span("move, remove, and swap colours.")],
        ]

    def bag(self, view: View) -> int:
        return view.pieces_in_bag

    def tell(self, turn: Turn, scene: GameScene) -> str:
        return words.tell(turn, scene)

    def tell_briefly(self, turn: Turn, scene: GameScene) -> str:
        return words.tell(turn, scene, with_corners=False)

    def note(self, turn: Turn, scene: GameScene, look: Theme) -> tuple[Line, str]:
        piece = turn.move.piece
        where = write_move(turn.move)[len(PIECES[piece]) + 1 :]
        name = f" {PIECES[piece][0].upper()} " if piece in MARKERS else PIECES[piece]
        got = turn.points[turn.seat]
        return [Span(name, ink(piece)), Span(f" {where}")], f"+{got}" if got else ""

    def feats(self, turn: Turn) -> Sequence[int]:
        return [seat for seat, got in enumerate(turn.points) for _ in range(got // TRIANGLE_POINTS)]

    def cheer(self, turn: Turn) -> str:
        count = len(self.feats(turn))
        return "TRIANGLE!" if count == 1 else f"{count} TRIANGLES!"

    def unseen(self, scene: GameScene, look: Theme) -> list[Line]:
        rows: list[Line] = [
            [Span(f"{count:>4}  ", "bold"), chip(piece)]
            for piece, count in words.bag_counts(scene.view)
        ]
        return [[Span("Still in the bag:")], *(line for row in rows for line in ([], row))]

    def ending(self, scene: GameScene) -> str:
        return "The bag is empty, so the game is over."

    def role(self, view: View, seat: int, look: Theme) -> Line:
        colour = view.colours[seat]
        return [Span(PIECES[colour].center(6), ink(colour))]

    def banner(self, scene: GameScene) -> str:
        if not any(turn.move.piece == PURPLE for turn in scene.since_own_move()):
            return ""
        if scene.seat is None:
            return sentence(f"colours changed: {words.colours_told(scene, scene.view)}")
        colour = PIECES[scene.view.colours[scene.seat]].upper()
        return f"You are now {colour}. Your points stay yours."


FACE = QuirkyFace()
