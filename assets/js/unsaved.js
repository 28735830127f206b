// Warns while a drawing has edits that the browser had no room for.

import { downloadAll } from "./backup.js";
import * as library from "./library.js";
import { clearNotice, notice } from "./notices.js";
import * as store from "./store.js";

export const FULL = "This browser’s storage is full or switched off";

function warn() {
  const records = library.unsavedIds().map(library.load);
  if (!records.length) return clearNotice("storage");
  const [{ document }, isOne] = [records[0], records.length === 1];
  const which = isOne ? `“${document.title || "Untitled"}”` : `${records.length} drawings`;
  const buttons = isOne
    ? { "Download that drawing": () => store.downloadDocument(document) }
    : { "Download those drawings": () => downloadAll(records) };
  notice("storage", `${FULL}, so your edits to ${which} last only until this page closes.`, buttons);
}

library.onSaving(warn);
addEventListener("beforeunload", (event) => {
  library.saveWaiting();
  if (library.unsavedIds().length) event.preventDefault();
});
