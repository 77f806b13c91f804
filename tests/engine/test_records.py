import unicodedata

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from lanplay.engine.game import Setup
from lanplay.engine.record import RECORD_BYTES, Record, RecordLine, read_record, write_record
from lanplay.engine.replay import replay
from lanplay.games import GAMES
from lanplay.text.errors import LanplayError, RecordError
from lanplay.text.names import read_name
from lanplay.text.typed import fold

CLEAN = """\
game: qwirkle
players: Zoë, O'Neil

Zoë: ro@0,0 bo@-1,0
O'Neil: rs@0,1
Zoë: trade 2
"""


def read(source):
    played = replay(read_record(source, GAMES))
    return [fold(name) for name in played.record.players], played.moves, played.states[-1].scores


def fault(source):
    with pytest.raises(RecordError) as caught:
        read(source)
    return caught.value.line, caught.value.reason


def numbered(form):
    head, moves = CLEAN.split("\n\n")
    return head + "".join(f"\n{form.format(n)}{row}" for n, row in enumerate(moves.splitlines(), 1))


AS_TYPED = {
    "capitals": CLEAN.upper(),
    "spaces and tabs": CLEAN.replace(" ", " \t ").replace(":", " :").replace("\n", "  \n\t"),
    "no space after the colon": CLEAN.replace(": ", ":"),
    "spaces in a play": CLEAN.replace("@", " @ ").replace(",0", ", 0"),
    "brackets and commas": CLEAN.replace("ro@0,0 bo@-1,0", "ro@(0,0), bo@(-1,0)."),
    "tiles in words": CLEAN.replace("rs@", "red square@"),
    "comments": "# one: two\n" + CLEAN.replace("\n", " # three: 4, 5\n"),
    "a title": "Boxing Day: the rematch\n=====\n" + CLEAN,
    "a title like a header": "Game: Friday night\n" + CLEAN,
    "move numbers": numbered("{}. "),
    "tight move numbers": numbered("{})"),
    "bullets": numbered("•\t"),
    "semicolons": CLEAN.replace("Zoë, ", "Zoë; "),
    "a title-case game": CLEAN.replace("qwirkle", "Qwirkle!"),
    "headers in any order": "players: Zoë, O'Neil\n" + CLEAN.replace("players: Zoë, O'Neil\n", ""),
    "empty headers": CLEAN.replace("players", "options:\nseed:\nboard:\nages:\nplayers"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "Unicode line ends": CLEAN.replace("\n", "\u2028"),
    "no last line end": CLEAN.rstrip(),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "big-endian UTF-16": CLEAN.encode("utf-16-be"),
    "Windows-1252": CLEAN.replace("'", "’").encode("cp1252"),
    "two encodings": CLEAN[:40].encode() + CLEAN[40:].encode("cp1252"),
    "decomposed accents": CLEAN[:40] + unicodedata.normalize("NFD", CLEAN[40:]),
    "a word processor": CLEAN.replace("-", "–").replace(" ", "\xa0").replace("\nO'", "\nO’"),
    "a full-width keyboard": CLEAN.replace(":", "：")
    .replace(",", "，")
    .replace("1", "１")
    .replace("@", "＠"),
    "colours from a terminal": CLEAN.replace("players", "\x1b[1;32mplayers\x1b[0m"),
    "invisible marks": CLEAN.replace("@", "\u200b@\u200e") + "\x1a",
}


@pytest.mark.parametrize("source", AS_TYPED.values(), ids=AS_TYPED)
def test_a_record_reads_the_same_however_it_was_typed_or_saved(source):
    assert read(source) == read(CLEAN)


def test_quirky_moves_may_be_typed_in_several_ways():
    game = GAMES.game("Quirky!")
    assert {
        game.read_move(text)
        for text in ("blue c2>d3", "Blue C2 → D3.", "blue c2 -> d3", "blue c2 to d3")
    } == {game.read_move("blue c2 d3")}
    assert game.read_options(["Six Rows", "no–purple"]) == {"six-rows", "no-purple"}


def test_with_no_seed_whoever_moves_first_has_started_unless_a_board_is_given():
    record = "game: qwirkle\nplayers: Ann, Bob\n{}Bob: ro@0,0\n"
    assert read(record.format(""))[2] == (0, 1)
    assert fault(record.format("board: rs@1,0\n")) == (4, "it is Ann's turn, not Bob's")


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("game: qwirkle\n", "", 3, 'needs a line like "game: qwirkle"'),
        ("game: ", "1. Zoë: gs@0,0\ngame: ", 1, "stands above the headers"),
        ("qwirkle", "chess", 1, 'no game "chess"'),
        ("Zoë, O'Neil", "Zoë O'Neil", 2, "Put a comma between"),
        ("Zoë, O'Neil", "A, B, C, D, E", 2, "2, 3 or 4 players, not 5"),
        ("Zoë, O'Neil", "Zoë, ZOË", 2, "same name"),
        ("Zoë, O'Neil", "Zoë, " + "x" * 25, 2, "too long"),
        ("\n\n", "\nages: 7, old\n", 3, '"old" is not an age'),
        ("\n\n", "\nages: 7, 8, 9\n", 3, "3 ages for 2 players"),
        ("\n\n", "\noptions: tilted\n", 3, "has no option"),
        ("\n\n", "\nplayers: Cy, Dee\n", 3, "already given on line 2"),
        ("\n\n", "\nboard: ro@5,5 gs@6,5\n", 3, "share a colour"),
        ("\n\n", "\nseed: 1\n", 4, ""),
        ("O'Neil: ", "Neil: ", 5, '"Neil" is not playing'),
        ("O'Neil: ", "", 5, "is not a turn"),
        ("O'Neil: ", "Zoë: ", 5, "it is O'Neil's turn"),
        ("rs@0,1", "rs@0.1", 5, "cannot be read"),
        ("rs@0,1", "", 5, "the move is missing"),
        ("trade 2", "trade 2\nseed: 4", 7, "must stand above the moves"),
    ],
)
def test_a_fault_is_given_with_its_line(old, new, line, cause):
    for ending in ("\n", "\r\n"):
        at, reason = fault(CLEAN.replace(old, new).replace("\n", ending))
        assert at == line
        assert cause in reason


def test_a_record_past_the_limit_is_refused_and_one_at_it_is_read():
    padding = RECORD_BYTES - len(CLEAN.encode())
    assert read(CLEAN.encode() + b"\n" * padding) == read(CLEAN)
    assert "1 MB" in fault(CLEAN.encode() + b"\n" * (padding + 1))[1]


def test_a_word_processors_own_format_is_named():
    assert "plain text" in fault(b"{\\rtf1 game: qwirkle}")[1]


@given(
    st.text(max_size=12)
    | st.sampled_from(["seed", "Board", "12. Ann", "1. seed", "- game", 'a"b', "- x", "a: b", "#1"])
)
def test_any_name_survives_being_written_and_read(typed):
    try:
        name = read_name(typed)
    except LanplayError:
        assume(False)
    game = GAMES.game("qwirkle")
    record = Record(
        game,
        (name, "The other player"),
        Setup(2),
        (RecordLine(0, "ro@0,0"), RecordLine(1, "rs@1,0")),
    )
    again = read_record(write_record(record), GAMES)
    assert again.players == record.players
    assert [(line.seat, line.move) for line in again.lines] == [(0, "ro@0,0"), (1, "rs@1,0")]


@given(st.binary(max_size=30), st.integers(0, len(CLEAN)))
def test_damage_anywhere_gives_a_reading_or_a_safe_message(junk, at):
    try:
        players = read(CLEAN.encode()[:at] + junk + CLEAN.encode()[at:])[0]
    except RecordError as error:
        assert "\x1b" not in error.reason  # noqa: PT017
        assert "\n" not in error.reason  # noqa: PT017
    else:
        assert len(players) >= 2


@given(st.text(min_size=1, max_size=8) | st.just("a \xaf4"))
def test_any_seed_gives_the_same_deal_once_written_and_read(typed):
    try:
        first = read_record(f"game: qwirkle\nplayers: A, B\nseed: {typed}", GAMES)
    except RecordError:
        assume(False)
    assert read_record(write_record(first), GAMES).setup == first.setup


@pytest.mark.parametrize("filler", ["\r", "\u0316\u0301", "\U0001d16d\U0001d165", '"', "\x1b[1;"])
def test_a_megabyte_of_any_one_thing_is_read_in_one_pass(filler):
    """If any took the square of its length, this would not end."""
    padding = filler * (900_000 // len(filler.encode()))
    assert read(f"{CLEAN}# {padding}.".encode().replace(b"\r.", b"")) == read(CLEAN)
