// Asks for the verdict after each change, then for what follows it. An old answer never passes for a current one.

import { find, setClasses } from "./canvas.js";
import { Channel } from "./channel.js";
import { byId, element } from "./dom.js";
import { paint, setHtml } from "./paint.js";
import { shade } from "./shades.js";
import * as store from "./store.js";
import { setState } from "./verdict-state.js";

// Most answers come sooner than this, so the canvas does not flicker on each edit.
const STALE_AFTER_MS = 250;
const BLANK = { html: { verdict: "", copied: "", asked: "", formula: "", reason: "", criteria: "" } };
// The classes that show the question or a fault in the drawing, and tell nothing of the answer.
const UNTELLING = ["treatment", "outcome", "given", "chosen", "cycle", "fault"];
const verdict = { channel: new Channel("verdict"), view: {}, onReply: paintVerdict };
const followers = new Map();
const painters = [];
let structure = null;
/** The verdict's painting, while it is current. */
let current = null;
let staleTimer;
/** The activities that are keeping the answer from view. */
const concealers = new Set();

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
  if (current && !(isConcealed() && follower.tells) && follower.wanted(current)) ask(follower);
}

/**
 * Adds a channel that is asked once each verdict is painted, so that it never delays one.
 * `wanted(verdict)` says whether to ask, and `onStale()` is called when the last reply stops being true.
 * Its view lasts until another drawing opens. One that `tells` the answer waits while that is concealed.
 */
export function follow(name, { wanted, onStale, onReply, tells = true }) {
  followers.set(name, { channel: new Channel(name), view: {}, wanted, onStale, onReply, tells });
}

/** `painter(reply)` runs in the same frame as each verdict, and `painter(null)` when another drawing opens. */
export const paintWithVerdict = (painter) => painters.push(painter);

export const isConcealed = ({ except } = {}) => [...concealers].some((who) => who !== except);

function withoutAnswer(reply) {
  const classes = Object.entries(reply.classes ?? {}).filter(([name]) => UNTELLING.includes(name));
  // Thin edges are those of another obstruction, or those that the question chooses only in part.
  const blocking = new Set(reply.classes?.blocking?.edges.map(String));
  const aside = { edges: reply.classes?.aside?.edges.filter((edge) => !blocking.has(String(edge))) };
  return { ...reply, classes: { ...Object.fromEntries(classes), aside }, shades: [] };
}

function paintVerdict(reply) {
  clearTimeout(staleTimer);
  const shown = isConcealed() ? withoutAnswer(reply) : reply;
  paint("verdict", reply.error ? BLANK : shown);
  shade((shown.shades ?? []).map((region) => ({ ...region, elements: find(region) })));
  for (const painter of painters) painter(reply);
  if (reply.error) setHtml({ reason: element("p", {}, reply.error).outerHTML });
  byId("formula").dataset.text = reply.formula ?? "";
  setState(reply.state ?? "error");
  const isNews = current === null;
  current = reply;
  if (isNews) followers.forEach(askFollower);
}

/** While `who` conceals it, the answer puts nothing on the canvas, and `<body>` has the class `concealed`. */
export function conceal(who, isWanted) {
  if (concealers.has(who) === Boolean(isWanted)) return;
  if (isWanted) concealers.add(who);
  else concealers.delete(who);
  document.body.classList.toggle("concealed", isConcealed());
  const telling = [...followers.values()].filter((follower) => follower.tells);
  if (current) paintVerdict(current);
  else clearCanvas();
  for (const follower of telling) {
    follower.onStale();
    askFollower(follower);
  }
}

function markPending() {
  current = null;
  setState("pending");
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
