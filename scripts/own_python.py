"""Sets up `.venv` in the checkout, so that `play.py` and `test.py` need nothing but Python."""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def run(extra: str, arguments: list[str]) -> NoReturn:
    """Runs that Python with these arguments, first installing whatever it lacks."""
    if sys.version_info < (3, 11):  # noqa: UP036  (this file is what meets an old Python)
        sys.exit("lanplay needs Python 3.11 or newer. Install one, and run this again with it.")
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = FOLDER / f"installed-{extra}"
    if not (PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted):
        _install(f"{ROOT}[{extra}]" if extra else str(ROOT))
        for installed in (stamp, FOLDER / "installed-"):
            installed.write_text(wanted)
    command = [str(PYTHON), *arguments]
    if sys.platform == "win32":  # which has no exec
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def _install(target: str) -> None:
    print(f"Installing into {FOLDER}. This happens once.", file=sys.stderr, flush=True)
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", "--quiet"]
    try:
        if (
            not PYTHON.exists()
            or subprocess.run([*pip, "--version"], capture_output=True).returncode
        ):
            venv.create(FOLDER, clear=True, with_pip=True, symlinks=sys.platform != "win32")
        subprocess.run([*pip, "install", "--editable", target], check=True, stdout=sys.stderr)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"The set-up failed: {error}\nIt needs the internet once, and on Debian or Ubuntu "
            "the package python3-venv. Then run this again."
        )
