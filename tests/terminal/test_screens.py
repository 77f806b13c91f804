"""The screens that all games share."""

import re

import pytest

from lanplay.engine.replay import replay
from lanplay.games import GAMES
from lanplay.node.api import Browse, HostTable, JoinTable, ResumeTable, ReviewGame
from lanplay.store.settings import load_settings
from lanplay.table import intents
from lanplay.table.events import Failed, HintUsed, Refused, Said
from lanplay.table.view import Split, Waiting
from lanplay.terminal.full.keys import Paste
from lanplay.text.errors import LanplayError
from lanplay.text.phrase import verbatim
from lanplay.text.translator import LANGUAGES
from tests.terminal import scenes
from tests.terminal.sandbox import Window


def last(window):
    return window.table.intents[-1]


def test_enter_alone_joins_the_table_that_has_appeared(window):
    assert re.search("> h +Host", window.text)
    window.table.publish(nearby=(scenes.nearby("kitchen", ("Bob",)),))
    window.press("enter")
    assert last(window) == JoinTable(window.people, b"kitchen")


def test_a_table_keeps_its_number_while_others_come_and_go(window):
    scenes.start(window)
    window.canvas()
    window.table.publish(nearby=window.table.model.nearby[2:], saved=())
    window.press("4")
    assert last(window) == JoinTable((), b"porch", watchers=window.people)


def test_a_table_that_needs_another_version_says_so_and_is_not_joined(window):
    scenes.start(window)
    window.press("5")
    assert "Newer lanplay: update to join." in window.text
    assert last(window) == Browse()


def test_a_saved_game_that_others_have_open_is_one_row_and_is_resumed(window):
    game = scenes.saved("attic", (1, 2), finished=False)
    window.table.publish(saved=(game,), nearby=(scenes.nearby("attic", ("Bob",), playing=True),))
    assert window.text.count("attic") == 1
    window.click("open now")
    assert last(window) == ResumeTable(b"attic", "Ann")


def test_past_games_count_each_players_wins_and_best_turn(window):
    scenes.past_games(window)
    assert re.search(r"Ann +Qwirkle +1 +1 +23\n +Bob +Qwirkle +0 +1 +22", window.text)


def test_a_new_name_is_checked_used_and_remembered(window, home):
    window.press("n", *"x" * 25, "enter")
    assert "too long" in window.text
    window.press("c-u", *"Zoë", "enter", "p")
    assert last(window) == HostTable(
        (intents.Person("Zoë", adjustable=True),), "qwirkle", bots=("easy",), offline=True
    )
    assert load_settings(home).name == "Zoë"


def test_a_setting_changes_the_samples_at_once_and_is_remembered(window, home):
    scenes.settings(window)
    assert "r●" in window.text
    window.press("down", "down", "left")
    assert "rO" in window.text
    assert load_settings(home).shapes == "ascii"


def test_a_private_table_asks_for_its_code_again_until_it_is_right(window):
    scenes.private_code(window)
    assert ("Ask its host for the code." in window.text, "--code" in window.text) == (True, False)
    window.press("enter")
    window.table.publish(Failed(verbatim("That is not the code."), needs_code=True))
    window.press(Paste("123 456\n"), "enter")
    assert [intent.code for intent in window.table.intents[1:]] == [None, "4711", "123 456"]


def test_a_table_that_fails_leads_back_to_the_start_with_the_reason(window):
    window.press("h")
    window.table.lobby()
    window.table.publish(Failed(verbatim("The host has left.")), table=None)
    assert "The host has left." in window.text
    window.press("enter")
    assert "Tables nearby" in window.text


def test_the_failure_of_the_commands_own_table_ends_the_program(home):
    window = Window(home, first=JoinTable((), "shed"))
    window.table.publish(Failed(verbatim("No table answered.")))
    window.canvas()
    with pytest.raises(LanplayError, match="No table answered"):
        window.context.done.result()
    window.close()


@pytest.mark.parametrize(
    ("clicks", "intent"),
    [
        (["six-rows"], intents.Choose(options=frozenset({"tilted", "six-rows"}))),
        (["tilted"], intents.Choose(options=frozenset())),
        (["Qwirkle"], intents.Choose(game="qwirkle")),
        (["hints"], intents.Choose(hints=False)),
        (["ask for a code"], intents.Choose(private=False)),
        (["b seats", "expert bot"], intents.AddBot("expert")),
        (["Bob", "Free this"], intents.FreeSeat(1)),
        (["Bob", "Move up"], intents.MoveSeat(1, 0)),
        (["Enter start"], intents.Start()),
    ],
)
def test_the_host_sets_the_table_by_mouse(window, clicks, intent):
    scenes.lobby_options(window)
    for text in clicks:
        window.click(text)
    assert last(window) == intent


def test_the_lobby_explains_every_option_in_full_at_80_by_24(window):
    scenes.lobby_options(window)
    assert all(str(text) in window.text for text in GAMES.game("quirky").options.values())


@pytest.mark.parametrize(
    ("scene", "yes", "no"),
    [
        (scenes.split, intents.Settle(b"line", True), intents.Settle(b"line", False)),
        (scenes.comeback, intents.GoBack(True), intents.GoBack(False)),
        (scenes.take_back, intents.AnswerTakeBack(True), intents.AnswerTakeBack(False)),
    ],
)
def test_a_question_takes_y_or_n_and_no_stray_key(window, scene, yes, no):
    scene(window)
    asked = len(window.table.intents)
    window.press("escape", "enter", " ", "y", "n")
    assert window.table.intents[asked:] == [yes, no]


def test_a_stand_in_can_be_put_off_and_is_then_in_the_menu(window):
    scenes.stand_in(window)
    window.press("n")
    assert "Let a bot play" not in window.text
    window.press("escape")
    window.click("Let a bot play for Bob")
    assert last(window) == intents.CallStandIn("Bob")


def test_a_line_that_was_refused_can_still_be_joined(window):
    window.table.deal()
    window.table.change_play(splits=(Split(line=b"line", player="Bob", open=False),))
    assert "The game split" not in window.text
    window.press("escape", "j", "y")
    assert last(window) == intents.Settle(b"line", True)


def test_a_half_written_message_outlives_the_start_of_the_game(window):
    window.table.lobby()
    window.press("m", *"Hi Q")
    window.table.deal()
    window.press("!", "enter")
    assert last(window) == intents.Say("Hi Q!")
    window.table.publish(Said("Bob", "Hello"))
    assert "Bob: Hello" in window.text


def test_enter_does_nothing_at_the_end_and_one_key_asks_for_more(window):
    scenes.ending(window)
    window.press("enter", "enter", "r", "g")
    assert window.table.intents[1:] == [intents.Again("qwirkle"), intents.Again("quirky")]


def test_a_wish_for_a_game_that_is_unknown_here_is_still_shown(window):
    scenes.ending(window)
    window.table.change_seat(1, again="chess")
    assert re.search("Bob +another game", window.text)


def test_a_celebration_ends_by_itself_and_can_be_switched_off(window):
    scenes.qwirkle_celebration(window)
    assert "★ QWIRKLE! ★" in window.text
    window.wait(lambda text: "★" not in text)
    window.choose(celebrations="off")
    scenes.qwirkle_celebration(window)
    assert "★" not in window.text


def test_looking_back_in_a_game_shows_no_hand_and_says_when_it_is_my_move(window):
    window.table.deal()
    window.table.play_until(8, seat=1)
    window.press("v", "left")
    assert "tiles" not in window.text
    window.table.move()
    window.click("Your turn")
    assert "YOUR TURN" in window.text


@pytest.mark.parametrize("game", GAMES.names)
def test_the_viewer_steps_through_a_record_and_its_review_leads_to_a_move(window, home, game):
    window.table.deal(game)
    window.table.play_until()
    checked = replay(window.table.record())
    viewer = Window(home, replay=checked)
    viewer.press("end", "pageup", "right")
    at = len(checked.turns) - 9
    assert f"Move {at} of" in viewer.text
    assert re.search(rf"Ann .* {checked.states[at].scores[0]}\n", viewer.text)
    viewer.press("r")
    viewer.wait(lambda text: "[1]" in text)
    best = int(re.search(r"Best turn: turn (\d+)", viewer.text)[1])
    viewer.press("1")
    assert f"Move {best} of" in viewer.text
    assert [type(intent) for intent in viewer.table.intents] == [ReviewGame]
    viewer.close()


@pytest.mark.parametrize("number", range(len(GAMES.names)), ids=GAMES.names)
def test_each_step_of_a_lesson_can_be_solved(window, number):
    window.press("l", str(number + 1))
    for at, step in enumerate(GAMES.presenter(GAMES.names[number]).lesson(), 1):
        assert f"Step {at} of" in window.text
        window.press("h", "enter")
        assert str(step.praise)[:20] in window.text
        window.press("enter")
    assert "You are ready to play!" in window.text


def test_a_lesson_does_not_pass_a_legal_move_that_misses_the_point(window):
    window.press("l", "2", "e", "5", "enter")
    assert "not what this step asks" in window.text
    assert "Step 1 of" in window.text


def test_old_news_does_not_hide_why_the_game_ended(window):
    window.table.deal()
    window.table.publish(HintUsed("Bob"))
    assert "Bob used a hint." in window.text
    window.table.play_until()
    window.table.publish(HintUsed("Bob"))
    winner = window.table.turns[-1].seat
    assert ("You laid your last tile", "Bob laid their last tile")[winner] in window.text


def test_a_refusal_to_start_goes_when_someone_sits_down(window):
    window.table.lobby(names=("Ann",))
    window.table.change(waiting=Waiting("too-few", count=2))
    window.table.publish(Refused(verbatim("Qwirkle needs at least 2 players")))
    assert "needs at least" in window.text
    window.table.lobby(names=("Ann", "Bob"))
    assert "Press Enter to start" in window.text


@pytest.mark.parametrize("mine", [(0,), (1,)], ids=["host", "guest"])
@pytest.mark.parametrize("game", GAMES.names)
def test_everyone_in_a_lobby_is_asked_if_they_can_tell_the_pieces_apart(window, game, mine):
    window.table.lobby(game, mine=mine)
    assert "If not, press s." in window.text


def test_each_switch_in_the_lobby_stands_clear_of_its_whole_explanation(window):
    window.table.lobby("quirky")
    assert "ask for a code  Only" in window.text
    assert "…" not in window.text


def test_in_a_tall_window_the_lobby_says_what_to_do_just_under_the_rest(window):
    window.size = 160, 48
    window.table.lobby()
    assert re.search(r"press s\. *\n *\n +Press Enter to start", window.text)


def test_the_sign_that_there_is_more_covers_no_words(window):
    scenes.game_help(window)
    seen = ""
    for _ in range(40):
        seen += window.text
        window.press("down")
    for row in seen.split("\n"):
        if row.endswith(("▲ more", "▼ more")) and (words := row[:-7].rstrip()):
            assert re.search(f"{re.escape(words)} *\n", seen)


def test_a_bot_for_someone_who_is_here_is_asked_about_first(window):
    window.table.deal()
    window.table.play_until(3, seat=1)
    window.table.change_play(waiting_for="Bob")
    window.press("escape", "b", "enter")
    assert ("Bob is still here" in window.text, last(window)) == (True, Browse())
    window.press("n", "y", "escape", "b", "y")
    assert window.table.intents[1:] == [intents.CallStandIn("Bob")]


@pytest.mark.parametrize("moves", [None, 5, 1000], ids=["lobby", "game", "end"])
def test_a_watcher_is_offered_no_message_box(window, moves):
    window.table.lobby(mine=())
    if moves:
        window.table.deal(mine=())
        window.table.play_until(moves)
    assert "message" not in window.text
    window.press("m")
    assert ("Only people with a seat" in window.text, window.boxes) == (True, [])


def test_a_login_name_is_invited_to_become_a_real_one_until_it_does(home):
    window = Window(home, people=(intents.Person("pi", adjustable=True),))
    assert "Choose your name: others see you as pi" in window.text
    assert re.search("> h +Host", window.text)
    window.table.lobby(names=("Ann", "pi"), mine=(1,))
    window.press("n", *"ann", "enter")
    assert "is taken" in window.text
    window.press("c-u", *"Sam", "enter")
    assert (last(window), load_settings(home).name) == (intents.Rename(1, "Sam"), "Sam")
    window.table.publish(table=None)
    assert "Choose your name" not in window.text
    window.close()


def test_a_full_lobby_that_keeps_my_seat_is_joined_and_not_watched(window):
    full = scenes.nearby("den", ("Bob", "Ann", "Cy", "Dee"))
    window.table.publish(nearby=(full,), kept_seats=frozenset({b"den"}))
    window.press("enter")
    assert last(window) == JoinTable(window.people, b"den")


def test_a_change_of_language_shows_at_once_and_is_remembered(window, home):
    window.press("s")
    assert all(name in window.text for name in LANGUAGES.values())
    window.press("up", "right", "right")
    assert ("Einstellungen" in window.text, load_settings(home).language) == (True, "de")


def test_a_watcher_is_not_shown_a_switch_that_it_cannot_know(window):
    window.table.lobby(mine=())
    assert "hints" not in window.text
