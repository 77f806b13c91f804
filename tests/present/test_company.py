"""What the people round a table hear of each other."""

import pytest

from lanplay.present.chat import READY_MADE
from lanplay.text.translator import LANGUAGES, Translator
from tests.present.people import as_json, deal, finish


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_ready_made_message_is_read_in_each_readers_language(room, code):
    ann, bob = deal(room, "Ann", "Bob")
    for text in (*map(Translator(code), READY_MADE), "Oops! {name} :)"):
        ann.act("chat", "", text)
        room.wait(2)
    heard = [line["text"] for line in as_json(bob.view.chat, Translator("pl"))]
    assert heard == [*map(Translator("pl"), READY_MADE), "Oops! {name} :)"]


def test_a_rematch_says_whom_it_waits_for_and_reaches_someone_on_another_page(room):
    ann, bob, cy = sorted(deal(room, "Ann", "Bob", "Cy", game="quirky"), key=own_name)
    finish(room, [ann, bob, cy])
    assert ann.view.company.awaited is None
    bob.act("ratings")
    for one in (bob, cy):
        one.news()
    ann.act("rematch", "qwirkle")
    room.wait(1)
    assert str(ann.view.company.awaited) == "To play Qwirkle, we are waiting for Bob and Cy."
    assert [str(news.text) for news in bob.news()] == ["Ann would like to play Qwirkle next."]
    cy.act("rematch", "quirky")
    room.wait(1)
    assert str(cy.view.company.awaited) == "To play Quirky!, we are waiting for Ann and Bob."
    assert cy.news() == []


def own_name(viewer):
    return viewer.presenter.visit.people[0].name
