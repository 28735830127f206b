// Edits that Python works out: components/edits.py.

import { Channel } from "./channel.js";
import * as library from "./library.js";
import { toast } from "./notices.js";
import * as store from "./store.js";

const channel = new Channel("edit");

export const cancelEdit = (key) => channel.cancel(key);

const isOpen = (id) => store.currentRecord().id === id;
const documentOf = (id) => (isOpen(id) ? store.current() : library.load(id)?.document);

function saveClosed(id, document) {
  library.save({ ...library.load(id), document, updated: Date.now(), untouched: false });
}

/**
 * Applies an operation to the open drawing. `text` may be a function, called when the request is sent.
 * `done(error)` is told how it went. Edits wait in turn, but one with a `key` replaces an earlier one with that key.
 * An edit is dropped if another drawing opens first, unless it names its saved `drawing`.
 */
export function serverEdit(
  operation,
  text = "",
  { group = null, key = Symbol(operation), done = (error) => error && toast(error), drawing = null } = {},
) {
  const id = drawing ?? store.currentRecord().id;
  let sent;
  const body = () => {
    sent = documentOf(id) ?? store.emptyDocument();
    return JSON.stringify({ operation, text: typeof text === "function" ? text() : text, document: sent });
  };
  const apply = ({ document, error }) => {
    const now = drawing || isOpen(id) ? documentOf(id) : null;
    if (!now) return;
    // The reply is a whole document, which would undo any edit made while it was on its way.
    if (now !== sent && JSON.stringify(now) !== JSON.stringify(sent)) return channel.ask(body, apply, key);
    if (document && !isOpen(id)) saveClosed(id, document);
    else if (document) store.replace(document, { group, cause: operation });
    done(error);
  };
  channel.ask(body, apply, key);
}

/** Asks for a new document, such as a link's. `onReply` gets `{document}` or `{error}`. */
export function serverDocument(operation, text, onReply) {
  channel.ask(() => JSON.stringify({ operation, text, document: store.emptyDocument() }), onReply, operation);
}
