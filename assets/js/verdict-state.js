// Whether the verdict on screen is current. It is not while it is being asked for, or while typing waits to be read.

import { byId } from "./dom.js";

const waiting = new Set();
let state = "pending";

function show() {
  const shown = waiting.size ? "pending" : state;
  if (byId("verdict").dataset.state !== shown) byId("verdict").dataset.state = shown;
  document.body.classList.toggle("pending", shown === "pending");
}

export function setState(next) {
  state = next;
  show();
}

export function setWaiting(cause, isWaiting) {
  if (isWaiting) waiting.add(cause);
  else waiting.delete(cause);
  show();
}
