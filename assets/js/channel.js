// Requests to the server, through Dash callbacks. components/channels.py is the other end.

import { byId } from "./dom.js";
import { clearNotice, notice } from "./notices.js";

const ENDPOINT = `${JSON.parse(byId("_dash-config").textContent).requests_pathname_prefix}_dash-update-component`;
const RUSH_MS = 100;
const RETRY_MS = 1000;
const PATIENCE_MS = 60_000;
// The server's own limit. It hangs up on a larger request, which a browser may report as a lost connection.
const LARGEST_BYTES = 20_000_000;
const TROUBLES = {
  away: "The server is not answering. Keep drawing: your work is saved here, and the answer will catch up.",
  busy: "The server is busy with other people’s work. Keep drawing: the answer will catch up.",
};
const REFUSALS = {
  400: "The server did not understand the request. Your work is saved here; reload the page.",
  413: "This is too large for the server, or for a proxy before it. Try a smaller graph, or shorter notes.",
};
/** By channel. */
const troubles = new Map();
let shown;

/**
 * Runs a channel's Dash callback, and gives its reply. Dash's renderer would first wait for a timer, which the
 * browser holds back until the edit is drawn. Posted here, the server works while the canvas is drawn.
 */
async function callback(name, value, isSlow, signal) {
  const [input, output] = ["request", "reply"].map((end) => ({ id: `${name}-${end}`, property: "data" }));
  const call = { output: `${output.id}.data`, outputs: output, inputs: [{ ...input, value }] };
  const body = new TextEncoder().encode(JSON.stringify(call));
  if (body.length >= LARGEST_BYTES) return { error: REFUSALS[413] };
  try {
    const response = await fetch(ENDPOINT + (isSlow ? "?slow" : ""), {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body,
      signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]),
    });
    if (response.status in REFUSALS) return { error: REFUSALS[response.status] };
    return JSON.parse((await response.json()).response[output.id].data);
  } catch {
    return { resend: "away" };
  }
}

function setTrouble(channel, trouble) {
  if (trouble) troubles.set(channel, trouble);
  else troubles.delete(channel);
  const [first] = troubles.values();
  if (first === shown) return;
  shown = first;
  if (first) notice("server", TROUBLES[first], {});
  else clearNotice("server");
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
    this.#queue.push({ body, onReply, key, isSlow: false, waited: 0, control: new AbortController() });
    if (!this.#flying) this.#send();
  }

  /** Hanging up on slow work stops it, so what comes next need not wait. */
  cancel(key = "") {
    this.#queue = this.#queue.filter((request) => request.key !== key);
    if (this.#flying?.key === key && this.#flying.isSlow) this.#flying.control.abort();
  }

  #send() {
    this.#flying = this.#queue[0] ?? null;
    if (!this.#flying) return setTrouble(this, null);
    const { body, isSlow, control } = this.#flying;
    const start = performance.now();
    callback(this.#name, body(), isSlow, control.signal).then((reply) => this.#receive(reply, start));
  }

  #receive(reply, start) {
    const request = this.#flying;
    if (request.control.signal.aborted) return this.#send();
    if (reply.resend === "slow") {
      request.isSlow = true;
      return this.#send();
    }
    if (reply.resend) return this.#wait(reply.resend, start);
    setTrouble(this, null);
    try {
      if (request === this.#queue[0]) this.#queue.shift().onReply(reply);
    } finally {
      this.#send();
    }
  }

  /** A rush passes quickly and needs no notice. The pause is uneven, so that a class does not return all at once. */
  #wait(trouble, start) {
    const request = this.#flying;
    request.waited += performance.now() - start;
    const isLasting = trouble === "away" || request.waited > RETRY_MS;
    const pause = (isLasting ? RETRY_MS : RUSH_MS) * (0.5 + Math.random());
    request.waited += pause;
    if (isLasting) setTrouble(this, trouble);
    setTimeout(() => this.#send(), pause);
  }
}
