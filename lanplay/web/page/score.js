// The score keeper: its keypad, its totals, its menu, and the picker for copying a wooden set's turn.

import {
  button, classes, focusOn, heading, icon as symbol, iconButton, offered, pieceImage, qrCode, say, turnRow, unseen,
} from "./kit.js";
import { Component, h } from "./vendor/preact.module.js";

/** @import { ComponentChildren as Children } from "preact" */
/** @import { App } from "./app.js" */
/** @import { Icon } from "./kit.js" */
/** @import { Content } from "./sheets.js" */
/** @import { ActionId, Command, GameView, SheetName, SheetRow, SheetView } from "./types" */
/** @typedef {{ app: App, view: SheetView, row?: SheetRow }} KeypadProps */

const OWN = -1;

/** For the turn that is due or, with a row, in place of that one. @extends {Component<KeypadProps>} */
class Keypad extends Component {
  /** @param {KeypadProps} props */
  constructor(props) {
    super(props);
    /** By a rival's seat, or `OWN`. @type {Record<number, string>} */
    this.typed = {};
    this.field = OWN;
    this.out = false;
    /** The turn that was due when the typing began, which another keypad may have entered since. */
    this.turn = 0;
    this.onKey = (/** @type {KeyboardEvent} */ event) => this.press(event);
  }

  componentDidMount() {
    addEventListener("keydown", this.onKey);
  }

  componentWillUnmount() {
    removeEventListener("keydown", this.onKey);
  }

  get isBegun() {
    return Object.values(this.typed).some(Boolean);
  }

  get isSettled() {
    const { app, view } = this.props;
    return app.live && !app.link.busy && !view.sent;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey || (this.props.app.covered && !this.props.row)) return;
    if (key === "Enter" && !(/** @type {Element} */ (target).closest("button"))) this.submit();
    if (!/^([\d+]|Backspace)$/.test(key)) return;
    this.type(key);
    focusOn(this.props.row ? ".sheet h1" : "h1"); // so that Enter enters
  }

  /** @param {string} key */
  type(key) {
    const old = this.typed[this.field] || "";
    const text = key === "Backspace" ? old.slice(0, -1) : (old + key).replace(/\b0(?=\d)/, "");
    if ((this.field === OWN ? /^(\d{1,3}\+){0,11}\d{0,3}$/ : /^\d{0,3}$/).test(text)) this.typed[this.field] = text;
    this.forceUpdate();
  }

  submit() {
    const { typed, turn, props: { app, view, row } } = this;
    if (!this.isBegun || !this.isSettled) return;
    const shares = view.seats.map(({ name }, at) => (typed[at] ? `, "${name.replace(/"/g, '""')}"=${typed[at]}` : ""));
    const text = (typed[OWN] || "0").replace(/\+$/, "") + (this.out ? " out" : "") + shares.join("");
    [this.typed, this.field, this.out] = [{}, OWN, false];
    if (row) app.choose("correct", String(row.number), text);
    else app.edit({ type: "TypeMove", turn: turn || view.turn, text });
  }

  render() {
    const { typed, props: { view, row } } = this;
    const mover = row ? row.turn.seat : view.mover;
    this.turn = this.isBegun ? this.turn || (this.isSettled ? view.turn : 0) : 0;
    if (this.field === mover) this.field = OWN;
    const key = (/** @type {string} */ label) => button(label, () => this.type(label));
    const change = (/** @type {Partial<Keypad>} */ to) => () => Object.assign(this, to).forceUpdate();
    return h("div", { class: "keypad" },
      view.scores_for_others
        ? h("div", { class: "choice" }, view.seats.map(({ name }, at) => {
          const field = at === mover ? OWN : at;
          return button([h("small", { class: "name" }, name), " ", typed[field] || "–"], change({ field }),
            { "aria-pressed": field === this.field });
        }))
        : h("output", null, typed[OWN], this.out && ` ${say("out")}`),
      [..."123"].map(key),
      iconButton("erase", say("erase"), () => this.type("Backspace"), { class: "" }),
      [..."456+789"].map(key),
      view.can_go_out
        ? button(say("out"), change({ out: !this.out }), { class: "word", "aria-pressed": this.out })
        : h("i", null),
      h("i", null),
      key("0"),
      button(say("enter"), () => this.submit(),
        { id: row ? "correct" : "submit", class: "primary word", disabled: !this.isBegun || !this.isSettled }));
  }
}

/** @param {App} app @param {SheetView} view @param {SheetRow} row */
function scoreRow(app, view, { number, doubtful, turn }) {
  const isShared = turn.gains.some((gain, at) => gain > 0 && at !== turn.seat);
  return [h("span", { class: "dim" }, number, doubtful ? "?" : "."), " ",
    turnRow(isShared ? { ...turn, terms: [] } : turn, view, app.names(view.game))];
}

/** @param {App} app @param {SheetView} view @param {SheetName} name @returns {Content} */
export function aboutScore(app, view, name) {
  const [end, first, lay] = [offered(view, "end"), offered(view, "first"), offered(view, "lay")];
  const row = view.rows[Number(app.subject) - 1];
  /** @param {string | null} label @param {SheetName} sheet @param {Icon} icon */
  const opens = (label, sheet, icon) => button(label, () => app.open(sheet, String(view.moment)), { icon });
  switch (name) {
    case "menu":
      return [say(name), h("div", { class: "list" },
        first && opens(first.label, "first", "first"),
        lay && button(lay.label, () => app.choose("lay"), { id: "lay", icon: "plus" }),
        opens(say("turns"), "turns", "list"),
        view.rows.some(({ turn }) => turn.pieces.length) &&
          button(say("lookBack"), () => app.choose("look-back"), { icon: "clock" }),
        end && opens(end.label, "end", "crown"),
        opens(say("invite"), "invite", "code"),
        opens(say("settings"), "settings", "sliders"))];
    case "first":
      return first ? [first.label || "", h("div", { class: "list" }, view.seats.map((one) =>
        button(one.name, () => app.choose("first", "", one.name))))] : null;
    case "turns":
      return [say(name), h("p", { class: "dim" }, say(view.rows.length ? "tapToCorrect" : "noMoves")),
        h("ol", { class: "entered" }, [...view.rows].reverse().map((one) =>
          h("li", null, button(scoreRow(app, view, one), () => app.open("correct", String(one.number))))))];
    case "correct":
      return row ? [say("turnBy", { number: row.number, name: view.seats[row.turn.seat].name }),
        h("div", { class: "entered" }, h("p", null, scoreRow(app, view, row))), h(Keypad, { app, view, row })] : null;
    case "end":
      return end ? [end.label || "", h("p", null, say("stopText")), h("div", { class: "pairs" },
        button(say("neverMind"), () => app.open(null)),
        button(end.label, () => app.choose("end", app.subject), { id: "end", class: "primary" }))] : null;
    default:
      return null;
  }
}

/** @param {SheetView} view */
const evening = (view) =>
  h("table", null,
    h("thead", null, h("tr", null, [say("tonight"), say("wins"), say("points")].map((text) => h("th", null, text)))),
    h("tbody", null, view.evening.map(({ name, wins, points }) =>
      h("tr", null, h("th", { scope: "row", class: "name" }, name), h("td", null, wins), h("td", null, points)))));

/** A keypad or, on the TV, the totals alone. @param {App} app @param {SheetView} view @param {Children} notes */
export function scoreboard(app, view, notes) {
  const { seats, rows, result } = view;
  const [{ tv }, { invite }, undo] = [app.link, app.frame, offered(view, "take-back")];
  const [last, disabled] = [rows[rows.length - 1], !app.live || app.link.busy || view.sent];
  const playable = app.lexicon.games.filter((one) => one.name === view.game || one.seats.includes(seats.length));
  /** The second tap of two was meant for what was there before. @param {ActionId} id @param {string} target */
  const once = (id, target) => (/** @type {MouseEvent} */ event) => event.detail > 1 || app.act(id, target);
  const won = (/** @type {number} */ at) => result && result.rows.some((one) => one.seat === at && one.place === 1);
  return h("div", { key: view.id, class: classes("score", result && "counted") },
    h("header", { class: "top" },
      heading(result ? result.verdict : say("turnOf", { name: seats[view.mover].name })), app.corner()),
    notes,
    h("ol", { class: `totals for-${seats.length}`, "aria-label": say("scores") }, seats.map((one, at) =>
      h("li", { class: classes(`seat-${at % 6}`, (one.on_turn || won(at)) && "ahead"), "aria-current": one.on_turn },
        h("span", { class: "name" }, won(at) && [symbol("crown"), unseen("1. ")], one.name), " ",
        h("b", null, one.score)))),
    !tv && h("div", { class: "entered latest" },
      button(last ? scoreRow(app, view, last) : say("noMoves"), () => app.open("turns")),
      button(null, once("take-back", String(view.moment)),
        { id: "undo", icon: "undo", "aria-label": (undo && undo.label) || say("undo"), disabled: disabled || !undo })),
    result
      ? h("div", { class: "beside" }, h("p", { class: "dim" }, result.reason), evening(view),
        !tv && h("div", { class: "pairs" }, playable.map(({ name, title }) =>
          button(name === view.game ? say("again") : say("playGame", { game: title }), once("rematch", name),
            { disabled, class: name === view.game ? "primary" : "" }))))
      : tv
        ? h("ol", { class: "entered beside" }, rows.slice(-6).reverse().map((one) =>
          h("li", null, h("p", null, scoreRow(app, view, one)))))
        : h(Keypad, { app, view }),
    tv && invite && qrCode(invite));
}

/** Each of a free draft's modes but the first is a whole move. @param {string} mode */
const wholeMove = (mode) => (mode === "pass" ? say("pass") : say("trade") + mode.replace(/^\w+/, ""));

/** Every piece that is left, and the trades. @param {App} app @param {GameView} view @returns {Content} */
export function picker(app, { game, draft }) {
  const choose = (/** @type {Command} */ command) => () => {
    app.open(null);
    app.edit(command);
  };
  return draft && [say("keyPick"),
    h("div", { class: "picker" }, draft.pieces.map(({ id, piece, state }) =>
      button(pieceImage(game, piece, app.names(game)[piece]), choose({ type: "Pick", piece: id }),
        { disabled: state !== "free" }))),
    h("div", { class: "pairs" }, draft.modes.slice(1).map((mode) =>
      button(wholeMove(mode), choose({ type: "SetMode", mode }))))];
}

/** In place of a hand, when a turn is copied from a wooden set. @param {App} app @param {GameView} view */
export function pickerButton(app, { game, draft }) {
  const held = draft && draft.pieces.find((one) => one.state === "held");
  return h("div", { class: "picked" },
    held && pieceImage(game, held.piece, app.names(game)[held.piece]),
    draft && draft.mode !== "lay" && h("b", null, wholeMove(draft.mode)),
    button(say("keyPick"), () => app.open("pick"), { id: "pick", icon: "plus" }));
}
