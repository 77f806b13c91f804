// The screen with a board on it: a game, its end, a lesson or a replay, on a phone or on the TV.

import {
  avatar, button, classes, company, find, focusOn, heading, icon, iconButton, offered, pieceImage, qrCode, say, sum,
  turnRow, unseen,
} from "./kit.js";
import { sound } from "./news.js";
import { pickerButton } from "./score.js";
import { Component, createRef, h } from "./vendor/preact.module.js";
import { stopFling, Viewport } from "./viewport.js";

/** @import { ComponentChildren as Children, RefObject } from "preact" */
/** @import { App } from "./app.js" */
/** @import { Command, DraftView, GameView, PieceView, Point, Progress, ResultView, SheetName } from "./types" */
/** @typedef {{ app: App, view: GameView, notes: Children }} PlayProps */

/** After a move, the next one needs an edit or this long, so that a double tap plays one turn. */
const DOUBLE_TAP = 700;
const ABOVE_FINGER = 56;
/** @type {Record<string, SheetName>} */
const SHEET_KEYS = { m: "menu", c: "chat", u: "unseen", l: "moves", d: "describe", "?": "keys" };
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** @param {Element | null} element */
function middleOf(element) {
  const box = element && element.getBoundingClientRect();
  return box && { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}

/** @extends {Component<PlayProps>} */
export class Play extends Component {
  /** @param {PlayProps} props */
  constructor(props) {
    super(props);
    /** @type {RefObject<Viewport>} */
    this.board = createRef();
    /** The lit place that keys, the arrow buttons or a drag have come to. */
    this.cursor = "";
    /** @type {{ from: Point, at: Point | null, piece: string } | null} */
    this.drag = null;
    /** @type {{ at: Point, time: number } | null} */
    this.dropped = null;
    /** The timer of `DOUBLE_TAP`, or 0. */
    this.resting = 0;
    /** Where the focus is to go once the computer has answered. @type {"place" | "onward" | ""} */
    this.focusNext = "";
    this.onKey = (/** @type {KeyboardEvent} */ event) => this.press(event) && event.preventDefault();
  }

  componentDidMount() {
    addEventListener("keydown", this.onKey);
  }

  componentWillUnmount() {
    removeEventListener("keydown", this.onKey);
  }

  componentDidUpdate() {
    const { focusNext, props: { app } } = this;
    if (!focusNext || app.link.busy || app.hinting) return;
    this.focusNext = "";
    if (app.sheet) return;
    if (focusNext === "place") focusOn(".place");
    else ["#submit:enabled", ".onward", ".hand .free", ".place", "h1"].some(focusOn);
  }

  /** The draft, if this person may change it. */
  get draft() {
    const { app, view } = this.props;
    const isSent = view.kind === "game" ? view.my_turn && app.state !== "your-turn" : view.cannot_move;
    return view.kind === "replay" || isSent || !app.live ? null : view.draft;
  }

  get myTurn() {
    return this.props.view.my_turn && this.draft !== null;
  }

  get canSubmit() {
    const { draft, props: { app } } = this;
    return Boolean(this.myTurn && draft && draft.whole && !app.link.busy && !app.hinting && !this.resting);
  }

  /** The class for a control, if a lesson points at it. @param {string} does */
  pointed(does, piece = "") {
    const { progress } = this.props.view;
    const pointer = progress && progress.pointer;
    return pointer && pointer.does === does && pointer.piece === piece && "pointed";
  }

  /** The piece that is waiting for a place. */
  get carried() {
    const { draft } = this;
    const held = draft && draft.pieces.find((one) => one.state === "held");
    return held ? held.piece : draft && draft.targets.length ? this.props.view.board.drawn : "";
  }

  /** @param {Command} command @param {Play["focusNext"]} focusNext */
  edit(command, focusNext = "") {
    if (!this.draft) return;
    [this.cursor, this.resting, this.focusNext] = ["", 0, focusNext];
    sound(command.type === "Put" ? "put" : "pick");
    this.props.app.edit(command);
  }

  /** @param {PieceView} piece @param {boolean} byKey */
  pick({ id, state }, byKey) {
    if (state === "held" && !byKey) this.edit({ type: "Undo" });
    else this.edit({ type: "Pick", piece: id }, byKey ? "place" : "");
  }

  /** @param {string} place */
  put(place, byKey = false) {
    this.edit({ type: "Put", place }, byKey ? "onward" : "");
  }

  hint() {
    if (!this.myTurn || !offered(this.props.view, "hint")) return;
    [this.cursor, this.resting, this.focusNext] = ["", 0, "onward"];
    this.props.app.askHint();
  }

  trade() {
    const { draft } = this;
    const mode = draft && draft.modes.find((one) => one !== draft.mode);
    if (mode) this.edit({ type: "SetMode", mode });
  }

  submit() {
    if (!this.canSubmit) return;
    const { app, view } = this.props;
    const rest = window.setTimeout(() => {
      if (this.resting !== rest) return;
      this.resting = 0;
      app.draw();
    }, DOUBLE_TAP);
    [this.resting, this.cursor] = [rest, ""];
    this.focusNext = view.progress ? "onward" : "";
    focusOn("h1");
    app.edit({ type: "Submit", turn: view.turn });
  }

  /** @param {string} place */
  point(place) {
    if (place === this.cursor) return;
    this.cursor = place;
    this.forceUpdate();
  }

  /** To the next lit place, or the one before. @param {number} by */
  step(by) {
    const places = (this.draft ? this.draft.targets : []).map((one) => one.place);
    const at = places.indexOf(this.cursor);
    this.point(places[at < 0 && by < 0 ? places.length - 1 : (at + by + places.length) % places.length] || "");
  }

  /** @param {number} move */
  goTo(move) {
    const { app, view: { progress } } = this.props;
    if (progress && move >= 0 && move <= progress.of) app.act("step", String(move));
  }

  /** Whether the key was taken. @param {KeyboardEvent} event */
  press(event) {
    const { app, view } = this.props;
    const target = /** @type {Element} */ (event.target);
    const key = event.key.length > 1 ? event.key : event.key.toLowerCase();
    const board = this.board.current;
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || app.covered || !board) return false;
    if (key === "Enter" && (event.repeat || target.closest("button"))) return event.repeat;
    if (key in ARROWS && target.closest("input")) return false;
    /** @type {Record<string, () => unknown>} */
    const keys = {
      Enter: () => (this.cursor ? this.put(this.cursor, true) : this.submit()),
      Backspace: () => this.edit({ type: "Undo" }),
      Escape: () => (view.kind === "replay" ? app.act("close") : this.edit({ type: "Clear" })),
      h: () => this.hint(),
      t: () => this.trade(),
      f: () => board.fit(),
      "+": () => board.zoom(1.4),
      "-": () => board.zoom(1 / 1.4),
    };
    const arrow = () => {
      const { progress } = this.props.view;
      if (view.kind === "replay" && progress) return this.goTo(progress.at + ARROWS[key]);
      this.step(ARROWS[key]);
      return focusOn(`[data-place="${this.cursor}"]`);
    };
    const digit = () => {
      const piece = this.draft && this.draft.pieces[Number(key) - 1];
      if (piece) this.pick(piece, true);
      if (piece && this.draft && this.draft.mode === "trade") focusOn("h1"); // so that Enter plays
    };
    const action = key in ARROWS ? arrow : /^[1-9]$/.test(key) ? digit : keys[key];
    if (action) app.settled(action);
    else if (key in SHEET_KEYS) app.open(SHEET_KEYS[key]);
    return Boolean(action) || key in SHEET_KEYS;
  }

  /** What makes a piece draggable. @param {string} piece @param {PieceView} [inHand] */
  grip(piece, inHand) {
    const finish = (/** @type {PointerEvent} */ event) => {
      const [at, board] = [this.drag && this.drag.at, this.board.current];
      this.drag = null;
      if (!at || !board) return;
      [this.dropped, this.cursor] = [{ at, time: Date.now() }, ""];
      const isOver = board.element.contains(document.elementFromPoint(at.x, at.y));
      if (isOver && event.type === "pointerup") this.props.app.settled(() => board.choose(at, true));
      this.forceUpdate();
    };
    return {
      onPointerDown: (/** @type {PointerEvent} */ event) => {
        const { draft } = this;
        const isLoose = !inHand || ["free", "held"].includes(inHand.state);
        if (event.button || !draft || draft.mode !== "lay" || !isLoose) return;
        this.drag = { from: { x: event.clientX, y: event.clientY }, at: null, piece };
        /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      },
      onPointerMove: (/** @type {PointerEvent} */ { clientX: x, clientY: y, pointerType }) => {
        const [{ drag }, board] = [this, this.board.current];
        if (!drag || !board || (!drag.at && Math.hypot(x - drag.from.x, y - drag.from.y) < 12)) return;
        const isNew = !drag.at;
        drag.at = { x, y: pointerType === "mouse" ? y : y - ABOVE_FINGER };
        if (isNew && inHand && inHand.state === "free") this.edit({ type: "Pick", piece: inHand.id });
        const aim = board.aim(drag.at);
        this.cursor = aim ? aim.place : "";
        this.forceUpdate();
      },
      onTouchMove: (/** @type {Event} */ event) => this.drag && this.drag.at && stopFling(event),
      onPointerUp: finish,
      onPointerCancel: finish,
    };
  }

  get justDropped() {
    return this.dropped && Date.now() - this.dropped.time < 400 ? this.dropped.at : null;
  }

  /** Where a piece that has just come onto the board came from. @param {string} piece */
  source(piece) {
    const { draft, recent } = this.props.view;
    const own = draft && draft.laid.length > 0 && find(`.hand .laid[data-piece="${piece}"], .drawn .piece`);
    if (own) return this.justDropped || middleOf(own);
    return recent.length ? middleOf(find(`.scores li:nth-child(${recent[0].seat + 1})`)) : null;
  }

  title() {
    const { kind, progress, result, seats, mover, table } = this.props.view;
    if (kind === "study") return table || "";
    if (progress) return say(kind === "lesson" ? "stepOf" : "moveOf", { at: progress.at, of: progress.of });
    if (result) return result.verdict;
    if (seats[mover].is_you) return say(this.myTurn ? "yourTurn" : "wait");
    return say("turnOf", { name: seats[mover].name });
  }

  top() {
    const { app, view } = this.props;
    const [bag, { clock }] = [say("bag", { count: view.bag }), view];
    const isSkippable = view.kind !== "replay" && view.progress && !view.progress.solved && offered(view, "step");
    return h("header", { class: "top" },
      heading(this.title()),
      clock && h("i", { key: clock.left, class: "clock", role: "img", "aria-label": say("timeLeft"),
        style: { animationDuration: `${clock.allowed}s`, animationDelay: `${clock.left - clock.allowed}s` } }),
      !view.result && view.kind !== "lesson" && view.knows_the_board &&
        button(String(view.bag), () => app.open("unseen"),
          { class: "bag", icon: "bag", "aria-label": bag, title: bag }),
      isSkippable && iconButton("last", say("next"), () => app.act("step")),
      app.score || view.progress
        ? iconButton("close", say("close"), () => app.act("close", view.kind === "study" ? "" : "all"))
        : app.corner());
  }

  scores() {
    const { app, view: { seats, game, recent, turn } } = this.props;
    return h("ol", { class: `scores of-${seats.length}`, "aria-label": say("scores") }, seats.map((seat, at) => {
      const gain = recent.length ? recent[0].gains[at] : 0;
      const isAway = seat.away !== null || seat.covered;
      const look = classes(seat.on_turn && "on-turn", seat.is_you && "you", isAway && "away");
      return h("li", { class: look, "aria-current": seat.on_turn },
        seat.role ? pieceImage(game, seat.role, app.names(game)[seat.role]) : avatar(seat, at),
        h("span", { class: "name" }, seat.name, seat.is_you && unseen(` ${say("you")}`)),
        isAway && h("span", { class: "absence", title: seat.presence || "" }, icon(seat.covered ? "bot" : "clock"),
          unseen(seat.presence)),
        seat.terms && h("span", { class: "limits", title: seat.terms }, icon("sliders"), unseen(seat.terms)),
        h("b", null, seat.score),
        gain > 0 && h("span", { key: turn, class: "gain", "aria-hidden": true }, `+${gain}`));
    }));
  }

  hand() {
    const { app, view: { game, draft, board } } = this.props;
    const names = app.names(game);
    if (board.drawn) {
      return h("div", { class: "hand drawn" },
        h("span", this.grip(board.drawn), pieceImage(game, board.drawn, names[board.drawn])),
        h("p", null, board.caption));
    }
    if (app.score) return draft && pickerButton(app, this.props.view);
    return draft && h("div", { class: "hand", role: "group", "aria-label": say("hand") }, draft.pieces.map((one) => {
      const { id, piece, state } = one;
      const label = state === "laid" || state === "stuck" ? say(state, { piece: names[piece] }) : names[piece];
      return h("button", {
        key: id,
        type: "button",
        class: classes(state, this.pointed("pick", id)),
        "data-piece": piece,
        "aria-label": label,
        "aria-pressed": state === "held" || state === "chosen",
        disabled: !this.draft,
        onMouseDown: (/** @type {Event} */ event) => event.preventDefault(),
        onClick: (/** @type {MouseEvent} */ event) => this.justDropped || this.pick(one, !event.detail),
        ...this.grip(piece, one),
      }, h("span", { key: piece }, pieceImage(game, piece)));
    }));
  }

  /** One line on what matters most just now. */
  told() {
    const { draft, cursor, props: { app, view } } = this;
    const places = draft ? draft.targets.length : 0;
    const advice = app.hinting ? say("thinking") : app.hint || (draft && !view.simple && draft.advice);
    const isTrading = draft && draft.mode === "trade";
    const text = advice || (draft && draft.terms.length ? sum(draft.terms) : isTrading ? say("pickToTrade") : null);
    const cue = draft && draft.cue;
    const last = [
      view.recent.length > 0 &&
        button(turnRow(view.recent[0], view, app.names(view.game)), () => app.open("moves"), { class: "last" }),
      h("p", { class: "prompt" }, this.myTurn && say(places ? "tapPlace" : "tapPiece")),
    ];
    return h("div", { class: "told" },
      cursor && !this.drag
        ? button(say("putHere"), () => this.put(cursor, true), { class: "here", icon: "tick" })
        : text || cue ? h("p", null, !advice && cue ? [cue, " ", !isTrading && text] : text) : last,
      places > 0 && iconButton("left", say("previousPlace"), () => this.step(-1)),
      places > 0 && iconButton("right", say("nextPlace"), () => this.step(1)));
  }

  /** @param {DraftView | null} shown */
  moveButtons(shown) {
    const { draft, props: { app, view } } = this;
    const isBegun = draft &&
      (draft.laid.length > 0 || draft.pieces.some((one) => ["held", "chosen"].includes(one.state)));
    const isSolved = view.progress && view.progress.solved;
    if (view.kind === "study" && view.cannot_move) {
      return h("div", { class: "acts" }, app.offer("retry", view),
        offered(view, "hint") && iconButton("hint", say("hint"), () => app.askHint()),
        app.offer("step", view, "primary onward"));
    }
    return h("div", { class: "acts" },
      button(say("undo"), () => this.edit({ type: "Undo" }), {
        class: classes("tool", this.pointed("undo")), icon: "undo", disabled: !isBegun,
      }),
      shown && shown.pieces.length > 0 && button(say("trade"), () => this.trade(), {
        class: "tool", icon: "trade", disabled: !draft || !draft.modes.length, "aria-pressed": shown.mode === "trade",
      }),
      button(say("hint"), () => this.hint(), {
        id: "hint", class: "tool", icon: "hint", disabled: !this.myTurn || !offered(view, "hint"),
      }),
      isSolved
        ? button(say("next"), () => app.act("step"), { key: "next", class: "primary onward", icon: "right" })
        : button(app.frame.spoken.submit || say("play"), () => this.submit(), {
          key: "submit", id: "submit", class: classes("primary", this.pointed("submit")),
          disabled: !this.canSubmit, "aria-describedby": "plan",
        }),
      h("span", { id: "plan", hidden: true }, app.frame.spoken.plan.join(" ")));
  }

  /** @param {Progress} progress */
  replayButtons({ at, of }) {
    const { app, view } = this.props;
    return h("div", { class: "acts replay" },
      iconButton("first", say("firstMove"), () => this.goTo(0)),
      iconButton("left", say("previousMove"), () => this.goTo(at - 1)),
      h("input", {
        type: "range", min: 0, max: of, "aria-label": say("lookBack"), "aria-valuetext": this.title(),
        // While steps are on their way, the frame lags behind the finger.
        value: app.link.busy ? undefined : at,
        onInput: (event) => this.goTo(Number(/** @type {HTMLInputElement} */ (event.target).value)),
      }),
      iconButton("right", say("nextMove"), () => this.goTo(at + 1)),
      iconButton("last", say("lastMove"), () => this.goTo(of)),
      h("div", { class: "pairs" }, app.offer("try", view), app.offer("review", view)));
  }

  /** For someone with no seat, who may have had one. */
  claims() {
    const { app } = this.props;
    const { kept, around, asking, bench } = app.frame;
    return h("div", { class: "acts claims" },
      h("p", null, icon("eye"), say("watching")),
      app.queueing(),
      kept
        ? button(say("backToSeat"), () => app.link.enter(), { class: "primary" })
        : !asking && !bench && around.claims.map(({ seat, name }) =>
          button(say("iAm", { name }), () => app.link.send({ type: "ClaimSeat", seat }))));
  }

  nextUp() {
    const { view } = this.props;
    return [company(view.company), h("p", { class: "lineup", role: "status" }, view.company.lineup.join(" "))];
  }

  /** @param {ResultView} result */
  result({ reason, feat, rows }) {
    const { app, view } = this.props;
    const { seats } = view;
    const [{ tv }, disabled, first] = [app.link, !app.live, view.simple ? 2 : 0];
    return h("div", { class: "result" },
      h("table", null,
        h("thead", null, h("tr", null,
          h("th", null, unseen(say("players"))),
          [feat, say("bestTurn"), say("points")].slice(first).map((text) => h("th", null, text)))),
        h("tbody", null, rows.map(({ place, seat, feats, best_turn }) =>
          h("tr", { class: classes(place === 1 && "winner") },
            h("th", { scope: "row" }, h("div", null,
              h("span", { class: "rank" }, place === 1 ? [icon("crown"), unseen(place)] : place),
              h("span", { class: "name" }, seats[seat].name))),
            [feats, best_turn, seats[seat].score].slice(first).map((figure) => h("td", null, figure)))))),
      !tv && h("div", { class: "pairs" },
        button(say("review"), () => app.act("review"), { disabled, icon: "chart" }),
        button(say("lookBack"), () => app.act("look-back"), { disabled, icon: "clock" })),
      h("p", { class: "dim" }, [reason, ...(tv ? [] : view.terms)].join(" ")),
      !tv && [this.nextUp(), app.offer("rule"), this.rematch()]);
  }

  /** What each has chosen, and the buttons to choose. It stays in view while the result scrolls. */
  rematch() {
    const { app, view } = this.props;
    const { seats, company: { awaited } } = view;
    const [own, chooser] = [seats.find((seat) => seat.is_you && seat.wish), seats.find((seat) => seat.wish)];
    const { wish } = own || chooser || { wish: view.title };
    const choices = offered(view, "rematch") && !app.link.tv ? app.lexicon.games : [];
    return h("div", { class: "rematch" },
      h("div", { role: "status" },
        [...new Set(seats.map((seat) => seat.wish))].map((game) => {
          const names = seats.filter((seat) => seat.wish === game).map((seat) => seat.name).join(", ");
          return game && !(awaited && own) &&
            h("p", { class: "wish" }, icon("tick"), say("wants", { game, names }));
        }),
        awaited && (own || !choices.length) && h("p", { class: "wish" }, icon("clock"), awaited)),
      h("div", { class: "pairs" },
        choices.map(({ name, title }) =>
          button(name === view.game ? say("again") : say("playGame", { game: title }), () => app.act("rematch", name), {
            disabled: !app.live,
            class: title === wish ? "primary" : "",
            "aria-pressed": Boolean(own && own.wish === title),
          })),
        app.queueing()));
  }

  render() {
    const { app, view, notes } = this.props;
    const { kind, progress } = view;
    const [{ tv }, { invite, spoken }, { drag, draft }] = [app.link, app.frame, this];
    const result = kind === "end" && view.result;
    const task = progress &&
      h("p", { class: classes("note task", progress.solved && kind === "lesson" && "good"), role: "status" },
        progress.task);
    if (!draft || !draft.targets.some((one) => one.place === this.cursor)) this.cursor = "";
    const isMoving = kind === "game" ? !view.watching : kind !== "end" && kind !== "replay";
    return h("div", { class: classes("play", kind, this.myTurn && "mine", view.watching && "onlooker") },
      this.top(),
      !result && kind !== "lesson" && this.scores(),
      kind === "lesson" && task,
      !result && this.hand(),
      h("div", { class: "stage" },
        notes,
        kind === "study" && task,
        !view.knows_the_board && h("p", { class: "note small" }, view.no_unseen),
        tv && view.terms.length > 0 && h("p", { class: "note small" }, view.terms.join(" ")),
        tv && result && h("div", { class: "next-up" }, this.nextUp(), this.rematch()),
        h("div", { class: "table" },
          h(Viewport, {
            ref: this.board,
            view,
            cursor: this.cursor,
            carried: this.carried,
            dragging: Boolean(drag && drag.at),
            labels: spoken.targets,
            put: (place, byKey) => this.put(place, byKey),
            lift: (place) => this.edit({ type: "Lift", place }),
            point: (place) => this.point(place),
            source: (piece) => this.source(piece),
            settled: (action) => app.settled(action),
          }),
          !app.covered && app.teller.passing(),
          app.teller.celebration())),
      !result && kind !== "lesson" && h("ol", { class: "log", "aria-hidden": true },
        view.recent.slice(0, 16).map((row, at) => h("li", { key: view.turn - at }, turnRow(row, view, {})))),
      result ? this.result(result) : !tv && this.told(),
      isMoving && this.moveButtons(view.draft),
      kind === "replay" && progress && this.replayButtons(progress),
      kind === "replay" && unseen(h("span", { role: "status" }, view.latest[0])),
      kind === "game" && view.watching && !tv && this.claims(),
      tv && !result && h("div", { class: "company" }, company(view.company)),
      tv && invite && qrCode(invite),
      drag && drag.at &&
        h("div", { class: "dragged", style: { left: drag.at.x, top: drag.at.y } }, pieceImage(view.game, drag.piece)));
  }
}
