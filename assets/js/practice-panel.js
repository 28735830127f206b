// "Practice" in the Learn dialog.

import { showClassLink } from "./class-link.js";
import { byId } from "./dom.js";
import { onLearn } from "./learn-dialog.js";
import { askPractice, newSeed } from "./practice-channel.js";
import { allProgress, recall } from "./progress.js";
import { practiceId, runPractice } from "./runs.js";
import { thumbnail } from "./thumbnail.js";

const form = byId("practice");
const { level, kind, seed } = form.elements;
let isPictured = false;

const chosen = () => ({ level: Number(level.value), kind: kind.value, seed: seed.valueAsNumber });

function nameTheButton() {
  const at = recall("practice", practiceId(chosen()))?.at;
  byId("practice-start").textContent = at ? `Continue at exercise ${at + 1}` : "Start practising";
}

function pictureLevels() {
  isPictured = true;
  for (const input of level) {
    const request = { want: "exercise", level: Number(input.value), seed: 0, number: 0, kind: "formula" };
    askPractice(request).then(({ document }) => document && input.nextSibling.append(thumbnail(document)));
  }
}

onLearn("practice", () => {
  const runs = allProgress().filter(([name]) => name.startsWith("practice."));
  const [latest] = runs.sort(([, a], [, b]) => b.updated - a.updated);
  if (latest) [, level.value, kind.value, seed.value] = latest[0].split(".");
  seed.value ||= newSeed();
  nameTheButton();
  if (!isPictured) pictureLevels();
});
form.addEventListener("input", nameTheButton);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  runPractice(chosen());
});
byId("practice-renumber").addEventListener("click", () => {
  seed.value = newSeed();
  nameTheButton();
});
byId("practice-share").addEventListener("click", () => {
  const about = "Everyone who opens it gets the same exercises, in the same order.";
  if (form.reportValidity()) showClassLink(about, { want: "run-link", ...chosen() });
});
