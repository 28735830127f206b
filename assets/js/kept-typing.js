// Typing that the server has yet to answer, kept in this tab so that it outlives a reload.

import { attempt } from "./library.js";

const KEY = "hedgerow.typing";

/** Each is `{field, drawing, text, request}`, the oldest first. */
export const keptTyping = () => attempt(() => JSON.parse(sessionStorage.getItem(KEY))) ?? [];

const save = (list) => attempt(() => sessionStorage.setItem(KEY, JSON.stringify(list)));
const isSamePlace = (a, b) => a.field === b.field && a.drawing === b.drawing;

export const keepTyping = (typing) => save([...keptTyping().filter((other) => !isSamePlace(other, typing)), typing]);

/** Anything typed there since stays. */
export const forgetTyping = (typing) =>
  save(keptTyping().filter((other) => !isSamePlace(other, typing) || other.text !== typing.text));
