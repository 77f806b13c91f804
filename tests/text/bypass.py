"""Finds text in the source that a person would read, and that no catalogue would hold.

Prose is two words in a row, a word beside a value (`f"{n} tiles"`), or one word with a capital or a
closing mark. A lone word in lower case cannot be told from a key: the made-up language finds those.
"""

import ast
import re

from scripts.catalogues import LITERALS, called

VALUE = "\0"
_WORD = r"[A-Za-z][a-z']*[a-z]"
_PROSE = re.compile(
    rf"\b(?:{_WORD}|[AaI])[,.:;!?]? +[(`\"]?{_WORD}\b(?![=(])"
    rf"|(?<![\w-]){_WORD}[,:]? +[(+]?{VALUE}|{VALUE}(?:'s|[,.:;)])? +\(?{_WORD}\b(?![=(])"
    rf"|^\W*[A-Z][a-z]+\W*$|^ *{_WORD}(?:[.!?…]|\.\.\.) *$"
)
_SQL = re.compile(r"\s*(SELECT|INSERT|UPDATE|DELETE|CREATE|PRAGMA|BEGIN|WHERE|coalesce\()")
_COMMAND_LINE = re.compile(r"--[a-z-]+( --[a-z-]+)*( \0)?$|\0( --[a-z-]+)+$|lanplay \0$")
STYLE_WORDS = {
    *("bold", "underline", "reverse"),
    *("page", "panel", "text", "dim", "accent", "good", "bad", "warn"),
    *("table", "grid", "spot", "fresh", "face"),
    *("red", "orange", "yellow", "green", "blue", "purple", "white", "gold"),
}
_NEVER_SHOWN = {
    *("BadMessage", "BadEntry", "AssertionError", "TypeError", "ValueError", "NotImplementedError"),
    *("TypeVar", "NewType", "cast", "getattr", "hasattr", "import_module"),
}
_LOG_LEVELS = {"debug", "info", "warning", "error", "exception", "critical"}


def bypasses(source):
    """Each as its line, and the text with `{}` for its values."""
    return sorted(_search(ast.parse(source)))


def _search(node):
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return  # a docstring
    if (text := _text(node)) is not None and _is_prose(text):
        yield node.lineno, text.replace(VALUE, "{}")
    if called(node) in LITERALS:
        key = node.args[: LITERALS[called(node)]]
        if len(key) < LITERALS[called(node)] or not all(map(_is_template, key)):
            yield node.lineno, f"not a literal with no |: {ast.unparse(node)}"
    for child in _shown_parts(node):
        yield from _search(child)


def _shown_parts(node):
    name, children = called(node), [*ast.iter_child_nodes(node)]
    if name in _NEVER_SHOWN or _is_log_call(node):
        return []
    if name in LITERALS:
        hidden = node.args[: LITERALS[name]]
    elif name and ast.unparse(node.func).startswith("re."):
        hidden = node.args[:1]
    elif isinstance(node, ast.JoinedStr):
        hidden = [part for part in node.values if isinstance(part, ast.Constant)]
    elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
        hidden = children
    elif isinstance(node, ast.Assert):
        hidden = [node.msg]
    elif isinstance(node, ast.AnnAssign) and ast.unparse(node.annotation) == "TypeAlias":
        hidden = children
    else:
        hidden = [getattr(node, field, None) for field in ("annotation", "returns")]
        hidden += getattr(node, "bases", [])
    return [child for child in children if child not in hidden]


def _is_log_call(node):
    return called(node) in _LOG_LEVELS and bool(re.search(r"(?i)(\b|_)log", ast.unparse(node.func)))


def _is_template(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str) and "|" not in node.value


def _text(node):
    if isinstance(node, ast.JoinedStr):
        return "".join(p.value if isinstance(p, ast.Constant) else VALUE for p in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _is_prose(text):
    if _SQL.match(text) or _COMMAND_LINE.match(text) or _is_style(text):
        return False
    return bool(_PROSE.search(text))


def _is_style(text):
    """Such as "accent bold" or "face on:gold"."""
    words = [word.removeprefix("on:") for word in text.split()]
    return not STYLE_WORDS.isdisjoint(words) and STYLE_WORDS.issuperset(set(words) - {VALUE})
