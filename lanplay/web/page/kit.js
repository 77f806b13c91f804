// What every screen is made of: words, icons, buttons, and the games' own drawings.

import { h } from "./vendor/preact.module.js";

/** @import { ComponentChildren as Children, JSX } from "preact" */
/** @import { ActionId, CompanyView, GameArt, Invite, Lexicon, PageView, SeatRow, TurnRow, Word } from "./types" */

/** Each game's module signs itself up here, under the game's name. @type {Record<string, GameArt>} */
export const games = {};

/** @type {Partial<Lexicon["words"]>} */
let words = {};
/** @type {Lexicon["letters"]} */
let letters = {};

/** @param {Lexicon} lexicon */
export function speak(lexicon) {
  ({ words, letters } = lexicon);
}

/** @param {string} colour */
export const letterOf = (colour) => (letters[colour] || "").toUpperCase();

/** @param {Word} word @param {Record<string, string | number>} values */
export const say = (word, values = {}) =>
  (words[word] || "").replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** @param {...unknown} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** That action, if it can be done now. @param {PageView} view @param {ActionId} id */
export const offered = (view, id) => view.actions.find((one) => one.id === id && !one.refused);

/** @param {string} selector @param {ParentNode} within @returns {HTMLElement | null} */
export const find = (selector, within = document) => within.querySelector(selector);

/** Whether something was there to take the focus. @param {string} selector */
export function focusOn(selector) {
  const element = find(selector);
  if (element) element.focus();
  return Boolean(element);
}

const ICONS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  chat: "M7 4h10q4 0 4 4v5q0 4-4 4h-5l-5 4v-4q-4 0-4-4V8q0-4 4-4",
  bag: "M9 8L7 3l5 1 5-1-2 5zC1 13 1 21 8 21h8c7 0 7-8-1-13M12 8l-2 4",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  undo: "M8 4L4 9l4 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  trade: "M4 8h15l-4-4M20 16H5l4 4",
  tick: "M5 13l5 5 9-11",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  first: "M18 5l-7 7 7 7M6 5v14",
  last: "M6 5l7 7-7 7M18 5v14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  plus: "M12 5v14M5 12h14",
  pen: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  bot: "M7 8h10q3 0 3 3v6q0 3-3 3H7q-3 0-3-3v-6q0-3 3-3M12 8V4M9 13v2M15 13v2",
  book: "M12 6Q8 3 3 5v14q5-2 9 1 4-3 9-1V5q-5-2-9 1v14",
  learn: "M2 9l10-5 10 5-10 5zM6 12v5q6 4 12 0v-5",
  clock: "M12 3a9 9 0 1 0 .01 0M12 7v5l3 3",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1",
  chart: "M4 4v16h16M8 15l4-5 3 2 5-6",
  code: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2M20 15v5h-5v-2",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
  eye: "M2 12q10-14 20 0-10 14-20 0M12 10a2 2 0 1 0 .01 0",
  leave: "M10 4H5v16h5M10 12h11l-4-4M21 12l-4 4",
  erase: "M9 5h13v14H9l-7-7zM12 9l6 6M18 9l-6 6",
  crown: "M5 19L3 7l5 4 4-7 4 7 5-4-2 12z",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export const icon = (name) =>
  h("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));

/** @typedef {JSX.ButtonHTMLAttributes<HTMLButtonElement> & { icon?: Icon }} ButtonOptions */

/** @param {Children} label @param {(event: MouseEvent) => void} onClick @param {ButtonOptions} options */
export const button = (label, onClick, { icon: name, ...rest } = {}) =>
  h("button", { type: "button", onClick, ...rest }, name && icon(name), label && h("span", null, label));

/** @param {Icon} name @param {string} label @param {() => void} onClick @param {ButtonOptions} options */
export const iconButton = (name, label, onClick, options = {}) =>
  button(null, onClick, { icon: name, class: "round", "aria-label": label, title: label, ...options });

/** For screen readers alone. @param {Children} text */
export const unseen = (text) => h("span", { class: "unseen" }, text);

/** @param {Children} text */
export const heading = (text) => h("h1", { tabIndex: -1 }, text);

/** @param {string} label @param {string | null} text @param {boolean} on @param {() => void} onClick */
export const toggle = (label, text, on, onClick) =>
  h("button", { type: "button", class: "toggle", role: "switch", "aria-checked": on, onClick },
    h("span", null, h("b", null, label), " ", text && h("small", null, text)),
    h("i", null));

/**
 * One line of text and its button.
 * @param {JSX.InputHTMLAttributes<HTMLInputElement>} input
 * @param {Children} submit
 * @param {(text: string, box: HTMLInputElement) => void} send
 */
export function textForm(input, submit, send) {
  const onSubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const box = /** @type {HTMLInputElement} */ (find("input", /** @type {Element} */ (event.target)));
    send(box.value, box);
  };
  return h("form", { onSubmit }, h("input", { type: "text", autocomplete: "off", ...input }), submit);
}

/** @param {string} game @param {string} piece @param {string} [label] */
export const pieceImage = (game, piece, label) =>
  h("svg", { class: "piece", viewBox: "-50 -50 100 100", role: "img", "aria-label": label, "aria-hidden": !label },
    games[game].piece(piece));

/** @param {{ name: string, bot?: boolean }} seat @param {number} at */
export const avatar = (seat, at) =>
  h("span", { class: `avatar seat-${at % 6}`, "aria-hidden": true, "data-letter": seat.bot ? "" : [...seat.name][0] },
    seat.bot && icon("bot"));

/** As in "4 + 12 = 16". @param {number[]} terms */
export const sum = (terms) =>
  h("span", { class: "sum" },
    terms.length > 1 ? `${terms.join(" + ")} = ` : "",
    h("b", null, terms.length > 1 ? "" : "+", terms.reduce((a, b) => a + b, 0)));

/** @param {TurnRow} row @param {{ game: string, seats: SeatRow[] }} view @param {Record<string, string>} names */
export function turnRow(row, { game, seats }, names) {
  const { name } = seats[row.seat];
  const gains = row.gains.map((gain, at) => gain > 0 &&
    h("span", { class: "sum" },
      at !== row.seat && h("span", { class: "name" }, seats[at].name), " ", h("b", null, `+${gain}`)));
  return h("span", { class: "turn" },
    h("span", { class: "name" }, row.stand_in ? say("botFor", { name }) : name), " ",
    h("span", { class: "pieces" }, row.pieces.map((piece) => pieceImage(game, piece, names[piece]))),
    row.note && h("span", { class: "dim" }, row.note), " ",
    row.terms.length ? sum(row.terms) : gains);
}

/** The evening's wins and points, and who is watching. @param {CompanyView} view */
export const company = ({ evening, watchers }) => [
  evening.length > 0 && h("p", { class: "tally" }, h("b", null, say("tonight")), evening.map((one) => [
    unseen(one.told),
    h("span", { "aria-hidden": true }, one.name, " ", icon("crown"), h("b", null, one.wins), " ",
      h("small", null, one.points)),
  ])),
  watchers.map((text) => h("p", { class: "dim" }, text)),
];

/** @param {Invite} invite */
export function qrCode({ url, rows }) {
  const side = rows.length + 8;
  const d = rows.map((row, y) => row.replace(/0|1+/g, (run, x) =>
    run === "0" ? "" : `M${x + 4} ${y + 4}h${run.length}v1H${x + 4}z`)).join("");
  return h("div", { class: "invite" },
    h("svg", { viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": say("qrCode") }, h("path", { d })),
    h("p", null, h("b", null, say("scan")), " ", h("span", null, url.replace(/^http:\/\/|\/$/g, ""))));
}

const LETTERING = "M4 2v30M34 22a10 10 0 1 0 0 .1M34 12v20M45 32V12v9a9 9 0 0 1 18 0v11" +
  "M74 12v31M94 22a10 10 0 1 0 0 .1M104 2v30M134 22a10 10 0 1 0 0 .1M134 12v20M144 12l9 20M162 12l-13 31";

export const logo = () =>
  h("svg", { class: "logo", viewBox: "0 -2 166 49", role: "img", "aria-label": "lanplay" },
    h("path", { d: LETTERING }));

const HUES = ["red", "yellow", "green", "orange", "blue", "purple"];

/** A string of paper lanterns, as long as any screen is wide. */
export const lanterns = () =>
  h("svg", { class: "lanterns", viewBox: "-1440 0 2880 84", preserveAspectRatio: "xMidYMin slice",
    "aria-hidden": true },
    h("path", { class: "cord", d: `M-1620 0${"q180 56 360 0".repeat(9)}` }),
    Array.from({ length: 48 }, (_, at) => {
      const along = (((at + 3) % 6) + 0.5) / 6;
      return h("g", { class: HUES[at % 6], transform: `translate(${at * 60 - 1410} ${112 * along * (1 - along)})` },
        h("circle", { class: "glow", cy: 27, r: 26 }),
        h("path", { class: "cord", d: "M0 0v9" }),
        h("path", { class: "edge", d: "M-6 8h12v38H-6z" }),
        h("ellipse", { class: "face", cy: 27, rx: 18, ry: 16 }),
        h("ellipse", { class: "shine", cy: 27, rx: 11, ry: 16 }),
        h("ellipse", { class: "shine", cy: 27, rx: 4, ry: 16 }));
    }));
