// Telling what has just happened: aloud, in a passing line, with a sound, a buzz or a celebration.
// None of it can be touched, so none of it is ever in the way.

import { classes, games, pieceImage, say } from "./kit.js";
import { settings } from "./memory.js";
import { h } from "./vendor/preact.module.js";

/** @import { Frame, GameView, News } from "./types" */

const BIG_SCORE = 10;
const CHEER_TIME = 2200;
const LINES_KEPT = 8;

/** Each note is semitones above middle C, a start, and a length, in seconds. */
const TUNES = {
  pick: [[19, 0, 0.05]],
  put: [[2, 0, 0.09], [14, 0, 0.04]],
  move: [[7, 0, 0.08], [2, 0.07, 0.12]],
  turn: [[9, 0, 0.3], [16, 0.13, 0.3], [14, 0.26, 0.6]],
  refusal: [[-5, 0, 0.1], [-7, 0.1, 0.18]],
  cheer: [[2, 0, 0.2], [9, 0.08, 0.2], [14, 0.16, 0.2], [18, 0.24, 0.2], [16, 0.36, 0.2], [21, 0.44, 0.8],
    [14, 0.44, 0.8]],
};

/** Browsers allow neither sound nor buzz until the page has been touched. */
let touched = false;
/** @type {AudioContext | undefined} */
let audio;

for (const type of ["click", "keydown"]) {
  addEventListener(type, (event) => {
    touched = touched || event.isTrusted;
    const Context = window.AudioContext || window.webkitAudioContext;
    if (!touched || !Context || settings().sound === "off") return;
    audio = audio || new Context();
    if (audio.state !== "running") audio.resume().catch(() => {});
  });
}

/** Like a wooden bar that is struck: a tone, and a short one two octaves up. @param {keyof typeof TUNES} tune */
export function sound(tune) {
  if (!audio || audio.state !== "running" || settings().sound === "off") return;
  for (const [note, delay, length] of TUNES[tune]) {
    for (const overtone of [1, 4]) {
      const [tone, volume, start] = [audio.createOscillator(), audio.createGain(), audio.currentTime + delay];
      tone.frequency.value = 261.6 * 2 ** (note / 12) * overtone;
      volume.gain.setValueAtTime(0, start);
      volume.gain.linearRampToValueAtTime(0.2 / overtone, start + 0.004);
      volume.gain.exponentialRampToValueAtTime(0.001, start + length / overtone + 0.05);
      tone.connect(volume);
      volume.connect(audio.destination);
      tone.start(start);
      tone.stop(start + length + 0.06);
    }
  }
}

/** @param {number[]} pattern */
function buzz(pattern) {
  if (touched && navigator.vibrate && settings().buzz !== "off") navigator.vibrate(pattern);
}

/** A long message is left to the chat's own sheet. @param {string} text */
const shortened = (text) => text.replace(/^(.{70}\S{0,20})\s.{10,}/u, "$1…");

export class Teller {
  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    this.count = 0;
    /** @type {{ key: number, text: string }[]} */
    this.lines = [];
    /** @type {{ key: number, text: string, bad: boolean } | null} */
    this.toast = null;
    /** @type {{ key: number, text: string, points: number, game: string } | null} */
    this.cheer = null;
  }

  /** @param {Frame} frame @param {boolean} inChat */
  hear({ news, views }, inChat) {
    const shown = views.filter((view) => view.type === "GameView");
    const has = (/** @type {News["kind"]} */ kind) => news.some((one) => one.kind === kind);
    for (const { kind, text, detail } of news) {
      if (text && kind !== "cheer") this.aloud(detail ? `${detail} ${text}` : text);
      const isShown = kind === "passing" ? !inChat : ["notice", "refusal", "praise", "nudge"].includes(kind);
      const isOnBanner = shown.some(({ banner }) => banner && banner.includes(text));
      if (isShown && !isOnBanner) this.show(kind === "passing" ? shortened(text) : text, kind === "refusal");
    }
    if (has("refusal")) sound("refusal");
    if (has("nudge")) this.ring();
    const view = shown[has("move") && !shown.some((one) => one.kind === "study") ? 0 : shown.length - 1];
    const [cheer] = news.filter((one) => one.kind === "cheer").reverse();
    const points = view && has("move") && view.recent.length ? Math.max(...view.recent[0].gains) : 0;
    if (view && (cheer || points >= BIG_SCORE)) this.celebrate(view, cheer ? cheer.text : "", view.result ? 0 : points);
    else if (has("move")) sound("move");
  }

  /** For someone whom the others are waiting for. */
  ring() {
    sound("turn");
    buzz([200]);
  }

  /** @param {string[]} briefing */
  callTurn(briefing) {
    this.aloud([say("yourTurnTold"), ...briefing].join(" "));
    setTimeout(() => sound("turn"), this.cheer ? 900 : 250);
    buzz([70, 60, 140]);
  }

  /** @param {string} text */
  aloud(text) {
    this.lines = [...this.lines.slice(1 - LINES_KEPT), { key: ++this.count, text }];
  }

  /** @private @param {string} text @param {boolean} bad */
  show(text, bad) {
    this.toast = { key: ++this.count, text, bad };
    this.endAfter("toast", 2200 + 45 * text.length);
  }

  /** @private @param {GameView} view @param {string} text @param {number} points */
  celebrate({ game, result }, text, points) {
    if (result) this.aloud(`${result.verdict} ${result.reason}`);
    this.cheer = { key: ++this.count, text, points, game };
    this.endAfter("cheer", CHEER_TIME);
    sound("cheer");
  }

  /** @private @param {"toast" | "cheer"} what @param {number} milliseconds */
  endAfter(what, milliseconds) {
    const shown = this[what];
    setTimeout(() => {
      if (this[what] !== shown) return;
      this[what] = null;
      this.redraw();
    }, milliseconds);
  }

  /** For the middle of the board. */
  celebration() {
    const { cheer } = this;
    if (!cheer) return null;
    const { confetti } = games[cheer.game];
    return h("div", { key: cheer.key, class: "cheer", "aria-hidden": true },
      Array.from({ length: 24 }, (_, at) =>
        h("i", { style: { transform: `rotate(${at * 137.5}deg) scale(${0.55 + (at % 5) * 0.15})` } },
          pieceImage(cheer.game, confetti[at % confetti.length]))),
      h("p", null, cheer.text, cheer.points > 0 && h("b", null, `+${cheer.points}`)));
  }

  passing() {
    const { toast } = this;
    return toast &&
      h("p", { key: toast.key, class: classes("toast", toast.bad && "bad"), "aria-hidden": true }, toast.text);
  }

  liveRegion() {
    return h("div", { class: "unseen", role: "log", "aria-live": "polite" },
      this.lines.map(({ key, text }) => h("p", { key }, text)));
  }
}
