// Quirky! on the page: round markers, stacked on the points of a triangle.

import { games, letterOf } from "../../../web/page/kit.js";
import { h } from "../../../web/page/vendor/preact.module.js";

/** @import { BoardView } from "../../../web/page/types" */

const ROWS = "abcdef";
const ROW_HEIGHT = 86.6;

/** What each Quirk does: moves, takes away, passes round. @type {Record<string, string>} */
const QUIRKS = {
  blue: "M-15-2h29M3-14l12 12L3 10",
  black: "M-11-13l22 22M11-13L-11 9",
  purple: "M-14-5a14 14 0 0 1 26-4M13-18v10H3M14 1a14 14 0 0 1-26 4M-13 14V4h10",
};

/** @param {string} place */
function locate(place) {
  const row = ROWS.indexOf(place[0]);
  return { x: 100 * (Number(place[1]) - 1 - row / 2), y: ROW_HEIGHT * row };
}

/** @param {string[]} places */
const corners = (places) => places.map(locate).map(({ x, y }) => `${x},${y}`).join(" ");

/**
 * Three rows, with one triangle on them.
 * @param {string} piece
 * @param {string} triangle
 * @param {Record<string, string[]>} others
 * @returns {BoardView}
 */
function boardOf(piece, triangle, others = {}) {
  const places = triangle.split(" ");
  return {
    places: ["a1", "b1", "b2", "c1", "c2", "c3"].map((place) =>
      ({ place, pieces: [...(others[place] || []), ...(places.includes(place) ? [piece] : [])], mark: "" })),
    figures: [{ piece, places, seat: 0, points: 3 }],
    drawn: "",
    caption: null,
  };
}

games.quirky = {
  outline: "M0-42a42 42 0 1 0 .01 0z",
  margin: 80,
  growth: 0,
  confetti: ["red", "yellow", "green", "blue", "purple"],
  emblem: boardOf("red", "a1 b1 b2", { c1: ["yellow"], c3: ["green"] }),
  primer: [
    { board: boardOf("red", "a1 b1 b2"), points: 3 },
    { board: boardOf("yellow", "a1 c1 c3", { b2: ["green"] }), points: 3 },
    { board: boardOf("green", "b1 b2 c2", { c2: ["red"] }), points: 3 },
  ],
  locate,

  placeAt({ x, y }) {
    const row = Math.round(y / ROW_HEIGHT);
    const column = Math.round(x / 100 + row / 2);
    return ROWS[row] && column >= 0 && column <= row ? `${ROWS[row]}${column + 1}` : "";
  },

  piece: (piece) =>
    h("g", { class: `marker ${piece}` },
      h("circle", { class: "edge", cy: 3, r: 33 }),
      h("circle", { class: "face", cy: -2, r: 33 }),
      piece in QUIRKS
        ? h("path", { class: "quirk", d: QUIRKS[piece] })
        : [h("circle", { class: "groove", cy: -2, r: 22 }),
          h("text", { class: "letter", y: 9 }, letterOf(piece))]),

  under({ places, figures }) {
    const last = ROWS.indexOf(places[places.length - 1].place[0]);
    const meshes = places.map(({ place }) => {
      const [row, column] = [ROWS.indexOf(place[0]), Number(place[1])];
      return row < last && h("polygon",
        { class: "mesh", points: corners([place, ROWS[row + 1] + column, ROWS[row + 1] + (column + 1)]) });
    });
    return h("g", { class: "triangle" },
      h("polygon", { class: "slab", points: corners(["a1", `${ROWS[last]}1`, ROWS[last] + (last + 1)]) }),
      meshes,
      figures.map((figure) =>
        h("polygon", { key: `${figure.places}`, class: `figure ${figure.piece}`, points: corners(figure.places) })),
      places.map(({ place }) => {
        const { x, y } = locate(place);
        return [
          h("circle", { cx: x, cy: y, r: 15 }),
          place[1] === "1" && h("text", { x: x - 53, y: y - 19 }, place[0]),
          place[0] === ROWS[last] && h("text", { x, y: y + 66 }, place[1]),
        ];
      }));
  },
};
