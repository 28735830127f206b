// Presenting: components/present.py. The usual answer stays concealed, and the stages are painted in its place.

import { actions } from "./actions.js";
import { conceal, follow, paintWithVerdict, setView, viewOf } from "./answers.js";
import { cy, find } from "./canvas.js";
import { byId, element } from "./dom.js";
import { attempt } from "./library.js";
import { paint, setHtml } from "./paint.js";
import { enlarge, fitSlide, showWorlds } from "./present-size.js";
import { onReview, reviewView, showReview } from "./review.js";
import { shade } from "./shades.js";
import * as store from "./store.js";
import { toggleTheme } from "./theme.js";

const KEPT = "hedgerow.presenting";
const FAR = 1_000_000;
const MOVES = {
  ...Object.fromEntries(["ArrowRight", "ArrowDown", "PageDown", " "].map((key) => [key, 1])),
  ...Object.fromEntries(["ArrowLeft", "ArrowUp", "PageUp"].map((key) => [key, -1])),
  Home: -FAR,
  End: FAR,
};
const { body } = document;
const slide = byId("slide");
let isPresenting = false;
/** The reply on show, while it is current. */
let shown = null;
/** Whether the user has asked for a stage that has not come yet. */
let isMoving = false;
let question = null;
/** `{drawing, stage, review}` from before a reload, until the first drawing opens. */
let resumed = attempt(() => JSON.parse(sessionStorage.getItem(KEPT)));

/** A lesson, an exercise or a review keeps its own panel, and alone decides when its answer is shown. */
const isStaged = () => isPresenting && !body.dataset.activity && !reviewView().review;

function shadeSlide() {
  if (shown) shade((shown.shades ?? []).map((region) => ({ ...region, elements: find(region) })));
}

function onStale() {
  if (shown) shade([]);
  shown = null;
  slide.ariaBusy = true;
  paint("present", {});
}

function onReply(reply) {
  shown = reply;
  showWorlds(Boolean(reply.worlds));
  // After an edit the wanted stage is kept, so that undoing the edit returns to it.
  if (isMoving) viewOf("present").stage = reply.stage ?? 0;
  isMoving = false;
  paint("present", reply.error ? { html: { slide: element("p", {}, reply.error).outerHTML } } : reply);
  shadeSlide();
  slide.ariaBusy = false;
  byId("previous-stage").ariaDisabled = !reply.stage && !reply.error;
  byId("next-stage").ariaDisabled = reply.last ?? true;
  fitSlide();
}

function restart() {
  isMoving = false;
  viewOf("present").stage = 0;
  setHtml({ slide: "", "next-title": "Verdict" });
  showWorlds(false);
}

function move(by) {
  const from = (isMoving ? null : shown?.stage) ?? viewOf("present").stage;
  if (by > 0 && !isMoving && shown?.last) return;
  isMoving = true;
  setView("present", { stage: Math.min(FAR, Math.max(0, from + by)) });
}

function arrange() {
  body.classList.toggle("presenting", isPresenting);
  body.classList.toggle("staged", isStaged());
  onStale();
  restart();
  conceal("present", isStaged());
  setView("present", {});
  enlarge(isPresenting);
}

function toggle(button) {
  const hadFocus = !button || document.activeElement === button;
  isPresenting = !isPresenting;
  arrange();
  if (!isPresenting && document.fullscreenElement) document.exitFullscreen();
  if (hadFocus) (isPresenting ? byId("next-stage") : document.querySelector("#top [data-action=present]"))?.focus();
}

/** The field takes the keys at once, or they would edit the drawing. */
function toggleTyping(button) {
  const isTyping = body.classList.toggle("typing");
  button.ariaPressed = isTyping;
  if (!isTyping) return;
  byId("query").focus();
  byId("query").select();
}

function keep() {
  const place = { drawing: store.currentRecord()?.id, stage: viewOf("present").stage, review: reviewView().review };
  attempt(() => sessionStorage.setItem(KEPT, JSON.stringify(isPresenting ? place : null)));
}

function resume({ drawing, stage, review }) {
  isPresenting = true;
  const isSame = drawing === store.currentRecord().id;
  // An example with data opens with its review, which the presenter may have closed.
  if (!(isSame && review)) showReview(false);
  arrange();
  if (isSame) viewOf("present").stage = stage;
}

const isBusy = (target) =>
  target.matches("input, textarea, select") || document.querySelector("dialog[open], :popover-open:not(#toast)");

/** Runs last, so that any control that uses the key has had it. */
function onKey(event) {
  const { key, target } = event;
  const isClicker = target.id === "query" && key.startsWith("Page");
  if (!isStaged() || !(key in MOVES) || event.defaultPrevented || (isBusy(target) && !isClicker)) return;
  if (event.altKey || event.ctrlKey || event.metaKey || (key === " " && target.matches("button, summary"))) return;
  event.preventDefault();
  move(key === " " && event.shiftKey ? -1 : MOVES[key]);
}

/** Runs first, while it can tell whether there is something smaller to cancel. Leaving shows the whole answer. */
function onEscape({ key, target }) {
  if (key !== "Escape" || !isPresenting || isBusy(target) || cy.$(":selected").length) return;
  if (!byId("stage").matches(":active") && (cy.container().dataset.tool ?? "move") === "move") toggle();
}

Object.assign(actions, {
  present: toggle,
  theme: toggleTheme,
  "next-stage": () => move(1),
  "previous-stage": () => move(-1),
  "present-question": toggleTyping,
  "present-undo": store.undo,
  "full-screen": () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
});
byId("present-full-screen").hidden = !document.fullscreenEnabled;
document.addEventListener("fullscreenchange", () => {
  byId("present-full-screen").ariaPressed = Boolean(document.fullscreenElement);
});
addEventListener("pagehide", keep);
addEventListener("keydown", onKey);
addEventListener("keydown", onEscape, { capture: true });
follow("present", { wanted: isStaged, onStale, onReply: (reply) => isStaged() && onReply(reply), tells: false });
// Painting the usual answer clears the shades.
paintWithVerdict(shadeSlide);
new MutationObserver(() => isPresenting && arrange()).observe(body, { attributeFilter: ["data-activity"] });
onReview(() => body.classList.contains("staged") !== isStaged() && arrange());
store.subscribe((cause) => {
  const next = JSON.stringify(store.current().question);
  if (cause === "open" || next !== question) restart();
  question = next;
  if (resumed) resume(resumed);
  resumed = null;
});
