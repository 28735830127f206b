// Working without a pointer or without sight. components/keyboard.py holds its parts of the page.

import "./announcements.js";
import "./keyboard-graph.js";
import "./outline.js";
import { actions } from "./actions.js";
import { byId } from "./dom.js";
import { focusFirst, isUsable, tabStops } from "./focus.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 };

/** In a row of tabs or tools, the arrows go round, and Home and End go to the ends. A tab opens at once. */
function onRowKey(event) {
  const row = event.target.matches("button") && event.target.closest("[role=tablist], [role=toolbar], #kinds");
  if (!row || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  const items = [...row.querySelectorAll("button")].filter(isUsable);
  const place = { Home: 0, End: -1 }[event.key] ?? (items.indexOf(event.target) + STEPS[event.key]) % items.length;
  if (Number.isNaN(place)) return;
  event.preventDefault();
  event.stopPropagation();
  items.at(place).focus();
  if (row.role === "tablist") items.at(place).click();
}

/** Only the open tab is a tab stop. */
function keepTabStop(tablist) {
  const update = () => {
    for (const tab of tablist.children) tab.tabIndex = tab.ariaSelected === "true" ? 0 : -1;
  };
  new MutationObserver(update).observe(tablist, { subtree: true, attributeFilter: ["aria-selected"] });
  update();
}

/** In a lesson or an exercise, its way onward once the work is done, and otherwise its task. */
const activityStops = () =>
  ["#lesson-next.primary", "#lesson-title", "#exercise-onward", "#exercise-task", "#exercise-summary"].map((part) =>
    document.querySelector(part),
  );

Object.assign(actions, {
  "go-to-graph": () => byId("graph").focus(),
  "go-to-question": () => focusFirst(tabStops(byId("question"))),
  // While the answer is concealed, what has taken its place.
  "go-to-answer": () =>
    focusFirst([...activityStops(), byId("answer"), ...tabStops(byId("side")), byId("review"), byId("next-stage")]),
});
document.body.prepend(byId("skip"));
document.body.append(byId("said"), byId("verdict-said"));
document.body.addEventListener("keydown", onRowKey);
document.querySelectorAll("[role=tablist]").forEach(keepTabStop);
