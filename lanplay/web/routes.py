"""What each path means, and the checks that every request must pass. See `protocol/pages.md`."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import TypeVar

import msgspec
import trio
from msgspec.structs import replace

from lanplay.present.encoding import encode
from lanplay.present.qr import qr_rows
from lanplay.store.ids import game_id
from lanplay.table.wire.keys import digest
from lanplay.text.translator import Translator
from lanplay.web.allowance import Allowance
from lanplay.web.files import PageFile, PageFiles
from lanplay.web.frames import Invite
from lanplay.web.lexicon import accepted_language
from lanplay.web.reception import Reception
from lanplay.web.requests import Describe, Enter, Order
from lanplay.web.room import Room
from lanplay.web.server import HttpRefusal, HttpRequest, HttpResponse
from lanplay.web.viewer import Viewer

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; "
        "connect-src http:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'; "
        "require-trusted-types-for 'script'; trusted-types 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Content-Type": "text/plain;charset=utf-8",
}
_JSON = {"Content-Type": "application/json"}
_HOST = re.compile(r"(?:([0-9a-z.]+)|\[([0-9a-f]*:[0-9a-f:]+)\])(?::[0-9]{1,5})?")
_FOR_A_DAY = "max-age=86400"
POLL_SECONDS = 1.0
_SEAT_SECONDS = 2.0
_REQUESTS_FOR_A_NODE = 20
"""What starting one counts as. Its work is done later, in a task of its own."""

T = TypeVar("T")


class Routes:
    def __init__(
        self,
        room: Room,
        reception: Reception,
        files: PageFiles,
        allowance: Allowance,
        url_for: Callable[[str], str],
        is_own: Callable[[str], bool],
    ) -> None:
        """`url_for` gives the QR code's, for a browser that called this one of our addresses."""
        self._room, self._files, self._allowance = room, files, allowance
        self._reception, self._url_for, self._is_own = reception, url_for, is_own

    async def answer(self, request: HttpRequest) -> HttpResponse:
        host = request.headers.get("host", "")
        # Any other name would be one that a site on the internet has pointed at this computer.
        parts = _HOST.fullmatch(host.lower())
        name = parts and (parts[1] or parts[2])
        if not name or not (name in ("localhost", request.local) or self._is_own(name)):
            raise HttpRefusal(HTTPStatus.MISDIRECTED_REQUEST)
        path, _, query = request.target.partition("?")
        if path in ("/enter", "/do"):
            if request.method != "POST":
                return HttpResponse(HTTPStatus.METHOD_NOT_ALLOWED, headers={"Allow": "POST"})
            if request.headers.get("origin") != f"http://{host}":
                raise HttpRefusal(HTTPStatus.FORBIDDEN)
            return await self._enter(request) if path == "/enter" else self._do(request)
        if request.method not in ("GET", "HEAD"):
            return HttpResponse(HTTPStatus.METHOD_NOT_ALLOWED, headers={"Allow": "GET,HEAD"})
        if path == "/view":
            return await self._view(request, query)
        return self._here() if path == "/here" else self._file(request, path)

    def _file(self, request: HttpRequest, path: str) -> HttpResponse:
        files = self._files
        if path.lower().rstrip("/") in ("", "/tv"):
            return _served(request, files.index, _FOR_A_DAY)
        asset = re.fullmatch("/a/([0-9a-f]+)/(.+)", path)
        if asset is None or asset[2] not in files.assets:
            raise HttpRefusal(HTTPStatus.NOT_FOUND)
        # A page cached from another build gets far enough to learn that it must reload.
        caching = f"{_FOR_A_DAY},immutable" if asset[1] == files.build else "no-store"
        return _served(request, files.assets[asset[2]], caching)

    def _here(self) -> HttpResponse:
        view = self._room.public.view
        here = {
            "table": game_id(view.id) if view else "",
            "depth": view.play.depth if view and view.play else 0,
        }
        headers = {**_JSON, "Access-Control-Allow-Origin": "*"}
        return HttpResponse(HTTPStatus.OK, msgspec.json.encode(here), headers)

    async def _enter(self, request: HttpRequest) -> HttpResponse:
        hashed, enter = _ticket(request), _read(request, Enter)
        language = accepted_language(request.headers.get("accept-language", ""))
        with self._working_for(request):
            viewer = self._reception.enter(hashed, enter, request.address, language)
        with trio.move_on_after(_SEAT_SECONDS):
            while viewer.sitting and self._room.seating.table_of(viewer) is None:
                await viewer.changed()
        self._check(viewer, enter.tab)
        return self._frame(request, viewer, viewer.worded - 1)

    async def _view(self, request: HttpRequest, query: str) -> HttpResponse:
        asked = re.fullmatch("tab=([A-Za-z0-9_-]{0,64})&after=([0-9]{1,15})", query)
        if asked is None:
            raise HttpRefusal(HTTPStatus.BAD_REQUEST)
        viewer, after = self._viewer(request, asked[1]), int(asked[2])
        had_the_end, viewer.fetched = viewer.has_the_end, after
        if viewer.has_the_end and not had_the_end:
            self._room.refresh()
        if viewer.version == after:
            with trio.move_on_after(POLL_SECONDS):
                await viewer.changed()
            self._check(viewer, asked[1])
        if viewer.version == after:
            return HttpResponse(HTTPStatus.NO_CONTENT)
        return self._frame(request, viewer, after)

    def _do(self, request: HttpRequest) -> HttpResponse:
        order = _read(request, Order)
        viewer, command = self._viewer(request, order.tab), order.command
        with self._working_for(request):
            if isinstance(command, Describe):
                lines = viewer.describe(command.topic, command.about)
                return HttpResponse(
                    HTTPStatus.OK, encode(lines, Translator(viewer.language)), _JSON
                )
            self._reception.obey(viewer, order)
        return HttpResponse(HTTPStatus.NO_CONTENT)

    @contextmanager
    def _working_for(self, request: HttpRequest) -> Iterator[None]:
        seats = self._room.seating.seats
        before = len(seats)
        with self._allowance.working_for(request.address):
            yield
        if len(seats) > before:
            self._allowance.charge(request.address, _REQUESTS_FOR_A_NODE)

    def _viewer(self, request: HttpRequest, tab: str) -> Viewer:
        viewer = self._room.audience.find(_ticket(request))
        if viewer is None:
            raise HttpRefusal(HTTPStatus.GONE)
        self._check(viewer, tab)
        viewer.seen = trio.current_time()
        return viewer

    def _check(self, viewer: Viewer, tab: str) -> None:
        if tab != viewer.tab:
            raise HttpRefusal(HTTPStatus.CONFLICT, b"{}")
        if viewer.displaced is not None:
            raise HttpRefusal(HTTPStatus.CONFLICT, msgspec.json.encode({"epoch": viewer.displaced}))
        if viewer.forgotten:
            raise HttpRefusal(HTTPStatus.GONE)

    def _frame(self, request: HttpRequest, viewer: Viewer, after: int) -> HttpResponse:
        with self._working_for(request):
            frame = self._room.frame(viewer, after, self._files.build)
            if frame.views and not self._room.is_elsewhere(viewer):
                url = self._url_for(request.local)
                frame = replace(frame, invite=Invite(url, qr_rows(url)))
            return HttpResponse(HTTPStatus.OK, encode(frame, Translator(frame.language)), _JSON)


def _served(request: HttpRequest, file: PageFile, caching: str) -> HttpResponse:
    headers = {"Content-Type": file.type, "Cache-Control": caching, "Vary": "Accept-Encoding"}
    if re.search(
        r"\bgzip\b(?!\s*;\s*q=0(?![.0-9]*[1-9]))", request.headers.get("accept-encoding", "")
    ):
        return HttpResponse(HTTPStatus.OK, file.zipped, {**headers, "Content-Encoding": "gzip"})
    return HttpResponse(HTTPStatus.OK, file.body, headers)


def _ticket(request: HttpRequest) -> bytes:
    """Its hash, which is all that any computer keeps."""
    given = re.fullmatch("Bearer ([0-9a-f]{32})", request.headers.get("authorization", ""))
    if given is None:
        raise HttpRefusal(HTTPStatus.FORBIDDEN)
    return digest("ticket", bytes.fromhex(given[1]))


def _read(request: HttpRequest, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(request.body, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise HttpRefusal(HTTPStatus.BAD_REQUEST) from None
