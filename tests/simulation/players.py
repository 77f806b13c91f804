"""The people at the machines: careless while the storm lasts, and sensible after it."""

from lanplay.table import intents
from lanplay.table.table import BotMoved
from tests.simulation.referee import promise


class Players:
    def __init__(self, world):
        self.world = world
        self.mood = "careless"
        """Then "still", doing nothing at all; then "sensible"."""
        self.haste = world.luck.choice((0.3, 0.6, 1.0))
        self.impatience = world.luck.choice((0.0, 0.03, 0.1))
        self.regret = world.luck.choice((0.0, 0.1, 0.3))

    def tick(self, machine):
        self.world.later(0.25 if self.mood == "sensible" else 1.0, self.tick, machine)
        if machine.table is None or self.world.now < machine.started:
            return
        replica, inputs = machine.replica, []
        awake = machine.table.context.now >= machine.started
        if replica is not None and awake and self.mood != "still":
            inputs = self._decide(machine, replica)
        machine.step(inputs)
        if machine.table is None and inputs and isinstance(inputs[0], intents.Settle):
            # A crash before the answer was saved: nothing was shown of it, and it is asked again.
            self.world.referee.refused[machine] &= set(machine.membership.refused)
        if machine.rogue and self.mood == "careless":
            machine.rogue.misbehave()

    def _decide(self, machine, replica):
        luck, careless = self.world.luck, self.mood == "careless"
        view = replica.view()
        play = view.play
        if not machine.policy.unattended:
            answer = (
                self._answer_anyhow(machine, play) if careless else self._answer_well(machine, play)
            )
            if answer is not None:
                return [answer]
        task = replica.task()
        if task is not None and (not careless or luck.random() < self.haste):
            return [self._move(machine, task, play)]
        patience = self.impatience if careless else 0
        if play.waiting_for and (
            luck.random() < patience or self._has_waited(replica, view, careless)
        ):
            self.world.referee.called.setdefault(replica.head.id, self.world.now)
            self.world.referee.callers.add((machine, replica.head.id))
            return [intents.CallStandIn()]
        return []

    def _has_waited(self, replica, view, careless):
        writer = replica.roster.seats_of(replica.log.writer(replica.head))[0]
        away = view.seats[writer].away
        return away is not None and (not careless or self.world.luck.random() < 0.5)

    def _move(self, machine, task, play):
        world, game = self.world, machine.replica.roster.game
        bot = world.catalogue.bots(game.name).by_name[
            "random" if world.luck.random() < 0.3 else "greedy"
        ]
        text = game.write_move(bot(task.view, world.luck))
        world.referee.chosen.add((task.head, text))
        if task.seat == play.mover and not machine.policy.unattended:
            return intents.MakeMove(text, len(play.turns) + 1)
        return BotMoved(task.head, text)

    def _answer_anyhow(self, machine, play):
        world, luck = self.world, self.world.luck
        for split in play.splits:
            if split.open:
                self._check_question(machine, split)
                if luck.random() < 0.5:
                    return self._settle(machine, split, luck.random() < 0.5)
        if play.stand_in_call and play.stand_in_call.for_me and luck.random() < 0.5:
            world.tally["calls answered"] += 1
            if agree := luck.random() < 0.5:
                world.referee.consented.add(machine.replica.head.id)
            return intents.AnswerStandIn(agree)
        if play.comeback and luck.random() < 0.5:
            world.tally["returns"] += 1
            return intents.GoBack(luck.random() < 0.4)
        if play.take_back and not play.take_back.answered:
            agree = luck.random() < 0.8
            if agree:
                self._agree(machine)
            return intents.AnswerTakeBack(agree)
        if play.take_back is None and play.take_back_to is not None and luck.random() < self.regret:
            world.referee.agreed.add((machine, play.take_back_to))
            return intents.AskTakeBack(play.take_back_to)
        return None

    def _answer_well(self, machine, play):
        """Everyone joins the line with the most moves, as people in one room would agree to."""
        if play.take_back:
            return intents.AnswerTakeBack(False)
        if not play.splits:
            return None
        replica = machine.replica
        heads = [m.replica.head for m in self.world.machines if m.replica]
        passed = {position.id for head in heads for position in list(head.back())[1:]}
        tips = [head for head in heads if head.id not in passed]
        best = min(tips, key=lambda head: (-head.moves, head.id))
        line = {position.id for position in best.back()}
        if replica.head.id != best.id:
            for split in play.splits:
                if split.line in line:
                    return self._settle(machine, split, True)
        return None

    def _settle(self, machine, split, join):
        self.world.tally["questions answered"] += 1
        if not join and split.covered:
            self.world.referee.refused[machine].add(split.line)
        return intents.Settle(split.line, join)

    def _agree(self, machine):
        asks = [peer.status.ask for peer in machine.replica._peers if peer.status]
        self.world.referee.agreed.update((machine, turn) for turn in asks)

    def _check_question(self, machine, split):
        if split.covered and not machine.rogue:
            promise(self.world.now - machine.started >= 8, "someone who had just woken was asked")
