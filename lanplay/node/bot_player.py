"""A bot in a seat: one of the game's own, or a program that speaks a line at a time."""

import json
import os
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from math import ceil
from pathlib import Path
from queue import Empty, SimpleQueue
from random import Random
from threading import Lock, Thread
from typing import Any

from lanplay.engine.catalogue import BOT_CHOICES, BOT_NAMES, Bots
from lanplay.engine.game import AnyGame
from lanplay.engine.turn_json import question
from lanplay.system import SYSTEM
from lanplay.text.causes import system_cause
from lanplay.text.errors import IllegalMove, LanplayError, UnreadableMove
from lanplay.text.phrase import Phrase, either, joined
from lanplay.text.typed import decode, fold, keyword, quoted

ANSWER_SECONDS = 10.0
ANSWER_BYTES = 4096
"""Not counting the end of the line."""
_SLICE_SECONDS = 0.1
_EXEC = "exec:"
_QUOTE = 120


def read_bot(spec: str) -> str:
    """The bot that this text names, in its one spelling. Raises `LanplayError`."""
    name, _, command = spec.partition(":")
    if fold(name) == "exec":
        _words(command)
        return _EXEC + command.strip()
    if (bot := keyword(spec)) not in BOT_NAMES:
        choice = either([*BOT_CHOICES, Phrase("exec:COMMAND")])
        raise LanplayError(
            Phrase("There is no bot {name}. Choose {choices}.", name=quoted(spec), choices=choice)
        )
    return bot


def ready_bot(spec: str) -> str:
    """`read_bot`, for a seat at a table, where others would wait for a bot that cannot start.

    Files that the command names get their full paths, so that the game resumes from any folder.
    """
    spec = read_bot(spec)
    if not spec.startswith(_EXEC):
        return spec
    program, *rest = words = _words(spec.removeprefix(_EXEC))
    if shutil.which(program) is None:
        raise _unstartable(spec, Phrase("there is no such program"))
    if not all(word.isprintable() for word in words):
        raise _unstartable(spec, Phrase("its command has a character that cannot be saved"))
    first = program if Path(program).name == program else _anchored(program)
    return _EXEC + shlex.join([first, *map(_anchored, rest)])


class BotPlayer:
    """Plays one seat, for any number of games. Whoever makes one closes it.

    An exec bot's program starts at once; `LanplayError` says if it cannot.
    """

    def __init__(
        self,
        spec: str,
        game: AnyGame,
        bots: Bots[Any, Any],
        players: Sequence[str],
        patience: float = ANSWER_SECONDS,
    ) -> None:
        self.spec = read_bot(spec)
        self.players = players
        """The names in seat order. May be replaced between turns."""
        self._game = game
        self._bots = bots
        self._program = _Program(self.spec, patience) if self.spec.startswith(_EXEC) else None

    def choose(self, view: Any, luck: Random) -> Any:
        """A legal move for the seat on turn, whose view this is. Blocks while the bot thinks.

        Raises `LanplayError` if a program fails to give one, and then ends that program.
        """
        if self._program is None:
            return self._bots.by_name[self.spec](view, luck)
        answer = self._program.ask(json.dumps(question(self._game, view, self.players)))
        try:
            move = self._game.read_move(answer)
            self._game.check(view, move)
        except (UnreadableMove, IllegalMove) as error:
            bot, said = self._program.name, quoted(answer, _QUOTE)
            if isinstance(error, IllegalMove):
                fault = Phrase(
                    "The bot {bot} answered {answer}, which is not allowed: {rule}.",
                    bot=bot,
                    answer=said,
                    rule=error.phrase,
                )
            else:
                fault = Phrase(
                    "The bot {bot} answered {answer}, which is not a move: {rule}.",
                    bot=bot,
                    answer=said,
                    rule=error.phrase,
                )
            raise self._program.failure(fault) from None
        return move

    def close(self) -> None:
        """Ends the program, if any. Safe from any thread, and more than once."""
        if self._program is not None:
            self._program.close()


class _Program:
    """A child process. Threads own its pipes, since no portable call waits on one with a limit."""

    def __init__(self, spec: str, patience: float) -> None:
        self.name = quoted(spec, _QUOTE)
        self._patience = patience
        self._questions: SimpleQueue[bytes | None] = SimpleQueue()
        self._answers: SimpleQueue[bytes | None] = SimpleQueue()
        self._unfinished = self._complaints = b""
        self._closed = False
        self._closing = Lock()
        words = _words(spec.removeprefix(_EXEC))
        try:
            self._child, self._kill = SYSTEM.start_program(words)
        except (OSError, ValueError) as error:
            cause = system_cause(getattr(error, "strerror", str(error)))
            raise _unstartable(spec, cause) from None
        self._listener = Thread(target=self._keep_complaints, daemon=True)
        self._listener.start()
        Thread(target=self._converse, daemon=True).start()

    def ask(self, line: str) -> str:
        self._questions.put(line.encode() + b"\n")
        try:
            answer = None if self._closed else self._await_answer()
        except Empty:
            raise self.failure(self._too_slow()) from None
        if answer is None:
            raise LanplayError(Phrase("The bot {bot} has been stopped.", bot=self.name))
        if len(answer.rstrip(b"\r\n")) > ANSWER_BYTES:
            raise self.failure(
                Phrase(
                    "The bot {bot} answered with far more than one move: {answer}.",
                    bot=self.name,
                    answer=_shown(answer),
                )
            )
        if not answer:
            raise self.failure(self._gone())
        return decode(answer)

    def failure(self, fault: Phrase) -> LanplayError:
        """Ends the program, and adds its last words to what it did."""
        self.close()
        self._listener.join(1)
        if lines := self._complaints.strip().splitlines():
            said = Phrase("Its last error output was {text}.", text=_shown(lines[-1]))
            return LanplayError(joined([fault, said]))
        return LanplayError(fault)

    def close(self) -> None:
        with self._closing:
            if self._closed:
                return
            self._closed = True
            self._answers.put(None)
            self._questions.put(None)
            self._kill()
            self._child.wait()

    def _too_slow(self) -> Phrase:
        seconds = f"{self._patience:g}"
        if self._unfinished:
            fault = Phrase(
                "The bot {bot} gave no whole line in {seconds} seconds, only {answer}.",
                bot=self.name,
                seconds=seconds,
                answer=_shown(self._unfinished),
            )
        else:
            fault = Phrase(
                "The bot {bot} gave no whole line in {seconds} seconds.",
                bot=self.name,
                seconds=seconds,
            )
        return joined([fault, Phrase("It must end each answer with a newline, and flush it.")])

    def _gone(self) -> Phrase:
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(1)
        if (code := self._child.returncode) is None:
            fault = Phrase("The bot {bot} closed its output without answering.", bot=self.name)
        else:
            fault = Phrase(
                "The bot {bot} ended with exit code {code} without answering.",
                bot=self.name,
                code=code,
            )
        return joined([fault, Phrase("It must answer every line it is sent.")])

    def _await_answer(self) -> bytes | None:
        """In slices, so that a time for which lanplay itself was stopped counts as only one."""
        for _ in range(ceil(self._patience / _SLICE_SECONDS)):
            with suppress(Empty):
                return self._answers.get(timeout=_SLICE_SECONDS)
        return self._answers.get_nowait()

    def _converse(self) -> None:
        into, out = self._child.stdin, self._child.stdout
        assert into is not None
        assert out is not None
        with suppress(OSError), into, out:
            while (line := self._questions.get()) is not None:
                # One that has stopped reading may still have left an answer worth quoting.
                with suppress(OSError):
                    into.write(line)
                    into.flush()
                self._answers.put(self._read_line(out.fileno()))

    def _read_line(self, pipe: int) -> bytes:
        """The next line; or what there is, once the output ends or is too long to be a move."""
        while b"\n" not in self._unfinished and len(self._unfinished) <= ANSWER_BYTES + 1:
            if not (more := os.read(pipe, ANSWER_BYTES)):
                break
            self._unfinished += more
        line, end, self._unfinished = self._unfinished.partition(b"\n")
        return line + end

    def _keep_complaints(self) -> None:
        assert self._child.stderr is not None
        with self._child.stderr as pipe:
            while more := os.read(pipe.fileno(), 65536):
                self._complaints = (self._complaints + more)[-ANSWER_BYTES:]


def _unstartable(spec: str, cause: Phrase) -> LanplayError:
    return LanplayError(
        Phrase(
            "The bot {bot} could not be started: {cause}. "
            "Check the command; a script needs its interpreter, as in exec:python3 bot.py.",
            bot=quoted(spec, _QUOTE),
            cause=cause,
        )
    )


def _anchored(word: str) -> str:
    return str(Path(word).absolute()) if os.path.isfile(word) else word  # noqa: PTH113  (never raises)


def _words(command: str) -> list[str]:
    splitter = shlex.shlex(command, posix=True)
    splitter.whitespace_split, splitter.commenters = True, ""
    splitter.escape = SYSTEM.command_escape
    try:
        words = list(splitter)
    except ValueError as error:
        # These are the only two faults that the splitter finds.
        unclosed = "quotation" in str(error)
        cause = Phrase("no closing quotation") if unclosed else Phrase("no escaped character")
        raise LanplayError(
            Phrase(
                "The bot's command {command} cannot be split into words: "
                "{cause}. Check its quotes and backslashes.",
                command=quoted(command),
                cause=cause,
            )
        ) from None
    if not words or not words[0]:
        raise LanplayError(Phrase('An exec bot needs a command, as in "exec:python3 bot.py".'))
    return words


def _shown(output: bytes) -> str:
    return quoted(decode(output), _QUOTE)
