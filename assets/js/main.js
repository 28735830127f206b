// The browser owns the document. These modules edit it and paint; all causal reasoning is on the server.

import "./actions.js";
import "./data.js";
import "./files.js";
import "./proof.js";
import "./questions.js";
import "./repairs.js";
import "./worlds.js";
import { openFirstDrawing } from "./opening.js";

openFirstDrawing();
