// The drawings in this browser. Each has a key of its own, so two tabs never overwrite each other's other drawings.

const PREFIX = "hedgerow.drawing.";
const LAST = "hedgerow.last";
export const FORMAT = 1;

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

/** A record `{id, updated, document, origin, untouched}`; or `{id, problem, raw}` if it cannot be opened; or null. */
export function load(id) {
  const raw = attempt(() => localStorage.getItem(PREFIX + id));
  if (raw === null) return null;
  const record = attempt(() => JSON.parse(raw));
  if (record?.document?.format > FORMAT) return { id, raw, problem: "was saved by a newer Hedgerow" };
  const whole = record?.document?.format === FORMAT && attempt(() => isWhole(record.document));
  return whole ? { ...record, id } : { id, raw, problem: "is damaged" };
}

/** Every record, the newest first. */
export function all() {
  const ids = (attempt(() => Object.keys(localStorage)) ?? []).map(idOfKey).filter(Boolean);
  return ids.map(load).sort((a, b) => (b.updated ?? 0) - (a.updated ?? 0));
}

/** The user's own: an example counts only once it is edited. */
export const listed = () => all().filter((record) => !record.untouched);

/** Returns whether it was stored. */
export const saveText = (id, text) => attempt(() => localStorage.setItem(PREFIX + id, text)) !== null;

export const save = ({ id, ...record }) => saveText(id, JSON.stringify(record));

export const remove = (id) => attempt(() => localStorage.removeItem(PREFIX + id));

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
