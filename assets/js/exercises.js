// A run of exercises: which one is open, how each went, and the summary. components/teaching/exercises.py is its frame.

import { actions } from "./actions.js";
import { beginActivity, endActivity } from "./activity.js";
import { conceal } from "./answers.js";
import { byId } from "./dom.js";
import { closeExercise, openExercise, showProblem } from "./exercise.js";
import { outcome, summaryOf } from "./exercise-summary.js";

/** What `runExercises` was given, with `index` and this run's `results`. The index `total` is the summary. */
let run = null;
/** Tells an exercise that arrives late from the one that is wanted. */
let moves = 0;

const resultOf = (index) => run.results.get(index) ?? run.resultAt(index);

/** Once an exercise has been got right, doing it again changes nothing. */
function note(index, kind, change) {
  const before = { right: false, tries: 0, shown: false, ...resultOf(index), kind };
  if (before.right) return;
  run.results.set(index, { ...before, ...change(before) });
  run.onResult(index, run.results.get(index));
}

function showPlace() {
  const { index, total } = run;
  const isSummary = index === total;
  byId("exercise-place").textContent = isSummary ? "Summary" : `${index + 1}${total === null ? "" : ` of ${total}`}`;
  byId("exercise-previous").disabled = index === 0;
  byId("exercise-next").disabled = isSummary;
  byId("exercise-onward").textContent = index + 1 === total ? "Finish" : "Next";
  byId("exercise-earlier").textContent = !isSummary && resultOf(index) ? `Earlier: ${outcome(resultOf(index))}.` : "";
  byId("exercise-body").hidden = isSummary;
  byId("exercise-summary").hidden = !isSummary;
}

async function moveTo(index) {
  const move = ++moves;
  run.index = index;
  closeExercise();
  conceal("exercise", true);
  showPlace();
  if (index === run.total) {
    byId("exercise-summary").replaceChildren(...summaryOf(Array.from({ length: index }, (_, at) => resultOf(at))));
    return byId("exercise-summary").focus();
  }
  run.onMove(index);
  const exercise = await run.exerciseAt(index);
  if (move !== moves) return;
  if (exercise.error) return showProblem(exercise.error);
  openExercise(exercise, {
    tried: Boolean(resultOf(index)),
    onTry: (right) => note(index, exercise.kind, ({ tries }) => ({ right, tries: tries + 1 })),
    onHint: () => note(index, exercise.kind, () => ({ hinted: true })),
    onShow: () => note(index, exercise.kind, () => ({ shown: true })),
  });
  byId("exercise-task").focus();
}

function ended() {
  run = null;
  moves++;
  closeExercise();
  conceal("exercise", false);
  byId("exercise").hidden = true;
  byId("question").inert = false;
}

/**
 * Begins a run of `total` exercises, or an endless one if that is null, at the index `first`.
 * `exerciseAt(index)` resolves to an Exercise or `{error}`, and `resultAt(index)` gives an earlier result or null.
 * `onResult(index, {kind, right, tries, shown})` is told of each try, and `onMove(index)` of each exercise opened.
 */
export function runExercises({ title, total, first = 0, exerciseAt, resultAt, onResult, onMove }) {
  beginActivity("exercise", ended);
  run = { total, exerciseAt, resultAt, onResult, onMove, results: new Map() };
  byId("exercise-run").textContent = title;
  byId("exercise").hidden = false;
  byId("question").inert = true;
  return moveTo(first);
}

Object.assign(actions, {
  "exercise-previous": () => moveTo(run.index - 1),
  "exercise-next": () => moveTo(run.index + 1),
  "exercise-onward": () => moveTo(run.index + 1),
  "exercise-at": ({ dataset }) => moveTo(Number(dataset.index)),
  "exercise-leave": endActivity,
});
