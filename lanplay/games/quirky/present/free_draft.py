"""A Quirky! move copied from a wooden set: `Pick` says which piece was drawn."""

from dataclasses import dataclass, replace
from typing import Self

import msgspec

from lanplay.games.quirky.board import PIECES, Piece
from lanplay.games.quirky.notation import Move, read_piece
from lanplay.games.quirky.present.draft import QuirkyDraft
from lanplay.games.quirky.present.words import Scene, places_of
from lanplay.games.quirky.rules import GAME, legal_moves
from lanplay.present.commands import Clear, Edit, Pick, Undo
from lanplay.present.views import DraftView, PieceView
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase

_PICK_FIRST = Phrase("First pick the piece that was drawn.")


@dataclass(frozen=True)
class FreeQuirkyDraft(QuirkyDraft):
    def view(self) -> DraftView:
        view = self.scene.view
        pieces = tuple(
            PieceView(name, name, "held" if at == view.drawn else "free" if left else "stuck")
            for at, (name, left) in enumerate(zip(PIECES, view.unplayed, strict=True))
        )
        return msgspec.structs.replace(super().view() or DraftView(needs=1), pieces=pieces)

    def edit(self, step: Edit) -> Self:
        view = _with_drawn(self.scene, None).view
        if isinstance(step, Pick):
            piece = read_piece(step.piece)
            GAME.check(view, legal_moves(view, piece)[0])
            return type(self)(_with_drawn(self.scene, piece))
        if isinstance(step, Undo | Clear) and not self.chosen:
            return type(self)(_with_drawn(self.scene, None))
        if self.scene.view.drawn is None:
            raise LanplayError(_PICK_FIRST)
        return super().edit(step)

    def follow(self, scene: Scene) -> Self:
        same = _with_drawn(scene, self.scene.view.drawn)
        return replace(self, scene=same) if same.view == self.scene.view else type(self)(scene)

    def suggest(self, move: Move) -> Self:
        return type(self)(_with_drawn(self.scene, move.piece), tuple(places_of(move)))

    def move(self) -> Move:
        if self.scene.view.drawn is None:
            raise LanplayError(_PICK_FIRST)
        return super().move()


def _with_drawn(scene: Scene, piece: Piece | None) -> Scene:
    return msgspec.structs.replace(scene, view=msgspec.structs.replace(scene.view, drawn=piece))
