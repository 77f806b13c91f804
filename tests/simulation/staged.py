"""A scene set by hand, for a rule that random schedules need less than once in 50,000."""

from itertools import permutations
from types import SimpleNamespace

from msgspec.structs import replace

from lanplay.table.play.branches import ASK_AFTER, Branches
from tests.simulation.referee import promise
from tests.table.room import Room


def three_tied_lines(_seed):
    """Three others hold lines of as many moves. The one that ranks best leads on to the worst."""
    node, *_ = Room().start("Ann", "Bob", "Cy", "Dee")
    context, log, game, play = node.table.context, node.table.phase.log, node.view.game, node.play
    moves = [game.write_move(move) for move, _ in game.plays(play.views[play.mover])]
    lines = [log.draft(node.head, "move", move)[1] for move in moves]
    heads = next(
        (best, middle, worst)
        for best, middle in permutations(lines, 2)
        for worst in [log.draft(best, "stand-in", None)[1]]
        if best.id < middle.id < worst.id
    )
    peers = [
        SimpleNamespace(node=at, head=head, is_fresh=lambda _: True, is_company=lambda _: False)
        for at, head in enumerate(heads, 1)
    ]
    context.policy = replace(context.policy, unattended=True)
    branches, followed = Branches(context, log, 0, peers, SimpleNamespace(allowed=None)), []
    for _ in range(20):
        context.now += ASK_AFTER
        branches.follow()
        followed.append(branches.head.id)
    promise(set(followed[10:]) == {heads[1].id}, "an unattended node went round between lines")
