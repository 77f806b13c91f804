"""An argparse parser that gives its help and its usage errors in one viewer's language.

argparse translates its own words through the process's one gettext domain, which a program that
imports lanplay may be using. So that is left alone: the headings are given here, and argparse's
few complaints are recognised and said again as phrases.
"""

import argparse
import re
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

from lanplay.text.errors import LanplayError
from lanplay.text.phrase import Phrase, in_context, joined, verbatim
from lanplay.text.translator import Translator


class WordsNeeded(Exception):
    """A parser with no translator has help or an error to print."""


class Parser(argparse.ArgumentParser):
    """With `say=None` it translates nothing, and raises `WordsNeeded` rather than print."""

    def __init__(
        self, *, say: Translator | None, commands: Phrase | None = None, **details: Any
    ) -> None:
        """`commands` is what a command is called, if it has any. They come first in the help."""
        self._say = say
        usage = self.text(in_context("a heading in --help", "usage"))
        super().__init__(
            formatter_class=partial(_Formatter, f"{usage}: "),
            # A flag given before the command must not be undone by the command's own default.
            argument_default=argparse.SUPPRESS,
            # An abbreviation that works today could become ambiguous in a later release.
            allow_abbrev=False,
            add_help=False,
            **details,
        )
        self._arguments = self.add_argument_group(
            self.text(in_context("a heading in --help", "positional arguments"))
        )
        if commands:
            title = self.text(in_context("a heading in --help", "commands"))
            self.commands = self.add_subparsers(
                dest="command", prog=self.prog, metavar=self.text(commands), title=title
            )
        self._flags = self.add_argument_group(
            self.text(in_context("a heading in --help", "options"))
        )
        self.add("-h", "--help", action="help", help=Phrase("show this help message and exit"))

    def text(self, phrase: Phrase) -> str:
        return phrase.english if self._say is None else self._say(phrase)

    def add(self, *flags: str, **spec: Any) -> None:
        """As `add_argument`, but `help` and `metavar` are phrases, and `type` may refuse in one."""
        if "help" in spec:
            spec["help"] = self.text(spec["help"]).replace("%", "%%")
        if isinstance(spec.get("metavar"), Phrase):
            spec["metavar"] = self.text(spec["metavar"])
        if "type" in spec:
            spec["type"] = partial(self._convert, spec["type"])
        (self._flags if flags else self._arguments).add_argument(*flags, **spec)

    def format_help(self) -> str:
        if self._say is None:
            raise WordsNeeded
        return super().format_help()

    def error(self, message: str) -> NoReturn:
        self.refuse(_complaint(message))

    def refuse(self, fault: Phrase) -> NoReturn:
        if self._say is None:
            raise WordsNeeded
        self.print_usage(sys.stderr)
        message = Phrase("{command}: error: {fault}", command=self.prog, fault=fault)
        self.exit(2, f"{self._say(message)}\n")

    def _convert(self, read: Callable[[str], object], text: str) -> object:
        try:
            return read(text)
        except LanplayError as error:
            raise argparse.ArgumentTypeError(self.text(error.phrase)) from None


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, usage_prefix: str, prog: str) -> None:
        super().__init__(prog)
        self._usage_prefix = usage_prefix

    def add_usage(self, usage: Any, actions: Any, groups: Any, prefix: str | None = None) -> None:
        super().add_usage(usage, actions, groups, self._usage_prefix if prefix is None else prefix)


def _complaint(message: str) -> Phrase:
    """One that is not argparse's is already in the viewer's language."""
    from difflib import get_close_matches

    if found := re.fullmatch("(?s)argument (.+?): (.*)", message):
        return Phrase("argument {name}: {fault}", name=found[1], fault=_complaint(found[2]))
    if found := re.fullmatch("(?s)unrecognized arguments: (.*)", message):
        return Phrase("unrecognized arguments: {words}", words=found[1])
    if found := re.fullmatch("the following arguments are required: (.*)", message):
        return Phrase("the following arguments are required: {names}", names=found[1])
    if found := re.fullmatch(r"invalid choice: (.*) \(choose from (.*)\)", message):
        fault = Phrase(
            "invalid choice: {text} (choose from {choices})", text=found[1], choices=found[2]
        )
        near = get_close_matches(found[1].strip("'"), re.findall(r"[\w-]+", found[2]), 1, 0.7)
        return (
            joined([fault, Phrase("Did you mean {word}?", word=near[0])], ". ") if near else fault
        )
    if found := re.fullmatch("ignored explicit argument (.*)", message):
        return Phrase("ignored explicit argument {text}", text=found[1])
    if re.fullmatch("expected one argument", message):
        return Phrase("expected one argument")
    return verbatim(message)
