// Soft regions behind the graph, such as a hedge.

import { cy, ellipses } from "./canvas.js";
import { byId, svg } from "./dom.js";
import { curve } from "./geometry.js";
import * as store from "./store.js";

let regions = [];

function outline(drawn, padding) {
  if (drawn.isNode()) {
    const { x, y, width, height } = ellipses.get(drawn.id());
    return svg("ellipse", { cx: x, cy: y, rx: width / 2 + padding, ry: height / 2 + padding });
  }
  const path = curve(ellipses.get(drawn.data("source")), ellipses.get(drawn.data("target")), drawn.data("bend"));
  return svg("path", { d: path, "stroke-width": 2 * padding });
}

function redraw() {
  const groups = regions.map((region, depth) => {
    const shapes = region.filter((drawn) => drawn.inside()).map((drawn) => outline(drawn, 22 - 9 * depth));
    return svg("g", { class: "shade" }, ...shapes);
  });
  byId("shades").firstChild.replaceChildren(...groups);
}

/** Each region is a Cytoscape collection, and lies over the one before it. */
export function shade(collections) {
  regions = collections;
  redraw();
}

cy.on("drag", "node", () => regions.length && redraw());
store.subscribe(redraw);
