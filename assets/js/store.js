// The open drawing, and the one door that every change goes through: it records history, saves and tells listeners.

import { download, fileName } from "./dom.js";
import * as library from "./library.js";
import { toast } from "./notices.js";

const HISTORY = 500;
const listeners = [];
const histories = new Map();
let record = null;
/** The saved drawing that a scratch one has taken the place of. */
let setAside = null;
let lastGroup = null;

/** The document. Treat it as frozen, and use `change`. */
export const current = () => record.document;
export const currentRecord = () => record;

/** `listener(cause)` runs after each change. The cause is "open", "history", or what was passed to `change`. */
export const subscribe = (listener) => listeners.push(listener);

export const emptyQuestion = () => ({ kind: "effect", treatments: [], outcomes: [], given: [], values: {} });
export const emptyDocument = () => ({
  format: library.FORMAT,
  title: "",
  nodes: [],
  edges: [],
  question: emptyQuestion(),
});

function history() {
  if (!histories.has(record.id)) histories.set(record.id, { past: [], future: [] });
  return histories.get(record.id);
}

export const canUndo = () => history().past.length > 0;
export const canRedo = () => history().future.length > 0;

export function downloadDocument(document) {
  download(fileName(document, "json"), JSON.stringify(document, null, 1), "application/json");
}

function save() {
  if (record.scratch) return;
  library.remember(record.id);
  library.save(record);
}

function announce(cause) {
  for (const listener of listeners) listener(cause);
}

function commit(document, cause) {
  record = { ...record, document, updated: Date.now(), untouched: Boolean(record.scratch) };
  announce(cause);
  save();
}

function remember() {
  const { past, future } = history();
  past.push(JSON.stringify(current()));
  past.splice(0, past.length - HISTORY);
  future.length = 0;
}

/** Listeners are told, so that whatever already shows the change is put back. */
function refuse() {
  toast(record.refusal);
  announce("edit");
}

const withoutPlaces = (document) => JSON.stringify(document, (key, value) => (/^[xy]$/.test(key) ? undefined : value));

/** Makes `document` the next state. Changes in a row with the same `group` are undone together. */
export function replace(document, { group = null, cause = "edit" } = {}) {
  if (cause === record.deafTo || JSON.stringify(document) === JSON.stringify(current())) return;
  if (record.refusal && cause !== "tidy" && withoutPlaces(document) !== withoutPlaces(current())) return refuse();
  if (group === null || group !== lastGroup) remember();
  lastGroup = group;
  commit(document, cause);
}

/** `edit` changes a copy of the document in place. */
export function change(edit, options) {
  const draft = JSON.parse(JSON.stringify(current()));
  edit(draft);
  replace(draft, options);
}

function travel(from, to) {
  if (!from.length) return;
  to.push(JSON.stringify(current()));
  lastGroup = null;
  commit(JSON.parse(from.pop()), "history");
}

export const undo = () => travel(history().past, history().future);
export const redo = () => travel(history().future, history().past);

export function open(stored) {
  record = stored;
  lastGroup = null;
  document.body.classList.toggle("locked", Boolean(record.refusal));
  if (!record.scratch) library.remember(record.id);
  announce("open");
}

/**
 * Opens a drawing that is never saved, for a lesson or an exercise. A `refusal` meets any edit but a move.
 * Changes with the cause `deafTo` are dropped without a word.
 */
export function openScratch(document, { refusal = null, deafTo = null } = {}) {
  if (record?.scratch) histories.delete(record.id);
  else setAside = record;
  open({ id: library.newId(), document, scratch: true, untouched: true, refusal, deafTo });
}

export function closeScratch() {
  if (!record.scratch) return;
  if (!setAside) return create(emptyDocument(), "blank");
  open(setAside);
  catchUp();
}

/** Opens `document` as a new drawing. One with an `origin`, such as an example, is listed only once it is edited. */
export function create(document, origin = null) {
  const spare = origin && library.all().find((other) => other.origin === origin && other.untouched);
  const id = spare?.id ?? library.newId();
  open({ id, document, origin, untouched: origin !== null, updated: Date.now() });
  save();
}

/** Takes in what another tab has saved, as a step that can be undone. */
function catchUp() {
  const stored = record && library.load(record.id);
  if (stored?.problem) record = { ...record, id: library.newId() };
  if (!stored?.document || stored.updated < record.updated) return;
  if (JSON.stringify(stored.document) === JSON.stringify(current())) return;
  remember();
  record = stored;
  lastGroup = null;
  announce("history");
}

addEventListener("storage", (event) => library.idOfKey(event.key) === record?.id && catchUp());
addEventListener("pageshow", catchUp);
