// A click or a tap on the canvas presses the exercise's button for that variable.

import { cy, find, pointOf } from "./canvas.js";
import { variableAt } from "./gestures.js";

const LONGEST_TAP = 8; // In screen pixels.
let pressed = null;

export const buttonsFor = (drawn) =>
  [...document.querySelectorAll("#exercise [data-pick]")].filter(({ dataset }) =>
    find(JSON.parse(dataset.pick)).contains(drawn),
  );

function pressAll(buttons) {
  for (const button of buttons) button.click();
  // Cytoscape selects what was clicked, which would look like a pick.
  if (buttons.length) requestAnimationFrame(() => cy.elements().unselect());
}

// Cytoscape reports no tap on a variable's rim, where a drag would draw an edge.
function onRelease(event) {
  const isTap = pressed && Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) < LONGEST_TAP;
  const { node } = isTap ? variableAt(pointOf(event)) : {};
  pressed = null;
  if (node) pressAll(buttonsFor(cy.getElementById(node.id)));
}

function onPress(event) {
  pressed = event.isPrimary && event.button === 0 ? event : null;
}

cy.container().addEventListener("pointerdown", onPress, true);
cy.container().addEventListener("pointerup", onRelease, true);
cy.on("tap", "edge", ({ target, position }) => {
  if (!variableAt(position).node) pressAll(buttonsFor(target).filter((button) => button.ariaPressed !== "true"));
});
