"""Qwirkle on the full screen: pick a tile, pick a spot, and so on until Enter."""

from lanplay.games.qwirkle.board import Cell
from lanplay.games.qwirkle.face import art, painting
from lanplay.games.qwirkle.face.camera import Camera
from lanplay.games.qwirkle.face.painting import LABELS, Slot, label
from lanplay.games.qwirkle.face.staging import Option, Staging, qwirkles, slot_of
from lanplay.games.qwirkle.face.words import as_sum, cells_of
from lanplay.games.qwirkle.notation import Move, Pass, Play, Trade, read_move, write_move
from lanplay.games.qwirkle.rules import View, judge
from lanplay.games.qwirkle.tiles import NAMES
from lanplay.terminal.canvas import Area
from lanplay.terminal.face import GameScene, Stage
from lanplay.terminal.spans import Button, Line, Span, flow, heading
from lanplay.text.english import counted, either
from lanplay.text.errors import IllegalMove, LanplayError
from lanplay.text.width import cut

_WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_SLOT_KEYS = ("1", "2", "3", "4", "5", "6")


class QwirkleStage(Stage):
    staging: Staging

    def __init__(self) -> None:
        self.camera = Camera()
        self.held: int | None = None
        """The place in the hand of the tile that is waiting for a spot."""
        self.cursor = 0
        self.trade: set[int] | None = None
        """The tiles picked, while a trade is being chosen."""
        self.lifted = 0
        self._by_points = True
        self._shown: tuple[View, bool] | None = None

    def show(self, scene: GameScene) -> None:
        view: View = scene.view
        before, self._shown, self.scene = self._shown, (view, scene.my_turn), scene
        if before == self._shown:
            return
        if before is None:
            self.staging = Staging(view)
        self.lifted = self.staging.show(view)
        mine_ended = before is not None and before[1]
        if mine_ended or before is None or before[0].hand != view.hand:
            self.held = self.trade = None
        self.cursor = 0
        if self.held is not None and not self.staging.options(self.held):
            self.held = None
        if self._must_trade() and self.trade is None:
            self.trade = set()
        self.camera.look_at(cells_of(scene.turns[-1]) if scene.turns else [])

    def paint_board(self, area: Area) -> None:
        scene, look = self.scene, area.look
        self._by_points = look.points
        margin = 0 if scene.view.finished else 1
        self.camera.aim(scene.view.board.tiles, (area.width, area.height), art.sizes(look), margin)
        marks: dict[Cell, art.Mark] = {}
        for turn in scene.recent():
            marks.update(dict.fromkeys(cells_of(turn), "fresh"))
        if scene.turns and not self.staging.laid and look.celebrations:
            for line in qwirkles(scene.turns[-1].after.board, cells_of(scene.turns[-1])):
                marks.update(dict.fromkeys(line, "qwirkle"))
        marks.update(dict.fromkeys(self.staging.cells, "staged"))
        painting.paint_board(
            area, self.camera, self.staging.board, marks, self._options(), self.cursor
        )

    def paint_panel(self, area: Area) -> int:
        scene, staging = self.scene, self.staging
        if scene.seat is None:
            return 0
        judged = scene.live and self.trade is None and not staging.waiting_to_open
        slots = [
            Slot(
                None if slot in staging.laid else tile,
                slot == self.held or slot in (self.trade or ()),
                not judged or slot in staging.laid or bool(staging.options(slot)),
            )
            for slot, tile in enumerate(scene.view.hand)
        ]
        if area.height < 4:
            return painting.paint_hand(area, slots, 1)
        whose = "Your" if scene.live else f"{cut(scene.names[scene.seat], area.width - 8)}'s"
        area.line(0, 0, heading(f"{whose} tiles"))
        used = 1 + painting.paint_hand(area.part(0, 1), slots, max(area.height - 7, 2))
        if not scene.live:
            return used
        return area.lines(0, used, self._reckoning(area.width))

    def prompt(self) -> str:
        staging, mine = self.staging, self.scene.my_turn
        if self.trade is not None:
            start = "Nothing fits, so you must trade. " if self._stuck() else ""
            return f"{start}Pick the tiles to trade, then press Enter."
        if self.held is not None:
            count = min(len(self._options()), len(LABELS))
            spots = either(list(LABELS[:count])) if count < 4 else f"a to {LABELS[count - 1]}"
            name = NAMES[self.scene.view.hand[self.held]]
            return f"Put the {name} on {spots}, or pick another tile."
        if staging.waiting_to_open:
            return f"{self.scene.mover} opens, having the largest set."
        if not mine:
            return "Your tiles are ready. Press Enter when it is your turn." * bool(staging.laid)
        if self.lifted:
            return f"The last move took the place of {counted(self.lifted, 'tile')} of yours."
        if staging.owed:
            left = counted(staging.owed, "more tile" if staging.laid else "tile")
            return f"You open with your largest set: lay {left}. Pick one by its number."
        if staging.laid:
            more = ", or pick another tile" if staging.playable_slots() else ""
            return f"Press Enter to finish your turn{more}."
        if self._stuck():
            return "Nothing fits and the bag is empty. Press Enter to pass."
        return "Pick a tile by its number, or click it."

    def buttons(self) -> list[Button]:
        zoom = Button("z", "zoom", "z")
        if not self._playing():
            return [zoom]
        first = (self.staging.playable_slots() or [0])[0]
        tile = Button("1-6", "tile", str(first + 1))
        if self.trade is not None:
            keys = [tile, Button("Enter", "trade", "enter")]
            return keys if self._must_trade() else [*keys, Button("t", "cancel", "t")]
        undo = Button("Backspace", "undo", "backspace")
        if self.held is not None:
            last = LABELS[: len(self._options())][-1]
            spots = Button("a" if last == "a" else f"a-{last}", "spot", "right")
            return [spots, Button("←→", "choose", "right"), Button("Space", "put", " "), tile, undo]
        if self.staging.laid:
            return [Button("Enter", "done", "enter")] * (not self.staging.owed) + [tile, undo]
        if self._stuck() and not self.scene.view.tiles_in_bag:
            return [Button("Enter", "pass", "enter")]
        may_trade = self.scene.view.board.tiles and self.scene.view.tiles_in_bag
        return [tile, Button("t", "trade", "t"), zoom] if may_trade else [tile, zoom]

    def takes(self, key: str) -> bool:
        if key == "z" or key.removeprefix("wheel-").removeprefix("scroll:") in _WAYS:
            return True
        if not self._playing():
            return False
        if key == "escape":
            return self.held is not None or bool(self.staging.laid) or bool(self.trade)
        spot = self.held is not None and len(key) == 1 and key in LABELS
        named = key in (*_SLOT_KEYS, "t", "enter", " ", "backspace", "delete")
        return spot or named or key.startswith("cell:")

    def press(self, key: str) -> str | None:
        self.lifted, options = 0, self._options()
        if key == "z":
            self.camera.zoom()
        elif key in _WAYS and options:
            self.cursor = (self.cursor + sum(_WAYS[key])) % len(options)
            self.camera.look_at([options[self.cursor].cell])
        elif way := _WAYS.get(key.removeprefix("wheel-").removeprefix("scroll:")):
            self.camera.scroll(2 * way[0], 2 * way[1])
        elif key in _SLOT_KEYS:
            self._pick(int(key) - 1)
        elif key.startswith("cell:"):
            self._click(int(key[5:]))
        elif key in ("enter", " ") and options:
            self._put(options[self.cursor].cell)
        elif key == "enter":
            return self._commit()
        elif key == "t":
            self._toggle_trade()
        elif key in ("escape", "backspace", "delete"):
            self._undo(everything=key == "escape")
        elif key in LABELS:
            if LABELS.index(key) >= len(options):
                raise LanplayError(f"There is no spot {key}. {self.prompt()}")
            self._put(options[LABELS.index(key)].cell)
        return None

    def suggest(self, move: Move) -> None:
        self.held = self.trade = None
        self.staging.clear()
        if isinstance(move, Play):
            self.staging.take(move)
            self.camera.look_at(self.staging.cells)
        elif isinstance(move, Trade):
            self.trade = set()
            for tile in move.tiles:
                self.trade.add(slot_of(self.scene.view.hand, tile, self.trade))

    def read(self, text: str) -> str:
        move = read_move(text)
        if self.scene.my_turn:
            judge(self.scene.view, move)
        return write_move(move)

    def _playing(self) -> bool:
        return self.scene.live and bool(self.scene.view.hand) and not self.scene.view.finished

    def _stuck(self) -> bool:
        return self.scene.my_turn and not self.staging.laid and not self.staging.playable_slots()

    def _must_trade(self) -> bool:
        return self._stuck() and self.scene.view.tiles_in_bag > 0

    def _options(self) -> list[Option]:
        return [] if self.held is None else self.staging.ranked(self.held, self._by_points)

    def _reckoning(self, room: int) -> list[Line]:
        """Two lines or more: what is laid so far, and what each spot would make of it."""
        staging = self.staging
        if self.trade is not None:
            return [[Span(f"Trading {counted(len(self.trade), 'tile')}", "bold")], []]
        laid: Line = []
        if staging.laid:
            laid = [Span("Laid: "), Span(as_sum(staging.parts(), room - 6), "good bold")]
        if self._by_points and (options := self._options()):
            return [laid, *flow(map(_worth, range(len(LABELS)), options), room)]
        cheers = staging.laid and qwirkles(staging.board, staging.cells)
        return [laid, [Span("QWIRKLE!", "good bold")] if cheers else []]

    def _pick(self, slot: int) -> None:
        hand, staging = self.scene.view.hand, self.staging
        if slot >= len(hand):
            raise LanplayError(f"You have only {counted(len(hand), 'tile')}.")
        if self.trade is not None:
            self.trade ^= {slot}
        elif slot in staging.laid:
            self.held = None
            staging.lift(slot)
        elif not staging.options(slot):
            self.held = None
            raise IllegalMove(f"the {NAMES[hand[slot]]} {staging.why_not(slot)}")
        else:
            self.held, self.cursor = slot, 0
            cells = [option.cell for option in self._options()]
            self.camera.look_at(cells)
            self.camera.look_at(cells[:1])

    def _click(self, cell: Cell) -> None:
        if staged := [slot for slot, at in self.staging.laid.items() if at == cell]:
            self._pick(staged[0])
        elif self.held is not None:
            self._put(cell)
        elif self.trade is None:
            raise LanplayError("Pick one of your tiles first.")

    def _put(self, cell: Cell) -> None:
        assert self.held is not None
        self.staging.place(self.held, cell)
        self.held = None
        self.camera.look_at([cell])

    def _undo(self, everything: bool) -> None:
        if self.trade is not None:
            self.trade = set() if self._must_trade() else None
        elif everything:
            self.staging.clear()
        elif self.held is None and self.staging.laid:
            self.staging.lift(list(self.staging.laid)[-1])
        self.held = None

    def _toggle_trade(self) -> None:
        if self._must_trade():
            return
        if self.trade is None:
            judge(self.scene.view, Trade(self.scene.view.hand[:1]))
            self.staging.clear()
        self.held, self.trade = None, set() if self.trade is None else None

    def _commit(self) -> str:
        view, move = self.scene.view, self.staging.move()
        if not self.scene.my_turn:
            raise LanplayError(f"It is {self.scene.mover}'s turn.")
        if self.trade:
            return self.read(write_move(Trade(tuple(view.hand[slot] for slot in self.trade))))
        if self._stuck() and not view.tiles_in_bag:
            return write_move(Pass())
        if not move.placements:
            raise LanplayError(self.prompt())
        return self.read(write_move(move))


def _worth(index: int, option: Option) -> Line:
    key = f"cell:{option.cell}"
    line = [Span(label(index), "accent bold", key), Span(f" +{option.points:<2}", "", key)]
    return [*line, Span(" QWIRKLE!", "good bold", key)] if option.qwirkle else line
