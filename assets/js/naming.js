// Adding a variable, and renaming one in place.

import { cy, reveal } from "./canvas.js";
import { byId } from "./dom.js";
import { addNode, freeId } from "./edits.js";
import { focusFirst, isNavigating } from "./focus.js";
import { toast } from "./notices.js";
import * as store from "./store.js";

const input = byId("name");
let naming = null;

function follow() {
  const node = naming && cy.getElementById(naming.id);
  if (!node?.length) return;
  const { x, y } = node.renderedPosition();
  const width = `max(${node.renderedWidth() + 12}px, ${input.value.length + 4}ch)`;
  Object.assign(input.style, { left: `${x}px`, top: `${y}px`, width });
}

export function rename(id, group = null) {
  input.blur();
  reveal(id);
  naming = { id, group };
  input.value = cy.getElementById(id).data("name");
  input.hidden = false;
  follow();
  input.focus({ preventScroll: true });
  input.select();
}

/** Adding, naming and anything that `also(draft)` does are one step in history. */
export function addVariable(point, also = () => {}) {
  input.blur();
  const id = freeId(store.current());
  const group = Symbol("new variable");
  const add = (draft) => {
    addNode(draft, id, point);
    also(draft);
  };
  store.change(add, { group });
  cy.elements().unselect();
  if (cy.hasElementWithId(id)) rename(id, group);
}

function close() {
  naming = null;
  if (isNavigating() && document.activeElement === input) focusFirst([byId("graph")]);
  input.hidden = true;
}

/** Returns false, and says why, if another variable has the name. */
function commit() {
  const { id, group } = naming;
  const name = input.value.trim().normalize();
  if (store.current().nodes.some((node) => node.name === name && node.id !== id)) {
    toast(`Another variable is already named ${name}.`);
    return false;
  }
  close();
  if (name)
    store.change((draft) => Object.assign(draft.nodes.find((node) => node.id === id) ?? {}, { name }), { group });
  return true;
}

input.addEventListener("input", follow);
input.addEventListener("blur", () => naming && !commit() && close());
input.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  if (event.key === "Enter") commit();
  if (event.key === "Escape") close();
  event.stopPropagation();
});
cy.on("viewport", follow);
store.subscribe((cause) => cause === "open" && close());
