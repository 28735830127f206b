// Requests to the server, through Dash callbacks. components/channels.py is the other end.

import { clearNotice, notice } from "./notices.js";

const RETRY_MS = 1000;
const PATIENCE_MS = 60_000;
const AWAY = "The server is not answering. Keep drawing: your work is saved here, and the answer will catch up.";
const failing = new Set();
let revision = 0;

/** One request at a time, sent again until it is answered. So fast edits cost the server little. */
export class Channel {
  #name;
  #queue = [];
  #flying = null;
  #timer;

  constructor(name) {
    this.#name = name;
    addEventListener(`${name}-reply.data`, ({ detail }) => this.#receive(detail.data?.[`${name}-reply`]?.data));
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
    clearTimeout(this.#timer);
    this.#flying = this.#queue[0] ?? null;
    if (!this.#flying) return this.#setFailing(false);
    window.dash_clientside.set_props(`${this.#name}-request`, { data: [++revision, this.#flying.body()] });
    this.#timer = setTimeout(() => this.#receive(), PATIENCE_MS);
  }

  #receive(text) {
    clearTimeout(this.#timer);
    this.#setFailing(!text);
    if (!text) {
      this.#timer = setTimeout(() => this.#send(), RETRY_MS);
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
