"""How Qwirkle looks and speaks."""

from collections.abc import Sequence

from lanplay.engine.replay import Turn
from lanplay.games.qwirkle.face import lesson, words
from lanplay.games.qwirkle.face.art import chip, chips
from lanplay.games.qwirkle.face.stage import QwirkleStage
from lanplay.games.qwirkle.face.staging import qwirkles
from lanplay.games.qwirkle.face.talk import QwirkleTalk
from lanplay.games.qwirkle.notation import Play, Trade, read_tiles
from lanplay.games.qwirkle.rules import END_BONUS, View
from lanplay.games.qwirkle.tiles import COLOURS, SHAPES
from lanplay.terminal.face import Face, GameScene, LessonStep, Stage, Talk
from lanplay.terminal.spans import Line, Span, width
from lanplay.terminal.theme import Theme

_PRIMER = (
    ("Make lines of one colour", "ro rs rd rt", "4 points"),
    ("or of one shape", "rc bc gc", "3 points"),
    ("Never the same tile twice", "ro rs ro", "not allowed"),
    ("Six in a line is a Qwirkle", "ro oo yo go bo po", "12 points"),
)


class QwirkleFace(Face):
    secret_hands = True
    feat = "Qwirkles"
    rules = (
        "There are six colours and six shapes, and three of each tile. You hold six tiles. "
        "Whoever has the largest set of one colour or one shape starts, by laying it.",
        "On your turn, lay one or more tiles in one row or column, touching a tile that is "
        "down. Every line must be all one colour or all one shape, with no tile twice. "
        "Or trade some tiles for new ones.",
        "Each line that you add to scores a point for every tile in it. A line of six is a "
        "Qwirkle, and scores six more.",
        "When the bag is empty, the first to lay their last tile gets six more, and the game "
        "ends. The highest score wins.",
    )
    keys = (
        ("1-6", "Pick a tile. One in round brackets fits nowhere. You can plan out of turn too."),
        ("a-s", "Put it on the spot with that letter. Or choose with the arrows, then Space."),
        ("Enter", "Finish your turn. Nothing counts until then."),
        ("Backspace", "Lift the last tile. Esc lifts them all, and a click lifts any."),
        ("t", "Trade: pick the tiles, then Enter."),
        ("z, arrows", "Zoom, and scroll the board."),
        ("underline", "A tile that is new since your last turn. With letters on it has a ' too."),
        ("+ !", "With letters on: a tile that you are laying, and a tile of a Qwirkle."),
        (
            "gx@2,3",
            "A typed move: green cross at column 2, row 3. The shapes are o circle, s square, "
            "d diamond, x cross, t star and c clover.",
        ),
    )
    layout = (
        "Tiles lie on a grid with no edge. Column numbers grow to the right, and row numbers "
        "downwards."
    )
    commands = (
        'To play: say a tile\'s number, then "at" and a place\'s number. Repeat, then say "done".',
        '"about" and a number describes a place, and "more" lists more. "undo" lifts a tile, '
        'and "clear" lifts all.',
        '"trade" and tile numbers trades them. A whole move can be typed too: gx@2,3 yx@2,4.',
        'To look around: "hand", "board", "lines", "row" or "column" and a number, "bag", '
        '"unseen", and "where" for where the latest tiles went.',
    )

    def stage(self) -> Stage:
        return QwirkleStage()

    def talk(self, points: bool) -> Talk:
        return QwirkleTalk(points)

    def lesson(self) -> Sequence[LessonStep]:
        return lesson.steps()

    def sample(self, look: Theme) -> Line:
        return [Span(" ", "on:face"), *chips([7 * at for at in range(6)], look)]

    def primer(self, look: Theme) -> list[Line]:
        lines: list[Line] = []
        for text, codes, worth in _PRIMER:
            tiles = [Span(" ", "on:face"), *chips(list(read_tiles(codes)), look)]
            lines.append([Span(f"  {text:<28}"), *tiles, Span(" " * (21 - width(tiles)) + worth)])
        return lines

    def bag(self, view: View) -> int:
        return view.tiles_in_bag

    def tell(self, turn: Turn, scene: GameScene) -> str:
        return words.tell(turn, scene)

    def note(self, turn: Turn, scene: GameScene, look: Theme) -> tuple[Line, str]:
        if isinstance(turn.move, Trade):
            return [Span(f"traded {len(turn.move.tiles)}", "dim")], ""
        if not isinstance(turn.move, Play):
            return [Span("passed", "dim")], ""
        parts = words.score_parts(turn)
        points = "+".join(map(str, parts)) if 1 < len(parts) < 5 else f"+{sum(parts)}"
        return chips([tile for _, tile in sorted(turn.move.placements)], look), points

    def feats(self, turn: Turn) -> Sequence[int]:
        return [turn.seat] * len(qwirkles(turn.after.board, words.cells_of(turn)))

    def cheer(self, turn: Turn) -> str:
        return words.cheer(len(self.feats(turn))).upper()

    def unseen(self, scene: GameScene, look: Theme) -> list[Line]:
        counts = scene.view.unseen()
        lines: list[Line] = [[Span(f"{sum(counts)} tiles are in the bag or in other hands.")], []]
        lines.append([Span(" " * 8 + "".join(f"{shape:<10}" for shape in SHAPES), "dim")])
        for colour, name in enumerate(COLOURS):
            row = [Span(f"{name:<8}", "dim")]
            for tile in range(6 * colour, 6 * colour + 6):
                copies = [chip(tile, look)] * counts[tile] or [Span("-", "dim")]
                row += *copies, Span(" " * (10 - width(copies)))
            lines += row, []
        return lines

    def ending(self, scene: GameScene) -> str:
        if 0 not in scene.view.hand_sizes:
            return "No tile that is left fits anywhere, so the game is over."
        seat = scene.view.hand_sizes.index(0)
        laid = f"{scene.subject(seat)} laid {'your' if scene.is_you(seat) else 'their'} last tile"
        return f"{laid} with the bag empty, for {END_BONUS} extra points."


FACE = QwirkleFace()
