// Runs the actions that components/actions.py lists, from a button or a key.

import { setView } from "./answers.js";
import { cy, find, fit, zoomBy } from "./canvas.js";
import * as cursor from "./cursor.js";
import { byId, copy, start } from "./dom.js";
import { newDrawing, showDrawings } from "./drawings.js";
import * as edits from "./edits.js";
import { isNavigating } from "./focus.js";
import { openExample, showGallery } from "./gallery.js";
import { cancelGesture, setTool } from "./gestures.js";
import { closeMenus, contextPoint } from "./menus.js";
import { addVariable, rename } from "./naming.js";
import { toast } from "./notices.js";
import { serverEdit } from "./server-edits.js";
import { isSwitchedOff } from "./single-keys.js";
import * as store from "./store.js";
import { openTab } from "./tabs.js";

/** The ids of what an action applies to: the selection, or else what is under the pointer or the cursor. */
export function targets(selector = "*") {
  const chosen = [cy.$(":selected"), cy.$(".hovered")].find((some) => some.length);
  const atCursor = cursor.hasFocus() ? cursor.underCursor() : cy.collection();
  return (chosen ?? atCursor).filter(selector).map((drawn) => drawn.id());
}

function onVariables(edit) {
  const ids = targets("node");
  if (ids.length) store.change((draft) => edit(draft, ids));
  else toast("Select a variable first.");
}

function onEdges(selector, rewrite) {
  const ids = targets(selector);
  if (!ids.length) return toast("Select an arrow first.");
  const next = store
    .current()
    .edges.filter((edge) => ids.includes(edits.edgeId(edge)))
    .map(rewrite);
  const wasAtCursor = cursor.hasFocus() && ids.length === 1 && ids[0] === cursor.underCursor().id();
  store.change((draft) => edits.rewriteEdges(draft, ids, rewrite));
  for (const edge of next) {
    const drawn = cy.getElementById(edits.edgeId(edge));
    if (!wasAtCursor) drawn.select();
    else if (drawn.length) cursor.put(drawn);
  }
}

const role = (name) => () => onVariables((draft, ids) => edits.toggleRole(draft, name, ids));

/** Each is called with the button that was pressed, if one was. Other modules may add theirs. */
export const actions = {
  "tool-move": () => setTool("move"),
  "tool-box": () => setTool("box"),
  "tool-variable": () => setTool("variable"),
  "tool-arrow": () => setTool("arrow"),
  "tool-arc": () => setTool("arc"),
  treatment: role("treatment"),
  outcome: role("outcome"),
  given: role("given"),
  unobserved: () => onVariables((draft, ids) => edits.toggleMark(draft, "latent", ids)),
  adjusted: () => onVariables((draft, ids) => edits.toggleMark(draft, "adjusted", ids)),
  rename: () => targets("node").length === 1 && rename(targets("node")[0]),
  reverse: () => onEdges(".directed", (edge) => ({ ...edge, source: edge.target, target: edge.source })),
  "switch-kind": () => onEdges("edge:simple", (edge) => ({ ...edge, kind: edge.kind === "->" ? "<->" : "->" })),
  delete: () => store.change((draft) => edits.remove(draft, targets())),
  "add-variable": () => addVariable(contextPoint()),
  "select-all": () => cy.elements().select(),
  tidy: () => serverEdit("tidy"),
  fit: () => fit(),
  "zoom-to": ({ dataset }) => fit(find(JSON.parse(dataset.light))),
  "zoom-in": () => zoomBy(1.25),
  "zoom-out": () => zoomBy(0.8),
  undo: store.undo,
  redo: store.redo,
  cancel: () => {
    cancelGesture();
    setTool("move");
    cy.elements().unselect();
  },
  examples: showGallery,
  drawings: showDrawings,
  "new-drawing": newDrawing,
  help: () => byId("help").showModal(),
  tab: ({ dataset }) => openTab(dataset.tab),
  "open-example": ({ dataset }) => openExample(dataset.example),
  "server-edit": ({ dataset }) => serverEdit(dataset.operation, dataset.text),
  "dismiss-hint": () => byId("hint").toggleAttribute("hidden", true),
  "unmark-selected": () =>
    store.change((draft) => {
      for (const node of draft.nodes) node.selected = undefined;
    }),
};

function onClick({ target, detail }) {
  if (target.matches("dialog")) return target.close();
  const control = target.closest("[data-action], [data-view], [data-copy]");
  if (!control) return;
  const { action, view, copy: text } = control.dataset;
  const stays = "stays" in control.dataset;
  // After a click, Enter belongs to the canvas and must not press the button again.
  if (detail && !stays) control.blur();
  if (!stays) closeMenus();
  if (action) actions[action](control);
  if (view) setView(control.closest("[data-channel]").dataset.channel, JSON.parse(view));
  if (text)
    copy(text).then(
      () => toast("Copied."),
      () => toast("The browser would not allow copying."),
    );
}

function onKey(event) {
  if (event.key === "Escape" && isNavigating() && event.target.closest(".menu")) return closeMenus();
  if (event.target.matches("input, textarea, select")) return event.key === "Escape" && event.target.blur();
  if (event.altKey || isSwitchedOff(event) || document.querySelector("dialog[open]")) return;
  if (event.key === "Enter" && event.target.matches("button, a, summary")) return;
  const modified = event.ctrlKey || event.metaKey;
  const action = start.keys[(modified ? (event.shiftKey ? "mod+shift+" : "mod+") : "") + event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  closeMenus();
  actions[action]();
}

document.addEventListener("click", onClick);
document.addEventListener("keydown", onKey);
store.subscribe(() => {
  document.querySelector("[data-action=undo]").disabled = !store.canUndo();
  document.querySelector("[data-action=redo]").disabled = !store.canRedo();
});
