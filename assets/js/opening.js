// Which drawing opens: a link's, the command line's, the last one, or the first example.

import { clearAnswer } from "./answers.js";
import { start } from "./dom.js";
import { newDrawing } from "./drawings.js";
import { openExample } from "./gallery.js";
import * as library from "./library.js";
import { clearNotice, notice } from "./notices.js";
import { serverDocument } from "./server-edits.js";
import * as store from "./store.js";

const hasLink = () => location.hash.includes("=");

function openLink() {
  clearAnswer();
  clearNotice("link");
  serverDocument("link", location.hash.slice(1), ({ document, error }) => {
    if (error) {
      // The fragment stays, so that it can be corrected.
      newDrawing();
      return notice("link", `This link could not be opened. ${error}`);
    }
    store.create(document);
    dropFragment();
  });
}

/** Once the drawing is stored, a reload must keep later edits and not open the link again. */
function dropFragment() {
  history.replaceState(null, "", location.pathname + location.search);
}

function openStored() {
  const { opening } = start;
  if (opening && library.isFirstTime(opening.origin)) {
    const earlier = library.all().find((record) => record.origin === opening.origin && record.document);
    return earlier ? store.open(earlier) : store.create(opening.document, opening.origin);
  }
  const last = library.load(library.lastId());
  if (last?.problem) notice("stored", `Your last drawing ${last.problem}. It is kept as it is, under Drawings.`);
  const record = last?.document ? last : library.all().find((other) => other.document && !other.untouched);
  if (record) store.open(record);
  else openExample(Object.keys(start.examples)[0]);
}

export function openFirstDrawing() {
  if (hasLink()) {
    store.open({ id: library.newId(), document: store.emptyDocument() });
    openLink();
  } else {
    openStored();
  }
  addEventListener("hashchange", () => hasLink() && openLink());
  store.subscribe((cause) => cause !== "open" && hasLink() && document.getElementById("notice-link") && dropFragment());
}
