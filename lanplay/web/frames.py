"""All that a browser is sent, field by field. `page/types.d.ts` is the page's side of this."""

from base64 import b64encode
from typing import Literal, TypeAlias

from msgspec import Struct

from lanplay.present.presenter import Presenter
from lanplay.present.sums import submit_label
from lanplay.present.views import GameView, News, PageView
from lanplay.table.view import PhoneView
from lanplay.text.phrase import Phrase
from lanplay.web.lexicon import Lexicon

Stage: TypeAlias = Literal[
    "idle", "knock", "join", "opening", "lobby", "waiting", "your-turn", "watching", "over"
]  # fmt: skip


class OtherComputer(Struct, frozen=True):
    """One that could take over."""

    address: str
    invitation: str


class Invite(Struct, frozen=True):
    url: str
    rows: tuple[str, ...]
    """Its QR code, as `qr_rows` gives it."""


class Claim(Struct, frozen=True):
    seat: int
    name: str


class Surroundings(Struct, frozen=True, kw_only=True):
    """What is told to every browser that has been let in, beside its own view."""

    invitation: str = ""
    others: tuple[OtherComputer, ...] = ()
    claims: tuple[Claim, ...] = ()
    """The phones' seats that this computer could hand to one that has lost its ticket."""
    has_room: bool = False
    """There is a lobby with a network, in which a phone could ask for a seat."""


class OnTheBench(Struct, frozen=True):
    """What a page that watches by name must say again, if this computer forgets it."""

    name: str
    place: int | None


class Made(Struct, frozen=True):
    number: int
    depth: int
    position: str
    proposal: str


class Signer(Struct, frozen=True):
    """A `PhoneView`, in base 64."""

    epoch: int
    position: str | None
    proposal: str | None
    staged: str | None
    """The proposal of the move that is staged, once that could be played."""
    made: tuple[Made, ...]


class Spoken(Struct, frozen=True, kw_only=True):
    """Words for the top view's controls."""

    targets: tuple[Phrase, ...] = ()
    briefing: tuple[Phrase, ...] = ()
    submit: Phrase | None = None
    plan: tuple[Phrase, ...] = ()
    """The staged move, once it is whole."""


class Frame(Struct, frozen=True, kw_only=True):
    version: int
    done: int
    """The number of the last order that has been carried out."""
    build: str
    state: Stage
    language: str
    lexicon: Lexicon | None
    """Only in the first frame, and the first in another language."""
    table: str = ""
    depth: int = 0
    you: str | None = None
    """The name in this browser's seat, if it has one."""
    bench: OnTheBench | None = None
    kept: bool = False
    """It has left a seat that entering again would take back."""
    asking: str | None = None
    """The number of its question at the keyboard."""
    views: tuple[PageView, ...] = ()
    news: tuple[News, ...] = ()
    spoken: Spoken = Spoken()
    signer: Signer | None = None
    around: Surroundings = Surroundings()
    invite: Invite | None = None


def signer_of(phone: PhoneView, presenter: Presenter) -> Signer:
    def text(data: bytes) -> str:
        return b64encode(data).decode()

    view, *over_it = presenter.views()
    is_ready = isinstance(view, GameView) and view.my_turn and view.draft and view.draft.whole
    staged = presenter.describe("staged") if is_ready and phone.position and not over_it else None
    return Signer(
        phone.epoch,
        text(phone.position) if phone.position else None,
        text(phone.proposal) if phone.proposal else None,
        text(phone.propose(staged.choices[0])) if staged else None,
        tuple(Made(m.number, m.depth, text(m.position), text(m.proposal)) for m in phone.made),
    )


def spoken_by(presenter: Presenter) -> Spoken:
    view = presenter.view()
    if not isinstance(view, GameView) or (draft := view.draft) is None or view.kind == "replay":
        return Spoken()

    def lines(topic: str, wanted: object) -> tuple[Phrase, ...]:
        told = presenter.describe(topic) if wanted else None
        return told.lines if told else ()

    is_ready = draft.whole and view.my_turn
    return Spoken(
        targets=lines("targets", draft.targets),
        briefing=lines("briefing", view.my_turn),
        submit=submit_label(draft, view.mover),
        plan=lines("draft", is_ready),
    )
