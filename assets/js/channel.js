// Requests to the server, through Dash callbacks. components/channels.py is the other end.

import { byId } from "./dom.js";
import { clearNotice, notice } from "./notices.js";

const ENDPOINT = `${JSON.parse(byId("_dash-config").textContent).requests_pathname_prefix}_dash-update-component`;
const RETRY_MS = 1000;
const PATIENCE_MS = 60_000;
const AWAY = "The server is not answering. Keep drawing: your work is saved here, and the answer will catch up.";
const failing = new Set();
let revision = 0;

/**
 * Runs a channel's Dash callback, and gives its reply or null. Dash's renderer would first wait for a timer, which the
 * browser holds back until the edit is drawn. Posted here, the server works while the canvas is drawn.
 */
async function callback(name, value) {
  const [input, output] = ["request", "reply"].map((end) => ({ id: `${name}-${end}`, property: "data" }));
  const body = { output: `${output.id}.data`, outputs: output, inputs: [{ ...input, value }], changedPropIds: [] };
  try {
    const response = await fetch(ENDPOINT, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    return (await response.json()).response[output.id].data;
  } catch {
    return null;
  }
}

/** One request at a time, sent again until it is answered. So fast edits cost the server little. */
export class Channel {
  #name;
  #queue = [];
  #flying = null;

  constructor(name) {
    this.#name = name;
  }

  /** `body()` makes the request's text when it is sent. A newer request with the same key takes this one's place. */
  ask(body, onReply, key = "") {
    this.cancel(key);
    this.#queue.push({ body, onReply, key });
    if (!this.#flying) this.#send();
  }

  cancel(key = "") {
    this.#queue = this.#queue.filter((request) => request.key !== key);
  }

  #send() {
    this.#flying = this.#queue[0] ?? null;
    if (!this.#flying) return this.#setFailing(false);
    callback(this.#name, [++revision, this.#flying.body()]).then((text) => this.#receive(text));
  }

  #receive(text) {
    this.#setFailing(!text);
    if (!text) {
      setTimeout(() => this.#send(), RETRY_MS);
      return;
    }
    const wanted = this.#flying === this.#queue[0] ? this.#queue.shift() : null;
    try {
      wanted?.onReply(JSON.parse(text));
    } finally {
      this.#send();
    }
  }

  #setFailing(isFailing) {
    const before = failing.size;
    if (isFailing) failing.add(this);
    else failing.delete(this);
    if (!before && failing.size) notice("server", AWAY, {});
    if (!failing.size) clearNotice("server");
  }
}
