// Asks for the verdict and the open tab after each change, and never lets an old answer pass for a current one.

import { find, setClasses } from "./canvas.js";
import { Channel } from "./channel.js";
import { byId } from "./dom.js";
import { paint, setHtml } from "./paint.js";
import { shade } from "./shades.js";
import * as store from "./store.js";

// Most answers come sooner than this, so the canvas does not flicker on each edit.
const STALE_AFTER_MS = 250;
const BLANK = { html: { verdict: "", asked: "", formula: "", reason: "", "panel-why": "" } };
const channels = { verdict: new Channel("verdict"), panel: new Channel("panel") };
const views = { verdict: {}, panel: { tab: "why" } };
let structure = null;
let staleTimer;

/** The document without what cannot change an answer, so that moving a variable asks nothing. */
function structureOf({ format, nodes, edges, question }) {
  return JSON.stringify({ format, nodes: nodes.map(({ x, y, ...rest }) => rest), edges, question });
}

function ask(name, onReply) {
  channels[name].ask(() => `{"document":${structure},"view":${JSON.stringify(views[name])}}`, onReply);
}

function paintVerdict(reply) {
  clearTimeout(staleTimer);
  paint("verdict", reply.error ? BLANK : reply);
  shade((reply.shades ?? []).map(find));
  if (reply.error)
    setHtml({ reason: Object.assign(document.createElement("p"), { textContent: reply.error }).outerHTML });
  byId("formula").dataset.text = reply.formula ?? "";
  byId("verdict").dataset.state = reply.state ?? "error";
  document.body.classList.toggle("pending", reply.state === "pending");
}

function askVerdict() {
  byId("verdict").dataset.state = "pending";
  document.body.classList.add("pending");
  clearTimeout(staleTimer);
  staleTimer = setTimeout(() => {
    setClasses("verdict", {});
    shade([]);
  }, STALE_AFTER_MS);
  ask("verdict", paintVerdict);
}

function askPanel() {
  const panel = byId(`panel-${views.panel.tab}`);
  channels.panel.cancel();
  byId("panel-error").textContent = "";
  if (panel.dataset.channel !== "panel") return;
  panel.setAttribute("aria-busy", "true");
  ask("panel", (reply) => {
    paint("panel", reply);
    byId("panel-error").textContent = reply.error ?? "";
    if (!reply.error) panel.removeAttribute("aria-busy");
  });
}

/** Shows no answer until the next drawing opens. */
export function clearAnswer() {
  structure = null;
  channels.verdict.cancel();
  channels.panel.cancel();
  paintVerdict({ ...BLANK, state: "pending" });
}

/** Changes what a channel shows of the same document, such as which obstruction. */
export function setView(name, options) {
  Object.assign(views[name], options);
  if (structure === null) return;
  if (name === "panel") askPanel();
  else ask("verdict", paintVerdict);
}

export function openTab(tab) {
  for (const button of document.querySelectorAll("[data-tab]")) {
    button.setAttribute("aria-selected", button.dataset.tab === tab);
    byId(`panel-${button.dataset.tab}`).hidden = button.dataset.tab !== tab;
  }
  setClasses("panel", {});
  views.panel = {};
  setView("panel", { tab });
}

store.subscribe((cause) => {
  if (cause === "open") clearAnswer();
  const next = structureOf(store.current());
  if (next === structure) return;
  structure = next;
  views.verdict = {};
  views.panel = { tab: views.panel.tab };
  setClasses("panel", {});
  askVerdict();
  askPanel();
});
openTab(views.panel.tab);
