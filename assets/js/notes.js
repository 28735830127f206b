// Reading and editing the note on a variable or an edge, and a variable's label: components/notes.py.

import { actions, targets } from "./actions.js";
import "./annotations.js";
import { cy } from "./canvas.js";
import { byId } from "./dom.js";
import { edgeId } from "./edits.js";
import { toast } from "./notices.js";
import * as store from "./store.js";

const SIGNS = { "->": "→", "<->": "↔" };
const [box, tip, signs] = ["note", "note-tip", "annotations"].map(byId);
const fields = { note: byId("note-text"), label: byId("note-label") };
let editing = null;

const partOf = ({ nodes, edges }, id) =>
  nodes.find((node) => node.id === id) ?? edges.find((edge) => edgeId(edge) === id);

function showBeside(popover, id) {
  const drawn = cy.getElementById(id);
  const at = drawn.isNode() ? drawn.renderedPosition() : drawn.renderedMidpoint();
  const clearance = (drawn.isNode() ? drawn.renderedHeight() / 2 : 0) + 14 + 12 * cy.zoom();
  const { left, top } = cy.container().getBoundingClientRect();
  popover.togglePopover(true);
  const { offsetWidth: width, offsetHeight: height } = popover;
  const below = top + at.y + clearance;
  popover.style.left = `${Math.max(8, Math.min(left + at.x - width / 2, innerWidth - width - 8))}px`;
  popover.style.top = `${Math.max(8, below + height < innerHeight - 8 ? below : top + at.y - clearance - height)}px`;
}

const hideTip = () => tip.togglePopover(false);

function showTip(id) {
  const note = partOf(store.current(), id)?.note;
  if (!note || box.matches(":popover-open")) return;
  tip.textContent = note;
  showBeside(tip, id);
}

function edit(id) {
  const part = partOf(store.current(), id);
  const nameOf = (end) => partOf(store.current(), end).name;
  const subject = part.name ?? `${nameOf(part.source)} ${SIGNS[part.kind] ?? part.kind} ${nameOf(part.target)}`;
  editing = { id, group: Symbol("note") };
  byId("note-subject").textContent = `Note on ${subject}`;
  for (const [key, field] of Object.entries(fields)) field.value = part[key] ?? "";
  fields.note.placeholder = part.name ? "What is it, and how is it measured?" : "Why do you assume this?";
  fields.label.hidden = !part.name;
  hideTip();
  showBeside(box, id);
  fields.note.focus();
}

for (const [key, field] of Object.entries(fields)) {
  field.addEventListener("input", () => {
    const text = field.value.trim() || undefined;
    const options = { group: editing.group, cause: "note" };
    store.change((draft) => Object.assign(partOf(draft, editing.id), { [key]: text }), options);
  });
}

actions.note = () => (targets().length === 1 ? edit(targets()[0]) : toast("Select one variable or edge first."));
box.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, isComposing }) => {
  if (key === "Enter" && !isComposing && (target === fields.label || ctrlKey || metaKey)) box.hidePopover();
});
// Otherwise the hidden field would take the next keys for a moment.
box.addEventListener("beforetoggle", () => box.contains(document.activeElement) && document.activeElement.blur());
signs.addEventListener("click", ({ target }) => edit(target.dataset.noted));
signs.addEventListener("pointerover", ({ target }) => showTip(target.dataset.noted));
signs.addEventListener("pointerout", hideTip);
cy.on("mouseover", "node, edge", ({ target, originalEvent }) => originalEvent?.buttons || showTip(target.id()));
cy.on("mouseout tapstart viewport", hideTip);
cy.container().addEventListener("pointerleave", hideTip);
store.subscribe((cause) => {
  hideTip();
  if (cause !== "note") box.togglePopover(false);
});
