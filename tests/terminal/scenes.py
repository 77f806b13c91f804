"""Every screen, and how to get a window to show it. For the tests, and for the pictures."""

import re
import time
from random import Random

from msgspec.structs import replace

from lanplay.engine.evening import EveningScore
from lanplay.games import GAMES
from lanplay.net.table_code import NO_CODE
from lanplay.node.api import Diagnosed, Finding, Knock, Nearby, Saved
from lanplay.table.events import Failed, Overdue, Said
from lanplay.table.view import (
    Comeback,
    FinishQuestion,
    LineupView,
    SeatChange,
    SeatTerms,
    Split,
    TakeBackQuestion,
    Waiting,
    WatcherView,
)
from lanplay.text.phrase import Phrase
from lanplay.text.translator import LANGUAGES
from tests.terminal.sandbox import LONGEST_URL, URL
from tests.text.made_up import plain_words

FOUR = ("Ann", "Bob", "Cy", "Dee")
SIX = (*FOUR, "Eve", "Flo")
SCENES = {}


def scene(function):
    SCENES[function.__name__.replace("_", "-")] = function
    return function


def nearby(name, players, game="qwirkle", private=False, playing=False, problem=None):
    title, seats = GAMES.game(game).title, max(GAMES.game(game).seats)
    return Nearby(
        id=name.encode(),
        name=name,
        game=game,
        title=title,
        players=players,
        seats=seats,
        private=private,
        playing=playing,
        address="",
        problem=problem,
    )


def saved(name, scores, finished, days=0):
    when, players = time.time() - days * 86_400, FOUR[: len(scores)]
    best = tuple(score // 9 for score in scores)
    return Saved(
        name.encode(),
        name,
        "qwirkle",
        "Qwirkle",
        players,
        (0,),
        (),
        scores,
        best,
        0,
        finished,
        when,
    )


def pick_a_tile(window):
    window.deliver()
    pieces = window.context.pages[0].view.draft.pieces
    window.press(next(piece.id for piece in pieces if piece.state == "free"))


@scene
def start(window):
    window.table.publish(
        saved=(saved("attic", (44, 42, 51), False), saved("garden", (212, 198), True, 3)),
        nearby=(
            nearby("kitchen", ("Bob", "Cy")),
            nearby("sofa", ("Eve", "Flo"), "quirky", private=True),
            nearby("porch", ("Flo", "Gus"), playing=True),
            nearby("shed", ("Hal",), problem=Phrase("newer lanplay: update to join")),
        ),
    )


@scene
def past_games(window):
    start(window)
    window.press("g")


@scene
def private_code(window):
    window.table.publish(nearby=(nearby("sofa", ("Eve",), private=True),))
    window.press("1")
    window.table.publish(Failed(NO_CODE, needs_code=True))
    window.press(*"4711")


@scene
def doctor(window):
    window.press("d")
    vpn = Finding("warning", Phrase("A VPN is on (tun0)."), Phrase("Switch it off."))
    window.table.publish(Diagnosed((Finding("ok", Phrase("This computer is 192.0.2.23.")), vpn)))


@scene
def settings(window):
    window.press("s")


@scene
def lobby(window):
    window.table.lobby(names=FOUR[:3])
    window.table.change_seat(2, away=12)
    window.table.change(waiting=Waiting("away", ("Cy",)))


@scene
def lobby_options(window):
    window.table.lobby("quirky", options=["tilted"])
    window.table.change(code="4711")


@scene
def lobby_bots(window):
    window.table.lobby(names=FOUR[:1])
    window.press("b")


@scene
def qwirkle_opening(window):
    window.table.deal(hand="ro rs gd bx rt yc")
    window.press("1", "a", "2")


@scene
def qwirkle_early(window):
    window.table.deal(names=FOUR[:3])
    window.table.play_until(7, seat=0)
    pick_a_tile(window)


@scene
def qwirkle(window):
    window.table.deal(names=FOUR)
    window.table.play_until(32, seat=0)
    window.table.change_seat(2, away=42)
    window.table.change_seat(3, bot="easy")
    window.canvas()
    window.context.pages[0].confetti.frames_left = 0
    window.press("h", "backspace")
    pick_a_tile(window)


@scene
def qwirkle_celebration(window):
    window.table.deal(board="rc@0,0 oc@1,0 yc@2,0 gc@3,0 gs@3,1", hand="ro pc ys bc gd ot")
    window.table.move("bc@4,0 pc@5,0")


@scene
def qwirkle_trade(window):
    qwirkle_early(window)
    window.press("t", "2", "5")


@scene
def typed_move(window):
    qwirkle_early(window)
    window.press("escape", "/")


@scene
def unseen(window):
    qwirkle(window)
    window.press("u")


@scene
def game_help(window):
    qwirkle_early(window)
    window.press("?")


@scene
def menu(window):
    qwirkle_early(window)
    window.table.change_play(take_back_to=4)
    window.press("escape", "escape")


@scene
def parting(window):
    menu(window)
    window.table.change_play(cannot_finish=("Bob",))
    window.press("escape", "escape", "e")


@scene
def last_round(window):
    quirky(window)
    asked = FinishQuestion(asker="Bob", mine=False, answered=False)
    window.table.change_play(last=99, finish=asked, changes=(SeatChange(1, "Dee"),))


@scene
def curtain(window):
    window.table.deal(mine=(0, 1))
    window.table.play_until(5)


@scene
def chat(window):
    window.table.deal(names=("Ann", "Flo", "Zoë 🎲"))
    window.table.play_until(8, seat=1)
    window.table.publish(Said("Flo", "いいね！ well played"), Said("Zoë 🎲", "👨‍👩‍👧 tea, anyone?"))
    window.press("m", *"yes please")


def _second_game(window, mine):
    window.table.deal(names=FOUR, mine=mine)
    people = (*FOUR, "Flo", "Eve", "Easy")
    first = WatcherView("Flo", b"", 1, mine=not mine)
    window.table.change(
        bench=() if mine else (first,),
        watchers=(
            first,
            WatcherView("Eve", b"", 2),
            WatcherView("Flo", b""),
        ),
        evening=tuple(
            EveningScore(n, 3, 2 - at // 3, 410 - 31 * at) for at, n in enumerate(people)
        ),
    )


def end_with_a_swap(window):
    window.choose(celebrations="off")
    window.table.play_until()
    lineup = LineupView(
        game="qwirkle",
        stay=(0, 2),
        out=(1, 3),
        resting=(),
        coming=("Flo", "Eve"),
        winner_stays=True,
        crowded=True,
        too_old=(),
    )
    window.table.change(lineup=lineup)


@scene
def waiting_for_a_seat(window):
    _second_game(window, mine=())
    window.table.play_until(9)
    window.table.publish(Said("Eve", "Cy!", watching=True))


@scene
def swap(window):
    _second_game(window, mine=(0,))
    end_with_a_swap(window)


@scene
def party_swap(window):
    window.table.party(names=FOUR)
    _second_game(window, mine=())
    end_with_a_swap(window)


@scene
def stand_in(window):
    window.table.deal(names=FOUR[:3])
    window.table.play_until(13, seat=1)
    window.table.change_seat(1, away=14)
    window.table.change_play(waiting_for="Bob", offer_stand_in=True)


@scene
def comeback(window):
    qwirkle_early(window)
    window.table.change_play(comeback=Comeback(turns=4))


@scene
def take_back(window):
    quirky(window)
    asked = TakeBackQuestion(asker="Bob", moves=2, mine=False, answered=False)
    window.table.change_play(take_back=asked)


@scene
def split(window):
    qwirkle(window)
    other = Split(line=b"line", open=True, player="Bob", at=12, theirs=9, mine=5)
    window.table.change_play(splits=(other,))


def _quirky(window, moves, options=()):
    window.table.deal("quirky", FOUR[:3], options=options)
    window.table.play_until(moves, seat=0)
    window.canvas()
    window.context.pages[0].confetti.frames_left = 0
    window.press("h")
    window.context.tell(None)


@scene
def quirky(window):
    _quirky(window, 21)


@scene
def quirky_six_rows(window):
    _quirky(window, 33, ["six-rows"])


@scene
def quirky_purple(window):
    window.table.deal("quirky", board="red@a1 yellow@b1 green@c2 red@c2", hand="purple")
    window.press("enter")


@scene
def watching(window):
    window.table.deal(names=FOUR[:3], mine=())
    window.table.play_until(20)


@scene
def ending(window):
    window.table.deal(names=FOUR)
    window.table.play_until()
    window.table.change_seat(1, again="qwirkle")


@scene
def viewer(window):
    ending(window)
    window.press("left", "pageup", "pageup")


@scene
def review(window):
    window.table.deal("quirky")
    window.table.play_until()
    window.press("v")


def _reviewed(window, game):
    window.table.deal(game, options=["short"] * (game == "qwirkle"))
    while not window.table.state.finished:
        view = window.table.game.view(window.table.state, window.table.state.turn)
        move = GAMES.bots(game).by_name["easy"](view, Random(len(window.table.turns)))
        window.table.move(window.table.game.write_move(move))
    window.press("v")


@scene
def qwirkle_mistake(window):
    _reviewed(window, "qwirkle")
    window.press("2")


@scene
def quirky_mistake(window):
    _reviewed(window, "quirky")
    window.press("2")


@scene
def puzzle(window):
    _reviewed(window, "qwirkle")
    window.press("p", "h")


@scene
def tried_move(window):
    _reviewed(window, "quirky")
    window.press("2", "t", "h", "enter")


@scene
def tried_play(window):
    _reviewed(window, "qwirkle")
    window.press("2", "t", "h", "enter")


@scene
def ratings(window):
    past_games(window)
    window.press("r")


@scene
def levels(window):
    window.table.lobby()
    window.press("b", "l")


@scene
def turn_clock(window):
    window.table.deal()
    window.table.play_until(6, seat=0)
    window.table.change(Overdue(0), clock=90)


@scene
def lesson(window):
    window.press("l", "1", "tab", "tab", "3")


@scene
def quirky_lesson(window):
    window.press("l", "2", "tab", "e", "3")


@scene
def six_players(window):
    window.table.deal(names=SIX, options=["big-table"])
    window.table.play_until(18, seat=0)


def _with_terms(window):
    nothing = frozenset(("hints", "points", "unseen"))
    window.table.change_seat(0, terms=SeatTerms(without=nothing))
    window.table.change_seat(1, terms=SeatTerms(without=frozenset({"unseen"}), hints_used=1))
    window.table.change_seat(5, terms=SeatTerms(head_start=20, hints_used=3))


@scene
def six_lobby(window):
    window.table.lobby(names=SIX, options=["big-table"])
    window.table.change(capacity=6, promised=(("Gus", 5),), suggested=((SIX[4], 15),))
    _with_terms(window)


@scene
def seat_menu(window):
    window.table.lobby(names=("Cy", "Bob"))
    window.table.change_seat(1, terms=SeatTerms(lacks=frozenset(("help", "head-start"))))
    window.press("down", "down", "enter")


@scene
def six_party(window):
    window.table.party(names=SIX)
    window.table.change(capacity=6, options=frozenset({"big-table"}), suggested=((SIX[4], 15),))
    _with_terms(window)


@scene
def six_with_terms(window):
    six_players(window)
    _with_terms(window)


@scene
def six_result(window):
    window.choose(celebrations="off")
    window.table.deal(names=SIX, options=["big-table", "short"])
    _with_terms(window)
    window.table.play_until()


@scene
def six_review(window):
    window.table.deal(names=SIX, options=["big-table", "short"])
    window.table.play_until()
    window.press("v")


@scene
def simple_lesson(window):
    window.choose(view="simple")
    window.press("l", "1", "tab")


@scene
def simple_quirky_lesson(window):
    window.choose(view="simple")
    window.press("l", "2")


@scene
def party_empty(window):
    window.table.party()
    window.table.change(waiting=Waiting("too-few", count=2))


@scene
def party_private(window):
    window.table.party("quirky", FOUR[:3], urls=(LONGEST_URL, URL))
    window.table.change(code="4711", options=frozenset(["tilted"]))
    window.table.change_seat(1, away=12)
    window.table.change_seat(2, bot="easy")


@scene
def party_cures(window):
    window.table.party(urls=(LONGEST_URL, URL))
    window.canvas()
    window.context.pages[0].panel.impatient = True


@scene
def party_options(window):
    party_private(window)
    window.press("o")


def _party_game(window, game, names, moves):
    window.table.party(game, names, dealt=True, urls=(LONGEST_URL,))
    window.table.play_until(moves)
    window.canvas()
    window.context.pages[0].confetti.frames_left = 0


@scene
def party_qwirkle(window):
    _party_game(window, "qwirkle", FOUR, 33)


@scene
def party_quirky(window):
    _party_game(window, "quirky", FOUR[:3], 20)


@scene
def party_resumed(window):
    _party_game(window, "qwirkle", FOUR[:3], 14)
    for seat in range(3):
        window.table.change_seat(seat, away=3)


@scene
def party_ending(window):
    _party_game(window, "qwirkle", FOUR[:2], 1000)
    window.table.change_seat(1, again="quirky")


@scene
def party_quitting(window):
    party_qwirkle(window)
    window.press("q")


@scene
def party_help(window):
    party_empty(window)
    window.press("?")


@scene
def qr_code(window):
    window.table.deal()
    window.table.publish(port=0)
    window.press("#")


@scene
def knock(window):
    stand_in(window)
    window.table.change_web(knock=Knock("42", "192.0.2.77", None))


@scene
def knock_at_a_party(window):
    party_private(window)
    window.table.change_web(knock=Knock("42", "192.168.100.201", None))


@scene
def knock_answer(window):
    party_resumed(window)
    window.table.change_web(knock=Knock("42", "192.0.2.77", "Bob"))
    window.press("!")


@scene
def score_names(window):
    window.press("k", "tab", *"Ann, Bob", "down", "down", " ")


@scene
def score(window):
    window.table.keep_score(*["3", "4+12", "7", "1", "0", "9"] * 4, head_starts="Bob=20")
    window.press(*"5+2")


@scene
def score_for_six(window):
    window.table.keep_score(*["4+12", "7", "12", "5", "9"] * 11, names=SIX, head_starts="Flo=20")
    window.press("up", "up", "up", "8")


@scene
def score_menu(window):
    window.table.keep_score("3, Bob=6", "0", "6", game="quirky", names=FOUR[:3])
    window.press("escape")


@scene
def score_help(window):
    window.table.keep_score()
    window.press("?")


@scene
def score_result(window):
    window.table.keep_score(*["4+12", "7", "12", "5", "9"] * 11, "7 out", names=SIX)
    evening = tuple(EveningScore(name, 3, 1 - at // 3, 390 - at) for at, name in enumerate(SIX))
    window.table.publish(sheet=replace(window.table.model.sheet, evening=evening))
    window.canvas()
    window.context.pages[0].confetti.frames_left = 0


@scene
def score_look_back(window):
    window.table.keep_score("ro@0,0 bo@1,0", "4+12", "7", names=FOUR[:3])
    window.press("escape", "e", "escape", "v")
    window.context.pages[0].confetti.frames_left = 0


@scene
def score_tiles(window):
    window.table.keep_score("ro@0,0 bo@1,0 go@2,0", "rs@0,1 rd@0,2", "trade 2", names=SIX)
    window.press("tab", "3", "1", "a", "2", "1")


@scene
def score_markers(window):
    window.table.keep_score("red@a1", "red@b1", "green@d2", game="quirky")
    window.press("tab", "1", "b", "2")


_UNTRANSLATED = re.compile(
    r"Ann|Bob|Cy|Dee|Eve|Flo|Gus|Hal|Grandma|Robin|Sam|kitchen|attic|garden|sofa|porch|shed"
    r"|lanplay|[Qq]wirkle|[Qq]uirky|ascii|no-purple|free-stacking|tilted|six-rows"
    rf"|big-table|short|{'|'.join(LANGUAGES.values())}"
    r"|http://\S*|\w+@|(?:blue|black) [a-f]\d|\b[ryg]+\b"  # notation, and a stack's markers
)


def english_in(text):
    """What a screen in the made-up language has left in English, but for names and notation."""
    return sorted(plain_words(_UNTRANSLATED.sub("", text)))
