// The board under a finger: it is fitted, pinched and panned, and a tap snaps to a lit place.
// Games draw in units of which 100 lie between neighbouring places.

import { button, classes, find, games, say } from "./kit.js";
import { Component, h } from "./vendor/preact.module.js";

/** @import { BoardView, Camera, GameArt, Placed, Point, Target, ViewportProps } from "./types" */

const CELL = 100;
/** In pixels: places nearer together than this are hard to tell apart by touch. */
const FINGER = 44;
const ZOOMED = 0.56;
const CLOSEST = 1.6;
const SLIP = 8;
const STACKED = 11;

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
/** @param {number} least @param {number} value @param {number} most */
const clamp = (least, value, most) => Math.max(least, Math.min(value, most));
/** @param {Point} point */
const moveTo = ({ x, y }) => `translate(${x} ${y})`;

/**
 * For a drag's `touchmove`. Even under `touch-action: none`, Chromium takes a quick drag for a fling,
 * and swallows the next tap to stop it.
 * @param {Event} event
 */
export const stopFling = (event) => event.cancelable && event.preventDefault();

/** @param {GameArt} art @param {BoardView} board @param {number} margin */
function bounds(art, board, margin) {
  const points = board.places.map((one) => art.locate(one.place));
  const [[x, width], [y, height]] = [points.map((p) => p.x), points.map((p) => p.y)].map((all) => {
    const [least, most] = all.length ? [Math.min(...all), Math.max(...all)] : [0, 0];
    return [(least + most) / 2, most - least + 2 * margin];
  });
  return { x, y, width, height };
}

/** @extends {Component<{ art: GameArt, placed: Placed }>} */
class Stack extends Component {
  /** @param {{ art: GameArt, placed: Placed }} next */
  shouldComponentUpdate({ art, placed }) {
    return art !== this.props.art || `${placed.pieces}` !== `${this.props.placed.pieces}`;
  }

  render() {
    const { art, placed: { place, pieces } } = this.props;
    return h("g", { transform: moveTo(art.locate(place)) },
      pieces.map((piece, level) =>
        h("g", { key: `${level} ${piece}`,
          transform: moveTo({ x: 0, y: STACKED * ((pieces.length - 1) / 2 - level) }) },
          h("g", { "data-laid": `${place} ${level} ${piece}` }, art.piece(piece)))));
  }
}

/** @param {GameArt} art @param {string} place @param {string} kind */
const outline = (art, place, kind) =>
  h("path", { key: `${place} ${kind}`, class: kind, d: art.outline, transform: moveTo(art.locate(place)) });

/** @param {GameArt} art @param {BoardView} board @param {string[]} chosen */
const drawing = (art, board, chosen = []) => [
  art.under(board),
  h("g", null, board.places.map(({ place, mark }) => mark && mark !== "staged" && outline(art, place, `mark ${mark}`))),
  h("g", null, chosen.map((place) => [outline(art, place, "halo"), outline(art, place, "mark staged")])),
  h("g", null, board.places.map((placed) => h(Stack, { key: placed.place, art, placed }))),
];

/** A small board that does nothing. @param {string} game @param {BoardView} board */
export function picture(game, board) {
  const { x, y, width, height } = bounds(games[game], board, games[game].margin);
  const viewBox = `${x - width / 2} ${y - height / 2} ${width} ${height}`;
  const staged = board.places.filter(({ mark }) => mark === "staged").map(({ place }) => place);
  return h("svg", { class: "picture", viewBox, "aria-hidden": true }, drawing(games[game], board, staged));
}

/**
 * What a place would bring its player, and the most that it would give a rival.
 * @param {Target} target
 * @param {number} seat
 */
function worth({ gains }, seat) {
  const given = Math.max(0, ...(gains || []).filter((_, at) => at !== seat));
  const own = gains ? gains[seat] : 0;
  const y = own && given ? 20 : 0;
  return [
    own + given > 0 && h("circle", { class: "badge", r: 28 }),
    own > 0 && h("text", { y: 16 - y }, own),
    given > 0 && h("text", { y: 16 + y, class: "given" }, `−${given}`),
  ];
}

/** @extends {Component<ViewportProps>} */
export class Viewport extends Component {
  /** @param {ViewportProps} props */
  constructor(props) {
    super(props);
    this.size = { width: 0, height: 0 };
    /** @type {Camera} */
    this.camera = { x: 0, y: 0, scale: 0 };
    this.fitted = true;
    this.glides = false;
    /** @type {Map<number, Point>} */
    this.fingers = new Map();
    /** Where a touch began, for as long as it may be a tap. @type {Point | null} */
    this.tap = null;
    this.touched = 0;
    /** @type {string[]} */
    this.laid = [];
    this.observer = new ResizeObserver(() => this.measure());
  }

  get art() {
    return games[this.props.view.game];
  }

  get element() {
    return /** @type {HTMLElement} */ (this.base);
  }

  get targets() {
    const { draft, kind } = this.props.view;
    return draft && kind !== "replay" ? draft.targets : [];
  }

  componentDidMount() {
    this.observer.observe(this.element);
    this.measure();
    this.laid = this.pieces().map(([key]) => key);
  }

  componentWillUnmount() {
    this.observer.disconnect();
  }

  /** @param {ViewportProps} before */
  componentDidUpdate(before) {
    const { view, cursor, carried, dragging } = this.props;
    const isSeen = (/** @type {string} */ place) => this.shows(this.art.locate(place));
    if (view !== before.view) this.glide();
    if (this.fitted || this.fingers.size || dragging) return;
    const wanted = carried ? this.targets.map((one) => one.place) : view.draft ? view.draft.laid : [];
    const isHidden = view !== before.view && wanted.length > 0 && !wanted.some(isSeen);
    const isAfresh = view.turn !== before.view.turn && (view.my_turn || before.view.my_turn || view.kind !== "game");
    const isAstray = cursor && cursor !== before.cursor && !isSeen(cursor);
    if (isAstray) this.look({ ...this.camera, ...this.art.locate(cursor) });
    else if (isAfresh || isHidden) this.fit();
  }

  measure() {
    this.glides = this.size.width > 0;
    this.size = { width: this.element.clientWidth, height: this.element.clientHeight };
    this.forceUpdate();
  }

  /** @returns {Camera} */
  whole() {
    const { art, size, props: { view } } = this;
    const room = art.margin + art.growth * (view.watching || view.result ? 0.3 : 1);
    const { x, y, width, height } = bounds(art, view.board, room);
    const most = Math.max(size.width, size.height) / (5.5 * CELL);
    return { x, y, scale: Math.min(size.width / width, size.height / height, most) };
  }

  fit() {
    this.fitted = this.glides = true;
    this.forceUpdate();
  }

  /** @param {Camera} camera */
  look({ x, y, scale }, glides = true) {
    const box = bounds(this.art, this.props.view.board, CELL);
    this.camera = {
      x: clamp(box.x - box.width / 2, x, box.x + box.width / 2),
      y: clamp(box.y - box.height / 2, y, box.y + box.height / 2),
      scale,
    };
    [this.fitted, this.glides] = [false, glides];
    this.forceUpdate();
  }

  /** Keeps what was under `from` under `to`. @param {number} factor @param {Point} [from] @param {Point} [to] */
  zoom(factor, from = this.middle(), to = from) {
    const least = this.whole().scale;
    const scale = clamp(least, this.camera.scale * factor, Math.max(CLOSEST, least));
    const [held, middle] = [this.onBoard(from), this.middle()];
    if (factor < 1 && scale === least) return this.fit();
    const [x, y] = [held.x - (to.x - middle.x) / scale, held.y - (to.y - middle.y) / scale];
    this.look({ x, y, scale }, !this.fingers.size);
  }

  middle() {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return { x: left + width / 2, y: top + height / 2 };
  }

  /** @param {Point} point In the window. */
  onBoard(point) {
    const [{ x, y, scale }, middle] = [this.camera, this.middle()];
    return { x: x + (point.x - middle.x) / scale, y: y + (point.y - middle.y) / scale };
  }

  /** @param {Point} point On the board. */
  shows(point) {
    const { camera: { x, y, scale }, size } = this;
    const fits = (/** @type {number} */ off, /** @type {number} */ room) =>
      (Math.abs(off) + CELL / 2) * scale <= room / 2;
    return fits(point.x - x, size.width) && fits(point.y - y, size.height);
  }

  /** The lit place that a finger means, if any, and whether it might mean another. @param {Point} point */
  aim(point) {
    const [at, { scale }] = [this.onBoard(point), this.camera];
    const [first, second] = this.targets
      .map(({ place }) => ({ place, ...this.art.locate(place) }))
      .sort((a, b) => distance(a, at) - distance(b, at));
    const off = first ? distance(first, at) : Infinity;
    if (off > Math.max(FINGER / scale, 0.75 * CELL)) return null;
    const isCrowded = second && CELL * scale < FINGER && (distance(second, at) - off) * scale < FINGER / 2;
    return { place: first.place, doubtful: isCrowded && off > 0.35 * CELL };
  }

  /** A tap, or the end of a drag. @param {Point} point */
  choose(point, dropped = false) {
    const { view: { draft, my_turn }, carried, put, lift } = this.props;
    const [aim, under] = [this.aim(point), this.art.placeAt(this.onBoard(point))];
    const isHolding = draft && draft.pieces.some((one) => one.state === "held");
    if (!dropped && !isHolding && draft && draft.laid.includes(under)) lift(under);
    else if (aim && !aim.doubtful) put(aim.place);
    else if (dropped && !aim) return;
    else if (CELL * this.camera.scale < FINGER) this.zoom(ZOOMED / this.camera.scale, point);
    else if (carried && my_turn && under) put(under); // whose refusal names the rule
  }

  /** @returns {[string, Element][]} */
  pieces() {
    const all = Array.from(this.element.querySelectorAll("[data-laid]"));
    return all.map((one) => [String(one.getAttribute("data-laid")), one]);
  }

  /** Each new piece comes from where it last was: another place, the hand, or its player. */
  glide() {
    const [before, now] = [this.laid, this.pieces()];
    this.laid = now.map(([key]) => key);
    const added = now.filter(([key]) => !before.includes(key));
    const gone = before.filter((key) => !this.laid.includes(key)).map((key) => key.split(" "));
    if (added.length > 6 || find("html.still")) return;
    added.forEach(([key, element], order) => {
      const [place, , piece] = key.split(" ");
      const [left, source] = [gone.find((one) => one[2] === piece), this.props.source(piece)];
      const to = this.art.locate(place);
      const from = left ? this.art.locate(left[0]) : source ? this.onBoard(source) : to;
      const start = { transform: `translate(${from.x - to.x}px,${from.y - to.y}px) scale(1.3)`, opacity: 0 };
      const end = { transform: "translate(0px,0px) scale(1)", opacity: 1 };
      element.animate([start, end], {
        duration: 420, delay: order * 70, easing: "cubic-bezier(.2,.9,.3,1)", fill: "backwards",
      });
    });
  }

  /** @param {PointerEvent} event */
  down(event) {
    if (event.button || /** @type {Element} */ (event.target).closest(".fit")) return;
    const point = { x: event.clientX, y: event.clientY };
    if (event.isPrimary) this.fingers.clear();
    this.fingers.set(event.pointerId, point);
    this.tap = this.fingers.size === 1 ? point : null;
    this.element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  move(event) {
    const [from, to] = [this.fingers.get(event.pointerId), { x: event.clientX, y: event.clientY }];
    if (!from || (this.tap && distance(this.tap, to) < SLIP)) return;
    this.tap = null;
    this.fingers.set(event.pointerId, to);
    const other = [...this.fingers.values()].find((finger) => finger !== to);
    if (!other) return this.zoom(1, from, to);
    const between = (/** @type {Point} */ p) => ({ x: (p.x + other.x) / 2, y: (p.y + other.y) / 2 });
    this.zoom(distance(to, other) / Math.max(distance(from, other), 1), between(from), between(to));
  }

  /** @param {PointerEvent} event */
  up(event) {
    const { tap } = this;
    if (!this.fingers.delete(event.pointerId)) return;
    [this.tap, this.touched] = [null, Date.now()];
    if (tap && event.type === "pointerup") this.props.settled(() => this.choose(tap));
    this.forceUpdate();
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    this.zoom(Math.exp(-clamp(-100, pixels, 100) / 400), { x: event.clientX, y: event.clientY });
  }

  /** @param {Target} target */
  light(target) {
    const [{ art, props: { view, cursor, carried } }, { place, feat, gains }] = [this, target];
    const you = view.kind === "laying" ? view.mover : view.seats.findIndex((seat) => seat.is_you);
    const isTaken = view.board.places.some((one) => one.place === place && one.pieces.length);
    const look = classes("target", feat && gains && gains[you] && "feat");
    return h("g", { key: place, class: look, transform: moveTo(art.locate(place)) },
      h("path", { class: "halo", d: art.outline }),
      h("path", { class: classes("lit", !isTaken && "bare"), d: art.outline }),
      place === cursor && carried && h("g", { class: "ghost" }, art.piece(carried)),
      h("g", { transform: isTaken ? "translate(28 -28) scale(.66)" : undefined }, worth(target, you)));
  }

  /** Real buttons, for keys and screen readers. A finger's tap has been dealt with by then. */
  buttons() {
    const { camera: { x, y, scale }, size, props } = this;
    const side = CELL * scale;
    return this.targets.map(({ place }, at) => {
      const point = this.art.locate(place);
      const left = (point.x - x) * scale + (size.width - side) / 2;
      const top = (point.y - y) * scale + (size.height - side) / 2;
      const onClick = (/** @type {MouseEvent} */ event) =>
        (!event.detail || Date.now() - this.touched > 700) && props.put(place, true);
      return button(null, onClick, {
        key: place,
        class: "place",
        "aria-label": props.labels[at],
        style: { left, top, width: side, height: side },
        onFocus: () => props.point(place),
        ...{ "data-place": place },
      });
    });
  }

  render() {
    const { art, size, props: { view, cursor, dragging } } = this;
    if (this.fitted && !this.fingers.size && !dragging) this.camera = this.whole();
    const { x, y, scale } = this.camera;
    const transform = `translate(${size.width / 2 - x * scale}px,${size.height / 2 - y * scale}px) scale(${scale})`;
    const chosen = view.draft ? view.draft.laid : [];
    const pointer = view.progress && view.progress.pointer;
    // With no piece in hand, the places that are still lit are only other choices.
    const isSettled = view.draft && view.draft.whole && view.board.drawn;
    return h("div", {
      class: classes("viewport", CELL * scale < FINGER && "far"),
      onPointerDown: (event) => this.down(event),
      onPointerMove: (event) => this.move(event),
      onTouchMove: (event) => this.tap || !this.fingers.size || stopFling(event),
      onPointerUp: (event) => this.up(event),
      onPointerCancel: (event) => this.up(event),
      onMouseDown: (event) => event.preventDefault(),
      onWheel: (event) => this.wheel(event),
      onScroll: () => this.element.scrollTo(0, 0), // as focus on a place out of sight would make it
    },
    h("svg", { role: "img", "aria-label": say("board") },
      h("g", { class: classes("camera", this.glides && "glides"), style: { transform } },
        drawing(art, view.board, chosen),
        h("g", { class: classes(isSettled && "settled") },
          this.targets.filter(({ place }) => !chosen.includes(place)).map((target) => this.light(target))),
        pointer && pointer.place && outline(art, pointer.place, "cursor pointed"),
        cursor && outline(art, cursor, "cursor"))),
    h("div", { role: "group", "aria-label": say("places") }, this.buttons()),
    !this.fitted && button(say("fit"), () => this.fit(), { class: "fit", icon: "fit" }));
  }
}
