// Asks for the verdict after each change, then for what follows it. An old answer never passes for a current one.

import { find, setClasses } from "./canvas.js";
import { Channel } from "./channel.js";
import { byId, element } from "./dom.js";
import { paint, setHtml } from "./paint.js";
import { shade } from "./shades.js";
import * as store from "./store.js";

// Most answers come sooner than this, so the canvas does not flicker on each edit.
const STALE_AFTER_MS = 250;
const BLANK = { html: { verdict: "", copied: "", asked: "", formula: "", reason: "", criteria: "" } };
const verdict = { channel: new Channel("verdict"), view: {}, onReply: paintVerdict };
const followers = new Map();
const painters = [];
let structure = null;
/** The verdict's painting, while it is current. */
let current = null;
let staleTimer;

/** The document without what cannot change an answer, so that moving a variable asks nothing. */
function structureOf({ format, nodes, edges, question }) {
  const bare = { nodes: nodes.map(({ x, y, note, ...rest }) => rest), edges: edges.map(({ note, ...rest }) => rest) };
  return JSON.stringify({ format, ...bare, question });
}

function ask(part) {
  part.channel.ask(() => `{"document":${structure},"view":${JSON.stringify(part.view)}}`, part.onReply);
}

function askFollower(follower) {
  follower.channel.cancel();
  if (current && follower.wanted(current)) ask(follower);
}

/**
 * Adds a channel that is asked once each verdict is painted, so that it never delays one.
 * `wanted(verdict)` says whether to ask, and `onStale()` is called when the last reply stops being true.
 * Its view lasts until another drawing opens.
 */
export function follow(name, { wanted, onStale, onReply }) {
  followers.set(name, { channel: new Channel(name), view: {}, wanted, onStale, onReply });
}

/** `painter(reply)` runs in the same frame as each verdict, and `painter(null)` when another drawing opens. */
export const paintWithVerdict = (painter) => painters.push(painter);

function paintVerdict(reply) {
  clearTimeout(staleTimer);
  paint("verdict", reply.error ? BLANK : reply);
  shade((reply.shades ?? []).map((region) => ({ ...region, elements: find(region) })));
  for (const painter of painters) painter(reply);
  if (reply.error) setHtml({ reason: element("p", {}, reply.error).outerHTML });
  byId("formula").dataset.text = reply.formula ?? "";
  byId("verdict").dataset.state = reply.state ?? "error";
  document.body.classList.remove("pending");
  const isNews = current === null;
  current = reply;
  if (isNews) followers.forEach(askFollower);
}

function markPending() {
  current = null;
  byId("verdict").dataset.state = "pending";
  document.body.classList.add("pending");
  for (const follower of followers.values()) {
    follower.channel.cancel();
    follower.onStale();
  }
  clearTimeout(staleTimer);
  staleTimer = setTimeout(clearCanvas, STALE_AFTER_MS);
}

function clearCanvas() {
  setClasses("verdict", {});
  shade([]);
}

/** Shows no answer until the next drawing opens. */
export function clearAnswer() {
  structure = null;
  verdict.channel.cancel();
  for (const follower of followers.values()) follower.view = {};
  markPending();
  clearCanvas();
  for (const painter of painters) painter(null);
  setHtml(BLANK.html);
  byId("formula").dataset.text = "";
}

export const viewOf = (name) => (followers.get(name) ?? verdict).view;

/** Changes what a channel shows of the same document, such as which obstruction. */
export function setView(name, options, { replace = false } = {}) {
  const part = followers.get(name) ?? verdict;
  part.view = replace ? options : { ...part.view, ...options };
  if (part !== verdict) askFollower(part);
  else if (structure !== null) ask(verdict);
}

store.subscribe((cause) => {
  if (cause === "open") clearAnswer();
  const next = structureOf(store.current());
  if (next === structure) return;
  structure = next;
  verdict.view = {};
  markPending();
  ask(verdict);
});
