"""The menu for ending a game early, or changing who plays it."""

from functools import partial

from lanplay.present.commands import Act, ActionId
from lanplay.present.views import GameView
from lanplay.terminal.full.context import ScreenContext
from lanplay.terminal.full.dialogs import Item, Menu, TextPrompt
from lanplay.text.phrase import Phrase, joined

_TITLE = Phrase("Finish, resign or change seats")
_KEYS: dict[ActionId, str] = {"finish": "f", "resign": "r", "hand-over": "h", "take-seat": "b"}


def parting_item(context: ScreenContext, view: GameView) -> Item:
    return Item("e", _TITLE, partial(_open, context, view))


def _open(context: ScreenContext, view: GameView) -> None:
    items, reasons = [Item("", Phrase("Back to the game"))], []
    for action in (action for action in view.actions if action.id in _KEYS and action.label):
        assert action.label
        key, act = _KEYS[action.id], Act(action.id)
        if action.refused:
            reasons.append(action.refused)
        elif view.seat_prompt and action.id in view.seat_prompt.needed_by:
            ask = TextPrompt(context, action.label, view.seat_prompt.text, act)
            items.append(Item(key, action.label, partial(context.push, ask)))
        else:
            items.append(Item(key, action.label, act))
    why_not = joined(dict.fromkeys(reasons)) if reasons else None
    context.push(Menu(context, _TITLE, items, why_not))
