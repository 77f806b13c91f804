"""What a browser asks of the room: to enter, to sit, to be let in, or to act at its table."""

from lanplay.present.page import NOT_HERE
from lanplay.table.lobby.terms import room_with_option
from lanplay.table.refusals import no_room
from lanplay.table.view import TableView
from lanplay.text.errors import LanplayError
from lanplay.text.names import check_free, read_name
from lanplay.text.phrase import Phrase
from lanplay.web import requests
from lanplay.web.doorbell import BUSY
from lanplay.web.room import Room
from lanplay.web.viewer import Viewer

MOST_WATCHING = 12
"""Each has a node, and a player takes only 16 watchers from one address."""
_NOT_SAVED = Phrase("That seat is not saved on this computer.")


class Reception:
    def __init__(self, room: Room) -> None:
        self._room, self._seating, self._doorbell = room, room.seating, room.doorbell

    def enter(self, hashed: bytes, enter: requests.Enter, address: str, language: str) -> Viewer:
        room = self._room
        viewer = room.viewer(hashed, address)
        if enter.epoch < viewer.epoch:  # read late, after the page had tried again
            return viewer
        viewer.enter(enter, address, language)
        if room.is_elsewhere(viewer):  # it has scanned the next table's code
            self._seating.leave_if_over(viewer)
        if not viewer.sitting:
            seat, viewer.kept = room.saved_seats().get(hashed), False
            viewer.unknown_since = viewer.seen if seat is None and not viewer.tv else None
            if room.door.table is not None and seat is not None and not viewer.tv:
                self._seating.resume(viewer, room.door.table, seat, enter.epoch, claims=False)
        room.refresh()
        return viewer

    def obey(self, viewer: Viewer, order: requests.Order) -> None:
        if order.number <= viewer.done:
            return
        viewer.done, command = order.number, order.command
        if isinstance(command, requests.ApproveEntry):
            viewer.approve(command.proposal)
            return
        viewer.bump()
        if isinstance(command, requests.DoorWish):
            try:
                self._at_the_door(viewer, command)
            except LanplayError as error:
                viewer.refuse(error.phrase)
            self._room.refresh()
        elif not isinstance(command, requests.Describe):
            viewer.do(command)

    def answer(self, number: str, agree: bool) -> None:
        """From the keyboard."""
        door = self._room.door
        if (caller := self._doorbell.answer(number, agree)) and door.table is not None:
            viewer, claim = caller.viewer, caller.claim
            if not agree:
                viewer.refuse(Phrase("Whoever is at the computer said no."))
            elif claim is None:
                door.let_in(viewer)
            elif not viewer.sitting:
                self._seating.resume(viewer, door.table, claim.seat, 0, claims=True)
        self._room.refresh()

    def _at_the_door(self, viewer: Viewer, wish: requests.DoorWish) -> None:
        room, table = self._room, viewer.table
        if isinstance(wish, requests.Withdraw):
            self._doorbell.withdraw(viewer)
        elif viewer.sitting or room.public.view is None:
            raise LanplayError(NOT_HERE)
        elif isinstance(wish, requests.AskIn):
            if not room.door.admits(viewer):
                self._doorbell.ring(viewer, None)
        elif table is None or viewer.tv:
            raise LanplayError(NOT_HERE)
        elif isinstance(wish, requests.JustWatch):
            viewer.watches = True
        elif isinstance(wish, requests.SitDown):
            self._sit(viewer, table, wish.name)
        elif isinstance(wish, requests.WatchAs):
            self._watch(viewer, table, wish)
        else:
            room.saved_seats()
            claim = next((claim for claim in room.around.claims if claim.seat == wish.seat), None)
            if claim is None:
                raise LanplayError(_NOT_SAVED)
            self._doorbell.ring(viewer, claim)

    def _watch(self, viewer: Viewer, table: TableView, wish: requests.WatchAs) -> None:
        entrance, name = self._room.entrance, read_name(wish.name)
        if entrance is None:
            raise LanplayError(NOT_HERE)
        check_free(name, [seat.name for seat in table.seats])
        if sum(seat.place is None for seat in self._seating.seats.values()) >= MOST_WATCHING:
            raise LanplayError(Phrase("No more can watch by name here. You can still look on."))
        self._seating.watch(viewer, name, wish.place, entrance)

    def _sit(self, viewer: Viewer, table: TableView, typed: str) -> None:
        """The host has the last word. This spares a node for what it would plainly refuse."""
        entrance = self._room.entrance
        if entrance is None or not self._room.around.has_room:
            raise LanplayError(Phrase("No seat can be taken now, but you can watch."))
        name = read_name(typed)
        # A seat whose player is away may be this phone's own, from another computer.
        present = [seat.name for seat in table.seats if seat.away is None]
        check_free(name, present)
        # If an option would make room, the host should hear of this.
        could_grow = room_with_option(table.game, table.options, len(present) + 1)
        if len(present) >= table.capacity and not could_grow:
            raise LanplayError(no_room(table.capacity, free=0, wanted=1))
        if sum(seat.table is None for seat in self._seating.seats.values()) >= table.capacity:
            raise LanplayError(BUSY)
        self._seating.sit(viewer, name, entrance)
