// Qwirkle on the page: glazed tiles with an inlaid shape, on a grid with no edge.

import { games, letterOf } from "../../../web/page/kit.js";
import { h } from "../../../web/page/vendor/preact.module.js";

/** @import { BoardView } from "../../../web/page/types" */

/** @type {Record<string, string>} */
const COLOURS = { r: "red", o: "orange", y: "yellow", g: "green", b: "blue", p: "purple" };

/** @type {Record<string, string>} */
const SHAPES = {
  o: "M0-27a27 27 0 1 0 .01 0z",
  s: "M-23-23h46v46h-46z",
  d: "M0-32L26 0 0 32-26 0z",
  x: "M0-11l16-16 11 11L11 0l16 16-11 11L0 11l-16 16-11-11L-11 0l-16-16 11-11z",
  t: "M0-30l9 20 22 3-16 15 4 22L0 19l-19 11 4-22-16-15 22-3z",
  c: "M-10-7a14 14 0 1 1 20 0A14 14 0 1 1 3 13l5 17H-8l5-17A14 14 0 1 1-10-7z",
};

/** @param {string} tiles Such as "ro@0,0", with a star on those just laid. @returns {BoardView} */
const boardOf = (tiles) => ({
  places: tiles.split(" ").map((tile) => {
    const [piece, place, star] = tile.split(/[@*]/);
    return { place, pieces: [piece], mark: star === undefined ? "" : "fresh" };
  }),
  figures: [],
  drawn: "",
  caption: null,
});

games.qwirkle = {
  outline: "M-30-49h60q19 0 19 19v60q0 19-19 19h-60q-19 0-19-19v-60q0-19 19-19z",
  margin: 65,
  growth: 90,
  confetti: ["ro", "yt", "gc", "bd", "os", "px"],
  emblem: boardOf("rt@0,0 yt@1,0 bt@2,0 yo@1,1 yc@1,-1"),
  primer: [
    { board: boardOf("ro@0,0 rs@1,0 rd@2,0*"), points: 3 },
    { board: boardOf("go@0,0 gs@1,0 bo@0,1 bs@1,1*"), points: 4 },
    { board: boardOf("rt@0,0 ot@1,0 yt@2,0 gt@3,0 bt@4,0 pt@5,0*"), points: 12 },
  ],

  locate(place) {
    const [x, y] = place.split(",").map(Number);
    return { x: 100 * x, y: 100 * y };
  },

  placeAt: ({ x, y }) => `${Math.round(x / 100)},${Math.round(y / 100)}`,

  piece: ([colour, shape]) =>
    h("g", { class: COLOURS[colour] },
      h("rect", { class: "edge", x: -45, y: -42, width: 90, height: 88, rx: 16 }),
      h("rect", { class: "face", x: -45, y: -46, width: 90, height: 85, rx: 16 }),
      h("path", { class: "inlay tile-shape", d: SHAPES[shape] }),
      h("text", { class: "letter", x: -28, y: -20 }, letterOf(COLOURS[colour]))),

  under: () =>
    h("g", { class: "tile-grid" },
      h("pattern", { id: "tile-grid", width: 100, height: 100, patternUnits: "userSpaceOnUse" },
        h("circle", { cx: 50, cy: 50, r: 3.5 })),
      h("rect", { x: -9000, y: -9000, width: 18000, height: 18000, fill: "url(#tile-grid)" })),
};
