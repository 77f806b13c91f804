// What opens over a screen: the menu and all that it leads to, and a game's review.

import {
  avatar, button, classes, company, focusOn, games, iconButton, offered, pieceImage, qrCode, say, textForm, toggle,
  turnRow, unseen,
} from "./kit.js";
import { changeSettings, settings } from "./memory.js";
import { aboutScore, picker } from "./score.js";
import { Component, h } from "./vendor/preact.module.js";
import { picture } from "./viewport.js";

/** @import { ComponentChildren as Children } from "preact" */
/** @import { App } from "./app.js" */
/** @import { Icon } from "./kit.js" */
/** @import { ActionId, GameView, LobbyView, ReviewView, Settings, SheetName, Word } from "./types" */
/** @import { MistakeView, PageView, RatingsView } from "./types" */
/** @typedef {{ title: string, close: () => void, notes: Children, children?: Children }} SheetProps */
/** @typedef {[title: string, ...content: Children[]] | null} Content */

/** Holds the focus while it is open, and then gives it back. @extends {Component<SheetProps>} */
export class Sheet extends Component {
  /** @param {SheetProps} props */
  constructor(props) {
    super(props);
    this.opener = /** @type {HTMLElement} */ (document.activeElement);
    this.onKey = (/** @type {KeyboardEvent} */ event) => this.press(event);
  }

  componentDidMount() {
    addEventListener("keydown", this.onKey, true);
    focusOn(".sheet h1");
  }

  /** @param {SheetProps} before */
  componentDidUpdate(before) {
    if (before.title !== this.props.title || document.activeElement === document.body) focusOn(".sheet h1");
  }

  componentWillUnmount() {
    removeEventListener("keydown", this.onKey, true);
    // The screen beneath is inert until this render is over.
    Promise.resolve().then(() => (document.contains(this.opener) ? this.opener.focus() : focusOn("h1")));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const stops = Array.from(document.querySelectorAll(".sheet button:enabled, .sheet input, .sheet [tabindex='0']"));
    const at = stops.indexOf(/** @type {Element} */ (document.activeElement));
    const isAtEnd = event.shiftKey ? at < 1 : at === stops.length - 1;
    const otherEnd = /** @type {HTMLElement} */ (stops[event.shiftKey ? stops.length - 1 : 0]);
    if (event.key === "Escape") this.props.close();
    else if (event.key === "Tab" && isAtEnd) otherEnd.focus();
    else return;
    event.preventDefault();
  }

  render() {
    const { title, close, notes, children } = this.props;
    return h("div", { class: "veil", onClick: (event) => event.target === event.currentTarget && close() },
      h("div", { class: "sheet", role: "dialog", "aria-modal": true, "aria-label": title },
        h("div", { class: "top" }, h("h1", { tabIndex: -1 }, title), iconButton("close", say("close"), close)),
        notes,
        h("div", { key: title, class: "body", tabIndex: 0 }, children)));
  }
}

/** @param {string[]} lines */
const paragraphs = (lines) => lines.map((line) => h("p", null, line));

/** @param {App} app @param {GameView | LobbyView} view @returns {Content} */
function menu(app, view) {
  const sheet = (/** @type {SheetName & Word} */ name, /** @type {Icon} */ icon) =>
    button(say(name), () => app.open(name), { icon, class: name === "keys" ? name : "" });
  const action = (/** @type {ActionId} */ id, /** @type {Icon} */ icon, label = "") => {
    const offer = offered(view, id);
    const target = id === "stand-in" && view.type === "GameView" ? String(view.moment) : "";
    return offer &&
      button(label || offer.label, () => (offer.warning ? app.open("leave") : app.choose(id, target)), { icon });
  };
  return [say("menu"), view.type === "GameView" && paragraphs(view.terms), h("div", { class: "list" },
    action("next-seat", "clock"),
    !app.frame.bench && app.queueing() && sheet("watchAs", "eye"),
    action("sit-out", "eye"),
    action("take-back", "undo"),
    action("stand-in", "bot"),
    action("join-line", "trade"),
    view.type === "GameView" && [sheet("moves", "list"), sheet("unseen", "bag")],
    action("look-back", "clock", say("lookBack")),
    action("ratings", "chart"),
    sheet("rules", "book"),
    action("learn", "learn", say("learn")),
    sheet("invite", "code"),
    sheet("settings", "sliders"),
    view.type === "GameView" && [sheet("describe", "eye"), sheet("keys", "right")],
    view.type === "GameView" && view.kind === "game" && view.seat_prompt && sheet("parting", "last"),
    (app.frame.you || app.frame.bench) && action("leave", "leave")),
    company(view.company)];
}

/** @param {App} app @returns {Content} */
function preferences(app) {
  const now = settings();
  const choice = (/** @type {"language" | "theme"} */ key, /** @type {[string, string][]} */ values) => [
    h("h2", null, say(key)),
    h("div", { class: `choice ${key}`, role: "group", "aria-label": say(key) },
      [["auto", say("auto")], ...values].map(([value, label]) =>
      button(label, () => app.set(key, value), { "aria-pressed": (now[key] || "auto") === value }))),
  ];
  /** @param {keyof Settings & Word} key @param {boolean} on */
  const flag = (key, on, text = "", label = say(key)) => toggle(label, text, on, () => app.set(key, on ? "off" : "on"));
  const look = document.documentElement.classList;
  return [say("settings"),
    choice("language", Object.entries(app.lexicon.languages)),
    choice("theme", [["light", say("light")], ["dark", say("dark")]]),
    flag("colourBlind", look.contains("colour-blind")),
    flag("letters", look.contains("letters"), say("lettersText")),
    !app.link.tv && flag("points", now.points !== "off", say("pointsText"), say("showPoints")),
    toggle(say("simple"), say("simpleText"), now.view === "simple", () =>
      app.set("view", now.view === "simple" ? "full" : "simple")),
    flag("sound", now.sound !== "off"),
    !app.link.tv && "vibrate" in navigator && flag("buzz", now.buzz !== "off", say("buzzText")),
    flag("still", look.contains("still"))];
}

/** @param {App} app @param {GameView | LobbyView} view @returns {Content} */
function rules(app, view) {
  const entry = app.entry(view.game);
  return [say("rules"),
    h("div", { class: "primer", "aria-hidden": true }, games[view.game].primer.map(({ board, points }) =>
      h("div", null, picture(view.game, board), h("b", null, `+${points}`)))),
    paragraphs(entry ? entry.rules : []),
    offered(view, "learn") && button(say("learn"), () => app.choose("learn"), { class: "primary", icon: "learn" })];
}

/** @param {Element | null} line */
function reveal(line) {
  if (line) line.scrollIntoView({ block: "nearest" });
}

/** @param {App} app @returns {Content} */
function chat(app) {
  const table = app.table;
  if (!table) return null;
  const send = (/** @type {string} */ text) => app.act("chat", "", text);
  /** @type {Word[]} */
  const ready = ["wellPlayed", "oops", "oneMoment", "goodGame"];
  return [say("chat"),
    h("ol", { class: "chat", tabIndex: 0, "aria-label": say("chat") }, table.chat.map(({ name, text, watching }, at) =>
      h("li", { class: classes(name === app.frame.you && "own"), ref: at === table.chat.length - 1 ? reveal : null },
        h("b", null, watching ? say("watcher", { name }) : name), " ", h("span", { dir: "auto" }, text)))),
    offered(table, "chat") && [
      h("div", { class: "ready" }, ready.map((word) => button(say(word), () => send(say(word))))),
      textForm({ "aria-label": say("message"), placeholder: say("message"), maxLength: 200, enterkeyhint: "send" },
        h("button", { class: "primary" }, say("send")),
        (text, box) => {
          send(text);
          box.value = "";
        }),
    ]];
}

/** @param {App} app @param {LobbyView} view @returns {Content} */
function seat(app, view) {
  const at = view.seats.findIndex((one) => one.name === app.subject);
  if (at < 0) return null;
  const [{ name, is_you, bot, head_start, help }, number] = [view.seats[at], String(at + 1)];
  const headStart = view.actions.find((one) => one.id === "head-start");
  const change = offered(view, "change-bot");
  const move = (/** @type {Word & Icon} */ way, /** @type {number} */ to) =>
    to > 0 && to <= view.seats.length &&
      button(say(way), () => app.choose("move-seat", number, String(to)), { icon: way });
  return [name,
    is_you && textForm({ "aria-label": say("yourName"), defaultValue: name, maxLength: 100 },
      h("button", { class: "primary" }, say("rename")),
      (text) => {
        changeSettings({ name: text });
        app.choose("name", number, text);
      }),
    view.hosting && headStart && [
      h("h2", null, say("headStart")),
      headStart.refused ? h("p", null, headStart.refused) : textForm(
        { "aria-label": say("headStart"), defaultValue: String(head_start || ""), inputMode: "numeric" },
        h("button", null, say("give")),
        (text) => app.choose("head-start", number, text || "0")),
    ],
    help.map(({ id, label, text, on, refused }) =>
      toggle(label, refused || text, on, () => app.act("seat-help", number, `${id} ${on ? "off" : "on"}`))),
    view.hosting && h("div", { class: "list" },
      bot && change && button(change.label, () => app.open("bots", number), { icon: "bot" }),
      move("up", at),
      move("down", at + 2),
      !is_you && button(say("free"), () => app.choose("free", number), { icon: "close" }))];
}

/** Its subject is the seat of a bot to replace, if any. @param {App} app @param {PageView} view @returns {Content} */
function bots(app, view) {
  const change = app.subject ? offered(view, "change-bot") : null;
  const choose = (/** @type {string} */ bot) => () => app.choose(change ? change.id : "bot", bot, app.subject);
  return [(change && change.label) || say("addBot"),
    h("div", { class: "list" }, app.lexicon.bots.map(({ name, text }) => button(text, choose(name), { icon: "bot" }))),
    h("p", null, say("aLevel")),
    h("div", { class: "levels" }, app.lexicon.levels.map(({ name, level, text }) =>
      button(level, choose(name), { "aria-label": text })))];
}

/** Its subject is an action that needs a name. @param {App} app @param {GameView} view @returns {Content} */
function parting(app, { kind, actions, seat_prompt }) {
  if (kind !== "game" || !seat_prompt) return null;
  const ways = actions.filter(({ id }) => ["finish", "resign", "hand-over", "take-seat"].includes(id));
  const chosen = ways.find(({ id }) => id === app.subject);
  if (chosen) {
    const give = (/** @type {string} */ name) => app.choose(chosen.id, "", name);
    return [chosen.label || "", h("p", null, seat_prompt.text),
      h("div", { class: "list" }, seat_prompt.waiting.map((name) => button(name, () => give(name), { icon: "eye" }))),
      chosen.id === "hand-over" &&
        textForm({ "aria-label": say("theirName"), placeholder: say("theirName"), maxLength: 100 },
          h("button", { class: "primary" }, say("ok")), give)];
  }
  return [say("parting"),
    h("div", { class: "list" }, ways.map(({ id, label, refused }) =>
      button(label, () => (seat_prompt.needed_by.includes(id) ? app.open("parting", id) : app.choose(id)),
        { disabled: Boolean(refused) }))),
    Array.from(new Set(ways.map(({ refused }) => refused)), (reason) => reason && h("p", { class: "dim" }, reason))];
}

/** Asks a latecomer's name. @param {App} app @param {"watchAs" | "queue"} purpose @returns {Content} */
function watchAs(app, purpose) {
  const watch = (/** @type {string} */ name) => {
    changeSettings({ name });
    app.open(null);
    app.link.send({ type: "WatchAs", name, place: purpose === "queue" ? 0 : null });
  };
  return [say(purpose),
    textForm({ "aria-label": say("yourName"), placeholder: say("yourName"), defaultValue: settings().name },
      h("button", { class: "primary" }, say("ok")), watch)];
}

/**
 * Asks the computer afresh as the board changes.
 * @extends {Component<{ app: App }, { lines?: string[], rows?: string[] }>}
 */
class Description extends Component {
  componentDidMount() {
    const topics = ["where", "board", "lines", "hand", "score"];
    Promise.all(topics.map((topic) => this.props.app.link.describe(topic)))
      .then((told) => this.setState({ lines: told.reduce((all, lines) => all.concat(lines)) }));
  }

  render() {
    const { lines = [], rows } = this.state;
    const ask = () => this.props.app.link.describe("rows").then((told) => this.setState({ rows: told }));
    return [paragraphs(lines), button(say("allRows"), ask), h("div", { role: "status" }, paragraphs(rows || []))];
  }
}

/** @type {[string, Word][]} */
const KEYS = [
  ["1 – 6", "keyPick"], ["← →", "keyStep"], ["↵", "keyEnter"], ["⌫", "undo"], ["T", "trade"], ["H", "hint"],
  ["+ − F", "keyZoom"], ["U", "unseen"], ["L", "moves"], ["D", "describe"], ["C", "chat"], ["M", "menu"],
];

/** @param {App} app @param {GameView} view @param {SheetName} name @returns {Content} */
function aboutGame(app, view, name) {
  const [names, entry] = [app.names(view.game), app.entry(view.game)];
  switch (name) {
    case "moves":
      return [say(name), h("p", null, view.latest[0] || say("noMoves")),
        h("ol", { class: "moves" }, view.recent.map((row) => h("li", null, turnRow(row, view, names))))];
    case "unseen":
      return [say(name), view.knows_the_board && h("p", { class: "dim" }, say("bag", { count: view.bag })),
        view.no_unseen && h("p", null, view.no_unseen),
        h("ul", { class: "counts" }, view.unseen.map(([piece, count]) =>
          h("li", { class: classes(!count && "none") }, pieceImage(view.game, piece, names[piece]),
            h("b", null, count))))];
    case "parting":
      return parting(app, view);
    case "describe":
      return [say(name), h(Description, { key: view.turn, app }), h("p", { class: "dim" }, entry && entry.layout)];
    case "keys":
      return [say(name), h("dl", null, KEYS.map(([keys, word]) => [h("dt", null, keys), h("dd", null, say(word))]))];
    default:
      return null;
  }
}

/** Null if that sheet has nothing to show any more. @param {App} app @param {SheetName} name @returns {Content} */
export function sheetContent(app, name) {
  if (name === "settings") return preferences(app);
  const view = app.shown;
  if (name === "invite") return view || app.score ? invitation(app) : null;
  if (!view) return app.score ? aboutScore(app, app.score, name) : null;
  if (app.score && view.type === "GameView") return name === "pick" ? picker(app, view) : aboutGame(app, view, name);
  const leave = offered(view, "leave");
  switch (name) {
    case "menu":
      return menu(app, view);
    case "watchAs":
    case "queue":
      return watchAs(app, name);
    case "rules":
      return rules(app, view);
    case "chat":
      return chat(app);
    case "leave":
      return leave ? [say("sure"), h("p", null, leave.warning), h("div", { class: "pairs" },
        button(say("stay"), () => app.open(null)),
        button(leave.label, () => app.choose("leave"), { class: "primary" }))] : null;
    case "bots":
      return bots(app, view);
    default:
      return view.type === "GameView" ? aboutGame(app, view, name) : name === "seat" ? seat(app, view) : null;
  }
}

/** One line for each seat. @param {string} title @param {number[][]} series @param {number} step */
function chart(title, series, step, unit = "") {
  const turns = Math.max(series[0].length - 1, 1);
  const x = (/** @type {number} */ turn) => 36 + (274 * turn) / turns;
  const y = (/** @type {number} */ value) => 130 - (30 * value) / step;
  return [h("h2", null, title), h("svg", { class: "chart", viewBox: "0 0 320 150", "aria-hidden": true },
    [0, 1, 2, 3, 4].map((line) => [
      h("path", { class: "rule", d: `M36 ${y(line * step)}H310` }),
      h("text", { x: 32, y: y(line * step) + 4 }, line * step + unit),
    ]),
    h("text", { x: 310, y: 146 }, say("moveNumber", { number: turns })),
    series.map((values, at) => h("g", { class: `seat-${at % 6}` },
      h("polyline", { points: values.map((value, turn) => `${x(turn)},${y(value)}`).join(" ") }),
      h("circle", { cx: 310, cy: y(values[turns]), r: 4 }))))];
}

const chartKey = () => h("svg", { class: "chart key", viewBox: "0 0 40 8" }, h("polyline", { points: "2,4 38,4" }));

/** @param {App} app @param {ReviewView} view @param {MistakeView} shown @returns {Content} */
function mistake(app, view, { game, at, of, cost, hand, moves, why }) {
  return [say("mistakeOf", { at, of }), h("p", null, h("b", null, cost)),
    hand.length > 0 && h("p", { class: "in-hand" }, say("inHand"),
      hand.map((piece) => pieceImage(game, piece, app.names(game)[piece]))),
    h("div", { class: "pairs compared" }, moves.map(({ title, close_up, told }) =>
      h("div", null, h("h2", { class: "name" }, title), picture(game, close_up), h("p", null, told)))),
    h("p", { class: "note task good" }, why),
    app.offer("try", view, "primary"),
    h("div", { class: "pairs" }, /** @type {const} */ (["previous", "next"]).map((way) =>
      button(say(way), () => app.act("mistake", way))))];
}

/** @param {App} app @param {ReviewView | RatingsView} view @returns {Content} */
export function review(app, view) {
  if (view.type === "RatingsView") {
    return [say("ratings"),
      view.rows.length > 0 && h("table", { class: "ratings" },
        h("tr", null, view.headings.map((text) => h("th", null, text))),
        view.rows.map(({ name, title, rating, games: count }) =>
          h("tr", null, [name, title, rating, count].map((cell) => h("td", null, cell))))),
      h("p", { class: "dim", role: "status" }, view.note || say("wait"))];
  }
  if (view.shown) return mistake(app, view, view.shown);
  const [chances, scores] = [view.players.map((one) => one.chances), view.players.map((one) => one.scores)];
  const most = Math.max(1, ...scores.map((each) => Math.max(...each)));
  const [points, isCoached] = [scores.length > 0 && chart(say("scoreChart"), scores, 5 * Math.ceil(most / 20)),
    chances.some((each) => each.length)];
  const reports = view.players.map((player, at) => h("section", { class: `report seat-${at % 6}` },
    h("h2", null, avatar(player, at), h("span", null, player.title)),
    h("div", { class: "list" }, player.comments.map(({ text, shown_by }) => (shown_by
      ? button(text, () => app.link.send(shown_by), { icon: "eye", class: shown_by.action })
      : h("p", null, text))))));
  return [say("review"),
    !view.ready && [h("p", { role: "status" }, say("reviewing")),
      h("progress", { max: 100, value: view.percent, "aria-label": say("reviewing") })],
    view.summary.length > 0 && h("p", { class: "note", role: "status" }, view.summary.join(" ")),
    isCoached ? chart(say("chances"), chances, 25, "%") : points,
    h("p", { class: "legend", "aria-hidden": true },
      view.players.map(({ name }, at) => h("span", { class: `name seat-${at % 6}` }, chartKey(), name))),
    unseen(view.story.join(" ")),
    reports.splice(Math.max(view.players.findIndex(({ name }) => name === app.frame.you), 0), 1), // one's own first
    reports,
    app.offer("puzzles", view, "primary"),
    isCoached && points,
    view.note && h("p", { class: "dim" }, view.note)];
}

/** @param {App} app @returns {Content} */
function invitation({ frame: { invite } }) {
  return invite &&
    [say("invite"), qrCode(invite), h("p", { class: "dim" }, say("onTv", { address: `${location.host}/tv` }))];
}
