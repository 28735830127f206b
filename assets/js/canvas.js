// Keeps the Cytoscape canvas the same as the document.

import { stylesheet } from "./canvas-style.js";
import { cytoscapeIn } from "./cytoscape-handle.js";
import { byId } from "./dom.js";
import { edgeId, ROLES } from "./edits.js";
import { bends, shapeOf } from "./geometry.js";
import { toast } from "./notices.js";
import * as store from "./store.js";
import { onTheme } from "./theme.js";
import { carryLayers, frame, LEGIBLE } from "./viewport.js";

const KINDS = {
  "->": "directed",
  "<->": "bidirected",
  "--": "undirected",
  "@->": "circle-arrow",
  "@-@": "circles",
  "@--": "circle-tail",
};
// Room for the controls that float over the canvas.
const MARGIN = { left: 110, right: 40, top: 64, bottom: 72 };
const DOCKED_MARGIN = { left: 16, right: 16, top: 14, bottom: 10 };
// A change of size beyond this, in pixels, is a new layout and not a line of text more or less.
const RESHAPED = 40;
const NARROW = 600;
const REROUTED_WHILE_DRAGGING = 150;
// With more edges than this, they are pale and do not bend round variables.
const CROWDED = 3000;
const READABLE = 0.6;
const CRAMPED = 0.36;
const FOLDED = 200;
// The height of the legend and the buttons beside it.
const FOOT = 50;
const PART = "This graph is too large to read whole, so part of it is in view. Fit shows all of it.";

export const cy = await cytoscapeIn("canvas");

/** Each variable's ellipse, by id, as it is on the canvas now. */
export const ellipses = new Map();
const idsByName = new Map();
const layers = new Map();
let routedLayout = null;
let wasCrowded = false;

export const isCrowded = () => store.current().edges.length > CROWDED;

export function restyle() {
  cy.style(stylesheet());
}

/** The elements of a `{nodes, edges}` that names them. */
export function find({ nodes = [], edges = [] }) {
  const ids = [
    ...nodes.map((name) => idsByName.get(name)),
    ...edges.map(([a, kind, b]) => edgeId({ source: idsByName.get(a), kind, target: idsByName.get(b) })),
  ];
  return cy.collection(ids.flatMap((id) => cy.getElementById(id ?? "").toArray()));
}

/** A crowd of edges is pale already, so it is quicker to darken the rest than to fade it. */
function withoutGhostedCrowd(classes) {
  const { ghosted } = classes;
  if (!ghosted || ghosted.edges().length <= CROWDED) return classes;
  return { ...classes, ghosted: ghosted.nodes(), unfaded: cy.edges().difference(ghosted) };
}

/** Sets the classes that one layer, such as the verdict, puts on elements. Only differences cause a redraw. */
export function setClasses(layer, asked) {
  const classes = withoutGhostedCrowd(asked);
  const before = layers.get(layer) ?? {};
  layers.set(layer, classes);
  cy.batch(() => {
    for (const name of Object.keys({ ...before, ...classes })) {
      const wanted = [...layers.values()].reduce((all, other) => all.union(other[name] ?? []), cy.collection());
      before[name]?.difference(wanted).removeClass(name);
      wanted.addClass(name);
    }
  });
  for (const entry of byId("legend").children) {
    const name = entry.dataset.legend;
    entry.hidden = ![...layers.values()].some((other) => other[name]?.length);
  }
}

/** Returns the edges whose bend has changed. */
function route(edges) {
  const changed = cy.collection();
  for (const [edge, bend] of bends(ellipses, edges, isCrowded() ? [] : undefined)) {
    const drawn = cy.getElementById(edgeId(edge));
    const signed = drawn.data("source") === edge.source ? bend : -bend;
    if (drawn.data("bend") !== signed) changed.merge(drawn.data("bend", signed).toggleClass("bent", signed !== 0));
  }
  return changed;
}

function drawNode({ id, name, x, y }) {
  const shape = shapeOf(name);
  const drawn = cy.getElementById(id);
  ellipses.set(id, { id, x, y, ...shape });
  idsByName.set(name, id);
  if (drawn.empty()) return [{ data: { id, name, ...shape }, position: { x, y } }];
  if (drawn.data("name") !== name) drawn.data({ name, ...shape });
  if (drawn.position("x") !== x || drawn.position("y") !== y) drawn.position({ x, y });
  return [];
}

function newEdge(edge) {
  const classes = [KINDS[edge.kind], edge.source === edge.target ? "loop" : "", isCrowded() ? "crowded" : ""].join(" ");
  return { data: { id: edgeId(edge), source: edge.source, target: edge.target, bend: 0 }, classes };
}

function draw(cause) {
  const { nodes, edges, question } = store.current();
  const wanted = new Set([...nodes.map((node) => node.id), ...edges.map(edgeId)]);
  const renamed = nodes.filter(({ id, name }) => ellipses.has(id) && idsByName.get(name) !== id);
  const wasWhole = renamed.length > 0 && [...ellipses.values()].every(isInView);
  ellipses.clear();
  idsByName.clear();
  let bowed;
  cy.batch(() => {
    cy.remove(cy.elements().filter((drawn) => cause === "open" || !wanted.has(drawn.id())));
    if (wasCrowded !== isCrowded()) cy.edges().toggleClass("crowded", isCrowded());
    wasCrowded = isCrowded();
    const added = edges.filter((edge) => !cy.hasElementWithId(edgeId(edge)));
    cy.add([...nodes.flatMap(drawNode), ...added.map(newEdge)]);
    // In a large graph whose variables are as they were, only the edges beside a new one need a new bend.
    const layout = nodes.length > REROUTED_WHILE_DRAGGING && String(nodes.map(({ name, x, y }) => name + x + y));
    const touched = new Set(added.flatMap(({ source, target }) => [source, target]));
    const isBeside = ({ source, target }) => touched.has(source) && touched.has(target);
    const changed = route(layout && layout === routedLayout ? edges.filter(isBeside) : edges);
    bowed = added.length ? changed : [];
    routedLayout = layout;
  });
  const roles = Object.entries(ROLES).map(([role, list]) => [role, question.kind === "effect" ? question[list] : []]);
  const marked = (mark) => find({ nodes: nodes.filter((node) => node[mark]).map((node) => node.name) });
  setClasses("document", {
    ...Object.fromEntries(roles.map(([role, ids]) => [role, cy.nodes().filter((node) => ids.includes(node.id()))])),
    latent: marked("latent"),
    adjusted: marked("adjusted"),
    bidirected: cy.edges(".bidirected"),
  });
  byId("empty").hidden = nodes.length > 0;
  if (cause === "open" || cause === "tidy") return fitLegibly(askedAbout()) || toast(PART);
  if (wasWhole && !renamed.every(({ id }) => isInView(ellipses.get(id)))) fit();
  else if (cause !== "edit") fitIfHidden();
  makeRoomFor(bowed);
}

/** The treatments and then the outcomes, as they are drawn. */
export function askedAbout() {
  const { treatments = [], outcomes = [] } = store.current().question;
  return cy.collection([...treatments, ...outcomes].flatMap((id) => cy.getElementById(id).toArray()));
}

/** Draws back if an edge between two variables in view has bowed off the canvas, or into the legend. */
function makeRoomFor(edges) {
  const isShown = (node) => isInView(ellipses.get(node.id()));
  const cut = edges.filter((edge) => {
    if (!edge.connectedNodes().every(isShown)) return false;
    const { x, y } = edge.renderedMidpoint();
    return x < 0 || x > cy.width() || y < 0 || y > cy.height() - (isDocked() ? 0 : FOOT);
  });
  if (cut.length) fit(cy.nodes().filter(isShown).union(cut), cy.zoom());
}

function isInView({ x, y, width, height }) {
  const { x1, x2, y1, y2 } = cy.extent();
  return x - width / 2 >= x1 && x + width / 2 <= x2 && y - height / 2 >= y1 && y + height / 2 <= y2;
}

/** On a small screen the stylesheet puts the controls under the canvas. */
const isDocked = () => getComputedStyle(byId("stage")).getPropertyValue("--dock") !== "";

export function fit(shown = cy.elements(), largest = undefined) {
  cy.resize();
  if (cy.nodes().empty()) return cy.viewport({ zoom: 1, pan: { x: cy.width() / 2, y: cy.height() / 2 } });
  const right = cy.width() < NARROW ? MARGIN.right / 2 : MARGIN.right;
  const left = Math.min(MARGIN.left, cy.width() / 4.5);
  const margin = isDocked() ? DOCKED_MARGIN : { ...MARGIN, left, right };
  frame(cy, shown.boundingBox({ includeOverlays: false }), margin, largest);
}

/** Shows the most that can be read: the graph, or else `subject`, or else its first. Returns whether that is all. */
function fitLegibly(subject) {
  fit(isCrowded() ? cy.nodes() : cy.elements());
  // A canvas that is folded away shows nothing legibly.
  if (cy.zoom() >= LEGIBLE || Math.min(cy.width(), cy.height()) < FOLDED) return true;
  if (subject.length) fit(subject, READABLE);
  if (cy.zoom() < LEGIBLE) fit(subject[0] ?? cy.nodes()[0], READABLE);
  return false;
}

/** Brings a variable into view at a size that can be read, moving it as little as possible. */
export function reveal(id) {
  if (cy.zoom() < CRAMPED) cy.zoom({ level: READABLE, position: cy.getElementById(id).position() });
  const { x, y } = ellipses.get(id);
  if (!isInView({ x, y, width: 0, height: 0 })) cy.center(cy.getElementById(id));
}

let room = null;

/** Keeps the graph in view when a small screen turns, or a panel takes some of its room. */
function onResize([{ contentRect }]) {
  const before = room;
  room = { width: contentRect.width, height: contentRect.height, docked: isDocked() };
  if (!before || !(before.docked || room.docked) || !byId("name").hidden) return;
  const { x2, y2 } = cy.elements().renderedBoundingBox();
  const isCut = (x2 <= before.width && x2 > room.width) || (y2 <= before.height && y2 > room.height);
  if (isCut || Math.hypot(room.width - before.width, room.height - before.height) > RESHAPED) fitLegibly(askedAbout());
}

let moved = cy.collection();

/** After an edit made elsewhere, brings into view what it added or moved. */
function fitIfHidden() {
  const { x1, x2, y1, y2 } = cy.extent();
  const outside = ({ x, y }) => x < x1 || x > x2 || y < y1 || y > y2;
  if (moved.some((node) => cy.zoom() < LEGIBLE || outside(node.position()))) fitLegibly(moved);
}

/** The point of the drawing that is under a pointer event. */
export function pointOf({ clientX, clientY }) {
  const { left, top } = cy.container().getBoundingClientRect();
  return { x: (clientX - left - cy.pan("x")) / cy.zoom(), y: (clientY - top - cy.pan("y")) / cy.zoom() };
}

export function zoomBy(factor, renderedPosition = { x: cy.width() / 2, y: cy.height() / 2 }) {
  cy.zoom({ level: cy.zoom() * factor, renderedPosition });
}

cy.on("add position", "node", ({ target }) => moved.merge(target));
cy.on("drag", "node", ({ target }) => {
  Object.assign(ellipses.get(target.id()), target.position());
  if (ellipses.size <= REROUTED_WHILE_DRAGGING) route(store.current().edges);
});
carryLayers(cy, byId("stage"));
new ResizeObserver(onResize).observe(cy.container());
onTheme(restyle);
restyle();
store.subscribe((cause) => {
  moved = cy.collection();
  draw(cause);
});
