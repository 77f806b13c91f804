"""One schedule: a table is set, a storm blows, the network heals, and the game must finish."""

from contextlib import nullcontext
from itertools import combinations, permutations
from random import Random

from lanplay.games import GAMES
from lanplay.table.context import Policy
from lanplay.table.intents import Person
from lanplay.table.lobby.plan import Plan
from tests.simulation.players import Players
from tests.simulation.props import LateGames, pretend_signatures
from tests.simulation.referee import Referee, naming_the_seed, promise
from tests.simulation.rogue import LOBBY_TRICKS, Rogue
from tests.simulation.world import Machine, World

WHOLE_GAME_EVERY = 25
REAL_SIGNATURES_EVERY = 101


def run_schedule(seed, crash_at=None):
    """Gives a count of what happened. Raises `BrokenPromise`, naming the seed.

    `crash_at` is the number of a save, and "before", "after" or "sending".
    """
    whole = seed % WHOLE_GAME_EVERY == 0
    with nullcontext() if seed % REAL_SIGNATURES_EVERY == 0 else pretend_signatures():
        world = _set_table(Random(seed), whole, asks_first=seed % 4 == 3)
        world.crash_at = crash_at
        with naming_the_seed(world, seed, "terminals"):
            _play(world)
    if whole:
        world.tally["whole games"] += world.tally["games finished"]
    return world.tally


def _set_table(luck, whole, asks_first):
    catalogue = GAMES if whole else LateGames
    game = catalogue.game(luck.choice(catalogue.names))
    nodes = min(luck.choice((2, 2, 2, 3, 3, 4)), game.seats[-1])
    people, bots = [[Person(f"P{node}")] for node in range(nodes)], []
    for extra in range(game.seats[-1] - nodes):
        if luck.random() < 0.2:
            bots.append("greedy")
        elif luck.random() < 0.2:
            luck.choice(people).append(Person(f"Q{extra}"))
    options = frozenset(option for option in game.options if whole and luck.random() < 0.3)
    seats = sum(map(len, people)) + len(bots)
    world = World(
        luck, catalogue, Plan("sim", game, tuple(people[0]), tuple(bots), options, True, seats)
    )
    world.referee = Referee(world)
    for index, persons in enumerate(people + [[]] * whole):
        unattended = luck.random() < 0.2
        policy = Policy(
            unattended=unattended,
            pace=luck.choice((0, 0, 0.5)),
            stand_in_after=5 if unattended else None,
            asks_first=asks_first,
        )
        world.machines.append(Machine(world, index, tuple(persons), policy))
    if luck.random() < 0.25:
        machine = world.machines[luck.randrange(nodes)]
        machine.rogue = Rogue(machine, luck.choice(LOBBY_TRICKS) if luck.random() < 0.2 else None)
    return world


def _play(world):
    luck, players = world.luck, Players(world)
    for machine in world.machines:
        world.later(luck.random() * 0.2, machine.boot)
        world.later(0.2 + luck.random(), players.tick, machine)
    world.every_second(world.rewire)
    if luck.random() < 0.15:
        # Long enough for everyone to be company, before anyone hurries anyone.
        players.mood = "still"
        world.run(11)
        players.mood, players.impatience = "careless", 0.15
        world.run(6)
    elif luck.random() < 0.7:
        world.run(0.5)
    for _ in range(luck.randint(1, 4)):
        disturb(world)
        world.run(luck.choice((1, 2, 3, 6, 7)))
    if any(machine.rogue and machine.rogue.lobby_trick for machine in world.machines):
        # A cheat can always stop a deal. That it cannot bend one has been checked as it went.
        world.tally["deals attacked"] += 1
        return
    _heal(world, players)
    _check_the_calm(world, players)
    players.mood = "sensible"
    promise(world.run(300, until=lambda: _is_over(world)), "the game never finished")
    _check_the_end(world)
    world.tally["games finished"] += 1


def disturb(world):
    luck, machines = world.luck, world.machines
    pairs = list(permutations(range(len(machines)), 2))
    world.disturbed = world.now
    world.loss, world.echo = luck.choice((0, 0, 0.1, 0.4)), luck.choice((0, 0.2))
    world.delay, world.crash_rate = luck.choice((0.01, 0.3, 2.0)), luck.choice((0, 0, 0.05))
    weather = luck.random()
    if weather < 0.45:
        side = set(luck.sample(range(len(machines)), luck.randint(1, len(machines) - 1)))
        world.cuts = {(a, b) for a, b in pairs if (a in side) != (b in side)}
    else:
        world.cuts = {pair for pair in pairs if weather < 0.7 and luck.random() < 0.35}
    down_for = luck.choice((0.1, 2, 6))
    for machine in machines:
        if machine.membership is not None:
            machine.backups.append((machine.membership, list(machine.entries)))
        if machine.replica is not None and luck.random() < 0.08:
            machine.sleep(luck.choice((3, 6)))
        elif machine.table is not None and luck.random() < 0.2:
            machine.crash(down_for)
            # Only a backup that has the opening: an older one is as good as a lost key.
            usable = [backup for backup in machine.backups if backup[0].opening]
            if usable and luck.random() < 0.4:
                machine.membership, entries = luck.choice(usable)
                machine.entries = list(entries)
                world.referee.restored(machine)
                world.tally["backups restored"] += 1
    world.rewire()


def _heal(world, players):
    luck, machines = world.luck, world.machines
    world.loss = world.echo = world.crash_rate = 0.0
    world.cuts, world.delay, world.disturbed, players.mood = set(), 0.01, world.now, "still"
    for machine in machines:
        machine.boot()
    world.run(max(0, *(machine.started - world.now for machine in machines)))
    world.disturbed = world.now
    seated = [machine for machine in machines if machine.people]
    started = world.run(40, until=lambda: all(machine.replica for machine in seated))
    promise(started, "the game never started")
    if luck.random() < 0.25:
        leaver = next((machine for machine in seated if machine.rogue), luck.choice(seated))
        leaver.gone = True
        leaver.crash(0)
        world.tally["hosts lost for good" if leaver.index == 0 else "guests lost for good"] += 1
    elif len(seated) > 2 and luck.random() < 0.4:
        chain = luck.sample([machine.index for machine in seated], len(seated))
        world.cuts = {
            (a, b) for a, b in permutations(chain, 2) if abs(chain.index(a) - chain.index(b)) > 1
        }
        world.tally["relayed finishes"] += 1
    world.rewire()


def _check_the_calm(world, players):
    """With no key pressed, everyone comes to one line or is told of two."""
    fault = None

    def is_calm():
        nonlocal fault
        fault = _unrest(world)
        return fault is None

    for _ in range(10):
        world.run(1)
        if is_calm():
            return
    promise(False, fault)


def _unrest(world):
    referee = world.referee
    here = [machine for machine in world.machines if machine.people and not machine.gone]
    if not all(machine.replica for machine in here):
        return "a machine did not come back"
    views = {machine: machine.replica.view() for machine in here}
    for a, b in permutations(here, 2):
        if views[a].seats[a.replica.roster.seats_of(b.replica.me)[0]].away is not None:
            return f"{a} has not found {b}"
        if not a.replica._presence.peer(b.replica.me).in_touch(world.now):
            return f"{a} has not heard from {b}"
    honest = [machine for machine in here if not machine.rogue]
    for a, b in permutations(honest, 2):
        left, lacking = referee.fork(a.replica.head.id, b.replica.head.id)
        if lacking and not any(split.line == lacking[0] for split in views[a].play.splits):
            return f"{a} is neither on the line of {b} nor told of it"
        lonely = len(here) == 2 and lacking and lacking[0] not in a.membership.refused
        if lonely and referee.points[lacking[0]].kind == "stand-in" and referee.is_small(left):
            return f"{a} was asked about a stand-in that it should have followed"
    if len({machine.replica.head.id for machine in here}) == 1:
        head = here[0].replica.head
        writer_is_here = here[0].replica.log.writer(head) in [m.replica.me for m in here]
        waits = head.finished or head.kind == "stand-in"
        waits = waits or any(view.play.take_back for view in views.values())
        if writer_is_here and not waits and any(m.replica.me in head.covered for m in here):
            return "someone who is back was left without their seat"
    return None


def _is_over(world):
    head = None
    for machine in world.machines:
        if machine.gone:
            continue
        if machine.table is None or not machine.table.is_done():
            return False
        if machine.people:
            if head not in (None, machine.replica.head.id):
                return False
            head = machine.replica.head.id
    return True


def _check_the_end(world):
    referee = world.referee
    world.run(0.3)
    here = [m for m in world.machines if m.table and not m.rogue]
    for a, b in combinations(here, 2):
        promise(referee.shown[a] == referee.shown[b], "two machines showed different games")
    for machine in here:
        if machine.replica:
            kept = {p.signed.body for p in machine.replica.log.positions.values() if p.signed}
            promise(kept == referee.stored[machine], "an entry was deleted, or never saved")
