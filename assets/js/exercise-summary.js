// How a run of exercises went.

import { element } from "./dom.js";

const isUnaided = (result) => Boolean(result?.right && !result.shown);

export function outcome(result) {
  if (!result) return "Not tried";
  if (result.shown) return result.right ? "Right, after seeing the answer" : "Saw the answer";
  if (!result.right) return "Not yet right";
  return result.tries === 1 ? "Right first time" : `Right in ${result.tries} tries`;
}

function entry(result, index) {
  const attributes = { "data-action": "exercise-at", "data-index": index, class: isUnaided(result) ? "right" : "" };
  return element("li", {}, element("button", attributes, element("b", {}, `Exercise ${index + 1}`), outcome(result)));
}

export const summaryOf = (results) => [
  element("h2", {}, `${results.filter(isUnaided).length} of ${results.length} right`),
  element("ol", {}, ...results.map(entry)),
  element("button", { "data-action": "exercise-leave", class: "main" }, "Done"),
];
