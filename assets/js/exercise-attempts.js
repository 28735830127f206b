// The latest attempts at exercises, kept in this browser. If storage is full, they last until the page is closed.

import { isWhole } from "./library.js";
import { isObject, Shelf } from "./shelf.js";

const MOST_CHARACTERS = 200_000;
const isText = (value) => typeof value === "string";

const isKept = ({ name, attempt: { fields, steps, document } }) =>
  isText(name) &&
  isObject(fields) &&
  [...Object.values(fields), ...steps].every(isText) &&
  (!document || isWhole(document));

/** One list, the newest first. */
const shelf = new Shelf("hedgerow.attempts.", (list) => list.every(isKept));
const all = () => shelf.get("latest") ?? [];

/** `{attempt, solved}`, if there is one. */
export const keptAttempt = (name) => structuredClone(all().find((kept) => kept.name === name));

/** The oldest make room. */
export function keepAttempt(name, kept) {
  let room = MOST_CHARACTERS;
  const list = [{ name, ...kept }, ...all().filter((other) => other.name !== name)].filter((entry) => {
    const size = JSON.stringify(entry).length + 1;
    if (size >= room) return false;
    room -= size;
    return true;
  });
  shelf.set("latest", list);
}

export const forgetAttempts = () => shelf.clear();
