"""A view is JSON in its viewer's language, and holds only what that person may know."""

from functools import cache
from importlib import import_module
from random import Random
from typing import Literal, get_args, get_origin, get_type_hints

import pytest
from msgspec import Struct

from lanplay.engine.bag import fill_bag
from lanplay.engine.evening import EveningScore
from lanplay.engine.game import Setup
from lanplay.engine.record import Record
from lanplay.engine.replay import replay
from lanplay.engine.sheet import Sheet
from lanplay.games import GAMES
from lanplay.games.qwirkle.notation import read_tiles
from lanplay.node.api import Diagnosed, Finding, JoinTable, Model, Nearby, Saved
from lanplay.node.sheet_api import OpenSheet
from lanplay.present.commands import Act, Submit, TypeMove
from lanplay.present.encoding import encode
from lanplay.present.settings import SETTINGS, VALUES
from lanplay.present.views import News, PageView
from lanplay.table.events import Failed
from lanplay.text.phrase import Phrase, joined
from lanplay.text.translator import LANGUAGES, Translator
from tests.present.people import ENGLISH, as_json, deal, finish, hot_seat, lobby, presenter, watch
from tests.table.room import Room
from tests.text.made_up import MADE_UP, made_up

each_game = pytest.mark.parametrize("game", GAMES.names)


def pages_before_a_table(game):
    title, ann = GAMES.game(game).title, presenter("Ann")
    near = Nearby(
        id=b"n" * 16, name="den", game=game, title=title, players=("Cy",), seats=3,
        private=True, playing=False, address="192.0.2.1:40123",
    )  # fmt: skip
    saved = tuple(
        Saved(
            bytes([n]) * 16, "hall", game, title, ("Ann", "Bob"), (0,), (), (9, 4), (5, 4), 0, n, 0
        )
        for n in (False, True)
    )
    finding = Finding("problem", Phrase("You are not at a table."))
    ann.hear(Model(nearby=(near,), saved=saved), (Diagnosed((finding,)),))
    ann.do(Act("forget", "1"))
    yield "start", ann.view()
    ann.do(Act("learn", game))
    yield "lesson", ann.view()
    ann.do(Act("hint"))
    ann.do(Submit(1))
    yield "solved lesson", ann.view()
    guest = presenter("Ann", first=JoinTable((), "den"))
    guest.hear(Model(searching=True), (Failed(finding.text, True),))
    yield "opening", guest.view()
    yield "settings", (SETTINGS, VALUES)
    keeper = presenter("Ann")
    keeper.do(Act("keep-score", game))
    yield "new sheet", keeper.view()
    sheet = Sheet.begin(GAMES.game(game), ("Ann", "Bob"), (), "Bob=3")
    keeper.hear(Model(sheet=OpenSheet(b"s" * 16, "hall", 1, sheet, ())))
    keeper.do(Act("lay"))
    yield "laying", keeper.view()
    evening = (EveningScore("Ann", 1, 1, 6),)
    keeper.hear(Model(sheet=OpenSheet(b"s" * 16, "hall", 2, sheet.enter(1, "6").end(), evening)))
    yield "sheet", keeper.view()


def pages_at_a_table(game):
    people = ann, bob = lobby(room := Room(), "Ann", "Bob", game=game)
    bob.act("chat", "", "{hello}")
    yield "lobby", ann.view
    ann.act("start")
    watcher = watch(room)
    mover, other = people if ann.view.my_turn else people[::-1]
    mover.act("hint")
    yield "game", mover.view
    mover.move()
    mover.act("take-back")
    yield "question", other.view
    other.act("no")
    finish(room, people)
    yield "ending", ann.view
    yield "news", ann.news()
    watcher.act("look-back")
    yield "replay", watcher.view
    watcher.act("review")
    yield "review", watcher.view
    ann.act("ratings")
    yield "ratings", ann.view
    game = GAMES.game(game)
    record = Record(game, ("Ann", "Bob"), Setup(2, seed="1"), ())
    student = presenter("Ann", first=replay(record))
    student.do(Act("try"))
    yield "study", student.view()


@cache
def pages(game):
    return dict([*pages_before_a_table(game), *pages_at_a_table(game)])


def pairs(shown, written):
    """Each plain value or phrase, beside what the JSON has in its place."""
    if isinstance(shown, Struct):
        assert set(written) - {"type"} == set(shown.__struct_fields__)
        for field in shown.__struct_fields__:
            yield from pairs(getattr(shown, field), written[field])
    elif isinstance(shown, dict):
        yield from pairs(list(shown.items()), list(written.items()))
    elif isinstance(shown, tuple | list):
        for pair in zip(shown, written, strict=True):
            yield from pairs(*pair)
    else:
        yield shown, written


@each_game
@pytest.mark.parametrize(
    "translator", [*map(Translator, LANGUAGES), MADE_UP], ids=lambda each: each.language
)
def test_every_view_is_json_in_the_viewers_language(game, translator):
    for page, view in pages(game).items():
        found = list(pairs(view, as_json(view, translator)))
        assert any(isinstance(shown, Phrase) for shown, _ in found), page
        for shown, written in found:
            if isinstance(shown, Phrase):
                assert written.replace("\N{NO-BREAK SPACE}:", " :") == translator(shown), page
            else:
                assert written == shown, page


def test_a_french_colon_cannot_begin_a_line():
    assert as_json(joined(["Ann", "3 :)"], ": "), Translator("fr")) == "Ann\N{NO-BREAK SPACE}: 3 :)"


@each_game
def test_the_json_says_which_page_it_is_and_none_was_left_out_above(game):
    views = [as_json(view) for view in pages(game).values() if isinstance(view, PageView)]
    assert {view["type"] for view in views} == {kind.__name__ for kind in get_args(PageView)}
    assert {view.get("kind") for view in views} == {
        None,
        "game",
        "end",
        "laying",
        "lesson",
        "replay",
        "study",
    }


def kinds_within(kind, seen):
    if kind not in seen:
        seen.add(kind)
        is_struct = isinstance(kind, type) and issubclass(kind, Struct)
        parts = get_type_hints(kind).values() if is_struct else get_args(kind)
        for part in () if get_origin(kind) is Literal else parts:
            kinds_within(part, seen)
    return seen


def test_no_view_has_room_for_an_id_or_a_state():
    kinds = {kind for kind in kinds_within(PageView | News, set()) if get_origin(kind) is None}
    leaves = {kind for kind in kinds - {...} if not issubclass(kind, Struct)}
    assert leaves <= {str, int, float, bool, type(None), Phrase}
    assert Phrase in leaves


@each_game
def test_two_viewers_at_one_table_each_read_their_own_language(room, game):
    first, second, third = deal(room, "Ann", "Bob", "Cy", game=game)
    first.move()
    name = second.presenter.visit.people[0].name
    for _ in range(2):
        english, other = as_json(first.view), as_json(third.view, MADE_UP)
        assert english["cannot_move"] == f"It is {name}'s turn."
        assert other["cannot_move"] == made_up("It is {name}'s turn.").format(name=name)
        assert english["board"]["places"] == other["board"]["places"]
        assert english["latest"][0].isascii()
        assert not other["latest"][0].isascii()


@each_game
def test_looking_changes_nothing(room, game):
    people = first, second = deal(room, "Ann", "Bob", game=game)
    for step in (
        first.stage,
        first.move,
        lambda: first.act("take-back"),
        lambda: second.act("look-back"),
    ):
        step()
        for viewer in people:
            viewer.news()
            # Each of these is built afresh: hearing the same model again empties the cache.
            looks = [(viewer.view, viewer.presenter.views()) for _ in range(3)]
            assert looks == [looks[0]] * 3
            assert viewer.news() == []


class StackedBag(Struct, frozen=True):
    """Draws in a known order."""

    pieces: tuple[int, ...]

    def __len__(self):
        return len(self.pieces)

    def draw(self, count):
        return self.pieces[:count], StackedBag(self.pieces[count:])

    def mix(self, pieces):
        return StackedBag((*self.pieces, *pieces))

    def describe(self):
        return " ".join(map(str, self.pieces))


@pytest.fixture
def stack(monkeypatch):
    """Gives a room whose game draws these pieces first, and the rest as `shuffle` decides."""

    def stack(game, top, shuffle):
        def stacked(pieces, seed):
            if seed is None:
                return fill_bag(pieces, seed)
            rest = list(pieces)
            for piece in top:
                rest.remove(piece)
            Random(shuffle).shuffle(rest)
            return StackedBag((*top, *rest))

        monkeypatch.setattr(import_module(f"lanplay.games.{game}.rules"), "fill_bag", stacked)
        return Room()

    return stack


def all_that_is_told(viewer):
    viewer.catch_up()
    topics = "hand", "board", "bag", "unseen", "briefing", "history", "plays"
    words = [viewer.presenter.describe(topic) for topic in topics]
    return encode((viewer.presenter.views(), viewer.news(), words), ENGLISH)


ANN = "ro rs rd rx"
"""The largest set in every deal below, so she opens."""


def test_a_player_cannot_tell_apart_deals_that_differ_in_other_hands_and_the_bag(stack):
    def seen(bob, shuffle):
        top = read_tiles(f"{ANN} bt gc {bob} yo ys pd px")
        ann, other = deal(stack("qwirkle", top, shuffle), "Ann", "Bob")
        told = [all_that_is_told(ann)]
        ann.do(TypeMove(1, "ro@0,0 rs@1,0 rd@2,0 rx@3,0"))
        other.act("hint")
        told.append(all_that_is_told(ann))
        other.do(TypeMove(2, f"trade {bob[:5]}"))
        told.append(all_that_is_told(ann))
        assert ann.view.turn == 3
        ann.act("look-back")
        return [*told, all_that_is_told(ann)], all_that_is_told(other)

    one, another = seen("go bs yd px ot rc", 1), seen("oo gs bd yx pt pc", 2)
    assert one[0] == another[0]
    assert one[1] != another[1]


@pytest.mark.parametrize("who", ["a watcher", "behind the curtain"])
def test_an_onlooker_cannot_tell_apart_deals_that_differ_in_every_hand(stack, who):
    def seen(hands, shuffle):
        room = stack("qwirkle", read_tiles(f"{ANN} {hands}"), shuffle)
        both = hot_seat(room, "Ann", "Bob")
        onlooker = watch(room) if who == "a watcher" else both
        told = [all_that_is_told(onlooker)]
        for move in ("ro@0,0 rs@1,0 rd@2,0 rx@3,0", f"trade {hands[-5:]}"):
            both.act("lift-curtain")
            both.do(TypeMove(both.view.turn, move))
            room.wait(0.5)
            told.append(all_that_is_told(onlooker))
            assert onlooker.view.draft is None
        assert onlooker.view.turn == 3
        onlooker.act("look-back")
        return [*told, all_that_is_told(onlooker)]

    assert seen("bt gc go bs yd px ot rc", 1) == seen("yt pc oo gs bd yx pt pc", 2)


def test_no_one_can_tell_what_quirky_will_draw_next(stack):
    def seen(shuffle):
        room = stack("quirky", (0, 1), shuffle)
        everyone = [*deal(room, "Ann", "Bob", game="quirky"), watch(room)]
        everyone[0].move()
        return [all_that_is_told(viewer) for viewer in everyone]

    assert seen(1) == seen(2)
