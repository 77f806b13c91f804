import pytest

from lanplay.table import events, intents
from lanplay.table.view import TakeBackQuestion


@pytest.fixture
def three(room):
    """Ann has just moved, and regrets it."""
    nodes = room.start("Ann", "Bob", "Cy")
    nodes[0].move()
    return nodes


def ask(node):
    turn = node.play.take_back_to
    assert node.do(intents.AskTakeBack(turn)) is None
    return turn


def test_a_take_back_needs_everyone(three):
    ann, bob, cy = three
    turn = ask(ann)
    assert bob.play.take_back == TakeBackQuestion(
        asker="Ann", moves=1, mine=False, answered=False, awaited=("Cy",)
    )
    bob.do(intents.AnswerTakeBack(True))
    assert ann.seen(events.Rewound) == []
    cy.do(intents.AnswerTakeBack(True))
    assert [node.seen(events.Rewound) for node in three] == [[events.Rewound(turn)]] * 3
    assert (ann.play.mover, len(ann.play.turns), cy.play.take_back) == (0, turn, None)


def test_a_no_ends_the_question_but_does_not_answer_the_next(three):
    ann, bob, cy = three
    ask(ann)
    cy.do(intents.AnswerTakeBack(False))
    assert ann.notices() == ["Cy said no to the take-back."]
    assert bob.play.take_back is None
    ask(ann)
    assert not cy.play.take_back.answered


def test_the_asker_may_withdraw(three):
    ann, bob, _ = three
    ask(ann)
    ann.do(intents.AnswerTakeBack(False))
    assert bob.play.take_back is None


def test_a_move_made_meanwhile_does_not_shift_it_and_needs_fresh_agreement(three):
    ann, bob, cy = three
    turn = ask(ann)
    cy.do(intents.AnswerTakeBack(True))
    bob.move()
    assert (cy.play.take_back.moves, cy.play.take_back.answered) == (2, False)
    bob.do(intents.AnswerTakeBack(True))
    assert ann.seen(events.Rewound) == []
    cy.do(intents.AnswerTakeBack(True))
    assert ann.seen(events.Rewound) == [events.Rewound(turn)]


def test_bots_wait_while_the_question_is_open(three):
    ann, bob, cy = three
    ask(ann)
    assert bob.table.phase.task() is None
    cy.do(intents.AnswerTakeBack(False))
    assert bob.table.phase.task() is not None


def test_there_is_no_take_back_while_someone_is_away(room, three):
    ann, _, cy = three
    turn = ask(ann)
    room.unplug(cy)
    room.wait(5)
    assert ann.notices() == ["The take-back is off until Cy can agree."]
    assert "Wait for Cy" in ann.do(intents.AskTakeBack(turn))


def test_a_table_on_one_machine_takes_back_at_once(room):
    both = room.host("Ann", "Bob", seats=2)
    both.move()
    ask(both)
    assert both.play.turns == ()
