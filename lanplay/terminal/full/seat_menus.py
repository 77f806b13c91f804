"""A lobby's menus: who takes a free seat, and a taken one's name, place, head start and help."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace

from lanplay.engine.catalogue import LADDER
from lanplay.present.commands import Act
from lanplay.present.lobby import A_LEVEL, BOTS
from lanplay.present.table_words import bot_level
from lanplay.present.views import LobbyView
from lanplay.terminal.full.context import ScreenContext
from lanplay.terminal.full.dialogs import Item, Menu, TextPrompt
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, joined, sentence, verbatim

_KEYS = {"hints": "h", "points": "p", "unseen": "v", "no-help": "0"}
_WHO = Phrase("Who takes the seat?")


def open_seat(context: ScreenContext, view: LobbyView, at: int) -> None:
    if at >= len(view.seats):
        _open_free_seat(context, view)
        return
    seat, number = view.seats[at], str(at + 1)
    items = [Item("", Phrase("Back to the lobby"))]
    items.append(Item("x", Phrase("Free this seat"), Act("free", number)))
    if seat.bot and (change := view.offer("change-bot")) and change.label:
        bots = Menu(context, _WHO, _bots(context, Act("change-bot", text=number)))
        items.append(Item("b", change.label, partial(context.push, bots)))
    if seat.is_you:
        items.append(Item("n", Phrase("Change the name"), partial(ask_name, context, view, at)))
    if at:
        items.append(Item("u", Phrase("Move up"), Act("move-seat", number, str(at))))
    if at < len(view.seats) - 1:
        items.append(Item("d", Phrase("Move down"), Act("move-seat", number, str(at + 2))))
    context.push(Menu(context, seat.name, items + _terms(context, view, at), _why_not(view, at)))


def open_awaited(context: ScreenContext, view: LobbyView) -> None:
    """The head starts of those who have not come yet."""
    items = [
        Item(str(key), verbatim(name), _head_start(context, view, name, name).then)
        for key, (name, _) in enumerate(view.awaited, 1)
    ]
    context.push(Menu(context, Phrase("Head start"), items))


def ask_name(context: ScreenContext, view: LobbyView, at: int) -> None:
    ask = Phrase("What should others call {name}?", name=view.seats[at].name)
    context.push(TextPrompt(context, Phrase("A new name"), ask, Act("name", str(at + 1))))


def _open_free_seat(context: ScreenContext, view: LobbyView) -> None:
    if refused := next(action.refused for action in view.actions if action.id == "bot"):
        raise LanplayError(refused)
    items = _bots(context, Act("bot"))
    if view.offer("person"):
        text = Phrase("Who else will play at this keyboard?")
        ask = TextPrompt(context, Phrase("Their name"), text, Act("person"))
        items.append(Item("p", Phrase("a person, at this keyboard"), partial(context.push, ask)))
    context.push(Menu(context, _WHO, items))


def _bots(context: ScreenContext, act: Act) -> list[Item]:
    def items(bots: Iterable[str], named: Callable[[str], Phrase]) -> list[Item]:
        return [Item(str(n), named(bot), replace(act, target=bot)) for n, bot in enumerate(bots, 1)]

    ladder = [*items(LADDER, bot_level), Item("r", Phrase("Ratings"), Act("ratings"))]
    levels = Menu(context, _WHO, ladder, sentence(A_LEVEL))
    return [*items(BOTS, BOTS.__getitem__), Item("l", A_LEVEL, partial(context.push, levels))]


def _terms(context: ScreenContext, view: LobbyView, at: int) -> list[Item]:
    seat = view.seats[at]
    items = [_head_start(context, view, str(at + 1), seat.name)]
    for switch in seat.help:
        act = Act("seat-help", str(at + 1), f"{switch.id} {'off' if switch.on else 'on'}")
        label = joined(["[x]" if switch.on else "[ ]", switch.label])
        items.append(Item(_KEYS[switch.id], label, act))
    return items


def _head_start(context: ScreenContext, view: LobbyView, target: str, name: Phrase | str) -> Item:
    title, act = Phrase("Head start"), Act("head-start", target)
    ask = Phrase("With how many points does {name} begin? 0 is no head start.", name=name)
    prompt = partial(context.push, TextPrompt(context, title, ask, act))
    return Item("+", title, prompt if view.offer("head-start") else act)


def _why_not(view: LobbyView, at: int) -> Phrase | None:
    start = next(action.refused for action in view.actions if action.id == "head-start")
    reasons = (start, *(switch.refused for switch in view.seats[at].help))
    return joined(dict.fromkeys(reasons)) if any(reasons) else None
