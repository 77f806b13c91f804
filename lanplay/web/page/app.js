// The page's root. It chooses the screen for each frame, and keeps what only this browser knows.

import { button, classes, focusOn, heading, iconButton, offered, say, speak } from "./kit.js";
import { Link } from "./link.js";
import { door, joining, lobby } from "./lobby.js";
import { changeSettings, settings } from "./memory.js";
import { Teller } from "./news.js";
import { Play } from "./play.js";
import { scoreboard } from "./score.js";
import { Sheet, review, sheetContent } from "./sheets.js";
import { h, render } from "./vendor/preact.module.js";

/** @import { ComponentChildren as Children } from "preact" */
/** @import { ActionId, Command, Frame, Lexicon, PageView, Settings, SheetName } from "./types" */

const HINT_TIME = 6000;
/** A tap or a key that has waited this long for the computer is no longer meant. */
const STALE = 2000;
const DARK = matchMedia("(prefers-color-scheme: dark)");
const STILL = matchMedia("(prefers-reduced-motion: reduce)");

export class App {
  constructor() {
    this.link = new Link((frame) => this.changed(frame));
    this.teller = new Teller(() => this.draw());
    /** @type {SheetName | null} */
    this.sheet = null;
    /** Whose seat the sheet is about. */
    this.subject = "";
    /** Whether this player's turn began behind the sheet. */
    this.missed = false;
    /** The reasons for the move that a hint has staged. */
    this.hint = "";
    /** The timer that gives up on a hint, or 0. */
    this.hinting = 0;
    this.failure = "";
    this.chatRead = 0;
    /** What was last seen, so that each change is acted on once. */
    this.seen = { screen: "", table: "", turn: "", called: "", calls: "", question: "", state: "" };
    /** @type {{ action: () => unknown, turn: string, at: number }[]} */
    this.waiting = [];
  }

  start() {
    document.body.textContent = "";
    for (const query of [DARK, STILL]) query.addListener(() => this.dress());
    this.dress();
    this.link.start();
  }

  /** Only for screens that have one. */
  get frame() {
    return /** @type {Frame} */ (this.link.frame);
  }

  get lexicon() {
    return /** @type {Lexicon} */ (this.link.lexicon);
  }

  get live() {
    return this.link.status === "live";
  }

  get views() {
    return this.link.frame && this.link.status !== "elsewhere" ? this.link.frame.views : [];
  }

  get pages() {
    return this.views.filter((view) => view.type === "GameView" || view.type === "LobbyView");
  }

  get table() {
    return this.score ? undefined : this.pages.shift();
  }

  /** The score sheet that is open in place of a table. */
  get score() {
    return this.views.find((view) => view.type === "SheetView");
  }

  /** The table's page, or the lesson or replay that lies over it. */
  get shown() {
    return this.pages.pop();
  }

  /** A page of the computer's that is shown as a sheet. */
  get review() {
    const top = this.views[this.views.length - 1];
    return top && (top.type === "ReviewView" || top.type === "RatingsView") ? top : undefined;
  }

  /** The number of the last message. */
  get chatSaid() {
    const { table } = this;
    return table && table.chat.length ? table.chat[table.chat.length - 1].number : 0;
  }

  get covered() {
    return Boolean(this.sheet || this.review);
  }

  get state() {
    const { status, frame, moved } = this.link;
    if (status === "elsewhere" || !frame) return status;
    // A computer may well exit once its game is over.
    if (status === "reconnecting" && frame.state !== "over") return status;
    return frame.state === "your-turn" && moved && !this.score ? "waiting" : frame.state;
  }

  /** @param {string} game */
  entry(game) {
    return this.lexicon.games.find((one) => one.name === game);
  }

  /** What each piece is called. @param {string} game */
  names(game) {
    const entry = this.entry(game);
    return entry ? entry.pieces : {};
  }

  /** @param {ActionId} action */
  act(action, target = "", text = "") {
    this.link.send({ type: "Act", action, target, text });
  }

  /** From a sheet, which then closes. @param {ActionId} action */
  choose(action, target = "", text = "") {
    this.open(null);
    this.act(action, target, text);
  }

  /** That action under its own label, if it can be done now. @param {ActionId} id @param {PageView} [view] */
  offer(id, view = this.table, look = "") {
    const action = view && offered(view, id);
    return action && button(action.label, () => this.choose(id), { class: look, disabled: !this.live });
  }

  /** For someone with no seat: a way into the queue, or out of it. */
  queueing() {
    const { you, bench, kept } = this.frame;
    if (you || kept || this.link.tv) return null;
    return bench ? this.offer("next-seat") : button(say("queue"), () => this.open("queue"), { class: "primary" });
  }

  /** @param {Command} command */
  edit(command) {
    this.dropHint();
    this.teller.cheer = this.teller.toast = null;
    this.link.send(command);
  }

  askHint() {
    this.dropHint();
    this.hinting = window.setTimeout(() => {
      this.dropHint();
      this.draw();
    }, HINT_TIME);
    this.act("hint");
  }

  /** Acts once the frame shows all that was asked before, and only within this turn. @param {() => unknown} action */
  settled(action) {
    this.waiting.push({ action, turn: this.seen.turn, at: Date.now() });
    this.catchUp();
  }

  /** @param {SheetName | null} sheet */
  open(sheet, subject = "") {
    [this.sheet, this.subject, this.missed] = [sheet, subject, false];
    this.draw();
  }

  /** @param {keyof Settings} key @param {string} value */
  set(key, value) {
    changeSettings({ [key]: value });
    if (key === "language" || key === "points" || key === "view") this.link.send({ type: "ChooseSetting", key, value });
    this.dress();
  }

  /** The buttons at the top of a table's screens. */
  corner() {
    const { table } = this;
    if (this.link.tv) return iconButton("sliders", say("settings"), () => this.open("settings"));
    const unread = this.chatSaid > this.chatRead;
    return [
      table && (offered(table, "chat") || table.chat.length > 0) &&
        iconButton("chat", say(unread ? "newChat" : "chat"), () => this.open("chat"),
          { class: classes("round", unread && "unread") }),
      iconButton("menu", say("menu"), () => this.open("menu")),
    ];
  }

  draw() {
    const { link, table, shown, state } = this;
    if (link.lexicon) speak(link.lexicon);
    if (table && (this.sheet === "chat" || this.chatSaid < this.chatRead)) this.chatRead = this.chatSaid;
    const chosen = this.sheet && sheetContent(this, this.sheet);
    if (!chosen) this.sheet = null;
    const [title, ...content] = chosen || (this.review && review(this, this.review)) || [""];
    const isInside = this.review && (this.review.type === "RatingsView" || this.review.shown);
    const close = () => (chosen ? this.open(null) : this.act("close", isInside ? "" : "all"));
    const notes = this.notes();
    document.documentElement.lang = link.language;
    const counted = table && table.type === "GameView" ? table : this.score;
    document.title = table && state === "your-turn" ? `● ${say("yourTurn")} · lanplay` : "lanplay";
    render(
      h("main", { "data-state": state, "data-turn": counted ? counted.turn - 1 : 0 },
        h("div", { class: "screen", inert: Boolean(title), "aria-hidden": Boolean(title) },
          this.screen(title ? null : notes)),
        title ? h(Sheet, { title, close, notes }, ...content) : null,
        this.teller.liveRegion(),
        (this.covered || !shown || shown.type !== "GameView") && this.teller.passing()),
      document.body);
    const screen = shown ? `${this.views.length} ${shown.type} ${state === "join"} ${state === "over"}` : state;
    if (this.hasChanged("screen", screen) && !title) focusOn("h1");
  }

  /** @private @param {keyof App["seen"]} what @param {string} now */
  hasChanged(what, now) {
    const before = this.seen[what];
    this.seen[what] = now;
    return now !== before;
  }

  /** @private */
  dropHint() {
    clearTimeout(this.hinting);
    [this.hint, this.hinting] = ["", 0];
  }

  /** @private */
  catchUp() {
    while (this.waiting.length && !this.link.busy && !this.hinting) {
      const [{ action, turn, at }] = this.waiting.splice(0, 1);
      if (turn === this.seen.turn && Date.now() - at < STALE) action();
    }
  }

  /** @private */
  dress() {
    const { theme, colourBlind, letters = colourBlind, still } = settings();
    const { tv } = this.link;
    document.documentElement.className = classes(
      tv && "tv",
      (theme === "dark" || (theme !== "light" && (tv || DARK.matches))) && "dark",
      colourBlind === "on" && "colour-blind",
      letters === "on" && "letters",
      (still ? still === "on" : STILL.matches) && "still");
    this.draw();
  }

  /** @private @param {Frame | null} frame */
  changed(frame) {
    if (frame) this.hear(frame);
    this.draw();
    if (frame) this.catchUp();
  }

  /** @private @param {Frame} frame */
  hear(frame) {
    const { table, shown, teller, link } = this;
    speak(this.lexicon);
    if (this.hasChanged("table", table ? `${table.type} ${table.id}` : this.score ? this.score.id : "")) {
      [this.sheet, this.missed] = [null, false];
    }
    const turn = shown && shown.type === "GameView" ? `${shown.kind} ${shown.id} ${shown.turn}` : "";
    if (this.hasChanged("turn", `${turn} ${frame.language}`)) this.dropHint();
    for (const { kind, text } of frame.news) {
      if (kind === "hint" || kind === "refusal") this.dropHint();
      if (kind === "hint") this.hint = text;
      if (kind === "failure") this.failure = text;
    }
    teller.hear(frame, this.sheet === "chat");
    if (table && table.type === "GameView") {
      if (this.state === "your-turn" && this.hasChanged("called", `${table.id} ${table.moment}`)) {
        this.missed = this.sheet !== null;
        teller.callTurn(table === shown ? frame.spoken.briefing : []);
      }
      if (this.hasChanged("calls", `${table.id} ${table.calls}`) && table.asked) teller.ring();
      const asked = table.question ? table.question.text : "";
      if (this.hasChanged("question", asked) && asked) teller.aloud(asked);
    }
    if (this.hasChanged("state", frame.state) && frame.state === "knock" && link.tv) link.send({ type: "AskIn" });
  }

  /** What must show on whatever is on top. It takes room of its own, and covers nothing. @private */
  notes() {
    const { link, table, failure } = this;
    const note = (/** @type {string} */ kind, /** @type {Children} */ text, /** @type {Children[]} */ ...answers) =>
      h("div", { class: `note ${kind}` }, h("p", { role: kind === "ask" ? undefined : "status" }, text), answers);
    const dismiss = () => {
      this.failure = "";
      this.draw();
    };
    const back = () => (this.views.length > 1 ? this.choose("close", "all") : this.open(null));
    const game = table && table.type === "GameView" ? table : null;
    const [question, asking] = [table && table.question, link.frame && link.frame.asking];
    return h("div", { class: "notes" },
      link.status === "reconnecting" && (table || this.score) &&
        (this.state === "over" ? note("small", say("gone")) : note("bad", say("reconnecting"))),
      failure && note("bad", failure, !link.tv && button(say("ok"), dismiss)),
      link.stray > 0 && note("bad", say("stray", { number: link.stray }), button(say("ok"), () => link.dismissStray())),
      asking && note("", [say("asking"), h("b", { class: "number" }, asking)],
        !link.tv && button(say("neverMind"), () => link.send({ type: "Withdraw" }))),
      question && note("ask", question.text,
        question.yes && button(question.yes, () => this.act("yes", question.id), { class: "primary" }),
        question.no && button(question.no, () => this.act("no", question.id))),
      game && game === this.shown && !this.sheet &&
        [!question && game.banner, game.waiting, ...game.held_up].map((text) => text && note("small", text)),
      table && this.state === "your-turn" && (this.missed || this.views.length > 1) &&
        note("due", say("yourTurn"), button(say("backToGame"), back)),
      game && this.views.length > 1 && game.company.awaited && game.seats.some((seat) => seat.is_you && !seat.wish) &&
        note("due", game.company.awaited, button(say("backToGame"), back)));
  }

  /** @private @param {Children} notes */
  screen(notes) {
    const { link, shown, state } = this;
    const says = (/** @type {string} */ title, text = "", /** @type {Children} */ more = null) =>
      door(this, notes, heading(title || "…"), text && h("p", { class: "dim" }, text), more);
    if (state === "elsewhere") {
      return says(say("elsewhere"), "", button(say("playHere"), () => link.enter(), { class: "primary" }));
    }
    if (state === "knock") {
      return says(say("private"), say("privateText"),
        !this.frame.asking && button(say("askIn"), () => link.send({ type: "AskIn" }), { class: "primary" }));
    }
    if (state === "idle") return says(say("idle"), say("idleText"));
    if (!shown && this.score) return scoreboard(this, this.score, notes);
    if (!shown) return state === "reconnecting" ? says(say("reconnecting"), say("lostText")) : says(say("wait"));
    if (shown.type === "GameView") {
      return h(Play, { key: `${this.pages.length} ${shown.game} ${this.frame.table} ${link.language}`,
        app: this, view: shown, notes });
    }
    return ["join", "opening"].includes(this.frame.state) ? joining(this, shown, notes) : lobby(this, shown, notes);
  }
}

new App().start();
