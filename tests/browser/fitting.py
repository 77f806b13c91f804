"""Whether a screen's words fit it, in every language."""

from lanplay.games import GAMES
from lanplay.present.encoding import encode
from lanplay.text.translator import LANGUAGES, Translator
from lanplay.web.lexicon import lexicon_of

MISFITS = """() => {
  const found = [];
  const tell = (what, element) => found.push(`${what}: ${element.outerHTML.slice(0, 120)}`);
  const meantToBeCut = "svg, .unseen, .name, .log, .viewport, .cheer, [inert]";
  for (const element of document.querySelectorAll("html, main, main *")) {
    if (element.closest(meantToBeCut) || !element.getClientRects().length) continue;
    const box = element.getBoundingClientRect();
    if (box.left < -1 || box.right > innerWidth + 1) tell("off the side", element);
    const scrolls = getComputedStyle(element).overflowX === "auto";
    if (scrolls && element.scrollWidth > element.clientWidth + 1) tell("scrolls sideways", element);
    const isTooLong = scrolls && element.scrollHeight > element.clientHeight + 1;
    if (isTooLong && element.closest(".tv")) tell("cannot be scrolled on a TV", element);
    const holder = element.closest("button, li, th, td, p, .top") || element;
    const { right, bottom } = holder.getBoundingClientRect();
    for (const node of [...element.childNodes].filter((child) => child instanceof Text)) {
      for (const word of node.data.matchAll(/[\\p{L}\\d]+/gu)) {
        const range = new Range();
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        const parts = [...range.getClientRects()], part = parts[parts.length - 1];
        if (part && part.top >= parts[0].top + 8) tell(`${word[0]} is broken`, element);
        const spills = part && (part.right > right + 1 || part.bottom > bottom + 4);
        if (spills && !element.matches(".gain")) tell(`${word[0]} spills`, element);
      }
    }
  }
  const hooks = ".screen:not([inert]) :is(#hint, #submit, #start)";
  for (const hook of document.querySelectorAll(hooks)) {
    const { x, y, width, height } = hook.getBoundingClientRect();
    const touched = document.elementFromPoint(x + width / 2, y + height / 2);
    if (!hook.contains(touched)) tell("out of reach", hook);
  }
  return found;
}"""

# The settings are not on every screen, so the page's link is asked directly.
SPEAK = """async ([language, lexicon]) => {
  const assets = document.querySelector("meta[name=assets]").content;
  const { prototype } = (await import(`${assets}/web/page/link.js`)).Link, { tick } = prototype;
  window.link = window.link || await new Promise((done) => {
    prototype.tick = function () { done(this); return tick.call(this); };
  });
  if (link.status === "live" && link.entered) {
    link.send({ type: "ChooseSetting", key: "language", value: language });
  } else {
    Object.assign(link, { language, lexicon: JSON.parse(lexicon) }).changed(null);
  }
  for (let tries = 0; document.documentElement.lang !== language; tries++) {
    // A computer that has just gone cannot answer.
    if (tries > 3000 || link.status !== "live") {
      Object.assign(link, { language, lexicon: JSON.parse(lexicon) }).changed(null);
      if (link.status === "live") throw Error(`no frame in ${language}`);
    }
    await new Promise((done) => setTimeout(done, 5));
  }
}"""
LEXICONS = {code: encode(lexicon_of(GAMES), Translator(code)).decode() for code in LANGUAGES}


def misfits_in_other_languages(device):
    """At its present size. It is left in the language that it was in."""
    page, found = device.page, []
    own = page.evaluate("document.documentElement.lang")
    for code in sorted(LANGUAGES, key=own.__eq__):
        page.evaluate(SPEAK, [code, LEXICONS[code]])
        if code != own:
            found += (f"in {code}: {fault}" for fault in page.evaluate(MISFITS))
    return found
