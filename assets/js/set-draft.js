// The set that a teacher is making, which is kept in this browser.

import { download, fileName } from "./dom.js";
import { FORMAT, isWhole } from "./library.js";
import { Shelf } from "./shelf.js";

export const SET_KIND = "hedgerow-exercises";
const NAME = "draft";

const isExercise = ({ kind, edits, document }) =>
  typeof kind === "string" && Number.isInteger(edits) && isWhole(document);
const shelf = new Shelf(
  "hedgerow.set.",
  ({ title, exercises }) => typeof title === "string" && exercises.every(isExercise),
);

export const emptySet = () => ({ kind: SET_KIND, format: FORMAT, title: "", notes: false, exercises: [] });

/** Read afresh, since another tab may have changed it. */
export const draft = () => structuredClone(shelf.get(NAME)) ?? emptySet();

/** `edit` changes the draft in place. */
export function changeDraft(edit) {
  const set = draft();
  edit(set);
  shelf.set(NAME, set);
}

export function draftCaution() {
  if (!shelf.isSaved()) return "This browser’s storage is full or switched off. Share or download the set to keep it.";
  return shelf.unreadable().length
    ? "An earlier draft is damaged, or from a newer Hedgerow. It is kept untouched."
    : "";
}

export function downloadSet(set) {
  download(fileName({ title: set.title || "Exercises" }, "json"), JSON.stringify(set), "application/json");
}

export const onDraftElsewhere = (listener) => addEventListener("storage", ({ key }) => shelf.owns(key) && listener());
