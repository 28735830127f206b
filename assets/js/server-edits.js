// Edits that Python works out: components/edits.py.

import { Channel } from "./channel.js";
import { toast } from "./notices.js";
import * as store from "./store.js";

const channel = new Channel("edit");

export const cancelEdit = (key) => channel.cancel(key);

/**
 * Applies an operation to the open drawing. `text` may be a function, called when the request is sent.
 * `done(error)` is told how it went. Edits wait in turn, but one with a `key` replaces an earlier one with that key.
 */
export function serverEdit(
  operation,
  text = "",
  { group = null, key = Symbol(operation), done = (error) => error && toast(error) } = {},
) {
  const { id } = store.currentRecord();
  let sent;
  const body = () => {
    sent = store.current();
    return JSON.stringify({ operation, text: typeof text === "function" ? text() : text, document: sent });
  };
  const apply = ({ document, error }) => {
    if (store.currentRecord().id !== id) return;
    // The reply is a whole document, which would undo any edit made while it was on its way.
    if (store.current() !== sent) return channel.ask(body, apply, key);
    if (document) store.replace(document, { group, cause: operation });
    done(error);
  };
  channel.ask(body, apply, key);
}

/** Asks for a new document, such as a link's. `onReply` gets `{document}` or `{error}`. */
export function serverDocument(operation, text, onReply) {
  channel.ask(() => JSON.stringify({ operation, text, document: store.emptyDocument() }), onReply, operation);
}
