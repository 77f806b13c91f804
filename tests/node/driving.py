"""Driving real nodes from a test."""

import trio

from tests.processes import PATIENCE


def recorded(node):
    """The node, which from now on keeps all its `events`."""
    node.events = []
    node.listen(lambda _, happened: node.events.extend(happened))
    return node


def seen(node, kind):
    return [event for event in node.events if isinstance(event, kind)]


async def until(condition):
    with trio.fail_after(PATIENCE):
        while not (found := condition()):  # noqa: ASYNC110
            await trio.sleep(0.005)
    return found
