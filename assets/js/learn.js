// Learning: the dialog, practice, exercise sets and progress.

import { actions } from "./actions.js";
import { showLearn } from "./learn-dialog.js";

actions.learn = (button) => showLearn(button?.dataset.part);
