"""The page's files, as a fixed map. No part of a request ever becomes a path."""

import gzip
from base64 import b64encode
from collections.abc import Mapping
from functools import cached_property
from hashlib import sha256
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_PAGE = Path(__file__).parent / "page"
_TYPES = {
    ".html": "text/html;charset=utf-8",
    ".css": "text/css;charset=utf-8",
    ".js": "text/javascript;charset=utf-8",
    ".svg": "image/svg+xml",
}
_FIRST_MODULE = "web/page/app.js"


class PageFile:
    def __init__(self, name: str, body: bytes) -> None:
        self.type, self.body = _TYPES[Path(name).suffix], body

    @cached_property
    def zipped(self) -> bytes:
        return gzip.compress(self.body, mtime=0)


class PageFiles:
    """Each is served under `/a/BUILD/`, at its path in the package, so that imports hold in both.

    The style sheets go as one and the icon within the page, since a request costs a phone more
    than a few kilobytes do.
    """

    def __init__(self, games: Mapping[str, Path]) -> None:
        found = {
            path.relative_to(_PACKAGE).as_posix(): path.read_bytes()
            for folder in (_PAGE, *games.values())
            for path in sorted(folder.rglob("*"))
            if path.suffix in _TYPES
        }
        self.build = sha256(b"\0".join(found.values())).hexdigest()[:12]
        index = found.pop("web/page/index.html").decode()
        icon = b64encode(found.pop("web/page/icon.svg")).decode()
        sheets = [found.pop(name) for name in list(found) if name.endswith(".css")]
        found["page.css"] = b"\n".join(sheets)
        self.assets = {name: PageFile(name, body) for name, body in found.items()}
        # Each game's module signs itself up, before the first of the page's own runs.
        run = [*(f"games/{name}/web/board.js" for name in games), _FIRST_MODULE]
        rest = [name for name in found if name.endswith(".js") and name not in run]
        tags = [
            *(f'<link rel="modulepreload" href="ASSETS/{name}">' for name in rest),
            *(f'<script type="module" src="ASSETS/{name}"></script>' for name in run),
        ]
        index = index.replace("<!--MODULES-->", "\n".join(tags))
        index = index.replace("ASSETS", f"/a/{self.build}")
        index = index.replace("ICON", f"data:image/svg+xml;base64,{icon}")
        self.index = PageFile("index.html", index.encode())
