"""Tells keys that were meant for this screen from keys that only happen to land on it.

People do not look at the screen between keys. When a box closes or a page changes, the rest of
what they were typing arrives as commands, and "oh well" is a hint and then its Enter. So a key is
dropped if it belongs to a run of typing that began somewhere else, until the keys pause.
"""

RUN_SECONDS = 0.4
"""Keys this close together are one run, all meant for one screen."""
NOTICE_SECONDS = 1.0
"""How long it takes to notice that what one was typing into has gone."""
_AFTER_A_BOX_SECONDS = 2.0
_NEVER = float("-inf")


class TypingGuard:
    def __init__(self) -> None:
        self._deaf_until = self._strayed = self._box_closed = self._entered = _NEVER
        self._pause = 0.0

    def ignore(self, now: float, pause: float) -> None:
        """Every key, until they have paused for this long."""
        self._pause, self._deaf_until = pause, now + pause

    def drops(self, key: str, now: float, plays: bool) -> bool:
        """`plays` says that an Enter here could play a move."""
        if now < self._deaf_until and key != "escape":
            self.ignore(now, self._pause)
            return True
        self._deaf_until = _NEVER
        if key == "enter" and plays and now - self._entered < RUN_SECONDS:
            self._entered = now
            return True
        return False

    def strayed(self, key: str, now: float) -> bool:
        """Notes a key that meant nothing. Gives whether this now looks like words."""
        goes_on = (
            now - self._strayed < NOTICE_SECONDS or now - self._box_closed < _AFTER_A_BOX_SECONDS
        )
        self._strayed = now
        if is_words := goes_on and key.isascii() and key.isalpha():
            self.ignore(now, NOTICE_SECONDS)
        return is_words

    def closed(self, key: object, now: float, typing: bool) -> None:
        """The person has closed a box with this key."""
        if typing:
            self._box_closed = now
        if key == "enter":
            self._entered = now

    def page_changed(self, now: float, displaced: bool) -> None:
        if displaced:
            self.ignore(now, NOTICE_SECONDS)
        elif now - self._strayed < RUN_SECONDS:
            self.ignore(now, RUN_SECONDS)
