// What a student has done, kept in this browser, and as a file. docs/practice.md describes both.

import { download } from "./dom.js";
import { forgetAttempts } from "./exercise-attempts.js";
import { attempt, FORMAT } from "./library.js";
import { clearNotice, notice } from "./notices.js";
import { isWhole, merged, summarise } from "./progress-entries.js";
import { claimsToBe, isObject, Shelf } from "./shelf.js";

const KIND = "hedgerow-progress";
const FULL = "This browser’s storage is full or switched off, so your progress will be lost when this page closes.";
const shelf = new Shelf("hedgerow.progress.", isWhole);
const listeners = [];

function announce() {
  if (shelf.isSaved()) clearNotice("progress");
  else notice("progress", FULL, { "Download your progress": () => downloadProgress() });
  for (const listener of listeners) listener();
}

/** `section` is "lesson", "practice" or "set". Gives null for an entry that is missing. */
export const recall = (section, id) => shelf.get(`${section}.${id}`);

export function record(section, id, entry) {
  shelf.set(`${section}.${id}`, entry);
  announce();
}

export const onProgress = (listener) => listeners.push(listener);

/** Pairs of `section.id` and an entry. */
export const allProgress = () => shelf.all();
export const unreadableProgress = () => shelf.unreadable();

export function resetProgress() {
  shelf.clear();
  forgetAttempts();
  announce();
}

/** Nothing that was done in either place is lost. Returns whether it was all stored. */
export function mergeProgress(entries) {
  for (const [name, entry] of entries) shelf.set(name, merged(name, shelf.get(name), entry));
  announce();
  return shelf.isSaved();
}

/** The file begins with sentences, for a teacher who opens it as text. */
export function downloadProgress(name = "") {
  const [entries, date] = [shelf.all(), new Date().toLocaleDateString("sv")];
  const summary = summarise(entries).flatMap(({ title, rows }) =>
    rows.flatMap((row) => [
      `${title}: ${row.title}: ${row.outcome}`,
      ...(row.exercises ?? []).map((each) => `  ${each.title}: ${each.outcome}`),
    ]),
  );
  const file = { kind: KIND, format: FORMAT, name, date, summary };
  const whole = { ...file, entries: Object.fromEntries(entries), unreadable: shelf.unreadable() };
  const stem = ["Hedgerow progress", name, date].filter(Boolean).join(" ");
  download(`${stem}.json`, JSON.stringify(whole, null, 1), "application/json");
}

/** Null if `text` is not a progress file. Otherwise `{error}`, or `{name, date, entries, skipped}`. */
export function readProgress(text) {
  if (!claimsToBe(KIND, text)) return null;
  const file = attempt(() => JSON.parse(text));
  if (file?.format > FORMAT) return { error: "This progress was saved by a newer Hedgerow." };
  if (file?.format !== FORMAT || !isObject(file.entries)) return { error: "This progress is cut short or damaged." };
  const all = Object.entries(file.entries);
  const entries = all.filter(([name, entry]) => shelf.accepts(name, entry));
  const skipped = all.length - entries.length + (Array.isArray(file.unreadable) ? file.unreadable.length : 0);
  const [name, date] = [file.name, file.date].map((part) => (typeof part === "string" ? part.slice(0, 100) : ""));
  return { name, date, entries, skipped };
}

addEventListener("storage", ({ key }) => shelf.owns(key) && announce());
