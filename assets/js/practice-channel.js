// Requests about practice and sets: components/teaching/practice.py.

import { Channel } from "./channel.js";

const channel = new Channel("practice");

/** Resolves to the reply. A newer request with the same `key` takes this one's place, which then never resolves. */
export const askPractice = (request, key = Symbol(request.want)) =>
  new Promise((resolve) => channel.ask(() => JSON.stringify(request), resolve, key));

export const newSeed = () => 1000 + Math.floor(Math.random() * 99_000);
