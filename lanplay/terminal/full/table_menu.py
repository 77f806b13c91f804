"""The menu of a game or a score sheet: its own items, between those that each has."""

from collections.abc import Sequence
from functools import partial

from lanplay.terminal.full.context import ScreenContext
from lanplay.terminal.full.dialogs import Item, Menu, leave_table, quit_lanplay, show_code
from lanplay.terminal.full.settings import SettingsScreen
from lanplay.terminal.full.widgets import PHONES
from lanplay.text.phrase import Phrase


def open_table_menu(
    context: ScreenContext, own: Sequence[Item], note: Phrase | None = None, is_saved: bool = True
) -> None:
    settings = partial(context.push, SettingsScreen(context))
    farewell = Phrase("Quit (the game is saved)") if is_saved else Phrase("Quit")
    items = [
        Item("", Phrase("Back to the game")),
        *own,
        Item(PHONES.key, Phrase("QR code for phones and TVs"), partial(show_code, context)),
        Item("s", Phrase("Colours, shapes and language"), settings),
        Item("p", Phrase("Plain mode, for screen readers"), partial(context.quit, True)),
        Item("l", Phrase("Leave for the start screen"), partial(leave_table, context)),
        Item("q", farewell, partial(quit_lanplay, context)),
    ]
    context.push(Menu(context, Phrase("Menu"), items, note))
