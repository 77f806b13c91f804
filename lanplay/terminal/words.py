"""What both front ends say about a table, so that they say it alike."""

from collections.abc import Sequence

from lanplay.engine.catalogue import Catalogue
from lanplay.node.api import Event, Model
from lanplay.present import table_words
from lanplay.table.events import Away, Back, HintUsed, Notice, Refused, Rewound, Said, StoodIn
from lanplay.table.view import Difference, SeatView, TableView
from lanplay.text.english import listed

BOTS = {
    "easy": "plays like a friendly child",
    "greedy": "takes the most points that it can see",
    "expert": "plans ahead, and is hard to beat",
    "random": "plays anything at all",
}


def sentence(text: str) -> str:
    """A rule as the engine words it, made fit to stand alone."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?")) else ".")


def news(event: Event, table: TableView | None) -> str:
    """The sentence for an event that needs no game to tell it; else nothing."""
    match event:
        case Notice(text):
            return str(text)
        case Refused(reason):
            return sentence(str(reason))
        case Said(name, text):
            return f"{name} says: {text}"
        case HintUsed(name):
            here = (
                [seat.name for seat in table.seats if seat.mine and not seat.bot] if table else []
            )
            return "" if here == [name] else f"{name} used a hint."
        case Rewound(turn):
            return f"The game went back to {f'just after move {turn}' if turn else 'the start'}."
        case Away(seat) | StoodIn(seat) | Back(seat) if table and seat < len(table.seats):
            forms = {Away: "{} is away.", StoodIn: "A bot now plays for {}.", Back: "{} is back."}
            return forms[type(event)].format(table.seats[seat].name)
    return ""


def held_up(difference: Difference) -> str:
    return str(table_words.held_up(difference))


def waiting(table: TableView) -> str:
    return str(table_words.waiting_for(table.waiting, table.game.title)) if table.waiting else ""


def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}" if seconds < 3600 else f"{seconds // 3600} h"


def presence(seat: SeatView) -> str:
    """For plain mode, so with no running clock."""
    if seat.covered:
        return "away, and a bot stands in"
    if seat.away is not None:
        return "away"
    return f"{seat.bot} bot" if seat.bot else "here"


def invitation(model: Model, table: TableView) -> list[str]:
    """How others can come to this table; nothing if it has no network."""
    if not model.port:
        return []
    code = f" The code is {table.code}" if table.code else ""
    lines = [f'Friends start lanplay and pick "{table.name}".{code}']
    if model.address and table.hosting:
        lines.append(f"If they cannot see it: lanplay join {model.address}:{model.port}")
    return lines


def title_of(games: Catalogue, name: str) -> str:
    """Another player's lanplay may know a game that this one does not."""
    return games.game(name).title if name in games.names else "another game"


def ranking(scores: Sequence[int]) -> list[tuple[int, int]]:
    """Each place and its seat, best first. Equal scores share a place."""
    order = sorted(range(len(scores)), key=lambda seat: -scores[seat])
    return [(1 + sum(score > scores[seat] for score in scores), seat) for seat in order]


def verdict(names: Sequence[str], scores: Sequence[int], you: int | None) -> str:
    best, second = sorted(scores, reverse=True)[:2]
    top = [seat for seat, score in enumerate(scores) if score == best]
    if len(top) > 1:
        return f"{listed([names[seat] for seat in top])} share the win!"
    return f"{'You win' if top == [you] else f'{names[top[0]]} wins'} by {best - second}!"
