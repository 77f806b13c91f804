"""Saves a home and its records as this release's fixtures, which every later one must open.

LANPLAY_INTERFACE=127.0.0.1 python scripts/make_fixtures.py
"""

import json
import os
import shutil
import sys
from importlib.metadata import version
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from tests.processes import Process, run  # noqa: E402
from tests.web.handset import Handset, play_on, together  # noqa: E402

folder = ROOT / "tests" / "fixtures" / version("lanplay")
if folder.exists():
    sys.exit(f"{folder} exists. A release's fixtures are never made again.")
os.environ["LANPLAY_HOME"] = str(folder / "home")
GREEDY = ("--auto", "greedy")

# Finished, on this machine alone.
Process(
    "play", "quirky", "--option", "tilted", "--names", "Zoë,Bob", "--bots", "easy", *GREEDY
).finish()

# Settings.
run("--plain", stdin=b"set view simple\nset bell off\n")

# An unfinished score sheet, with a head start, a turn that was laid, and a correction.
run(
    *("score", "--table", "kitchen", "--names", "Ann,Cy", "--head-start", "Cy=9", "--json"),
    stdin=b"ro@0,0 bo@1,0\n4+12\n3\ncorrect 3 5\n",
)

# An unfinished party, with a house rule, a head start, a clock, hints, and a resignation.
terms = ("--option", "short", "--head-start", "Cy=20", "--clock", 600)
party = Process("party", "--table", "den", "--players", 3, *terms)
phones = {name: Handset(party.wait_for("table")["web"]).sit(name) for name in ("Cy", "Dee", "Eve")}
together(phones.values(), lambda: all("turn" in phone.view for phone in phones.values()))
play_on(*phones.values(), moves=4)
phones["Eve"].act("resign")
phones["Eve"].act("yes")
together(phones.values(), lambda: party.find("seat"))
del phones["Eve"]
play_on(*phones.values(), moves=8)
party.kill()
tickets = {name: phone.ticket for name, phone in phones.items()}
(folder / "tickets.json").write_text(json.dumps(tickets, indent=1) + "\n")

# Unfinished and private, with two keys in the home, a stand-in, and a return.
flags = (*GREEDY, "--pace", 0.1, "--stand-in-after", 0)
ann = Process("host", "--table", "attic", "--private", "--name", "Ann", "--age", 7, *flags)
bob = Process("join", "attic", "--code", ann.wait_for("table")["code"], "--name", "Bob", *flags)
bob.wait_for("move", turn=4)
bob.popen.terminate()
ann.wait_for("move", since=ann.wait_for("stand-in")["at"], player="Bob")
bob = Process("resume", "--name", "Bob", *flags)
ann.wait_for("move", since=ann.wait_for("back")["at"], player="Bob")
for node in (ann, bob):
    node.kill()

# Unfinished and open to all.
ann = Process("host", "quirky", "--table", "porch", "--name", "Ann", *flags)
bob = Process("join", "porch", "--name", "Bob", *flags)
bob.wait_for("move", turn=9)
for node in (ann, bob):
    node.kill()

games = json.loads(run("games", "--json").stdout)
(folder / "games.json").write_text(json.dumps(games, indent=1) + "\n")
for at, game in enumerate(games):
    (folder / f"{at}.txt").write_bytes(run("export", game["table"]).stdout.encode())
shutil.rmtree(folder / "home" / "open")
(folder / "home" / "lanplay.log").unlink(missing_ok=True)
