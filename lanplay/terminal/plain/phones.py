"""Phones and TVs in words: the page's address, who asks in, and who depends on this computer."""

import math

import trio

from lanplay.present.commands import Act
from lanplay.present.views import JoinView, KnockView, PhonesView
from lanplay.terminal.plain.context import PlainContext
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, joined, verbatim

HELP = Phrase('"phones" gives the address of the page for phones and TVs.')


class PhoneWords:
    """Speaks beside whichever mode there is."""

    def __init__(self, context: PlainContext) -> None:
        self._context = context
        self.deadline = math.inf
        """When to say what to try, if no phone has got through by then."""
        self._wanted = self._missed = self._stays = False
        self._url = ""
        """The last that was said."""
        self._knock: KnockView | None = None
        self._warned = ""
        """The word that will be obeyed if it is the next line too."""

    @property
    def view(self) -> PhonesView:
        return self._context.presenter.phones()

    def update(self) -> None:
        context, view = self._context, self.view
        if join := view.join:
            model = context.front.visit.model
            is_for_phones = model.party or model.sheet is not None
            is_news = join.url != self._url or (join.missed and not self._missed)
            has_moved = self._url.partition("#")[0] not in ("", join.address)
            if self._wanted or has_moved or (is_for_phones and is_news):
                self._say_address(join)
            self._missed = join.missed
        self._wanted &= view.awaited
        if trio.current_time() >= self.deadline:
            self.deadline = math.inf
            if join and join.cures:
                context.say(Phrase("No phone has got through yet."), *join.cures)
        if view.knock != self._knock:
            if self._knock:
                context.say(Phrase("Number {number} no longer asks.", number=self._knock.number))
            self._knock = view.knock
            context.say(_knock_told(view.knock) if view.knock else None)

    def command(self, line: str) -> bool:
        """False if the line is for others to deal with. Raises `LanplayError`."""
        context, view, (first, _, word) = self._context, self.view, line.partition(" ")
        warned, self._warned = self._warned, ""
        if first == "phones" and word in ("", "next"):
            context.do(Act("next-address" if word else "phones"))
            self._wanted = True
        elif first in ("yes", "no") and word.isdecimal():
            context.do(Act("let-in" if first == "yes" else "keep-out", word))
            self._knock = None
        elif line in ("yes", "no") and view.knock and not context.presenter.views()[0].question:
            raise LanplayError(_knock_told(view.knock))
        elif line != warned and (warning := self._warning(line)):
            if not context.console.interactive:  # a script cannot think again
                context.say(warning)
                return False
            again = Phrase('Say "quit" again to go ahead.')
            context.say(
                warning, Phrase('Say "leave" again to go ahead.') if line == "leave" else again
            )
            self._warned = line
        else:
            return False
        return True

    def keeps_the_party_going(self) -> bool:
        """A party needs no keyboard, so the end of its input does not turn the phones out."""
        model = self._context.front.visit.model
        stays = model.party and self.view.on_quitting is not None and not model.done
        if stays and not self._stays:
            self._context.say(
                Phrase("The input has ended, but lanplay stays for the phones. Ctrl-C stops it.")
            )
        self._stays = stays
        return stays

    def _warning(self, line: str) -> Phrase | None:
        if line == "leave" and self._context.presenter.view().offer("leave"):
            return self.view.on_leaving
        return self.view.on_quitting if line == "quit" else None

    def _say_address(self, join: JoinView) -> None:
        from lanplay.present.phones import CURES_AFTER

        self._wanted, self._url = False, join.url
        if join.obstacle:
            on_the_page = self._context.front.visit.model.obstacles
            self._context.say(
                None if join.obstacle in on_the_page else join.obstacle,
                Phrase("A browser on this computer can open:"),
                verbatim(join.url),
            )
            return
        self.deadline = min(self.deadline, trio.current_time() + CURES_AFTER)
        others = Phrase(
            'That is address {at} of {of}. "phones next" gives another.', at=join.number, of=join.of
        )
        self._context.say(
            Phrase("On a phone, open:"),
            verbatim(join.url),
            Phrase("On a TV, open:"),
            verbatim(join.tv),
            *join.notes,
            others if join.of > 1 else None,
        )


def _knock_told(knock: KnockView) -> Phrase:
    yes = Phrase('Say "yes {number}": {answer}.', number=knock.number, answer=knock.yes)
    no = Phrase('Say "no {number}": {answer}.', number=knock.number, answer=knock.no)
    return joined([knock.text, knock.advice, yes, no])
