"""Plain mode, mostly through the real command with piped lines."""

import json
import re
import subprocess
import sys
from argparse import Namespace
from random import Random

import pytest
import trio

from lanplay.games import GAMES
from lanplay.node.api import AnswerKnock, Browse, JoinTable, Knock
from lanplay.store.settings import load_settings
from lanplay.table import intents
from lanplay.table.events import Back, Failed, HintUsed, Rewound
from lanplay.table.view import Difference
from lanplay.terminal.front_end import FrontEnd
from lanplay.terminal.plain.app import Conversation
from lanplay.terminal.plain.console import Console
from lanplay.terminal.plain.context import PlainContext
from lanplay.text.phrase import verbatim
from tests.terminal import scenes
from tests.terminal.sandbox import LONGEST_URL, URL, Sandbox, launch
from tests.terminal.terminal import Terminal
from tests.text.made_up import MADE_UP

SOLO = ("--bots", "greedy", "--name", "Ann", "--seed", "3", "--pace", "0")


def lanplay(*arguments, lines=()):
    typed = lines if isinstance(lines, bytes) else "".join(f"{line}\n" for line in lines).encode()
    command = [sys.executable, "-m", "lanplay", *arguments]
    done = subprocess.run(command, input=typed, capture_output=True, timeout=120, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


@pytest.fixture
async def ann(home, nursery, monkeypatch, say):
    """Plain mode over a sandbox. Give it lines, and it gives what was said since the last."""
    table, console, heard = Sandbox(), Console(reading=False), []

    async def flush(prompt):
        await trio.lowlevel.checkpoint()

    console.interactive = True
    monkeypatch.setattr(console, "say", lambda *lines: heard.extend(filter(None, lines)))
    monkeypatch.setattr(console, "flush", flush)
    router = Conversation(PlainContext(FrontEnd(table, launch(home, say=say)), console))
    nursery.start_soon(router.run)

    async def converse(*lines):
        await trio.sleep(100)
        if lines:
            heard.clear()
            console.typed += lines
            router.wake()
            await trio.sleep(100)
        said = "\n".join(heard)
        heard.clear()
        return said

    converse.table = table
    converse.greeting = await converse()
    return converse


async def test_a_word_gives_the_pages_address_on_a_line_of_its_own(ann, autojump_clock):
    ann.table.deal()
    assert URL not in await ann()
    assert {URL, f"{URL}tv"} <= set((await ann("phones")).split("\n"))
    assert "no other address" in await ann("phones next")
    ann.table.change_web(urls=(URL, LONGEST_URL))
    assert LONGEST_URL in (await ann("phones next")).split("\n")


@pytest.mark.parametrize("visited", [False, True])
async def test_a_party_says_its_address_and_then_the_cures_if_no_one_comes(
    ann, autojump_clock, visited
):
    await ann("party quirky")
    assert (ann.table.intents[-1].people, ann.table.intents[-1].game) == ((), "quirky")
    ann.table.party()
    ann.table.change_web(visited=visited)
    said = await ann()
    assert (said.split("\n").count(URL), said.count("mobile data")) == (1, not visited)


async def test_a_phone_is_answered_only_with_its_number_and_the_table_without(ann, autojump_clock):
    ann.table.deal()
    ann.table.change_web(knock=Knock("42", "192.0.2.77", "Bob"))
    assert 'A phone at 192.0.2.77 says "I am Bob"' in await ann()
    assert '"yes 42"' in await ann("yes")
    assert "No phone or TV is asking" in await ann("yes 24")
    ann.table.change_play(twin=True)
    await ann("yes", "yes 42", "no 42")
    assert ann.table.intents[1:] == [intents.ChooseComputer(True), AnswerKnock("42", True)]
    ann.table.change_web(knock=Knock("17", "192.0.2.77", None))
    await ann()
    ann.table.change_web(knock=None)
    assert await ann() == "Number 17 no longer asks."


async def test_leaving_phones_behind_takes_the_word_twice_running(ann, autojump_clock):
    ann.table.party(names=("Pat", "Bob"), dealt=True)
    for word in ("quit", "leave", "quit", "leave"):
        assert "Pat and Bob play on phones through this computer" in await ann(word)
    assert ann.table.intents == [Browse()]
    await ann("leave")
    assert ann.table.intents == [Browse(), Browse()]


def test_a_whole_game_of_qwirkle_is_played_by_ear():
    with Terminal("play", "--plain", *SOLO, size=(200, 24), TERM="dumb") as terminal:
        replies = {
            r"(?:fit|number|needs \d more): (\d)": "{}",
            r'Say "at"': "at 1",
            r'(?:Done or undo|Or say "done"|Say "done" to)': "done",
            r'Nothing fits\. Say "trade"': "trade 1",
            r'Say "pass"': "pass",
            r"Game over": "quit",
        }
        reply, heard = "", 0
        while reply != "quit":

            def next_reply(heard=heard):
                said = terminal.output[heard:].decode()
                for pattern, answer in replies.items():
                    if said.endswith("> ") and (found := re.search(pattern, said)):
                        return answer.format(*found.groups())
                return None

            reply, heard = terminal.until(next_reply), len(terminal.output)
            terminal.send(reply, "enter")
        assert terminal.finish() == 0
    (game,) = json.loads(lanplay("games", "--json"))
    assert game["finished"]
    assert f"Ann, {game['scores']['Ann']} points" in terminal.output.decode()
    assert re.fullmatch(rb"[ -~\a\r\n]*", terminal.output)


@pytest.mark.parametrize("game", GAMES.names)
def test_piped_moves_wait_for_their_turn_then_a_review_and_the_other_game_follow(game):
    lanplay("play", game, *SOLO, "--auto", "greedy")
    record = lanplay("export")
    moves = re.findall(r"(?m)^Ann: (.*)", record)
    said = lanplay("play", game, *SOLO, lines=[*moves, "review", "other", "score"])
    assert said.count("Game over.") == 1
    assert "Best turn: turn" in said
    assert "Scores: Ann 0" in said
    assert "means nothing" not in said


def test_a_table_is_set_from_the_start_screen_by_piped_lines():
    lines = ["name Zoë", "play quirky", "option six rows", "person Bob", "move 3 to 2", "start"]
    said = lanplay(lines=[*lines, "row f", "who"])
    assert "f6 empty." in said
    assert "Zoë: here. Bob: here. Easy: easy bot." in said


def test_junk_and_the_end_of_input_leave_cleanly():
    junk = b"\xff\xfe\x00\x1b[2J\n" + b"9" * 100_000 + b"\n\xc2\xb2\nat 99999999999\nrow\nhand"
    said = lanplay("play", *SOLO, lines=junk)
    assert said.count("Hand: ") == 2
    assert "\x1b" not in said
    assert "lanplay resume" in said


@pytest.mark.parametrize("game", GAMES.names)
async def test_a_lesson_can_be_followed_in_words(ann, autojump_clock, game):
    said = await ann(f"learn {game}", *["hint", "done"] * len(GAMES.presenter(game).lesson()))
    assert all(str(step.praise) in said for step in GAMES.presenter(game).lesson())
    assert "You are ready to play!" in said


@pytest.mark.parametrize("game", GAMES.names)
async def test_asking_never_costs_the_turn(ann, autojump_clock, game):
    ann.table.deal(game)
    ann.table.play_until(20, seat=0)
    asks = [
        "help",
        "hand",
        "board",
        "score",
        "last",
        "again",
        "bag",
        "who",
        "lines",
        "unseen",
        "history",
        "rules",
        "hint",
    ]
    for line in [*asks, "row 1", "column 1"]:
        said = await ann(line)
        assert said
        assert "means nothing" not in said
        assert said.isascii()
        assert not re.search(r"-\d| [+=] ", said)
    assert ann.table.state.turn == 0


async def test_a_place_is_told_by_what_it_touches(ann, autojump_clock):
    ann.table.deal(board="bx@2,-1 rx@2,0 ox@2,1 px@2,2", hand="oc gx yx")
    assert "2: below a column of 4 crosses, 5 points." in await ann("green cross")
    assert await ann("about 1") == (
        "Column 2, row minus 2.\n"
        "Below it: blue, red, orange and purple crosses. That line lacks yellow and green."
    )
    assert "You can add: 3 yellow cross." in await ann("at 2")
    assert "1: below your green cross, Qwirkle, 12 points." in await ann("3")
    assert "Qwirkle! 12 points, total 12." in await ann("at 1", "done")


async def test_quirky_tells_who_would_score_with_numbered_choices(ann, autojump_clock):
    ann.table.deal("quirky", board="yellow@b1 yellow@b2", hand="yellow")
    assert "Bob gets 3: a1 (12), c2 (13)." in await ann()
    assert "3 points to Bob for b1 b2 c2, total 3." in await ann("13")


async def test_a_question_is_told_once_and_answered_in_words(ann, autojump_clock):
    ann.table.deal()
    ann.table.play_until(3, seat=1)
    ann.table.change_play(waiting_for="Bob", offer_stand_in=True)
    for seconds in (10, 11, 12):
        ann.table.change_seat(1, away=seconds)
    assert (await ann()).count('"yes"') == 1
    assert "It is Bob's turn" in await ann("1")
    await ann("yes")
    assert ann.table.intents[-1] == intents.CallStandIn("Bob")


async def test_a_bot_for_someone_who_is_here_takes_a_yes_even_from_a_replay(ann, autojump_clock):
    ann.table.deal()
    ann.table.play_until(3, seat=1)
    ann.table.change_play(waiting_for="Bob")
    assert "Bob is still here" in await ann("stand in")
    assert intents.CallStandIn("Bob") not in ann.table.intents
    await ann("replay", "yes")
    assert ann.table.intents[-1] == intents.CallStandIn("Bob")


async def test_points_go_off_at_once_in_a_game_and_in_a_lesson(ann, autojump_clock):
    assert "3 points" in await ann("learn", "1")
    assert "points." not in await ann("set points off", "1")
    assert "3 points" in await ann("leave", "set points on", "learn", "1")
    ann.table.deal(board="ro@0,0 rs@1,0", hand="rd rx bs gt ro yc")
    assert "3 points" in await ann("1")
    assert "points." not in await ann("set points off", "1")


@pytest.mark.parametrize("game", GAMES.names)
async def test_a_player_called_you_is_not_the_listener(ann, autojump_clock, game):
    ann.table.deal(game, ("Ann", "you"))
    ann.table.play_until(2, seat=1)
    await ann()
    ann.table.move()
    assert (await ann()).startswith("you ")


async def test_a_point_said_to_a_lesson_is_not_played_in_the_game(ann, autojump_clock):
    ann.table.lobby("quirky")
    await ann("learn")
    ann.table.deal("quirky", board="red@a1", hand="red")
    assert "the real game now" in await ann("b2")
    assert not ann.table.turns
    assert "You put red on b2" in await ann("b2")


async def test_a_name_is_changed_in_the_lobby_and_remembered(ann, autojump_clock, home):
    ann.table.lobby(mine=(1,))
    assert "is taken" in await ann("name ann")
    await ann("name Zoë")
    assert (ann.table.intents[-1], load_settings(home).name) == (intents.Rename(1, "Zoë"), "Zoë")


def test_an_arrow_keys_code_is_not_chat():
    said = lanplay("play", *SOLO, lines=["say hel\x1b[Dlo\x1b[1;5C \x1bOAthere"])
    assert "Ann says: hello there\n" in said


def test_a_first_run_invites_a_name_and_a_past_game_can_be_forgotten():
    assert 'Say "name"' in lanplay("--plain")
    lanplay("play", *SOLO)
    assert 'Say "name"' not in lanplay("--plain", lines=["forget 1", "no", "yes"])
    assert len(json.loads(lanplay("games", "--json"))) == 1
    assert "is forgotten" in lanplay("--plain", lines=["forget 1", "yes"])
    assert json.loads(lanplay("games", "--json")) == []


async def test_a_shared_keyboard_is_not_told_a_hand_until_its_owner_asks(ann, autojump_clock):
    ann.table.deal(mine=(0, 1))
    assert "Hand:" not in await ann()
    for stray in ("", "hand", "done", "1", "hint"):
        assert await ann(stray) == 'Pass the keyboard to Ann, who says "ready".'
    assert await ann("board") == "The board is empty."
    assert "Hand:" in await ann("ready")
    said = await ann("hint", "done")
    assert "Pass the keyboard" in said
    assert "Hand:" not in said
    assert "drew" not in said


async def test_taking_a_move_back_lets_the_curtain_fall_again(ann, autojump_clock):
    ann.table.deal(mine=(0, 1))
    await ann("ready")
    before = ann.table.model.table.play
    await ann("hint", "done")
    ann.table.change(Rewound(0), play=before)
    said = await ann()
    assert "Pass the keyboard" in said
    assert "Hand:" not in said


@pytest.mark.parametrize(("term", "erased"), [("xterm", True), ("dumb", False)])
def test_the_curtain_takes_a_hand_out_of_the_terminals_history(term, erased):
    with Terminal("play", "--plain", "--names", "Ann,Bob", "--seed", "2", TERM=term) as terminal:
        terminal.wait("keyboard to Bob")
        terminal.send("ready\rhint\rdone\r")
        terminal.wait("keyboard to Ann")
        assert "Hand:" not in terminal.text
        assert re.findall(rb"\x1b.{3}", terminal.output) == [b"\x1b[3J"] * erased


async def test_a_hint_is_news_only_to_the_others(ann, autojump_clock):
    ann.table.deal()
    await ann()
    ann.table.publish(HintUsed("Ann"), HintUsed("Bob"))
    assert await ann() == "Bob used a hint."


@pytest.mark.parametrize("game", GAMES.names)
async def test_a_lesson_tells_how_the_board_is_laid_out_and_the_rules(ann, autojump_clock, game):
    presenter = GAMES.presenter(game)
    assert str(presenter.layout) in await ann(f"learn {game}")
    assert str(presenter.rules[0]) in await ann("rules")


async def test_a_setting_named_alone_is_told_with_its_choices(ann, autojump_clock):
    said = await ann("set points")
    assert said == 'Now: points on. Say "set points" and then on or off.'


@pytest.mark.parametrize("mine", [(0,), (0, 1), ()], ids=["alone", "shared", "watching"])
@pytest.mark.parametrize("game", GAMES.names)
async def test_no_lines_crash_a_game_or_send_an_illegal_move(ann, autojump_clock, game, mine):
    words = "1 2 3 7 0 at about more undo clear done hint trade all pass row column minus lines"
    words += (
        " where board hand c2 d3 f6 z9 red blue ro@0,0 replay back end again last yes ready ² 太"
    )
    luck, table = Random(game), ann.table
    table.deal(game, ("Ann", "Bob", "Cy"), mine)
    for _ in range(1200):
        if luck.random() < 0.05 and not table.state.finished:
            table.move()
        if "Press Enter for" in await ann(
            " ".join(luck.choices(words.split(), k=luck.randrange(3)))
        ):
            await ann(*luck.choices(words.split(), k=9), "leave")
    assert len(table.turns) > 30


async def test_a_guest_is_offered_the_lesson_and_told_when_the_game_ends_it(ann, autojump_clock):
    ann.table.lobby("quirky", mine=(1,))
    assert 'say "learn"' in await ann()
    await ann("learn")
    ann.table.deal("quirky", mine=(1,))
    assert (await ann()).startswith("The lesson stops here")


async def test_a_turn_names_every_rival_who_shares_the_lead(ann, autojump_clock):
    ann.table.deal(names=("Ann", "Bob", "Cy"), board="ro@0,0", hand="rs")
    assert "You have 0; Bob and Cy have 0." in await ann()


def test_what_a_terminals_backspace_leaves_of_a_letter_or_a_flag_is_dropped():
    with Terminal("play", "--plain", *SOLO) as terminal:
        terminal.wait("> ")
        terminal.child.send(b"say gr\xc3un " + "🇩🇪 🇫!\r".encode())
        terminal.wait("says: grun")
        assert "says: grun 🇩🇪 !".encode() in terminal.output


@pytest.mark.parametrize("say", [MADE_UP], ids=["made-up"])
@pytest.mark.parametrize("game", GAMES.names)
async def test_no_english_is_left_in_another_language(ann, autojump_clock, game):
    said = [ann.greeting, await ann("help", "set", "set points", "games", "??", "name Ann")]
    said.append(await ann(f"learn {game}", "help", "rules", "1", *["hint", "done"] * 6, "leave"))
    ann.table.lobby(game)
    said += await ann(), await ann("help", "who", "rules")
    ann.table.deal(game, ("Ann", "Bob", "Cy"))
    asks = "help|hand|board|score|last|bag|who|lines|unseen|history|row 1|1|about 1|more|clear"
    while not ann.table.state.finished:
        said.append(await ann())
        if ann.table.state.turn == 0:
            said.append(await ann(*asks.split("|"), "hint", "done"))
        else:
            ann.table.move()
    said += await ann(), await ann("review", "replay", "", "back", "board", "leave")
    echoed = re.sub(r'"[a-z \d?]+"', "", "\n".join(said))
    assert scenes.english_in(echoed) == []


async def test_a_turn_is_told_afresh_on_another_line_with_the_same_move_due(ann, autojump_clock):
    ann.table.deal()
    ann.table.play_until(4, seat=0)
    await ann()
    ann.table.publish(Rewound(2))
    assert "Your turn." in await ann()


async def test_the_listener_is_not_spoken_of_as_someone_else(ann, autojump_clock):
    ann.table.deal()
    await ann()
    ann.table.change_play(Back(0), differences=(Difference("held", ("Bob",), "Ann"),))
    assert await ann() == "Bob went on with a bot for you. Make your own move, or join that line."
    ann.table.change_play(differences=(Difference("holding", ("Bob",), "Bob"),))
    assert await ann() == "Waiting for Bob to move, or to accept the bot's move."


@pytest.mark.parametrize(
    ("game", "options"), [("qwirkle", ()), ("qwirkle", ["big-table"]), ("quirky", ["six-rows"])]
)
async def test_the_board_is_told_in_under_fifty_words_and_in_full_on_request(
    ann, autojump_clock, game, options
):
    ann.table.deal(game, scenes.SIX if "big-table" in options else ("Ann", "Bob"), options=options)
    while not ann.table.state.finished:
        ann.table.move()
        assert len((await ann("board")).split()) < 50
    assert len((await ann("all rows")).split()) > 50


@pytest.mark.parametrize("game", GAMES.names)
async def test_a_simple_lesson_says_each_line_to_type(ann, autojump_clock, game):
    said = await ann("set view simple", f"learn {game}")
    for _ in range(40):
        assert len(said.split()) < 36
        if "You are ready to play!" not in said:
            said = await ann(re.findall('Say "?(.*?)[",.]', said)[-1])
    assert "You are ready to play!" in said


def test_the_bell_rings_for_my_turn_at_a_terminal_until_it_is_switched_off():
    with Terminal("play", "--plain", *SOLO, size=(200, 60), TERM="dumb") as terminal:
        terminal.wait("Your turn")
        assert terminal.output.count(b"\a") == 1
        terminal.send("set bell off\rhint\r")
        terminal.wait("Hint: ")
        terminal.send("done\r")
        terminal.until(lambda: terminal.output.count(b"Your turn") == 2)
        assert terminal.output.count(b"\a") == 1


async def test_the_end_tells_of_the_tally_and_the_swap_and_takes_a_players_say(ann, autojump_clock):
    scenes.swap(Namespace(table=ann.table, choose=lambda **_: None))
    said = await ann()
    assert "Tonight so far: Ann: 2 wins in 3 games, 410 points." in said
    assert "Out: Bob and Dee. There are 4 seats. The winner stays." in said
    assert "Waiting for a seat: Flo, Eve." in await ann("who")
    await ann("take turns", "sit out", "play on ann")
    wishes = [intents.ChooseRule(False), intents.SitOut(0), intents.SitOut(0, out=False)]
    assert ann.table.intents[-3:] == wishes


@pytest.mark.parametrize("interactive", [True, False])
async def test_a_full_table_asks_a_person_to_wait_and_fails_a_script(
    home, nursery, monkeypatch, autojump_clock, interactive
):
    async def flush(prompt):
        await trio.lowlevel.checkpoint()

    table, console, people = Sandbox(), Console(reading=False), (intents.Person("Ann"),)
    console.interactive = interactive
    monkeypatch.setattr(console, "flush", flush)
    front = FrontEnd(table, launch(home, first=JoinTable(people)))
    console.typed.append("yes")
    nursery.start_soon(Conversation(PlainContext(front, console)).run)
    await trio.sleep(100)
    table.publish(Failed(verbatim("full"), may_watch=True))
    await trio.sleep(100)
    assert table.intents[-1].waits == interactive
    assert front.presenter.failure == (None if interactive else verbatim("full"))
