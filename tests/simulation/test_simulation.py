import pytest

from tests.simulation.families import FAMILIES
from tests.simulation.mutants import MUTANTS, applied, first_catch
from tests.simulation.schedule import run_schedule


@pytest.mark.parametrize("first", range(0, 600, 150))
def test_a_batch_of_schedules_keeps_every_promise(first):
    tallies = [run_schedule(seed) for seed in range(first, first + 150)]
    for happening in (
        "crashes",
        "stand-in",
        "back",
        "take-back",
        "changes of line",
        "rogue acts",
        "calls answered",
        "whole games",
    ):
        assert any(tally[happening] for tally in tallies), f"no schedule had {happening}"


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_crash_at_any_one_save_loses_nothing(seed):
    saves = run_schedule(seed)["saves"]
    for save in range(1, saves + 1):
        for moment in ("before", "after", "sending"):
            assert run_schedule(seed, crash_at=(save, moment))["crashes"]


@pytest.mark.parametrize("seed", [1677, 13758, 22757])
def test_schedules_that_have_broken_a_promise_keep_it(seed):
    assert run_schedule(seed)["games finished"] == 1


def test_a_seed_gives_the_same_schedule_every_time():
    assert run_schedule(5) == run_schedule(5) != run_schedule(6)


def test_the_staged_scene_notices_its_missing_rule():
    (mutant,) = (mutant for mutant in MUTANTS if mutant.staged)
    assert "went round" in first_catch(mutant, [], run_schedule)


def test_every_mutant_still_fits_the_code():
    for mutant in (mutant for family in FAMILIES.values() for mutant in family.mutants):
        original = getattr(mutant.owner, mutant.function)
        with applied(mutant):
            assert getattr(mutant.owner, mutant.function) != original


@pytest.mark.parametrize(
    "rule",
    [
        "only the writer writes",
        "entries are saved",
        "a stand-in for me is held in company",
        "a stand-in that sets moves aside is held in company",  # whose rare seed can go stale
    ],
)
def test_the_simulator_notices_a_missing_rule(rule):
    (mutant,) = (mutant for mutant in MUTANTS if mutant.rule == rule)
    assert "Reproduce with" in first_catch(mutant, range(500), run_schedule)
