"""Keeps the translations in lanplay/text/locale in step with the phrases in the code.

    python scripts/catalogues.py update     # adds new phrases to each CODE.po, and drops old ones
    python scripts/catalogues.py compile    # writes each CODE.mo, which is what lanplay reads

Both give the same bytes every time. A comment that begins `# Translators:`, on the lines above a
phrase or above the statement that it starts, goes with it. To add a language, put it in
`LANGUAGES` in lanplay/text/translator.py, and update.
"""

import argparse
import ast
import sys
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from lanplay.text.translator import LANGUAGES

PACKAGE = Path(__file__).resolve().parents[1] / "lanplay"
LOCALE = PACKAGE / "text" / "locale"
TRANSLATED = [code for code in LANGUAGES if code != "en"]
LITERALS = {"Phrase": 1, "plural": 2, "in_context": 2}
"""The calls that make a phrase, and how many of their first arguments are its key."""
_NOTE = "Translators:"


class Clash(Exception):
    """Two phrases that gettext would keep under one key."""


class _Undated(Catalog):
    def __init__(self, code: str) -> None:
        super().__init__(locale=code, fuzzy=False, header_comment="# See scripts/catalogues.py.")

    @property  # type: ignore[misc]
    def mime_headers(self) -> list[tuple[str, str]]:
        return [
            ("Project-Id-Version", "lanplay"),
            ("Language", str(self.locale)),
            ("MIME-Version", "1.0"),
            ("Content-Type", "text/plain; charset=utf-8"),
            ("Content-Transfer-Encoding", "8bit"),
            ("Plural-Forms", self.plural_forms),
        ]


def called(node: ast.AST) -> str:
    """The last name of what a call calls; empty for anything else."""
    if not isinstance(node, ast.Call):
        return ""
    return getattr(node.func, "id", None) or getattr(node.func, "attr", "")


def has_words(template: str) -> bool:
    return any(letter.isalpha() for text, *_ in Formatter().parse(template) for letter in text)


def extract(package: Path) -> Catalog:
    """Every template, untranslated, in the order of the files and of their lines."""
    found = Catalog()
    for path in sorted(package.rglob("*.py"), key=lambda path: path.parts):
        file = path.relative_to(package.parent).as_posix()
        for message in _messages(path.read_text(encoding="utf-8")):
            known = found.get(message.id, message.context)
            if known is None:
                known = found.add(message.id, context=message.context)
            elif known.id != message.id:
                raise Clash(f"{file}: {message.id!r} has the same singular as {known.id!r}.")
            known.locations = [*dict.fromkeys([*known.locations, (file, 0)])]
            known.auto_comments = [*dict.fromkeys([*known.auto_comments, *message.auto_comments])]
    return found


def merge(templates: Catalog, old: Catalog, code: str) -> Catalog:
    """The templates, each with the old translation of exactly that English, if there is one."""
    merged = _Undated(code)
    for template in [*templates][1:]:
        blank = ("",) * merged.num_plurals if template.pluralizable else ""
        kept = old.get(template.id, template.context)
        if kept is None or kept.id != template.id:
            kept = Message(template.id, blank)
        message = merged.add(
            template.id,
            kept.string,
            template.locations,
            auto_comments=template.auto_comments,
            user_comments=kept.user_comments,
            context=template.context,
        )
        # Babel would take "95% interval" for a printf format.
        message.flags = kept.flags & {"fuzzy"}
    return merged


def read(path: Path) -> Catalog:
    if not path.exists():
        return Catalog()
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def as_po(catalogue: Catalog) -> bytes:
    file = BytesIO()
    write_po(file, catalogue, width=0, include_lineno=False)
    return file.getvalue().rstrip() + b"\n"


def as_mo(catalogue: Catalog, code: str) -> bytes:
    file = BytesIO()
    write_mo(file, merge(catalogue, catalogue, code))
    return file.getvalue()


def untranslated(catalogue: Catalog) -> list[Message]:
    return [one for one in [*catalogue][1:] if one.fuzzy or not all(each_form(one.string))]


def each_form(text: str | Sequence[str] | None) -> Sequence[str]:
    """An entry's one text, or its singular and plurals."""
    return [text or ""] if text is None or isinstance(text, str) else text


def _messages(source: str) -> Iterator[Message]:
    lines = source.split("\n")
    taken: set[int] = set()  # a note is for the first phrase under it
    for statement, call in sorted(_calls(ast.parse(source)), key=lambda pair: _place(pair[1])):
        key = call.args[: LITERALS[called(call)]]
        texts = [n.value for n in key if isinstance(n, ast.Constant) and isinstance(n.value, str)]
        if len(texts) < LITERALS[called(call)]:
            continue  # tests/text/test_bypass.py names it
        context = texts.pop(0) if called(call) == "in_context" else None
        if context or any(map(has_words, texts)):
            starts = {key[0].lineno, call.lineno, statement.lineno} - taken
            taken |= starts
            notes = [note for start in sorted(starts) if (note := _note_above(lines, start))]
            english = texts[0] if len(texts) == 1 else tuple(texts)
            yield Message(english, context=context, auto_comments=notes)


def _calls(
    statement: ast.AST, within: ast.AST | None = None
) -> Iterator[tuple[ast.stmt, ast.Call]]:
    """Each call that makes a phrase, after the innermost statement that holds it."""
    for node in ast.iter_child_nodes(within or statement):
        if called(node) in LITERALS:
            assert isinstance(statement, ast.stmt)
            assert isinstance(node, ast.Call)
            yield statement, node
        yield from _calls(node if isinstance(node, ast.stmt) else statement, node)


def _place(call: ast.Call) -> tuple[int, int]:
    return call.lineno, call.col_offset


def _note_above(lines: Sequence[str], number: int) -> str:
    comment: list[str] = []
    for line in reversed(lines[: number - 1]):
        if not line.lstrip().startswith("#"):
            break
        comment.insert(0, line.strip().removeprefix("#").strip())
        if comment[0].startswith(_NOTE):
            return " ".join(comment)
    return ""


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("action", choices=("update", "compile"))
    parser.add_argument("--lang", choices=TRANSLATED, help="only this language")
    args = parser.parse_args()
    try:
        templates = extract(PACKAGE) if args.action == "update" else None
    except Clash as clash:
        sys.exit(f"{clash} Word them alike, or further apart.")
    for code in [args.lang] if args.lang else TRANSLATED:
        path = LOCALE / f"{code}.po"
        catalogue = read(path)
        if templates is None:
            path.with_suffix(".mo").write_bytes(as_mo(catalogue, code))
        else:
            catalogue = merge(templates, catalogue, code)
            path.write_bytes(as_po(catalogue))
        print(f"{code}: {len(catalogue)} phrases, {len(untranslated(catalogue))} to translate")


if __name__ == "__main__":
    main()
