// The browser owns the document. These modules edit it and paint; all causal reasoning is on the server.

import "./actions.js";
import "./course.js";
import "./data.js";
import "./exercises.js";
import "./far-view.js";
import "./files.js";
import "./keyboard.js";
import "./learn.js";
import "./present.js";
import "./proof.js";
import "./questions.js";
import "./repairs.js";
import "./room.js";
import "./small-screens.js";
import "./touch.js";
import "./worlds.js";
import { openFirstDrawing } from "./opening.js";

openFirstDrawing();
