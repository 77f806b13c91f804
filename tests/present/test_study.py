"""With the coach after a game: the review's mistakes, a try, playing on, and puzzles."""

from functools import cache

import pytest

from lanplay.cli.series import Series, play_series
from lanplay.engine.record import read_record
from lanplay.engine.replay import replay
from lanplay.games import GAMES
from lanplay.games.qwirkle.present.close_ups import close_ups
from lanplay.node.api import Model, Reviewing, Study, StudyRefused
from lanplay.present.commands import Act, Submit, TypeMove
from lanplay.present.views import BoardView, Placed
from lanplay.table.events import Refused
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import verbatim
from tests.present.people import presenter
from tests.studying import answer

each_game = pytest.mark.parametrize("game", GAMES.names)


@cache
def record(game):
    options = frozenset(["short"] if game == "qwirkle" else [])
    (result,) = play_series(Series(game, ("easy", "greedy"), 1, "study", options, True))
    return result.record.replace("easy", "Ann").replace("greedy", "Bob")


class Student:
    def __init__(self, text, name="Ann"):
        self.replay = replay(read_record(text, GAMES))
        self.presenter, self.news, self.waiting = presenter(name, first=self.replay), [], []

    @property
    def view(self):
        return self.presenter.view()

    @property
    def task(self):
        return str(self.view.progress.task)

    def ask(self, command):
        self._note(self.presenter.do(command))

    def do(self, command):
        self.ask(command)
        self.settle()

    def act(self, *words):
        self.do(Act(*words))

    def settle(self):
        while self.waiting:
            self._note(self.presenter.hear(Model(), (answer(self.waiting.pop(0)),)))

    def take_hint(self):
        self.act("hint")
        self.do(Submit(self.view.turn))

    def _note(self, outcome):
        assert all(isinstance(intent, Study) for intent in outcome.intents), "no table is touched"
        self.waiting += outcome.intents
        self.news += outcome.news


@each_game
def test_a_review_shows_its_progress_and_then_speaks_to_its_reader(game):
    ann = Student(record(game))
    ann.ask(Act("review"))
    ann.presenter.hear(Model(), (Reviewing(ann.waiting[0].replay, 40),))
    assert (ann.view.ready, ann.view.percent) == (False, 40)
    ann.settle()
    assert str(ann.view.summary[0]).startswith("You lost by")
    stranger = Student(record(game), "Cy")
    stranger.act("review")
    assert str(stranger.view.summary[0]).startswith("Bob won by")


@pytest.mark.parametrize("action", ["review", "puzzles"])
def test_a_busy_coach_ends_the_wait_and_another_refusal_does_not(action):
    ann = Student(record("quirky"))
    ann.ask(Act(action))
    pages = len(ann.presenter.views())
    ann.presenter.hear(Model(), (Refused(verbatim("Of something else.")),))
    assert len(ann.presenter.views()) == pages
    told = ann.presenter.hear(Model(), (StudyRefused(ann.waiting[0], verbatim("Busy.")),)).news
    assert ([str(news.text) for news in told], ann.view.kind) == (["Busy."], "replay")


def test_the_best_turn_is_shown_once_it_is_made():
    ann = Student(record("qwirkle"))
    ann.act("review")
    best = next(one for one in ann.view.players[0].comments if str(one.text).startswith("Best"))
    ann.do(best.shown_by)
    assert str(best.text).endswith(f"for {ann.view.recent[0].gains[0]} points.")


@each_game
def test_a_mistake_is_shown_beside_the_better_move_and_can_be_tried(game):
    ann = Student(record(game))
    ann.act("review")
    acts = (comment.shown_by for player in ann.view.players for comment in player.comments)
    listed = [int(act.target) for act in acts if act and act.action == "mistake"]
    ann.act("mistake", str(listed[1]))
    assert [str(move.title) for move in ann.view.shown.moves] == ["Ann played", "Better"]
    for move in ann.view.shown.moves:
        assert {place.mark for place in move.close_up.places} == {"", "staged"}
        assert len(move.board.places) >= len(ann.view.shown.moves[0].close_up.places)
    for way, at in ("previous", 0), ("previous", -1), ("next", 0):
        ann.act("mistake", way)
        assert ann.view.shown.turn == listed[at]
    with pytest.raises(LanplayError, match="no mistake at that turn"):
        ann.act("mistake", "999")
    ann.act("try")
    assert (ann.view.kind, ann.view.turn, ann.view.my_turn) == ("study", listed[0], True)
    ann.act("close")
    ann.act("close")
    assert (ann.view.ready, ann.view.shown) == (True, None)


@each_game
def test_a_puzzle_is_my_own_miss_and_takes_any_good_move_but_not_that_one(game):
    ann = Student(record(game))
    ann.act("puzzles")
    for number in range(1, ann.view.progress.of + 1):
        turn = ann.view.turn
        assert (ann.view.progress.at, ann.replay.turns[turn - 1].seat) == (number, 0)
        ann.do(TypeMove(turn, ann.replay.record.lines[turn - 1].move))
        assert "points better" in ann.task
        with pytest.raises(LanplayError, match="That move is made"):
            ann.do(Submit(turn + 1))
        ann.act("retry")
        ann.take_hint()
        assert ann.task.startswith("Solved! It ")
        ann.act("step")
    assert (ann.view.kind, str(ann.news[-1].text)) == ("replay", "That was the last puzzle.")


@each_game
def test_playing_on_reaches_an_end_and_leaves_the_game_as_it_was(game):
    ann = Student(record(game))
    at = len(ann.replay.turns) - 7
    ann.act("step", str(at))
    before = ann.view
    ann.act("try")
    with pytest.raises(LanplayError, match="Make a move first"):
        ann.act("step")
    ann.take_hint()
    assert ann.task.startswith("The coach agrees.")
    ann.act("step")
    assert (ann.view.turn, ann.view.my_turn) == (at + 3, True)
    while not ann.view.result:
        ann.take_hint()
    assert ann.task == str(ann.view.result.verdict)
    ann.act("retry")
    assert ann.view.turn == at + 1
    ann.act("close")
    assert ann.view == before


@each_game
def test_an_answer_that_comes_after_starting_again_is_dropped(game):
    ann = Student(record(game))
    ann.act("step", "6")
    ann.act("try")
    ann.ask(TypeMove(7, ann.replay.record.lines[6].move))
    ann.act("retry")
    assert (ann.view.turn, ann.task[:15]) == (7, "Make a move for")


def test_puzzles_do_not_open_over_where_someone_has_gone_since():
    ann = Student(record("quirky"))
    ann.ask(Act("puzzles"))
    ann.act("review")
    assert ann.view.ready


@pytest.mark.parametrize(
    ("game", "lines", "refusal"),
    [
        ("qwirkle", None, "the hands are not known"),
        ("quirky", 12, "once the game is over"),
    ],
)
def test_what_cannot_be_tried_says_why(game, lines, refusal):
    rows = [row for row in record(game).splitlines() if not row.startswith("seed")]
    with pytest.raises(LanplayError, match=refusal):
        Student("\n".join(rows[:lines])).act("try")


def test_with_no_seed_a_quirky_move_can_be_tried_but_not_played_on_from():
    ann = Student("\n".join(row for row in record("quirky").splitlines() if "seed" not in row))
    ann.act("try")
    ann.take_hint()
    with pytest.raises(LanplayError, match="what would be drawn is not known"):
        ann.act("step")


@pytest.mark.parametrize(("better", "alike"), [("3,1", True), ("11,1", False)])
def test_two_moves_near_each_other_are_shown_on_the_same_part_of_the_board(better, alike):
    row = [Placed(f"{x},0", ("ro",)) for x in range(12)]
    boards = [BoardView((*row, Placed(at, ("rs",), "staged"))) for at in ("0,1", better)]
    first, second = (board.places[:-1] for board in close_ups(boards))
    assert (first == second, len(first) < len(row)) == (alike, True)
