"""Keys, pastes, escape sequences, clicks and resizes at random, over every screen.

`WALKS=500 pytest tests/terminal/test_random_walk.py` goes further than CI does.
"""

import os
from importlib import import_module
from pkgutil import iter_modules
from random import Random

from lanplay.node.api import AnswerKnock, Browse
from lanplay.present.commands import Submit
from lanplay.table.intents import MakeMove
from lanplay.terminal import full
from lanplay.terminal.full.context import Screen
from lanplay.terminal.full.keys import Paste
from lanplay.terminal.full.widgets import QUIT
from lanplay.terminal.spans import KEY_NAMES
from tests.terminal.household import Household
from tests.terminal.sandbox import Window
from tests.terminal.test_keys import MEANINGLESS

WALKS, STEPS = int(os.environ.get("WALKS", "8")), 600
SIZES = [(80, 24)] * 4 + [(1, 1), (20, 5), (40, 12), (63, 17), (64, 18), (120, 30)]
KEYS = [*"1234567890abcdefghjlmnpqrstuvwxyz /?\t\x7fé&фн２あ🇩शो", "\x1b[H", "\x1b[5~", "\x1b\x7f"]
KEYS += ["\r", "\x1b", "\x1b", "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "1", "a", "h"] * 3
KEYS += [*"!!!#o"]
SHEET = (*"kA,B", "enter")
BEGINNINGS = [*"hhtt25wlgdk", "1 ", "1 ", "1 ", "gr", "", SHEET, (*SHEET, "tab")]
AFTER_A_GAME = [(), ("v",), ("v", "2"), ("left", "left", "t")]
PASTES = ["h\r", "1a\r\r", "\x1b[2J太\x1b", "y", "x" * 600, "", "gx@2,3\n"]


def screen_of(window):
    return type(window.context.screens[-1]).__name__


def step(window, luck):
    """Sends one thing, and checks what came of it."""
    house, kind, canvas = window.table, luck.random(), window.canvas()
    before, screen = len(house.intents), screen_of(window)
    in_a_lobby = house.model.table and not house.model.table.play and not house.model.table.watching
    if kind < 0.1:
        data = luck.choice(MEANINGLESS)
    elif kind < 0.15:
        data = f"\x1b[200~{luck.choice(PASTES)}\x1b[201~"
    elif kind < 0.3 and canvas.targets:
        xs, ys, _ = luck.choice(canvas.targets)
        data = f"\x1b[<0;{xs.start + 1};{ys.start + 1}M"
    else:
        data = luck.choice(KEYS)
    cut = luck.randrange(len(data))
    keys = window.send(*filter(None, (data[:cut], data[cut:])), apart=luck.choice((0.001, 0.05)))
    made = house.intents[before:]
    if kind < 0.1:
        assert (made, window.text) == ([], canvas.text()), f"{data!r} did something on {screen}"
    if kind < 0.15:
        assert made == [], f"a paste acted on {screen}"
    if any(isinstance(intent, MakeMove) for intent in made):
        # A second click on the chosen point is the mouse's Enter.
        assert keys == ["enter"] or isinstance(keys[0], Submit), f"{keys} made a move"
    if any(isinstance(intent, AnswerKnock) for intent in made):
        assert screen == "KnockBox", f"{keys} answered a phone from {screen}"
    if in_a_lobby and (Browse() in made or window.context.done.done()):
        assert screen == "Menu" or keys in (["c-c"], ["p"]), f"{keys} left the lobby from {screen}"


def assert_no_dead_end(window):
    """The bottom row always shows a way on, and a game in hand can be played to its end."""
    window.size, house = (80, 24), window.table
    for _ in range(6):
        say, last = window.context.front.say, window.text.split("\n")[-1]
        assert say(KEY_NAMES["escape"]) in last or f"q {say(QUIT.text)}" in window.text
        if window.boxes:
            window.press("escape")
    assert not window.boxes
    if house.node is None or house.model.table.play is None or house.model.table.watching:
        return
    if house.model.party:
        return
    house.calm_down()
    for _ in range(600):
        window.deliver()
        play = house.model.table.play
        if play.public.finished:
            return
        question = window.context.pages[0].view.question
        if question and question.no:
            window.press("n")
        elif play.mover is not None:
            game = house.model.table.game
            move = game.write_move(game.stand_in(play.views[play.mover]))
            window.press(" ", "/", Paste(move), "enter")
        house.others_act(mischief=False)
    raise AssertionError(f"the game cannot be finished:\n{window.text}")


def walk(home, seed):
    luck, seen, window = Random(seed), set(), None
    for _ in range(STEPS):
        if window is None or window.context.done.done() or luck.random() < 0.005:
            window and window.close()
            window = Window(home, table=Household(luck))
            window.press(*luck.choice(BEGINNINGS))
        if luck.random() < 0.03:
            window.size = luck.choice(SIZES)
        if luck.random() < 0.15:
            window.table.others_act()
        if luck.random() < 0.01:
            assert_no_dead_end(window)
            window.press(*luck.choice(AFTER_A_GAME))
            seen.add(screen_of(window))
        step(window, luck)
        seen.add(screen_of(window))
    window.close()
    return seen


def kinds_of(kind):
    return {name for each in kind.__subclasses__() for name in (each.__name__, *kinds_of(each))}


def every_screen():
    for module in iter_modules(full.__path__, f"{full.__name__}."):  # lanplay loads them late
        import_module(module.name)
    return kinds_of(Screen) - {"PageScreen", "ScreenWithBoard", "TableScreen", "TypingBox"}


def test_no_walk_finds_a_crash_a_dead_end_or_a_move_without_its_enter(home):
    unseen = every_screen()
    # Any change to a screen changes every walk, so they go on until each screen has been met.
    for seed in range(4 * WALKS):
        if seed >= WALKS and not unseen:
            break
        unseen -= walk(home, seed)
    assert not unseen
