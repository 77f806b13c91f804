"""At 80 by 24, in any language, no sentence is cut off, and news does not hide what to do next."""

import re

import pytest
from msgspec.structs import replace

from lanplay.games import GAMES
from lanplay.table.events import Away, HintUsed, Notice
from lanplay.table.view import Difference, StandInCall, TakeBackQuestion
from lanplay.terminal.canvas import Area
from lanplay.text.phrase import verbatim
from lanplay.text.translator import LANGUAGES, Translator
from lanplay.text.width import columns
from tests.terminal import scenes
from tests.text.made_up import MADE_UP

in_every_language = pytest.mark.parametrize(
    "say", [*map(Translator, LANGUAGES), MADE_UP], ids=lambda say: say.language
)


@pytest.fixture
def lost(monkeypatch):
    """Gives the words that a screen cuts off, covers, or leaves in English."""
    drawn, put = [], Area.put

    def noting(area, x, y, text, *rest):
        if re.search(r"[^\W\d]\w|\+\d", text):
            fits = 0 <= y < area.height and x + columns(text.rstrip()) <= area.width
            drawn.append((text.strip(), fits))
        return put(area, x, y, text, *rest)

    def lost(window):
        window.canvas()
        drawn.clear()
        shown, covered = window.text, any(screen.floats for screen in window.boxes)
        hidden = [text for text, fits in drawn if not fits or not (covered or text in shown)]
        if window.context.front.say is MADE_UP:
            hidden += sorted(scenes.english_in(shown))
        return hidden + [row for row in shown.split("\n") if "…" in row]

    monkeypatch.setattr(Area, "put", noting)
    return lost


@in_every_language
@pytest.mark.parametrize("scene", sorted(set(scenes.SCENES) - {"chat", "typed-move"}))
def test_every_screen(window, lost, scene):
    scenes.SCENES[scene](window)
    assert lost(window) == []


@in_every_language
@pytest.mark.parametrize("number", range(len(GAMES.names)), ids=GAMES.names)
def test_every_step_of_a_lesson(window, lost, number):
    window.choose(celebrations="off")
    window.press("l", str(number + 1))
    for _ in GAMES.presenter(GAMES.names[number]).lesson():
        for key in (*"123456", "h", "enter", "enter"):
            assert lost(window) == []
            window.press(key)


@in_every_language
@pytest.mark.parametrize(("game", "seats"), [("qwirkle", 4), ("quirky", 2), ("quirky", 3)])
@pytest.mark.parametrize("seed", "123")
def test_every_turn_of_a_game_and_its_hint(window, lost, game, seats, seed):
    window.choose(celebrations="off")
    window.table.deal(game, ("Ann", "Grandma", "Bob", "Dee")[:seats], seed=seed)
    while not window.table.state.finished:
        assert lost(window) == []
        if window.table.state.turn == 0:
            window.press("h")
            assert lost(window) == []
        window.table.move()
    assert lost(window) == []


@pytest.mark.parametrize("size", [(80, 24), (60, 20)])
def test_a_tie_names_everyone(window, lost, size):
    window.size, names = size, ("Annabel", "Grandma", "Christopher", "Deirdre")
    window.choose(celebrations="off")
    window.table.deal(names=names, mine=())
    window.table.play_until()
    window.table.change_play(public=replace(window.table.model.table.play.public, scores=(99,) * 4))
    words = window.text.replace(",", " ").split()
    assert all(words.count(name) >= 1 for name in names)
    assert "win!" in words
    assert size != (80, 24) or lost(window) == []


@pytest.mark.parametrize(
    "news", [HintUsed("Bob"), Away(1), Notice(verbatim("Something long. " * 9))]
)
@pytest.mark.parametrize(("game", "prompt"), [("qwirkle", "Pick a tile"), ("quirky", "Choose a")])
def test_news_leaves_the_prompt_in_view(window, game, prompt, news):
    window.table.deal(game)
    window.table.play_until(4, seat=0)
    window.table.publish(news)
    assert prompt in window.text
    assert window.context.note.text[:14] in window.text != ""


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (
            {
                "take_back": TakeBackQuestion(
                    asker="Ann", moves=1, mine=True, answered=True, awaited=("Cy",)
                )
            },
            "Waiting for Cy",
        ),
        ({"differences": (Difference("holding", ("Cy",), "Bob"),)}, "Waiting for Cy to accept"),
        ({"stand_in_call": StandInCall("Bob", "Ann", 20, False, True)}, "n  No, I am here"),
        ({"twin": True}, "y  Play here"),
    ],
)
def test_what_the_table_waits_for_is_on_the_board_and_flagged_on_other_pages(
    window, lost, change, said
):
    scenes.qwirkle_early(window)
    window.table.change_play(**change)
    assert (said in window.text, lost(window)) == (True, [])
    window.press("?")
    assert "press Esc" in window.text


@in_every_language
@pytest.mark.parametrize("mine", [(0,), (1,)], ids=["host", "guest"])
def test_the_arrows_reach_all_of_a_lobby_that_is_too_long(window, say, mine):
    window.size, seen = (80, 16), ""
    window.table.lobby("quirky", mine=mine)
    window.table.change(code="4711")
    for _ in range(20):
        seen += window.text
        window.press("down")
    view = window.context.pages[0].view
    for text in (*view.invitation, *(switch.label for switch in view.switches)):
        assert set(say(text).split()) <= set(seen.split())


@pytest.mark.parametrize(
    ("say", "tiles", "markers"),
    [(Translator("en"), "roygbp", "RYG"), (Translator("es"), "rnavzm", "RAV")],
)
def test_colour_letters_are_the_viewers(window, tiles, markers):
    window.press("s")
    assert "".join(re.findall("([a-z])[●■◆✕✱✤]", window.text)[:6]) == tiles
    assert "".join(re.findall(r"\( (\w) \)", window.text)) == markers
