"""A walk through every screen of the page, at a real party. Tests and pictures both take it.

It finds its way by the words of `web/words.py`, so it can be taken in any language.
"""

from playwright.sync_api import expect

from lanplay.present.lobby import BOTS
from lanplay.text.translator import Translator
from lanplay.web.words import WORDS
from tests.browser.devices import SMALL_TV
from tests.browser.plain_party import PlainParty

LONG_NAMES = ("Maximiliane von Waldburg", "Wolfgang-Amadeus Hummels")
CROWD = """
// Six real phones would be slow, so the frames are filled up on their way in.
const parse = JSON.parse;
JSON.parse = (text) => {
  const frame = parse(text);
  for (const view of (frame && frame.views) || []) {
    const hasRoom = view.type === "LobbyView" && view.seats.length < 3;
    if (view.capacity) view.capacity = 6;
    for (let at = view.seats && !hasRoom ? view.seats.length : 6; at < 6; at++) {
      const name = "Wilhelmine Müller-Wörth" + at;
      view.seats.push({ ...view.seats[0], name, score: 188, is_you: false, on_turn: false });
      if (view.result) view.result.rows.push({ place: at + 1, seat: at, feats: 2, best_turn: 24 });
    }
  }
  return frame;
};
"""


class Tour:
    """Calls `look(name, device)` at each screen."""

    def __init__(self, chromium, look, language="en", names=("Ann", "Bob"), **options):
        self._chromium, self._look, self._names = chromium, look, names
        self._say, self._options = Translator(language), {"locale": language, **options}

    def open(self, url, *size):
        return self._chromium.open(url, *size, **self._options)

    def press(self, device, *words):
        for word in words:
            scope = device(".sheet") if device(".sheet").count() else device.main
            name = self._say(WORDS[word])
            device.press(scope.get_by_role("button", name=name, exact=True).first)

    def sheet(self, device, name, *words, shows=".sheet"):
        self.press(device, *words)
        expect(device(shows).first).to_be_visible()
        self._look(name, device)
        self.press(device, "close")
        expect(device(".sheet")).to_have_count(0)  # a review is closed by the computer

    def game(self, host, game, whole=True):
        """With `whole`, also the screens that are the same in every game."""
        party = PlainParty(host, game)

        def look(name, device):
            self._look(f"{game}-{name}", device)

        tv, ann = self.open(party.url + "tv", SMALL_TV), self.open(party.url)
        ann.until("join")
        if whole:
            tv.until("lobby")
            self._look("empty-lobby", tv)
            self._look("join", ann)
        ann.sit(self._names[0])
        bob = self.open(party.url).sit(self._names[1])
        self.press(ann, "addBot")
        if whole:
            self._look("bots", ann)
        ann.press(ann(".sheet .list button").nth(list(BOTS).index("random")))
        expect(tv(".avatar .icon")).to_be_visible()
        look("lobby", tv)
        look("lobby", ann)
        self.sheet(ann, f"{game}-rules", "rules")
        self.press(ann, "learn")
        ann.press("#hint")
        expect(ann("#submit")).to_be_enabled()
        look("lesson", ann)
        self.press(ann, "close")
        if whole:
            self._lobby_sheets(ann, bob)
        ann.press("#start")
        self._play(ann, bob, until_turn=6)
        look("early", ann)
        if whole:
            self._at_the_table(party, ann, bob)
        self._play(ann, bob, until_turn=39)
        look("your-turn", ann)
        look("waiting", bob)
        look("playing", tv)
        if ann(".hand .free").count():
            ann.press(ann(".hand .free").first)
            expect(ann(".hand .held, .hand .chosen")).to_be_visible()
            look("holding", ann)
        ann.press("#hint")
        expect(ann("#submit")).to_be_enabled()
        look("staged", ann)
        self.sheet(ann, f"{game}-unseen", "menu", "unseen")
        self.sheet(ann, f"{game}-moves", "menu", "moves")
        self._play(ann, bob)
        for device in (ann, tv):
            expect(device(".result")).to_be_visible()
            expect(device(".cheer")).to_have_count(0)
        self.press(bob, "again")
        expect(ann(".wish")).to_be_visible()
        look("result", ann)
        look("result", tv)
        self._coach(ann, look)
        if whole:
            self.sheet(ann, "ratings", "menu", "ratings", shows=".ratings")
        self.press(ann, "lookBack")
        expect(ann(".replay input")).to_be_visible()
        look("replay", ann)
        self.press(ann, "close")
        expect(ann(".result")).to_be_visible()
        if whole:
            self._partings(party, ann, bob, tv)
        party.close()
        for device in (ann, bob, tv):
            device.page.context.close()

    def private_table(self, host):
        stranger = self.open(PlainParty(host, "--private").url)
        stranger.until("knock")
        self._look("private", stranger)
        self.press(stranger, "askIn")
        expect(stranger(".number")).to_be_visible()
        self._look("asking", stranger)

    def _play(self, ann, bob, until_turn=1000):
        """Up to one of Ann's turns."""

        def due():
            return next((one for one in (ann, bob) if one.state in ("your-turn", "over")), None)

        while (mover := ann.wait(due, "turn")).state != "over":
            if mover is ann and ann.turn >= until_turn:
                return
            mover.play_hint()

    def _coach(self, ann, look):
        """The people play hints, so the mistakes are those of the random bot."""
        self.press(ann, "review")
        expect(ann(".report").first).to_be_visible(timeout=30_000)
        look("review", ann)
        if not ann(".report .mistake").count():  # one game of Quirky! in fifty
            self.press(ann, "close")
            expect(ann(".result")).to_be_visible()
            return
        ann.press(ann(".report .mistake").last)
        expect(ann(".compared")).to_be_visible()
        expect(ann(".compared .mark.staged").first).to_be_attached()
        look("mistake", ann)
        ann.press(ann(".sheet button.primary"))
        ann.press("#hint")
        expect(ann("#submit")).to_be_enabled(timeout=30_000)
        look("try", ann)
        ann.press("#submit")
        expect(ann(".acts .onward")).to_be_enabled()
        look("tried", ann)
        for shows in (".compared", ".report", ".result"):
            self.press(ann, "close")
            expect(ann(shows).first).to_be_visible()
        expect(ann(".sheet")).to_have_count(0)

    def _lobby_sheets(self, ann, bob):
        self._look("guest-lobby", bob)
        ann.press(ann(".seats .round").first)
        self.sheet(ann, "seat")
        ann.press(ann(".seats .round").nth(1))
        ann.press(ann(".sheet .toggle").nth(1))
        ann(".sheet input").fill("20")
        self.press(ann, "give")
        expect(bob(".seats .terms").first).to_contain_text("20")
        self._look("terms", bob)
        self.sheet(ann, "invite", "invite")
        self.sheet(ann, "settings", "menu", "settings")
        self.press(bob, "menu")
        bob.press(bob(".sheet .list button").last)
        self.sheet(bob, "leave")

    def _at_the_table(self, party, ann, bob):
        self.sheet(ann, "menu", "menu")
        ann.page.keyboard.press("?")
        self.sheet(ann, "keys")
        self.sheet(ann, "describe", "menu", "describe", shows=".sheet p:not(.dim)")
        self.sheet(ann, "rows", "menu", "describe", "allRows", shows=".sheet [role=status] p")
        self.press(ann, "menu", "parting")
        self._look("parting", ann)
        ann.press(ann(".sheet .list button").nth(2))
        self.sheet(ann, "hand-over", shows=".sheet input")
        self.press(bob, "chat", "wellPlayed", "close")
        expect(ann(".toast")).to_be_visible()
        self._look("toast", ann)
        self.sheet(ann, "chat", "newChat", "oops", shows=".chat .own")
        self.press(bob, "menu")
        bob.press(bob(".sheet .list button").first)
        expect(ann(".note.ask button").first).to_be_visible()
        self._look("question", ann)
        ann.press(ann(".note.ask button").last)
        late = self.open(party.url)
        expect(late(".claims button")).to_have_count(3)  # two seats, and the queue
        self._look("watching", late)
        late.page.context.close()

    def _partings(self, party, ann, bob, tv):
        second = self._chromium.open_tab(bob.page.context, party.url)
        bob.until("elsewhere")
        self._look("elsewhere", bob)
        second.page.close()
        party.close()
        expect(ann(".note")).to_be_visible()
        self._look("over-and-gone", ann)
        tv.page.goto(party.url + "tv")  # from the cache
        tv.until("reconnecting")
        self._look("no-computer", tv)
