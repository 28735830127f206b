// The drawing of each lesson's open step. This tab keeps it, so that a reload or Back loses no half-made edit.

import { attempt, FORMAT, isWhole } from "./library.js";

const keyOf = (lesson) => `hedgerow.lesson.${lesson}`;

export function keepWork({ lesson, step }, document) {
  attempt(() => sessionStorage.setItem(keyOf(lesson), JSON.stringify({ step, document })));
}

/** The document, or null. */
export function keptWork({ lesson, step }) {
  return attempt(() => {
    const kept = JSON.parse(sessionStorage.getItem(keyOf(lesson)));
    return kept.step === step && kept.document.format === FORMAT && isWhole(kept.document) ? kept.document : null;
  });
}
