"""Runs the tests under other Pythons, the first with the lowest dependency versions that we allow.

python scripts/test_versions.py python3.11 python3.14
"""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def passes(python: str, pins: list[str]) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([python, "-m", "venv", folder], check=True)
        inside = str(Path(folder, "Scripts" if sys.platform == "win32" else "bin", "python"))
        install = [inside, "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}[test]", *pins]
        subprocess.run(install, check=True)
        print(f"{python} {' '.join(pins) or 'with the newest dependencies'}", flush=True)
        return subprocess.call([inside, "-m", "pytest", "-q", "-n", "4"], cwd=ROOT) == 0


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    lowest = [need.replace(">=", "==") for need in needs]
    results = [passes(python, [] if at else lowest) for at, python in enumerate(sys.argv[1:])]
    sys.exit(not all(results))
