"""How any game stands, as rows and in words: scores, past moves, and the result."""

from lanplay.engine.called import Called
from lanplay.engine.game import leaders
from lanplay.engine.replay import AnyTurn, best_turns
from lanplay.present import called, simple
from lanplay.present.game import AnyPresenter, AnyScene, Telling
from lanplay.present.views import ResultRow, ResultView
from lanplay.text.phrase import Phrase, joined, listed, plural


def result(presenter: AnyPresenter, scene: AnyScene) -> ResultView:
    scores = scene.view.scores
    feats = [seat for turn in scene.turns for seat in called.feats(presenter, turn)]
    best = best_turns(scene.turns, len(scores))
    rows = tuple(
        ResultRow(
            1 + sum(score > scores[seat] for score in scores), seat, feats.count(seat), best[seat]
        )
        for seat in sorted(range(len(scores)), key=lambda seat: -scores[seat])
    )
    reason = Phrase("Well played!") if scene.simple else called.ending(presenter, scene)
    stopped = called.STOPPED if scene.stopped else None
    return ResultView(verdict(scene), reason, presenter.feat, rows, stopped)


def verdict(scene: AnyScene) -> Phrase:
    best, second = sorted(scene.view.scores, reverse=True)[:2]
    top = leaders(scene.view.scores)
    if len(top) > 1:
        return Phrase("{names} share the win!", names=listed([scene.names[seat] for seat in top]))
    if scene.simple:
        return simple.verdict(scene)
    if scene.is_you(top[0]):
        return plural("You win by {n}!", "You win by {n}!", best - second)
    return plural(
        "{name} wins by {n}!", "{name} wins by {n}!", best - second, name=scene.names[top[0]]
    )


def spoken(presenter: AnyPresenter, turn: AnyTurn, scene: AnyScene) -> Phrase:
    """A move for the ear. Whoever made it knows where it went."""
    if scene.simple or isinstance(turn.move, Called):
        return called.tell(presenter, turn, scene, "brief" if scene.simple else "spoken")
    known = scene.is_you(turn.seat) and not turn.stand_in
    aftermath = None if known or turn.after.finished else presenter.aftermath(turn, scene)
    return joined([presenter.tell(turn, scene, "spoken"), aftermath])


def describe(presenter: AnyPresenter, scene: AnyScene, topic: str) -> list[Phrase] | None:
    nothing = [Phrase("No move has been made.")]
    match topic:
        case "rules":
            return list(presenter.rules)
        case "score":
            pairs = zip(scene.names, scene.view.scores, strict=True)
            return [Phrase("Scores: {scores}.", scores=joined(map(joined, pairs), ", "))]
        case "lead":
            return [_lead(scene)]
        case "latest" | "last":
            turns = scene.turns[-1 if topic == "latest" else -len(scene.names) :]
            return [spoken(presenter, turn, scene) for turn in turns] or nothing
        case "history":
            how: Telling = "brief" if scene.simple else "spoken"
            told = (called.tell(presenter, turn, scene, how) for turn in scene.turns)
            return [joined(pair, ": ") for pair in enumerate(told, 1)] or nothing
    return None


def _lead(scene: AnyScene) -> Phrase:
    """The mover's score beside that of their best rivals."""
    scores, me = scene.view.scores, scene.view.turn
    best = max(score for seat, score in enumerate(scores) if seat != me)
    rivals = [
        scene.names[seat] for seat, score in enumerate(scores) if seat != me and score == best
    ]
    mine, names = scores[me], listed(rivals)
    if best > mine:
        return plural(
            "You have {mine}; {names} leads with {best}.",
            "You have {mine}; {names} lead with {best}.",
            len(rivals),
            mine=mine,
            names=names,
            best=best,
        )
    return plural(
        "You have {mine}; {names} has {best}.",
        "You have {mine}; {names} have {best}.",
        len(rivals),
        mine=mine,
        names=names,
        best=best,
    )
