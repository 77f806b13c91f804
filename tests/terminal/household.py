"""A backend over real tables, where the other people in the room act on their own."""

from msgspec.structs import replace

from lanplay.games import GAMES
from lanplay.node import api
from lanplay.node.sheet_api import KeepScore, SheetChange
from lanplay.table import events, intents
from lanplay.text.phrase import verbatim
from tests.studying import answer
from tests.table.room import Room
from tests.terminal import scenes
from tests.terminal.sandbox import LONGEST_URL, URL, write_on_a_sheet

WEB = api.Web((LONGEST_URL, URL))


class Household:
    def __init__(self, luck):
        self.luck, self.model = luck, api.Model(address="192.0.2.23")
        self.intents, self._listeners = [], []
        self.room = self.node = self.record = self._wish = None
        self._told = 0

    def listen(self, listener):
        self._listeners.append(listener)

    def publish(self, *happened, **changes):
        self.model = replace(self.model, **changes)
        for listener in self._listeners:
            listener(self.model, happened)

    def act(self, intent):
        self.intents.append(intent)
        match intent:
            case api.Browse():
                self.room = self.node = self._wish = None
                saved = (scenes.saved("attic", (44, 51), False), scenes.saved("den", (9, 9), True))
                near = tuple(scenes.nearby(f"t{number}", ("Bob",)) for number in range(11))
                self.publish(table=None, sheet=None, party=False, saved=saved, nearby=near)
            case api.HostTable() | api.JoinTable() | api.ResumeTable():
                self._wish = intent
            case api.ServePages() if self.luck.random() < 0.2:
                self.publish(events.Refused(verbatim("No phones today.")))
            case api.ServePages():
                self.publish(web=self.model.web or WEB)
            case api.AnswerKnock():
                self.publish(web=replace(self.model.web, knock=None))
            case api.Recall() if self.record:
                self.publish(api.Recalled(self.record))
            case api.Diagnose():
                self.publish(api.Diagnosed((api.Finding("ok", verbatim("All is well.")),)))
            case api.Recall() | api.ForgetGame():
                self.publish(events.Refused(verbatim("That game is gone.")))
            case _ if isinstance(intent, api.Study):
                self.publish(answer(intent, self.model.saved))
            case _ if isinstance(intent, KeepScore | SheetChange):
                write_on_a_sheet(self, intent)
            case _ if self.node:
                refused = self.node.do(intent)
                self._show()
                if intent == intents.AskHint() and not refused:
                    play, game = self.node.play, self.node.view.game
                    move = game.stand_in(play.views[play.mover])
                    self.publish(api.Hinted(len(play.turns) + 1, move, ()))

    def others_act(self, mischief=True):
        """Time passes, and one of the others does something."""
        if self._wish is not None:
            wish, self._wish = self._wish, None
            self._sit(wish)
        if self.node is None:
            return
        luck, others = self.luck, [node for node in self.room.nodes if node is not self.node]
        other = luck.choice(others)
        if mischief and luck.random() < 0.3:
            luck.choice((self._come_or_go, self._pester, self._pester, self._pester))(other)
        if mischief and self.model.web and luck.random() < 0.2:
            knock = api.Knock(str(luck.randrange(10, 100)), "192.0.2.7", luck.choice((None, "Bob")))
            phones = luck.choice(((), ("Bob",)))
            self.publish(web=replace(WEB, knock=luck.choice((knock, knock, None)), phones=phones))
        for node in [node for node in self.room.nodes if node.online and not node.table.over]:
            self._go_on(node)
        self.room.wait(0.25 if luck.random() < 0.9 else 6)
        self._show()

    def calm_down(self):
        for node in self.room.nodes:
            self.room.plug(node)

    def _go_on(self, node):
        phase = node.table.phase
        if node.view is None or node.view.watching:
            return
        if node.play is None:
            if (node is not self.node or self.model.party) and self.luck.random() < 0.1:
                node.do(intents.Start())
        elif phase.task() and node.play.mover is None:
            node.move_bot()
        elif phase.task() and node is not self.node:
            node.move()
        elif node is not self.node:
            for split in node.play.splits:
                node.do(intents.Settle(split.line, join=True))
            if node.play.take_back:
                node.do(intents.AnswerTakeBack(self.luck.random() < 0.5))

    def _come_or_go(self, other):
        self.room.unplug(other) if other.online else self.room.plug(other)

    def _pester(self, other):
        back = other.view and other.play and other.play.take_back_to
        wishes = intents.Say("tea?"), intents.CallStandIn(), intents.AskTakeBack(back or 0)
        other.do(self.luck.choice((*wishes, intents.AskHint(), intents.Again("quirky"))))

    def _sit(self, wish):
        if isinstance(wish, api.JoinTable) and wish.code is None and self.luck.random() < 0.2:
            self.publish(events.Failed(verbatim("That table is private."), needs_code=True))
            return
        self.room, self._told = Room(self.luck.random()), 0
        game = self.luck.choice(GAMES.names)
        if isinstance(wish, api.HostTable) and not wish.people:
            self.model = replace(self.model, party=True, web=WEB)
            self.node = self.room.host(game=game)
            self.node.do(intents.AddBot("easy"))
            self.room.join("Bob")
        elif isinstance(wish, api.HostTable):
            self.node = self.room.host("Ann", game=game)
            self.room.join("Bob")
        elif isinstance(wish, api.ResumeTable):
            self.node = self.room.start("Ann", "Bob", "Cy", game=game)[0]
            for _ in range(self.luck.choice((0, 30, 999))):
                if not self.node.play.public.finished:
                    self.room.mover().move()
        else:
            self.room.host("Bob", game=game)
            self.node = self.room.join("Ann") if wish.people else self.room.watch()
            self.room.join("Cy")
        self.room.wait(0.25)
        self._show()

    def _show(self):
        node = self.node
        happened, self._told = node.events[self._told :], len(node.events)
        if node.table.over:
            self.node = None
        elif node.view and node.play and not node.view.watching:
            self.record = node.table.phase.log.record(node.head)
        self.publish(*happened, table=self.node and node.view, port=40123)
