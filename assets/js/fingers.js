// Fingers and pens on a graph. They raise the events that Cytoscape raises for a mouse.
// Cytoscape's own handling takes two close fingers for a right-click, and ends a hold with a tap.

import { beyondRim, distanceToCurve } from "./geometry.js";

/** In screen pixels: how far a tap may slide, and how far from a variable or an edge it may land. */
export const FINGER = { slide: 10, variable: 8, edge: 22 };
const HOLD_MS = 500;
const DOUBLE_TAP = { ms: 350, apart: 30 };

export const isFinger = (event) => ["touch", "pen"].includes(event?.pointerType);

const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const between = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

function swallow(event) {
  event.stopPropagation();
  if (event.cancelable) event.preventDefault();
}

/** The variable under a finger, or else the nearest edge, or else the graph itself. */
function targetAt(cy, point) {
  const node = cy.nodes().min((n) => beyondRim({ ...n.position(), width: n.width(), height: n.height() }, point));
  const edge = cy.edges().min((e) => distanceToCurve(point, e.sourceEndpoint(), e.midpoint(), e.targetEndpoint()));
  const [toNode, toEdge] = [node.value * cy.zoom(), edge.value * cy.zoom()];
  if (toNode < FINGER.variable) return node.ele;
  if (toEdge < Math.min(toNode, FINGER.edge)) return edge.ele;
  return toNode < FINGER.edge ? node.ele : cy;
}

export class Fingers {
  #cy;
  /** Where each finger is, from the graph's corner. */
  #down = new Map();
  /** `{target, start, claimed, moving}` while a single finger may yet tap, hold or drag. */
  #press = null;
  #holding;
  #lastTap = null;

  constructor(cy) {
    this.#cy = cy;
    const surface = cy.container();
    const listen = (type, handle) => surface.addEventListener(type, (event) => isFinger(event) && handle(event));
    listen("pointerdown", (event) => this.#onDown(event));
    listen("pointermove", (event) => this.#onMove(event));
    listen("pointerup", (event) => this.#onUp(event));
    listen("pointercancel", (event) => {
      this.#down.delete(event.pointerId);
      this.#abandon();
    });
    // Otherwise a tap's click could land on a control that it has just brought up, and a quick drag would count as a
    // fling, whose end takes the next tap.
    for (const type of ["touchstart", "touchmove", "touchend"]) {
      surface.addEventListener(type, swallow, { capture: true, passive: false });
    }
  }

  #place({ clientX, clientY }) {
    const { left, top } = this.#cy.container().getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  #inDrawing({ x, y }) {
    return { x: (x - this.#cy.pan("x")) / this.#cy.zoom(), y: (y - this.#cy.pan("y")) / this.#cy.zoom() };
  }

  #emit(target, type, originalEvent) {
    target.emit({ type, originalEvent, position: this.#inDrawing(this.#place(originalEvent)) });
  }

  #onDown(event) {
    const start = this.#place(event);
    if (event.isPrimary) this.#down.clear();
    this.#down.set(event.pointerId, start);
    if (this.#down.size > 1) {
      this.#abandon();
      return this.#cy.emit("pinchstart");
    }
    const target = targetAt(this.#cy, this.#inDrawing(start));
    // A drawing tool claims a press by preventing its default.
    this.#press = { target, start, claimed: event.defaultPrevented, moving: null };
    event.preventDefault();
    this.#cy.container().setPointerCapture(event.pointerId);
    this.#emit(target, "tapstart", event);
    this.#holding = setTimeout(() => {
      this.#abandon();
      this.#emit(target, "taphold", event);
    }, HOLD_MS);
  }

  #onMove(event) {
    const [from, to] = [this.#down.get(event.pointerId), this.#place(event)];
    const press = this.#press;
    if (!from || (press && !press.moving && apart(press.start, to) < FINGER.slide)) return;
    this.#down.set(event.pointerId, to);
    const other = [...this.#down].find(([id]) => id !== event.pointerId)?.[1];
    if (other) return this.#pinch(from, to, other);
    if (!press) return;
    clearTimeout(this.#holding);
    press.moving ??= press.claimed ? [] : this.#carriedBy(press.target);
    if (press.claimed) return;
    if (!press.moving.length) return this.#cy.panBy({ x: to.x - from.x, y: to.y - from.y }).emit("dragpan");
    const [a, b] = [press.start, to].map((place) => this.#inDrawing(place));
    for (const { node, x, y } of press.moving) node.position({ x: x + b.x - a.x, y: y + b.y - a.y }).emit("drag");
  }

  /** The variables that a drag moves, and where each began. */
  #carriedBy(target) {
    if (target === this.#cy || !target.isNode()) return [];
    const nodes = target.selected() ? this.#cy.nodes(":selected") : target;
    return nodes.filter((node) => node.grabbable()).map((node) => ({ node, ...node.position() }));
  }

  #pinch(from, to, other) {
    const cy = this.#cy;
    const [before, after] = [between(from, other), between(to, other)];
    cy.zoom({ level: (cy.zoom() * apart(to, other)) / (apart(from, other) || 1), renderedPosition: before });
    cy.panBy({ x: after.x - before.x, y: after.y - before.y }).emit("pinchzoom");
  }

  /** What a first finger moved before the second came down is put back. */
  #abandon() {
    clearTimeout(this.#holding);
    for (const { node, x, y } of this.#press?.moving ?? []) node.position({ x, y }).emit("drag");
    this.#press = null;
  }

  #onUp(event) {
    const press = this.#press;
    this.#down.delete(event.pointerId);
    this.#press = null;
    clearTimeout(this.#holding);
    if (!press || press.claimed) return;
    if (!press.moving) this.#tap(press, event);
    else if (press.moving.length) this.#emit(press.target, "dragfreeon", event);
  }

  #tap({ target, start }, event) {
    const [cy, last] = [this.#cy, this.#lastTap];
    const isSecond =
      last?.target === target &&
      event.timeStamp - last.time < DOUBLE_TAP.ms &&
      apart(last.start, start) < DOUBLE_TAP.apart;
    this.#lastTap = { target, start, time: isSecond ? -Infinity : event.timeStamp };
    // What was tapped stays lit, as if the pointer rested on it.
    last?.target.emit("mouseout");
    cy.$(":selected")
      .filter((drawn) => drawn !== target)
      .unselect();
    this.#emit(target, "tap", event);
    if (target !== cy) this.#emit(target.select(), "mouseover", event);
    if (isSecond) this.#emit(target, "dbltap", event);
  }
}
