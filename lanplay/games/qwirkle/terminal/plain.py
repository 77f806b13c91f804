"""Qwirkle in plain mode: say a tile's number, then "at" and a place's number, then "done"."""

import re

from lanplay.engine.replay import Turn
from lanplay.games.qwirkle.face import words
from lanplay.games.qwirkle.face.staging import Option, Staging, qwirkles, slot_of
from lanplay.games.qwirkle.notation import Move, Pass, Play, Trade, read_move, write_move
from lanplay.games.qwirkle.rules import View, judge
from lanplay.games.qwirkle.tiles import CODES, NAMES
from lanplay.terminal.face import GameScene, Reply, Talk
from lanplay.text.english import counted, listed
from lanplay.text.errors import IllegalMove, LanplayError

PLACES_AT_ONCE = 3
LINES_AT_ONCE = 6
_STRIP = re.compile(r"(row|col|column) ?(minus |-)? ?([0-9]{1,9})")


class QwirkleTalk(Talk):
    staging: Staging

    def __init__(self, points: bool) -> None:
        self.points = points
        self.view: View | None = None
        self.held: int | None = None
        self.told = 0
        """How many of the held tile's places have been read out."""
        self.ready: Move | None = None
        """A trade or a pass that waits for "done"."""

    def show(self, scene: GameScene) -> None:
        self.scene = scene
        if scene.view != self.view:
            self.view, self.staging = scene.view, Staging(scene.view)
            self.held = self.ready = None

    def briefing(self) -> list[str]:
        view, staging = self.scene.view, self.staging
        slots = [str(slot + 1) for slot in staging.playable_slots()]
        if staging.owed:
            advice = f"You open with your largest set, of {counted(staging.owed, 'tile')}. "
            advice += f"Say a tile's number: {listed(slots, 'or')}."
        elif slots:
            advice = f"Tiles that fit: {listed(slots)}. Say a tile's number."
        elif view.tiles_in_bag:
            advice = 'Nothing fits. Say "trade" and the numbers of the tiles, or "trade all".'
        else:
            advice = 'Nothing fits, and the bag is empty. Say "pass".'
        return [f"{self._bag()} {self._hand()}", advice]

    def answer(self, line: str) -> list[str] | None:
        view: View = self.scene.view
        board = self.staging.board
        if strip := _STRIP.fullmatch(line):
            at = -int(strip[3]) if strip[2] else int(strip[3])
            return [words.strip_told(board, int(strip[1] == "row"), at)]
        match line:
            case "hand":
                return [self._hand()]
            case "bag":
                return [self._bag()]
            case "board":
                return words.board_told(board)
            case "unseen":
                return words.unseen_told(view)
            case "lines" | "all lines":
                lines = words.open_lines(view) or ["No line is open."]
                if line == "lines" and len(lines) > LINES_AT_ONCE + 1:
                    rest = f'{len(lines) - LINES_AT_ONCE} more are no longer: say "all lines".'
                    return [*lines[:LINES_AT_ONCE], rest]
                return lines
            case "row" | "column":
                return [f'Say "{line}" and a number, such as "{line} minus 2".']
            case "where" if self.scene.turns:
                laid = [turn for turn in self.scene.recent() if words.cells_of(turn)]
                return [
                    f"{NAMES[tile].capitalize()} went at {words.position(cell)}."
                    for turn in laid
                    for cell, tile in turn.move.placements
                ] or ["No tile was laid."]
        return None

    def play(self, line: str) -> Reply | None:
        first, _, rest = line.partition(" ")
        if "@" in line or line == "pass":
            return self._commit(read_move(line))
        if first == "trade":
            return self._trade(rest)
        if step := re.fullmatch(r"(at|about) ?([0-9]{0,4})", line):
            option = self._option(step[2])
            if step[1] == "about":
                return Reply(words.spot_told(self.staging.board, option.cell))
            return Reply([self._put(option)])
        if line == "more":
            self._option("1")
            return Reply(self._places())
        if line in ("undo", "clear"):
            return Reply([self._undo(everything=line == "clear")])
        if line == "done":
            if not (self.ready or self.staging.laid):
                raise LanplayError("You have laid nothing yet. Say a tile's number.")
            return self._commit(self.ready or self.staging.move())
        if re.fullmatch("[0-9]{1,4}", line) or line in NAMES or line in CODES:
            return Reply(self._pick(self._slot(line)))
        return None

    def suggest(self, move: Move) -> str:
        self.staging.clear()
        self.held, self.ready = None, None if isinstance(move, Play) else move
        if isinstance(move, Trade):
            return f"Trade {words.tiles_named(move.tiles)}."
        if isinstance(move, Pass):
            return "Pass."
        self.staging.take(move)
        board, cells = self.scene.view.board, self.staging.cells
        tiles = words.tiles_named([tile for _, tile in self.staging.move().placements])
        where = words.spot_named(board, cells[0], ()) if board.tiles else "a row"
        start = "in" if not board.tiles else "starting" if len(cells) > 1 else "just"
        return f"Lay {tiles}, {start} {where}."

    def drew(self, turn: Turn) -> str:
        used = len(turn.move.tiles if isinstance(turn.move, Trade) else words.cells_of(turn))
        count = min(used, turn.before.tiles_in_bag)
        drawn = [NAMES[tile] for tile in self.scene.view.hand[-count:]]
        return f"You drew {listed(drawn)}." if count else ""

    def _bag(self) -> str:
        return f"{counted(self.scene.view.tiles_in_bag, 'tile')} in the bag."

    def _hand(self) -> str:
        hand = self.scene.view.hand
        named = [
            f"{slot + 1} {NAMES[tile]}{' (laid)' if slot in self.staging.laid else ''}"
            for slot, tile in enumerate(hand)
        ]
        return f"Hand: {', '.join(named)}." if hand else "There is no hand to tell you of."

    def _slot(self, word: str) -> int:
        hand = self.scene.view.hand
        if word.isdecimal():
            if not 1 <= int(word) <= len(hand):
                raise LanplayError(f"Your tiles are numbered 1 to {len(hand)}.")
            return int(word) - 1
        tile = (NAMES if word in NAMES else CODES).index(word)
        if tile not in hand:
            raise IllegalMove(f"you have no {NAMES[tile]}")
        free = any(hand[slot] == tile for slot in self.staging.free_slots())
        return slot_of(hand, tile, set(self.staging.laid) if free else set())

    def _pick(self, slot: int) -> list[str]:
        name, self.ready = NAMES[self.scene.view.hand[slot]], None
        if slot in self.staging.laid:
            raise LanplayError(f'The {name} is laid already. Say "undo" to lift it.')
        if not (options := self.staging.options(slot)):
            raise IllegalMove(f"the {name} {self.staging.why_not(slot)}")
        self.held, self.told = slot, 0
        first = f" The first {PLACES_AT_ONCE}:" if len(options) > PLACES_AT_ONCE else ""
        fits = f"{name.capitalize()} fits in {counted(len(options), 'place')}.{first}"
        return [fits, *self._places()]

    def _options(self) -> list[Option]:
        if self.held is None:
            raise LanplayError("Say a tile's number first.")
        return self.staging.ranked(self.held, self.points)

    def _option(self, number: str) -> Option:
        options = self._options()
        if not 1 <= int(number or 0) <= len(options):
            raise LanplayError(f"Give a place's number, from 1 to {len(options)}.")
        return options[int(number) - 1]

    def _places(self) -> list[str]:
        options, staging, lines = self._options(), self.staging, []
        for at, option in list(enumerate(options, 1))[self.told : self.told + PLACES_AT_ONCE]:
            worth = f"{', Qwirkle' * option.qwirkle}, {counted(option.points, 'point')}"
            where = words.spot_named(staging.board, option.cell, staging.cells)
            lines.append(f"{at}: {where}{worth * self.points}.")
        self.told += len(lines)
        more = ', or "more"' if self.told < len(options) else ""
        return [
            *(lines or ["There are no more places."]),
            f'Say "at" and a number, or "about" and a number{more}.',
        ]

    def _put(self, option: Option) -> str:
        assert self.held is not None
        self.staging.place(self.held, option.cell)
        name, self.held = NAMES[self.scene.view.hand[self.held]], None
        return f"{name.capitalize()} laid. {self._so_far()}"

    def _so_far(self) -> str:
        staging, hand = self.staging, self.scene.view.hand
        made = words.cheer(len(qwirkles(staging.board, staging.cells)))
        score = f"{made} {counted(sum(staging.parts()), 'point')} so far.".lstrip()
        more = ", ".join(f"{slot + 1} {NAMES[hand[slot]]}" for slot in staging.playable_slots())
        if staging.owed:
            return f"{score} The opening needs {staging.owed} more: {more}."
        return f'{score} You can add: {more}. Or say "done".' if more else f"{score} Done or undo?"

    def _undo(self, everything: bool) -> str:
        staging, self.held, self.ready = self.staging, None, None
        if everything or len(staging.laid) < 2:
            staging.clear()
            return "All your tiles are in your hand."
        slot = list(staging.laid)[-1]
        staging.lift(slot)
        return f"{NAMES[self.scene.view.hand[slot]].capitalize()} lifted. {self._so_far()}"

    def _trade(self, rest: str) -> Reply:
        view = self.scene.view
        if rest == "all":
            slots = list(range(len(view.hand)))[: view.tiles_in_bag or None]
        elif re.fullmatch(r"([0-9, ]|and)*", rest):
            slots = sorted({self._slot(digit) for digit in re.findall("[0-9]", rest)})
        else:
            return self._commit(read_move(f"trade {rest}"))
        if not slots:
            raise LanplayError('Say "trade" and the numbers of the tiles, such as "trade 1 4".')
        trade = Trade(tuple(view.hand[slot] for slot in slots))
        judge(view, trade)
        return Reply([f'{self.suggest(trade)} Say "done" to do it, or "undo".'])

    def _commit(self, move: Move) -> Reply:
        judge(self.scene.view, move)
        return Reply(move=write_move(move))
