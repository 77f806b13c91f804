"""Every screen at its hardest: 320 pixels wide, in every language, with six long names."""

from pathlib import Path

import pytest

from lanplay.games import GAMES
from tests.browser.conftest import need
from tests.browser.devices import SMALL, SMALL_SIDEWAYS, SMALL_TV
from tests.browser.fitting import MISFITS, misfits_in_other_languages
from tests.browser.tour import CROWD, LONG_NAMES, Tour

AXE = Path(__file__).parents[2] / "scripts/page_tools/node_modules/axe-core/axe.min.js"

VIOLATIONS = """async () => {
  const found = [], look = document.documentElement.classList;
  // The second theme changes only colours.
  for (const options of [{}, { runOnly: ["color-contrast"] }]) {
    const { violations } = await axe.run({ ...options, resultTypes: ["violations"] });
    for (const { id, nodes } of violations) {
      found.push(...nodes.map((node) => `${look} ${id}: ${node.target} ${node.failureSummary}`));
    }
    look.toggle("dark");
  }
  return found;
}"""


@pytest.mark.parametrize("game", GAMES.names)
def test_every_screen_fits_and_axe_finds_nothing(chromium, hosts, game):
    need(None if AXE.exists() else "axe-core is missing: run `npm ci` in scripts/page_tools")
    faults, seen = [], []

    def look(name, device):
        page = device.page
        seen.append(name)
        for size in (SMALL_SIDEWAYS, SMALL) if device.size.touch else (SMALL_TV,):
            page.set_viewport_size(size.viewport)
            faults.extend(f"{name} at {size.width}: {fault}" for fault in page.evaluate(MISFITS))
        faults.extend(f"{name} {fault}" for fault in misfits_in_other_languages(device))
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text(encoding="utf-8"))
        faults.extend(f"{name}: {fault}" for fault in page.evaluate(VIOLATIONS))

    tour = Tour(chromium, look, "de", LONG_NAMES, script=CROWD)
    tour.game(hosts[0], game, whole=game == GAMES.names[0])
    if game == GAMES.names[-1]:
        tour.private_table(hosts[1])
    assert len(seen) > 15
    assert not faults, "\n".join(faults)
