// All the drawings in this browser as one file, and back.

import { download } from "./dom.js";
import * as library from "./library.js";

const KIND = "hedgerow-drawings";

/** One that cannot be opened here is kept as its text. */
const entryOf = ({ updated, document, raw }) => (document ? { updated, document } : { raw });
const inKeyOrder = (_, value) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;
const contentOf = ({ document, raw }) => raw ?? JSON.stringify(document, inKeyOrder);
const counted = (count) => `${count} drawing${count === 1 ? "" : "s"}`;

export function downloadAll(records) {
  const backup = { kind: KIND, format: library.FORMAT, drawings: records.map(entryOf) };
  const day = new Date().toISOString().slice(0, 10);
  download(`Hedgerow drawings ${day}.json`, JSON.stringify(backup), "application/json");
}

/** If `text` is a backup, adds its drawings beside those here and returns a sentence about it. Otherwise null. */
export function restore(text) {
  const backup = text.includes(KIND) ? library.attempt(() => JSON.parse(text)) : null;
  if (backup?.kind !== KIND) return null;
  if (backup.format > library.FORMAT) return "That file was saved by a newer Hedgerow, so nothing was restored.";
  if (!Array.isArray(backup.drawings)) return "That file is damaged, so nothing was restored.";
  const here = new Set(library.listed().map(contentOf));
  const wanted = backup.drawings.map((entry) => entry ?? {}).filter((entry) => !here.has(contentOf(entry)));
  const stored = wanted.filter(({ updated, document, raw }) => {
    const record = { updated: Number.isFinite(updated) ? updated : Date.now(), document };
    return library.saveText(library.newId(), raw ?? JSON.stringify(record));
  });
  const [known, lost] = [backup.drawings.length - wanted.length, wanted.length - stored.length];
  return [
    `Restored ${counted(stored.length)}.`,
    known ? `${known} ${known === 1 ? "was" : "were"} here already.` : "",
    lost ? `This browser’s storage has no room for ${counted(lost)}; keep the file.` : "",
  ].join(" ");
}
