"""Qwirkle in plain mode: say a tile's number, then "at" and a place's number, then "done"."""

import re
from collections.abc import Sequence

from lanplay.games.qwirkle.names import TILE_NAMES
from lanplay.games.qwirkle.tiles import CODES, NAMES
from lanplay.present.commands import Clear, Pick, Put, SetMode, Submit, TypeMove, Undo
from lanplay.present.views import DraftView, PieceView, Pointer
from lanplay.terminal.game import BoardDialogue
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, either, joined, listed

PLACES_AT_ONCE = 3
LINES_AT_ONCE = 6
_STRIP = re.compile(r"(row|col|column) ?(minus |-)? ?([0-9]{1,9})")


class QwirkleDialogue(BoardDialogue):
    _told = 0
    """How many of the held tile's places have been read out."""

    @property
    def draft(self) -> DraftView:
        assert self.page.view.draft
        return self.page.view.draft

    def briefing(self) -> Sequence[Phrase]:
        draft = self.draft
        free = [piece.id for piece in draft.pieces if piece.state == "free"]
        if draft.mode == "trade":
            advice = Phrase('Say "trade" and the numbers of the tiles, or "trade all".')
        elif draft.mode == "pass":
            advice = Phrase('Say "pass".')
        elif draft.needs:
            advice = Phrase("Say a tile's number: {numbers}.", numbers=either(free))
        else:
            advice = Phrase("Tiles that fit: {numbers}. Say a tile's number.", numbers=listed(free))
        return [*self.page.describe("briefing").lines, joined([draft.advice, advice])]

    def answer(self, line: str) -> Sequence[Phrase] | None:
        describe = self.page.describe
        if strip := _STRIP.fullmatch(line):
            at = f"-{strip[3]}" if strip[2] else strip[3]
            return describe("row" if strip[1] == "row" else "column", at).lines
        if line in ("row", "column"):
            return [Phrase('Add a number, such as "row minus 2".')]
        if line == "lines" and len(lines := describe(line).lines) > LINES_AT_ONCE + 1:
            rest = Phrase(
                'There are {count} more, none longer: say "all lines".',
                count=len(lines) - LINES_AT_ONCE,
            )
            return [*lines[:LINES_AT_ONCE], rest]
        if line == "board" and self.page.view.board.places:
            return [*describe(line).lines, Phrase('For more, say "lines" or "all rows".')]
        if line in ("hand", "bag", "board", "unseen", "where", "lines", "all lines", "all rows"):
            return describe(line.removeprefix("all ")).lines
        return None

    def play(self, line: str) -> Sequence[Phrase] | None:
        do, turn, (first, _, rest) = self.page.do, self.page.view.turn, line.partition(" ")
        if first == "trade" and re.fullmatch(r"all|([0-9, ]|and)*", rest):
            return self._trade(rest)
        if "@" in line or first in ("pass", "trade"):
            do(TypeMove(turn, line))
        elif line == "done":
            do(Submit(turn))
        elif step := re.fullmatch(r"(at|about) ?([0-9]{0,4})", line):
            place = self._place(step[2])
            if step[1] == "about":
                return self.page.describe("place", place).lines
            tile = _name(next(piece for piece in self.draft.pieces if piece.state == "held"))
            do(Put(place))
            return [self._so_far(Phrase("{tile:capital} laid.", tile=tile))]
        elif line == "more":
            self._place("1")
            return self._places()
        elif line in ("undo", "clear"):
            return [self._undo(everything=line == "clear" or len(self.draft.laid) < 2)]
        elif re.fullmatch("[0-9]{1,4}", line) or line in NAMES or line in CODES:
            return self._pick(line)
        else:
            return None
        return []

    def line_for(self, pointer: Pointer) -> Phrase:
        draft = self.draft
        if draft.mode == "trade":
            return Phrase('Say "trade {number}".', number=pointer.piece)
        if pointer.does == "pick":
            tile = _name(next(piece for piece in draft.pieces if piece.id == pointer.piece))
            return Phrase("Say {number}, for the {tile}.", number=pointer.piece, tile=tile)
        places = [target.place for target in draft.targets]
        return Phrase('Say "at {number}".', number=places.index(pointer.place) + 1)

    def _pick(self, word: str) -> Sequence[Phrase]:
        pieces = sorted(self.draft.pieces, key=lambda piece: piece.state == "laid")
        code = CODES[NAMES.index(word)] if word in NAMES else word
        piece = next((piece for piece in pieces if code in (piece.id, piece.piece)), None)
        if piece is None and code in CODES:
            raise LanplayError(Phrase("You have no {tile}.", tile=TILE_NAMES[CODES.index(code)]))
        if piece and piece.state == "laid":
            raise LanplayError(
                Phrase('The {tile} is laid already. Say "undo" to lift it.', tile=_name(piece))
            )
        self.page.do(SetMode("lay"))
        self.page.do(Pick(piece.id if piece else word))
        self._told, many = 0, len(self.draft.targets) > PLACES_AT_ONCE
        first = Phrase("The first {count}:", count=PLACES_AT_ONCE) if many else None
        return [joined([self.page.describe("places").lines[0], first]), *self._places()]

    def _place(self, number: str) -> str:
        if not (targets := self.draft.targets):
            raise LanplayError(Phrase("Say a tile's number first."))
        if not 1 <= int(number or 0) <= len(targets):
            raise LanplayError(
                Phrase("Give a place's number, from 1 to {count}.", count=len(targets))
            )
        return targets[int(number) - 1].place

    def _places(self) -> list[Phrase]:
        lines = self.page.describe("places").lines[1:][self._told :][:PLACES_AT_ONCE]
        self._told += len(lines)
        how = Phrase('Say "at" and a number, or "about" and a number.')
        if self._told < len(self.draft.targets):
            how = Phrase('Say "at" and a number, or "about" and a number, or "more".')
        return [*(lines or [Phrase("There are no more places.")]), how]

    def _so_far(self, done: Phrase) -> Phrase:
        draft, how = self.draft, Phrase("Done or undo?")
        if any(piece.state == "free" for piece in draft.pieces):
            how = Phrase('Or say "done".')
        return joined([done, *self.page.describe("so-far").lines, how if draft.whole else None])

    def _undo(self, everything: bool) -> Phrase:
        if everything:
            self.page.do(Clear())
            return Phrase("All your tiles are in your hand.")
        if self.draft.targets:
            self.page.do(Undo())  # which only puts the held tile back
        before = self.draft.pieces
        self.page.do(Undo())
        pairs = zip(before, self.draft.pieces, strict=True)
        lifted = next(old for old, new in pairs if old.state == "laid" != new.state)
        return self._so_far(Phrase("{tile:capital} lifted.", tile=_name(lifted)))

    def _trade(self, rest: str) -> Sequence[Phrase]:
        do, numbers = self.page.do, sorted(set(re.findall("[0-9]", rest)))
        if rest == "all":
            numbers = [piece.id for piece in self.draft.pieces][: self.page.view.bag or None]
        if not numbers:
            raise LanplayError(
                Phrase('Say "trade" and the numbers of the tiles, such as "trade 1 4".')
            )
        do(Clear())
        do(SetMode("trade"))
        try:
            for number in numbers:
                do(Pick(number))
        except LanplayError:
            do(Clear())
            raise
        return [
            joined([*self.page.describe("draft").lines, Phrase('Say "done" to do it, or "undo".')])
        ]


def _name(piece: PieceView) -> Phrase:
    return TILE_NAMES[CODES.index(piece.piece)]
