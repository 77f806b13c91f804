"""A game's review as plain text: the score over time, then what each player did and missed."""

from collections.abc import Iterator

from lanplay.engine.replay import Replay
from lanplay.engine.review import Miss, PlayerReview, Review
from lanplay.text.english import counted, listed
from lanplay.text.width import wrap

CHART_ROWS = 10
_NARROWEST_CHART = 20
_MARKS = {False: "●○■□", True: "*o#x"}
_SHARED = "="
"""Where two players' lines meet."""


def review_lines(
    replay: Replay, review: Review, width: int, *, ascii_only: bool = False, chart: bool = True
) -> list[str]:
    """Lines of at most `width` columns. With no `chart` the scores over time are told in words."""
    if not replay.turns:
        return _wrap("No move has been made, so there is nothing to review.", width)
    if chart and width >= _NARROWEST_CHART:
        lines = _chart(review, width, ascii_only)
    else:
        lines = [line for text in _story(review) for line in _wrap(text, width)]
    for player in review.players:
        lines += ["", *_wrap(f"{player.player}: {counted(player.scores[-1], 'point')}", width)]
        lines += [line for text in _findings(player) for line in _wrap(text, width, "  ")]
    if not review.hands_known:
        note = "The record has no seed, so only other uses of the pieces played were weighed."
        lines += ["", *_wrap(note, width)]
    return lines


def _chart(review: Review, width: int, ascii_only: bool) -> list[str]:
    players, marks = review.players, _MARKS[ascii_only]
    tick, side, corner, floor = "+|+-" if ascii_only else "┤│└─"
    turns = len(players[0].scores) - 1
    top = max(max(player.scores[-1] for player in players), 1)
    margin = len(str(top))
    span = min(width - margin - 2, 2 * turns + 1)
    height = min(CHART_ROWS - 1, top)
    grid = [[" "] * span for _ in range(height + 1)]
    for player, mark in zip(players, marks, strict=False):
        for x in range(span):
            row = grid[round(player.scores[x * turns // (span - 1)] * height / top)]
            row[x] = mark if row[x] == " " else _SHARED
    lines = ["Score by turn"]
    for level in range(height, -1, -1):
        labelled = level % 3 == 0 or level == height
        label = f"{round(level * top / height):>{margin}} {tick}" if labelled else side
        lines.append(f"{label:>{margin + 2}}{''.join(grid[level])}".rstrip())
    lines.append(f"{corner:>{margin + 2}}{floor * span}")
    lines.append(f"{0:>{margin + 3}}{turns:>{span - 1}}")
    key = [f"{mark} {player.player}" for player, mark in zip(players, marks, strict=False)]
    return [*lines, *_wrap(", ".join([*key, f"{_SHARED} close"]), width)]


def _story(review: Review) -> Iterator[str]:
    """The scores at each quarter of the game."""
    turns = len(review.players[0].scores) - 1
    for turn in sorted({max(turns * quarter // 4, 1) for quarter in range(1, 5)}):
        scores = [f"{player.player} {player.scores[turn]}" for player in review.players]
        yield f"After turn {turn}: {listed(scores)}."


def _findings(player: PlayerReview) -> Iterator[str]:
    if best := player.best:
        yield f"Best move: turn {best.turn}, {best.move}, for {counted(best.points, 'point')}."
    else:
        yield "No move scored."
    yield from map(_missed, player.missed)
    if not player.missed:
        yield "No missed chance found."


def _missed(miss: Miss) -> str:
    spared = miss.cost - (miss.better_points - miss.points)
    rival = f" and given a rival {abs(spared)} {'fewer' if spared > 0 else 'more'}"
    return (
        f"Missed {counted(miss.cost, 'point')}: turn {miss.turn}, {miss.move} scored "
        f"{miss.points}; {miss.better} would have scored {miss.better_points}"
        f"{rival if spared else ''}."
    )


def _wrap(text: str, width: int, indent: str = "") -> list[str]:
    """Hangs the later lines of an indented text, where there is room to."""
    indent = indent if width >= _NARROWEST_CHART else ""
    first, *rest = wrap(text, width - 2 * len(indent))
    return [indent + first, *(2 * indent + row for row in rest)]
