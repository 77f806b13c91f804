"""A table over the real engine with no node behind it, and the full screen with no terminal.

A test can put this table in any state at once: a split, someone away, a full board.
"""

import asyncio
from collections import deque
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from lanplay.engine.coach import Reason
from lanplay.engine.game import Setup, winners
from lanplay.engine.record import Record, RecordLine
from lanplay.engine.replay import take_turn
from lanplay.engine.sheet import Sheet
from lanplay.games import GAMES
from lanplay.node.api import Hinted, Model, Recall, Recalled, ServePages, Study, Web
from lanplay.node.sheet_api import EnterTurn, KeepScore, NextSheet, OpenSheet, SheetChange
from lanplay.present.commands import ChooseSetting
from lanplay.table.events import Ended, Moved, Refused
from lanplay.table.intents import AskHint, MakeMove, Person
from lanplay.table.view import PlayView, SeatView, TableView
from lanplay.terminal.canvas import Canvas
from lanplay.terminal.front_end import FrontEnd
from lanplay.terminal.full.context import ScreenContext
from lanplay.terminal.full.keys import Click, KeyReader
from lanplay.terminal.full.router import Router
from lanplay.terminal.launch import Launch
from lanplay.text.errors import LanplayError
from lanplay.text.translator import Translator
from lanplay.text.width import cells
from tests.studying import answer

_SHEET_IDS = (number.to_bytes(16) for number in count())

URL = "http://192.0.2.23:7529/"
LONGEST_URL = "http://192.168.100.200:7529/#" + "234567" * 3 + "2345"


def write_on_a_sheet(backend, intent):
    """Does as the score keeper does, but saves nothing."""
    if isinstance(intent, KeepScore):
        game = GAMES.game(intent.game)
        sheet = Sheet.begin(game, intent.names, intent.options, intent.head_starts)
        backend.publish(sheet=OpenSheet(next(_SHEET_IDS), "kitchen", 1, sheet, ()))
        return
    shown = backend.model.sheet
    try:
        sheet = intent.applied(shown, GAMES)
    except LanplayError as error:
        backend.publish(Refused(error.phrase))
        return
    if isinstance(intent, NextSheet):
        shown = replace(shown, id=next(_SHEET_IDS))
    backend.publish(sheet=replace(shown, sheet=sheet, revision=shown.revision + 1))


class Sandbox:
    """A backend that plays moves and gives hints, and only notes every other intent."""

    def __init__(self):
        self.model = Model(address="192.0.2.23")
        self.intents = []
        self._listeners = []

    def listen(self, listener):
        self._listeners.append(listener)

    def act(self, intent):
        self.intents.append(intent)
        if isinstance(intent, MakeMove):
            assert intent.turn == len(self.turns) + 1
            try:
                self.move(intent.move)
            except LanplayError as error:
                raise AssertionError(f"a front end sent {intent.move}") from error
        elif isinstance(intent, AskHint):
            move = self.game.stand_in(self.game.view(self.state, self.state.turn))
            self.publish(Hinted(len(self.turns) + 1, move, (Reason("scores", 7),)))
        elif isinstance(intent, ServePages):
            self.publish(web=Web((URL,)))
        elif isinstance(intent, Recall):
            self.publish(Recalled(self.record()))
        elif isinstance(intent, Study):
            self.publish(answer(intent, self.model.saved))
        elif isinstance(intent, KeepScore | SheetChange):
            write_on_a_sheet(self, intent)

    def keep_score(self, *turns, game="qwirkle", names=("Ann", "Bob"), head_starts=""):
        self.act(KeepScore(game, tuple(names), head_starts=head_starts))
        for text in turns:
            self.act(EnterTurn(self.model.sheet.id, self.model.sheet.sheet.due, text))

    def publish(self, *events, **changes):
        self.model = replace(self.model, **changes)
        for listener in self._listeners:
            listener(self.model, events)

    def change(self, *events, **changes):
        self.publish(*events, table=replace(self.model.table, **changes))

    def change_web(self, **changes):
        self.publish(web=replace(self.model.web or Web((URL,)), **changes))

    def party(self, game="qwirkle", names=(), dealt=False, urls=(URL,)):
        """All who are named have come by phone."""
        self.publish(party=True, web=Web(urls, visited=bool(names), phones=tuple(names)))
        if dealt:
            self.deal(game, names, mine=())
        else:
            self.lobby(game, names, mine=())
            self.change(hosting=True, watching=False)

    def change_play(self, *events, **changes):
        self.change(*events, play=replace(self.model.table.play, **changes))

    def change_seat(self, at, *events, **changes):
        seats = list(self.model.table.seats)
        seats[at] = replace(seats[at], **changes)
        self.change(*events, seats=tuple(seats))

    def lobby(self, game="qwirkle", names=("Ann", "Bob"), mine=(0,), options=()):
        self.game, self.names, self.mine = GAMES.game(game), tuple(names), mine
        seats = tuple(SeatView(name, mine=at in mine) for at, name in enumerate(names))
        room = max(self.game.seats)
        table = TableView(
            id=game.encode(),
            name="kitchen",
            game=self.game,
            options=frozenset(options),
            hints=True,
            seats=seats,
            capacity=room,
        )
        self.publish(table=replace(table, hosting=0 in mine, watching=not mine), port=40123)

    def deal(self, game="qwirkle", names=("Ann", "Bob"), mine=(0,), options=(), **setup):
        """With a `board`, the first seat is on turn, and holds `hand` if that is given."""
        self.lobby(game, names, mine, options)
        hand = setup.pop("hand", None)
        self.setup = Setup(
            len(names), frozenset(options), **({} if hand else {"seed": "1"}) | setup
        )
        self.state, self.turns, self.lines = self.game.start(self.setup), (), []
        if hand:
            self.state = self.game.with_hand(self.state, hand)
        self._show()

    def move(self, text=None):
        """Plays this move, or the greedy one, for whoever is on turn."""
        game, seat = self.game, self.state.turn
        move = game.read_move(text) if text else game.stand_in(game.view(self.state, seat))
        self.state, turn = take_turn(game, self.state, move)
        self.turns += (turn,)
        self.lines.append(RecordLine(seat, game.write_move(move)))
        ended = [Ended(self.state.scores, winners(self.state), b"")] * self.state.finished
        self._show(Moved(len(self.turns), turn), *ended)

    def play_until(self, moves=1000, seat=None):
        """Plays on greedily to this many moves and then to that seat's turn, or to the end."""
        while not self.state.finished and (
            len(self.turns) < moves or seat not in (None, self.state.turn)
        ):
            self.move()

    def record(self):
        return Record(self.game, self.names, self.setup, tuple(self.lines))

    def _show(self, *events):
        game, state = self.game, self.state
        views = {seat: game.view(state, seat) for seat in self.mine}
        mover = state.turn if state.turn in views and not state.finished else None
        play = PlayView(public=game.view(state, None), views=views, turns=self.turns, mover=mover)
        self.change(*events, play=play)


def launch(home: Path, **changes) -> Launch:
    return replace(Launch(home, (Person("Ann"),), GAMES, Translator()), **changes)


class Window:
    """The real screens over a sandbox. Timers run only when `wait` is called."""

    def __init__(self, home: Path, size=(80, 24), table=None, **changes):
        self.table, self.size = table or Sandbox(), size
        self.now = 0.0
        self._reader = KeyReader()
        self._loop = asyncio.new_event_loop()
        self._news = deque()
        front = FrontEnd(self.table, launch(home, **changes))
        self.context = ScreenContext(front, "utf-8", self._loop, lambda: None)
        self.context.clock = lambda: self.now
        self.router = Router(self.context)
        self.table.listen(lambda *news: self._news.append(news))
        self.table.publish()
        self.router.begin()

    def close(self):
        self._loop.close()

    @property
    def people(self):
        return self.context.front.visit.people

    @property
    def boxes(self):
        """All that lies over the first page."""
        return self.context.screens[1:]

    def close_boxes(self):
        for page in self.context.pages:
            page.above.clear()

    def choose(self, **settings):
        for key, value in settings.items():
            self.context.do(ChooseSetting(key, value))

    def deliver(self):
        """Hands the screens the table's news, and paints nothing."""
        while self._news:
            self.context.attempt(self.router.hear, *self._news.popleft())

    def canvas(self) -> Canvas:
        self.deliver()
        canvas = Canvas(*self.size, self.context.theme)
        self.router.paint(canvas)
        return canvas

    @property
    def text(self) -> str:
        return self.canvas().text()

    def press(self, *keys, apart=2.0):
        """By default at leisure, with a look at the screen before each."""
        for key in keys:
            self.canvas()
            self.now += apart
            self.context.attempt(self.router.press, key)

    def send(self, *pieces, apart=0.01):
        """What a terminal sends, in these pieces. Gives the keys that were made of it."""
        keys = []
        for piece in (*pieces, ""):
            pause, patience = apart if piece else 5, self._reader.patience(self.router.typing)
            read = self._reader.flush() if patience is not None and patience <= pause else []
            read += self._reader.feed(piece, self.now + pause)
            canvas = self.canvas()
            self.now += apart
            for key in read:
                keys.append(key := canvas.press_at(*key) if isinstance(key, Click) else key)
                if key:
                    self.context.attempt(self.router.press, key)
        self.now += 5
        return keys

    def click(self, text):
        """Clicks the last place where the screen shows this."""
        canvas = self.canvas()
        y, row = [(y, row) for y, row in enumerate(canvas.text().split("\n")) if text in row][-1]
        self.press(canvas.press_at(len(cells(row[: row.rindex(text)])), y))

    def wait(self, until):
        """Runs timers and slow jobs until the screen passes this test."""

        async def watch():
            async with asyncio.timeout(60):
                while not until(self.text):  # noqa: ASYNC110
                    await asyncio.sleep(0.01)

        self._loop.run_until_complete(watch())
