// From too far out for names, a dot marks each variable, and those of the question are named.

import { askedAbout, cy, ellipses } from "./canvas.js";
import { byId, svg } from "./dom.js";
import * as store from "./store.js";
import { LEGIBLE } from "./viewport.js";

const layer = byId("far-view");
let isDrawn = false;

const dots = (places, kind) => svg("path", { class: kind, d: places.map(({ x, y }) => `M${x} ${y}h0`).join("") });

/** Neighbours' names go above and below in turn, since they may be a pixel apart. */
function named(node, place) {
  const { x, y } = node.position();
  const name = svg("text", { y: place % 2 ? 22 : -12 }, node.data("name"));
  return svg("g", { transform: `translate(${x} ${y})` }, name);
}

function update() {
  const isFar = cy.zoom() < LEGIBLE;
  if (isFar) layer.style.setProperty("--unzoom", 1 / cy.zoom());
  if (isFar === isDrawn) return;
  isDrawn = isFar;
  if (!isFar) return layer.firstChild.replaceChildren();
  const asked = askedAbout();
  const places = asked.map((node) => node.position());
  layer.firstChild.replaceChildren(dots([...ellipses.values()], "all"), dots(places, "asked"), ...asked.map(named));
}

cy.on("zoom", update);
store.subscribe(() => {
  isDrawn = null;
  update();
});
