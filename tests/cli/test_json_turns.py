"""A program is asked for each move once, and again only after a refusal or a rewind."""

from types import SimpleNamespace

from lanplay.cli import json_mode
from lanplay.table.events import Refused
from lanplay.text.phrase import verbatim
from tests.terminal.sandbox import Sandbox


def test_a_turn_that_is_held_up_and_then_goes_on_is_not_asked_for_again(monkeypatch):
    monkeypatch.setattr(json_mode._Printer, "_read_moves", lambda _: None)
    table, printed = Sandbox(), []
    table.listen(json_mode._Printer(SimpleNamespace(print=printed.append), table, None).show)

    def asked():
        return [line["turn"] for line in printed if line["event"] == "turn"]

    table.deal(board="ro@0,0", hand="rs")
    table.change_play(mover=None)
    table.change_play(mover=0)
    assert asked() == [1]
    table.publish(Refused(verbatim("no")))
    assert asked() == [1, 1]
