"""Each structure on the wire against its own table, paragraph or braces in `protocol/`."""

import re
from pathlib import Path

import pytest
from msgspec import Struct, inspect

from lanplay.net.greeting import Hello, Welcome
from lanplay.net.table_code import Door, Proof
from lanplay.table.wire import messages

PAGES = sorted((Path(__file__).parents[2] / "protocol").glob("*.md"))
BLOCKS = [block for page in PAGES for block in page.read_text(encoding="utf-8").split("\n\n")]
OPENINGS = {
    messages.Entry: "An entry's **body**",
    messages.Signed: "A **signed status**",
    Door: "first frame inside TLS",
    Proof: "1. Dialler:",
}
"""Words from the passages that do not go by their structure's name."""


def names_in(text):
    return set(re.findall(r'[`"](\w+)(?:`|":)', text))


def cells(line):
    return [cell.strip() for cell in line.strip("|").split("|")]


def rows(table):
    """Each field that a table has a row for, and that row's type."""
    return {name: row[1] for row in map(cells, table.splitlines()[2:]) for name in names_in(row[0])}


def passage(kind):
    """The table headed with its name, or the paragraph that has its name in bold.

    Where a table of fields follows that paragraph, it is that table. None if there is neither.
    """
    name = re.sub(r"\B([A-Z])", r" \1", kind.__name__).lower()
    if tables := [block for block in BLOCKS if block.startswith(f"| {name} | type |")]:
        (table,) = tables
        return table
    bold = f"**`{name}`**" if kind in messages.Message.__args__ else f"**{name}**"
    for block, following in zip(BLOCKS, [*BLOCKS[1:], ""], strict=True):
        if OPENINGS.get(kind, bold) in block:
            return following if following.startswith(("| field |", "| item |")) else block
    return None


def structures_in(info):
    """Those in a field's type, through any arrays and unions."""
    if isinstance(info, inspect.StructType):
        return [info.cls]
    inner = [*getattr(info, "types", ()), *getattr(info, "item_types", ())]
    inner += [getattr(info, part) for part in ("item_type", "value_type") if hasattr(info, part)]
    return [kind for each in inner for kind in structures_in(each)]


def fields(kind):
    return {field.encode_name: field.type for field in inspect.type_info(kind).fields}


def every_structure():
    """Each with the fields that hold it."""
    found = {kind: [] for kind in (Hello, Welcome, Door, Proof)}
    for name, kind in vars(messages).items():
        if isinstance(kind, type) and issubclass(kind, Struct) and name[0] != "_":
            found[kind] = []
    del found[Struct]
    for parent in (waiting := list(found)):
        for name, info in fields(parent).items():
            for kind in structures_in(info):
                if kind not in found:
                    waiting.append(kind)
                found.setdefault(kind, []).append((parent, name))
    return found


STRUCTURES = every_structure()


def passages(kind):
    """Its own, or else the braces in the row of each field that holds it."""
    if own := passage(kind):
        return [own]
    types = (rows(passage(parent) or "").get(name, "") for parent, name in STRUCTURES[kind])
    return ["".join(re.findall(r"\{.*\}", cell)) for cell in types]


@pytest.mark.parametrize("kind", STRUCTURES, ids=lambda kind: kind.__name__)
def test_the_specification_gives_a_structures_fields_in_its_own_passage(kind):
    found = passages(kind)
    assert found, "it needs a table headed with its name, or a paragraph with its name in bold"
    for text in found:
        if text.startswith("|"):
            assert rows(text).keys() == fields(kind).keys()
        else:
            assert names_in(text) >= fields(kind).keys()
