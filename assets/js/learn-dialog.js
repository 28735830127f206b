// The Learn dialog's frame: components/teaching/learn.py.

import { byId } from "./dom.js";

const dialog = byId("learn");
const tabs = [...dialog.querySelectorAll("[role=tab]")];
const listeners = [];
let shown = tabs[0].dataset.part;

/** `listener()` runs whenever that part comes into view. */
export const onLearn = (part, listener) => listeners.push(() => shown === part && listener());

/** `part` is "course", "practice", "sets" or "progress". Without it, the dialog opens where it was left. */
export function showLearn(part = shown) {
  shown = part;
  for (const tab of tabs) {
    const chosen = tab.dataset.part === part;
    tab.setAttribute("aria-selected", chosen);
    tab.tabIndex = chosen ? 0 : -1;
    byId(`learn-${tab.dataset.part}`).hidden = !chosen;
  }
  if (!dialog.open) dialog.showModal();
  byId(`learn-tab-${part}`).focus();
  for (const listener of listeners) listener();
}

for (const [index, tab] of tabs.entries()) {
  tab.addEventListener("click", () => showLearn(tab.dataset.part));
  tab.addEventListener("keydown", (event) => {
    const next = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    showLearn(tabs.at(next % tabs.length).dataset.part);
  });
}
