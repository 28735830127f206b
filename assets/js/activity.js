// A lesson or a run of exercises. One goes on at a time, on a scratch drawing, and ends when a saved drawing opens.

import * as store from "./store.js";

let onEnd = null;

function finish() {
  const ended = onEnd;
  onEnd = null;
  delete document.body.dataset.activity;
  ended?.();
}

/** Sets `<body data-activity>`. `ended()` tidies up, however the activity ends. */
export function beginActivity(name, ended) {
  finish();
  onEnd = ended;
  document.body.dataset.activity = name;
}

/** Returns to the drawing that was open before. */
export function endActivity() {
  finish();
  store.closeScratch();
}

store.subscribe((cause) => cause === "open" && !store.currentRecord().scratch && finish());
