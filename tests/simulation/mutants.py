"""The protocol with one rule taken out at a time, to show that the simulator would notice."""

import inspect
import sys
import textwrap
from contextlib import contextmanager
from typing import Any, NamedTuple
from unittest.mock import patch

from lanplay.table.announcer import Announcer
from lanplay.table.context import TableContext
from lanplay.table.lobby import deal, guest, signing
from lanplay.table.log import Log
from lanplay.table.opening import CheckedOpening
from lanplay.table.play import presence
from lanplay.table.play.branches import Branches
from lanplay.table.play.fetching import Fetcher
from lanplay.table.play.outbox import Outbox
from lanplay.table.play.replica import Replica
from lanplay.table.play.stand_in import StandInCalls
from lanplay.table.play.takeback import TakeBacks
from lanplay.table.play.writing import EntryWriter
from tests.simulation.referee import BrokenPromise
from tests.simulation.staged import three_tied_lines


class Mutant(NamedTuple):
    rule: str
    owner: Any
    function: str
    old: str
    new: str
    seed: int = 0
    """A schedule to try first, for a rule that only a rare one needs."""
    staged: Any = None
    """What to run in place of the schedules, for a rule that they almost never need."""


MUTANTS = [
    Mutant(
        "a reveal must match its commitment",
        deal.Deal,
        "gather",
        "self._roster.commitment(peer, sit.reveal) != commitment",
        "False",
    ),
    Mutant(
        "reveal only once all have committed",
        guest.Guest,
        "settle",
        "secret if lobby.commitments else None",
        "secret",
    ),
    Mutant(
        "commitments cannot change after a reveal",
        guest.Guest,
        "_adopt",
        "old.commitments and lobby.commitments != old.commitments",
        "False",
    ),
    Mutant(
        "the opening must match the commitments",
        signing.Signing,
        "accept",
        "opening.commitments() != pledge.commitments",
        "False",
    ),
    Mutant(
        "the seed is the hash of the reveals",
        CheckedOpening,
        "__init__",
        "sent.seed != roster.seed(self.reveals)",
        "False",
    ),
    Mutant(
        "the opening is saved before it is signed",
        signing.Signing,
        "settle",
        "context.update_saved(opening=opening.packed, signatures=signatures, pledge=None)",
        "pass",
    ),
    Mutant(
        "play starts only when all have signed",
        signing.Signing,
        "settle",
        "len(signatures) == len(self.roster.keys)",
        "True",
    ),
    Mutant(
        "a node in play hands out the opening",
        Replica,
        "receive",
        "context.send([peer], Open(self.log.opening.packed, context.membership.signatures))",
        "pass",
    ),
    Mutant(
        "signatures are verified",
        CheckedOpening,
        "check",
        "not keys.verify(key, hashed, signature)",
        "False",
    ),
    Mutant("only the writer writes", Log, "check_signers", "signers != {writer}", "False"),
    Mutant("the writer cannot cover itself", Log, "check_signers", "writer in signers", "False"),
    Mutant(
        "a take-back is signed by all",
        Log,
        "check_signers",
        "signers != seated:",
        "False:",
    ),
    Mutant(
        "a covered seat makes the stand-in's move",
        Log,
        "_move",
        "text != self.stand_in_move(at)",
        "False",
    ),
    Mutant("only a covered node can come back", Log, "_apply", "argument in at.covered", "True"),
    Mutant("nothing follows the end", Log, "_apply", "if at.finished:", "if False:"),
    Mutant("someone is always present", Log, "_apply", "writer if everyone else ", ""),
    Mutant(
        "an entry's state hash is checked",
        Log,
        "add",
        "position.step.state_hash != entry.state",
        "not setattr(position, 'id', identity) and 0",
    ),
    Mutant("entries are saved", Outbox, "add", "self._context.out.entries.append(signed)", "pass"),
    Mutant("the head is saved", Branches, "_go", "head=target.id, ", ""),
    Mutant("refusals are saved", Branches, "_go", ", refused=tuple(sorted(self._refused))", ""),
    Mutant(
        "changes to a membership are saved",
        TableContext,
        "update_saved",
        "membership != self.membership",
        "membership.signatures != self.membership.signatures",
    ),
    Mutant(
        "missing entries are fetched", Fetcher, "chase", "self._ask(source, target, head)", "pass"
    ),
    Mutant("statuses are verified", presence.Presence, "_check", "raise BadMessage", "BadMessage"),
    Mutant("statuses are passed on", presence.Presence, "_everything", "if live else", "if 0 else"),
    Mutant(
        "a restarted node counts on from its old number",
        presence.Presence,
        "_hear",
        "self._number = status.number",
        "return None",
    ),
    Mutant(
        "company takes eight seconds",
        presence.Peer,
        "is_company",
        "now - self.since >= COMPANY_AFTER",
        "True",
    ),
    Mutant(
        "a small fork gives way to a stand-in",
        Branches,
        "_follow",
        "not self._gives_way(mine, branch.theirs[0])",
        "True",
    ),
    Mutant(
        "only a stand-in is given way to",
        Branches,
        "_gives_way",
        'first.kind == "stand-in"',
        "first.id < mine[0].id",
    ),
    Mutant(
        "only moves and returns are set aside",
        Branches,
        "_gives_way",
        'position.covers or position.kind == "take-back"',
        "False",
    ),
    Mutant("less than a round is set aside", Branches, "_gives_way", "< len(", "< 99 + len("),
    Mutant(
        "a refused stand-in is held", Branches, "_is_held", "position.id in self._refused", "False"
    ),
    Mutant(
        "a stand-in for me is held in company",
        Branches,
        "_is_held",
        "{self._me, *company}",
        "set(company)",
    ),
    Mutant(
        "a stand-in for my company is held",
        Branches,
        "_is_held",
        "{self._me, *company}",
        "{self._me}",
    ),
    Mutant(
        "a stand-in that sets moves aside is held in company",
        Branches,
        "_is_held",
        "sets_aside or ",
        "",
        3577,
    ),
    Mutant("Stay refuses a stand-in", Branches, "settle", "self._refused.add(line)", "pass"),
    Mutant("leaving a line refuses its stand-ins", Branches, "_join", "in left if", "in () if"),
    Mutant("joining a line clears its refusals", Branches, "_join", "in theirs}", "in ()}"),
    Mutant("players are told of a split", Branches, "splits", "in self._ripe_splits()", "in ()"),
    Mutant(
        "an unattended node passes over outgrown heads",
        Branches,
        "follow",
        "not in passed",
        "",
        staged=three_tied_lines,
    ),
    Mutant(
        "an unattended node joins the longer line",
        Branches,
        "follow",
        "self._context.policy.unattended",
        "False",
    ),
    Mutant(
        "a node that returns has its seat back",
        EntryWriter,
        "_returned",
        "return peer.node",
        "pass",
    ),
    Mutant(
        "no return straight after a stand-in",
        EntryWriter,
        "_returned",
        'head.kind == "stand-in"',
        "False",
    ),
    Mutant(
        "a return waits until that node knows it was covered",
        EntryWriter,
        "_returned",
        "and knows ",
        "",
    ),
    Mutant(
        "a take-back is signed only when the player agrees",
        TakeBacks,
        "review",
        "self._context.policy.unattended",
        "True",
    ),
    Mutant(
        "a player who is here has time to answer a call",
        StandInCalls,
        "is_due",
        "context.now - self._since >= ANSWER_TIME",
        "True",
    ),
    Mutant(
        "moves that no longer stand are unsaid",
        Announcer,
        "reach",
        "self._context.emit(Rewound(kept))",
        "pass",
    ),
]


@contextmanager
def applied(mutant):
    function = inspect.getattr_static(mutant.owner, mutant.function)
    source = textwrap.dedent(inspect.getsource(function))
    if source.count(mutant.old) != 1:
        raise LookupError(f"the code for '{mutant.rule}' has changed: bring its mutant up to date")
    made = {}
    exec(source.replace(mutant.old, mutant.new), vars(sys.modules[mutant.owner.__module__]), made)
    with patch.object(mutant.owner, mutant.function, made[mutant.function]):
        yield


def first_catch(mutant, seeds, run):
    """What the first schedule to notice says, or None."""
    caught, run = None, mutant.staged or run
    with applied(mutant):
        for seed in (mutant.seed, *seeds):
            try:
                run(seed)
            except BrokenPromise as error:
                caught = str(error)
                break
    if caught is not None:
        run(seed)  # it must pass with the rule put back
    return caught
