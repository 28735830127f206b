// Changes to a draft's question. identify/formats/stored_questions.py says what each kind holds and means.

import { emptyQuestion } from "./store.js";

export const ROLES = { treatment: "treatments", outcome: "outcomes", given: "given" };
const LISTS = { ...ROLES, via: "via" };
const FIELDS = ["values", "others", "seen"];
const NO_PATHS = () => ({ via: [], arrows: [], added: [], removed: [] });
const EXTRAS = {
  effect: () => ({}),
  "what-if": () => ({ others: {}, seen: {} }),
  "both-worlds": () => ({ others: {}, seen: {}, form: "both" }),
  "along-paths": () => ({ others: {}, seen: {}, rule: "arrows", ...NO_PATHS() }),
};

/** Whether a role takes only one variable. */
export const isSingle = ({ kind }, role) =>
  ["both-worlds", "along-paths"].includes(kind) && ["treatment", "outcome"].includes(role);

/** Where the values of a role's variables are kept. */
export const fieldOf = ({ kind }, role) => (role === "given" && kind !== "effect" ? "seen" : "values");

/** Whether a variable can do without a value, and so stand for any. */
export const mayBeAny = (question, field, id) =>
  question.kind === "effect" ||
  field === "seen" ||
  (question.kind !== "both-worlds" && !question.treatments.includes(id));

export const hasRole = ({ question }, role, id) =>
  question.kind !== "typed" && Boolean(question[LISTS[role]]?.includes(id));

export const usedValues = ({ question }, id) => FIELDS.flatMap((field) => question[field]?.[id] ?? []);

/** A variable's values, the baseline first: those that it names or else 0 and 1, and any that were typed. */
export function valuesOf(document, id) {
  const used = [...new Set(usedValues(document, id))].sort();
  const named = document.nodes.find((node) => node.id === id)?.values ?? [];
  const values = new Set([...named, ...(named.length || !used.every((v) => /^\d+$/.test(v)) ? [] : "01"), ...used]);
  for (const spare of "01") if (values.size < 2) values.add(spare);
  return [...values];
}

const otherThan = (draft, id, value) => valuesOf(draft, id).find((other) => other !== value);

/** Gives values to the variables that need them, and takes them from those that have left the question. */
function settle(draft) {
  const { question } = draft;
  const { kind, treatments, outcomes, given } = question;
  const ends = [...treatments, ...outcomes];
  const twoSided = { "both-worlds": ends, "along-paths": treatments }[kind] ?? [];
  for (const id of kind === "what-if" ? treatments : twoSided) question.values[id] ??= valuesOf(draft, id)[1];
  for (const id of treatments) if (question.others?.[id] === question.values[id]) delete question.others?.[id];
  for (const id of twoSided) question.others[id] ??= otherThan(draft, id, question.values[id]);
  const holders = { values: kind === "effect" ? [...ends, ...given] : ends, others: twoSided, seen: given };
  for (const field of FIELDS) {
    for (const id of Object.keys(question[field] ?? {})) if (!holders[field].includes(id)) delete question[field][id];
  }
}

/** Takes variables that are no longer drawn out of a question that can be clicked. */
export function forgetDeleted(draft) {
  const { question } = draft;
  if (question.kind === "typed") return;
  const drawn = new Set(draft.nodes.map((node) => node.id));
  for (const list of Object.values(LISTS)) question[list] &&= question[list].filter((id) => drawn.has(id));
  settle(draft);
}

/** The question, with the evidence that necessity or sufficiency implies written out, and `values` as what it asks. */
export function spelledOut(stored) {
  const question = { ...emptyQuestion(), ...stored };
  const { form = "both", treatments, outcomes, given, values, others } = question;
  if (form === "both") return question;
  const [asked, seen] = form === "necessity" ? [others, values] : [values, others];
  const evidence = { given: [...new Set([...treatments, ...outcomes, ...given])], seen: { ...question.seen, ...seen } };
  return { ...question, ...evidence, values: asked, others: seen };
}

/** The reverse: evidence that the treatment and the outcome were both otherwise is necessity or sufficiency. */
function foldEvidence(draft) {
  const { question } = draft;
  const { treatments, outcomes, given, values, seen } = question;
  const ends = [...treatments, ...outcomes];
  const wasOtherwise = (id) => given.includes(id) && seen[id] !== undefined && seen[id] !== values[id];
  if (ends.length < 2 || !ends.every(wasOtherwise)) return;
  const actual = Object.fromEntries(ends.map((id) => [id, seen[id]]));
  const order = valuesOf(draft, ends[0]);
  const isNecessity = order.indexOf(values[ends[0]]) < order.indexOf(actual[ends[0]]);
  Object.assign(question, isNecessity ? { values: actual, others: values } : { others: actual });
  setForm(draft, isNecessity ? "necessity" : "sufficiency");
}

/** Keeps the treatment, the outcome, the evidence and their values, as far as the new kind can hold them. */
export function setKind(draft, kind) {
  const old = spelledOut(draft.question);
  if (old.kind === kind) return;
  const question = { ...emptyQuestion(), kind, ...EXTRAS[kind]() };
  const most = isSingle(question, "treatment") ? 1 : Infinity;
  question.treatments = old.treatments.slice(0, most);
  question.outcomes = old.outcomes.slice(0, most);
  const ends = [...question.treatments, ...question.outcomes];
  question.given = old.given.filter((id) => kind !== "effect" || !ends.includes(id));
  question.values = { ...old.values };
  if (question.others) question.others = { ...old.others };
  draft.question = question;
  for (const id of question.given) {
    const value = old[fieldOf(old, "given")][id];
    if (value !== undefined) question[fieldOf(question, "given")][id] = value;
  }
  if (kind !== "effect" && !old.others) suggestValues(draft, question.outcomes, question.given);
  forgetDeleted(draft);
  if (kind === "both-worlds") foldEvidence(draft);
}

/** Questions across worlds read best with values, which the user can then change or clear. */
function suggestValues(draft, outcomes, given) {
  const { question } = draft;
  for (const id of outcomes) question.values[id] ??= valuesOf(draft, id)[1];
  for (const id of given) question.seen[id] ??= otherThan(draft, id, question.values[id]);
}

/** Gives the variables a role, or takes it away if they all have it. A typed question becomes an effect. */
export function toggleRole(draft, role, chosen) {
  const had = chosen.every((id) => hasRole(draft, role, id));
  if (draft.question.kind === "typed") setKind(draft, "effect");
  const { question } = draft;
  const isEffect = question.kind === "effect";
  const ids = isSingle(question, role) ? chosen.slice(0, 1) : chosen;
  // Across worlds, a treatment or an outcome can also be evidence.
  const ends = ["treatment", "outcome"];
  for (const rival of isEffect ? Object.keys(ROLES) : ends.includes(role) ? ends : [role]) {
    question[LISTS[rival]] = question[LISTS[rival]].filter((id) => !ids.includes(id));
  }
  if (!had) question[LISTS[role]] = [...(isSingle(question, role) ? [] : question[LISTS[role]]), ...ids];
  forgetDeleted(draft);
  if (!had && !isEffect) suggestValues(draft, role === "outcome" ? ids : [], role === "given" ? ids : []);
}

/** `undefined` is any value. Two worlds that must differ swap their values rather than agree. */
export function setValue({ question }, field, id, value) {
  const opposite = question[{ values: "others", others: "values" }[field]];
  const mayAgree = question.form === "both" && question.outcomes.includes(id);
  if (value !== undefined && opposite?.[id] === value && !mayAgree) opposite[id] = question[field][id];
  question[field][id] = value;
}

export function setForm(draft, form) {
  const { question } = draft;
  question.form = form;
  for (const id of question.outcomes) {
    if (question.others[id] === question.values[id]) {
      [question.others[id], question.values[id]] = valuesOf(draft, id);
    }
  }
  // These two forms bring their own evidence on the treatment and the outcome.
  const ends = form === "both" ? [] : [...question.treatments, ...question.outcomes];
  question.given = question.given.filter((id) => !ends.includes(id));
  settle(draft);
}

export function setRule({ question }, rule) {
  const via = ["through", "avoiding"].includes(rule) ? question.via : [];
  Object.assign(question, NO_PATHS(), { rule, via });
}

/** `names[i]` is the new name of the value that is now in place i, or empty to remove it. The question follows. */
export function nameValues(draft, id, names) {
  const before = valuesOf(draft, id);
  for (const field of FIELDS) {
    const values = draft.question[field];
    if (values?.[id] !== undefined) values[id] = names[before.indexOf(values[id])];
  }
  draft.nodes.find((node) => node.id === id).values = names.filter(Boolean);
}
