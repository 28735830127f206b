// Learning: the dialog, practice, exercise sets and progress.

import { actions } from "./actions.js";
import { showLearn } from "./learn-dialog.js";
import { askPractice } from "./practice-channel.js";
import "./practice-panel.js";
import { readProgress } from "./progress.js";
import { showProgressFile } from "./progress-panel.js";
import { runSet } from "./runs.js";
import { SET_KIND } from "./set-draft.js";
import "./set-editor.js";
import { claimsToBe } from "./shelf.js";

/** Opens a file of progress or of exercises. Resolves to `{error}` or `{}`, or to null if `text` is neither. */
export async function openLearningFile(text) {
  if (claimsToBe(SET_KIND, text)) {
    const reply = await askPractice({ want: "open-file", text });
    if (!reply.error) runSet(reply);
    return reply;
  }
  const progress = readProgress(text);
  if (progress && !progress.error) showProgressFile(progress);
  return progress;
}

actions.learn = (button) => showLearn(button?.dataset.part);
