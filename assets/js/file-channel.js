// Requests to open, export and share: components/files.py.

import { Channel } from "./channel.js";

const channel = new Channel("file");

/** Resolves to the reply. A newer request with the same `key` takes this one's place, which then never resolves. */
export const askFile = (request, key = request.kind) =>
  new Promise((resolve) => channel.ask(() => JSON.stringify(request), resolve, key));
