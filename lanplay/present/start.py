"""The start: games to carry on with, tables nearby, past games, and the ways to begin."""

from msgspec.structs import replace

from lanplay.engine.catalogue import BOT_NAMES
from lanplay.node import api
from lanplay.node.api import Event, Finding, HostTable, JoinTable, Nearby, ResumeTable, Saved
from lanplay.node.sheet_api import KeepScore
from lanplay.present.commands import Act, Command
from lanplay.present.page import BasePage, Offer, Offers, Visit, read_number
from lanplay.present.saved import ago, players_of, rivalries, saved_row, tallies
from lanplay.present.views import QuestionView, Rivalry, SavedRow, StartView, TableRow, Tally
from lanplay.store.ids import game_id
from lanplay.text.errors import LanplayError
from lanplay.text.names import default_table_name, read_name, shown_table_name
from lanplay.text.phrase import Phrase, joined, listed, plural
from lanplay.text.typed import fold

CARRY_ON_ROWS = 3
NOTHING_NEARBY = Phrase("No table yet. Is everyone on the same Wi-Fi, and has someone chosen Host?")
CHECKING = Phrase("Checking the network. This takes a few seconds.")
LEVELS = {"ok": Phrase("ok"), "warning": Phrase("warning"), "problem": Phrase("problem")}


class StartPage(BasePage):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._numbers: dict[bytes, str] = {}
        """Each table keeps its number while others come and go."""
        self._tables: dict[str, tuple[TableRow, Saved | Nearby]] = {}
        self._saved: tuple[Saved, ...] = ()
        self._past: tuple[SavedRow, ...] = ()
        self._tallies: tuple[Tally, ...] = ()
        self._rivalries: tuple[Rivalry, ...] = ()
        self._findings: tuple[Finding, ...] | None = None
        self._doomed: Saved | None = None
        """The game that a yes would forget."""
        self._wants_review = False
        self.update()

    def update(self) -> None:
        model = self.visit.model
        near = {table.id for table in model.nearby}
        unfinished = [saved for saved in model.saved if not saved.finished]
        ours = {s.id: s for at, s in enumerate(unfinished) if at < CARRY_ON_ROWS or s.id in near}
        rows: list[tuple[TableRow, Saved | Nearby]] = [
            *((self._carry_on(saved, saved.id in near), saved) for saved in ours.values()),
            *((self._nearby(table), table) for table in model.nearby if table.id not in ours),
        ]
        self._tables = {row.number: (row, table) for row, table in rows}
        if model.saved is not self._saved:
            self._saved, self._tallies = model.saved, tuple(tallies(model.saved))
            self._rivalries = tuple(rivalries(model.saved))
            self._past = tuple(saved_row(saved, self.visit.clock()) for saved in model.saved)

    def hear(self, event: Event) -> None:
        if isinstance(event, api.Diagnosed):
            self._findings = event.findings
        elif isinstance(event, api.Recalled) and not self.visit.asides:
            from lanplay.present.replay import look_back

            look_back(self.visit, event.record, at=0, review=self._wants_review)

    def view(self) -> StartView:
        people = self.visit.people
        return StartView(
            you=listed([person.name for person in people]),
            nameless=bool(people) and people[0].adjustable and self.visit.settings.name is None,
            address=self.visit.model.address,
            tables=tuple(row for row, _ in self._tables.values()),
            past=self._past,
            tallies=self._tallies,
            rivalries=self._rivalries,
            findings=self._findings,
            obstacles=self.visit.model.obstacles,
            question=self._question(),
            actions=self.actions(),
        )

    def offers(self) -> Offers:
        visit, doomed = self.visit, self._doomed
        offers: Offers = {
            "open": Offer(self._open),
            "watch": Offer(self._watch),
            "join": Offer(lambda act: visit.open(JoinTable(visit.people, act.text or None))),
            "host": Offer(self._host),
            "play-here": Offer(self._host),
            "party": Offer(self._host),
            "learn": self.lesson_offer(""),
            "keep-score": Offer(lambda act: visit.open(KeepScore(self.game_named(act.target)))),
            "name": Offer(lambda act: visit.rename(read_name(act.text))),
            "ratings": self.ratings_offer(),
            "puzzles": Offer(lambda _: visit.find_puzzles()),
            "doctor": Offer(self._diagnose),
            "replay": Offer(self._recall),
            "review": Offer(self._recall),
            "resume": Offer(lambda act: self._resume(self._game(act))),
            "forget": Offer(self._doom),
        }
        if doomed is None:
            return offers
        forget = Offer(lambda _: visit.send(api.ForgetGame(doomed.id)))
        return {**offers, "yes": forget, "no": Offer(lambda _: None)}

    def do(self, command: Command) -> None:
        action, target = (command.action, command.target) if isinstance(command, Act) else ("", "")
        if (
            action in ("yes", "no")
            and self._doomed
            and target not in ("", game_id(self._doomed.id))
        ):
            raise LanplayError(Phrase("There is no question that this answers."))
        super().do(command)
        if action != "forget":
            self._doomed = None

    def _question(self) -> QuestionView | None:
        if self._doomed is None:
            return None
        row = saved_row(self._doomed, self.visit.clock())
        text = Phrase(
            "Forget game {id}, {game} at {table} ({scores})? It will be gone for good.",
            id=row.id,
            game=row.title,
            table=row.name,
            scores=row.scores,
        )
        return QuestionView(row.id, text, Phrase("Forget it"), Phrase("Keep it"))

    def _number(self, table: bytes) -> str:
        return self._numbers.setdefault(table, str(len(self._numbers) + 1))

    def _carry_on(self, saved: Saved, live: bool) -> TableRow:
        players = players_of(saved)
        turn = Phrase("{name}'s turn", name=players[saved.turn])
        when = Phrase("open now") if live else ago(saved.when, self.visit.clock())
        return TableRow(
            number=self._number(saved.id),
            name=shown_table_name(saved.name),
            title=saved.title,
            players=joined(players, ", "),
            state=joined([Phrase("your turn") if saved.turn in saved.mine else turn, when], ", "),
            saved=True,
            inviting=live,
        )

    def _nearby(self, table: Nearby) -> TableRow:
        free = 0 if table.playing else max(table.seats - len(table.players), 0)
        kept = table.id in self.visit.model.kept_seats and not table.playing
        if kept:
            state = Phrase("your seat is kept, go back")
        elif free and table.private:
            state = plural("{n} seat free, needs a code", "{n} seats free, needs a code", free)
        elif free:
            state = plural("{n} seat free, join", "{n} seats free, join", free)
        else:
            state = Phrase("playing, watch") if table.playing else Phrase("full, watch")
        return TableRow(
            number=self._number(table.id),
            name=shown_table_name(table.name),
            title=table.title,
            players=joined(table.players, ", "),
            state=table.problem or state,
            inviting=(kept or free > 0) and not table.problem,
        )

    def _table(self, act: Act) -> tuple[TableRow, Saved | Nearby]:
        if act.target not in self._tables:
            raise LanplayError(Phrase("No table has that number."))
        return self._tables[act.target]

    def _open(self, act: Act) -> None:
        row, table = self._table(act)
        if isinstance(table, Saved):
            self._resume(table)
        elif table.problem:
            raise LanplayError(table.problem)
        elif row.inviting:
            self.visit.open(JoinTable(self.visit.people, table.id))
        else:
            self._watch(act)

    def _watch(self, act: Act) -> None:
        table = self._table(act)[1].id if act.target else act.text or None
        self.visit.open(JoinTable((), table, watchers=self.visit.people))

    def _host(self, act: Act) -> None:
        wish = HostTable(people=self.visit.people, game=self.game_named(act.target))
        if act.action == "play-here":
            bots = (self._last_opponent(),) if len(wish.people) == 1 else ()
            wish = replace(wish, offline=True, bots=bots)
        elif act.action == "party":
            wish = replace(wish, people=(), name=default_table_name(wish.people[0].name))
        self.visit.open(wish)

    def _last_opponent(self) -> str:
        """The bot that this person last played alone, or else a gentle one."""
        name = fold(self.visit.people[0].name)
        for saved in self._saved:
            is_alone = [fold(saved.players[seat]) for seat in saved.mine] == [name]
            if is_alone and len(saved.players) == 2 and saved.labels:
                return saved.labels[0][1] if saved.labels[0][1] in BOT_NAMES else "easy"
        return "easy"

    def _resume(self, saved: Saved) -> None:
        """Prefers the seat of whoever is at the keyboard, where this home holds several."""
        here = {fold(person.name) for person in self.visit.people}
        names = (saved.players[seat] for seat in saved.mine)
        self.visit.open(ResumeTable(saved.id, next((n for n in names if fold(n) in here), None)))

    def _game(self, act: Act) -> Saved:
        """By its id, or by its number in the list."""
        by_id = (saved for saved in self._saved if game_id(saved.id) == act.target)
        return next(by_id, None) or self._saved[read_number(act.target or "1", len(self._saved))]

    def _recall(self, act: Act) -> None:
        game = self._game(act)
        if act.action == "review" and not game.finished:
            raise LanplayError(Phrase("The review comes once the game is over."))
        self._wants_review = act.action == "review"
        self.visit.send(api.Recall(game.id))

    def _doom(self, act: Act) -> None:
        self._doomed = self._game(act)

    def _diagnose(self, _: Act) -> None:
        self._findings = None
        self.visit.send(api.Diagnose())
