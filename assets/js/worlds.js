// The pane with the counterfactual graph: when it is open, and what hovering lights on each side.

import "./figure.js";
import { actions } from "./actions.js";
import { isConcealed, paintWithVerdict } from "./answers.js";
import { cy as canvas, find, fit as fitCanvas, setClasses } from "./canvas.js";
import { byId } from "./dom.js";
import { onLight, setHtml } from "./paint.js";
import * as store from "./store.js";
import { cy, draw, fit, tidy } from "./worlds-graph.js";

const BLANK = { "worlds-terms": "", "worlds-key": "", "worlds-caption": "", "worlds-stepper": "" };
const pane = byId("worlds-pane");
/** The layout lasts as long as this does. */
let layoutKey = null;
let lit = null;

function light(next) {
  lit = next;
  const { nodes = [], copies } = next ?? {};
  const wanted = cy.nodes().filter((n) => (copies ? copies.includes(n.id()) : nodes.includes(n.data("variable"))));
  cy.nodes(".lit").difference(wanted).removeClass("lit");
  wanted.addClass("lit");
}

function resize(change) {
  const area = () => byId("stage").offsetWidth * byId("stage").offsetHeight;
  const before = area();
  change();
  if (area() === before) return;
  fitCanvas();
  fit();
}

function paintWorlds(reply) {
  // A presentation shows the pane as one of its stages.
  const isHeldBack = isConcealed({ except: "present" });
  const picture = isHeldBack ? null : (reply?.worlds ?? null);
  if (isHeldBack) layoutKey = null;
  // A passing fault, such as a cycle, leaves the pane open, so that the canvas does not jump about during an edit.
  const interrupted =
    reply && reply.counterfactual === undefined && layoutKey && store.current().question.kind !== "effect";
  const isHidden = !picture && !interrupted;
  if (reply && pane.hidden !== isHidden) resize(() => pane.toggleAttribute("hidden", isHidden));
  byId("no-worlds").hidden = !interrupted;
  if (!picture) setHtml(BLANK);
  const key = picture ? JSON.stringify([picture.frame, store.current().question]) : interrupted ? layoutKey : null;
  if (picture || cy.nodes().length) draw(picture, key !== layoutKey);
  layoutKey = key;
  light(lit);
}

function hoverCopy(node) {
  const nodes = node ? [node.data("variable")] : [];
  cy.container().title = node?.data("name") ?? "";
  setClasses("worlds", { lit: find({ nodes }) });
  light({ nodes });
}

Object.assign(actions, {
  "tidy-worlds": tidy,
  "widen-worlds": (button) => resize(() => button.setAttribute("aria-pressed", pane.classList.toggle("wide"))),
  "fold-worlds": (button) => resize(() => button.setAttribute("aria-expanded", !pane.classList.toggle("folded"))),
});
paintWithVerdict(paintWorlds);
onLight(light);
cy.on("mouseover", "node", ({ target }) => hoverCopy(target));
cy.on("mouseout remove", "node", () => cy.container().title && hoverCopy(null));
cy.container().addEventListener("pointerleave", () => hoverCopy(null));
canvas.on("mouseover", "node", ({ target }) => light({ nodes: [target.data("name")] }));
canvas.on("mouseout remove", "node", () => lit && light(null));
canvas.container().addEventListener("pointerleave", () => light(null));
