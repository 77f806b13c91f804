"""Checks that an installed lanplay serves the page, and every file of it that the checkout has.

python scripts/check_served.py PATH/TO/lanplay
"""

import http.client
import json
import os
import re
import subprocess
import sys
import tempfile
from base64 import b64decode
from pathlib import Path
from urllib.parse import urlsplit

PACKAGE = Path(__file__).resolve().parents[1] / "lanplay"


def fetch(host: str, path: str) -> bytes:
    connection = http.client.HTTPConnection(host, timeout=30)
    connection.request("GET", path)
    response = connection.getresponse()
    if response.status != 200:
        sys.exit(f"The installed lanplay answers {response.status} for {path}.")
    return response.read()


def check(host: str) -> None:
    index = fetch(host, "/tv").decode()
    served = b"".join(fetch(host, path) for path in re.findall('(?:src|href)="(/[^"]+)"', index))
    served += b"".join(map(b64decode, re.findall(';base64,([^"]+)"', index)))
    folders = (PACKAGE / "web/page", *PACKAGE.glob("games/*/web"))
    files = [path for folder in folders for path in folder.rglob("*")]
    for path in files:
        if path.suffix in (".js", ".css", ".svg") and path.read_bytes() not in served:
            sys.exit(f"The installed lanplay does not serve {path}.")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        env = {**os.environ, "LANPLAY_HOME": folder, "LANPLAY_INTERFACE": "127.0.0.1"}
        env.pop("PYTHONPATH", None)
        command = [sys.argv[1], "party", "--json"]
        with subprocess.Popen(
            command, cwd=folder, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as party:
            try:
                assert party.stdout
                check(urlsplit(json.loads(party.stdout.readline())["web"]).netloc)
            finally:
                party.kill()


if __name__ == "__main__":
    main()
