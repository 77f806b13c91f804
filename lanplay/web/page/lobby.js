// Before a game: the door, where a guest gives a name, and the lobby.

import {
  avatar, button, classes, company, games, heading, icon, iconButton, lanterns, logo, offered, qrCode, say,
  textForm, toggle,
} from "./kit.js";
import { changeSettings, settings } from "./memory.js";
import { h } from "./vendor/preact.module.js";
import { picture } from "./viewport.js";

/** @import { ComponentChildren as Children } from "preact" */
/** @import { App } from "./app.js" */
/** @import { LobbyView } from "./types" */

/** A screen with one thing to say. @param {App} app @param {Children} notes @param {Children[]} content */
export const door = (app, notes, ...content) =>
  h("div", { key: "door", class: "door" },
    lanterns(),
    h("div", { class: "card" }, logo(), notes, ...content),
    app.link.lexicon && button(say("settings"), () => app.open("settings"), { class: "quiet", icon: "sliders" }));

/** @param {App} app @param {LobbyView} view @param {Children} notes */
export function joining(app, view, notes) {
  const disabled = app.state !== "join";
  const isFull = view.seats.filter((seat) => seat.away === null).length >= view.capacity;
  const sit = (/** @type {string} */ name) => {
    changeSettings({ name });
    app.link.send(isFull ? { type: "WatchAs", name, place: 0 } : { type: "SitDown", name });
  };
  return door(app, notes,
    heading(view.table),
    h("p", { class: "dim" }, [view.title, ...view.seats.map((seat) => seat.name)].join(" · ")),
    h("label", { for: "name" }, say("yourName")),
    textForm(
      { id: "name", defaultValue: settings().name, maxLength: 100, autocapitalize: "words", spellcheck: false,
        enterkeyhint: "go" },
      h("button", { id: "sit", class: "primary", disabled }, say(disabled ? "wait" : isFull ? "queue" : "sit")),
      sit),
    button(say("justWatch"), () => app.link.send({ type: "JustWatch" }), { class: "quiet", icon: "eye", disabled }));
}

/** @param {App} app @param {LobbyView} view */
function seats(app, view) {
  const free = Array.from({ length: Math.max(view.capacity - view.seats.length, 0) });
  return h("ol", { class: "seats" },
    view.seats.map((seat, at) => h("li", { class: classes(seat.away !== null && "away") },
      avatar(seat, at),
      h("span", null, h("b", { class: classes(app.link.tv && "name") }, seat.name), " ",
        (!seat.terms || seat.away !== null) && h("small", null, seat.is_you ? say("you") : seat.presence),
        seat.terms && h("small", { class: "terms" }, seat.terms)),
      (view.hosting || seat.is_you) &&
        iconButton("pen", say("changeSeat", { name: seat.name }), () => app.open("seat", seat.name)))),
    free.map((_, at) => h("li", { class: "empty" },
      h("span", { class: "avatar" }),
      h("span", null, say("freeSeat")),
      at === 0 && offered(view, "bot") && button(say("addBot"), () => app.open("bots"), { icon: "plus" }))));
}

/** @param {App} app @param {LobbyView} view */
function headStarts(app, view) {
  const offer = offered(view, "suggest");
  return [
    view.awaited.map(([name, text]) => h("p", { class: "note" }, text,
      view.hosting && button(say("neverMind"), () => app.act("head-start", name, "0")))),
    offer && button([offer.label, h("small", null, say("suggestText"))], () => app.act("suggest")),
  ];
}

/** @param {App} app @param {LobbyView} view */
function choices(app, view) {
  const { switches } = view;
  if (!view.hosting) {
    return [
      h("div", { class: classes("chosen-game", switches.some((one) => one.on) && "brief") },
        picture(view.game, games[view.game].emblem),
        h("p", null, h("b", null, view.title), " ", h("small", null, view.summary))),
      switches.map((one) => one.on && h("p", { class: "wish" }, icon("tick"), one.text)),
    ];
  }
  return [
    h("div", { class: "pairs games" }, app.lexicon.games.map(({ name, title }) =>
      h("button", { type: "button", "aria-pressed": name === view.game, onClick: () => app.act("game", name) },
        picture(name, games[name].emblem), title))),
    h("p", { class: "dim" }, view.summary),
    switches.map(({ id, label, text, on, refused }) =>
      toggle(label, refused || text, on, () => app.act("switch", id, on ? "off" : "on"))),
  ];
}

/** @param {App} app @param {LobbyView} view @param {Children} notes */
export function lobby(app, view, notes) {
  const { invite, you, around } = app.frame;
  const { tv } = app.link;
  return h("div", { key: "lobby", class: "lobby" },
    lanterns(),
    h("header", { class: "top" }, tv && logo(), heading(view.table), app.corner()),
    notes,
    h("div", { class: "body", tabIndex: tv ? 0 : undefined },
      tv && invite && qrCode(invite),
      h("section", { class: "who" },
        h("h2", null, say("players")),
        seats(app, view),
        !tv && headStarts(app, view),
        company(view.company),
        app.queueing(),
        !tv && button(say("invite"), () => app.open("invite"), { class: "quiet", icon: "code" })),
      h("section", { class: "what" },
        h("h2", null, say("game")),
        choices(app, view),
        tv && headStarts(app, view),
        !tv && h("div", { class: "pairs" },
          button(say("rules"), () => app.open("rules"), { icon: "book" }),
          button(say("learn"), () => app.act("learn"), { icon: "learn" })))),
    h("footer", null,
      !(view.hosting && view.ready) && h("p", { role: "status" }, view.waiting || say("toStart")),
      offered(view, "start") && button(say("start"), () => app.act("start"),
        { id: "start", class: "primary", disabled: !view.ready || !app.live }),
      !you && !tv && !view.company.waits && around.has_room &&
        button(say("sit"), () => app.act("leave"), { class: "primary" })));
}
