// The drawings in this browser. Each has a key of its own, so two tabs never overwrite each other's other drawings.

const PREFIX = "hedgerow.drawing.";
const LAST = "hedgerow.last";
export const FORMAT = 1;
/** The text of each drawing that there was no room for, by id. It stands in for what is stored while the page lives. */
const waiting = new Map();
const listeners = [];

/** Storage can be switched off, and then even naming it throws. */
export function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

// crypto.randomUUID is missing over plain HTTP.
export const newId = () => [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");

export const idOfKey = (key) => (key?.startsWith(PREFIX) ? key.slice(PREFIX.length) : null);

export function isWhole({ nodes, edges, question }) {
  const placed = nodes.filter((n) => typeof n.name === "string" && Number.isFinite(n.x) && Number.isFinite(n.y));
  const ids = new Set(placed.map((node) => node.id));
  const lists = question.kind === "effect" ? [question.treatments, question.outcomes, question.given] : [];
  return (
    ids.size === nodes.length &&
    edges.every((e) => ids.has(e.source) && ids.has(e.target)) &&
    lists.every(Array.isArray)
  );
}

/** A record `{id, updated, document, origin, untouched}`; or `{id, problem, raw, title, updated}`; or null. */
export function load(id) {
  const raw = waiting.get(id) ?? attempt(() => localStorage.getItem(PREFIX + id));
  if (raw === null) return null;
  const record = attempt(() => JSON.parse(raw));
  if (record?.document?.format > FORMAT) return unreadable(id, raw, "was saved by a newer Hedgerow");
  const whole = record?.document?.format === FORMAT && attempt(() => isWhole(record.document));
  return whole ? { ...record, id } : unreadable(id, raw, "is damaged");
}

/** Its title and date are found in the text, since that may have been cut short. */
function unreadable(id, raw, problem) {
  const title = attempt(() => JSON.parse(raw.match(/"title":\s*("(?:[^"\\]|\\.)*")/)[1]));
  return { id, raw, problem, title, updated: Number(raw.match(/"updated":\s*(\d+)/)?.[1] ?? 0) };
}

/** Every record, the newest first. */
export function all() {
  const ids = (attempt(() => Object.keys(localStorage)) ?? []).map(idOfKey).filter(Boolean);
  return [...new Set([...ids, ...waiting.keys()])]
    .sort()
    .map(load)
    .sort((a, b) => (b.updated ?? 0) - (a.updated ?? 0));
}

/** The user's own: an example counts only once it is edited. */
export const listed = () => all().filter((record) => !record.untouched);

/** Returns whether it was stored. */
export const saveText = (id, text) => attempt(() => localStorage.setItem(PREFIX + id, text)) !== null;

export const unsavedIds = () => [...waiting.keys()];
/** `listener()` runs after each attempt to store what is unsaved. */
export const onSaving = (listener) => listeners.push(listener);

export function saveWaiting() {
  for (const [id, text] of waiting) if (saveText(id, text)) waiting.delete(id);
  for (const listener of listeners) listener();
}

/** Returns false if it has to wait for room. An untouched one holds no work, and does not wait. */
export function save({ id, ...record }) {
  if (record.untouched) saveText(id, JSON.stringify(record));
  else waiting.set(id, JSON.stringify(record));
  saveWaiting();
  return !waiting.has(id);
}

export function remove(id) {
  waiting.delete(id);
  attempt(() => localStorage.removeItem(PREFIX + id));
  saveWaiting();
}

// Another tab may have made room. If it saved its own edits to a drawing that waits here, both versions are kept.
addEventListener("storage", ({ key, newValue }) => {
  const id = idOfKey(key);
  if (waiting.has(id) && newValue !== null) {
    waiting.set(newId(), waiting.get(id));
    waiting.delete(id);
  }
  saveWaiting();
});

/** A reload returns to this tab's drawing, and a new tab to the one last used in any. */
export function remember(id) {
  attempt(() => sessionStorage.setItem(LAST, id));
  attempt(() => localStorage.setItem(LAST, id));
}

export const lastId = () => attempt(() => sessionStorage.getItem(LAST) ?? localStorage.getItem(LAST));

/** True the first time that this tab is asked about `key`. */
export function isFirstTime(key) {
  const seen = attempt(() => sessionStorage.getItem(`hedgerow.seen.${key}`));
  attempt(() => sessionStorage.setItem(`hedgerow.seen.${key}`, "yes"));
  return !seen;
}
