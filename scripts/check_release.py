"""Plays this checkout against an earlier release, as host and as guest, on loopback.

    python scripts/check_release.py [COMMIT]

It installs that commit, by default 1.0.0's, in a folder that is then removed. Each game must end
with the same moves and the same state for both versions, and for a watcher of the guest's.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import venv
from itertools import permutations, product
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from lanplay.games import GAMES  # noqa: E402
from tests.processes import COMMAND, Process, one_ending, unique_name  # noqa: E402

FIRST_RELEASE = "e8dbb5c"
Command = tuple[str, ...]


def install(commit: str, folder: Path) -> Command:
    venv.create(folder / "env", with_pip=True)
    python = str(folder / "env" / ("Scripts" if sys.platform == "win32" else "bin") / "python")
    source = folder / "source.zip"
    subprocess.run(["git", "archive", "--output", source, commit], cwd=ROOT, check=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", source], check=True)
    return python, "-I", "-m", "lanplay"  # -I keeps this checkout out of its path


def play(game: str, is_private: bool, hosts: Command, joins: Command, homes: Path) -> int:
    """Gives the number of moves."""

    def start(name: str, command: Command, *words: object) -> Process:
        env = {"LANPLAY_HOME": tempfile.mkdtemp(dir=homes)}
        return Process(*words, "--name", name, command=command, env=env)

    table, auto = unique_name(), ("--auto", "greedy", "--pace", 0.02)
    flags = "--table", table, "--bots", "easy", *["--private"] * is_private
    nodes = [start("Ann", hosts, "host", game, *flags, *auto)]
    try:
        code = ("--code", nodes[0].wait_for("table")["code"]) if is_private else ()
        nodes.append(start("Cy", joins, "watch", table, *code))
        nodes[-1].wait_for("table")
        nodes.append(start("Bob", joins, "join", table, *code, *auto))
        one_ending(*nodes)
        return len(nodes[0].moves())
    finally:
        for node in nodes:
            node.close()


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays this checkout against an earlier release.")
    parser.add_argument("commit", nargs="?", default=FIRST_RELEASE)
    commit = parser.parse_args().commit
    os.environ.update(LANPLAY_INTERFACE="127.0.0.1", PYTHONPATH=str(ROOT))
    with tempfile.TemporaryDirectory() as folder:
        versions = {commit: install(commit, Path(folder)), "this checkout": COMMAND}
        for game, is_private, roles in product(GAMES.names, (False, True), permutations(versions)):
            host, guest = roles
            moves = play(game, is_private, versions[host], versions[guest], Path(folder))
            kind = "private" if is_private else "open"
            print(f"ok: {game}, {kind}, {host} hosting and {guest} joining: {moves} moves")


if __name__ == "__main__":
    main()
