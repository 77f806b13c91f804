"""Sentences as data, so that each viewer can read them in their own language.

A `Phrase` is an English template, which is also its key in the catalogues, and the values that fill
it. It is made where something is known, and becomes text only in a front end, last of all. `str()`
always gives English, which is what JSON, records, the library, the log file and the wire carry.

A phrase is a whole sentence or a whole name, since no one can translate half of one: "You played"
and "{name} played" are two phrases. Values are never templates, so a name with braces stays text.

After a colon, a placeholder can ask for its value in other ways, in a translation as in English:

- `{rule:sentence}` with a capital and a full stop; `{tile:capital}`; `{colour:upper}`.
- `{tile:a}` with the English "a" or "an".
- `{tile:dat}`, or any other word: a *form* that the value's own translation lists, as in
  `roter Kreis|dat=einem roten Kreis`. A list hands the request on to its items.
- For a number, what `format` takes: `{n:,}`. Its marks are then the language's own.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from string import Formatter
from typing import TypeAlias

LookUp: TypeAlias = Callable[["Phrase"], str | None]

_FIELDS = attrgetter("english", "args", "plural", "context")
_CASES: Mapping[str, Callable[[str], str]] = {
    "capital": lambda text: text[:1].upper() + text[1:],
    "upper": str.upper,
    "sentence": lambda text: text[:1].upper() + text[1:] + ("" if text[-1:] in ".!?" else "."),
}


class Phrase:
    """Never changed once made. The template must be a literal, or no catalogue will have it.

    It is no dataclass, since msgspec would write that out field by field and not ask for its text.
    """

    __slots__ = ("args", "context", "english", "plural")

    english: str
    args: Mapping[str, "Value"]
    plural: str | None
    """The template for when `n` is not 1."""
    context: str | None
    """Tells apart equal templates that are translated differently."""

    def __init__(self, english: str, /, **args: "Value") -> None:
        self.english, self.args, self.plural, self.context = english, args, None, None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and _FIELDS(self) == _FIELDS(other)

    def __hash__(self) -> int:
        return hash((self.english, *self.args.values()))

    def __repr__(self) -> str:
        return f"Phrase({str(self)!r})"

    def __str__(self) -> str:
        return self.render(lambda _: None)

    def render(self, look_up: LookUp, form: str = "") -> str:
        """As text. `look_up` gives a phrase's template in another language, if it has one."""
        translated = look_up(self)
        if translated is None:
            template = self.plural if self.plural and self.args["n"] != 1 else self.english
        else:
            template, *forms = translated.split("|")
            for label, _, text in (each.partition("=") for each in forms):
                if label == form:
                    template, form = text, ""
        parts = []
        for literal, name, spec in _parse(template):
            parts.append(literal)
            if name is not None:
                parts.append(_fill(self.args[name], spec, form if form != "a" else "", look_up))
        text = "".join(parts)
        if form == "a" and translated is None:
            return f"an {text}" if text[:1] in "aeiou" else f"a {text}"
        return text


Value: TypeAlias = str | int | float | Phrase


def plural(one: str, many: str, n: int, /, **args: Value) -> Phrase:
    """A phrase whose wording depends on the number `{n}`, by each language's own rules."""
    phrase = Phrase(one, n=n, **args)
    phrase.plural = many
    return phrase


def in_context(context: str, english: str, /, **args: Value) -> Phrase:
    phrase = Phrase(english, **args)
    phrase.context = context
    return phrase


def verbatim(text: Value) -> Phrase:
    """What is the same in every language, such as a person's name or a move in notation."""
    return text if isinstance(text, Phrase) else Phrase("{text}", text=text)


def sentence(rule: Phrase) -> Phrase:
    """A rule as the engine words it, made fit to stand alone."""
    return Phrase("{rule:sentence}", rule=rule)


# Translators: put a space before it if your language does.
_STOPS = {": ": in_context("within a line", ":"), "; ": in_context("within a line", ";")}


def joined(items: Iterable[Value | None], gap: str = " ") -> Phrase:
    """Whole sentences one after another, or a list with no "and". None is left out."""
    args = {f"p{at}": item for at, item in enumerate(items) if item is not None}
    places = [f"{{{name}}}" for name in args]
    if gap in _STOPS and places[1:]:
        return Phrase("{stop} ".join(places), stop=_STOPS[gap], **args)
    return Phrase(gap.join(places), **args)


def listed(items: Sequence[Value]) -> Phrase:
    """As in "Ann, Bob and Cy"."""
    if len(items) < 2:
        return joined(items)
    return Phrase("{some} and {last}", some=joined(items[:-1], ", "), last=items[-1])


def either(items: Sequence[Value]) -> Phrase:
    if len(items) < 2:
        return joined(items)
    return Phrase("{some} or {last}", some=joined(items[:-1], ", "), last=items[-1])


@lru_cache(maxsize=4096)
def _parse(template: str) -> tuple[tuple[str, str | None, str], ...]:
    return tuple(
        (literal, name, spec or "") for literal, name, spec, _ in Formatter().parse(template)
    )


# Translators: only the two marks count, between the thousands and before the decimals.
_MARKS = in_context("a number", "1,234.5")


def _number(text: str, look_up: LookUp) -> str:
    marks = None if text.isdigit() else look_up(_MARKS)
    return text.translate(str.maketrans(",.", marks[1] + marks[-2])) if marks else text


def _fill(value: Value, spec: str, form: str, look_up: LookUp) -> str:
    if not isinstance(value, str | Phrase):
        return _number(format(value, spec), look_up)
    words = spec.split()
    if isinstance(value, Phrase):
        value = value.render(look_up, next((word for word in words if word not in _CASES), form))
    for word in words:
        if word in _CASES:
            value = _CASES[word](value)
    return value
