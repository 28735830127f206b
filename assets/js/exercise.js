// One exercise: gathers the attempt, has it marked, and holds the answer back. components/teaching/form.py has the rest.

import "./exercise-picking.js";
import { actions } from "./actions.js";
import { conceal, paintWithVerdict } from "./answers.js";
import { find, setClasses } from "./canvas.js";
import { Channel } from "./channel.js";
import { byId, element } from "./dom.js";
import { setTool } from "./gestures.js";
import { paint, setHtml } from "./paint.js";
import { shade } from "./shades.js";
import * as store from "./store.js";

const LOCKED = "The drawing is fixed during this exercise.";
const PARTS = ["task", "entry", "working", "controls", "marking", "evidence", "solution", "announcement"];
const BLANK = Object.fromEntries(PARTS.map((part) => [`exercise-${part}`, ""]));
const CONTROLS = "[data-insert], [data-choose], [data-step], [data-toggle], [data-back], [data-hint], [data-check]";
const channel = new Channel("exercise");
const body = byId("exercise-body");
/** What `openExercise` was given, with `{attempt, shades, over, lastAsked}`, while one is open. */
let open = null;

const isRepair = () => open.exercise.kind === "repair";

/** The state is "loading", "open", "wrong", "right", "shown" or "error". */
function setState(state) {
  body.dataset.state = state;
  byId("exercise-again").hidden = state !== "wrong";
  byId("exercise-show").hidden = !open?.tried || open.over;
  byId("exercise-afresh").hidden = state !== "right" || !open.kept?.solved;
  byId("exercise-onward").hidden = !open?.over && state !== "error";
}

function showShades() {
  if (open && !open.over) shade(open.shades.map((region) => ({ ...region, elements: find(region) })));
}

function onReply(reply, { show, text, isRecalled }) {
  body.ariaBusy = false;
  // Kept work that the server cannot read must not bar the exercise for good.
  if (reply.error && isRecalled && open.kept) return openBlank();
  if (reply.error) return showProblem(reply.error);
  const hadFocus = body.contains(document.activeElement);
  const isMarked = reply.right !== null;
  if (!reply.right) open.attempt.steps = reply.steps ?? open.attempt.steps;
  open.shades = reply.shades;
  open.tried ||= isMarked;
  open.over = show || reply.right === true;
  if (!isRecalled && (reply.right || reply.steps)) keep(reply.right === true);
  if (reply.document) store.replace(reply.document);
  if (show && isRepair()) {
    // The answer is for the original drawing, so the student's edits leave the canvas and the list.
    restart();
    reply.html["exercise-working"] = "";
  }
  paint("exercise", show ? { html: reply.html } : reply);
  for (const input of body.querySelectorAll("input")) input.value ||= open.attempt.fields[input.name] ?? "";
  showShades();
  conceal("exercise", !open.over);
  setState(show ? "shown" : isMarked ? (reply.right ? "right" : "wrong") : "open");
  if (open.over) byId("exercise-onward").focus({ preventScroll: show });
  else if (hadFocus && !body.contains(document.activeElement)) focusForm();
  if (show) reveal("exercise-solution");
  else if (isMarked) reveal("exercise-marking");
  // The second half of a double click is not another try.
  if (isMarked && !isRecalled && text !== open.lastAsked) open.onTry(reply.right);
  open.lastAsked = text;
  if (show) open.onShow();
}

/** Shows as much as fits from this part to the last button, but always its top. */
function reveal(id) {
  for (const part of ["exercise-after", id]) byId(part).scrollIntoView({ block: "nearest" });
  byId(id).querySelector("h3")?.scrollIntoView({ block: "nearest" });
}

const openBlank = () => openExercise(open.exercise, { ...open, kept: null, lastAsked: null });
const restart = () => store.replace(open.exercise.document, { cause: "restart" });

function focusForm() {
  (body.querySelector("input, #exercise-controls button:enabled") ?? byId("exercise-task")).focus();
}

const wholeAttempt = () => ({ ...open.attempt, document: isRepair() ? store.current() : null });
const keep = (solved) => open.onChange({ attempt: structuredClone(wholeAttempt()), solved });

/** An attempt that `isRecalled` is only shown again, so it is neither kept nor counted. */
function ask({ check = false, show = false, isRecalled = false } = {}) {
  const text = JSON.stringify({ exercise: open.exercise, attempt: wholeAttempt(), check, show });
  if (!isRecalled) keep(false);
  body.ariaBusy = true;
  channel.ask(
    () => text,
    (reply) => onReply(reply, { show, text, isRecalled }),
  );
}

/** Leaves the drawing as it is, and the answer concealed if it was. */
export function closeExercise() {
  if (open && !open.over) shade([]);
  open = null;
  channel.cancel();
  setHtml(BLANK);
  setClasses("exercise", {});
  setState("loading");
}

export function showProblem(text) {
  closeExercise();
  setHtml({ "exercise-marking": element("p", { class: "field-error" }, text).outerHTML });
  setState("error");
}

/** The author's own adjustment set would give the answer away. */
const unmarked = (drawing) => ({ ...drawing, nodes: drawing.nodes.map(({ adjusted, ...rest }) => rest) });

/**
 * `onTry(right)` is told of each marked attempt, `onHint()` of each hint, and `onShow()` when the student asks for the answer.
 * That can be asked for at once if the exercise was `tried` before.
 * `onChange({attempt, solved})` is told of each change to the work, which resumes when that is given back as `kept`.
 */
export function openExercise(given, options) {
  const exercise = { ...given, document: unmarked(given.document) };
  closeExercise();
  conceal("exercise", true);
  // A click on an arrow must only select it, even if the question is about paths.
  store.openScratch(exercise.document, { refusal: exercise.kind === "repair" ? null : LOCKED, deafTo: "click-arrow" });
  setTool("move");
  const { fields = {}, steps = [], document: edited } = structuredClone(options.kept?.attempt) ?? {};
  if (edited && exercise.kind === "repair") store.replace(edited, { cause: "restart" });
  open = { ...options, exercise, attempt: { fields, steps }, shades: [], over: false };
  ask({ check: options.kept?.solved === true, isRecalled: true });
}

function press({ dataset }) {
  const { fields, steps } = open.attempt;
  if ("insert" in dataset) {
    const input = body.querySelector("input");
    input.setRangeText(dataset.insert, input.selectionStart, input.selectionEnd, "end");
    input.focus();
    fields[input.name] = input.value;
  }
  if ("choose" in dataset) Object.assign(fields, JSON.parse(dataset.choose));
  if ("hint" in dataset) open.onHint();
  if ("back" in dataset) steps.pop();
  if ("step" in dataset) steps.push(dataset.step);
  if (steps.includes(dataset.toggle)) steps.splice(steps.indexOf(dataset.toggle), 1);
  else if ("toggle" in dataset) steps.push(dataset.toggle);
  ask({ check: "check" in dataset });
}

body.addEventListener("click", ({ target }) => {
  const control = target.closest(CONTROLS);
  if (control && open && !open.over) press(control);
});
body.addEventListener("input", ({ target }) => {
  open.attempt.fields[target.name] = target.value;
  ask();
});
body.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input") && !event.isComposing) ask({ check: true });
});
store.subscribe((cause) => cause !== "open" && open && !open.over && isRepair() && ask());
paintWithVerdict(showShades);
actions["exercise-restart"] = restart;
actions["exercise-afresh"] = () => {
  openBlank();
  keep(false);
  byId("exercise-task").focus();
};
actions["exercise-show"] = () => ask({ show: true });
actions["exercise-again"] = () => {
  focusForm();
  ask();
};
