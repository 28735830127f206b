// Paints the server's replies. components/painting.py says what they hold.

import { cy, find, setClasses } from "./canvas.js";
import { byId } from "./dom.js";
import { showValue } from "./fields.js";
import { allowBreaks } from "./line-breaks.js";
import { nameSigns } from "./speech.js";

const painted = new WeakMap();

/** Fills elements by id, keeping the keyboard's focus on any control that comes back. */
export function setHtml(html) {
  const focused = document.activeElement?.id;
  for (const [id, markup] of Object.entries(html)) {
    const target = byId(id);
    if (painted.get(target) === markup) continue;
    target.innerHTML = markup;
    allowBreaks(target);
    nameSigns(target);
    painted.set(target, markup);
  }
  if (focused && document.activeElement?.id !== focused) byId(focused)?.focus();
}

export function paint(layer, { html = {}, fields = {}, classes = {} }) {
  setHtml(html);
  for (const [id, value] of Object.entries(fields)) showValue(id, value);
  setClasses(layer, Object.fromEntries(Object.entries(classes).map(([name, part]) => [name, find(part)])));
  if (!source?.isConnected) lightFrom(null);
}

let source = null;
const lamps = [];

/** `lamp(light)` is told of each `data-light` that is hovered or focused, and of null when there is none. */
export const onLight = (lamp) => lamps.push(lamp);

/** Lights the part of the graph that the hovered or focused element speaks of. */
function lightFrom(target) {
  const next = target?.closest?.("[data-light]") ?? null;
  if (next === source) return;
  source = next;
  const light = source && JSON.parse(source.dataset.light);
  setClasses("hover", { lit: light ? find(light) : cy.collection() });
  for (const lamp of lamps) lamp(light);
}

document.addEventListener("pointerover", ({ target }) => lightFrom(target));
document.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && lightFrom(target));
document.addEventListener("focusout", () => source?.matches(":hover") || lightFrom(null));
document.documentElement.addEventListener("pointerleave", () => lightFrom(null));
