// What a student has done, kept in this browser.

import { attempt } from "./library.js";

const PREFIX = "hedgerow.progress.";
const listeners = [];

/** `section` is "lesson", "practice" or "set". Gives null for an entry that is missing. */
export const recall = (section, id) => attempt(() => JSON.parse(localStorage.getItem(`${PREFIX}${section}.${id}`)));

export function record(section, id, entry) {
  attempt(() => localStorage.setItem(`${PREFIX}${section}.${id}`, JSON.stringify(entry)));
  for (const listener of listeners) listener();
}

export const onProgress = (listener) => listeners.push(listener);
